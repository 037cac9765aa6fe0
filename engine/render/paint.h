/* For each of a map's textures, its look with the pictures found: what its faces are painted with. */
#ifndef SCUFF_RENDER_PAINT_H
#define SCUFF_RENDER_PAINT_H

#include "engine/render/map_pictures.h"
#include "engine/render/render.h"
#include "engine/render/stock.h"

enum { SEQUENCE_FRAMES = 10 };

/* The textures +0name to +9name, or +aname to +jname. */
typedef struct Sequence {
    uint32_t textures[SEQUENCE_FRAMES];
    int count;
} Sequence;

/* The pictures of one stage. */
typedef struct StageFrames {
    const Texture *textures[STAGE_FRAME_LIMIT];
} StageFrames;

typedef struct Paint {
    Look look;
    StageFrames *frames;          /* by stage */
    const Texture *sky_box;       /* or NULL */
    const MapPicture *sky_layers; /* or NULL */
    const Sequence *sequences[2]; /* its own and the one that a switch shows; NULL if it is not animated */
    Vec3 sky_colour;              /* that the box is multiplied by */
    Vec3 mean_colour;
    float alpha;       /* of a liquid; else 1 */
    float texel_width; /* of the map's picture, as its coordinates assume */
    bool is_warped;    /* as Quake's liquids are */
    bool is_conveyor;
} Paint;

typedef struct Paints {
    const World *world;
    const Stock *stock;
    TextureCache cache;
    MapPictures pictures;
    Arena arena;
    Paint *paints; /* by the map's texture */
    Look *fogs;    /* by the map's fog */
} Paints;

/* Nothing is loaded until paints_load. It must not be moved. */
void paints_open(Paints *paints, const World *world, const Gpu *gpu, const Content *content,
                 const Stock *stock);
void paints_close(Paints *paints);
/* Reads the materials, and the pictures that are new or have changed. Warns once of all that are missing. */
void paints_load(Paints *paints, RenderProgress progress);

static inline bool paint_is_drawn(const Paint *paint) {
    return paint->look.stage_count > 0 || paint->look.is_sky;
}
/* The frame of an animated texture that shows at that time, in seconds. */
const Paint *paint_at(const Paints *paints, uint32_t texture, double time, bool alternate);

Vec3 liquid_stand_in_colour(uint32_t contents);

#endif
