/* Convex polyhedra, cut down plane by plane. They live on a stack, and share the points of uncut sides. */
#ifndef SCUFF_WORLD_CELL_H
#define SCUFF_WORLD_CELL_H

#include "lib/core/memory.h"
#include "lib/core/winding.h"

#include <stdint.h>

/* A cut of fewer units is only rounding error in the planes, which are stored as floats. */
#define THINNEST_CUT 0.01

typedef struct CellPoint {
    double at[3];
} CellPoint;

typedef struct CellSide {
    Plane plane;
    uint32_t tag; /* The caller may store anything here. */
    uint32_t first_point, point_count;
} CellSide;

typedef struct CellStack {
    ARRAY(CellSide) sides;
    ARRAY(CellPoint) points;
} CellStack;

/* A cell is empty if it has no sides. */
typedef struct ConvexCell {
    size_t first_side, side_count;
    size_t points_end; /* The stack had this many points when the cell was made. */
} ConvexCell;

/* Empties the stack, and starts it with a box. */
ConvexCell cell_box(CellStack *stack, Bounds box, uint32_t tag);
/* Returns the part behind the plane. Cells that were made after `cell` are dropped. */
ConvexCell cell_clip(CellStack *stack, ConvexCell cell, Plane plane, uint32_t tag);

/* Copies a cell onto the top of another stack. */
ConvexCell cell_copy(CellStack *to, const CellStack *from, ConvexCell cell);
void cell_stack_free(CellStack *stack);

typedef struct HeightRange {
    double low, high;
} HeightRange;

/* Returns how far the cell reaches behind the plane and in front of it. The range always holds 0. */
HeightRange cell_heights(const CellStack *stack, ConvexCell cell, Plane plane);
Bounds cell_bounds(const CellStack *stack, ConvexCell cell);
void cell_side_winding(const CellStack *stack, const CellSide *side, Winding *winding);

static inline Vec3 cell_point(const CellStack *stack, size_t index) {
    const double *at = stack->points.items[index].at;
    return v3((float)at[0], (float)at[1], (float)at[2]);
}

#endif
