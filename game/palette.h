/* What is to be painted, and the surfaces on offer for it, best guesses first. */
#ifndef SCUFF_GAME_PALETTE_H
#define SCUFF_GAME_PALETTE_H

#include "game/core/level.h"

/* This is one of the map's textures, or a material of a model in play. It lasts until the next reload. */
typedef struct PaintTarget {
    const char *name; /* This is the texture's name, or MODEL:MATERIAL. */
    const Mesh *mesh; /* It is NULL for a texture. */
    uint32_t index;   /* of the texture or the material */
    SurfaceId surface;
    const TextureBinding *binding;
} PaintTarget;

/* It starts as {0}. It holds only names, and so outlasts a reload. */
typedef struct Palette {
    ARRAY(PaintChoice) choices;
    NameId target, surface;
    NameId faults[2]; /* The index is a PaintScope. */
    bool is_floor;
} Palette;

/* Sets all but the faults. */
void palette_fill(Palette *palette, const Level *level, const PaintTarget *target);
void palette_describe(const Palette *palette, Snapshot *snapshot);

#endif
