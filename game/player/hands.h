/* What +use and +attack do: pressing, picking up, letting go and shooting. */
#ifndef SCUFF_GAME_PLAYER_HANDS_H
#define SCUFF_GAME_PLAYER_HANDS_H

#include "game/player/state.h"

/* What is in reach of empty hands. */
typedef struct Reach {
    Entity *entity; /* what +use would press or pick up, or NULL */
    bool can_use;
    uint32_t flags; /* as in View.hands */
    float mass;     /* kg */
} Reach;

void hands_tick(Player *player, uint32_t buttons);

/* What +use would do, or why it would not. */
Reach hands_reach(Player *player);
/* Whether +use is still held, with the entity in reach. */
bool hands_are_using(const Player *player, const Entity *entity);
/* What is under the crosshair, up to that many units away. */
SweepResult hands_aim(Player *player, float range);

#endif
