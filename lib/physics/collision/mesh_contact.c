#include "lib/physics/collision/mesh_contact.h"

#define NEAR_GAP 0.1F       /* units */
#define SAME_NORMAL 0.9999F /* cosine */
#define SUNK_PIECE 2.0F     /* units by which a piece's centre may be behind a face that holds its body */
#define FLUSH 0.06F         /* units by which a face may stand above a ground, and still be under it */
#define SMOOTH_BEND 0.9994F /* the cosine of 2 degrees */
#define WALL_SLOPE 0.7F     /* the cosine from a ground, below which a face is a wall */
#define SEAM_PROBE 0.25F    /* units */

/* A polygon, or the side of a triangle that the shape is on. */
typedef struct Face {
    Plane plane;
    const Vec3 *corners;
    int count;
    uint32_t open_edges, texture;
} Face;

/* A plane that the shape will not pass in this tick. A face that is wholly behind it counts only if it pushes
 * the same way, to within the cosine. */
typedef struct Cover {
    Plane plane;
    float cosine;
} Cover;

typedef struct Covers {
    Cover items[2 * MESH_GROUND_LIMIT];
    int count;
} Covers;

static bool is_over(const Vec3 *corners, int count, Vec3 normal, Vec3 point, float inset) {
    Vec3 from = corners[count - 1];
    for (int i = 0; i < count; from = corners[i++]) {
        Vec3 inward = v3_cross(normal, v3_sub(corners[i], from));
        float inside = v3_dot(inward, v3_sub(point, from));
        if (inside < 0 || inside * inside < inset * inset * v3_length_squared(inward))
            return false;
    }
    return true;
}

static bool is_near_open_edge(const Face *face, Vec3 point, float radius) {
    for (int i = 0; face->open_edges >> i; i++) {
        if (!(face->open_edges >> i & 1))
            continue;
        Vec3 edge = v3_sub(face->corners[i + 1 < face->count ? i + 1 : 0], face->corners[i]);
        Vec3 offset = v3_sub(point, face->corners[i]);
        float share = clampf(v3_dot(offset, edge) / v3_length_squared(edge), 0, 1);
        if (v3_length_squared(v3_along(offset, edge, -share)) < radius * radius)
            return true;
    }
    return false;
}

/* An edge that is a ledge in one place may be a flat seam in another, so the very spot is probed. A mesh has
 * no inside, but its edge can push only where no triangle stands out further in that direction. */
static bool is_ledge(const MeshQuery *query, const Face *face, const Separation *separation) {
    Vec3 normal = face->plane.normal, outward = v3_reject(separation->normal, normal);
    if (v3_length_squared(outward) < 1e-4F)
        return true; /* It pushes as the face does. */
    Vec3 on_edge = v3_along(separation->point, separation->normal, -separation->gap);
    if (query->tree) {
        TriangleHit hit;
        on_edge = triangle_nearest_point(
            (TriangleCorners){face->corners[0], face->corners[1], face->corners[2]}, on_edge);
        Vec3 probe = v3_scale(v3_along(on_edge, separation->normal, SEAM_PROBE), 1 / query->scale);
        return !triangle_tree_nearest(query->tree, probe, SMOOTH_BEND * SEAM_PROBE / query->scale, &hit);
    }
    Vec3 probe = v3_along(v3_along(v3_reject(on_edge, normal), normal, face->plane.distance - 0.02F),
                          v3_unit(outward), 0.5F);
    return v3_dot(separation->normal, normal) > -0.1F &&
           !(query->map->contents(query->map->context, query->model, probe) & MASK_SOLID);
}

/* Gives the manifold the points where the shape will meet the face's rim, unless that is only a seam. Returns
 * the gap between the two. */
static float meet_rim(const MeshQuery *query, const Face *face, Manifold *manifold) {
    Convex flat = convex_of_polygon(face->corners, face->count, face->plane.normal);
    Convex shape = *query->shape;
    Separation separation =
        convex_separation(&shape, &flat, query->speculative_margin + v3_length(query->motion));
    float gap = separation.gap, closing = maxf(-v3_dot(query->motion, separation.normal), 0);
    if (gap > query->speculative_margin + closing)
        return gap;
    Vec3 path = v3_sub(query->motion, query->sag);
    if (gap > GRAZE && -v3_dot(path, separation.normal) > maxf(gap, NEAR_GAP)) {
        /* The plane between them now is no wall: the shape may well fly past. */
        float share = convex_sweep(query->shape, &flat, path, GRAZE, &separation);
        if (share > 1)
            return gap;
        shape.centre = v3_along(shape.centre, path, share);
    }
    if (is_ledge(query, face, &separation)) {
        manifold_from_separation(&shape, &flat, &separation, query->speculative_margin + closing, manifold);
        manifold_move_back(manifold, v3_sub(shape.centre, query->shape->centre));
    }
    return gap;
}

static float gap_to(const Convex *shape, Plane plane) {
    return plane_height(plane, shape->centre) - convex_reach(shape, v3_neg(plane.normal));
}

/* Finds the points over the face. Returns whether the shape's leading point is one of them. */
static bool meet_face(const MeshQuery *query, const Face *face, float gap, float closing,
                      Manifold *manifold) {
    /* What counts is the face that will be under it when it arrives. */
    const Convex *shape = query->shape;
    Convex arrived;
    Vec3 travel = {0}, normal = face->plane.normal;
    if (gap > NEAR_GAP && closing > gap) {
        travel = v3_scale(query->motion, gap / closing);
        arrived = *shape;
        arrived.centre = v3_add(shape->centre, travel);
        shape = &arrived;
    }
    bool is_well_inside = is_over(face->corners, face->count, normal, shape->centre, shape->outer_radius);
    /* Seams that bend by under 2 degrees are not open edges; the overhang covers the wedge above them. */
    float overhang = 0.02F + 0.04F * shape->rounding;
    /* When one corner lands, the far one swings down at up to twice the speed. */
    manifold_on_face(shape, face->corners, is_well_inside ? 0 : face->count, normal, overhang,
                     query->speculative_margin + 2 * closing, manifold);
    manifold_move_back(manifold, travel);
    return manifold_least_gap(manifold) < gap + SAME_GAP && gap > -shape->rounding;
}

static void face_manifold(const MeshQuery *query, const Face *face, Manifold *manifold) {
    const Convex *shape = query->shape;
    manifold->count = 0;
    float gap = gap_to(shape, face->plane), closing = maxf(-v3_dot(query->motion, face->plane.normal), 0);
    if (gap > query->speculative_margin + closing || meet_face(query, face, gap, closing, manifold) ||
        !is_near_open_edge(face, shape->centre,
                           shape->outer_radius + query->speculative_margin + v3_length(query->motion)))
        return;
    float true_gap = meet_rim(query, face, manifold);
    if (!query->tree || manifold_least_gap(manifold) >= minf(true_gap, 0) - shape->rounding - NEAR_GAP)
        return;
    /* There is room behind a triangle, so what is found there need not have come through it. */
    manifold->count = true_gap > GRAZE ? 0 : manifold->count;
    for (int i = 0; i < manifold->count; i++)
        manifold->points[i].gap = maxf(manifold->points[i].gap, true_gap);
}

/* Points that push the same way are one footing, whichever polygons they are on. */
static int merge(Manifold *manifolds, int count, const Manifold *found, uint32_t texture) {
    Manifold *into = NULL, *farthest = manifolds;
    for (int i = 0; i < count && !into; i++)
        into = v3_dot(manifolds[i].normal, found->normal) > SAME_NORMAL ? &manifolds[i] : NULL;
    if (!into && count == MESH_MANIFOLD_LIMIT) {
        for (int i = 1; i < count; i++)
            farthest =
                manifold_least_gap(&manifolds[i]) > manifold_least_gap(farthest) ? &manifolds[i] : farthest;
        if (manifold_least_gap(found) >= manifold_least_gap(farthest))
            return count;
    }
    if (!into) {
        into = count < MESH_MANIFOLD_LIMIT ? &manifolds[count++] : farthest;
        into->normal = found->normal;
        into->count = 0;
    }
    for (int i = 0; i < found->count; i++) {
        if (into->count == MANIFOLD_CAPACITY)
            manifold_reduce(into);
        into->points[into->count] = found->points[i];
        into->points[into->count++].texture = texture;
    }
    return count;
}

static bool is_covered(const Covers *covers, const Face *face, Vec3 normal) {
    for (const Cover *cover = covers->items; cover < covers->items + covers->count; cover++) {
        int under = 0;
        while (under < face->count && plane_height(cover->plane, face->corners[under]) < FLUSH)
            under++;
        if (under == face->count && v3_dot(cover->plane.normal, normal) < cover->cosine)
            return true;
    }
    return false;
}

static int add_face(const MeshQuery *query, const Covers *covers, const Face *face, Manifold *manifolds,
                    int count) {
    Manifold found;
    face_manifold(query, face, &found);
    if (found.count && convex_defers(query->shape, v3_neg(found.normal)))
        return count;
    return found.count && !is_covered(covers, face, found.normal)
               ? merge(manifolds, count, &found, face->texture)
               : count;
}

/* A thin piece may have sunk in a face that its body is before. One that is behind the face's plane but
 * beside the face has not: it lies on a ledge, of which that face is the side. */
static bool is_facing(const MeshQuery *query, const Face *face) {
    Vec3 centre = query->shape->centre;
    float height = plane_height(face->plane, centre);
    return height >= 0 || (height >= -SUNK_PIECE && plane_height(face->plane, query->anchor) >= 0 &&
                           is_over(face->corners, face->count, face->plane.normal, centre, 0));
}

static int polygon_contacts(const MeshQuery *query, const Covers *covers, Bounds swept, Manifold *manifolds) {
    int count = 0;
    for (size_t i = 0; i < query->polygon_count; i++) {
        const MapPolygon *polygon = &query->map->polygons[query->polygons[i]];
        if (!bounds_overlap(polygon->bounds, swept))
            continue;
        Face face = {polygon->plane, query->map->vertices + polygon->first_vertex, (int)polygon->vertex_count,
                     polygon->open_edges, polygon->texture};
        if (is_facing(query, &face))
            count = add_face(query, covers, &face, manifolds, count);
    }
    return count;
}

/* A piece that is half sunk in the triangle is taken to be on the same side as the rest of its body. */
static Face triangle_face(const MeshQuery *query, uint32_t index, Vec3 corners[3]) {
    TriangleCorners triangle = triangle_corners(&query->tree->list, index);
    Vec3 normal = triangle_cross(triangle), first = v3_scale(triangle.a, query->scale);
    normal = v3_scale(normal, 1 / v3_length(normal));
    float height = v3_dot(normal, v3_sub(query->shape->centre, first));
    if (fabsf(height) < query->shape->inner_radius / 2)
        height = v3_dot(normal, v3_sub(query->anchor, first));
    normal = height < 0 ? v3_neg(normal) : normal;
    corners[0] = first;
    corners[height < 0 ? 2 : 1] = v3_scale(triangle.b, query->scale);
    corners[height < 0 ? 1 : 2] = v3_scale(triangle.c, query->scale);
    return (Face){
        {normal, v3_dot(normal, first)}, corners, 3, 7, query->tree->list.triangles[index].material};
}

/* The shape's path goes on through a triangle that it lands on, to walls inside the mesh. */
static void cover_landings(const MeshQuery *query, BvhSearch search, Covers *covers) {
    Vec3 corners[3];
    Manifold found;
    for (uint32_t index; covers->count < (int)COUNT_OF(covers->items) && bvh_next(&search, &index);) {
        Face face = triangle_face(query, index, corners);
        float gap = gap_to(query->shape, face.plane), closing = -v3_dot(query->motion, face.plane.normal);
        if (closing > maxf(gap, NEAR_GAP) && !is_covered(covers, &face, v3(0, 0, 0)) &&
            meet_face(query, &face, gap, closing, &found))
            covers->items[covers->count++] = (Cover){face.plane, WALL_SLOPE};
    }
}

static int triangle_contacts(const MeshQuery *query, Covers *covers, Bounds swept, Manifold *manifolds) {
    BvhSearch search = triangle_tree_search(
        query->tree, (Bounds){v3_scale(swept.min, 1 / query->scale), v3_scale(swept.max, 1 / query->scale)});
    if (v3_distance(query->motion, query->sag) > NEAR_GAP)
        cover_landings(query, search, covers);
    int count = 0;
    Vec3 corners[3];
    for (uint32_t index; bvh_next(&search, &index);) {
        Face face = triangle_face(query, index, corners);
        count = add_face(query, covers, &face, manifolds, count);
    }
    return count;
}

int mesh_contacts(const MeshQuery *query, Manifold manifolds[MESH_MANIFOLD_LIMIT]) {
    const Convex *shape = query->shape;
    Bounds now = convex_bounds(shape);
    Bounds swept =
        bounds_grown(bounds_union(now, bounds_moved(now, query->motion)), query->speculative_margin);
    Covers covers;
    for (covers.count = 0; covers.count < query->ground_count; covers.count++) {
        Ground ground = query->grounds[covers.count];
        float lowest = gap_to(shape, (Plane){ground.normal, 0}) - ground.sink;
        covers.items[covers.count] = (Cover){{ground.normal, lowest}, SMOOTH_BEND};
    }
    return query->tree ? triangle_contacts(query, &covers, swept, manifolds)
                       : polygon_contacts(query, &covers, swept, manifolds);
}
