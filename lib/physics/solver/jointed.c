#include "lib/physics/solver/jointed.h"

#include "lib/physics/joints/joint.h"
#include "lib/physics/joints/stepper.h"

static bool is_jointed(const Body *body) {
    return body_is_active(body) && joints_are_on(body);
}

static bool bears_on_link(const Body *body, const Body *link) {
    return body_is_active(body) && !is_jointed(body) && is_jointed(link) && link->jointed.is_in_run;
}

/* Sweeps are for loose bodies and for pulleys. A loaded bridge quivers too fast for them, since they take the
 * tick in one step. */
static bool suits_sweeps(const Island *island) {
    bool has_loose_body = false;
    for (uint32_t i = 0; i < island->body_count; i++) {
        if (joints_hang_on_pulley(island->bodies[i]))
            return true;
        has_loose_body |= !is_jointed(island->bodies[i]);
    }
    for (uint32_t i = 0; i < island->manifold_count; i++) {
        const ContactManifold *manifold = island->manifolds[i];
        if (bears_on_link(manifold->a, manifold->b) || bears_on_link(manifold->b, manifold->a))
            return false;
    }
    return has_loose_body;
}

/* Gravity, buoyancy and drag are spread over the sub-steps. */
static void begin_unswept(Body *body) {
    JointedBody *jointed = &body->jointed;
    jointed->is_swept = false;
    jointed->start = body->at_start;
    jointed->gain = (Motion){v3_sub(jointed->unswept.linear, body->at_start.linear),
                             v3_sub(jointed->unswept.angular, body->at_start.angular)};
}

static void solve_whole(Physics *physics, const Island *island) {
    for (uint32_t i = 0; i < island->body_count; i++)
        begin_unswept(island->bodies[i]);
    int attempt = 0;
    do
        island_clear_forces(physics, island);
    while (!stepper_run(physics, island, attempt++));
}

static void list_near(Jointed *jointed, Body *body) {
    if (!body_is_active(body) || body->jointed.is_listed)
        return;
    body->jointed.is_listed = true;
    ARRAY_PUSH(jointed->near_bodies, body);
}

/* Returns the part of the island that ODE steps: the jointed bodies, and those that touch them. */
static Island split(Jointed *jointed, const Island *island) {
    jointed->near_bodies.count = jointed->near_manifolds.count = jointed->far_manifolds.count = 0;
    for (uint32_t i = 0; i < island->body_count; i++) {
        island->bodies[i]->jointed.is_listed = false;
        if (is_jointed(island->bodies[i]))
            list_near(jointed, island->bodies[i]);
    }
    for (uint32_t i = 0; i < island->manifold_count; i++) {
        ContactManifold *manifold = island->manifolds[i];
        if (is_jointed(manifold->a) || is_jointed(manifold->b)) {
            ARRAY_PUSH(jointed->near_manifolds, manifold);
            list_near(jointed, manifold->a);
            list_near(jointed, manifold->b);
        } else {
            ARRAY_PUSH(jointed->far_manifolds, manifold);
        }
    }
    return (Island){.bodies = jointed->near_bodies.items,
                    .body_count = (uint32_t)jointed->near_bodies.count,
                    .manifolds = jointed->near_manifolds.items,
                    .manifold_count = (uint32_t)jointed->near_manifolds.count};
}

/* A link that touches nothing is left to ODE, which alone follows its quiver. */
static void begin_swept(Body *body) {
    if (!body_is_active(body))
        return;
    body->jointed.is_swept = true;
    body->jointed.start = motion_is_sane(&body->motion) ? body->motion : (Motion){0};
    body->jointed.gain = (Motion){0};
}

static void sweep_with_joints(Jointed *jointed, Physics *physics, const Island *island, Sweeps *sweeps) {
    for (uint32_t i = 0; i < island->body_count; i++) {
        island->bodies[i]->motion = island->bodies[i]->jointed.unswept;
        island->bodies[i]->shift = island->bodies[i]->twist = v3(0, 0, 0);
    }
    joint_rows_list(&jointed->rows, island->bodies, island->body_count);
    sweeps_run(sweeps, physics, &(Group){{island}, 1, jointed->rows});
    for (uint32_t i = 0; i < island->body_count; i++) {
        Body *body = island->bodies[i];
        begin_unswept(body);
        if (joints_hang_on_pulley(body))
            begin_swept(body);
        if (is_jointed(body)) /* A shift could pull it off its joints. */
            body->shift = v3(0, 0, 0);
    }
    for (uint32_t i = 0; i < island->manifold_count; i++) {
        begin_swept(island->manifolds[i]->a);
        begin_swept(island->manifolds[i]->b);
    }
    for (size_t i = 0; i < jointed->rows.count; i++)
        joint_row_hand_over(&jointed->rows.items[i]);
}

void jointed_solve(Jointed *jointed, Physics *physics, const Island *island, Sweeps *sweeps,
                   OdeContacts *ode) {
    stepper_damp(physics->stepper, island);
    for (uint32_t i = 0; i < island->body_count; i++)
        island->bodies[i]->jointed.unswept = island->bodies[i]->motion;
    if (!suits_sweeps(island) || stepper_can_be_exact(physics, island)) {
        solve_whole(physics, island);
        return;
    }

    Island near;
    int attempt = 0;
    do {
        sweep_with_joints(jointed, physics, island, sweeps);
        near = split(jointed, island);
    } while (!stepper_run(physics, &near, attempt++));
    ode_contacts_add(ode, physics,
                     &(Island){.manifolds = jointed->far_manifolds.items,
                               .manifold_count = (uint32_t)jointed->far_manifolds.count});
}

void jointed_free(Jointed *jointed) {
    ARRAY_FREE(jointed->rows);
    ARRAY_FREE(jointed->near_bodies);
    ARRAY_FREE(jointed->near_manifolds);
    ARRAY_FREE(jointed->far_manifolds);
}
