/* The player's sweeps. A clip hull is a tree of the places where the player's box fits, traced as a point. */
#include "engine/world/index.h"

typedef struct HullWalk {
    const TreeNode *nodes;
    Vec3 start, move;
    bool is_free;  /* The move has been in open space. */
    Plane crossed; /* This is the last plane crossed, facing the start. */
} HullWalk;

/* Returns whether the move ends just short of solid space beyond the node's plane. */
static bool ends_at_wall(const HullWalk *walk, const TreeNode *node, float end_height, float change) {
    if (fabsf(end_height) >= TRACE_SKIN || fabsf(change) < TRACE_DRIFT)
        return false;
    Vec3 beyond = v3_along(v3_add(walk->start, walk->move), node->plane.normal, -end_height);
    return tree_descend(walk->nodes, node->children[change < 0], beyond) == HULL_SOLID;
}

/* Follows the move between two fractions of its length. Returns true if it passes from open space into
 * solid. */
static bool walk_hits(HullWalk *walk, int32_t at, float from, float to) {
    while (at >= 0) {
        const TreeNode *node = &walk->nodes[at];
        float height = plane_height(node->plane, walk->start),
              change = v3_dot(node->plane.normal, walk->move);
        if (change == 0) {
            at = node->children[height < 0];
            continue;
        }
        float crossing = height / -change;
        int32_t before = node->children[change > 0], after = node->children[change < 0];
        bool stops_short = crossing >= to;
        if (stops_short && (to < 1 || !ends_at_wall(walk, node, height + change, change))) {
            at = before;
            continue;
        }
        if (crossing > from && walk_hits(walk, before, from, minf(crossing, to)))
            return true;
        if (crossing > from || (crossing == 0 && from == 0))
            walk->crossed = change < 0 ? node->plane : plane_flipped(node->plane);
        if (stops_short)
            return walk->is_free;
        from = maxf(from, crossing);
        at = after;
    }
    walk->is_free |= at == HULL_EMPTY;
    return walk->is_free && at == HULL_SOLID;
}

/* Returns whether the point is in open space, or so nearly that `nudge` brings it there. */
static bool find_room(const TreeNode *nodes, int32_t root, Vec3 point, Vec3 *nudge) {
    *nudge = v3(0, 0, 0);
    if (tree_descend(nodes, root, point) == HULL_EMPTY)
        return true;
    for (int corner = 0; corner < 8; corner++) {
        Vec3 step =
            v3_scale(v3(corner & 1 ? -1 : 1, corner & 2 ? -1 : 1, corner & 4 ? -1 : 1), TRACE_SKIN / 2);
        if (tree_descend(nodes, root, v3_add(point, step)) == HULL_EMPTY) {
            *nudge = step;
            return true;
        }
    }
    return false;
}

static Trace trace_hull(const TreeNode *nodes, int32_t root, Vec3 start, Vec3 end, Vec3 lift) {
    Vec3 nudge;
    HullWalk walk = {nodes, v3_add(start, lift), v3_sub(end, start), .crossed = {{0, 0, 1}, INFINITY}};
    walk.is_free = find_room(nodes, root, walk.start, &nudge);
    walk.start = v3_add(walk.start, nudge);
    Trace trace = {1, v3_add(end, nudge), .texture = NO_TEXTURE, .start_solid = !walk.is_free};
    if (walk_hits(&walk, root, 0, 1)) {
        float room = plane_height(walk.crossed, walk.start) - TRACE_GAP;
        trace.fraction = room > 0 ? minf(room / -v3_dot(walk.crossed.normal, walk.move), 1) : 0;
        trace.end = v3_along(v3_add(start, nudge), walk.move, trace.fraction);
        trace.normal = walk.crossed.normal;
    } else if (!walk.is_free) {
        trace.all_solid = true;
        trace.fraction = 0;
        trace.end = start;
    }
    trace.contents = trace.start_solid || trace.fraction < 1 ? CONTENTS_SOLID : 0;
    return trace;
}

Trace trace_player(const Map *map, uint32_t model, Vec3 start, Vec3 end, bool ducked) {
    const WorldIndex *index = map_index(map);
    if (index->hull_nodes)
        return trace_hull(index->hull_nodes, index->models[model].hulls[ducked], start, end,
                          v3(0, 0, index->hull_heights[ducked]));
    Vec3 half = v3(map->player.half_width, map->player.half_width, map->player.height[ducked] / 2);
    Vec3 lift = v3(0, 0, half.z);
    Trace trace = trace_solids(map, model, v3_add(start, lift), v3_add(end, lift), half, MASK_PLAYER);
    trace.end = trace.fraction < 1 ? v3_lerp(start, end, trace.fraction) : end;
    return trace;
}
