/* What a texture's material, and a Quake 3 map's surface flags, say that it is made of. */
#ifndef SCUFF_SURFACE_SURFACEPARM_H
#define SCUFF_SURFACE_SURFACEPARM_H

#include "lib/core/repeats.h"
#include "lib/formats/material.h"
#include "lib/surface/surface.h"

typedef struct FaceTraits {
    SurfaceId surface; /* The surfaceparms give this surface, or NO_SURFACE. */
    Str parm;          /* This surfaceparm gave the surface. */
    /* This is that surfaceparm's place. It has no file if it came from the map's flags. */
    Place place;
    const char *letter; /* The surfaceparms give this letter, or NULL. */
    bool no_steps;
} FaceTraits;

/* `material` may be NULL. Words that mean nothing are reported to `unknown_words`. */
FaceTraits face_traits(const SurfaceTable *table, const Material *material, uint32_t surface_flags,
                       Repeats *unknown_words);

#endif
