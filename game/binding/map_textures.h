/* Which of a map's textures want a rule, and which of them matter most. */
#ifndef SCUFF_GAME_BINDING_MAP_TEXTURES_H
#define SCUFF_GAME_BINDING_MAP_TEXTURES_H

#include "game/binding/surface_set.h"

/* Returns whether it can be seen and touched. */
bool texture_is_in_play(const MapTexture *texture);
/* Returns whether it is in play, and yet nothing says what it is made of. */
bool texture_lacks_rule(const Map *map, const SurfaceSet *set, uint32_t texture);
/* Returns the indices of a map's textures, sorted by most floor, then most area, then name. The caller frees
 * them. */
uint32_t *textures_by_floor_area(const Map *map);

#endif
