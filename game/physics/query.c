#include "game/physics/query.h"

#include "game/physics/distance.h"
#include "game/physics/internal.h"

#define SKIN 0.03F /* units kept between a swept shape and a prop */

typedef struct SweepQuery {
    Vec3 start, end; /* of the box's centre */
    Vec3 half;
    uint32_t mask;
    bool is_player, ducked;
} SweepQuery;

const Bodies *physics_bodies_in(Physics *physics, Bounds box) {
    const GridItems *items = grid_search(&physics->grid, box);
    physics->found.count = 0;
    for (size_t i = 0; i < items->count; i++)
        if (bounds_overlap(((Body *)items->items[i])->swept, box))
            ARRAY_PUSH(physics->found, (Body *)items->items[i]);
    return &physics->found;
}

static Vec3 into_model(const Body *model, Vec3 point) {
    return quat_unrotate(model->next_rotation, v3_sub(point, model->next_position));
}

static void take_nearer(Sweep *sweep, const SweepQuery *query, Trace trace, Side hit) {
    trace.start_solid |= sweep->trace.start_solid;
    sweep->trace.start_solid = trace.start_solid;
    if (trace.fraction >= sweep->trace.fraction && !trace.all_solid)
        return;
    trace.end = v3_lerp(query->start, query->end, trace.fraction);
    *sweep = (Sweep){trace, hit};
}

/* As in Quake II, the box turns with the model: a turned model is met as if the box were turned too. */
static void sweep_model(const Physics *physics, Body *model, const SweepQuery *query, Sweep *sweep) {
    const Map *map = physics->map;
    Vec3 start = into_model(model, query->start), end = into_model(model, query->end),
         down = {0, 0, -query->half.z};
    Trace trace = query->is_player ? map->trace_player(map, model->model, v3_add(start, down),
                                                       v3_add(end, down), query->ducked)
                                   : map->trace(map, model->model, start, end, query->half, query->mask);
    trace.normal = quat_rotate(model->next_rotation, trace.normal);
    bool has_surface = model->surface != NO_SURFACE || trace.texture != NO_TEXTURE || !query->is_player;
    take_nearer(
        sweep, query, trace,
        (Side){model, model->owner, has_surface ? model_surface(physics, model, trace.texture) : NO_SURFACE});
}

static Convex sharp_box(Vec3 centre, Vec3 half) {
    Convex box = convex_primitive(v3_length_squared(half) > 0 ? CONVEX_BOX : CONVEX_SPHERE, half);
    box.centre = centre;
    box.rounding = 0;
    return box;
}

/* A box that starts inside a prop is free to leave it, so a prop can never trap the player. */
static void sweep_prop(const Physics *physics, Body *body, const SweepQuery *query, Sweep *sweep) {
    Convex box = sharp_box(query->start, query->half);
    Vec3 motion = v3_sub(query->end, query->start);
    for (const Collider *collider = body->colliders; collider < body->colliders + body->collider_count;
         collider++) {
        Vec3 offset = v3_sub(collider->shape.centre, query->start);
        float along = clampf(v3_dot(offset, motion) / maxf(v3_length_squared(motion), 1e-12F), 0, 1);
        if (v3_length(v3_along(offset, motion, -along)) > collider->shape.outer_radius + box.outer_radius + 1)
            continue;
        Separation met;
        float share = convex_sweep(&box, &collider->shape, motion, SKIN, &met);
        if (share < 1)
            take_nearer(sweep, query,
                        (Trace){.fraction = share,
                                .normal = met.normal,
                                .texture = NO_TEXTURE,
                                .contents = CONTENTS_SOLID},
                        (Side){body, collider->owner, collider_surface(physics, collider, met.normal)});
    }
}

static Sweep sweep_world(Physics *physics, const SweepQuery *query) {
    Sweep sweep = {{.fraction = 1, .end = query->end, .texture = NO_TEXTURE}, {.surface = NO_SURFACE}};
    sweep_model(physics, &physics->world, query, &sweep);
    return sweep;
}

static Sweep run_sweep(Physics *physics, const SweepQuery *query, const Body *ignored) {
    Sweep sweep = sweep_world(physics, query);
    Bounds path =
        bounds_union(bounds_around(query->start, query->half), bounds_around(sweep.trace.end, query->half));
    /* Clip hulls stand out a little from the model that they belong to. */
    const Bodies *bodies = physics_bodies_in(physics, bounds_grown(path, query->is_player ? 16 : 1));
    for (size_t i = 0; i < bodies->count; i++) {
        Body *body = bodies->items[i];
        if (body != ignored && body->kind == BODY_MODEL)
            sweep_model(physics, body, query, &sweep);
        else if (body != ignored && body->kind != BODY_PLAYER && query->mask & CONTENTS_SOLID)
            sweep_prop(physics, body, query, &sweep);
    }
    return sweep;
}

Sweep physics_sweep(Physics *physics, Vec3 start, Vec3 end, Vec3 half, uint32_t mask, const Body *ignored) {
    return run_sweep(physics, &(SweepQuery){start, end, half, mask, false, false}, ignored);
}

Sweep physics_sweep_models(Physics *physics, Vec3 start, Vec3 end) {
    SweepQuery query = {.start = start, .end = end, .mask = MASK_SOLID};
    Sweep sweep = sweep_world(physics, &query);
    Bounds path = bounds_with((Bounds){start, start}, sweep.trace.end);
    for (size_t i = 0; i < physics->walls.count; i++)
        if (bounds_overlap(physics->walls.items[i]->swept, path))
            sweep_model(physics, physics->walls.items[i], &query, &sweep);
    return sweep;
}

Sweep physics_sweep_player(Physics *physics, Vec3 start, Vec3 end, bool ducked, const Body *ignored) {
    const PlayerSize *size = &physics->map->player;
    Vec3 half = {size->half_width, size->half_width, size->height[ducked] / 2}, up = {0, 0, half.z};
    Sweep sweep = run_sweep(
        physics, &(SweepQuery){v3_add(start, up), v3_add(end, up), half, MASK_PLAYER, true, ducked}, ignored);
    sweep.trace.end = sweep.trace.fraction < 1 ? v3_lerp(start, end, sweep.trace.fraction) : end;
    return sweep;
}

Vec3 physics_way_out_of_props(Physics *physics, Bounds box, const Body *ignored) {
    Convex shape = sharp_box(bounds_centre(box), v3_scale(bounds_size(box), 0.5F));
    Separation deepest = {.gap = -SKIN};
    const Bodies *bodies = physics_bodies_in(physics, box);
    for (size_t i = 0; i < bodies->count; i++) {
        const Body *body = bodies->items[i];
        for (int j = 0; body != ignored && body->kind != BODY_PLAYER && j < body->collider_count; j++) {
            Separation separation = convex_separation(&shape, &body->colliders[j].shape, 0);
            deepest = separation.gap < deepest.gap ? separation : deepest;
        }
    }
    return v3_scale(deepest.normal, SKIN - deepest.gap);
}

bool physics_way_into_the_open(const Physics *physics, Vec3 point, Vec3 *way) {
    static const Vec3 directions[] = {{0, 0, 1},  {1, 0, 0}, {-1, 0, 0}, {0, 1, 0},  {0, -1, 0},
                                      {0, 0, -1}, {1, 1, 1}, {1, -1, 1}, {-1, 1, 1}, {-1, -1, 1}};
    for (int distance = 1; distance <= 128; distance *= 2) {
        for (size_t i = 0; i < COUNT_OF(directions); i++) {
            *way = v3_scale(directions[i], (float)distance);
            if (!(physics->map->contents(physics->map, 0, v3_add(point, *way)) & MASK_SOLID))
                return true;
        }
    }
    return false;
}

static Liquid liquid_from(const Physics *physics, const Body *model, MapLiquid found) {
    const SurfaceSet *surfaces = physics->settings.surfaces;
    uint32_t contents = found.contents & MASK_LIQUID ? found.contents & MASK_LIQUID : CONTENTS_WATER;
    SurfaceId surface = model_surface(physics, model, found.texture);
    return (Liquid){contents,
                    surface == DEFAULT_SURFACE ? surface_for_liquid(surfaces->table, contents) : surface,
                    found.level + model->next_position.z};
}

bool physics_liquid_at(Physics *physics, Vec3 point, Liquid *liquid) {
    const Map *map = physics->map;
    const Body *model = &physics->world;
    MapLiquid found = map->liquid(map, 0, point, MASK_LIQUID);
    for (size_t i = 0; !found.contents && i < physics->liquids.count; i++) {
        model = physics->liquids.items[i];
        if (bounds_overlap(model->swept, (Bounds){point, point}))
            found = map->liquid(map, model->model, into_model(model, point), MASK_ANY);
    }
    if (found.contents)
        *liquid = liquid_from(physics, model, found);
    return found.contents;
}
