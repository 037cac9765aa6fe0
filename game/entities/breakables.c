/* Walls that break. */
#include "game/core/brush.h"
#include "game/entities/classes.h"
#include "game/entities/family.h"
#include "game/props/breaking.h"

enum { ONLY_BY_TRIGGER = 1, BY_TOUCH = 2, BY_PRESSURE = 4 };
#define TOUCH_DAMAGE_PER_SPEED 0.01F /* as in GoldSrc */
#define TOUCH_DEBRIS_SHARE 0.5F      /* of the player's velocity */
#define PRESSURE_SECONDS 0.1F        /* if it has no `delay` */

typedef struct Breakable {
    EntityRef presser; /* It stood on the wall, which is about to give way. */
} Breakable;

static bool spawn_breakable(Level *level, Entity *self) {
    entity_set_solidity(level, self, SOLID_WALL);
    return true;
}

static void give_way(Level *level, Entity *self) {
    const Breakable *breakable = self->state;
    breaking_shatter(level, self, v3(0, 0, 0), entity_get(level, breakable->presser));
}

static void damage_breakable(Level *level, Entity *self, const Damage *damage) {
    if (!(self->spawnflags & ONLY_BY_TRIGGER))
        breaking_hurt(level, self, damage);
}

static void touch_breakable(Level *level, Entity *self, Entity *other) {
    const Player *player = player_of(other);
    if (!player || self->spawnflags & ONLY_BY_TRIGGER)
        return;
    if (self->spawnflags & BY_TOUCH && !self->is_unbreakable &&
        v3_length(player->velocity_before) * TOUCH_DAMAGE_PER_SPEED >= self->health) {
        breaking_shatter(level, self, v3_scale(player->velocity_before, TOUCH_DEBRIS_SHARE), other);
    } else if (self->spawnflags & BY_PRESSURE && entity_get(level, player->ground) == self &&
               self->next_think == NEVER) {
        ((Breakable *)self->state)->presser = other->ref;
        self->next_think = level->time + maxf(entity_number(level, self, "delay", 0), PRESSURE_SECONDS);
    }
}

static const InputDef breakable_inputs[] = {{"Break", NULL, breaking_input}, {0}};

static const KeyInfo breakable_keys[] = {
    {"health", KEY_NUMBER, "1", "The damage that breaks it; a shot does 25", NULL},
    {"explodemagnitude", KEY_NUMBER, "0", "The damage of the blast when it breaks", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Only by trigger|2=By running into it|4=By standing on it"},
    {0}};

const EntityClass breakable_classes[] = {
    {.info = {"func_breakable",
              "A wall that breaks into debris when hurt or triggered. Glass, unless a key says otherwise",
              true,
              {name_keys, made_of_keys, breakable_keys, target_keys, render_keys}},
     .material = "0",
     .state_size = sizeof(Breakable),
     .spawn = spawn_breakable,
     .think = give_way,
     .inputs = breakable_inputs,
     .trigger = breaking_input,
     .touch = touch_breakable,
     .damage = damage_breakable},
    {.info.name = NULL}};
