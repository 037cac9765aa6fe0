/* Unseen volumes that act when the player is in them. */
#include "game/map_classes.h"

enum {
    NOT_BY_TOUCH = 1,
    NOT_BY_PLAYER = 2,
    FIRES_ONCE = 1,
    HURTS_NO_PLAYER = 8,
    HURTS_SLOWLY = 16,
    ONLY_BY_TRIGGER = 2
};

#define MESSAGE_SECONDS 3.0

typedef struct Trigger {
    double next_time; /* at which it may act again */
    bool is_off, has_fired, is_once;
    uint64_t started_in_until; /* the last tick of those, from the first on, that the player has been in it */
} Trigger;

bool trigger_spawn(Game *game, Entity *self) {
    self->look.visible = false;
    entity_set_solidity(game, self, SOLID_TRIGGER);
    return true;
}

/* If it may act now, keeps it from acting again for so many seconds. */
static bool take_turn(const Game *game, Trigger *trigger, double seconds) {
    if (trigger->is_off || game->time + TICK_SECONDS / 2 < trigger->next_time)
        return false;
    trigger->next_time = game->time + seconds;
    return true;
}

/* A Quake trigger with health is a solid, unseen target for shots. */
static bool spawn_multiple(Game *game, Entity *self) {
    trigger_spawn(game, self);
    if (game->map->family == MAP_QUAKE && self->health > 0)
        entity_set_solidity(game, self, SOLID_WALL);
    return true;
}

static bool spawn_once(Game *game, Entity *self) {
    ((Trigger *)self->state)->is_once = true;
    return spawn_multiple(game, self);
}

static void fire(Game *game, Entity *self) {
    Trigger *trigger = self->state;
    if (!take_turn(game, trigger, TICK_SECONDS))
        return;
    float usual = by_family(game, 0.2F, 0.2F, 0.5F);
    bool is_last = trigger->is_once || entity_number(game, self, "wait", 0) < 0;
    trigger->next_time = game->time + maxf(entity_varied_wait(game, self, usual), TICK_SECONDS);
    const char *message = entity_text(self, "message");
    emit_message(game, self,
                 !*message && text_equal(self->type->info.name, "trigger_secret") ? "A secret place!"
                                                                                  : message);
    if (is_last)
        entity_remove(game, self);
    targets_fire(game, self);
}

/* With an angle, Quake's acts only on a player who faces that way. */
static void touch_multiple(Game *game, Entity *self) {
    bool faces_away = game->map->family == MAP_QUAKE && self->angles.y != 0 &&
                      v3_dot(entity_direction(self), player_view_direction(&game->player)) < 0;
    if (self->solidity == SOLID_TRIGGER && !faces_away &&
        !has_flag(game, self, NOT_BY_TOUCH, NOT_BY_PLAYER, 0))
        fire(game, self);
}

static void damage_multiple(Game *game, Entity *self, const Damage *damage) {
    (void)damage;
    fire(game, self);
}

static bool spawn_hurt(Game *game, Entity *self) {
    ((Trigger *)self->state)->is_off = has_flag(game, self, 0, 2, 1);
    return trigger_spawn(game, self);
}

static void toggle(Game *game, Entity *self) {
    (void)game;
    ((Trigger *)self->state)->is_off ^= true;
}

/* GoldSrc's damage is by the second; the others' by the blow. */
static void touch_hurt(Game *game, Entity *self) {
    Trigger *trigger = self->state;
    float seconds = by_family(game, 1, 0.5F, self->spawnflags & HURTS_SLOWLY ? 1 : 0.1F);
    if (has_flag(game, self, 0, HURTS_NO_PLAYER, 0) || !take_turn(game, trigger, seconds))
        return;
    player_hurt(game,
                entity_nonzero(game, self, "dmg", by_family(game, 5, 0, 5)) * by_family(game, 1, seconds, 1));
    bool is_spent = trigger->has_fired && has_flag(game, self, 0, FIRES_ONCE, 0);
    trigger->has_fired = true;
    if (!is_spent)
        targets_fire(game, self);
}

static void touch_friction(Game *game, Entity *self) {
    game->player.friction_scale = clampf(entity_number(game, self, "modifier", 15) / 100, 0, 10);
}

static void touch_gravity(Game *game, Entity *self) {
    game->player.gravity_scale = clampf(entity_nonzero(game, self, "gravity", 1), -100, 100);
}

static void change_level(Game *game, Entity *self) {
    const char *name = entity_text(self, "map");
    const Content *content = game->import->content;
    Arena arena = {0};
    if (take_turn(game, self->state, MESSAGE_SECONDS)) {
        if (content->exists(content->context, arena_format(&arena, "maps/%s.bsp", name), CONTENT_ALL))
            game->import->change_map(game->import->host, name);
        else
            emit_message(game, self,
                         arena_format(&arena,
                                      "This way leads to the map '%.64s', which is not in the game folders",
                                      name));
    }
    arena_free(&arena);
}

/* GoldSrc's maps lead back as well as on, and the player may start in the way back. */
static void touch_exit(Game *game, Entity *self) {
    Trigger *trigger = self->state;
    if (game->tick <= trigger->started_in_until + 1)
        trigger->started_in_until = game->tick;
    else if (!has_flag(game, self, 0, ONLY_BY_TRIGGER, 0))
        change_level(game, self);
}

static const KeyInfo once_keys[] = {{"message", KEY_TEXT, "", "Shown to the player", NULL},
                                    {"spawnflags", KEY_FLAGS, "0", "", "2=Not by the player"},
                                    {0}};
static const KeyInfo multiple_keys[] = {
    {"wait", KEY_NUMBER, "0.2", "Seconds before it can act again; -1 is never", NULL}, {0}};
static const KeyInfo hurt_keys[] = {
    {"dmg", KEY_NUMBER, "10", "Damage a second; a negative number heals", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Triggers its target only once|2=Starts off|8=Not the player"},
    {0}};
static const KeyInfo friction_keys[] = {{"modifier", KEY_NUMBER, "15", "Percent of the usual grip", NULL},
                                        {0}};
static const KeyInfo gravity_keys[] = {{"gravity", KEY_NUMBER, "1", "Times the usual", NULL}, {0}};
static const KeyInfo exit_keys[] = {{"map", KEY_TEXT, "", "The next map's name", NULL},
                                    {"spawnflags", KEY_FLAGS, "0", "", "2=Only when triggered"},
                                    {0}};

#define TRIGGER(name, help, ...)                                                                             \
    .info = {name, help, true, {name_keys, __VA_ARGS__}}, .state_size = sizeof(Trigger)
#define FIRES .trigger = fire, .touch = touch_multiple, .damage = damage_multiple

const EntityClass trigger_classes[] = {
    {TRIGGER("trigger_once", "Triggers its target when the player first enters it", target_keys, once_keys),
     .spawn = spawn_once, FIRES},
    {TRIGGER("trigger_multiple", "Triggers its target again and again while the player is in it", target_keys,
             once_keys, multiple_keys),
     .spawn = spawn_multiple, FIRES},
    {TRIGGER("trigger_secret", "A trigger_once that says that a secret is found", target_keys, once_keys),
     .spawn = spawn_once, FIRES},
    {TRIGGER("trigger_hurt", "Hurts the player; triggering turns it on and off", target_keys, hurt_keys),
     .spawn = spawn_hurt, .trigger = toggle, .touch = touch_hurt},
    {TRIGGER("func_friction", "Scales the player's grip on the ground", friction_keys),
     .spawn = trigger_spawn, .touch = touch_friction},
    {TRIGGER("trigger_gravity", "Sets the player's gravity from then on", gravity_keys),
     .spawn = trigger_spawn, .touch = touch_gravity},
    {TRIGGER("trigger_changelevel", "Leads to another map", exit_keys), .spawn = trigger_spawn,
     .trigger = change_level, .touch = touch_exit},
    {.info.name = NULL}};
