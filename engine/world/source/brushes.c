/* Gives each brush its shape, and each entity its model. */
#include "engine/world/source/source.h"

enum { CORNER_LIMIT = 128 }; /* This leaves a winding room for the cuts that other brushes make. */

#define AXIS_SNAP 1e-7 /* A smaller part of a normal is only rounding in the file. */

/* ---- Shapes ---- */

static double snapped(double part) {
    return fabs(part) < AXIS_SNAP ? 0 : part;
}

static Plane plane_of(const SourceSide *side, Vec3 pivot) {
    Vec3 normal =
        precise_rounded((Precise){snapped(side->normal.x), snapped(side->normal.y), snapped(side->normal.z)});
    return (Plane){normal, (float)precise_dot(precise(normal), precise_sub(side->point, precise(pivot)))};
}

/* Returns the side of a box that has this normal, as cell_box numbers them, or -1. */
static int box_side(Vec3 normal) {
    for (int axis = 0; axis < 3; axis++)
        if (v3_at(normal, (axis + 1) % 3) == 0 && v3_at(normal, (axis + 2) % 3) == 0 &&
            v3_at(normal, axis) != 0)
            return 2 * axis + (v3_at(normal, axis) < 0);
    return -1;
}

/* Starts the cell as the box of the brush's axial sides, which for most brushes is all of the work. */
static ConvexCell start_cell(const Source *source, CellStack *cells, const SourceBrush *brush, Vec3 pivot) {
    float reach[6];
    uint32_t tags[6];
    for (int i = 0; i < 6; i++) {
        reach[i] = COORDINATE_LIMIT;
        tags[i] = SIDE_UNSEEN;
    }
    for (uint32_t i = brush->first_side; i < brush->first_side + brush->side_count; i++) {
        Plane plane = plane_of(&source->sides.items[i], pivot);
        int side = box_side(plane.normal);
        if (side >= 0 && plane.distance < reach[side]) {
            reach[side] = plane.distance;
            tags[side] = i;
        }
    }
    ConvexCell cell =
        cell_box(cells, (Bounds){{-reach[1], -reach[3], -reach[5]}, {reach[0], reach[2], reach[4]}}, 0);
    for (size_t i = 0; i < cell.side_count; i++)
        cells->sides.items[i].tag = tags[i];
    return cell;
}

static const char *fault_of_cell(const CellStack *cells, ConvexCell cell) {
    for (size_t i = cell.first_side; i < cell.first_side + cell.side_count; i++) {
        if (cells->sides.items[i].tag == SIDE_UNSEEN)
            return "its sides do not close it, or it passes the limit of 1048576 units from the origin";
        if (cells->sides.items[i].point_count > CORNER_LIMIT)
            return "one of its sides passes the limit of 128 corners";
    }
    return cell.side_count ? NULL : "its sides enclose no space";
}

/* Returns false, with a warning, if the brush is bad. */
static bool find_shape(Source *source, Builder *builder, SourceBrush *brush, Vec3 pivot) {
    ConvexCell cell = start_cell(source, &builder->cells, brush, pivot);
    bool has_line = false;
    for (uint32_t i = brush->first_side; i < brush->first_side + brush->side_count; i++) {
        Plane plane = plane_of(&source->sides.items[i], pivot);
        if (v3_length_squared(plane.normal) == 0)
            has_line = true;
        else if (box_side(plane.normal) < 0 && cell.side_count)
            cell = builder_clip(builder, cell, plane, i);
    }
    const char *fault = fault_of_cell(&builder->cells, cell),
               *line = "the three points of a side are in one line";
    if (fault) {
        source_warn(source, "bad-brush", brush->place, "this brush is left out: %s",
                    has_line                ? line
                    : brush->side_count < 4 ? "it has fewer than four sides"
                                            : fault);
        return false;
    }
    if (has_line)
        source_warn(source, "bad-brush", brush->place, "%s, so this brush is built without that side", line);
    brush->cell = cell_copy(&source->cells, &builder->cells, cell);
    brush->bounds = cell_bounds(&source->cells, brush->cell);
    source->loader->temporary_bytes += cell.side_count * sizeof(CellSide[4]);
    return true;
}

static void warn_if_untextured(Source *source, const SourceBrush *brush) {
    for (uint32_t i = brush->first_side; i < brush->first_side + brush->side_count; i++) {
        const SourceTexture *texture = &source->textures.items[source->sides.items[i].texture];
        if (!texture->is_stripped || !text_equal(texture->name, EMPTY_TEXTURE))
            return;
    }
    if (source->entities.items[brush->entity].is_merged)
        source_warn(source, "untextured-brush", brush->place,
                    "this brush has no texture, so it is solid but not drawn");
}

static bool is_left_out(const SourceEntity *entity) {
    return entity->is_omitted || key_is_on(&entity->keys, "_omitbrushes");
}

static void apply_origin_brush(Source *source, Builder *builder, SourceBrush *brush) {
    SourceEntity *entity = &source->entities.items[brush->entity];
    if (entity->is_merged) {
        source_warn(source, "bad-brush", brush->place,
                    "this origin brush does nothing: it is part of the world");
    } else if (find_shape(source, builder, brush, v3(0, 0, 0))) {
        entity->has_pivot = true;
        entity->pivot = bounds_centre(brush->bounds);
    }
}

/* Keeps only the brushes that are good, and are more than notes to a compiler. */
static void shape_all(Source *source) {
    Builder builder = {.loader = source->loader};
    SourceBrush *brushes = source->brushes.items;
    for (size_t i = 0; i < source->brushes.count; i++) {
        const SourceEntity *entity = &source->entities.items[brushes[i].entity];
        if (!loader_spend(source->loader, entity->keys.count) || is_left_out(entity))
            brushes[i].fill = FILL_NOTHING;
        else
            source_find_fill(source, &brushes[i]);
        if (brushes[i].fill == FILL_ORIGIN)
            apply_origin_brush(source, &builder, &brushes[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < source->brushes.count; i++) {
        SourceEntity *entity = &source->entities.items[brushes[i].entity];
        if (brushes[i].fill < FILL_ORIGIN && find_shape(source, &builder, &brushes[i], entity->pivot)) {
            warn_if_untextured(source, &brushes[i]);
            entity->has_geometry = true;
            brushes[kept++] = brushes[i];
        }
    }
    source->brushes.count = kept;
    builder_free(&builder);
}

static void place_patches(Source *source) {
    size_t kept = 0;
    for (size_t i = 0; i < source->patches.count; i++) {
        SourcePatch patch = source->patches.items[i];
        SourceEntity *entity = &source->entities.items[patch.entity];
        if (is_left_out(entity))
            continue;
        for (uint32_t k = 0; k < patch.size[0] * patch.size[1]; k++)
            patch.controls[k].position = v3_sub(patch.controls[k].position, entity->pivot);
        entity->has_geometry = true;
        source->patches.items[kept++] = patch;
    }
    source->patches.count = kept;
}

/* ---- Order ---- */

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

/* Of two brushes of one fill, the later in the file wins. */
static int compare_brushes(const void *first, const void *second) {
    const SourceBrush *a = first, *b = second;
    return a->model != b->model ? compare_numbers(a->model, b->model)
           : a->fill != b->fill ? compare_numbers(a->fill, b->fill)
                                : compare_numbers(b->first_side, a->first_side);
}

static int compare_patches(const void *first, const void *second) {
    const SourcePatch *a = first, *b = second;
    return a->model != b->model ? compare_numbers(a->model, b->model) : compare_numbers(a->number, b->number);
}

static void sort_by_model(Source *source) {
    SourceEntity *entities = source->entities.items;
    source->model_count = 1;
    for (size_t i = 0; i < source->entities.count; i++)
        if (entities[i].has_geometry)
            entities[i].model = entities[i].is_merged ? 0 : (uint32_t)source->model_count++;
    for (size_t i = 0; i < source->brushes.count; i++)
        source->brushes.items[i].model = entities[source->brushes.items[i].entity].model;
    for (uint32_t i = 0; i < source->patches.count; i++) {
        source->patches.items[i].model = entities[source->patches.items[i].entity].model;
        source->patches.items[i].number = i;
    }
    ARRAY_SORT(source->brushes, compare_brushes);
    ARRAY_SORT(source->patches, compare_patches);
}

static void index_brushes(Source *source) {
    BvhNodes leaves = {0};
    source->model_brushes = ARENA_NEW(&source->loader->scratch, Bvh, source->model_count);
    for (uint32_t model = 0, i = 0; model < source->model_count; model++) {
        for (; i < source->brushes.count && source->brushes.items[i].model == model; i++) {
            const SourceBrush *brush = &source->brushes.items[i];
            ARRAY_PUSH(source->solids,
                       (MapSolid){brush->bounds, (uint32_t)source->planes.count,
                                  (uint32_t)brush->cell.side_count, fill_contents(brush->fill)});
            for (size_t k = 0; k < brush->cell.side_count; k++) {
                const CellSide *side = &source->cells.sides.items[brush->cell.first_side + k];
                ARRAY_PUSH(source->planes, side->plane);
                ARRAY_PUSH(source->plane_sides, side->tag);
            }
            ARRAY_PUSH(leaves, (BvhNode){brush->bounds, 1, i});
        }
        source->model_brushes[model] = bvh_build(&source->nodes, &leaves);
    }
    ARRAY_FREE(leaves);
}

void source_shape_brushes(Source *source) {
    shape_all(source);
    place_patches(source);
    if (!source->brushes.count && !source->patches.count)
        loader_fail(source->loader, "bad-map", "the map has no brushes to play on");
    sort_by_model(source);
    index_brushes(source);
}
