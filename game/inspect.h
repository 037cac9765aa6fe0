/* The rows that the inspector shows for what is under the crosshair. */
#ifndef SCUFF_GAME_INSPECT_H
#define SCUFF_GAME_INSPECT_H

#include "game/core/level.h"
#include "game/links.h"

#define INSPECTION_RANGE 8192.0F /* units */

typedef ARRAY(InspectorRow) InspectorRows;

/* Each adds to the rows. The first takes a sweep that has hit something. */
void inspect_hit(const Level *level, const SweepResult *aim, const EntityLinks *links, InspectorRows *rows);
void inspect_unseen(const Level *level, const Entity *entity, const EntityLinks *links, InspectorRows *rows);

#endif
