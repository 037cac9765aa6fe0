/* What the inspector says. */
#ifndef SCUFF_GAME_INSPECT_H
#define SCUFF_GAME_INSPECT_H

#include "game/core/entity.h"

typedef ARRAY(InspectorRow) InspectorRows;

/* Adds what there is to say about the thing under the crosshair. */
void inspect_aim(const Level *level, InspectorRows *rows);

#endif
