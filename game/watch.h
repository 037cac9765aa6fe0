/* The state events of `dump` and `watch`. */
#ifndef SCUFF_GAME_WATCH_H
#define SCUFF_GAME_WATCH_H

#include "game/core/entity.h"

typedef ARRAY(EntityRef) WatchList;

void emit_state(Level *level, const Entity *entity);
void watch_set(WatchList *list, Entity *entity, bool wanted);
/* Emits the state of each entity that is watched. */
void watch_tick(Level *level, WatchList *list);

#endif
