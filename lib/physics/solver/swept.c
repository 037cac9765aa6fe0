#include "lib/physics/solver/swept.h"

#define MOST_ROLLING_FRICTION 1e6F /* Scripts have no upper bound. */

static void add_body(SweptBody *swept, const Body *body) {
    Axes axes = quat_axes(body->rotation);
    Lanes columns[3] = {lanes(axes.x), lanes(axes.y), lanes(axes.z)};
    const Vec3 own[3] = {body->inverse_inertia.x, body->inverse_inertia.y, body->inverse_inertia.z};
    float inverse_mass = 1 / solver_mass(body->mass);
    Lanes turned[3];
    for (int i = 0; i < 3; i++)
        turned[i] = (columns[0] * own[i].x + columns[1] * own[i].y + columns[2] * own[i].z) * inverse_mass;
    for (int i = 0; i < 3; i++)
        swept->inverse_inertia[i] =
            turned[0] * columns[0][i] + turned[1] * columns[1][i] + turned[2] * columns[2][i];
    swept->linear = lanes(body->motion.linear);
    swept->angular = lanes(body->motion.angular);
    swept->inverse_mass = inverse_mass;
}

/* Friction takes one mass for every direction, the least that it meets in any. The cone then stays round. */
static void weigh_point(SweptPoint *point, const SweptBody *a, const SweptBody *b) {
    Lanes normal = point->normal;
    Lanes response = response_of(a, point->arms[0], normal) + response_of(b, point->arms[1], normal);
    float along_normal = dot(response, normal);
    point->normal_mass = 1 / along_normal;
    point->side_effect = response - normal * along_normal;
    point->slip_mass = 0;
    if (point->friction == 0)
        return;
    Lanes first = lanes(v3_perpendicular(vec(normal))), second = cross(normal, first);
    float first_first = a->inverse_mass + b->inverse_mass, second_second = first_first, mixed = 0;
    for (int side = 0; side < (point->bodies[1] ? 2 : 1); side++) {
        Lanes first_moment = cross(point->arms[side], first),
              second_moment = cross(point->arms[side], second);
        Lanes first_spin = spin_from(side ? b : a, first_moment);
        first_first += dot(first_spin, first_moment);
        mixed += dot(first_spin, second_moment);
        second_second += dot(spin_from(side ? b : a, second_moment), second_moment);
    }
    float spread = (first_first - second_second) / 2;
    point->slip_mass = 1 / ((first_first + second_second) / 2 + sqrtf(spread * spread + mixed * mixed));
}

/* Rolling friction is the share of gravity by which a round body slows on level ground, so its couple must
 * stop the body's spin as well as its travel. Of two round bodies, the smaller decides. */
static void find_rolling_arms(SweptPoint *point, const ContactManifold *manifold,
                              const ContactPoint *contact) {
    point->roll_arm = 0;
    for (int side = 0;
         contact->rolling_friction > 0 && contact->friction > 0 && side < (point->bodies[1] ? 2 : 1);
         side++) {
        const Collider *collider = contact->colliders[side];
        if (!collider_can_roll(collider, contact->normal))
            continue;
        const Body *body = side ? manifold->b : manifold->a;
        float radius = collider->shape.half.x,
              arm = minf(contact->rolling_friction, MOST_ROLLING_FRICTION) * radius;
        float spin_share = minf(
            v3_dot(collider->axes.z, axes_rotate(&body->inertia, collider->axes.z)) / (radius * radius), 1);
        if (point->roll_arm == 0 || arm * (1 + spin_share) < point->roll_arm) {
            point->roll_arm = arm * (1 + spin_share);
            point->spin_arm = SPIN_RESISTANCE * arm * spin_share;
        }
    }
}

static void start_couple(SweptPoint *point, SweptBody *a, SweptBody *b, const ContactManifold *manifold) {
    float most = 0; /* No axis turns more easily than the largest sum along a row. */
    for (int i = 0; i < 3; i++) {
        Vec3 row = v3_abs(vec(a->inverse_inertia[i] + b->inverse_inertia[i]));
        most = maxf(most, row.x + row.y + row.z);
    }
    point->couple_mass = 1 / most;
    point->ground_spin = point->bodies[1] ? (Lanes){0} : lanes(manifold->b->motion.angular);
    point->couple = lanes(point->contact->couple) * (point->impulse > 0 ? TICK_SECONDS : 0);
    point->couple_change = point->couple_trend = (Lanes){0};
    apply_couple(a, b, point->couple);
}

/* Adds a manifold's points, and applies the impulses that they had. */
static void add_points(Sweeps *sweeps, Physics *physics, const ContactManifold *manifold) {
    bool both_move = body_is_active(manifold->b);
    uint32_t a = sweeps->numbers.items[manifold->a_index];
    uint32_t b = both_move ? sweeps->numbers.items[manifold->b->awake_index] : 0;
    SweptBody *bodies = sweeps->bodies.items;
    ContactPoint *first = physics->contacts.items + manifold->first;
    for (ContactPoint *contact = first; contact < first + manifold->count; contact++) {
        SweptPoint *point = &sweeps->points.items[sweeps->points.count++];
        point->contact = contact;
        point->bodies[0] = a;
        point->bodies[1] = b;
        point->arms[0] = lanes(v3_sub(contact->point, manifold->a->position));
        point->arms[1] = both_move ? lanes(v3_sub(contact->point, manifold->b->position)) : (Lanes){0};
        point->normal = lanes(contact->normal);
        point->target = point->normal * contact_parting_speed(contact);
        if (!both_move)
            point->target += lanes(body_velocity_at(manifold->b, contact->point));
        point->friction = contact->friction;
        point->change = point->trend = (Lanes){0};
        weigh_point(point, &bodies[a], &bodies[b]);
        point->impulse = contact->load * TICK_SECONDS;
        point->traction =
            lanes(v3_reject(contact->traction, contact->normal)) * (contact->friction > 0 ? TICK_SECONDS : 0);
        if (point->impulse > 0)
            apply(&bodies[a], &bodies[b], point, point->normal * point->impulse + point->traction);
        else
            point->traction = (Lanes){0};
        find_rolling_arms(point, manifold, contact);
        if (point->roll_arm > 0)
            start_couple(point, &bodies[a], &bodies[b], manifold);
    }
}

void swept_fill(Sweeps *sweeps, Physics *physics, const Island *island) {
    SweptBody *bodies = ARRAY_RESERVE(sweeps->bodies, island->body_count + 1);
    ARRAY_RESERVE(sweeps->numbers, physics->awake.count);
    ARRAY_RESERVE(sweeps->points, island->point_count);
    bodies[0] = (SweptBody){0};
    for (uint32_t i = 0; i < island->body_count; i++) {
        sweeps->numbers.items[island->bodies[i]->awake_index] = i + 1;
        add_body(&bodies[i + 1], island->bodies[i]);
    }
    sweeps->points.count = 0;
    for (uint32_t i = 0; i < island->manifold_count; i++)
        add_points(sweeps, physics, island->manifolds[i]);
}
