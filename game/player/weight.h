/* The player as a body of 85 kg: what the props feel of the player, and the player of them. */
#ifndef SCUFF_GAME_PLAYER_WEIGHT_H
#define SCUFF_GAME_PLAYER_WEIGHT_H

#include "game/player/state.h"

#define SOLE_HEIGHT 4.0F /* units */

/* After the player's own move: puts the sole under a player who stands on a prop or has just jumped off one,
 * and takes it away from any other. */
void weight_set_down(Player *player);
/* Takes the sole away, if there is one. Returns the velocity that it had. */
Vec3 weight_lift(Player *player);
/* The units/s at which a prop that the player stands on takes the feet along. */
Vec3 weight_ride(const Player *player);
/* Has a prop in the hands move so in this tick, and the player bear what that takes. */
void weight_move_load(Player *player, const Entity *load, Motion motion);
/* The kg units/s^2 with which the feet press straight on a brush entity, with all that the player carries. On
 * a prop it is 0, since the sole bears on that. */
float weight_on_model(Player *player, const Entity *model);
/* After the physics' step: returns how far the sole went in it. A jump loses what the ground gave way. */
Vec3 weight_follow(Player *player);
/* Trades momentum with the props that are about to hit. Returns the move that keeps the player clear. */
Vec3 weight_take_blows(Player *player);
/* The damage from this tick's impacts, and from a load on the head. */
float weight_damage(Player *player, ContactReports impacts);

#endif
