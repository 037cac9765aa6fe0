/* Turns what the physics found into events: impacts, scrapes, rolls and splashes; and impacts into damage. */
#ifndef SCUFF_GAME_FEEDBACK_H
#define SCUFF_GAME_FEEDBACK_H

#include "game/entity.h"
#include "game/physics/physics.h"

void feedback_tick(Game *game, const StepResults *results);
/* Ends every scrape and roll. Those that go on start again by themselves. */
void feedback_stop_rubs(Game *game);
/* The pitch of a body's sounds: lower the bigger it is. 1 for the world, or with `snd_sizepitch 0`. */
float feedback_size_pitch(const Game *game, const Body *body);

#endif
