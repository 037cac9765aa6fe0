/* Finds where solids meet open space. From each side it removes what lies inside neighbouring solids, and
 * splits the rest by texture. */
#include "engine/world/builder.h"

#define LEAST_OVERLAP 0.1F /* A face must reach this many units into a winding to lend it a texture. */

enum { SPLIT_DEPTH_LIMIT = 200 };

/* The side that is being worked on. */
typedef struct SolidSide {
    Builder *builder;
    uint32_t solid, number; /* These index all the map's solids and all its planes. */
    Plane plane;
    uint32_t texture; /* This is its own, or NO_TEXTURE. */
} SolidSide;

/* ---- Textures, from the drawn faces of Quake and GoldSrc maps, which are flat and convex ---- */

static const WorldVertex *face_vertices(const Builder *builder, const WorldFace *face) {
    return builder->loader->index->vertices.items + face->first_vertex;
}

static Heights face_heights(const Builder *builder, const WorldFace *face, Plane plane) {
    Heights heights = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < face->vertex_count; i++) {
        float height = plane_height(plane, face_vertices(builder, face)[i].position);
        heights = (Heights){minf(heights.low, height), maxf(heights.high, height)};
    }
    return heights;
}

/* Finds the plane through a face's edge. Returns false if the edge is too short to have a direction. */
static bool face_edge(const Builder *builder, const WorldFace *face, uint32_t edge, Plane *plane) {
    const WorldVertex *vertices = face_vertices(builder, face);
    Vec3 from = vertices[edge].position, to = vertices[edge + 1 < face->vertex_count ? edge + 1 : 0].position;
    *plane = edge_plane(from, to, vertices->normal);
    return v3_length_squared(v3_sub(to, from)) > 0.25F;
}

static bool face_overlaps(Builder *builder, const WorldFace *face, const Winding *winding, Plane plane) {
    builder->loader->work += (face->vertex_count + 1) * (size_t)winding->count;
    Plane edge;
    for (uint32_t i = 0; i < face->vertex_count; i++)
        if (face_edge(builder, face, i, &edge) && winding_heights(winding, edge).low > -LEAST_OVERLAP)
            return false;
    for (int i = 0, last = winding->count - 1; i < winding->count; last = i++) {
        Vec3 from = winding_point(winding, last), to = winding_point(winding, i);
        if (v3_length_squared(v3_sub(to, from)) > 0.25F &&
            face_heights(builder, face, edge_plane(from, to, plane.normal)).low > -LEAST_OVERLAP)
            return false;
    }
    return true;
}

/* Finds an edge of `face` that has all of `other` outside it. */
static bool find_parting_edge(Builder *builder, const WorldFace *face, const WorldFace *other, Plane *edge) {
    builder->loader->work += (size_t)face->vertex_count * other->vertex_count;
    for (uint32_t i = 0; i < face->vertex_count; i++)
        if (face_edge(builder, face, i, edge) && face_heights(builder, other, *edge).low > -LEAST_OVERLAP / 2)
            return true;
    return false;
}

static bool has_one_texture(const Builder *builder, size_t first_face) {
    const WorldFace *faces = builder->loader->faces;
    for (size_t i = first_face + 1; i < builder->coplanar_faces.count; i++)
        if (faces[builder->coplanar_faces.items[i]].texture !=
            faces[builder->coplanar_faces.items[first_face]].texture)
            return false;
    return true;
}

/* Cuts the winding until each part has faces of one texture only. The faces to consider are those of
 * `coplanar_faces` from `first` on. A part that no face covers keeps the texture that it is given. */
static void split_by_texture(Builder *builder, const Winding *winding, Plane plane, size_t first,
                             uint32_t texture, int depth) {
    const WorldFace *faces = builder->loader->faces, *one = NULL;
    size_t end = builder->coplanar_faces.count;
    if (has_one_texture(builder, first)) {
        builder_add_fragment(builder, winding, plane,
                             first < end ? faces[builder->coplanar_faces.items[first]].texture : texture);
        return;
    }
    bool mixed = false;
    Plane cut;
    for (size_t i = first; i < end && loader_spend(builder->loader, 1); i++) {
        uint32_t number = builder->coplanar_faces.items[i];
        const WorldFace *face = &faces[number];
        if (!face_overlaps(builder, face, winding, plane))
            continue;
        ARRAY_PUSH(builder->coplanar_faces, number);
        one = one ? one : face;
        if (!mixed && face->texture != one->texture)
            mixed =
                find_parting_edge(builder, one, face, &cut) || find_parting_edge(builder, face, one, &cut);
    }
    texture = one ? one->texture : texture;
    if (!mixed || depth == SPLIT_DEPTH_LIMIT)
        builder_add_fragment(builder, winding, plane, texture);
    for (int half = 0; half < 2 && mixed && depth < SPLIT_DEPTH_LIMIT; half++) {
        Winding part;
        winding_copy(&part, winding);
        winding_clip(&part, half ? plane_flipped(cut) : cut, CUT_TOLERANCE);
        if (part.count)
            split_by_texture(builder, &part, plane, end, texture, depth + 1);
    }
    builder->coplanar_faces.count = end;
}

/* Moves bounds far along their normal, so that a search meets only faces that face the same way. */
static Bounds sorted_by_facing(Bounds bounds, Vec3 normal) {
    return bounds_moved(bounds, v3_scale(normal, 4096));
}

/* Lists in `coplanar_faces` the drawn faces that lie on the plane near the winding. */
static void find_coplanar_faces(Builder *builder, const Winding *winding, Plane plane) {
    builder->coplanar_faces.count = 0;
    Bounds box = sorted_by_facing(winding_bounds(winding), plane.normal);
    BvhSearch search = bvh_search(&builder->face_nodes, builder->faces, box);
    for (uint32_t i; bvh_next(&search, &i); builder->loader->work++) {
        const WorldVertex *vertex = face_vertices(builder, &builder->loader->faces[i]);
        if (v3_dot(vertex->normal, plane.normal) > 0.9999F &&
            fabsf(plane_height(plane, vertex->position)) < 0.2F)
            ARRAY_PUSH(builder->coplanar_faces, i);
    }
}

/* Returns the texture of the first drawn face that reaches into the winding. */
static uint32_t texture_over(Builder *builder, const Winding *winding, Plane plane) {
    find_coplanar_faces(builder, winding, plane);
    for (size_t i = 0; i < builder->coplanar_faces.count; i++) {
        const WorldFace *face = &builder->loader->faces[builder->coplanar_faces.items[i]];
        if (face_overlaps(builder, face, winding, plane))
            return face->texture;
    }
    return NO_TEXTURE;
}

static void add_exposed(void *context, const Winding *winding) {
    const SolidSide *side = context;
    Builder *builder = side->builder;
    if (builder->is_wanted && builder->model == 0 &&
        !builder->is_wanted(builder->loader, winding, side->plane.normal))
        return;
    if (side->texture != NO_TEXTURE) {
        builder_add_fragment(builder, winding, side->plane, side->texture);
        return;
    }
    find_coplanar_faces(builder, winding, side->plane);
    /* A strip that is too narrow for any face to reach into takes its neighbour's texture. */
    uint32_t nearby = builder->coplanar_faces.count
                          ? builder->loader->faces[builder->coplanar_faces.items[0]].texture
                          : NO_TEXTURE;
    split_by_texture(builder, winding, side->plane, 0, nearby, 0);
}

/* ---- Removing what lies inside other solids ---- */

static bool is_sheet(const Builder *builder, uint32_t solid) {
    return builder->is_sheet.items[solid - builder->loader->models[builder->model].first_solid];
}

/* Where two overlapping brushes have sides in one plane, the drawn one counts, else the earlier. */
static bool gives_way(void *context, uint32_t other_plane) {
    const SolidSide *side = context;
    const Builder *builder = side->builder;
    const MapTexture *textures = builder->loader->textures;
    uint32_t other = builder->loader->index->side_textures.items[other_plane];
    bool is_drawn = side->texture != NO_TEXTURE && !textures[side->texture].hidden;
    bool other_is_drawn = side->texture != NO_TEXTURE && other != NO_TEXTURE && !textures[other].hidden;
    return is_drawn == other_is_drawn ? other_plane < side->number : other_is_drawn;
}

static void add_exposed_parts(Builder *builder, SolidSide *side, Winding *winding) {
    const WorldIndex *index = builder->loader->index;
    for (size_t i = 0; i < builder->neighbours.count; i++) {
        uint32_t other = builder->neighbours.items[i];
        if (other != side->solid && !is_sheet(builder, other))
            ARRAY_PUSH(builder->carver.covers, other);
    }
    carve(&builder->carver,
          &(Carving){builder->loader, index->solids.items, index->planes.items, side->plane.normal, side,
                     gives_way, add_exposed},
          winding);
}

static void outline_winding(const Builder *builder, SideOutline outline, Winding *winding) {
    winding->count = (int)outline.point_count;
    for (int i = 0; i < winding->count; i++)
        for (int axis = 0; axis < 3; axis++)
            winding->points[i][axis] = v3_at(builder->points.items[outline.first_point + i], axis);
}

static void trace_sides(Builder *builder, uint32_t number) {
    WorldIndex *index = builder->loader->index;
    const MapSolid *solid = &index->solids.items[number];
    bool blocks = solid->contents & MASK_SOLID;
    builder->neighbours.count = 0;
    if (blocks && !is_sheet(builder, number))
        builder_find_neighbours(builder, bounds_grown(solid->bounds, SAME_PLANE));
    for (uint32_t i = solid->first_plane; i < solid->first_plane + solid->plane_count; i++) {
        SolidSide side = {builder, number, i, index->planes.items[i], index->side_textures.items[i]};
        Winding winding;
        outline_winding(builder, builder->outlines.items[i - builder->first_plane], &winding);
        if (!winding.count)
            continue;
        /* The top of a brush entity may be the surface of a func_water. */
        if (side.texture == NO_TEXTURE && (!blocks || (builder->model && side.plane.normal.z > 0)))
            index->side_textures.items[i] = texture_over(builder, &winding, side.plane);
        if (blocks)
            add_exposed_parts(builder, &side, &winding);
    }
}

void builder_find_boundary(Builder *builder) {
    MapLoader *loader = builder->loader;
    WorldModel faces = loader->model_faces[builder->model];
    for (uint32_t i = faces.first_face; i < faces.first_face + faces.face_count; i++) {
        const WorldFace *face = &loader->faces[i];
        if (loader->world->map.family != MAP_QUAKE3 && face->vertex_count)
            ARRAY_PUSH(builder->leaves, (BvhNode){sorted_by_facing(bounds_grown(face->bounds, 0.25F),
                                                                   face_vertices(builder, face)->normal),
                                                  1, i});
    }
    builder->face_nodes.count = 0;
    builder->faces = bvh_build(&builder->face_nodes, &builder->leaves);
    const MapModel *model = &loader->models[builder->model];
    for (uint32_t i = 0; i < model->solid_count && loader_spend(loader, 1); i++)
        trace_sides(builder, model->first_solid + i);
}
