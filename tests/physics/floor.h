/* A map made by hand for the physics alone: a floor at height 0 whose two halves meet at x = 0, and beyond
 * y = 500 a pool that is 100 units deep. */
#ifndef SCUFF_TESTS_PHYSICS_FLOOR_H
#define SCUFF_TESTS_PHYSICS_FLOOR_H

#include "lib/physics/physics.h"

enum { WEST_TEXTURE, EAST_TEXTURE };
enum { WEST = 1, EAST, WOOD, RUBBER, WATER, FLOOR_SURFACE_COUNT };

#define FLOOR_GRAVITY 800.0F
#define POOL_LEVEL 100.0F
/* Every pair has this friction, and no restitution unless it has RUBBER in it. */
#define FLOOR_FRICTION 0.5F
#define RUBBER_RESTITUTION 0.75F

PhysicsMap floor_map(void);
/* It validates itself after each step. */
Physics *floor_open(void);
/* Makes a body of one part. Both are owned by {number, 1}. */
BodyId floor_add(Physics *physics, uint32_t number, Shape shape, float size, SurfaceId surface, Vec3 origin);

#endif
