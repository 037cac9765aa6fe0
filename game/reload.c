#include "game/reload.h"

#include "game/binding/entity_surface.h"
#include "game/core/brush.h"
#include "game/core/cues.h"
#include "game/player/player.h"
#include "game/props/debris.h"
#include "game/props/prop.h"

/* Taking away a surface that an entity names is an error too, to be found before anything changes. */
SurfaceSet *reload_stage(const Level *level) {
    SurfaceSet *staged = level_load_surfaces(level);
    for (const Entity *entity = NULL; (entity = entity_next(level, entity));)
        if (entity->source || (entity->surface != NO_SURFACE && !entity_is_a(entity, &debris_class)))
            entity_surface(staged->table, &entity->keys, entity->type->material, level->diagnostics, NULL);
    return staged;
}

/* Every surface ID that anything holds is of the old table, so all of them are worked out again. */
void reload_adopt(Level *level, SurfaceSet *surfaces) {
    cues_emit(level, contact_audio_stop_loops(level->contact_audio));
    Entities dormant = {0};
    for (Entity *entity = NULL; (entity = entity_next(level, entity));) {
        if (entity_is_a(entity, &debris_class))
            entity_remove(level, entity);
        else if (prop_is_dormant(level, entity))
            ARRAY_PUSH(dormant, entity);
    }
    level_replace_surfaces(level, surfaces);
    for (Entity *entity = NULL; (entity = entity_next(level, entity));) {
        entity_find_surface(level, entity);
        if (entity_is_prop(entity) && entity->surface == NO_SURFACE && entity->model == NO_MODEL)
            entity->surface = DEFAULT_SURFACE;
    }
    for (Entity *entity = NULL; (entity = entity_next(level, entity));) {
        if (entity->solidity != SOLID_NOT)
            entity_set_belt(level, entity, entity->belt);
        if (entity->type->changed && entity != level->player)
            entity->type->changed(level, entity, NULL);
    }
    player_survey(level_player(level));
    for (size_t i = 0; i < dormant.count; i++)
        prop_finish(level, dormant.items[i]);
    ARRAY_FREE(dormant);
}
