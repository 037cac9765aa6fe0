/* The catalog lists everything that `make textures` makes. */
#ifndef SCUFF_TEXGEN_CATALOG_H
#define SCUFF_TEXGEN_CATALOG_H

#include "tools/texgen/sign.h"

#include <stddef.h>

/* These flags say where a texture goes, and may be combined. */
enum {
    USE_WORLD = 1, /* It goes into its map's WAD. */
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

/* Every WAD has these. The compilers know them by name, and the game does not draw them. */
#define TOOL(name, color)                                                                                    \
    { name, 64, 32, color, name, NULL }
#define TOOL_SIGNS                                                                                           \
    TOOL("clip", 0xB03060), TOOL("skip", 0x8C8C28), TOOL("trigger", 0xC8701E), TOOL("origin", 0x2E8B57)

extern const Recipe texture_recipes[];
extern const size_t texture_recipe_count;

extern const Sign showcase_signs[];
extern const size_t showcase_sign_count;

/* These are in foundry_catalog.c, and make maps/foundry.wad. */
extern const Recipe foundry_recipes[];
extern const size_t foundry_recipe_count;
extern const Sign foundry_signs[];
extern const size_t foundry_sign_count;

/* A catalog is what is painted for one map. */
typedef struct Catalog {
    const char *map;
    const Recipe *recipes;
    size_t recipe_count;
    const Sign *signs;
    size_t sign_count;
} Catalog;

enum { CATALOG_COUNT = 2 };
Catalog catalog_at(int index);

#endif
