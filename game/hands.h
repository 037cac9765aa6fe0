/* What +use and +attack do: pressing, picking up, carrying, throwing and shooting. */
#ifndef SCUFF_GAME_HANDS_H
#define SCUFF_GAME_HANDS_H

#include "engine/api/game.h"
#include "game/physics/query.h"

#define THROW_SPEED 550.0F /* units/s, for a light prop */

void hands_tick(Game *game, uint32_t buttons);
const Body *hands_carried_body(const Game *game); /* NULL with empty hands */
/* Whether +use would do something. */
bool hands_can_use(Game *game);
/* What is under the crosshair, up to that many units away. */
Sweep hands_aim(Game *game, float range);

#endif
