/* Solves each island: one with joints by ODE's exact stepper, and the others by sweeps and then ODE's
 * contact joints. */
#include "lib/physics/solver/impacts.h"
#include "lib/physics/solver/jointed.h"

#include <ode/ode.h>

enum { MOST_POINTS_IN_LANE = 12 };

struct Solver {
    Sweeps sweeps;
    Jointed jointed;
    OdeContacts *ode;
};

/* Out of memory, ODE would crash or skip the step without a word. This ends the program with a message. */
static void *allocate(size_t size) {
    return memory_resize(NULL, size, 1);
}

Solver *solver_create(uint64_t seed) {
    dSetAllocHandler(allocate);
    dInitODE2(0);
    dAllocateODEDataForThread((unsigned)dAllocateFlagBasicData);
    Solver *solver = NEW(Solver);
    solver->ode = ode_contacts_create(seed);
    return solver;
}

void solver_destroy(Solver *solver) {
    ode_contacts_destroy(solver->ode);
    dCloseODE();
    dSetAllocHandler(NULL); /* ODE may stay loaded when this module goes. */
    sweeps_free(&solver->sweeps);
    jointed_free(&solver->jointed);
    free(solver);
}

static void solve_group(Physics *physics, Group *group) {
    if (!group->count)
        return;
    sweeps_run(&physics->solver->sweeps, physics, group);
    for (int i = 0; i < group->count; i++)
        ode_contacts_add(physics->solver->ode, physics, group->islands[i]);
    group->count = 0;
}

/* A small island waits for others with as many points, to fill the lanes. */
static void join_group(Physics *physics, Group *groups, const Island *island) {
    bool is_large = island->point_count > MOST_POINTS_IN_LANE;
    Group *group = &groups[is_large ? 0 : island->point_count];
    group->islands[group->count++] = island;
    if (is_large || group->count == LANES)
        solve_group(physics, group);
}

void solver_run(Physics *physics) {
    Solver *solver = physics->solver;
    Group groups[MOST_POINTS_IN_LANE + 1] = {0};
    islands_find(physics);
    for (size_t i = 0; i < physics->islands.list.count; i++) {
        const Island *island = &physics->islands.list.items[i];
        impacts_pass_on(physics, island);
        if (island->has_joints)
            jointed_solve(&solver->jointed, physics, island, &solver->sweeps, solver->ode);
        else if (island->is_urgent)
            join_group(physics, groups, island);
        else
            island_clear_forces(physics, island);
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        solve_group(physics, &groups[i]);
    ode_contacts_finish(solver->ode);
}
