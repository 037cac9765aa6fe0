#include "game/commands.h"

#include "game/entities/locks.h"
#include "game/game.h"
#include "game/player/carrying.h"
#include "game/player/hands.h"
#include "game/player/player.h"
#include "game/props/prop.h"
#include "game/props/prop_classes.h"
#include "lib/core/report.h"

#include <stdio.h>

#define SPAWNED_SIZE 20.0F /* units */
#define DROP_RANGE 400.0F  /* units */
#define DROP_HEIGHT 64.0F

Level *running_level(void *user, const CommandCall *call) {
    Level *level = &((Game *)user)->level;
    if (!level->map) {
        report_error(level->diagnostics, "no-map", call->place, "%s needs a running map", call->words[0]);
        return NULL;
    }
    entities_collect(level);
    level_apply_cvars(level);
    multisources_refresh(level);
    messages_begin_tick(&level->messages);
    level->ears.facing = player_view_direction(level_player(level));
    return level;
}

static bool read_numbers(const Level *level, const CommandCall *call, int first, float *numbers) {
    for (int i = first; i < call->count; i++) {
        if (!str_to_float(str_of(call->words[i]), &numbers[i - first])) {
            report_error(level->diagnostics, "bad-number", call->place, "%s needs a number, not '%s'",
                         call->words[0], call->words[i]);
            return false;
        }
        numbers[i - first] = clampf(numbers[i - first], -WORLD_LIMIT, WORLD_LIMIT);
    }
    return true;
}

typedef void EntityAction(Game *game, Entity *entity, const CommandCall *call);

/* At the console, the player is both the caller and the activator. */
static void add_special(Level *level, const char *name, Entities *found) {
    Target target = target_resolve(level, str_of(name), false);
    EntityRefs refs = {0};
    target_collect(level, &target, level->player, level->player, &refs);
    if (refs.count)
        ARRAY_PUSH(*found, entity_get(level, refs.items[0]));
    ARRAY_FREE(refs);
}

/* Acts on each entity that the first argument names. In a name that no entity has, * matches anything. */
static void for_each_named(void *user, const CommandCall *call, EntityAction *act) {
    Level *level = running_level(user, call);
    if (!level)
        return;
    const char *name = call->words[1];
    Entities found = {0};
    for (Entity *entity = NULL; (entity = entity_find(level, name, entity));)
        ARRAY_PUSH(found, entity);
    if (target_kind(str_of(name)) > TARGET_PATTERN)
        add_special(level, name, &found);
    Suggestion suggestion = suggestion_for(str_of(name));
    bool is_exact = found.count > 0;
    for (Entity *entity = NULL; !is_exact && (entity = entity_next(level, entity));) {
        Str known = str_of(level_name(level, entity->name));
        if (entity != level->world && str_matches(known, str_of(name)))
            ARRAY_PUSH(found, entity);
        suggestion_offer(&suggestion, known);
    }
    if (!found.count)
        report_error(level->diagnostics, "unknown-entity", call->place, "nothing is named '%s'%s", name,
                     suggestion_hint(&suggestion));
    for (size_t i = 0; i < found.count; i++)
        if (!found.items[i]->is_removed)
            act(user, found.items[i], call);
    ARRAY_FREE(found);
    messages_deliver(level);
}

static const EntityClass *find_class_or_report(const Level *level, const CommandCall *call) {
    const EntityClass *type = class_find(level->classes, call->words[1]);
    Suggestion suggestion = suggestion_for(str_of(call->words[1]));
    for (size_t i = 0; !type && class_at(level->classes, i); i++)
        suggestion_offer(&suggestion, str_of(class_at(level->classes, i)->info.name));
    if (!type)
        report_error(level->diagnostics, "unknown-class", call->place, "unknown class '%s'%s", call->words[1],
                     suggestion_hint(&suggestion));
    return type;
}

/* `scuff check` does this for a map's keys. */
static void check_output(const Level *level, const EntityClass *type, const EntityKey *key) {
    if (!str_starts_with(str_of(key->name), "On") || !strpbrk(key->value, ",\033") ||
        class_find_output(type, key->name))
        return;
    Suggestion suggestion = suggestion_for(output_key_name(key->name));
    for (size_t i = 0; class_output_at(type, i); i++)
        suggestion_offer(&suggestion, str_of(class_output_at(type, i)->name));
    report_warning(level->diagnostics, "unknown-output", key->place, "a %s has no output '%s'%s",
                   type->info.name, key->name, suggestion_hint(&suggestion));
}

static void run_spawn(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    const EntityClass *type = level ? find_class_or_report(level, call) : NULL;
    if (!type)
        return;
    if (call->count % 2) {
        report_error(level->diagnostics, "missing-value", call->place,
                     "the key '%s' has no value; put a value with spaces in quotes",
                     call->words[call->count - 1]);
        return;
    }
    ARRAY(EntityKey) keys = {0};
    for (int i = 2; i < call->count; i += 2) {
        ARRAY_PUSH(keys, (EntityKey){call->words[i], call->words[i + 1], call->place});
        check_output(level, type, &ARRAY_LAST(keys));
    }
    Entity *entity = entity_spawn(level, type, &(EntityKeys){keys.items, keys.count, call->place});
    ARRAY_FREE(keys);
    entity_link(level, entity);
    if (entity)
        prop_finish(level, entity);
    messages_deliver(level);
}

/* A value may be given without quotes: `ent_set a velocity 0 0 300`. */
static const char *words_from(Arena *arena, const CommandCall *call, int first) {
    const char *text = first < call->count ? call->words[first] : "";
    for (int i = first + 1; i < call->count; i++)
        text = arena_format(arena, "%s %s", text, call->words[i]);
    return text;
}

static void set_key(Game *game, Entity *entity, const CommandCall *call) {
    Level *level = &game->level;
    Arena arena = {0};
    EntityKey key = {call->words[2], words_from(&arena, call, 3), call->place};
    check_output(level, entity->type, &key);
    entity_set_key(level, entity, &key);
    if (!entity->is_removed && body_is_set(prop_body(entity)))
        physics_wake(level->physics, prop_body(entity));
    arena_free(&arena);
}

static void remove_entity(Game *game, Entity *entity, const CommandCall *call) {
    (void)call;
    entity_remove(&game->level, entity);
}

static void report_unknown_input(const Level *level, const Entity *entity, const CommandCall *call) {
    char list[512] = "";
    const InputDef *input;
    for (size_t i = 0; (input = class_input_at(entity->type, i)); i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "", input->name);
    report_error(level->diagnostics, "unknown-input", call->place, "a %s has no input '%s'; it has %s",
                 entity->type->info.name, call->words[2], list);
}

/* The player is the activator. */
static void send_input(Game *game, Entity *entity, const CommandCall *call) {
    Level *level = &game->level;
    const InputDef *input = class_find_input(entity->type, call->count > 2 ? call->words[2] : "Trigger");
    Arena arena = {0};
    const char *parameter = words_from(&arena, call, 3);
    if (!input)
        report_unknown_input(level, entity, call);
    else if (input->parameter && *input->parameter != '[' && !*parameter)
        report_error(level->diagnostics, "missing-value", call->place, "%s needs a parameter: %s",
                     input->name, input->parameter);
    else if (!input->parameter && *parameter)
        report_error(level->diagnostics, "bad-value", call->place, "%s takes no parameter", input->name);
    else
        entity_send(level, entity, input, parameter, level->player, call->place);
    arena_free(&arena);
}

static void dump(Game *game, Entity *entity, const CommandCall *call) {
    (void)call;
    emit_state(&game->level, entity);
}

static void watch(Game *game, Entity *entity, const CommandCall *call) {
    watch_set(&game->watched, entity, text_equal(call->words[0], "watch"));
}

static void run_ent_set(void *user, const CommandCall *call) {
    for_each_named(user, call, set_key);
}

static void run_ent_remove(void *user, const CommandCall *call) {
    for_each_named(user, call, remove_entity);
}

static void run_ent_fire(void *user, const CommandCall *call) {
    for_each_named(user, call, send_input);
}

static void run_dump(void *user, const CommandCall *call) {
    for_each_named(user, call, dump);
}

static void run_watch(void *user, const CommandCall *call) {
    for_each_named(user, call, watch);
}

static void run_setpos(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    float at[3] = {0};
    if (level && read_numbers(level, call, 1, at))
        player_teleport(level_player(level), v3(at[0], at[1], at[2]), v3(0, 0, 0));
}

static void run_setang(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    float angles[3] = {0};
    if (level && read_numbers(level, call, 1, angles))
        player_look(level_player(level), v3(angles[0], angles[1], 0));
}

static void run_noclip(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    if (!level)
        return;
    Player *player = level_player(level);
    player->noclip = !player->noclip;
    ((Game *)user)->flies_for_floor = false;
    player_teleport(player, player->move.feet, v3(0, 0, 0));
}

static void run_kill(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    if (level)
        player_start(level_player(level));
}

static void run_play(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    if (level)
        emit_entity_sound(level, level->player, level_sound(level, call->words[1], call->place));
}

static Entity *make_prop(Level *level, const EntityKey *keys, size_t count) {
    /* A mod's class of that name need not be a prop. */
    return entity_spawn(level, class_find((const EntityClass *const[]){prop_classes, NULL}, "prop_physics"),
                        &(EntityKeys){keys, count, keys->place});
}

/* The store has said why a model did not load. */
static Entity *make_asked_model(Level *level, const CommandCall *call) {
    if (call->count > 3) {
        report_error(level->diagnostics, "bad-value", call->place, "after a model, %s takes only a scale",
                     call->words[0]);
        return NULL;
    }
    float scale = 1;
    if (!read_numbers(level, call, 2, &scale) ||
        !level_load_mesh(level, &(ModelRequest){call->words[1], 0, 0, call->place}))
        return NULL;
    const EntityKey keys[] = {{"model", call->words[1], call->place},
                              {"modelscale", call->count > 2 ? call->words[2] : "", call->place}};
    return make_prop(level, keys, COUNT_OF(keys));
}

static Entity *make_asked_prop(Level *level, const CommandCall *call) {
    const SurfaceTable *table = level->surfaces->table;
    if (call->count > 1 && strpbrk(call->words[1], "./\\") &&
        scuff_surfaces_find(table, call->words[1]) == NO_SURFACE)
        return make_asked_model(level, call);
    SurfaceId wooden = scuff_surfaces_find(table, "wood_crate");
    wooden = wooden != NO_SURFACE ? wooden : scuff_surfaces_find_letter(table, "W");
    SurfaceId surface = call->count > 1
                            ? surface_find_or_report(table, call->words[1], call->place, level->diagnostics)
                        : wooden != NO_SURFACE ? wooden
                                               : DEFAULT_SURFACE;
    float side = SPAWNED_SIZE;
    if (surface == NO_SURFACE || !read_numbers(level, call, 3, &side))
        return NULL;
    const char *shape = call->count > 2 ? call->words[2] : "box";
    float width = text_equal(shape, "capsule")    ? side / 2
                  : text_equal(shape, "cylinder") ? side * 2 / 3
                                                  : side;
    char size[64];
    snprintf(size, sizeof size, "%.9g %.9g %.9g", width, width, side);
    const EntityKey keys[] = {{"surfdata", surface_at(table, surface)->name, call->place},
                              {"shape", shape, call->place},
                              {"size", size, call->place}};
    return make_prop(level, keys, COUNT_OF(keys));
}

/* It faces as the player does, with its centre of mass there. */
static void place_asked_prop(Level *level, const Entity *prop, Vec3 centre) {
    Quat rotation = quat_from_angles(v3(0, level_player(level)->angles.y, 0));
    physics_place(
        level->physics, prop->body,
        (Pose){v3_sub(centre, quat_rotate(rotation, prop_body_state(level, prop).centre)), rotation});
}

/* The farthest place along the view at which the prop fits, up to the range. */
static Vec3 room_ahead(const Player *player, BodyId body, float radius, float range) {
    Vec3 eye = player->eye, direction = player_view_direction(player);
    SweepResult sight = physics_sweep(player->level->physics, eye, v3_along(eye, direction, range),
                                      v3(0, 0, 0), MASK_SOLID, body);
    return v3_along(eye, direction,
                    maxf(sight.trace.fraction * range - (body_is_set(sight.hit.body) ? radius : 0), 0));
}

static void run_throw(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    Entity *prop = level ? make_asked_prop(level, call) : NULL;
    if (!prop)
        return;
    const Player *player = level_player(level);
    float radius = physics_body_summary(level->physics, prop->body).radius;
    Vec3 origin = room_ahead(player, prop->body, radius, 1.5F * level->map->player.half_width + radius);
    place_asked_prop(level, prop, origin);
    physics_set_motion(level->physics, prop->body,
                       (Motion){v3_along(player->move.velocity, player_view_direction(player), THROW_SPEED),
                                v3_scale(random_in_ball(&level->random), 2)});
    prop_finish(level, prop);
}

static void run_drop(void *user, const CommandCall *call) {
    Level *level = running_level(user, call);
    Entity *prop = level ? make_asked_prop(level, call) : NULL;
    if (!prop)
        return;
    const Player *player = level_player(level);
    float radius = physics_body_summary(level->physics, prop->body).radius;
    Vec3 aimed = room_ahead(player, prop->body, radius, DROP_RANGE);
    SweepResult up = physics_sweep(level->physics, aimed, v3_add(aimed, v3(0, 0, DROP_HEIGHT + radius)),
                                   v3(0, 0, 0), MASK_SOLID, prop->body);
    Vec3 origin = v3(aimed.x, aimed.y, maxf(aimed.z, up.trace.end.z - radius));
    place_asked_prop(level, prop, origin);
    prop_finish(level, prop);
}

void commands_register(Game *game) {
    static const CommandDef commands[] = {
        {"spawn", "CLASS [KEY VALUE]...", "Makes an entity", 1, -1, run_spawn},
        {"ent_set", "NAME KEY VALUE", "Changes an entity's key, and wakes it", 3, 5, run_ent_set},
        {"ent_remove", "NAME", "Removes an entity", 1, 1, run_ent_remove},
        {"ent_fire", "NAME [INPUT [PARAMETER]]",
         "Sends an input to an entity; Trigger, unless told otherwise", 1, 6, run_ent_fire},
        {"dump", "NAME", "Emits one state event for an entity, or for `player`", 1, 1, run_dump},
        {"watch", "NAME", "Emits a state event for it every tick", 1, 1, run_watch},
        {"unwatch", "NAME", "Ends a watch", 1, 1, run_watch},
        {"setpos", "X Y Z", "Puts the player's feet there, at rest", 3, 3, run_setpos},
        {"setang", "PITCH YAW", "Aims the player; positive pitch looks down", 2, 3, run_setang},
        {"noclip", "", "Flies, touching nothing; again to walk", 0, 0, run_noclip},
        {"kill", "", "Goes back to the start", 0, 0, run_kill},
        {"play", "SOUNDDEF", "Plays a soundDef or a sound file", 1, 1, run_play},
        {"throw", "[SURFACE|MODEL] [SHAPE] [SIZE]",
         "Throws a new prop; a wooden box, unless told otherwise. A model takes only a scale", 0, 3,
         run_throw},
        {"drop", "[SURFACE|MODEL] [SHAPE] [SIZE]", "Drops a new prop on the spot under the crosshair", 0, 3,
         run_drop}};
    const ConsoleImport *console = game->level.import->console;
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], game);
}
