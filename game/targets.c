#include "game/targets.h"

#include "game/state.h"
#include "lib/core/report.h"

static void report_cut(Game *game, const Entity *at, const char *what, int limit) {
    report_warning(game->diagnostics, "limit", at->keys.place,
                   "the chain of triggers through '%s' is cut at the limit of %d %s", at->targetname, limit,
                   what);
}

/* The entities are listed first, since triggering one may remove or add others of the name. */
static void act_now(Game *game, const char *targetname, bool kills) {
    Targets *targets = &game->targets;
    Entity *first = entity_find(game, targetname, NULL);
    if (!first)
        return;
    if (targets->depth == TRIGGER_DEPTH_LIMIT) {
        report_cut(game, first, "links", TRIGGER_DEPTH_LIMIT);
        return;
    }
    if (targets->count_this_tick > TRIGGERS_PER_TICK_LIMIT)
        return;
    size_t start = targets->stack.count;
    for (Entity *entity = first; entity; entity = entity_find(game, targetname, entity))
        ARRAY_PUSH(targets->stack, entity->ref);
    size_t end = targets->stack.count;
    targets->count_this_tick += (int)(end - start);
    if (targets->count_this_tick > TRIGGERS_PER_TICK_LIMIT)
        report_cut(game, first, "triggers in one tick", TRIGGERS_PER_TICK_LIMIT);
    targets->depth++;
    for (size_t i = start; i < end; i++) {
        Entity *entity = entity_get(game, targets->stack.items[i]);
        if (entity && kills)
            entity_remove(game, entity);
        else if (entity && entity->type->trigger)
            entity->type->trigger(game, entity);
    }
    targets->depth--;
    targets->stack.count = start;
}

static void act(Game *game, const char *targetname, float delay, bool kills) {
    if (!*targetname)
        return;
    if (delay <= 0)
        act_now(game, targetname, kills);
    else if (game->targets.waiting.count < WAITING_TRIGGER_LIMIT)
        ARRAY_PUSH(game->targets.waiting,
                   (WaitingTrigger){game->time + delay, game_intern(game, targetname), kills});
    else if (entity_find(game, targetname, NULL))
        report_cut(game, entity_find(game, targetname, NULL), "waiting triggers", WAITING_TRIGGER_LIMIT);
}

void targets_fire(Game *game, const Entity *entity) {
    float delay = entity_number(game, entity, "delay", 0);
    act(game, entity_text(entity, "killtarget"), delay, true);
    act(game, entity_text(entity, "target"), delay, false);
}

void targets_trigger(Game *game, const char *targetname, float delay) {
    act(game, targetname, delay, false);
}

void targets_tick(Game *game) {
    Targets *targets = &game->targets;
    targets->count_this_tick = 0;
    size_t count = targets->waiting.count, kept = 0;
    for (size_t i = 0; i < targets->waiting.count; i++) {
        WaitingTrigger trigger = targets->waiting.items[i];
        if (i < count && trigger.time < game->time + TICK_SECONDS / 2)
            act_now(game, game_name(game, trigger.target), trigger.kills);
        else
            targets->waiting.items[kept++] = trigger;
    }
    targets->waiting.count = kept;
}

void targets_clear(Targets *targets) {
    ARRAY_FREE(targets->waiting);
    ARRAY_FREE(targets->stack);
    *targets = (Targets){0};
}
