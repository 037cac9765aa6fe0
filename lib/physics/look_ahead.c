/* What a body would meet in the next step, for a caller that steers it. */
#include "lib/physics/collision/compound.h"
#include "lib/physics/collision/narrow_phase.h"

typedef struct Obstacles {
    Obstacle *items;
    size_t count, capacity;
} Obstacles;

/* Empties the narrow phase's points into the list. Once that is full, a nearer one replaces the furthest. */
static void take_points(NarrowPhase *narrow, const Body *other, Obstacles *list) {
    for (size_t i = 0; i < narrow->points.count; i++) {
        const ContactPoint *contact = &narrow->points.items[i];
        Obstacle obstacle = {.point = contact->point,
                             .normal = contact->normal,
                             .velocity = motion_at(&other->motion, v3_sub(contact->point, other->position)),
                             .gap = contact->gap,
                             .kind = other->kind,
                             .owner = other->owner};
        if (list->count < list->capacity) {
            list->items[list->count++] = obstacle;
            continue;
        }
        Obstacle *furthest = list->items;
        for (Obstacle *kept = list->items; kept < list->items + list->count; kept++)
            furthest = kept->gap > furthest->gap ? kept : furthest;
        if (obstacle.gap < furthest->gap)
            *furthest = obstacle;
    }
    narrow->points.count = 0;
}

/* The contacts are found for a copy. That shares a compound's plan, which the step makes again. */
size_t physics_look_ahead(Physics *physics, BodyId id, Motion motion, float margin, Obstacle *found,
                          size_t capacity) {
    Body *body = body_of(physics, id);
    assert(body->kind == BODY_DYNAMIC && capacity > 0);
    body_wake(physics, body);
    Body probe = *body;
    probe.motion = probe.at_start = motion;
    probe.planned_travel = v3_scale(motion.linear, TICK_SECONDS);
    probe.margin_speed = 0;
    probe.speculative_margin = margin + v3_length(body_tumble(&probe)) * probe.outer_radius * TICK_SECONDS;
    probe.swept = bounds_grown(bounds_union(probe.bounds, bounds_moved(probe.bounds, probe.planned_travel)),
                               probe.speculative_margin);
    if (probe.pieces)
        compound_plan(&probe);

    Obstacles list = {found, 0, capacity};
    NarrowPhase *narrow = &physics->narrow[0];
    narrow->physics = physics;
    narrow->points.count = 0;
    if (probe.collision != COLLIDES_NEVER)
        narrow_phase_world(narrow, &probe);
    take_points(narrow, physics->world, &list);
    BodyList near = physics_bodies_in(physics, probe.swept);
    Bounds swept = body->swept;
    body->swept = probe.swept; /* Its joints know the body itself, and not the copy. */
    for (size_t i = 0; i < near.count; i++) {
        const Body *other = body_of(physics, near.items[i]);
        if (other == body || other->kind == BODY_CHARACTER || !contacts_are_possible(body, other))
            continue;
        narrow_phase_pair(narrow, &probe, other, CONTACT_LIMIT);
        take_points(narrow, other, &list);
    }
    body->swept = swept;
    return list.count;
}
