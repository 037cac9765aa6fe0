/* Each of a map's textures has a render material: its shader, with the images found and uploaded. The text
 * that the shader is read from is a Material, of lib/formats. */
#ifndef SCUFF_RENDER_RENDER_MATERIAL_H
#define SCUFF_RENDER_RENDER_MATERIAL_H

#include "engine/render/builtin_textures.h"
#include "engine/render/miptex_cache.h"
#include "engine/render/render.h"

enum { SEQUENCE_FRAMES = 10 };

/* A sequence is the textures +0name to +9name, or +aname to +jname. */
typedef struct Sequence {
    uint32_t textures[SEQUENCE_FRAMES];
    int count;
} Sequence;

/* These are the textures of one stage. */
typedef struct StageFrames {
    const Texture *textures[STAGE_FRAME_LIMIT];
} StageFrames;

typedef struct RenderMaterial {
    Shader shader;
    StageFrames *frames;            /* There is one for each stage. */
    const Texture *sky_box;         /* This may be NULL. */
    const CachedMiptex *sky_layers; /* This may be NULL. */
    /* These are its own sequence and the one that a switch shows. They are NULL if it is not animated. */
    const Sequence *sequences[2];
    Vec3 sky_colour; /* The box is multiplied by this. */
    Vec3 mean_colour;
    float alpha;       /* This is 1 for all but liquids. */
    float texel_width; /* The map's coordinates assume an image this wide. */
    bool is_warped;    /* It ripples as Quake's liquids do. */
    bool is_conveyor;
} RenderMaterial;

typedef struct RenderMaterials {
    const World *world;
    const BuiltinTextures *builtins;
    TextureCache cache;
    MiptexCache miptex;
    Arena arena;
    RenderMaterial *by_texture; /* There is one for each of the map's textures. */
    Shader *fogs;               /* There is one for each of the map's fog volumes. */
} RenderMaterials;

/* Nothing is loaded until render_materials_load. The struct must not be moved. */
void render_materials_open(RenderMaterials *materials, const World *world, const Gpu *gpu,
                           const Content *content, const BuiltinTextures *builtins);
void render_materials_close(RenderMaterials *materials);
/* Reads the materials, and the images that are new or have changed. Warns once of all that are missing. */
void render_materials_load(RenderMaterials *materials, RenderProgress progress);

static inline bool render_material_is_drawn(const RenderMaterial *material) {
    return material->shader.stage_count > 0 || material->shader.is_sky;
}
/* Returns the frame of an animated texture that shows at that time, in seconds. */
const RenderMaterial *render_material_at(const RenderMaterials *materials, uint32_t texture, double time,
                                         bool alternate);

Vec3 liquid_stand_in_colour(uint32_t contents);

#endif
