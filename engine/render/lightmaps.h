/* All of a map's lightmaps are packed into one texture, so that no draw call ends for their sake. */
#ifndef SCUFF_RENDER_LIGHTMAPS_H
#define SCUFF_RENDER_LIGHTMAPS_H

#include "engine/render/gpu.h"
#include "engine/render/image_file.h"
#include "engine/world/world.h"

enum { LIGHTMAP_ATLAS_LIMIT = 8192 }; /* A side may have this many samples. */

typedef struct FaceLight {
    /* This is its place in the atlas. A face that is lit by its vertices has no width. */
    uint16_t x, y, width, height;
    /* It was last mixed from these samples, with these factors. */
    const uint8_t *samples;
    float styles[FACE_STYLES];
} FaceLight;

typedef struct Lightmaps {
    const World *world;
    GLuint atlas;
    int width, height;
    FaceLight *faces;
    ARRAY(Pixel) mixed;
} Lightmaps;

void lightmaps_open(Lightmaps *lightmaps, const World *world, const Gpu *gpu, const Content *content);
void lightmaps_close(Lightmaps *lightmaps);
/* Turns a vertex's light coordinates into the atlas's. */
void lightmaps_place(const Lightmaps *lightmaps, uint32_t face, float coordinates[2]);
/* Mixes a face's light again if its samples or styles have changed. `styles` has LIGHT_STYLES factors, or is
 * NULL for 1 each. */
void lightmaps_update(Lightmaps *lightmaps, uint32_t face, const float *styles);

#endif
