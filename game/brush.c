#include "game/brush.h"

#include "game/state.h"
#include "lib/core/report.h"

bool brush_read_model(Game *game, Entity *entity) {
    Str text = str_of(entity_text(entity, "model"));
    double index;
    if (!str_starts_with(text, "*") || !str_to_double(str_after(text, 1), &index) || index < 1 ||
        index >= (double)game->map->model_count) {
        report_warning(game->diagnostics, "bad-model", entity_key_place(entity, "model"),
                       "this %s is left out: it needs brushes, and the map has no model '%.*s'",
                       entity->type->info.name, STR_ARGS(text));
        return false;
    }
    entity->model = (uint32_t)index;
    entity->look.visible = true;
    return true;
}

void entity_set_solidity(Game *game, Entity *entity, Solidity solidity) {
    entity_drop_body(game, entity);
    entity->solidity = solidity;
    if (solidity == SOLID_WALL || solidity == SOLID_LIQUID) {
        entity->body = body_create_model(game->physics, solidity == SOLID_WALL ? BODY_MODEL : BODY_LIQUID,
                                         entity, entity->model, entity->origin, entity->rotation);
        entity_set_belt(game, entity, entity->belt);
    } else if (solidity != SOLID_NOT && !entity->is_listed_volume) {
        entity->is_listed_volume = true;
        ARRAY_PUSH(game->entities.volumes, entity);
    }
}

void entity_set_belt(Game *game, Entity *entity, Vec3 velocity) {
    entity->belt = velocity;
    if (entity->body)
        body_set_model_surface(game->physics, entity->body, entity->surface, velocity);
}

void entity_place(Game *game, Entity *entity, Vec3 origin, Quat rotation) {
    entity->origin = entity->previous_origin = v3_limit(origin, WORLD_LIMIT);
    entity->rotation = entity->previous_rotation = rotation;
    if (entity->body)
        body_place(game->physics, entity->body, entity->origin, rotation);
}

Entity *entity_move(Game *game, Entity *entity, Vec3 origin, Quat rotation) {
    Body *body = entity->body;
    origin = v3_limit(origin, WORLD_LIMIT);
    if (body && physics_is_jammed(game->physics, body))
        return game->world;
    if (body)
        body_move_to(game->physics, body, origin, rotation);
    if (body && body->kind == BODY_MODEL && !player_make_way(game, entity, origin, rotation)) {
        body_move_to(game->physics, body, entity->origin, entity->rotation);
        return game->player.entity;
    }
    if (entity->moved_tick != game->tick) {
        entity->previous_origin = entity->origin;
        entity->previous_rotation = entity->rotation;
        entity->moved_tick = game->tick;
    }
    entity->origin = origin;
    entity->rotation = rotation;
    return NULL;
}

bool entity_has_moved(const Game *game, const Entity *entity) {
    return entity->moved_tick == game->tick && game->tick > 0;
}

Bounds entity_bounds(const Game *game, const Entity *entity) {
    if (entity->body && entity->body->collider_count)
        return entity->body->bounds;
    if (entity->model == NO_MODEL)
        return (Bounds){entity->origin, entity->origin};
    Axes axes = quat_axes(entity->rotation);
    return bounds_placed(game->map->models[entity->model].bounds, &axes, entity->origin);
}

bool entity_overlaps(const Game *game, const Entity *entity, Bounds box) {
    if (entity->model == NO_MODEL || !bounds_overlap(entity_bounds(game, entity), box))
        return false;
    Vec3 centre = quat_unrotate(entity->rotation, v3_sub(bounds_centre(box), entity->origin));
    return game->map
        ->trace(game->map, entity->model, centre, centre, v3_scale(bounds_size(box), 0.5F), MASK_ANY)
        .start_solid;
}

SurfaceId entity_main_surface(const Game *game, const Entity *entity) {
    if (entity->surface != NO_SURFACE || entity->model == NO_MODEL)
        return entity->surface == NO_SURFACE ? DEFAULT_SURFACE : entity->surface;
    /* A majority vote in one pass, weighted by size; a face with no surface of its own does not vote. */
    const MapModel *model = &game->map->models[entity->model];
    SurfaceId leader = DEFAULT_SURFACE;
    float lead = 0;
    for (uint32_t i = 0; i < model->polygon_count; i++) {
        const MapPolygon *polygon = &game->map->polygons[model->first_polygon + i];
        SurfaceId surface = surface_of_texture(game->surfaces, polygon->texture);
        float weight = surface == DEFAULT_SURFACE ? 0 : v3_length_squared(bounds_size(polygon->bounds));
        lead += surface == leader ? weight : -weight;
        leader = lead < 0 ? surface : leader;
        lead = fabsf(lead);
    }
    return leader;
}
