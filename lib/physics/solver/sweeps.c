#include "lib/physics/solver/swept.h"

/* Sweeps end once they change velocities by less than a tolerance, or at a limit. A stack sways the more
 * easily the taller it is, so both go with the square of an island's height, counted in bodies. */
#define REST_TOLERANCE 0.004F  /* units/s, for a height of 1 */
#define MOVING_TOLERANCE 2e-3F /* It is added, as a share of the fastest body's speed. */
#define LEAST_TOLERANCE 5e-5F  /* units/s: less is lost in rounding */
#define SWEEPS_PER_BODY 4.0F   /* for each body, and for each of the height squared */
#define LEAST_SWEEPS 8.0F      /* An island gets these even if they are over its budget. */
#define LEAST_BUDGET 24000.0F  /* points times sweeps */
#define BUDGET_PER_HEIGHT_SQUARED 300.0F
#define MOST_HEIGHT 32.0F
enum { PUSH_OUT_SWEEPS = 3 };

/* Returns its part of what `sweep` does. */
static inline float resist_rolling(SweptPoint *point, SweptBody *a, SweptBody *b, float share) {
    Lanes step = point->couple_trend * share;
    point->couple_trend = step + point->couple_change;
    point->couple += step;
    Lanes couple = point->couple - (a->angular - b->angular - point->ground_spin) * point->couple_mass;
    float twist = dot(couple, point->normal), pressure = maxf(point->impulse, 0),
          most_twist = point->spin_arm * pressure;
    Lanes roll = couple - point->normal * twist;
    float limit = point->roll_arm * pressure, squared = dot(roll, roll);
    if (squared > limit * limit)
        roll *= limit / sqrtf(squared);
    couple = roll + point->normal * clampf(twist, -most_twist, most_twist);
    Lanes change = couple - point->couple;
    point->couple_change = change;
    point->couple = couple;
    apply_couple(a, b, change);
    return dot(change, change) / point->couple_mass;
}

/* Does for a point's impulses what extrapolate_bodies has done for the velocities. */
static inline void extrapolate_point(SweptPoint *point, float share) {
    Lanes step = point->trend * share;
    float along_normal = dot(step, point->normal);
    point->trend = step + point->change;
    point->change = (Lanes){0};
    point->impulse += along_normal;
    point->traction += step - point->normal * along_normal;
}

/* Returns the sum of each change of impulse times the change of velocity that it made, roughly. */
static float sweep(SweptBody *bodies, SweptPoint *points, size_t count, float share) {
    float energy = 0;
    for (SweptPoint *point = points; point < points + count; point++) {
        SweptBody *a = &bodies[point->bodies[0]], *b = &bodies[point->bodies[1]];
        extrapolate_point(point, share);
        if (point->roll_arm > 0)
            energy += resist_rolling(point, a, b, share);
        Lanes error = relative_velocity(a, b, point) - point->target;
        float parting = dot(error, point->normal);
        if (parting >= 0 && point->impulse == 0)
            continue;
        float impulse = maxf(point->impulse - parting * point->normal_mass, 0),
              more = impulse - point->impulse;
        Lanes slip = error - point->normal * parting + point->side_effect * more;
        Lanes traction = point->traction - slip * point->slip_mass;
        float limit = point->friction * impulse, squared = dot(traction, traction);
        if (squared > limit * limit)
            traction *= limit / sqrtf(squared);
        Lanes change = point->normal * more + (traction - point->traction);
        point->impulse = impulse;
        point->traction = traction;
        apply(a, b, point, change);
        point->change = change;
        energy += dot(change, change) * (a->inverse_mass + b->inverse_mass);
    }
    return energy;
}

/* Goes on by a share of the way that the sweeps have been heading. Velocities follow from impulses in
 * proportion, so they go on by the same share. The next sweep mends any impulse that this takes too far. */
static void extrapolate_bodies(Sweeps *sweeps, size_t body_count, float share) {
    for (SweptBody *body = sweeps->bodies.items + 1; body <= sweeps->bodies.items + body_count; body++) {
        Lanes linear = body->trend[0] * share, angular = body->trend[1] * share;
        body->trend[0] = linear + (body->linear - body->before[0]);
        body->trend[1] = angular + (body->angular - body->before[1]);
        body->before[0] = body->linear += linear;
        body->before[1] = body->angular += angular;
    }
}

/* Plain sweeps are very slow to find the sway of a tall stack, or the load under a heavy body. This is the
 * nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben. */
static void converge(Sweeps *sweeps, size_t body_count, int limit, float enough) {
    for (SweptBody *body = sweeps->bodies.items + 1; body <= sweeps->bodies.items + body_count; body++) {
        body->before[0] = body->linear;
        body->before[1] = body->angular;
        body->trend[0] = body->trend[1] = (Lanes){0};
    }
    float last = 0, share = 0;
    for (int count = 1;; count++) {
        float energy = sweep(sweeps->bodies.items, sweeps->points.items, sweeps->points.count, share);
        if (count >= limit || !(energy > enough))
            return;
        share = energy < last ? energy / last : 0;
        extrapolate_bodies(sweeps, body_count, share);
        last = energy;
    }
}

/* Overlaps are undone by moving the bodies, not by giving them speed, which would be carried over as force
 * and make a stack bounce. The bodies' velocities and the points' impulses start again from zero. */
static void push_out(Sweeps *sweeps, const Island *island) {
    SweptBody *bodies = sweeps->bodies.items;
    SweptPoint *points = sweeps->points.items;
    for (size_t i = 1; i <= island->body_count; i++)
        bodies[i].linear = bodies[i].angular = (Lanes){0};
    for (int pass = 0; pass < PUSH_OUT_SWEEPS; pass++) {
        for (SweptPoint *point = points; point < points + sweeps->points.count; point++) {
            SweptBody *a = &bodies[point->bodies[0]], *b = &bodies[point->bodies[1]];
            float lacking = point->push_speed - dot(relative_velocity(a, b, point), point->normal);
            float more = maxf(lacking * point->normal_mass, -point->impulse);
            if (more == 0)
                continue;
            point->impulse += more;
            apply(a, b, point, point->normal * more);
        }
    }
    for (size_t i = 0; i < island->body_count; i++) {
        island->bodies[i]->shift = vec(bodies[i + 1].linear * TICK_SECONDS);
        island->bodies[i]->twist = vec(bodies[i + 1].angular);
    }
}

/* Gives the points their forces, and keeps only those that are near enough to matter to push_out. Returns
 * whether any is too deep. */
static bool take_results(Sweeps *sweeps) {
    bool is_too_deep = false;
    size_t kept = 0;
    for (size_t i = 0; i < sweeps->points.count; i++) {
        SweptPoint *point = &sweeps->points.items[i];
        ContactPoint *contact = point->contact;
        contact->load = point->impulse * TICKS_PER_SECOND;
        contact->traction = vec(point->traction * (float)TICKS_PER_SECOND);
        contact->couple = point->roll_arm > 0 ? vec(point->couple * (float)TICKS_PER_SECOND) : v3(0, 0, 0);
        if (contact->gap >= TOUCH_GAP && point->impulse == 0)
            continue;
        point->impulse = 0;
        point->push_speed = contact->bounces ? 0 : maxf(contact->least_speed, 0);
        is_too_deep |= point->push_speed > 0;
        if (kept++ < i)
            sweeps->points.items[kept - 1] = *point;
    }
    sweeps->points.count = kept;
    return is_too_deep;
}

typedef struct SweepLimits {
    int sweeps;
    float energy; /* It is enough once a sweep returns less than this. */
} SweepLimits;

static SweepLimits limits_for(const Island *island) {
    float lightest = INFINITY, heaviest = 0, fastest_squared = 0, lowest = INFINITY, highest = -INFINITY,
          heights = 0;
    for (uint32_t i = 0; i < island->body_count; i++) {
        const Body *body = island->bodies[i];
        lightest = minf(lightest, body->mass);
        heaviest = maxf(heaviest, body->mass);
        fastest_squared = maxf(fastest_squared, v3_length_squared(body->at_start.linear));
        lowest = minf(lowest, body->bounds.min.z);
        highest = maxf(highest, body->bounds.max.z);
        heights += body->bounds.max.z - body->bounds.min.z;
    }
    float count = (float)island->body_count,
          height = clampf((highest - lowest) / heights * count, 1, MOST_HEIGHT);
    float wanted = SWEEPS_PER_BODY * (height * height + count) * sqrtf(heaviest / lightest);
    float budget = maxf(BUDGET_PER_HEIGHT_SQUARED * height * height, LEAST_BUDGET);
    float tolerance = maxf((REST_TOLERANCE + MOVING_TOLERANCE * sqrtf(fastest_squared)) / (height * height),
                           LEAST_TOLERANCE);
    return (SweepLimits){(int)maxf(minf(wanted, budget / (float)island->point_count), LEAST_SWEEPS),
                         solver_mass(lightest) * tolerance * tolerance};
}

void sweeps_run(Sweeps *sweeps, Physics *physics, const Island *island) {
    swept_fill(sweeps, physics, island);
    const SweptBody *bodies = sweeps->bodies.items;
    SweepLimits limits = limits_for(island);
    converge(sweeps, island->body_count, limits.sweeps, limits.energy);
    for (uint32_t i = 0; i < island->body_count; i++) {
        Body *body = island->bodies[i];
        Motion solved = {vec(bodies[i + 1].linear), vec(bodies[i + 1].angular)};
        body->was_solved = v3_length_squared(v3_sub(solved.linear, body->motion.linear)) > 1e-6F;
        body->motion = solved;
    }
    if (take_results(sweeps))
        push_out(sweeps, island);
}

void sweeps_free(Sweeps *sweeps) {
    ARRAY_FREE(sweeps->bodies);
    ARRAY_FREE(sweeps->points);
    ARRAY_FREE(sweeps->numbers);
}
