/* The base of a mod's class that names none: a place and a direction, which may ride on a mover. */
#ifndef SCUFF_GAME_MODS_POINT_H
#define SCUFF_GAME_MODS_POINT_H

#include "game/core/entity.h"

extern const EntityClass point_base;

#endif
