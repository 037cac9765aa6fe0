/* Gives the physics a map and its surfaces, in the library's own terms. */
#ifndef SCUFF_GAME_BINDING_PHYSICS_WORLD_H
#define SCUFF_GAME_BINDING_PHYSICS_WORLD_H

#include "game/binding/surface_set.h"
#include "lib/physics/physics.h"

/* What decides the values of a pair of surfaces. The physics reads it during each step. */
typedef struct PairRule {
    const SurfaceTable *table;
    bool product_restitution; /* This is `phys_restitution product`. */
} PairRule;

PhysicsMap physics_map_of(const Map *map);
/* The arena holds what the result points to, and is needed only until the physics has taken it. */
PhysicsSurfaces physics_surfaces_of(Arena *arena, const SurfaceSet *set, PairRule *rule);

#endif
