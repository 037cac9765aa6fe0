/* Makes the faces that are drawn: the parts of brushes' sides that nothing hides, and the patches. */
#include "engine/world/source/leaves.h"
#include "engine/world/source/pieces.h"

#define NARROWEST 0.02 /* A thinner part is only rounding error. */

typedef struct Cutter {
    Source *source;
    Carver carver;
    ARRAY(uint32_t) neighbours;
    PieceList pieces;
    PointList points;
    uint32_t brush, plane; /* This is the side that is being cut. */
} Cutter;

/* ---- What hides what ---- */

static const SourceSide *side_of_plane(const Source *source, uint32_t plane) {
    return &source->sides.items[source->plane_sides.items[plane]];
}

static bool is_stripped(const Source *source, uint32_t plane) {
    return source->textures.items[side_of_plane(source, plane)->texture].is_stripped;
}

/* Returns whether the faces of one brush are dropped where they are in or against another. */
static bool is_hidden_by(const Source *source, const SourceBrush *brush, const SourceBrush *other) {
    if (fill_is_opaque(other->fill))
        return true;
    if (fill_is_liquid(other->fill))
        return fill_is_liquid(brush->fill) && other->fill <= brush->fill;
    if (other->fill != brush->fill)
        return false;
    /* Quake 3's flames and decals are sides of brushes that are otherwise not there. */
    if (source_family(source) == MAP_QUAKE3)
        return brush->fill == FILL_FOG;
    return !source->textures.items[other->fill_texture].is_stripped &&
           !key_is_on(&source->entities.items[brush->entity].keys, "_noclipfaces");
}

/* A side that is not drawn wins no plane. Quake 3's decals lie in the planes of walls. */
static bool gives_way(void *context, uint32_t plane) {
    const Cutter *cutter = context;
    const Source *source = cutter->source;
    bool is_decal =
        source_family(source) == MAP_QUAKE3 && source->brushes.items[cutter->brush].fill == FILL_MIST;
    return plane < cutter->plane && !is_decal && !is_stripped(source, plane);
}

static void keep_piece(void *context, const Winding *winding) {
    Cutter *cutter = context;
    Source *source = cutter->source;
    if (winding_area(winding) < NARROWEST * v3_length(bounds_size(winding_bounds(winding))) ||
        (source->brushes.items[cutter->brush].model == 0 &&
         !leaves_show(source->loader, winding, source->planes.items[cutter->plane].normal)))
        return;
    ARRAY_PUSH(cutter->pieces, (Piece){cutter->brush, cutter->plane, (uint32_t)cutter->points.count,
                                       (uint32_t)winding->count});
    for (int i = 0; i < winding->count; i++)
        ARRAY_PUSH(cutter->points, winding_point(winding, i));
    source->loader->temporary_bytes += sizeof(WorldFace) + (size_t)winding->count * sizeof(Vec3);
}

static void cut_brush(Cutter *cutter) {
    Source *source = cutter->source;
    const SourceBrush *brush = &source->brushes.items[cutter->brush];
    BvhSearch search = bvh_search(&source->nodes, source->model_brushes[brush->model],
                                  bounds_grown(brush->bounds, SAME_PLANE));
    cutter->neighbours.count = 0;
    for (uint32_t i; bvh_next(&search, &i); source->loader->work++)
        if (i != cutter->brush && is_hidden_by(source, brush, &source->brushes.items[i]))
            ARRAY_PUSH(cutter->neighbours, i);
    for (uint32_t i = 0; i < brush->cell.side_count; i++) {
        cutter->plane = source->solids.items[cutter->brush].first_plane + i;
        if (is_stripped(source, cutter->plane))
            continue;
        Winding winding;
        cell_side_winding(&source->cells, &source->cells.sides.items[brush->cell.first_side + i], &winding);
        for (size_t k = 0; k < cutter->neighbours.count; k++)
            ARRAY_PUSH(cutter->carver.covers, cutter->neighbours.items[k]);
        carve(&cutter->carver,
              &(Carving){source->loader, source->solids.items, source->planes.items,
                         source->planes.items[cutter->plane].normal, cutter, gives_way, keep_piece},
              &winding);
    }
}

/* ---- Faces ---- */

/* Quake's and GoldSrc's compilers give a liquid faces to be seen from within. Quake 3's shaders see to that.
 */
static bool is_mirrored(const Source *source, const Piece *piece) {
    const SourceBrush *brush = &source->brushes.items[piece->brush];
    const EntityKeys *keys = &source->entities.items[brush->entity].keys;
    if (source_family(source) == MAP_QUAKE3 || (fill_is_opaque(brush->fill) && brush->model == 0))
        return false;
    return entity_keys_find(keys, "_mirrorinside") ? key_is_on(keys, "_mirrorinside")
                                                   : fill_is_liquid(brush->fill);
}

/* A texture stays where the editor showed it, though the model is moved to its pivot. */
static WorldVertex make_vertex(const Source *source, const Piece *piece, Vec3 at, Vec3 normal) {
    const SourceSide *side = side_of_plane(source, piece->plane);
    const WorldImage *image = &source->loader->images[side->texture];
    Vec3 pivot = source->entities.items[source->brushes.items[piece->brush].entity].pivot;
    WorldVertex vertex = {at, normal, .colour = {255, 255, 255, 255}};
    for (int i = 0; i < 2; i++) {
        double along = precise_dot(side->projection.axes[i], precise_add(precise(at), precise(pivot))) +
                       side->projection.offsets[i];
        double unit = side->projection.is_in_repeats ? 1 : i ? image->height : image->width;
        vertex.texture[i] = fabs(along) < 1e9 ? (float)(along / unit) : 0;
    }
    return vertex;
}

static void add_piece(const Cutter *cutter, const Piece *piece, size_t number, bool is_inside) {
    const Source *source = cutter->source;
    MapLoader *loader = source->loader;
    Vec3 normal = v3_scale(source->planes.items[piece->plane].normal, is_inside ? -1 : 1);
    WorldFace *face = loader_begin_face(loader, number, side_of_plane(source, piece->plane)->texture);
    face->owner = source->entities.items[source->brushes.items[piece->brush].entity].kept_keys;
    for (uint32_t i = 0; i < piece->point_count; i++) {
        Vec3 at = cutter->points.items[piece->first_point + (is_inside ? piece->point_count - 1 - i : i)];
        ARRAY_PUSH(loader->index->vertices, make_vertex(source, piece, at, normal));
    }
    pieces_add_triangles(loader, face->first_vertex, piece->point_count);
    loader_end_face(loader, face);
}

static void add_patch(const Source *source, const SourcePatch *patch, size_t number) {
    WorldFace *face = loader_begin_face(source->loader, number, patch->texture);
    face->owner = source->entities.items[patch->entity].kept_keys;
    if (!source->textures.items[patch->texture].is_stripped)
        patch_draw(source->loader,
                   &(Patch){patch->controls, {patch->size[0], patch->size[1]}, .lacks_normals = true});
    loader_end_face(source->loader, face);
}

static void add_faces(const Cutter *cutter) {
    Source *source = cutter->source;
    MapLoader *loader = source->loader;
    size_t count = cutter->pieces.count + source->patches.count, piece = 0, patch = 0;
    for (size_t i = 0; i < cutter->pieces.count; i++)
        count += is_mirrored(source, &cutter->pieces.items[i]);
    if (!loader_make_models_and_faces(loader, source->model_count, count ? count : 1))
        return;
    for (uint32_t model = 0, face = 0; model < source->model_count && !loader->failed; model++) {
        uint32_t first = face;
        for (; piece < cutter->pieces.count &&
               source->brushes.items[cutter->pieces.items[piece].brush].model == model;
             piece++)
            for (int side = 0; side <= is_mirrored(source, &cutter->pieces.items[piece]); side++)
                add_piece(cutter, &cutter->pieces.items[piece], face++, side);
        if (model == 0)
            source->world_piece_faces = face;
        for (; patch < source->patches.count && source->patches.items[patch].model == model; patch++)
            add_patch(source, &source->patches.items[patch], face++);
        loader->model_faces[model] = (WorldModel){first, face - first};
    }
}

void source_make_faces(Source *source) {
    Cutter cutter = {.source = source};
    for (; cutter.brush < source->brushes.count && !source->loader->failed; cutter.brush++)
        if (source->brushes.items[cutter.brush].fill != FILL_CLIP || source_family(source) == MAP_QUAKE3)
            cut_brush(&cutter);
    pieces_mend_junctions(source, &cutter.pieces, &cutter.points);
    if (!source->loader->failed)
        add_faces(&cutter);
    carver_free(&cutter.carver);
    ARRAY_FREE(cutter.neighbours);
    ARRAY_FREE(cutter.pieces);
    ARRAY_FREE(cutter.points);
}
