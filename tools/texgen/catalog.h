/* Everything that `make textures` makes. */
#ifndef SCUFF_TEXGEN_CATALOG_H
#define SCUFF_TEXGEN_CATALOG_H

#include "tools/texgen/sign.h"

#include <stddef.h>

/* Where a texture goes; they combine. */
enum {
    USE_WORLD = 1, /* maps/showcase.wad */
    USE_PROP = 2,  /* textures/props/NAME.png, NAME being a surface */
    USE_DECAL = 4, /* textures/decals/NAME.png */
    USE_BOTH = USE_WORLD | USE_PROP,
};

typedef struct Recipe {
    const char *name;
    int uses;
    int size; /* pixels a side */
    Painter *painter;
    Style style;
} Recipe;

extern const Recipe texture_recipes[];
extern const size_t texture_recipe_count;

extern const Sign showcase_signs[];
extern const size_t showcase_sign_count;

#endif
