/* Solves each island: one with joints by ODE's exact stepper, and the others by sweeps and then ODE's
 * contact joints. */
#include "lib/physics/joints/stepper.h"
#include "lib/physics/solver/impacts.h"
#include "lib/physics/solver/ode_contacts.h"
#include "lib/physics/solver/sweeps.h"

#include <ode/ode.h>

struct Solver {
    Sweeps sweeps;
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
    free(solver);
}

static void clear_forces(Physics *physics, const Island *island) {
    for (uint32_t i = 0; i < island->manifold_count; i++) {
        ContactPoint *first = physics->contacts.items + island->manifolds[i]->first;
        for (ContactPoint *contact = first; contact < first + island->manifolds[i]->count; contact++) {
            contact->load = 0;
            contact->traction = contact->couple = v3(0, 0, 0);
        }
    }
}

void solver_run(Physics *physics) {
    Solver *solver = physics->solver;
    islands_find(physics);
    for (size_t i = 0; i < physics->islands.list.count; i++) {
        const Island *island = &physics->islands.list.items[i];
        impacts_pass_on(physics, island);
        if (island->has_joints) {
            clear_forces(physics, island);
            jointed_solve(physics, island->bodies, island->body_count, island->manifolds,
                          island->manifold_count);
        } else if (island->is_urgent) {
            sweeps_run(&solver->sweeps, physics, island);
            ode_contacts_add(solver->ode, physics, island);
        } else {
            clear_forces(physics, island);
        }
    }
    ode_contacts_finish(solver->ode);
}
