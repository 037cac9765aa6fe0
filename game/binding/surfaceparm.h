/* What a texture's material, and a Quake 3 map's surface flags, say that it is made of. */
#ifndef SCUFF_GAME_BINDING_SURFACEPARM_H
#define SCUFF_GAME_BINDING_SURFACEPARM_H

#include "lib/formats/material.h"
#include "lib/surface/surface.h"

typedef struct FaceTraits {
    const MaterialLine *surfaceprop; /* the last such line, which has a name in words[1]; or NULL */
    SurfaceId surface;               /* that the surfaceparms give, or NO_SURFACE */
    const char *parm;                /* the one that gave it */
    Place place;                     /* of that one; no file if it is in the map's flags */
    const char *letter;              /* or NULL */
    bool no_steps;
} FaceTraits;

/* `material` may be NULL. */
FaceTraits face_traits(const SurfaceTable *table, const Material *material, uint32_t surface_flags);

#endif
