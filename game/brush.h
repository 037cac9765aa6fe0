/* Brush entities: how a model stands in the world, and how it carries and pushes things when it moves. */
#ifndef SCUFF_GAME_BRUSH_H
#define SCUFF_GAME_BRUSH_H

#include "game/entity.h"

/* Reads the `model` key, as entity_spawn does for brush classes. False, reported, if there is none. */
bool brush_read_model(Game *game, Entity *entity);
/* May be called again at any time. It leaves Look.visible alone, which starts as true. */
void entity_set_solidity(Game *game, Entity *entity, Solidity solidity);
/* Makes its faces carry what touches them, as a conveyor's do. Also takes up a change of its surface. */
void entity_set_belt(Game *game, Entity *entity, Vec3 velocity);

/* Puts it somewhere at once, whatever is in the way. */
void entity_place(Game *game, Entity *entity, Vec3 origin, Quat rotation);
/* Moves it there over this tick, from a `think`. It carries the player and props, and pushes them aside.
 * Returns NULL if it moved. Otherwise it stays, and the result is the player, who would be crushed, or the
 * world, which stands for a prop that it squeezed in the last tick. Trying again forces its way through a
 * prop. */
Entity *entity_move(Game *game, Entity *entity, Vec3 origin, Quat rotation);
bool entity_has_moved(const Game *game, const Entity *entity); /* by entity_move, in the last tick */

/* Where it is in the world: around its model or body, or just its origin. */
Bounds entity_bounds(const Game *game, const Entity *entity);
/* Whether an upright box is in any of its model's solids, whatever their contents. */
bool entity_overlaps(const Game *game, const Entity *entity, Bounds box);
/* Its own surface, else that of most of its faces. */
SurfaceId entity_main_surface(const Game *game, const Entity *entity);

#endif
