/* What a family's maps have in common, compiled or not. */
#ifndef SCUFF_WORLD_FAMILIES_H
#define SCUFF_WORLD_FAMILIES_H

#include "engine/world/world.h"

enum { FOG_LIMIT = 256 };

/* A texture that was not found is taken to have this size. */
#define STAND_IN_IMAGE ((WorldImage){.width = 64, .height = 64})

/* These are among Quake 3's surface flags. */
enum { FLAG_SKY = 0x4, FLAG_LADDER = 0x8, FLAG_NO_DRAW = 0x80, FLAG_NOT_SOLID = 0x4000 };

/* Sets the family, and the size of its player. */
void map_set_family(Map *map, MapFamily family);
/* In Quake and GoldSrc maps, a texture's name says what it is. The result points at the name. */
MapTexture texture_by_name(const char *name, MapFamily family);

#endif
