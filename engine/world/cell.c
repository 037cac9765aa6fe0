#include "engine/world/cell.h"

#include <string.h>

#define ON_PLANE 1e-6

static void push_side(CellStack *stack, Plane plane, uint32_t tag, const Winding *winding) {
    size_t first = stack->points.count, count = (size_t)winding->count;
    if (!count)
        return;
    ARRAY_RESERVE(stack->points, first + count);
    memcpy(stack->points.items + first, winding->points, count * sizeof(CellPoint));
    stack->points.count += count;
    ARRAY_PUSH(stack->sides, (CellSide){plane, tag, (uint32_t)first, (uint32_t)count});
}

static ConvexCell cell_from(const CellStack *stack, size_t first_side) {
    size_t count = stack->sides.count - first_side;
    return (ConvexCell){first_side, count < 4 ? 0 : count, stack->points.count};
}

ConvexCell cell_box(CellStack *stack, Bounds box, uint32_t tag) {
    stack->sides.count = stack->points.count = 0;
    Vec3 size = bounds_size(box);
    if (!(minf(size.x, minf(size.y, size.z)) > THINNEST_CUT))
        return (ConvexCell){0};
    Winding winding = {.count = 4};
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, across = (axis + 1 + side % 2) % 3, up = (axis + 2 - side % 2) % 3;
        float sign = side % 2 ? -1 : 1, level = v3_at(side % 2 ? box.min : box.max, axis);
        for (int i = 0; i < 4; i++) {
            winding.points[i][axis] = level;
            winding.points[i][across] = v3_at(i == 1 || i == 2 ? box.max : box.min, across);
            winding.points[i][up] = v3_at(i >= 2 ? box.max : box.min, up);
        }
        Vec3 normal = v3(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
        push_side(stack, (Plane){normal, sign * level}, tag, &winding);
    }
    return cell_from(stack, 0);
}

static HeightRange side_heights(const CellStack *stack, const CellSide *side, Plane plane,
                                HeightRange range) {
    for (uint32_t i = 0; i < side->point_count; i++) {
        const double *at = stack->points.items[side->first_point + i].at;
        double height =
            at[0] * plane.normal.x + at[1] * plane.normal.y + at[2] * plane.normal.z - plane.distance;
        range.low = height < range.low ? height : range.low;
        range.high = height > range.high ? height : range.high;
    }
    return range;
}

HeightRange cell_heights(const CellStack *stack, ConvexCell cell, Plane plane) {
    HeightRange whole = {0, 0};
    for (size_t i = cell.first_side; i < cell.first_side + cell.side_count; i++)
        whole = side_heights(stack, &stack->sides.items[i], plane, whole);
    return whole;
}

Bounds cell_bounds(const CellStack *stack, ConvexCell cell) {
    Bounds bounds = BOUNDS_EMPTY;
    for (size_t i = cell.first_side; i < cell.first_side + cell.side_count; i++)
        for (uint32_t point = 0; point < stack->sides.items[i].point_count; point++)
            bounds = bounds_with(bounds, cell_point(stack, stack->sides.items[i].first_point + point));
    return bounds;
}

void cell_side_winding(const CellStack *stack, const CellSide *side, Winding *winding) {
    winding->count = (int)side->point_count;
    memcpy(winding->points, stack->points.items + side->first_point, side->point_count * sizeof(CellPoint));
}

ConvexCell cell_copy(CellStack *to, const CellStack *from, ConvexCell cell) {
    size_t first = to->sides.count;
    Winding winding;
    for (size_t i = cell.first_side; i < cell.first_side + cell.side_count; i++) {
        const CellSide *side = &from->sides.items[i];
        cell_side_winding(from, side, &winding);
        push_side(to, side->plane, side->tag, &winding);
    }
    return cell_from(to, first);
}

void cell_stack_free(CellStack *stack) {
    ARRAY_FREE(stack->sides);
    ARRAY_FREE(stack->points);
}

ConvexCell cell_clip(CellStack *stack, ConvexCell cell, Plane plane, uint32_t tag) {
    size_t end = cell.first_side + cell.side_count;
    HeightRange whole = cell_heights(stack, cell, plane);
    if (whole.high <= THINNEST_CUT)
        return cell;
    if (whole.low >= -THINNEST_CUT)
        return (ConvexCell){0};

    stack->sides.count = end;
    stack->points.count = cell.points_end;
    Winding cap, rest;
    winding_from_plane(&cap, plane);
    for (size_t i = cell.first_side; i < end; i++) {
        CellSide side = stack->sides.items[i];
        HeightRange range = side_heights(stack, &side, plane, (HeightRange){INFINITY, -INFINITY});
        if (range.low <= ON_PLANE && range.high >= -ON_PLANE)
            winding_clip(&cap, side.plane, ON_PLANE);
        if (range.high <= ON_PLANE) {
            ARRAY_PUSH(stack->sides, side);
        } else if (range.low < -ON_PLANE) {
            cell_side_winding(stack, &side, &rest);
            winding_clip(&rest, plane, ON_PLANE);
            push_side(stack, side.plane, side.tag, &rest);
        }
    }
    push_side(stack, plane, tag, &cap);
    return cell_from(stack, end);
}
