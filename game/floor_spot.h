/* Finds a place from which the player can look at a floor. */
#ifndef SCUFF_GAME_FLOOR_SPOT_H
#define SCUFF_GAME_FLOOR_SPOT_H

#include "game/core/level.h"

typedef struct FloorSpot {
    Vec3 feet, angles;
} FloorSpot;

/* The player fits there, stands safely, and has the texture under the crosshair: on it if that can be, and
 * else beside or above it. Returns false if there is no such place. */
bool floor_spot_find(const Level *level, uint32_t texture, FloorSpot *spot);

#endif
