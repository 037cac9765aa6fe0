/* Keeps a prop that the hands move from striking, scraping or forcing what is in its way. */
#ifndef SCUFF_GAME_PLAYER_CLEARANCE_H
#define SCUFF_GAME_PLAYER_CLEARANCE_H

#include "game/player/state.h"

#define CLEARANCE 0.3F /* units at which a held prop stops short of a wall */

typedef struct Steered {
    Motion motion;
    bool is_hindered;
} Steered;

/* The motion nearest to `wanted` that the surroundings allow. A brisk swing may knock it against things. */
Steered clearance_steer(Level *level, BodyId id, Motion wanted, const HandSwing *swing);
/* The same for a prop that is being set down: it touches, but too slowly to be heard. */
Steered clearance_land(Level *level, BodyId id, Motion wanted);
/* Slows a prop that is toppling over, all in proportion, by as much as it takes to meet things softly. */
Motion clearance_ease(Level *level, BodyId id, Motion motion, Vec3 ground_velocity);
/* Finds the nearest thing within `reach` units below a prop on which it could come down. */
bool clearance_find_below(Level *level, BodyId id, float reach, Obstacle *below);

#endif
