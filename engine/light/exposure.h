/* Works out the samples of one face after another. */
#ifndef SCUFF_LIGHT_EXPOSURE_H
#define SCUFF_LIGHT_EXPOSURE_H

#include "engine/light/gather.h"

/* This is a face's light, laid out as in WorldFace. It is one allocation. */
typedef struct Lightmap {
    uint8_t styles[FACE_STYLES], style_count;
    size_t size;
    uint8_t samples[];
} Lightmap;

typedef struct Exposure Exposure;

/* Builds the casters, and moves lamps that are just inside one out of it. The arguments must outlast it. */
Exposure *exposure_create(Rig *rig, const Chart *charts, const WorldVertex *vertices,
                          const atomic_bool *is_cancelled);
void exposure_destroy(Exposure *exposure);
/* If the rig has bounce, every face must have its rough pass before any has the other. The result is the
 * caller's to free. It is NULL if the work was cancelled. */
Lightmap *exposure_of_face(Exposure *exposure, uint32_t face, bool is_rough);

#endif
