/* A loaded map: the Map that modules see, and what the renderer needs of it, the same for every format. */
#ifndef SCUFF_WORLD_WORLD_H
#define SCUFF_WORLD_WORLD_H

#include "engine/api/map.h"
#include "lib/core/content.h"
#include "lib/formats/entity_text.h"

enum { FACE_STYLES = 4, LIGHT_STYLES = 256, LIGHTMAP_SIDE_LIMIT = 1024 /* samples, on one face */ };

#define NO_PAGE UINT32_MAX

typedef struct WorldVertex {
    Vec3 position, normal;
    float texture[2]; /* The unit is one repeat of the image, and v runs down it. */
    /* On a face with its own samples, the unit is a sample, and 0.5 is the middle of the first. On a lightmap
     * page, these run from 0 to 1. */
    float light[2];
    uint8_t colour[4]; /* This is Quake 3's vertex light and alpha. It is white in other families. */
} WorldVertex;

/* A face is triangles of one texture: a polygon, a mesh or a tessellated patch. No two faces share a
 * vertex. */
typedef struct WorldFace {
    Bounds bounds;
    uint32_t texture; /* This indexes Map.textures and World.images. */
    uint32_t first_vertex, vertex_count;
    /* The indices count from World.vertices[0], and run anticlockwise as seen from the front. */
    uint32_t first_index, index_count;

    /* In Quake and GoldSrc maps, these are style_count RGB images of light_width x light_height, one after
     * another. They are NULL if the compiler gave the face none: in a lit map a wall is then black, and a
     * liquid or the sky fully bright. */
    const uint8_t *samples;
    uint16_t light_width, light_height;
    uint8_t styles[FACE_STYLES], style_count;
    /* In Quake 3 maps, this is the face's lightmap, or NO_PAGE for vertex light. Pages from World.page_count
     * on are not in the map but in maps/NAME/lm_NNNN images. */
    uint32_t page;
    /* In a source, these are the keys of the entity that its brush was written in, even a func_group. In a
     * compiled map it is NULL. */
    const EntityKeys *owner;
} WorldFace;

/* This is what a Quake or GoldSrc map holds of a texture. */
typedef struct WorldImage {
    uint32_t width, height; /* The texture coordinates assume this size. It is 0 in compiled Quake 3 maps. */
    /* The bytes run from the miptex's name to the end of its lump, and only the 40 bytes of the header are
     * known to be there. This is NULL if the pixels are in a WAD instead of the map. */
    const uint8_t *miptex;
    size_t size;
} WorldImage;

typedef struct WorldModel {
    uint32_t first_face, face_count;
} WorldModel;

/* A leaf is a convex room of model 0. */
typedef struct WorldLeaf {
    Bounds bounds;
    uint32_t first_face, face_count; /* These index World.leaf_faces. A face may be in several leaves. */
    /* Leaves of one cluster see the same leaves. This is negative if there is no visibility data. */
    int32_t cluster;
} WorldLeaf;

/* This is one of Quake 3's volumes of fog. */
typedef struct WorldFog {
    const char *material; /* The material gives its colour and depth. */
    Bounds bounds;
} WorldFog;

/* These are in the units of the lightmaps, where 1 is a sample of 255. */
typedef struct WorldLight {
    Vec3 ambient, directed;
    Vec3 direction; /* It points towards the light, and has unit length. */
} WorldLight;

typedef struct WorldIndex WorldIndex;

typedef struct World {
    Map map;
    EntityKeys worldspawn; /* It holds "wad", "skyname" and the like. */

    const WorldImage *images; /* There are map.texture_count of them. */
    const WorldModel *models; /* There are map.model_count of them. */
    const WorldVertex *vertices;
    const uint32_t *indices;
    const WorldFace *faces;
    const WorldLeaf *leaves;
    const uint32_t *leaf_faces;
    size_t vertex_count, index_count, face_count, leaf_count;

    bool is_source; /* It was read from a .map file, and so has no light or visibility data. */
    /* If this is false, the map was compiled without light and is drawn fully bright. */
    bool is_lit;
    const uint8_t *pages; /* These are Quake 3's lightmaps, each page_side x page_side of RGB. */
    size_t page_count, page_side;
    const WorldFog *fogs;
    size_t fog_count;

    const uint32_t *side_textures; /* There is one for each of map.planes. It may be NO_TEXTURE. */
    const EntityKeys *const
        *solid_owners; /* In a source, each solid has one, as each face has. Else this is NULL. */

    WorldIndex *index; /* This is private to engine/world. */
} World;

/* `name` is the map's, such as "e1m1". A file whose name ends in .map is read as a source. Nothing points
 * into `file` or `content` afterwards. Returns NULL, with an error reported at file->shown, if it cannot be
 * used. */
World *world_load(const Content *content, const char *name, const ContentFile *file);
void world_free(World *world);
const Map *world_map(const World *world);

/* Returns the index of the leaf that holds the point. */
uint32_t world_find_leaf(const World *world, Vec3 point);
/* Sets visible[i], for each of the leaf_count leaves, to whether it may be seen from `leaf`. Without
 * visibility data, as from inside a wall, all may. */
void world_visible_leaves(const World *world, uint32_t leaf, bool *visible);
/* Returns the light at a point, from the floor below it or from Quake 3's light grid. `styles` has
 * LIGHT_STYLES factors, or is NULL for 1 each. */
WorldLight world_light_at(const World *world, Vec3 point, const float *styles);

#endif
