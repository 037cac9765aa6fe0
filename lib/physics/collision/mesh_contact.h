/* A convex shape against the polygons of a map model, with no bumps where they join. */
#ifndef SCUFF_COLLISION_MESH_CONTACT_H
#define SCUFF_COLLISION_MESH_CONTACT_H

#include "lib/physics/collision/manifold.h"
#include "lib/physics/physics.h"

enum { MESH_MANIFOLD_LIMIT = 12 };

/* All in the model's space. */
typedef struct MeshQuery {
    const PhysicsMap *map;
    uint32_t model;
    const uint32_t *polygons; /* those that may be near */
    size_t polygon_count;
    const Convex *shape;
    Vec3 motion;              /* in this tick, if nothing stops it */
    Vec3 sag;                 /* the part of that which its footing will stop */
    float speculative_margin; /* how much further it may get, in any direction */
    Vec3 anchor;              /* a point of its body that is known to be in the open */
} MeshQuery;

/* One manifold for each direction in which the shape is held. Returns how many. */
int mesh_contacts(const MeshQuery *query, Manifold manifolds[MESH_MANIFOLD_LIMIT]);

#endif
