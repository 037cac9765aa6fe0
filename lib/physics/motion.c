/* A body's own part of a tick: gravity and drag before the solver, and the move after it. */
#include "lib/physics/collision/compound.h"
#include "lib/physics/collision/steady.h"
#include "lib/physics/mesh_model.h"
#include "lib/physics/spin.h"

/* Contacts are straight-line guesses, which fail if a body turns faster than so many radians/s. */
#define FASTEST_TUMBLE 40.0F
#define FASTEST_ROLL 400.0F
#define LOST_BEYOND 1024.0F /* units outside the world's bounds */
/* A compound that hangs between two others turns on points, which do not rub as real edges do. Without this
 * drag it would swing for ever, and keep its heap awake. */
#define SWINGING_DRAG 2.0F   /* 1/s */
#define SWINGING_SPEED 20.0F /* units/s, under which it applies */
#define LEAD_TICKS 5
#define TOO_LOOSE 20.0F /* units, over the three axes: the bounds of one that has slowed are drawn in */

Vec3 body_tumble(const Body *body) {
    const Wheel *wheel = &body->wheel;
    Vec3 spin = body->motion.angular;
    if (wheel->trueness == 0 || wheel->is_ball)
        return v3_scale(spin, 1 - wheel->trueness);
    Vec3 axle = quat_rotate(body->rotation, wheel->axle);
    return v3_along(spin, axle, -wheel->trueness * v3_dot(spin, axle));
}

static void limit_motion(const Physics *physics, Body *body) {
    Motion *motion = &body->motion;
    if (!motion_is_sane(motion))
        *motion = (Motion){0};
    motion->linear = v3_limit(motion->linear, physics->settings.max_speed);
    if (body->traits.never_turns)
        motion->angular = v3(0, 0, 0);
    if (v3_length_squared(motion->angular) < FASTEST_TUMBLE * FASTEST_TUMBLE)
        return;
    Vec3 tumble = body_tumble(body);
    motion->angular =
        v3_add(v3_limit(v3_sub(motion->angular, tumble), FASTEST_ROLL), v3_limit(tumble, FASTEST_TUMBLE));
}

static void apply_forces(Physics *physics, Body *body) {
    body->motion.linear.z -= physics->settings.gravity * TICK_SECONDS;
    if (body->has_surroundings)
        surroundings_apply(physics, body);
    if (physics->forced.count)
        forces_apply(body);
    liquid_apply(physics, body);
    if (body->touch_count >= 2 && body->pieces &&
        v3_length_squared(body->at_start.linear) < SWINGING_SPEED * SWINGING_SPEED)
        body->drag = maxf(body->drag, SWINGING_DRAG);
    if (body->drag > 0) {
        float kept = expf(-body->drag * TICK_SECONDS);
        body->motion = (Motion){v3_scale(body->motion.linear, kept), v3_scale(body->motion.angular, kept)};
    }
    if (body->traits.damping + body->traits.spin_damping > 0)
        body->motion =
            (Motion){v3_scale(body->motion.linear, expf(-body->traits.damping * TICK_SECONDS)),
                     v3_scale(body->motion.angular, expf(-body->traits.spin_damping * TICK_SECONDS))};
    if (body->is_hauled)
        body->motion.linear = v3(body->haul.x, body->haul.y, body->motion.linear.z);
    body->is_hauled = false;
    limit_motion(physics, body);
}

void motion_begin_tick(Physics *physics, Body *body) {
    body->prepared_tick = physics->tick;
    body->previous_position = body->position;
    body->previous_rotation = body->rotation;
    body->at_last_start = body->at_start;
    body->at_start = body->motion;
    if (body->kind != BODY_DYNAMIC)
        return;
    apply_forces(physics, body);

    body->last_touch_count = body->touch_count;
    body->first_sliding = 0;
    body->drag = 0;
    body->touch_count = body->footings = 0;
    body->shift = body->twist = v3(0, 0, 0);
    body->was_solved = false;

    Vec3 travel = v3_scale(body->motion.linear, TICK_SECONDS);
    body->planned_travel = travel;
    body->speculative_margin =
        LEAST_MARGIN +
        (v3_length(body_tumble(body)) * body->outer_radius + body->next_margin_speed) * TICK_SECONDS;
    body->next_margin_speed = 0;
    steady_follow(physics, body);
    body->swept = bounds_grown(bounds_union(body->bounds, bounds_moved(body->bounds, travel)),
                               body->speculative_margin);
    if (body->pieces)
        compound_plan(body);
    Vec3 lead = v3_scale(body->at_start.linear, LEAD_TICKS * TICK_SECONDS);
    Vec3 spare = v3_sub(v3_sub(bounds_size(body->item.bounds), bounds_size(body->swept)), v3_abs(lead));
    if (!bounds_contain(body->item.bounds, body->swept) || spare.x + spare.y + spare.z > TOO_LOOSE)
        pairs_refit(physics, body, lead);
}

/* Contacts hold only if a body moves at the solved velocity. Where none is in the way, the mean of the old
 * and the new velocity is better: it is exact under gravity and under steady friction. */
static Vec3 travel_in_tick(const Body *body) {
    Vec3 velocity = body->motion.linear, to_mean = v3_scale(v3_sub(body->at_start.linear, velocity), 0.5F);
    if (body->submerged > 0 || (body->was_solved && body->footings != 1))
        to_mean = v3(0, 0, 0);
    else if (body->was_solved)
        to_mean = v3_reject(to_mean, body->footing);
    return v3_add(v3_scale(v3_add(velocity, to_mean), TICK_SECONDS), body->shift);
}

static Quat turned(Quat rotation, Vec3 spin) {
    Vec3 half = v3_scale(spin, TICK_SECONDS / 2);
    float squared = v3_length_squared(half);
    /* The series for tan(x)/x saves the sine and cosine of all but the fastest. */
    Vec3 axis = v3_scale(half, 1 + squared * (1.0F / 3 + squared * (2.0F / 15)));
    Quat turn =
        squared < 0.04F ? (Quat){axis.x, axis.y, axis.z, 1} : quat_about(v3_unit(spin), 2 * sqrtf(squared));
    return quat_unit(quat_mul(turn, rotation));
}

/* Sweeps a ray through the world, and through the meshes near the body that stand still. */
static Trace trace_still(const Physics *physics, const Body *body, Vec3 from, Vec3 to) {
    Trace first = physics->map.trace(physics->map.context, 0, from, to, v3(0, 0, 0), MASK_SOLID);
    for (size_t i = 0; body->wall_pairs && i < body->pairs.count; i++) {
        const Body *other = body->pairs.items[i].other;
        if (!body_is_mesh_model(other) || other->awake || !contacts_are_possible(body, other))
            continue;
        PlacedTriangles placed = mesh_model_triangles(other);
        Trace trace = triangles_sweep(&placed, from, to, v3(0, 0, 0));
        first = trace.fraction < first.fraction ? trace : first;
    }
    return first;
}

/* The last line of defence: whatever the contacts missed, a body's anchor never passes through the world. */
static void stop_at_world(Physics *physics, Body *body, Vec3 from) {
    Vec3 to = body_anchor(body);
    Trace trace = trace_still(physics, body, from, to);
    if (trace.fraction == 1 || trace.start_solid)
        return;
    Vec3 clear = v3_along(trace.end, trace.normal, body->inner_radius);
    clear = trace_still(physics, body, trace.end, clear).end;
    body->position = v3_add(body->position, v3_sub(clear, to));
    body_update_shape(physics, body);
}

static void advance_prop(Physics *physics, Body *body) {
    limit_motion(physics, body);
    Vec3 from = body_anchor(body);
    if (body->jointed.stepped_tick == physics->tick) {
        body->position = v3_add(body->position, v3_add(body->jointed.travel, body->shift));
        body->rotation = body->jointed.rotation;
    } else {
        body->position = v3_add(body->position, travel_in_tick(body));
        if (!spin_precess(body))
            body->rotation = turned(body->rotation, body->motion.angular);
        if (v3_length_squared(body->twist) > 0)
            body->rotation = turned(body->rotation, body->twist);
    }
    if (body->traits.never_turns)
        body->rotation = body->previous_rotation;
    body_update_shape(physics, body);

    Vec3 surprise = v3_sub(v3_sub(body_anchor(body), from), body->planned_travel);
    float room = maxf(body->inner_radius / 2 - 0.5F, 0);
    /* A mesh has no inside to push a body out of, so near one the planned travel is checked too. */
    bool may_cross = body->wall_pairs && v3_length_squared(body->planned_travel) >= room * room;
    if ((v3_length_squared(surprise) >= room * room || body->is_deep_in_world || may_cross) &&
        body->collision != COLLIDES_NEVER)
        stop_at_world(physics, body, from);
    if (body->is_deep_in_world) {
        Vec3 out = v3_unit(body->shift);
        float inward =
            clampf(-v3_dot(body->motion.linear, out), 0, v3_length(body->shift) * TICKS_PER_SECOND);
        body->motion.linear = v3_along(body->motion.linear, out, inward);
        body->is_deep_in_world = false;
    }
    body->margin_speed = 0;
    if (body->sensors.count)
        sensors_follow(physics, body);
    if (body->first_sliding)
        ARRAY_PUSH(physics->reports.sliding_bodies, body);
    if (!bounds_overlap(body->bounds, bounds_grown(physics->world->bounds, LOST_BEYOND)))
        ARRAY_PUSH(physics->reports.lost, body->owner);
}

void motion_advance(Physics *physics, Body *body) {
    if (body->kind == BODY_DYNAMIC) {
        advance_prop(physics, body);
        return;
    }
    body->has_moved = v3_length_squared(body->motion.linear) + v3_length_squared(body->motion.angular) > 0;
    body->position = body->next_position;
    body->rotation = body->next_rotation;
    body->motion = (Motion){0};
    body_update_shape(physics, body);
}
