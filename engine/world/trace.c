/* Sweeps of boxes and rays through convex solids.
 *
 * With its bevels, a solid's planes moved out by a box are exactly the places where the two overlap, so
 * neighbours join without a ridge. Whether and what a sweep hits first is decided on those exact shapes; only
 * then is it drawn back to leave a gap. Padding each plane instead would push inner corners through ramps. */
#include "engine/world/index.h"

#define OVERLAP_ALLOWED 0.008F /* A box that is no more units deep than this only touches. */

typedef struct Sweep {
    Vec3 start, move, half;
    bool is_ray;
    /* This is the fraction of the move at the first hit so far, and is above 1 if there is none. */
    float time;
    uint32_t solid, plane;
    uint32_t start_contents;
    bool all_solid;
} Sweep;

/* Returns how much further a box reaches along a normal when it grows by one unit each way. */
static float growth(const Sweep *sweep, Vec3 normal) {
    return sweep->is_ray ? 1 : fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z);
}

static float gap_at_start(const Sweep *sweep, Plane plane) {
    return plane_height(plane, sweep->start) - v3_dot(v3_abs(plane.normal), sweep->half);
}

static void record_hit(Sweep *sweep, float time, uint32_t solid, uint32_t plane) {
    if (time < sweep->time) {
        sweep->time = time;
        sweep->solid = solid;
        sweep->plane = plane;
    }
}

static void sweep_solid(const WorldIndex *index, Sweep *sweep, uint32_t number) {
    const MapSolid *solid = &index->solids.items[number];
    uint32_t count = solid->plane_count + (sweep->is_ray ? 0 : index->bevel_counts.items[number]);
    uint32_t entry_plane = 0, nearest_plane = 0;
    float entry = -1, exit = INFINITY, end_gap = -INFINITY, allowed = sweep->is_ray ? 0 : OVERLAP_ALLOWED;
    for (uint32_t i = solid->first_plane; i < solid->first_plane + count; i++) {
        Plane plane = index->planes.items[i];
        float scale = 1 / growth(sweep, plane.normal);
        float from = gap_at_start(sweep, plane) * scale, change = v3_dot(plane.normal, sweep->move) * scale;
        float to = from + change, clearance = from + allowed;
        if (change == 0 ? is_outside(plane, clearance) : clearance >= 0) {
            if (change >= 0 || to >= TRACE_SKIN || (change > -TRACE_DRIFT && to > -allowed / 2))
                return;
            if (clearance / -change > entry) {
                entry = clearance / -change;
                entry_plane = i;
            }
        } else if (change > 0) {
            exit = minf(exit, -clearance / change);
        }
        if (to > end_gap) {
            end_gap = to;
            nearest_plane = i;
        }
    }
    if (entry < 0) {
        sweep->start_contents |= solid->contents;
        sweep->all_solid |= exit > 1;
    } else if (entry <= minf(exit, 1)) {
        record_hit(sweep, entry, number, entry_plane);
    } else if (end_gap < TRACE_SKIN && v3_dot(index->planes.items[nearest_plane].normal, sweep->move) < 0) {
        record_hit(sweep, 1, number, nearest_plane);
    }
}

static float reciprocal(float value) {
    return fabsf(value) > 1e-20F ? 1 / value : 1e20F;
}

static void sweep_model(const WorldIndex *index, Bvh bvh, Sweep *sweep, uint32_t mask) {
    Vec3 reach = v3_add(sweep->half, v3_splat(2 * TRACE_GAP));
    Vec3 low = v3_add(sweep->start, reach), high = v3_sub(sweep->start, reach);
    Vec3 per_unit = v3(reciprocal(sweep->move.x), reciprocal(sweep->move.y), reciprocal(sweep->move.z));
    const BvhNode *node = index->bvh.items + bvh.first, *end = node + bvh.count;
    while (node < end) {
        Vec3 a = v3_mul(v3_sub(node->bounds.min, low), per_unit);
        Vec3 b = v3_mul(v3_sub(node->bounds.max, high), per_unit);
        Vec3 in = v3_min(a, b), out = v3_max(a, b);
        float entry = maxf(maxf(in.x, in.y), maxf(in.z, 0));
        float exit = minf(minf(out.x, out.y), minf(out.z, minf(sweep->time, 1)));
        if (entry <= exit && node->size == 1 && index->solids.items[node->item].contents & mask)
            sweep_solid(index, sweep, node->item);
        node += entry <= exit ? 1 : node->size;
    }
}

Trace trace_solids(const Map *map, uint32_t model, Vec3 start, Vec3 end, Vec3 half, uint32_t mask) {
    const WorldIndex *index = map_index(map);
    Sweep sweep = {start, v3_sub(end, start), half, .is_ray = v3_length_squared(half) == 0, .time = 2};
    sweep_model(index, solids_in(&index->models[model], mask), &sweep, mask);
    Trace trace = {1, end, .texture = NO_TEXTURE, .contents = sweep.start_contents};
    trace.start_solid = sweep.start_contents != 0;
    trace.all_solid = sweep.all_solid;
    if (sweep.all_solid) {
        trace.fraction = 0;
        trace.end = start;
    } else if (sweep.time <= 1) {
        Plane plane = index->planes.items[sweep.plane];
        float room = gap_at_start(&sweep, plane) - TRACE_GAP * growth(&sweep, plane.normal);
        trace.fraction = clampf(room / -v3_dot(plane.normal, sweep.move), 0, 1);
        trace.end = v3_along(start, sweep.move, trace.fraction);
        trace.normal = plane.normal;
        trace.contents = index->solids.items[sweep.solid].contents;
        if (trace.contents & MASK_SOLID)
            trace.texture =
                texture_touched(map, model, v3_along(start, sweep.move, sweep.time), half, plane.normal);
        if (trace.texture == NO_TEXTURE)
            trace.texture = index->side_textures.items[sweep.plane];
        if (trace.texture != NO_TEXTURE && map->textures[trace.texture].contents == CONTENTS_SKY)
            trace.contents = CONTENTS_SKY;
    }
    return trace;
}
