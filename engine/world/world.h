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
    float texture[2]; /* in repeats of the image; v runs down it */
    /* On a face with samples, in samples: 0.5 is the middle of the first. On a page, 0 to 1. */
    float light[2];
    uint8_t colour[4]; /* Quake 3's vertex light and alpha; white in other families */
} WorldVertex;

/* Triangles of one texture: a polygon, a mesh or a tessellated patch. No two faces share a vertex. */
typedef struct WorldFace {
    Bounds bounds;
    uint32_t texture; /* in Map.textures and World.images */
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; /* the indices count from World.vertices[0]; anticlockwise in front */

    /* Quake and GoldSrc: style_count RGB images of light_width x light_height, one after another. NULL if
     * the compiler gave it none: in a lit map a wall is then black, and a liquid or the sky fully bright. */
    const uint8_t *samples;
    uint16_t light_width, light_height;
    uint8_t styles[FACE_STYLES], style_count;
    /* Quake 3: its lightmap, or NO_PAGE for vertex light. From World.page_count on, pages are not in the map
     * but in maps/NAME/lm_NNNN images. */
    uint32_t page;
} WorldFace;

/* What a Quake or GoldSrc map holds of a texture. */
typedef struct WorldImage {
    uint32_t width, height; /* that the texture coordinates assume; 0 in Quake 3 maps */
    /* From the miptex's name to the end of its lump, of which only the 40 bytes of the header are known to
     * be there. NULL if the pixels are not in the map, but in a WAD. */
    const uint8_t *miptex;
    size_t size;
} WorldImage;

typedef struct WorldModel {
    uint32_t first_face, face_count;
} WorldModel;

/* A convex room of model 0. */
typedef struct WorldLeaf {
    Bounds bounds;
    uint32_t first_face, face_count; /* in World.leaf_faces; a face may be in several leaves */
    int32_t cluster; /* leaves of one cluster see the same; negative if it has no visibility data */
} WorldLeaf;

/* One of Quake 3's volumes of fog. */
typedef struct WorldFog {
    const char *material; /* which gives its colour and depth */
    Bounds bounds;
} WorldFog;

/* In the units of the lightmaps: 1 is a sample of 255. */
typedef struct WorldLight {
    Vec3 ambient, directed;
    Vec3 direction; /* towards the light, of unit length */
} WorldLight;

typedef struct WorldIndex WorldIndex;

typedef struct World {
    Map map;
    EntityKeys worldspawn; /* "wad", "skyname" and the like */

    const WorldImage *images; /* map.texture_count of them */
    const WorldModel *models; /* map.model_count of them */
    const WorldVertex *vertices;
    const uint32_t *indices;
    const WorldFace *faces;
    const WorldLeaf *leaves;
    const uint32_t *leaf_faces;
    size_t vertex_count, index_count, face_count, leaf_count;

    bool is_lit;          /* false if it was compiled without light: draw it fully bright */
    const uint8_t *pages; /* Quake 3's lightmaps: RGB, page_side x page_side each */
    size_t page_count, page_side;
    const WorldFog *fogs;
    size_t fog_count;

    WorldIndex *index; /* private to engine/world */
} World;

/* `name` is the map's, such as "e1m1". Nothing points into `file` afterwards. NULL, with an error reported
 * at file->shown, if it cannot be used. */
World *world_load(const Content *content, const char *name, const ContentFile *file);
void world_free(World *world);
const Map *world_map(const World *world);

/* The index of the leaf that holds the point. */
uint32_t world_find_leaf(const World *world, Vec3 point);
/* Sets visible[i], for each of the leaf_count leaves, to whether it may be seen from `leaf`. Without
 * visibility data, as from inside a wall, all may. */
void world_visible_leaves(const World *world, uint32_t leaf, bool *visible);
/* The light at a point: that of the floor below it, or Quake 3's light grid. `styles` has LIGHT_STYLES
 * factors, or is NULL for 1 each. */
WorldLight world_light_at(const World *world, Vec3 point, const float *styles);

#endif
