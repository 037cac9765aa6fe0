#include "engine/world/builder.h"

#define BEVEL_TOLERANCE 0.01F /* A corner may stand this many units out of an edge's bevel. */

void builder_begin_model(Builder *builder, uint32_t model) {
    const WorldIndex *index = builder->loader->index;
    builder->model = model;
    builder->first_plane = index->planes.count;
    builder->outlines.count = builder->is_sheet.count = builder->points.count = builder->fragments.count = 0;
    builder->loader->models[model] =
        (MapModel){BOUNDS_EMPTY, .first_polygon = (uint32_t)index->polygons.count,
                   .first_solid = (uint32_t)index->solids.count};
}

void builder_restart_model(Builder *builder) {
    WorldIndex *index = builder->loader->index;
    index->solids.count = index->bevel_counts.count = builder->loader->models[builder->model].first_solid;
    index->planes.count = index->side_textures.count = builder->first_plane;
    builder_begin_model(builder, builder->model);
}

ConvexCell builder_clip(Builder *builder, ConvexCell cell, Plane plane, uint32_t tag) {
    if (cell.side_count > SOLID_SIDE_LIMIT)
        loader_fail(builder->loader, "map-limit", "a solid of model %u passes the limit of %d sides",
                    builder->model, SOLID_SIDE_LIMIT);
    return loader_spend(builder->loader, 8 * cell.side_count + 1)
               ? cell_clip(&builder->cells, cell, plane, tag)
               : (ConvexCell){0};
}

static void add_plane(Builder *builder, Plane plane, uint32_t texture, SideOutline outline) {
    ARRAY_PUSH(builder->loader->index->planes, plane);
    ARRAY_PUSH(builder->loader->index->side_textures, texture);
    ARRAY_PUSH(builder->outlines, outline);
}

static void add_bevel(Builder *builder, const MapSolid *solid, Plane bevel) {
    const WorldIndex *index = builder->loader->index;
    builder->loader->work += index->planes.count - solid->first_plane;
    for (size_t i = solid->first_plane; i < index->planes.count; i++)
        if (v3_length_squared(v3_sub(index->planes.items[i].normal, bevel.normal)) < 1e-10F)
            return;
    add_plane(builder, bevel, NO_TEXTURE, (SideOutline){0});
}

/* Adds the bevels of one edge: the planes that run along it and along an axis, and touch the solid without
 * cutting it. */
static void add_edge_bevels(Builder *builder, const MapSolid *solid, size_t first_point, Vec3 from,
                            Vec3 along) {
    Vec3 normals[3] = {{0, along.z, -along.y}, {-along.z, 0, along.x}, {along.y, -along.x, 0}};
    for (int axis = 0; axis < 3; axis++) {
        Vec3 normal = normals[axis];
        if ((normal.x != 0) + (normal.y != 0) + (normal.z != 0) < 2 || v3_length_squared(normal) < 1e-4F)
            continue;
        normal = v3_unit(normal);
        float low = 0, high = 0;
        for (size_t i = first_point; i < builder->points.count; i++) {
            float height = v3_dot(normal, v3_sub(builder->points.items[i], from));
            low = minf(low, height);
            high = maxf(high, height);
            if (low < -BEVEL_TOLERANCE && high > BEVEL_TOLERANCE)
                break;
        }
        builder->loader->work += (builder->points.count - first_point) / 4;
        if (high <= BEVEL_TOLERANCE)
            add_bevel(builder, solid, (Plane){normal, v3_dot(normal, from) + high});
        if (low >= -BEVEL_TOLERANCE)
            add_bevel(builder, solid, plane_flipped((Plane){normal, v3_dot(normal, from) + low}));
    }
}

static void add_bevels(Builder *builder, const MapSolid *solid, ConvexCell cell, size_t first_point) {
    for (int axis = 0; axis < 3; axis++) {
        Vec3 normal = v3(axis == 0, axis == 1, axis == 2);
        add_bevel(builder, solid, (Plane){normal, v3_at(solid->bounds.max, axis)});
        add_bevel(builder, solid, (Plane){v3_sub(v3(0, 0, 0), normal), -v3_at(solid->bounds.min, axis)});
    }
    for (size_t i = 0; i < cell.side_count && loader_spend(builder->loader, 1); i++) {
        const CellSide *side = &builder->cells.sides.items[cell.first_side + i];
        const CellPoint *points = builder->cells.points.items + side->first_point;
        for (uint32_t to = 0, from = side->point_count - 1; to < side->point_count; from = to++) {
            const double *a = points[from].at, *b = points[to].at;
            Vec3 along = v3((float)(b[0] - a[0]), (float)(b[1] - a[1]), (float)(b[2] - a[2]));
            /* Each edge belongs to two sides, once in each direction. This test picks one of the two. */
            if (v3_dot(along, v3(1, 0.618F, 0.377F)) > 0)
                add_edge_bevels(builder, solid, first_point,
                                cell_point(&builder->cells, side->first_point + from), along);
        }
    }
}

void builder_add_solid(Builder *builder, ConvexCell cell, uint32_t contents, uint32_t sheet_texture) {
    if (!cell.side_count || !loader_spend(builder->loader, cell.side_count))
        return;
    WorldIndex *index = builder->loader->index;
    MapSolid solid = {BOUNDS_EMPTY, (uint32_t)index->planes.count, (uint32_t)cell.side_count, contents};
    size_t first_point = builder->points.count;
    for (size_t i = 0; i < cell.side_count; i++) {
        const CellSide *side = &builder->cells.sides.items[cell.first_side + i];
        bool unseen = side->tag == SIDE_UNSEEN;
        add_plane(builder, side->plane, unseen ? sheet_texture : side->tag,
                  (SideOutline){(uint32_t)builder->points.count, unseen ? 0 : side->point_count});
        for (uint32_t point = 0; point < side->point_count; point++) {
            ARRAY_PUSH(builder->points, cell_point(&builder->cells, side->first_point + point));
            solid.bounds = bounds_with(solid.bounds, ARRAY_LAST(builder->points));
        }
    }
    add_bevels(builder, &solid, cell, first_point);
    ARRAY_PUSH(index->bevel_counts, (uint32_t)index->planes.count - solid.first_plane - solid.plane_count);
    ARRAY_PUSH(index->solids, solid);
    ARRAY_PUSH(builder->is_sheet, sheet_texture != NO_TEXTURE);
    MapModel *model = &builder->loader->models[builder->model];
    model->bounds = bounds_union(model->bounds, solid.bounds);
    model->solid_count++;
}

void builder_find_neighbours(Builder *builder, Bounds box) {
    const WorldIndex *index = builder->loader->index;
    BvhSearch search = bvh_search(&index->bvh, index->models[builder->model].solids, box);
    builder->neighbours.count = 0;
    for (uint32_t i; bvh_next(&search, &i); builder->loader->work++)
        if (index->solids.items[i].contents & MASK_SOLID)
            ARRAY_PUSH(builder->neighbours, i);
}

static Bvh index_solids(Builder *builder, uint32_t mask) {
    WorldIndex *index = builder->loader->index;
    for (uint32_t i = builder->loader->models[builder->model].first_solid; i < index->solids.count; i++)
        if (index->solids.items[i].contents & mask)
            ARRAY_PUSH(builder->leaves, (BvhNode){index->solids.items[i].bounds, 1, i});
    return bvh_build(&index->bvh, &builder->leaves);
}

void builder_end_model(Builder *builder) {
    MapLoader *loader = builder->loader;
    MapModel *model = &loader->models[builder->model];
    WorldModel faces = loader->model_faces[builder->model];
    if (!loader_spend(loader, 64 * (size_t)faces.face_count))
        return;
    WorldIndex *index = loader->index;
    index->models[builder->model].solids = index_solids(builder, MASK_ANY);
    index->models[builder->model].liquids = index_solids(builder, MASK_LIQUID);
    builder_find_boundary(builder);
    builder_make_polygons(builder);
    model->polygon_count = (uint32_t)index->polygons.count - model->first_polygon;
    for (uint32_t i = model->first_polygon; i < index->polygons.count; i++)
        ARRAY_PUSH(builder->leaves, (BvhNode){index->polygons.items[i].bounds, 1, i});
    index->models[builder->model].polygons = bvh_build(&index->bvh, &builder->leaves);

    for (uint32_t i = faces.first_face; i < faces.first_face + faces.face_count; i++)
        if (loader->faces[i].vertex_count)
            model->bounds = bounds_union(model->bounds, loader->faces[i].bounds);
    if (model->bounds.min.x > model->bounds.max.x)
        model->bounds = (Bounds){0};
}

void builder_free(Builder *builder) {
    cell_stack_free(&builder->cells);
    ARRAY_FREE(builder->outlines);
    ARRAY_FREE(builder->is_sheet);
    ARRAY_FREE(builder->points);
    ARRAY_FREE(builder->fragments);
    ARRAY_FREE(builder->leaves);
    ARRAY_FREE(builder->face_nodes);
    ARRAY_FREE(builder->neighbours);
    ARRAY_FREE(builder->coplanar_faces);
    carver_free(&builder->carver);
    ARRAY_FREE(builder->intervals);
}
