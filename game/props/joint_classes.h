/* The joints that maps name, from phys_ballsocket to phys_keepupright. */
#ifndef SCUFF_GAME_PROPS_JOINT_CLASSES_H
#define SCUFF_GAME_PROPS_JOINT_CLASSES_H

#include "game/core/entity.h"

extern const EntityClass joint_classes[];

#endif
