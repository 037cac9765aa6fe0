/* Entities that only pass triggers on; and what stands in for the parts of a game that Scuff lacks. */
#include "game/map_classes.h"

enum { ONLY_ONCE = 1, OVERLAPS = 1, NOT_ON_NORMAL_SKILL = 512 };

#define START_SECONDS 0.1 /* after which a map's own triggers go off */
#define PICKUP_REACH 32.0F

static void relay(Game *game, Entity *self) {
    emit_message(game, self, entity_text(self, "message"));
    if (has_flag(game, self, 0, ONLY_ONCE, 0))
        entity_remove(game, self);
    targets_fire(game, self);
}

static void fire(Game *game, Entity *self) {
    targets_fire(game, self);
}

static bool start_soon(Game *game, Entity *self) {
    self->next_think = game->time + START_SECONDS;
    return true;
}

static void fire_and_go(Game *game, Entity *self) {
    entity_remove(game, self);
    targets_fire(game, self);
}

static void start_delay(Game *game, Entity *self) {
    bool has_delay = *entity_text(self, "delay"); /* which targets_fire adds */
    self->next_think = game->time + (has_delay ? 0 : entity_varied_wait(game, self, 1));
}

static void count(Game *game, Entity *self) {
    float *counted = self->state;
    if (++*counted < entity_nonzero(game, self, "count", 2))
        return;
    emit_message(game, self, entity_text(self, "message"));
    fire_and_go(game, self);
}

static bool is_managers_own(const char *key) {
    static const char *const own[] = {"classname", "targetname", "origin", "angles",
                                      "angle",     "spawnflags", "wait"};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (text_equal(key, own[i]))
            return true;
    return key[0] == '_';
}

/* Each other key is a target, with its delay. Editors tell repeats apart as name#1, name#2. */
static void manage(Game *game, Entity *self) {
    double *busy_until = self->state;
    if (game->time + TICK_SECONDS / 2 < *busy_until && !(self->spawnflags & OVERLAPS))
        return;
    Arena arena = {0};
    for (size_t i = 0; i < self->keys.count; i++) {
        const EntityKey *key = &self->keys.keys[i];
        float delay;
        if (is_managers_own(key->name) || !str_to_float(str_trim(str_of(key->value)), &delay))
            continue;
        *busy_until = fmax(*busy_until, game->time + delay);
        targets_trigger(game, arena_string(&arena, (Str){key->name, strcspn(key->name, "#")}), delay);
    }
    arena_free(&arena);
}

bool map_leaves_out(const Game *game, const EntityKeys *keys) {
    Str name = str_of(entity_keys_text(keys, "classname"));
    if (str_starts_with(name, "info_player") || str_starts_with(name, "prop_") ||
        str_starts_with(name, "phys_"))
        return false;
    float flags;
    if (game->map->family == MAP_QUAKE && str_to_float(str_of(entity_keys_text(keys, "spawnflags")), &flags))
        return (uint32_t)clampf(flags, 0, 1e9F) & NOT_ON_NORMAL_SKILL;
    return game->map->family == MAP_QUAKE3 && text_equal(entity_keys_text(keys, "notfree"), "1");
}

static void await_player(Game *game, Entity *self) {
    self->next_think = 0;
    if (player_is_in(game, bounds_around(self->origin, v3_splat(PICKUP_REACH))))
        fire_and_go(game, self);
}

/* GoldSrc's monsters name what their death triggers in other keys; their `target` is a path. */
static bool triggers_by_death(const EntityKeys *keys) {
    return text_equal(entity_keys_text(keys, "TriggerCondition"), "4");
}

static void die(Game *game, Entity *self) {
    if (game->map->family != MAP_GOLDSRC)
        fire_and_go(game, self);
    else if (triggers_by_death(&self->keys))
        targets_trigger(game, entity_text(self, "TriggerTarget"), 0);
}

const EntityClass *stand_in_for(const EntityKeys *keys) {
    static const EntityClass monster = {.info.name = "monster", .spawn = start_soon, .think = die};
    static const EntityClass pickup = {.info.name = "pickup", .spawn = start_soon, .think = await_player};
    Str name = str_of(entity_keys_text(keys, "classname"));
    if (!*entity_keys_text(keys, "target") && !*entity_keys_text(keys, "killtarget") &&
        !triggers_by_death(keys))
        return NULL;
    if (str_starts_with(name, "monster_"))
        return &monster;
    return str_starts_with(name, "item_") || str_starts_with(name, "weapon_") ||
                   str_starts_with(name, "ammo_")
               ? &pickup
               : NULL;
}

static const KeyInfo message_keys[] = {{"message", KEY_TEXT, "", "Shown to the player", NULL}, {0}};
static const KeyInfo relay_keys[] = {{"spawnflags", KEY_FLAGS, "0", "", "1=Only once"}, {0}};
static const KeyInfo delay_keys[] = {{"wait", KEY_NUMBER, "1", "Seconds, if there is no delay", NULL}, {0}};
static const KeyInfo counter_keys[] = {{"count", KEY_NUMBER, "2", "How often it must be triggered", NULL},
                                       {0}};
static const KeyInfo manager_keys[] = {{"spawnflags", KEY_FLAGS, "0", "", "1=Can start again while it runs"},
                                       {0}};

const EntityClass relay_classes[] = {
    {.info =
         {"trigger_relay", "Passes a trigger on", false, {name_keys, target_keys, message_keys, relay_keys}},
     .trigger = relay},
    {.info = {"target_relay", "Quake 3's name for a trigger_relay", false, {name_keys, target_keys}},
     .trigger = relay},
    {.info = {"target_delay",
              "Passes a trigger on later; another meanwhile starts the time afresh",
              false,
              {name_keys, target_keys, delay_keys}},
     .think = fire,
     .trigger = start_delay},
    {.info = {"trigger_counter",
              "Triggers its target once it has been triggered often enough",
              false,
              {name_keys, target_keys, message_keys, counter_keys}},
     .state_size = sizeof(float),
     .trigger = count},
    {.info = {"trigger_auto", "Triggers its target when the map starts", false, {target_keys}},
     .spawn = start_soon,
     .think = fire_and_go},
    {.info = {"trigger_always", "Quake 3's name for a trigger_auto", false, {target_keys}},
     .spawn = start_soon,
     .think = fire_and_go},
    {.info = {"multi_manager",
              "Triggers many: add a key for each target's name, with its delay in seconds",
              false,
              {name_keys, manager_keys}},
     .state_size = sizeof(double),
     .trigger = manage},
    {.info.name = NULL}};
