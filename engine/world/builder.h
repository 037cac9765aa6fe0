/* Turns a model's convex cells into its solids, and the polygons where those meet open space. */
#ifndef SCUFF_WORLD_BUILDER_H
#define SCUFF_WORLD_BUILDER_H

#include "engine/world/cell.h"
#include "engine/world/loader.h"

enum { SOLID_SIDE_LIMIT = 1024 };

/* A cell's side is tagged with its texture, NO_TEXTURE if that is to be found among the model's drawn faces,
 * or this if it is no part of the boundary. */
#define SIDE_UNSEEN (NO_TEXTURE - 1)

#define SAME_PLANE 0.03F /* units */

/* The outline of a side of a solid. */
typedef struct SideOutline {
    uint32_t first_point, point_count; /* none for a bevel or an unseen side */
} SideOutline;

/* A piece of the boundary, before neighbours are joined. */
typedef struct Fragment {
    Plane plane;
    uint32_t texture;
    uint32_t first_point, point_count; /* none once it is part of a larger one */
} Fragment;

/* What is left of a side, and the first of the neighbours that it has not been tried against. */
typedef struct Remnant {
    size_t next;
    Winding winding;
} Remnant;

typedef struct Interval {
    float from, to;
} Interval;

/* Starts as {loader}. The arrays hold one model's work, and are kept for the next. */
typedef struct Builder {
    MapLoader *loader;
    uint32_t model;
    CellStack cells;
    size_t first_plane;          /* of the model */
    ARRAY(SideOutline) outlines; /* by plane */
    ARRAY(bool) is_sheet;        /* by solid */
    ARRAY(Vec3) points;
    ARRAY(Fragment) fragments;

    BvhNodes leaves, face_nodes;
    Bvh faces;
    ARRAY(uint32_t) neighbours, coplanar_faces;
    ARRAY(Remnant) remnants;
    ARRAY(Interval) intervals;
} Builder;

void builder_begin_model(Builder *builder, uint32_t model);
/* cell_clip, within the loader's limits. */
ConvexCell builder_clip(Builder *builder, ConvexCell cell, Plane plane, uint32_t tag);
/* With a texture for its unseen sides, it is a sheet: a thin piece of a curved surface, which neither buries
 * its neighbours' sides nor is buried. */
void builder_add_solid(Builder *builder, ConvexCell cell, uint32_t contents, uint32_t sheet_texture);
/* Drops the solids that the model has so far. */
void builder_restart_model(Builder *builder);
void builder_end_model(Builder *builder);
void builder_free(Builder *builder);

/* The steps of builder_end_model, in boundary.c and polygons.c. */
void builder_find_boundary(Builder *builder);
void builder_add_fragment(Builder *builder, const Winding *winding, Plane plane, uint32_t texture);
void builder_make_polygons(Builder *builder);
/* Lists in `neighbours` the model's solids in MASK_SOLID whose bounds overlap the box. */
void builder_find_neighbours(Builder *builder, Bounds box);

#endif
