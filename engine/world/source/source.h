/* A map's source: what the steps that turn a .map file into a World hand to each other. */
#ifndef SCUFF_WORLD_SOURCE_SOURCE_H
#define SCUFF_WORLD_SOURCE_SOURCE_H

#include "engine/world/families.h"
#include "engine/world/patch.h"
#include "engine/world/source/projection.h"
#include "lib/core/name_map.h"
#include "lib/core/printf_like.h"

#define NO_MODEL_NUMBER UINT32_MAX
#define EMPTY_TEXTURE "__TB_empty" /* TrenchBroom writes this for a side that has no texture. */

enum { WAD_WORK = 1 << 18 }; /* Looking for a WAD and reading it count as this many steps of loading. */

/* This is what fills a brush. Where two brushes have sides in one plane, the kind that comes first here wins.
 */
typedef enum Fill {
    FILL_STRUCTURE, /* It is solid, and seals the map. */
    FILL_SKY,       /* It seals the map too. */
    FILL_DETAIL,
    FILL_FENCE, /* It is solid, but can be seen through. */
    FILL_LAVA,
    FILL_SLIME,
    FILL_WATER,
    FILL_FOG,
    FILL_MIST, /* It is drawn, but blocks nothing. */
    FILL_CLIP,
    FILL_CLIMB,
    FILL_ORIGIN,
    FILL_NOTHING /* It is only a note to a compiler, such as a hint. */
} Fill;

typedef struct SourceTexture {
    const char *name;
    Fill fill;
    bool has_holes, is_fog;
    bool is_stripped; /* A compiler would leave its faces out. */
} SourceTexture;

typedef struct SourceSide {
    Precise normal, point;
    TextureProjection projection;
    uint32_t texture;
} SourceSide;

typedef struct SourceBrush {
    Place place;
    uint32_t entity, first_side, side_count;
    uint32_t contents, flags; /* These are the numbers that end its first line in Quake 2 and Quake 3. */

    /* The rest is set by source_shape_brushes. */
    uint32_t model;
    Fill fill;
    uint32_t fill_texture; /* This is the texture of the side that decided the fill. */
    ConvexCell cell;       /* It is in Source.cells, where each side's tag indexes Source.sides. */
    Bounds bounds;
} SourceBrush;

typedef struct SourcePatch {
    WorldVertex *controls;
    uint32_t size[2];
    uint32_t entity, texture;
    uint32_t model, number; /* These are what the patches are sorted by. */
} SourcePatch;

typedef struct SourceEntity {
    EntityKeys keys;
    bool is_omitted;   /* It is in a layer that is left out. */
    bool is_merged;    /* Its brushes are the world's. */
    bool is_illusion;  /* They are the world's, and block nothing. */
    bool has_geometry; /* It has a good brush or patch. */
    uint32_t model;    /* This is NO_MODEL_NUMBER if it has none. */
    bool has_pivot;
    Vec3 pivot;                  /* Its model is built about this point. */
    const EntityKeys *kept_keys; /* This copy lasts as long as the world. */
} SourceEntity;

typedef struct Source {
    MapLoader *loader;
    Text text;
    size_t warning_count;
    ARRAY(SourceEntity) entities; /* The first is the worldspawn. */
    ARRAY(SourceBrush) brushes;
    ARRAY(SourceSide) sides;
    ARRAY(SourcePatch) patches; /* They are in the order of their models, once those are numbered. */
    ARRAY(SourceTexture) textures;
    NameMap texture_numbers;

    /* These are signs of the family. */
    bool has_valve_axes, has_quake3_forms, has_flags;
    bool is_quake2;   /* The numbers that end a side's line say what the brush is. */
    bool is_for_zhlt; /* It names the tool textures of GoldSrc's usual compilers, whose rules then hold. */

    /* These are set by source_shape_brushes, which sorts the brushes by model, and within a model so that
     * the winner of a shared plane comes first. */
    size_t model_count;
    CellStack cells;
    ARRAY(MapSolid)
    solids; /* There is one for each brush. Its planes are in the order of its cell's sides. */
    ARRAY(Plane) planes;
    ARRAY(uint32_t) plane_sides; /* For each plane, this indexes `sides`. */
    BvhNodes nodes;
    Bvh *model_brushes;

    uint32_t world_piece_faces; /* Model 0 has this many faces of brushes, and then its patches. */
    WorldLeaf *leaves;          /* This is a writable pointer to the world's. */
} Source;

/* Reports a fault that the map is played in spite of. A flood of them is cut short. */
PRINTF_LIKE(4, 5) void source_warn(Source *source, const char *code, Place place, const char *format, ...);
/* Returns the number of the texture with this name, which is added if it is new. */
uint32_t source_texture(Source *source, Str name);

static inline MapFamily source_family(const Source *source) {
    return source->loader->world->map.family;
}
static inline bool fill_is_opaque(Fill fill) {
    return fill <= FILL_DETAIL;
}
static inline bool fill_is_solid(Fill fill) {
    return fill <= FILL_FENCE;
}
static inline bool fill_is_liquid(Fill fill) {
    return fill >= FILL_LAVA && fill <= FILL_WATER;
}
/* Returns the CONTENTS_ bit of a fill. */
uint32_t fill_contents(Fill fill);
/* Sets the brush's `fill` and `fill_texture`. */
void source_find_fill(const Source *source, SourceBrush *brush);
/* Returns whether the key holds a number other than 0. */
bool key_is_on(const EntityKeys *keys, const char *name);

/* These are the steps, in order. */
void source_read(Source *source);
void source_find_family(Source *source);
void source_load_textures(Source *source);
void source_sort_entities(Source *source);
void source_shape_brushes(Source *source);
void source_write_entities(Source *source);
void source_build_tree(Source *source);
void source_make_faces(Source *source);
void source_list_leaf_faces(Source *source);
void source_build_models(Source *source);

#endif
