/* Finds the floors that things can stand on, and a place from which the player can look at one. */
#ifndef SCUFF_GAME_FLOOR_SPOT_H
#define SCUFF_GAME_FLOOR_SPOT_H

#include "game/core/level.h"

typedef struct FloorSpot {
    Vec3 feet, angles;
    bool needs_flight; /* There is nowhere safe to stand, so only the eye is in the open. */
} FloorSpot;

/* Returns, for each of the map's textures, whether it is on a solid floor that takes its surface from it. The
 * caller frees the array. */
bool *floor_textures(const Level *level);
/* The texture is under the crosshair there. The player fits and stands safely: on it if that can be, and else
 * beside or above it. Returns false if it cannot even be seen. */
bool floor_spot_find(const Level *level, uint32_t texture, FloorSpot *spot);

#endif
