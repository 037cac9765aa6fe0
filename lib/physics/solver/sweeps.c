#include "lib/physics/solver/sweeps.h"

#include "lib/physics/prefetch.h"
#include "lib/physics/solver/row_sweeps.h"
#include "lib/physics/wide/kernels.h"

#include <string.h>

/* Sweeps end once they change velocities by less than a tolerance, or at a limit. A stack sways the more
 * easily the taller it is, so both go with the square of an island's height, counted in bodies. */
#define REST_TOLERANCE 0.004F  /* units/s, for a height of 1 */
#define MOVING_TOLERANCE 2e-3F /* It is added, as a share of the fastest body's speed. */
#define LEAST_TOLERANCE 5e-5F  /* units/s: less is lost in rounding */
#define SWEEPS_PER_BODY 4.0F   /* for each body, and for each of the height squared */
#define LEAST_SWEEPS 8.0F      /* An island gets these even if they are over its budget. */
/* One of compounds gets these, or what is left unsolved pierces thin pieces. */
#define LEAST_COMPOUND_SWEEPS 32.0F
#define LEAST_BUDGET 24000.0F /* points and rows, times sweeps */
#define BUDGET_PER_HEIGHT_SQUARED 300.0F
#define MOST_HEIGHT 32.0F
/* A push takes a sweep to lift each layer of a heap. More than it needs would twist a crushed body. */
#define LEAST_PUSHES 3.0F
#define MOST_PUSHES 8.0F

/* A body's velocities before the last sweep, and their search direction. */
typedef struct Heading {
    SweptMotion before, trend;
} Heading;

typedef struct SweepLimits {
    int sweeps, pushes;
    float energy; /* It is enough once a sweep returns less than this. */
} SweepLimits;

static SweepLimits limits_for(const Island *island, size_t row_count) {
    float lightest = INFINITY, heaviest = 0, fastest_squared = 0, lowest = INFINITY, highest = -INFINITY,
          heights = 0, compounds = 0;
    for (uint32_t i = 0; i < island->body_count; i++) {
        if (i + TURNS_AHEAD < island->body_count) {
            PREFETCH_FIELDS(island->bodies[i + TURNS_AHEAD], mass, touch_count);
            __builtin_prefetch(&island->bodies[i + TURNS_AHEAD]->bounds);
        }
        const Body *body = island->bodies[i];
        lightest = minf(lightest, body->mass);
        heaviest = maxf(heaviest, body->mass);
        fastest_squared = maxf(fastest_squared, v3_length_squared(body->at_start.linear));
        lowest = minf(lowest, body->bounds.min.z);
        highest = maxf(highest, body->bounds.max.z);
        compounds += body->pieces != NULL;
        heights += body->bounds.max.z - body->bounds.min.z;
    }
    float count = (float)island->body_count,
          height = clampf((highest - lowest) / heights * count, 1, MOST_HEIGHT);
    float wanted = SWEEPS_PER_BODY * (height * height + count) * sqrtf(heaviest / lightest);
    float budget = maxf(BUDGET_PER_HEIGHT_SQUARED * height * height, LEAST_BUDGET);
    float least = lerpf(LEAST_SWEEPS, LEAST_COMPOUND_SWEEPS, compounds / count);
    float tolerance = maxf((REST_TOLERANCE + MOVING_TOLERANCE * sqrtf(fastest_squared)) / (height * height),
                           LEAST_TOLERANCE);
    return (SweepLimits){(int)maxf(minf(wanted, budget / (float)(island->point_count + row_count)), least),
                         (int)minf(LEAST_PUSHES + height - 1, MOST_PUSHES),
                         solver_mass(lightest) * tolerance * tolerance};
}

static inline void extrapolate(Quad *velocity, Quad *before, Quad *trend, float share) {
    Quad step = *trend * share;
    *trend = step + (*velocity - *before);
    *before = *velocity += step;
}

/* Goes on by a share of the way that the sweeps have been heading. Velocities follow from impulses in
 * proportion, so they go on by the same share. The next sweep mends any impulse that this takes too far. */
static void extrapolate_bodies(Sweeps *sweeps, const Group *group, const Row *shares) {
    SweptMotion *motion = sweeps->swept.motions.items + 1;
    Heading *heading = sweeps->headings.items + 1;
    for (int i = 0; i < group->count; i++) {
        float share = shares->lanes[i];
        for (uint32_t left = group->islands[i]->body_count; left > 0; left--, motion++, heading++) {
            extrapolate(&motion->linear, &heading->before.linear, &heading->trend.linear, share);
            extrapolate(&motion->angular, &heading->before.angular, &heading->trend.angular, share);
        }
    }
}

/* Plain sweeps are very slow to find the sway of a tall stack, or the load under a heavy body. This is the
 * nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben. An island that is
 * done before the rest of its group goes on with plain sweeps. */
static void converge(Sweeps *sweeps, const Group *group, const Kernels *kernels, SweepLimits *limits) {
    Swept *swept = &sweeps->swept;
    ARRAY_RESERVE(sweeps->headings, swept->motions.count);
    for (size_t i = 0; i < swept->motions.count; i++)
        sweeps->headings.items[i] = (Heading){.before = swept->motions.items[i]};

    Row last = {0}, shares = {0};
    for (int count = 1;; count++) {
        Row energies = kernels->sweep(swept->batches, swept->batch_count, swept->motions.items, &shares);
        energies.lanes[0] += rows_sweep(&group->rows, swept, shares.lanes[0]);
        for (int lane = 1; lane < LANES && group->count == 1; lane++)
            energies.lanes[0] += energies.lanes[lane];
        bool goes_on = false;
        for (int i = 0; i < group->count; i++) {
            float energy = energies.lanes[i];
            if (!(energy > limits[i].energy))
                limits[i].sweeps = 0;
            shares.lanes[i] = count < limits[i].sweeps && energy < last.lanes[i] ? energy / last.lanes[i] : 0;
            goes_on |= count < limits[i].sweeps;
        }
        if (!goes_on)
            return;
        for (int lane = 1; lane < LANES && group->count == 1; lane++)
            shares.lanes[lane] = shares.lanes[0];
        extrapolate_bodies(sweeps, group, &shares);
        last = energies;
    }
}

static void take_motion(Body *body, const SweptMotion *swept) {
    Motion solved = {quad_xyz(swept->linear), quad_xyz(swept->angular)};
    body->was_solved = v3_length_squared(v3_sub(solved.linear, body->motion.linear)) > 1e-6F;
    body->motion = solved;
}

static void take_shift(Body *body, const SweptMotion *swept) {
    body->shift = quad_xyz(swept->linear * TICK_SECONDS);
    body->twist = quad_xyz(swept->angular);
}

static inline void hand_back(const Swept *swept, const Group *group,
                             void (*take)(Body *, const SweptMotion *)) {
    const SweptMotion *motion = swept->motions.items + 1;
    for (int i = 0; i < group->count; i++)
        for (uint32_t j = 0; j < group->islands[i]->body_count; j++)
            take(group->islands[i]->bodies[j], motion++);
}

void sweeps_run(Sweeps *sweeps, Physics *physics, const Group *group) {
    const Kernels *kernels = kernels_for(physics->settings.may_use_avx2);
    Swept *swept = &sweeps->swept;
    swept_fill(swept, physics, group);
    kernels->start(swept->batches, swept->batch_count, swept->motions.items);
    rows_start(&group->rows, swept);
    SweepLimits limits[LANES];
    int pushes = 0;
    for (int i = 0; i < group->count; i++) {
        limits[i] = limits_for(group->islands[i], group->rows.count);
        pushes = limits[i].pushes > pushes ? limits[i].pushes : pushes;
    }
    converge(sweeps, group, kernels, limits);
    hand_back(swept, group, take_motion);
    if (!swept_take_results(swept))
        return;
    /* Overlaps are undone by moving the bodies, not by giving them speed, which would be carried over as
     * force and make a stack bounce. */
    memset(swept->motions.items, 0, swept->motions.count * sizeof(SweptMotion));
    for (int pass = 0; pass < pushes; pass++) {
        kernels->push(swept->batches, swept->batch_count, swept->motions.items);
        rows_push(&group->rows, swept);
    }
    hand_back(swept, group, take_shift);
}

void sweeps_free(Sweeps *sweeps) {
    swept_free(&sweeps->swept);
    ARRAY_FREE(sweeps->headings);
}
