/* The props that maps name: prop_physics, func_physbox and func_pushable. */
#ifndef SCUFF_GAME_PROPS_PROP_CLASSES_H
#define SCUFF_GAME_PROPS_PROP_CLASSES_H

#include "game/core/entity.h"

extern const EntityClass prop_classes[];

#endif
