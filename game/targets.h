/* How entities trigger each other: `target`, `killtarget` and `delay`. */
#ifndef SCUFF_GAME_TARGETS_H
#define SCUFF_GAME_TARGETS_H

#include "game/entity.h"
#include "lib/core/memory.h"

/* A chain of triggers is cut, with a warning, where it passes one of these. */
enum { TRIGGER_DEPTH_LIMIT = 64, TRIGGERS_PER_TICK_LIMIT = 100000, WAITING_TRIGGER_LIMIT = 16384 };

typedef struct WaitingTrigger {
    double time;
    NameId target;
    bool kills;
} WaitingTrigger;

typedef struct Targets {
    ARRAY(WaitingTrigger) waiting;
    ARRAY(EntityRef) stack; /* the entities yet to be triggered, by every call under way */
    int depth, count_this_tick;
} Targets;

/* Does what the entity's `target` and `killtarget` ask, after its `delay`. */
void targets_fire(Game *game, const Entity *entity);
/* Triggers all of that name, at once if the delay in seconds is 0. */
void targets_trigger(Game *game, const char *targetname, float delay);
void targets_tick(Game *game);
void targets_clear(Targets *targets);

#endif
