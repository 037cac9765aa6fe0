/* Breaking: func_breakable, and what it shares with props that have health. */
#ifndef SCUFF_GAME_BREAKABLE_H
#define SCUFF_GAME_BREAKABLE_H

#include "game/entity.h"

extern const EntityClass breakable_classes[];

/* Takes the damage off its health. If that runs out, it breaks into debris and fires its targets. */
void breakable_hurt(Game *game, Entity *entity, const Damage *damage);

#endif
