/* Joints between props: phys_ballsocket, phys_hinge, phys_slideconstraint and phys_constraint. */
#ifndef SCUFF_GAME_PROPS_CONSTRAINT_H
#define SCUFF_GAME_PROPS_CONSTRAINT_H

#include "game/core/entity.h"

extern const EntityClass constraint_classes[];

#endif
