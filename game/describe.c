#include "game/describe.h"

#include "game/brush.h"
#include "game/hands.h"
#include "game/prop.h"
#include "game/state.h"

enum { MOST_CONTACTS_SHOWN = 4096 };

static Visual visual_of(const Game *game, const Entity *entity) {
    const Look *look = &entity->look;
    bool moved = entity_has_moved(game, entity);
    Visual visual = {.id = entity->ref.serial,
                     .shape = SHAPE_BRUSH,
                     .model = entity->model,
                     .origin = entity->origin,
                     .previous_origin = moved ? entity->previous_origin : entity->origin,
                     .rotation = entity->rotation,
                     .previous_rotation = moved ? entity->previous_rotation : entity->rotation,
                     .skin = entity->surface == NO_SURFACE ? NO_NAME
                                                           : game->surface_names.skins.items[entity->surface],
                     .surface = entity->surface,
                     .mode = look->mode,
                     .alpha = look->alpha,
                     .colour = look->colour,
                     .scroll = look->scroll,
                     .alternate = look->alternate};
    if (entity_is_prop(entity))
        prop_describe(entity, &visual);
    return visual;
}

static View view_of(Game *game, uint32_t wants) {
    const Player *player = &game->player;
    bool carrying = entity_get(game, player->hands.carried) != NULL;
    return (View){.eye = player->eye,
                  .previous_eye = player->previous_eye,
                  .feet = player->move.feet,
                  .angles = player->angles,
                  .velocity = player->move.velocity,
                  .health = player->entity->health,
                  .liquid = player->eye_liquid,
                  .on_ground = player->move.on_ground,
                  .carrying = carrying,
                  .can_use = wants & WANT_VISUALS && !carrying && hands_can_use(game),
                  .ground = game_surface_name(game, player->ground_surface),
                  .acoustics = game->room.acoustics};
}

void describe_game(Game *game, uint32_t wants, Snapshot *snapshot) {
    game->visuals.count = game->contacts.count = game->inspection.count = 0;
    for (const Entity *entity = NULL; wants & WANT_VISUALS && (entity = entity_next(game, entity));)
        if (entity->look.visible && entity->look.alpha > 0)
            ARRAY_PUSH(game->visuals, visual_of(game, entity));
    ContactInfo contact;
    for (size_t i = 0;
         wants & WANT_CONTACTS && i < MOST_CONTACTS_SHOWN && physics_contact(game->physics, i, &contact); i++)
        ARRAY_PUSH(game->contacts, contact);
    if (wants & WANT_INSPECTION)
        inspect_aim(game);
    *snapshot = (Snapshot){.time = game->time,
                           .view = view_of(game, wants),
                           .loops = game->emitter.loops.items,
                           .loop_count = game->emitter.loops.count,
                           .surfaces = game->surface_names.infos.items,
                           .surface_count = game->surface_names.infos.count,
                           .texture_surfaces = game->surfaces->texture_surfaces,
                           .texture_count = game->surfaces->texture_count,
                           .scripts_serial = game->surface_names.serial,
                           .visuals = game->visuals.items,
                           .visual_count = game->visuals.count,
                           .light_styles = game->light_styles,
                           .contacts = game->contacts.items,
                           .contact_count = game->contacts.count,
                           .inspection = game->inspection.items,
                           .inspection_count = game->inspection.count};
}
