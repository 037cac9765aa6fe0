#include "game/core/entity.h"

#include "game/core/level.h"

#include <assert.h>

Entity *entity_get(const Level *level, EntityRef ref) {
    Entity *entity = ref.index < level->entities.slots.count ? level->entities.slots.items[ref.index] : NULL;
    return entity && entity->ref.generation == ref.generation && !entity->is_removed ? entity : NULL;
}

Entity *entity_at(const Level *level, OwnerId owner) {
    Entity *entity = level->entities.slots.items[owner.index];
    assert(entity && entity->ref.generation == owner.generation);
    return entity;
}

Entity *entity_of_body(const Level *level, BodyId body) {
    return entity_at(level, physics_body_summary(level->physics, body).owner);
}

Entity *entity_next(const Level *level, const Entity *after) {
    const Entities *slots = &level->entities.slots;
    for (size_t slot = after ? after->ref.index + 1 : 0; slot < slots->count; slot++)
        if (slots->items[slot] && !slots->items[slot]->is_removed)
            return slots->items[slot];
    return NULL;
}

bool entity_has_moved(const Level *level, const Entity *entity) {
    return entity->moved_tick == level->tick && level->tick > 0;
}

Vec3 entity_spin(const Entity *entity) {
    Quat turn = quat_mul(entity->rotation, quat_inverse(entity->previous_rotation));
    Vec3 axis = v3_scale(v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    float degrees = 2 * atan2f(v3_length(axis), fabsf(turn.w)) / RADIANS_PER_DEGREE;
    return v3_scale(v3_unit_or(axis, v3(0, 0, 0)), degrees * TICKS_PER_SECOND);
}

Bounds entity_bounds(const Level *level, const Entity *entity) {
    if (body_is_set(entity->body)) {
        BodyState body = physics_body_state(level->physics, entity->body);
        if (body.collider_count)
            return body.bounds;
    }
    if (entity->model == NO_MODEL && !entity->mesh.bound)
        return (Bounds){entity->origin, entity->origin};
    Axes axes = quat_axes(entity->rotation);
    Bounds own = entity->mesh.bound ? entity_mesh_bounds(entity) : level->map->models[entity->model].bounds;
    return bounds_placed(own, &axes, entity->origin);
}

bool entity_overlaps(const Level *level, const Entity *entity, Bounds box) {
    if (entity->model == NO_MODEL || !bounds_overlap(entity_bounds(level, entity), box))
        return false;
    Vec3 centre = quat_unrotate(entity->rotation, v3_sub(bounds_centre(box), entity->origin));
    return level->map
        ->trace(level->map, entity->model, centre, centre, v3_scale(bounds_size(box), 0.5F), MASK_ANY)
        .start_solid;
}

SurfaceId entity_main_surface(const Level *level, const Entity *entity) {
    const FaceLetters *letters = &level->surfaces->face_letters;
    bool has_own = entity->surface != NO_SURFACE;
    if (!has_own && entity->mesh.bound)
        return entity->mesh.bound->binding.main_surface;
    if (entity->model == NO_MODEL ||
        (has_own && !surface_takes_face_letters(level->surfaces, entity->surface)))
        return entity->surface == NO_SURFACE ? DEFAULT_SURFACE : entity->surface;
    /* A majority vote in one pass, weighted by size; a face with no surface of its own does not vote. */
    const MapModel *model = &level->map->models[entity->model];
    SurfaceId plain = has_own ? entity->surface : DEFAULT_SURFACE, leader = plain;
    float lead = 0;
    for (uint32_t i = 0; i < model->polygon_count; i++) {
        const MapPolygon *polygon = &level->map->polygons[model->first_polygon + i];
        SurfaceId surface = has_own ? surface_on_texture(letters, entity->surface, polygon->texture)
                                    : surface_of_texture(level->surfaces, polygon->texture);
        float weight = surface == plain ? 0 : v3_length_squared(bounds_size(polygon->bounds));
        lead += surface == leader ? weight : -weight;
        leader = lead < 0 ? surface : leader;
        lead = fabsf(lead);
    }
    return leader;
}

Bounds entity_mesh_bounds(const Entity *entity) {
    Bounds own = entity->mesh.bound->mesh->bounds;
    return (Bounds){v3_scale(own.min, entity->mesh.scale), v3_scale(own.max, entity->mesh.scale)};
}
