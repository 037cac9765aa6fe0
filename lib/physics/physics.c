/* A Physics' life, and the order of a step. */
#include "lib/physics/character.h"
#include "lib/physics/internal.h"
#include "lib/physics/joints/joint.h"
#include "lib/physics/joints/stepper.h"
#include "lib/physics/prefetch.h"
#include "lib/physics/solver/response.h"

#include <stdio.h>
#include <string.h>

Physics *physics_create(const PhysicsDef *def) {
    assert(def->map.model_count > 0);
    Physics *physics = NEW(Physics);
    physics->map = def->map;
    physics->settings = def->settings;
    physics->tick = 1;
    physics_set_surfaces(physics, &def->surfaces);
    body_make_world(physics);
    physics->solver = solver_create(def->seed);
    physics->stepper = stepper_create();
    physics->pieces = ARENA_NEW(&physics->arena, ModelPieces, def->map.model_count);
    liquid_make_unit_shapes(physics);
    return physics;
}

void physics_destroy(Physics *physics) {
    if (!physics)
        return;
    joints_destroy_all(physics);
    while (physics->grid.all.count)
        body_destroy(physics, body_of_item(ARRAY_LAST(physics->grid.all)));
    stepper_destroy(physics->stepper);
    solver_destroy(physics->solver);
    grid_free(&physics->grid);
    handles_free(&physics->body_handles);
    handles_free(&physics->joint_handles);
    sensors_free(&physics->sensors);
    overlays_free(&physics->overlays);
    reports_free(&physics->reports);
    mesh_shapes_free(&physics->mesh_shapes);
    islands_free(&physics->islands);
    ARRAY_FREE(physics->awake);
    ARRAY_FREE(physics->walls);
    ARRAY_FREE(physics->liquids);
    ARRAY_FREE(physics->blows);
    ARRAY_FREE(physics->found);
    ARRAY_FREE(physics->found_ids);
    ARRAY_FREE(physics->forced);
    ARRAY_FREE(physics->shares);
    ARRAY_FREE(physics->free_bodies);
    ARRAY_FREE(physics->free_caches);
    ARRAY_FREE(physics->contacts);
    ARRAY_FREE(physics->manifolds);
    ARRAY_FREE(physics->candidates);
    for (size_t i = 0; i < COUNT_OF(physics->narrow); i++) {
        ARRAY_FREE(physics->narrow[i].points);
        ARRAY_FREE(physics->narrow[i].polygons);
        ARRAY_FREE(physics->narrow[i].pieces);
        ARRAY_FREE(physics->narrow[i].made_pieces);
    }
    arena_free(&physics->arena);
    arena_free(&physics->surface_arena);
    free(physics);
}

void physics_extend_map(Physics *physics, const PhysicsMap *map) {
    assert(map->model_count >= physics->map.model_count);
    physics->pieces = memcpy(ARENA_NEW(&physics->arena, ModelPieces, map->model_count), physics->pieces,
                             physics->map.model_count * sizeof *physics->pieces);
    physics->map = *map;
}

void physics_set_world_owner(Physics *physics, OwnerId owner) {
    physics->world->owner = owner;
}

void physics_configure(Physics *physics, const PhysicsSettings *settings) {
    assert(isfinite(settings->gravity) && settings->max_speed > 0);
    bool wakes_all = settings->gravity != physics->settings.gravity;
    physics->settings = *settings;
    for (size_t i = 0; wakes_all && i < physics->grid.all.count; i++)
        body_wake(physics, body_of_item(physics->grid.all.items[i]));
}

void physics_set_surfaces(Physics *physics, const PhysicsSurfaces *surfaces) {
    assert(surfaces->pair && surfaces->count > 0);
    arena_free(&physics->surface_arena);
    PhysicsSurface *values = ARENA_NEW(&physics->surface_arena, PhysicsSurface, surfaces->count + 1);
    SurfaceId *of_textures = ARENA_NEW(&physics->surface_arena, SurfaceId, surfaces->texture_count);
    memcpy(values, surfaces->values, surfaces->count * sizeof *values);
    for (size_t i = 0; i < surfaces->texture_count; i++) {
        assert(surfaces->of_textures[i] < surfaces->count);
        of_textures[i] = surfaces->of_textures[i];
    }
    physics->surfaces = *surfaces;
    physics->surfaces.values = values;
    physics->surfaces.of_textures = of_textures;
    character_add_sole_surface(physics, values);
    physics->contacts.count = physics->manifolds.count = 0;
}

static void require_valid(const Physics *physics) {
    const char *fault = physics_validate(physics);
    if (fault) {
        fprintf(stderr, "The physics is not valid: %s.\n", fault);
        abort();
    }
}

StepReport physics_step(Physics *physics) {
    reports_begin(&physics->reports);
    physics->tick++;
    physics_sense_placed(physics);
    forces_begin_step(physics);
    for (size_t i = 0; i < physics->awake.count; i++) {
        prefetch_awake(physics, i + BODIES_AHEAD);
        motion_begin_tick(physics, physics->awake.items[i]);
    }
    physics->reports.is_overloaded =
        physics->pair_count >= PAIR_LIMIT || physics->sensors.pair_count >= PAIR_LIMIT;
    contacts_find(physics);
    overlays_cover_contacts(physics);
    response_prepare(physics);
    surroundings_scale_friction(physics);
    solver_run(physics);
    contact_results_note(physics);
    for (size_t i = 0; i < physics->awake.count; i++) {
        prefetch_awake(physics, i + BODIES_AHEAD);
        prefetch_sensor_pairs(physics, i + BODIES_AHEAD);
        motion_advance(physics, physics->awake.items[i]);
    }
    sleep_settle(physics);
    if (physics->settings.validates)
        require_valid(physics);
    return character_amend_report(physics, reports_finish(physics));
}

size_t physics_collider_count(const Physics *physics) {
    return physics->collider_count;
}
