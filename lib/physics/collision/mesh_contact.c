#include "lib/physics/collision/mesh_contact.h"

#define NEAR_GAP 0.1F       /* units */
#define SAME_NORMAL 0.9999F /* cosine */
#define SUNK_PIECE 2.0F     /* units by which a piece's centre may be behind a face that holds its body */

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

static bool is_near_open_edge(const MeshQuery *query, const MapPolygon *polygon, float radius) {
    const Vec3 *corners = query->map->vertices + polygon->first_vertex;
    for (uint32_t i = 0; polygon->open_edges >> i; i++) {
        if (!(polygon->open_edges >> i & 1))
            continue;
        Vec3 edge = v3_sub(corners[i + 1 < polygon->vertex_count ? i + 1 : 0], corners[i]);
        Vec3 offset = v3_sub(query->shape->centre, corners[i]);
        float share = clampf(v3_dot(offset, edge) / v3_length_squared(edge), 0, 1);
        if (v3_length_squared(v3_along(offset, edge, -share)) < radius * radius)
            return true;
    }
    return false;
}

/* An edge that is a ledge in one place may be a flat seam in another, so the very spot is probed. */
static bool is_ledge(const MeshQuery *query, const MapPolygon *polygon, const Separation *separation) {
    Vec3 normal = polygon->plane.normal, outward = v3_reject(separation->normal, normal);
    if (v3_length_squared(outward) < 1e-4F)
        return true; /* It pushes as the face does. */
    Vec3 on_edge = v3_reject(v3_along(separation->point, separation->normal, -separation->gap), normal);
    Vec3 probe = v3_along(v3_along(on_edge, normal, polygon->plane.distance - 0.02F), v3_unit(outward), 0.5F);
    return v3_dot(separation->normal, normal) > -0.1F &&
           !(query->map->contents(query->map->context, query->model, probe) & MASK_SOLID);
}

/* A manifold found after part of the motion, as seen from the start of the tick. */
static void move_back(Manifold *manifold, Vec3 travel) {
    for (int i = 0; i < manifold->count; i++) {
        manifold->points[i].at = v3_sub(manifold->points[i].at, travel);
        manifold->points[i].gap -= v3_dot(travel, manifold->normal);
    }
}

/* Where the shape will meet the polygon's rim. False if it does not, or meets it only at a seam. */
static bool edge_manifold(const MeshQuery *query, const MapPolygon *polygon, Manifold *manifold) {
    Convex flat = convex_of_polygon(query->map->vertices + polygon->first_vertex, (int)polygon->vertex_count,
                                    polygon->plane.normal);
    Convex shape = *query->shape;
    Separation separation =
        convex_separation(&shape, &flat, query->speculative_margin + v3_length(query->motion));
    float closing = maxf(-v3_dot(query->motion, separation.normal), 0);
    if (separation.gap > query->speculative_margin + closing)
        return false;
    Vec3 path = v3_sub(query->motion, query->sag);
    if (separation.gap > GRAZE && -v3_dot(path, separation.normal) > maxf(separation.gap, NEAR_GAP)) {
        /* The plane between them now is no wall: the shape may well fly past. */
        float share = convex_sweep(query->shape, &flat, path, GRAZE, &separation);
        if (share > 1)
            return false;
        shape.centre = v3_along(shape.centre, path, share);
    }
    if (!is_ledge(query, polygon, &separation))
        return false;
    manifold_from_separation(&shape, &flat, &separation, query->speculative_margin + closing, manifold);
    move_back(manifold, v3_sub(shape.centre, query->shape->centre));
    return true;
}

static void polygon_manifold(const MeshQuery *query, const MapPolygon *polygon, Manifold *manifold) {
    const Convex *shape = query->shape;
    Vec3 normal = polygon->plane.normal;
    manifold->count = 0;
    float height = plane_height(polygon->plane, shape->centre);
    if (height < 0 && (height < -SUNK_PIECE || plane_height(polygon->plane, query->anchor) < 0))
        return;
    float gap = height - convex_reach(shape, v3_neg(normal)),
          closing = maxf(-v3_dot(query->motion, normal), 0);
    if (gap > query->speculative_margin + closing)
        return;

    /* What counts is the face that will be under it when it arrives. */
    Convex arrived;
    Vec3 travel = {0};
    if (gap > NEAR_GAP && closing > gap) {
        travel = v3_scale(query->motion, gap / closing);
        arrived = *shape;
        arrived.centre = v3_add(shape->centre, travel);
        shape = &arrived;
    }
    const Vec3 *corners = query->map->vertices + polygon->first_vertex;
    int count = (int)polygon->vertex_count;
    bool is_well_inside = is_over(corners, count, normal, shape->centre, shape->outer_radius);
    /* Seams that bend by under 2 degrees are not open edges; the overhang covers the wedge above them. */
    float overhang = 0.02F + 0.04F * shape->rounding;
    /* When one corner lands, the far one swings down at up to twice the speed. */
    manifold_on_face(shape, corners, is_well_inside ? 0 : count, normal, overhang,
                     query->speculative_margin + 2 * closing, manifold);
    move_back(manifold, travel);
    if (manifold_least_gap(manifold) < gap + SAME_GAP && gap > -shape->rounding)
        return;
    Manifold on_edge;
    if (is_near_open_edge(query, polygon,
                          shape->outer_radius + query->speculative_margin + v3_length(query->motion)) &&
        edge_manifold(query, polygon, &on_edge))
        *manifold = on_edge;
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

int mesh_contacts(const MeshQuery *query, Manifold manifolds[MESH_MANIFOLD_LIMIT]) {
    Bounds now = convex_bounds(query->shape);
    Bounds swept =
        bounds_grown(bounds_union(now, bounds_moved(now, query->motion)), query->speculative_margin);
    int count = 0;
    for (size_t i = 0; i < query->polygon_count; i++) {
        const MapPolygon *polygon = &query->map->polygons[query->polygons[i]];
        if (!bounds_overlap(polygon->bounds, swept))
            continue;
        Manifold found;
        polygon_manifold(query, polygon, &found);
        if (found.count)
            count = merge(manifolds, count, &found, polygon->texture);
    }
    return count;
}
