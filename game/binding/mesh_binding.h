/* Gives each material of a model its surface, as a face gets one: by the material's name, then by its
 * image's, then by the name of the model's file. */
#ifndef SCUFF_GAME_BINDING_MESH_BINDING_H
#define SCUFF_GAME_BINDING_MESH_BINDING_H

#include "game/binding/surface_set.h"
#include "lib/core/mesh.h"

typedef struct MeshBinding {
    SurfaceId *surfaces;      /* There is one for each of the mesh's materials. */
    TextureBinding *bindings; /* These say why. BOUND_BY_DEFAULT is a material that nothing names. */
    SurfaceId main_surface;   /* It covers the most area. */
} MeshBinding;

/* The result is in the arena, and borrows from the set. */
MeshBinding mesh_bind(Arena *arena, const SurfaceSet *set, MaterialLibrary *materials, const Mesh *mesh,
                      DiagnosticSink diagnostics);

/* Returns MODEL:MATERIAL, by which a rule that ends in `only` names one material of one model. A material
 * with no name goes by its number, from 1. */
const char *mesh_material_rule_name(Arena *arena, const Mesh *mesh, uint32_t material);

/* Returns the surface that covers the most of the mesh, given one for each of its materials. */
SurfaceId mesh_main_surface(const Mesh *mesh, const SurfaceId *surfaces);

#endif
