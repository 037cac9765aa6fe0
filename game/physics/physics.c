#include "game/physics/internal.h"

Physics *physics_create(const Map *map, const PhysicsSettings *settings, uint64_t seed) {
    Physics *physics = NEW(Physics);
    physics->map = map;
    physics->settings = *settings;
    physics->tick = 1;
    physics->world = (Body){.kind = BODY_MODEL,
                            .rotation = QUAT_IDENTITY,
                            .next_rotation = QUAT_IDENTITY,
                            .surface = NO_SURFACE,
                            .bounds = map->models[0].bounds};
    physics->solver = solver_create(seed);
    physics->pieces = ARENA_NEW(&physics->arena, ModelPieces, map->model_count);
    liquid_make_unit_shapes(physics);
    return physics;
}

void physics_destroy(Physics *physics) {
    if (!physics)
        return;
    while (physics->grid.all.count)
        body_destroy(physics, (Body *)ARRAY_LAST(physics->grid.all));
    solver_destroy(physics->solver);
    grid_free(&physics->grid);
    ARRAY_FREE(physics->awake);
    ARRAY_FREE(physics->walls);
    ARRAY_FREE(physics->liquids);
    ARRAY_FREE(physics->found);
    ARRAY_FREE(physics->free_bodies);
    ARRAY_FREE(physics->contacts);
    ARRAY_FREE(physics->touches);
    ARRAY_FREE(physics->polygons);
    ARRAY_FREE(physics->results.hits);
    ARRAY_FREE(physics->results.splashes);
    ARRAY_FREE(physics->results.rubbing);
    ARRAY_FREE(physics->results.lost);
    arena_free(&physics->arena);
    free(physics);
}

void physics_set_world_owner(Physics *physics, void *owner) {
    physics->world.owner = owner;
}

void physics_configure(Physics *physics, const PhysicsSettings *settings) {
    bool wakes_all = settings->gravity != physics->settings.gravity;
    if (settings->surfaces != physics->settings.surfaces)
        physics->contacts.count = physics->touches.count = 0;
    physics->settings = *settings;
    for (size_t i = 0; wakes_all && i < physics->grid.all.count; i++)
        body_wake(physics, (Body *)physics->grid.all.items[i]);
}

const StepResults *physics_step(Physics *physics) {
    StepResults *results = &physics->results;
    results->hits.count = results->splashes.count = results->rubbing.count = results->lost.count = 0;
    physics->tick++;
    for (size_t i = 0; i < physics->awake.count; i++)
        motion_begin_tick(physics, physics->awake.items[i]);
    results->is_overloaded = physics->pair_count >= PAIR_LIMIT;
    contacts_find(physics);
    response_prepare(physics);
    solver_run(physics);
    response_conclude(physics);
    for (size_t i = 0; i < physics->awake.count; i++)
        motion_advance(physics, physics->awake.items[i]);
    sleep_settle(physics);
    return results;
}

size_t physics_collider_count(const Physics *physics) {
    return physics->collider_count;
}

bool physics_is_jammed(const Physics *physics, const Body *model) {
    return model->jammed_tick == physics->tick;
}

bool physics_contact(const Physics *physics, size_t index, ContactInfo *contact) {
    if (index >= physics->contacts.count)
        return false;
    const Contact *found = &physics->contacts.items[index];
    *contact = (ContactInfo){found->point, found->normal, v3_length(found->slip)};
    return true;
}

/* A sleeper has no contacts, so they are found afresh and dropped. Nothing that a step reads changes. */
bool physics_find_support(Physics *physics, Body *body, Side sides[2]) {
    size_t contact_count = physics->contacts.count, touch_count = physics->touches.count;
    Body probe = *body;
    contacts_with_world(physics, &probe);
    for (const Pair *pair = body->pairs; pair; pair = pair_next(pair, body))
        contacts_of_pair(physics, body, &(Pair){.bodies = {body, pair_other(pair, body)}});
    float most_level = 0.1F;
    for (size_t i = touch_count; i < physics->touches.count; i++) {
        const Touch *touch = &physics->touches.items[i];
        for (uint32_t j = 0; j < touch->count; j++) {
            const Contact *contact = &physics->contacts.items[touch->first + j];
            if (contact->gap < 2 * TOUCH_GAP && contact->normal.z > most_level) {
                most_level = contact->normal.z;
                sides[0] = (Side){body, body->owner, contact->surfaces[0]};
                sides[1] = (Side){touch->b, touch->b->owner, contact->surfaces[1]};
            }
        }
    }
    physics->contacts.count = contact_count;
    physics->touches.count = touch_count;
    return most_level > 0.1F;
}
