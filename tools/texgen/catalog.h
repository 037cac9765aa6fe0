/* The catalog lists everything that `make textures` makes. */
#ifndef SCUFF_TEXGEN_CATALOG_H
#define SCUFF_TEXGEN_CATALOG_H

#include "tools/texgen/sign.h"

#include <stddef.h>

/* These flags say where a texture goes, and may be combined. */
enum {
    USE_WORLD = 1, /* It goes into maps/showcase.wad. */
    USE_PROP = 2,  /* It is textures/props/NAME.png, where NAME is a surface. */
    USE_DECAL = 4, /* It is textures/decals/NAME.png. */
    USE_BOTH = USE_WORLD | USE_PROP,
};

typedef struct Recipe {
    const char *name;
    int uses;
    int size; /* Each side has this many pixels. */
    Painter *painter;
    Style style;
} Recipe;

extern const Recipe texture_recipes[];
extern const size_t texture_recipe_count;

extern const Sign showcase_signs[];
extern const size_t showcase_sign_count;

#endif
