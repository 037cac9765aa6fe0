/* Forces that last for one step. A body may sleep under a force that is given again and again, as it does
 * under gravity. */
#include "lib/physics/internal.h"

#define MOST_ACCELERATION 1e6F /* units/s^2; it only keeps the numbers finite */
/* A change of less than this share of the force, and so many units/s^2, does not disturb a body's rest. */
#define UNFELT_SHARE 0.02F
#define UNFELT_ACCELERATION 1.0F

static Vec3 held(Vec3 v) {
    return v3_min(v3_max(v, v3_splat(-MOST_ACCELERATION)), v3_splat(MOST_ACCELERATION));
}

void physics_add_force(Physics *physics, BodyId id, Vec3 force, Vec3 point) {
    Body *body = body_of(physics, id);
    if (body->kind != BODY_DYNAMIC)
        return;
    Forces *forces = &body->forces;
    if (!forces->is_listed)
        ARRAY_PUSH(physics->forced, id);
    forces->is_listed = true;
    Vec3 linear = held(v3_scale(force, 1 / body->mass));
    Vec3 angular = body_spin_from(body, v3_cross(v3_sub(point, body->position), linear));
    forces->next =
        (Motion){held(v3_add(forces->next.linear, linear)), held(v3_add(forces->next.angular, angular))};
}

/* The most units/s^2 that it gives any point of the body. */
static float size_on(const Body *body, Vec3 linear, Vec3 angular) {
    return v3_length(linear) + v3_length(angular) * body->outer_radius;
}

void forces_begin_step(Physics *physics) {
    size_t kept = 0;
    for (size_t i = 0; i < physics->forced.count; i++) {
        BodyId id = physics->forced.items[i];
        if (!physics_has_body(physics, id))
            continue;
        Body *body = body_of(physics, id);
        Forces *forces = &body->forces;
        Motion now = forces->now = forces->next, felt = forces->felt;
        forces->next = (Motion){0};
        float size = size_on(body, now.linear, now.angular);
        if (size_on(body, v3_sub(now.linear, felt.linear), v3_sub(now.angular, felt.angular)) >
            UNFELT_SHARE * size + UNFELT_ACCELERATION) {
            forces->felt = now;
            body_wake(physics, body);
        }
        forces->is_listed = size > 0;
        if (forces->is_listed)
            physics->forced.items[kept++] = id;
    }
    physics->forced.count = kept;
}

void forces_apply(Body *body) {
    body->motion.linear = v3_along(body->motion.linear, body->forces.now.linear, TICK_SECONDS);
    body->motion.angular = v3_along(body->motion.angular, body->forces.now.angular, TICK_SECONDS);
}
