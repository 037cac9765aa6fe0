/* Turns a model's convex cells into its solids, and the polygons where those meet open space. */
#ifndef SCUFF_WORLD_BUILDER_H
#define SCUFF_WORLD_BUILDER_H

#include "engine/world/carve.h"
#include "engine/world/cell.h"

/* A cell's side is tagged with its texture. The tag is NO_TEXTURE if the texture must be found among the
 * model's drawn faces, and SIDE_UNSEEN if the side is no part of the boundary. */
#define SIDE_UNSEEN (NO_TEXTURE - 1)

/* This is the outline of a side of a solid. */
typedef struct SideOutline {
    uint32_t first_point, point_count; /* A bevel or an unseen side has no points. */
} SideOutline;

/* A piece of the boundary, before neighbours are joined. */
typedef struct Fragment {
    Plane plane;
    uint32_t texture;
    uint32_t first_point, point_count; /* It has no points once it is merged into a larger one. */
} Fragment;

typedef struct Interval {
    float from, to;
} Interval;

/* A builder starts as {loader}. The arrays hold one model's work, and are reused for the next. */
typedef struct Builder {
    MapLoader *loader;
    uint32_t model;
    /* If this is set, it says which exposed pieces of model 0 are wanted. */
    bool (*is_wanted)(MapLoader *loader, const Winding *winding, Vec3 normal);
    CellStack cells;
    size_t first_plane;          /* This is the current model's first plane. */
    ARRAY(SideOutline) outlines; /* There is one for each plane. */
    ARRAY(bool) is_sheet;        /* There is one for each solid. */
    ARRAY(Vec3) points;
    ARRAY(Fragment) fragments;

    BvhNodes leaves, face_nodes;
    Bvh faces;
    ARRAY(uint32_t) neighbours, coplanar_faces;
    Carver carver;
    ARRAY(Interval) intervals;
} Builder;

void builder_begin_model(Builder *builder, uint32_t model);
/* Calls cell_clip, and counts the work against the loader's limits. */
ConvexCell builder_clip(Builder *builder, ConvexCell cell, Plane plane, uint32_t tag);
/* A `sheet_texture` other than NO_TEXTURE makes the solid a sheet, and goes on its unseen sides. A sheet is a
 * thin piece of a curved surface, which neither hides its neighbours' sides nor is hidden by them. */
void builder_add_solid(Builder *builder, ConvexCell cell, uint32_t contents, uint32_t sheet_texture);
/* Drops the solids that the model has so far. */
void builder_restart_model(Builder *builder);
void builder_end_model(Builder *builder);
void builder_free(Builder *builder);

/* These are the steps of builder_end_model, in boundary.c and polygons.c. */
void builder_find_boundary(Builder *builder);
void builder_add_fragment(Builder *builder, const Winding *winding, Plane plane, uint32_t texture);
void builder_make_polygons(Builder *builder);
/* Lists in `neighbours` the model's solids in MASK_SOLID whose bounds overlap the box. */
void builder_find_neighbours(Builder *builder, Bounds box);

#endif
