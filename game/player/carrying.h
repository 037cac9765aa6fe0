/* Holding a prop in front of the view, turning it, and throwing it. */
#ifndef SCUFF_GAME_PLAYER_CARRYING_H
#define SCUFF_GAME_PLAYER_CARRYING_H

#include "game/player/state.h"

#define THROW_SPEED 550.0F /* units/s, for a light prop */

void carrying_begin(Player *player, const Entity *prop);
/* While +rotate is held, the command's turn is the prop's. Returns what is left of it for the view. */
Vec3 carrying_turn(Player *player, const UserCommand *command);
/* Call it after the player's move. It lets go of a prop that has been left behind. */
void carrying_tick(Player *player, Entity *prop);
/* Call it with the impacts of the physics' step. */
void carrying_feel(Player *player, ContactReports impacts);
void carrying_put_down(Player *player, Entity *prop);
void carrying_throw(Player *player, Entity *prop);
/* Puts what is carried where it is held, once the player has been teleported. */
void carrying_bring_along(Player *player);

#endif
