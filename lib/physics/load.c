/* What bears on a body that the solver does not move. A pair's cache keeps the forces of its last solved
 * tick, less those of blows, and keeps them through sleep. */
#include "lib/physics/collision/narrow_phase.h"
#include "lib/physics/mesh_model.h"

#define FLUSH (2 * TOUCH_GAP) /* units within which two faces lie in one plane */

static bool is_touching(Physics *physics, const Body *sleeper, const Body *bearer) {
    NarrowPhase *narrow = &physics->narrow[0];
    narrow->physics = physics;
    narrow->points.count = 0;
    narrow_phase_pair(narrow, sleeper, bearer, CONTACT_LIMIT);
    for (size_t i = 0; i < narrow->points.count; i++)
        if (narrow->points.items[i].gap < TOUCH_GAP)
            return true;
    return false;
}

bool load_is_news_to_sleeper(Physics *physics, const Body *body) {
    if (body->kind != BODY_DYNAMIC || body->prepared_tick)
        return false;
    FOR_EACH_PAIR (pair, body) {
        const Body *other = pair->other;
        if (other->kind == BODY_DYNAMIC && !other->awake && other->prepared_tick &&
            contacts_are_possible(body, other) && is_touching(physics, body, other))
            return true;
    }
    return false;
}

void load_forget_around(Physics *physics, Body *body) {
    Bodies *pending = &physics->found;
    pending->count = 0;
    ARRAY_PUSH(*pending, body);
    while (pending->count) {
        Body *next = pending->items[--pending->count];
        next->with_world.point_count = 0;
        FOR_EACH_PAIR (pair, next) {
            if (!pair->cache || !pair->cache->point_count)
                continue;
            pair->cache->point_count = 0;
            body_wake(physics, pair->other);
            if (pair->other->kind == BODY_DYNAMIC)
                ARRAY_PUSH(*pending, pair->other);
        }
    }
}

/* The point is seen from the dynamic body, so it holds that up. */
static float force_at(const CachedPoint *point) {
    return point->load * point->normal.z + point->traction.z;
}

static bool is_inside(const Physics *physics, const Body *model, Vec3 point) {
    Vec3 local = quat_unrotate(model->rotation, v3_sub(point, model->position));
    return physics->map.contents(physics->map.context, model->model, local) & MASK_SOLID;
}

/* A model may be sunk in the world's floor, with its face in the same plane. The solver shares the load
 * between the two as it likes, but all of it bears on the model. */
static float force_through_world(const Physics *physics, Body *body, const Body *model) {
    if (body_is_mesh_model(model)) /* It has no inside. */
        return 0;
    const CachedPoint *points = contact_cache_points(&body->with_world);
    float force = 0;
    for (const CachedPoint *point = points; point < points + body->with_world.point_count; point++) {
        Vec3 at = v3_add(body->position, point->offset);
        if (is_inside(physics, model, v3_along(at, point->normal, -FLUSH)) &&
            !is_inside(physics, model, v3_along(at, point->normal, FLUSH)))
            force += force_at(point);
    }
    return force;
}

static float force_between(const Physics *physics, const Pair *pair, const Body *bearer) {
    const CachedPoint *points = contact_cache_points(pair->cache);
    float force = bearer->kind == BODY_MODEL ? force_through_world(physics, pair->other, bearer) : 0;
    for (uint32_t i = 0; i < pair->cache->point_count; i++)
        force += force_at(&points[i]);
    return force;
}

BorneLoad physics_weigh(Physics *physics, BodyId id) {
    const Body *bearer = body_of(physics, id);
    assert(bearer->kind != BODY_DYNAMIC && bearer != physics->world);
    BorneLoad load = {0};
    FOR_EACH_PAIR (pair, bearer) {
        Body *body = pair->other;
        if (body->kind != BODY_DYNAMIC || !contacts_are_possible(body, bearer))
            continue;
        if (!pair->cache && !body->awake && is_touching(physics, body, bearer))
            body_wake(physics, body);
        float force = pair->cache ? force_between(physics, pair, bearer) : 0;
        load.force += force;
        if (fabsf(force) > fabsf(load.greatest_force)) {
            load.greatest_force = force;
            load.greatest = body->owner;
        }
    }
    return load;
}
