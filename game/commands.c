#include "game/commands.h"

#include "game/classes.h"
#include "game/hands.h"
#include "game/prop.h"
#include "game/state.h"
#include "lib/core/report.h"

#define SPAWNED_SIZE 20.0F /* units */
#define DROP_RANGE 400.0F  /* units */
#define DROP_HEIGHT 64.0F

/* The game, if a map is running. What earlier commands removed is freed first. */
static Game *running_game(void *user, const CommandCall *call) {
    Game *game = user;
    if (!game->map) {
        report_error(game->diagnostics, "no-map", call->place, "%s needs a running map", call->words[0]);
        return NULL;
    }
    entities_collect(game);
    game_apply_settings(game);
    game->targets.count_this_tick = 0;
    return game;
}

static bool read_numbers(const Game *game, const CommandCall *call, int first, float *numbers) {
    for (int i = first; i < call->count; i++) {
        if (!str_to_float(str_of(call->words[i]), &numbers[i - first])) {
            report_error(game->diagnostics, "bad-number", call->place, "%s needs a number, not '%s'",
                         call->words[0], call->words[i]);
            return false;
        }
        numbers[i - first] = clampf(numbers[i - first], -WORLD_LIMIT, WORLD_LIMIT);
    }
    return true;
}

typedef void EntityAction(Game *game, Entity *entity, const CommandCall *call);

/* Acts on each entity that the first argument names. In a name that no entity has, * matches anything. */
static void for_each_named(void *user, const CommandCall *call, EntityAction *act) {
    Game *game = running_game(user, call);
    if (!game)
        return;
    const char *name = call->words[1];
    Entities found = {0};
    for (Entity *entity = NULL; (entity = entity_find(game, name, entity));)
        ARRAY_PUSH(found, entity);
    Suggestion suggestion = suggestion_for(str_of(name));
    bool is_exact = found.count > 0;
    for (Entity *entity = NULL; !is_exact && (entity = entity_next(game, entity));) {
        Str known = str_of(game_name(game, entity->name));
        if (entity != game->world && str_matches(known, str_of(name)))
            ARRAY_PUSH(found, entity);
        suggestion_offer(&suggestion, known);
    }
    if (!found.count)
        report_error(game->diagnostics, "unknown-entity", call->place, "nothing is named '%s'%s", name,
                     suggestion_hint(&suggestion));
    for (size_t i = 0; i < found.count; i++)
        if (!found.items[i]->is_removed)
            act(game, found.items[i], call);
    ARRAY_FREE(found);
}

static const EntityClass *find_class_or_report(const Game *game, const CommandCall *call) {
    const EntityClass *type = class_find(call->words[1]);
    Suggestion suggestion = suggestion_for(str_of(call->words[1]));
    for (size_t i = 0; !type && class_at(i); i++)
        suggestion_offer(&suggestion, str_of(class_at(i)->info.name));
    if (!type)
        report_error(game->diagnostics, "unknown-class", call->place, "unknown class '%s'%s", call->words[1],
                     suggestion_hint(&suggestion));
    return type;
}

static void run_spawn(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    const EntityClass *type = game ? find_class_or_report(game, call) : NULL;
    if (!type)
        return;
    if (call->count % 2) {
        report_error(game->diagnostics, "missing-value", call->place,
                     "the key '%s' has no value; put a value with spaces in quotes",
                     call->words[call->count - 1]);
        return;
    }
    ARRAY(EntityKey) keys = {0};
    for (int i = 2; i < call->count; i += 2)
        ARRAY_PUSH(keys, (EntityKey){call->words[i], call->words[i + 1], call->place});
    Entity *entity = entity_spawn(game, type, &(EntityKeys){keys.items, keys.count, call->place});
    ARRAY_FREE(keys);
    entity_link(game, entity);
    if (entity)
        prop_finish(game, entity);
}

/* The value may be given without quotes: `ent_set a velocity 0 0 300`. */
static void set_key(Game *game, Entity *entity, const CommandCall *call) {
    Arena arena = {0};
    const char *value = call->words[3];
    for (int i = 4; i < call->count; i++)
        value = arena_format(&arena, "%s %s", value, call->words[i]);
    entity_set_key(game, entity, &(EntityKey){call->words[2], value, call->place});
    if (!entity->is_removed && prop_body(entity))
        body_wake(game->physics, prop_body(entity));
    arena_free(&arena);
}

static void remove_entity(Game *game, Entity *entity, const CommandCall *call) {
    (void)call;
    entity_remove(game, entity);
}

static void trigger(Game *game, Entity *entity, const CommandCall *call) {
    (void)call;
    if (entity->type->trigger)
        entity->type->trigger(game, entity);
}

static void dump(Game *game, Entity *entity, const CommandCall *call) {
    (void)call;
    emit_state(game, entity);
}

static void watch(Game *game, Entity *entity, const CommandCall *call) {
    bool wanted = text_equal(call->words[0], "watch");
    if (wanted && !entity->is_watched)
        ARRAY_PUSH(game->watched, entity->ref);
    for (size_t i = 0; !wanted && i < game->watched.count; i++)
        if (entity_get(game, game->watched.items[i]) == entity)
            game->watched.items[i] = (EntityRef){0};
    entity->is_watched = wanted;
}

void commands_report_watched(Game *game) {
    size_t kept = 0;
    for (size_t i = 0; i < game->watched.count; i++) {
        const Entity *entity = entity_get(game, game->watched.items[i]);
        if (entity) {
            emit_state(game, entity);
            game->watched.items[kept++] = entity->ref;
        }
    }
    game->watched.count = kept;
}

static void run_ent_set(void *user, const CommandCall *call) {
    for_each_named(user, call, set_key);
}

static void run_ent_remove(void *user, const CommandCall *call) {
    for_each_named(user, call, remove_entity);
}

static void run_ent_fire(void *user, const CommandCall *call) {
    for_each_named(user, call, trigger);
}

static void run_dump(void *user, const CommandCall *call) {
    for_each_named(user, call, dump);
}

static void run_watch(void *user, const CommandCall *call) {
    for_each_named(user, call, watch);
}

static void run_setpos(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    float at[3] = {0};
    if (game && read_numbers(game, call, 1, at))
        player_teleport(game, v3(at[0], at[1], at[2]), v3(0, 0, 0));
}

static void run_setang(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    float angles[3] = {0};
    if (game && read_numbers(game, call, 1, angles))
        player_look(game, v3(angles[0], angles[1], 0));
}

static void run_noclip(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    if (!game)
        return;
    game->player.noclip = !game->player.noclip;
    player_teleport(game, game->player.move.feet, v3(0, 0, 0));
}

static void run_kill(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    if (game)
        player_start(game);
}

static void run_play(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    if (game)
        emit_entity_sound(game, game->player.entity, game_sound(game, call->words[1], call->place));
}

static Entity *make_asked_prop(Game *game, const CommandCall *call) {
    const SurfaceTable *table = game->surfaces->table;
    SurfaceId wooden = surface_find(table, "wood_crate");
    wooden = wooden != NO_SURFACE ? wooden : surface_for_letter(table, str_of("W"));
    SurfaceId surface = call->count > 1
                            ? surface_find_or_report(table, call->words[1], call->place, game->diagnostics)
                        : wooden != NO_SURFACE ? wooden
                                               : DEFAULT_SURFACE;
    float side = SPAWNED_SIZE;
    if (surface == NO_SURFACE || !read_numbers(game, call, 3, &side))
        return NULL;
    const char *shape = call->count > 2 ? call->words[2] : "box";
    float width = text_equal(shape, "capsule")    ? side / 2
                  : text_equal(shape, "cylinder") ? side * 2 / 3
                                                  : side;
    return prop_make(game, class_find("prop_physics"), surface_at(table, surface)->name, shape,
                     v3(width, width, side), call->place);
}

/* As far along the view as a prop fits, up to the range. */
static Vec3 room_ahead(Game *game, const Body *body, float range) {
    Vec3 eye = game->player.eye, direction = player_view_direction(&game->player);
    Sweep sight =
        physics_sweep(game->physics, eye, v3_along(eye, direction, range), v3(0, 0, 0), MASK_SOLID, body);
    return v3_along(eye, direction,
                    maxf(sight.trace.fraction * range - (sight.hit.body ? body->outer_radius : 0), 0));
}

static void run_throw(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    Entity *prop = game ? make_asked_prop(game, call) : NULL;
    if (!prop)
        return;
    const Player *player = &game->player;
    Vec3 origin =
        room_ahead(game, prop->body, 1.5F * game->map->player.half_width + prop->body->outer_radius);
    body_place(game->physics, prop->body, origin, quat_from_angles(v3(0, player->angles.y, 0)));
    body_set_motion(game->physics, prop->body,
                    (Motion){v3_along(player->move.velocity, player_view_direction(player), THROW_SPEED),
                             v3_scale(random_in_ball(&game->random), 2)});
    prop_finish(game, prop);
}

static void run_drop(void *user, const CommandCall *call) {
    Game *game = running_game(user, call);
    Entity *prop = game ? make_asked_prop(game, call) : NULL;
    if (!prop)
        return;
    Vec3 aimed = room_ahead(game, prop->body, DROP_RANGE);
    float radius = prop->body->outer_radius;
    Sweep up = physics_sweep(game->physics, aimed, v3_add(aimed, v3(0, 0, DROP_HEIGHT + radius)), v3(0, 0, 0),
                             MASK_SOLID, prop->body);
    body_place(game->physics, prop->body, v3(aimed.x, aimed.y, maxf(aimed.z, up.trace.end.z - radius)),
               quat_from_angles(v3(0, game->player.angles.y, 0)));
    prop_finish(game, prop);
}

void commands_register(Game *game) {
    static const CommandDef commands[] = {
        {"spawn", "CLASS [KEY VALUE]...", "Makes an entity", 1, -1, run_spawn},
        {"ent_set", "NAME KEY VALUE", "Changes an entity's key, and wakes it", 3, 5, run_ent_set},
        {"ent_remove", "NAME", "Removes an entity", 1, 1, run_ent_remove},
        {"ent_fire", "NAME", "Triggers an entity", 1, 1, run_ent_fire},
        {"dump", "NAME", "Emits one state event for an entity, or for `player`", 1, 1, run_dump},
        {"watch", "NAME", "Emits a state event for it every tick", 1, 1, run_watch},
        {"unwatch", "NAME", "Ends a watch", 1, 1, run_watch},
        {"setpos", "X Y Z", "Puts the player's feet there, at rest", 3, 3, run_setpos},
        {"setang", "PITCH YAW", "Aims the player; positive pitch looks down", 2, 3, run_setang},
        {"noclip", "", "Flies, touching nothing; again to walk", 0, 0, run_noclip},
        {"kill", "", "Goes back to the start", 0, 0, run_kill},
        {"play", "SOUNDDEF", "Plays a soundDef or a sound file", 1, 1, run_play},
        {"throw", "[SURFACE] [SHAPE] [SIZE]", "Throws a new prop; a wooden box, unless told otherwise", 0, 3,
         run_throw},
        {"drop", "[SURFACE] [SHAPE] [SIZE]", "Drops a new prop on the spot under the crosshair", 0, 3,
         run_drop}};
    const ConsoleImport *console = game->import->console;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], game);
}
