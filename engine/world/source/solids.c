/* Hands each model's brushes and patches to the builder. A brush entity may be weighed, so the parts that its
 * brushes share are given only once. */
#include "engine/world/source/leaves.h"

/* A brush that overlaps more than this many is left whole, and the others are cut to fit it. */
enum { OVERLAP_LIMIT = 32 };

typedef struct Assembly {
    Source *source;
    Builder builder;
    bool *is_whole; /* There is one for each brush. */
    ARRAY(uint32_t) overlaps;
} Assembly;

/* Two solid brushes of an entity may not share space. Nor may two kinds of liquid. */
static bool are_rivals(const SourceBrush *a, const SourceBrush *b) {
    return fill_is_liquid(a->fill) ? fill_is_liquid(b->fill) && a->fill != b->fill : fill_is_solid(b->fill);
}

/* Lists the brush's rivals whose bounds reach into its own. */
static void find_overlaps(Assembly *assembly, uint32_t number) {
    Source *source = assembly->source;
    const SourceBrush *brush = &source->brushes.items[number];
    assembly->overlaps.count = 0;
    if (!fill_is_liquid(brush->fill) && !(brush->model && fill_is_solid(brush->fill)))
        return;
    BvhSearch search = bvh_search(&source->nodes, source->model_brushes[brush->model],
                                  bounds_grown(brush->bounds, -SAME_PLANE));
    for (uint32_t i; bvh_next(&search, &i); source->loader->work++)
        if (i != number && are_rivals(brush, &source->brushes.items[i]))
            ARRAY_PUSH(assembly->overlaps, i);
}

/* Keeps of the overlaps those that the brush must be cut to fit. */
static void keep_winners(Assembly *assembly, uint32_t number) {
    const bool *is_whole = assembly->is_whole;
    size_t kept = 0;
    for (size_t i = 0; i < assembly->overlaps.count && kept < OVERLAP_LIMIT; i++) {
        uint32_t other = assembly->overlaps.items[i];
        if (is_whole[other] == is_whole[number] ? other < number : is_whole[other])
            assembly->overlaps.items[kept++] = other;
    }
    assembly->overlaps.count = kept;
}

static bool cell_meets(Assembly *assembly, ConvexCell cell, const MapSolid *solid) {
    for (uint32_t i = solid->first_plane; i < solid->first_plane + solid->plane_count && cell.side_count; i++)
        cell = builder_clip(&assembly->builder, cell, assembly->source->planes.items[i], SIDE_UNSEEN);
    return cell.side_count;
}

/* Adds the parts of the cell that are outside the overlapping brushes from `next` on. */
static void add_outside(Assembly *assembly, ConvexCell cell, uint32_t contents, size_t next) {
    const Source *source = assembly->source;
    for (; next < assembly->overlaps.count && cell.side_count; next++) {
        const MapSolid *other = &source->solids.items[assembly->overlaps.items[next]];
        if (!cell_meets(assembly, cell, other))
            continue;
        for (uint32_t i = other->first_plane; i < other->first_plane + other->plane_count && cell.side_count;
             i++) {
            Plane plane = source->planes.items[i];
            add_outside(assembly, builder_clip(&assembly->builder, cell, plane_flipped(plane), SIDE_UNSEEN),
                        contents, next + 1);
            cell = builder_clip(&assembly->builder, cell, plane, SIDE_UNSEEN);
        }
        return;
    }
    builder_add_solid(&assembly->builder, cell, contents, NO_TEXTURE);
}

/* As in the compiled map, a stripped side of Quake or GoldSrc takes after the faces in its plane, and a clip
 * brush has no texture. */
static uint32_t tag_of_side(const Source *source, const SourceBrush *brush, uint32_t side) {
    uint32_t texture = source->sides.items[side].texture;
    if (source_family(source) == MAP_QUAKE3)
        return texture;
    return brush->fill == FILL_CLIP                      ? SIDE_UNSEEN
           : source->textures.items[texture].is_stripped ? NO_TEXTURE
                                                         : texture;
}

static void note_owner(const Source *source, uint32_t entity) {
    WorldIndex *index = source->loader->index;
    while (index->solid_owners.count < index->solids.count)
        ARRAY_PUSH(index->solid_owners, source->entities.items[entity].kept_keys);
}

/* In a Quake 3 world, a solid that blocks nothing is a ladder. In the others it may still cast a shadow. */
static bool needs_solid(const Source *source, const SourceBrush *brush) {
    if (brush->model || fill_contents(brush->fill) != CONTENTS_OTHER)
        return true;
    return source_family(source) == MAP_QUAKE3 ? brush->fill == FILL_CLIMB
                                               : !source->textures.items[brush->fill_texture].is_stripped;
}

static void add_brush(Assembly *assembly, uint32_t number) {
    const Source *source = assembly->source;
    const SourceBrush *brush = &source->brushes.items[number];
    CellStack *cells = &assembly->builder.cells;
    if (!needs_solid(source, brush))
        return;
    cells->sides.count = cells->points.count = 0;
    ConvexCell cell = cell_copy(cells, &source->cells, brush->cell);
    for (size_t i = 0; i < cell.side_count; i++)
        cells->sides.items[i].tag = tag_of_side(source, brush, cells->sides.items[i].tag);
    find_overlaps(assembly, number);
    keep_winners(assembly, number);
    add_outside(assembly, cell, fill_contents(brush->fill), 0);
    note_owner(source, brush->entity);
}

static void add_patch(Assembly *assembly, const SourcePatch *patch) {
    const Source *source = assembly->source;
    Fill fill = source->textures.items[patch->texture].fill;
    uint32_t contents = fill_is_solid(fill) ? CONTENTS_SOLID : fill_contents(fill);
    if (contents & MASK_PLAYER && !source->entities.items[patch->entity].is_illusion)
        patch_collide(&assembly->builder, &(Patch){patch->controls, .size = {patch->size[0], patch->size[1]}},
                      patch->texture, contents);
    note_owner(source, patch->entity);
}

static void list_fogs(const Source *source) {
    MapLoader *loader = source->loader;
    WorldFog fogs[FOG_LIMIT];
    size_t count = 0;
    for (size_t i = 0; i < source->brushes.count && count < FOG_LIMIT; i++) {
        const SourceBrush *brush = &source->brushes.items[i];
        if (brush->model == 0 && source->textures.items[brush->fill_texture].is_fog)
            fogs[count++] = (WorldFog){loader->textures[brush->fill_texture].name, brush->bounds};
    }
    loader->world->fogs = arena_copy(&loader->index->arena, fogs, count, sizeof *fogs);
    loader->world->fog_count = count;
}

void source_build_models(Source *source) {
    MapLoader *loader = source->loader;
    Assembly assembly = {source,
                         {.loader = loader, .is_wanted = leaves_show},
                         .is_whole = ARENA_NEW(&loader->scratch, bool, source->brushes.count)};
    for (uint32_t i = 0; i < source->brushes.count && loader_spend(loader, 1); i++) {
        find_overlaps(&assembly, i);
        assembly.is_whole[i] =
            assembly.overlaps.count > OVERLAP_LIMIT && fill_is_solid(source->brushes.items[i].fill);
    }
    for (uint32_t model = 0, brush = 0, patch = 0; model < source->model_count && !loader->failed; model++) {
        builder_begin_model(&assembly.builder, model);
        for (; brush < source->brushes.count && source->brushes.items[brush].model == model; brush++)
            add_brush(&assembly, brush);
        for (; patch < source->patches.count && source->patches.items[patch].model == model; patch++)
            add_patch(&assembly, &source->patches.items[patch]);
        builder_end_model(&assembly.builder);
    }
    list_fogs(source);
    builder_free(&assembly.builder);
    ARRAY_FREE(assembly.overlaps);
}
