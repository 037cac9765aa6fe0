/* The parts of a body that are meshes: their colliders, their weight, and what they are made of where. */
#ifndef SCUFF_PHYSICS_MESH_PART_H
#define SCUFF_PHYSICS_MESH_PART_H

#include "lib/physics/assembly.h"
#include "lib/physics/collision/mesh_shape.h"

struct MeshPart {
    MeshPart *next; /* of the same body */
    MeshShape *shape;
    const PieceShapes *pieces;
    float scale;
    bool has_many_surfaces;
    SurfaceId surfaces[]; /* by material */
};

void mesh_part_add(Physics *physics, Assembly *assembly, const PartDef *def);
/* Adds to Physics.shares. */
void mesh_part_list_shares(Physics *physics, const PartDef *def);
/* These take a whole list, which may be empty. */
bool mesh_parts_are_same(const MeshPart *a, const MeshPart *b);
void mesh_parts_free(MeshPart *parts);

/* The material at a point on the collider, or NO_MATERIAL if it is not of a mesh. It is not for threads. */
uint32_t collider_material(const Collider *collider, Vec3 point);
/* The surface at a point on the collider, where it faces that way. */
SurfaceId collider_surface_at(const Physics *physics, const Collider *collider, Vec3 point, Vec3 outward);

#endif
