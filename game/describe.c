#include "game/describe.h"

#include "game/core/boxes.h"
#include "game/game.h"
#include "game/player/hands.h"
#include "game/player/player.h"
#include "game/props/prop.h"
#include "game/props/rope_visuals.h"

enum { MOST_CONTACTS_SHOWN = 4096 };

static Visual visual_of(const Level *level, const Entity *entity) {
    const RenderStyle *style = &entity->render;
    bool moved = entity_has_moved(level, entity);
    Visual visual = {
        .id = entity->ref.generation,
        .shape = SHAPE_BRUSH,
        .model = entity->model,
        .origin = v3_add(entity->origin, style->shift),
        .previous_origin = v3_add(moved ? entity->previous_origin : entity->origin, style->shift),
        .rotation = entity->rotation,
        .previous_rotation = moved ? entity->previous_rotation : entity->rotation,
        .skin = entity->surface == NO_SURFACE ? NO_NAME : level->surface_names.skins.items[entity->surface],
        .surface = entity->surface,
        .mode = style->mode,
        .alpha = style->alpha,
        .colour = style->colour,
        .scroll = style->scroll,
        .alternate = style->alternate};
    if (entity_is_prop(entity))
        prop_describe(level, entity, &visual);
    if (entity->mesh.bound)
        mesh_describe(entity, &visual);
    else if (entity_is_box(level, entity))
        box_describe(level, entity, &visual);
    const Entity *carried = entity_get(level, level_player(level)->hands.carried);
    visual.is_held = carried && entity_is_prop(entity) && body_is_same(prop_body(entity), carried->body);
    visual.has_centre_of_mass = entity_is_prop(entity) && body_is_set(entity->body);
    if (visual.has_centre_of_mass)
        visual.centre_of_mass =
            quat_unrotate(visual.rotation, v3_sub(prop_body_state(level, entity).position, visual.origin));
    return visual;
}

static View view_of(const Level *level, const RoomProbe *room, uint32_t wants) {
    Player *player = level_player(level);
    const Entity *carried = entity_get(level, player->hands.carried);
    Reach reach = wants & WANT_VISUALS && !carried ? hands_reach(player) : (Reach){0};
    return (View){.eye = player->eye,
                  .previous_eye = player->previous_eye,
                  .feet = player->move.feet,
                  .angles = player->angles,
                  .velocity = player->move.velocity,
                  .health = player->entity->health,
                  .liquid = player->eye_liquid,
                  .on_ground = player->move.on_ground,
                  .carrying = carried != NULL,
                  .can_use = reach.can_use,
                  .ground = level_surface_name(level, player->ground_surface),
                  .acoustics = room->acoustics,
                  .hands = reach.flags,
                  .load_mass = reach.mass,
                  .hold_distance = carried ? player->hands.hold.distance : 0,
                  .hold_firmness = carried ? player->hands.hold.firmness : 0};
}

/* The link view and the inspector agree on what is under the crosshair. */
static void describe_aim(Game *game, uint32_t wants) {
    Level *level = &game->level;
    LinkGraph *graph = &game->graph;
    Player *player = level_player(level);
    SweepResult aim = hands_aim(player, INSPECTION_RANGE);
    bool is_hit = body_is_set(aim.hit.body) && !aim.trace.all_solid;
    const Entity *solid = is_hit ? entity_at(level, aim.hit.part) : NULL, *unseen = NULL;
    graph->listed.count = 0;
    if (wants & WANT_LINKS || (solid && solid != level->world))
        links_list(level, &graph->listed);
    if (wants & WANT_LINKS) {
        float reach = INSPECTION_RANGE * (is_hit ? aim.trace.fraction : 1);
        link_graph_find_nodes(graph, level);
        unseen = link_graph_pick(graph, (Sight){player->eye, player_view_direction(player), reach},
                                 solid && solid != level->world);
        link_graph_finish(graph, level, unseen ? unseen : solid);
    }
    if (wants & WANT_INSPECTION && unseen)
        inspect_unseen(level, unseen, &graph->listed, &game->inspection);
    else if (wants & WANT_INSPECTION && solid)
        inspect_hit(level, &aim, &graph->listed, &game->inspection);
}

void describe_game(Game *game, uint32_t wants, Snapshot *snapshot) {
    const Level *level = &game->level;
    game->visuals.count = game->contacts.count = game->inspection.count = 0;
    for (const Entity *entity = NULL; wants & WANT_VISUALS && (entity = entity_next(level, entity));) {
        if (entity->render.visible && entity->render.alpha > 0)
            ARRAY_PUSH(game->visuals, visual_of(level, entity));
        ARRAY_RESERVE(game->visuals, game->visuals.count + ROPE_VISUAL_LIMIT);
        game->visuals.count += rope_describe(level, entity, game->visuals.items + game->visuals.count);
    }
    SolvedPoint point;
    for (size_t i = 0;
         wants & WANT_CONTACTS && i < MOST_CONTACTS_SHOWN && physics_solved_point(level->physics, i, &point);
         i++)
        ARRAY_PUSH(game->contacts, (ContactInfo){point.point, point.normal, point.slip});
    game->graph.members.count = game->graph.nodes.count = game->graph.links.count = 0;
    if (wants & (WANT_INSPECTION | WANT_LINKS))
        describe_aim(game, wants);
    *snapshot = (Snapshot){.time = level->time,
                           .view = view_of(level, &game->room, wants),
                           .loops = level->loops.states.items,
                           .loop_count = level->loops.states.count,
                           .surfaces = level->surface_names.infos.items,
                           .surface_count = level->surface_names.infos.count,
                           .texture_surfaces = level->surfaces->texture_surfaces,
                           .texture_count = level->surfaces->texture_count,
                           .scripts_serial = level->surface_names.serial,
                           .visuals = game->visuals.items,
                           .visual_count = game->visuals.count,
                           .light_styles = level->light_styles,
                           .contacts = game->contacts.items,
                           .contact_count = game->contacts.count,
                           .inspection = game->inspection.items,
                           .inspection_count = game->inspection.count,
                           .nodes = game->graph.nodes.items,
                           .node_count = game->graph.nodes.count,
                           .links = game->graph.links.items,
                           .link_count = game->graph.links.count,
                           .material_surfaces = level->meshes.surfaces.items,
                           .material_surface_count = level->meshes.surfaces.count,
                           .ringing = level->ringing.states,
                           .ringing_count = level->ringing.count,
                           .taps = level->taps.items,
                           .tap_count = level->taps.count};
    palette_describe(&game->palette, snapshot);
}
