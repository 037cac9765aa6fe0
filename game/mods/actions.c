/* The functions by which a module changes the game. */
#include "game/core/keys.h"
#include "game/entities/follower.h"
#include "game/mods/call.h"
#include "game/mods/import.h"
#include "game/player/player.h"
#include "game/props/prop.h"
#include "lib/core/report.h"

#define MOST_PUSH 1e15F /* It only keeps the numbers finite. */

static Entity *entity_to_move(ModCall *call, const char *function, ModEntity handle, Vec3 *amount,
                              Vec3 *point) {
    Entity *entity = mod_entity_to_change(call, function, handle);
    if (!mod_call_is_finite(call, function, *amount) || !mod_call_is_finite(call, function, *point))
        return NULL;
    *amount = v3_held(*amount, MOST_PUSH);
    *point = v3_held(*point, WORLD_LIMIT);
    return player_of(entity) && player_of(entity)->noclip ? NULL : entity;
}

static void push(ModSelf *self, ModEntity handle, Vec3 impulse, Vec3 point) {
    ModCall *call = mod_call_of(self);
    Entity *entity = entity_to_move(call, "push", handle, &impulse, &point);
    Player *player = player_of(entity);
    if (player)
        player_launch(player, v3_along(player->move.velocity, impulse, 1 / PLAYER_MASS));
    else if (body_is_set(prop_body(entity)))
        physics_push(call->level->physics, prop_body(entity), impulse, point);
}

/* A player who stands is lifted only by a force that outweighs them. */
static void press_player(Player *player, Vec3 force) {
    bool stands = player->move.on_ground && force.z <= PLAYER_MASS * level_gravity(player->level);
    force.z = stands ? 0 : force.z;
    Vec3 velocity = v3_along(player->move.velocity, force, TICK_SECONDS / PLAYER_MASS);
    if (stands)
        player->move.velocity = v3_limit(velocity, level_player_speed_cap(player->level));
    else
        player_launch(player, velocity);
}

static void force(ModSelf *self, ModEntity handle, Vec3 amount, Vec3 point) {
    ModCall *call = mod_call_of(self);
    Entity *entity = entity_to_move(call, "force", handle, &amount, &point);
    if (player_of(entity))
        press_player(player_of(entity), amount);
    else if (body_is_set(prop_body(entity)))
        physics_add_force(call->level->physics, prop_body(entity), amount, point);
}

static bool may_nest(ModCall *call) {
    if (call->depth >= MOD_CALL_DEPTH_LIMIT)
        mod_call_fault(call, "create",
                       arena_format(&call->arena, "with callbacks nested %d deep, which is the limit",
                                    MOD_CALL_DEPTH_LIMIT));
    return call->depth < MOD_CALL_DEPTH_LIMIT;
}

/* Returns no keys, with an error, if the words do not come in pairs. */
static EntityKeys keys_from(ModCall *call, Vec3 origin, const char *const *words) {
    size_t count = 0;
    while (words && count + 1 < ENTITY_KEY_LIMIT && words[2 * count] && words[2 * count + 1])
        count++;
    if (words && words[2 * count]) {
        mod_call_fault(call, "create", "with a key that has no value, or with too many keys");
        return (EntityKeys){0};
    }
    Place place = call->entity->keys.place;
    EntityKey *keys = ARENA_NEW(&call->arena, EntityKey, count + 1);
    for (size_t i = 0; i < count; i++)
        keys[i] = (EntityKey){words[2 * i], words[2 * i + 1], place};
    keys[count] = (EntityKey){
        "origin", arena_format(&call->arena, "%.9g %.9g %.9g", origin.x, origin.y, origin.z), place};
    return (EntityKeys){keys, count + 1, place};
}

static ModEntity create(ModSelf *self, const char *classname, Vec3 origin, const char *const *words) {
    ModCall *call = mod_call_of(self);
    Level *level = call->level;
    if (!mod_call_may_act(call, "create") || !mod_call_has_text(call, "create", classname) ||
        !mod_call_is_finite(call, "create", origin) || !may_nest(call))
        return 0;
    const EntityClass *type = class_find(level->classes, classname);
    if (!type)
        mod_call_fault(call, "create", arena_format(&call->arena, "for the unknown class '%s'", classname));
    EntityKeys keys = keys_from(call, origin, words);
    Entity *entity = type && keys.count ? entity_spawn(level, type, &keys) : NULL;
    entity_link(level, entity);
    if (!entity || entity->is_removed)
        return 0;
    prop_finish(level, entity);
    return mod_handle(level, entity);
}

static void remove_entity(ModSelf *self, ModEntity handle) {
    const ModCall *call = mod_call_of(self);
    Entity *entity = mod_entity_to_change(call, "remove", handle);
    if (entity)
        entity_remove(call->level, entity);
}

static void fire(ModSelf *self, const char *name, ModEntity activator, float value) {
    ModCall *call = mod_call_of(self);
    if (!mod_call_may_act(call, "fire") || !mod_call_has_text(call, "fire", name) ||
        !mod_call_is_finite(call, "fire", v3(value, 0, 0)))
        return;
    const OutputDef *output = class_find_output(call->entity->type, name);
    if (!output)
        mod_call_fault(
            call, "fire",
            arena_format(&call->arena, "for the output '%s', which the class does not list", name));
    else if (output->value)
        output_fire_value(call->level, call->entity, output, mod_entity(call, activator), value);
    else
        output_fire(call->level, call->entity, output, mod_entity(call, activator));
}

static void send_input(ModSelf *self, ModEntity handle, const char *input, const char *parameter) {
    static const OutputDef sent = {"send", NULL, ""};
    ModCall *call = mod_call_of(self);
    Level *level = call->level;
    const Entity *to = mod_entity_to_change(call, "send", handle);
    if (!to || !mod_call_has_text(call, "send", input))
        return;
    if (!class_find_input(to->type, input)) {
        mod_call_fault(
            call, "send",
            arena_format(&call->arena, "for a %s, which has no input '%s'", to->type->info.name, input));
        return;
    }
    Connection connection = {.output = &sent,
                             .target = {.kind = TARGET_ONE, .text = to->name, .one = to->ref},
                             .input = level_intern(level, input),
                             .parameter = level_intern(level, parameter ? parameter : ""),
                             .place = call->entity->keys.place};
    Message message = message_from(call->entity, &connection, call->entity);
    message_post(level, &message);
}

static SoundId sound_named(const ModCall *call, const char *name) {
    return *name ? level_sound(call->level, name, call->entity->keys.place) : NO_SOUND;
}

static void play(ModSelf *self, const char *name) {
    const ModCall *call = mod_call_of(self);
    const Entity *entity = call->entity;
    if (!mod_call_may_act(call, "play") || !mod_call_has_text(call, "play", name))
        return;
    SoundId sound = sound_named(call, name);
    if (sound != NO_SOUND)
        emit_sound(call->level, EVENT_SOUND, entity, mod_position(call->level, entity),
                   entity_main_surface(call->level, entity), sound, 1);
}

static void loop(ModSelf *self, const char *name) {
    const ModCall *call = mod_call_of(self);
    Entity *entity = call->entity;
    if (!mod_call_may_act(call, "loop") || !mod_call_has_text(call, "loop", name) || entity->is_removed)
        return;
    SoundId sound = sound_named(call, name);
    if (!entity_is_prop(entity)) /* Every other base is a follower, which sets the loop again as it goes. */
        ((Follower *)entity->state)->noise = sound;
    loop_set_own(call->level, entity, sound);
}

static void show_message(ModSelf *self, const char *text) {
    const ModCall *call = mod_call_of(self);
    if (mod_call_may_act(call, "message") && mod_call_has_text(call, "message", text))
        emit_message(call->level, call->entity, text);
}

static void warn(ModSelf *self, const char *text) {
    const ModCall *call = mod_call_of(self);
    if (mod_call_has_text(call, "warn", text))
        report_warning(call->level->diagnostics, "class-warning", call->entity->keys.place, "%s: %s",
                       call->entity->type->info.name, text);
}

static float random_number(ModSelf *self, float low, float high) {
    const ModCall *call = mod_call_of(self);
    return mod_call_may_act(call, "random") ? random_between(&call->level->random, low, high) : low;
}

void mod_import_add_actions(ModImport *import) {
    import->push = push;
    import->force = force;
    import->create = create;
    import->remove = remove_entity;
    import->fire = fire;
    import->send = send_input;
    import->play = play;
    import->loop = loop;
    import->message = show_message;
    import->warn = warn;
    import->random = random_number;
}
