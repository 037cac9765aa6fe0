/* What engine/world keeps of a map besides the public part, and the queries that fill in a Map. */
#ifndef SCUFF_WORLD_INDEX_H
#define SCUFF_WORLD_INDEX_H

#include "engine/world/world.h"
#include "lib/core/bvh.h"
#include "lib/core/solid_sweep.h"

/* A node of a binary space partition. A negative child is a leaf: ~child is its index. */
typedef struct TreeNode {
    Plane plane;
    int32_t children[2]; /* The first is in front of the plane, and the second behind it. */
} TreeNode;

/* These are the leaves of a clip hull. */
enum { HULL_EMPTY = -1, HULL_SOLID = -2 };

typedef struct ModelIndex {
    Bvh solids, liquids, polygons; /* Liquids are among the solids too. */
    int32_t hulls[2];              /* These are the roots of the standing and the ducked hull. */
} ModelIndex;

typedef struct LightGrid {
    /* Each point has ambient RGB, directed RGB and two angles. This is NULL if there is no grid. */
    const uint8_t *points;
    Vec3 origin, spacing;
    size_t counts[3];
} LightGrid;

enum { GRID_POINT_SIZE = 8 };

struct WorldIndex {
    Arena arena;

    ARRAY(MapSolid) solids;
    ARRAY(uint32_t) bevel_counts; /* There is one for each solid. Its bevel planes follow its sides. */
    ARRAY(const EntityKeys *) solid_owners; /* A source has one for each solid, as WorldFace.owner. */
    ARRAY(Plane) planes;
    ARRAY(uint32_t) side_textures; /* There is one for each plane. */
    ARRAY(MapPolygon) polygons;
    ARRAY(Vec3) corners;
    BvhNodes bvh;
    ModelIndex *models;

    const TreeNode *nodes;
    int32_t root;
    const uint8_t *leaf_contents;
    const TreeNode *hull_nodes; /* This is NULL if the map has no clip hulls. */
    float hull_heights[2];      /* Each hull traces a point this high above the feet. */

    ARRAY(WorldVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(uint32_t) leaf_faces;
    /* In Quake and GoldSrc maps the rows are run-length coded, and a cluster is its row's offset. In Quake 3
     * maps they are plain bits. */
    const uint8_t *visibility;
    size_t visibility_size, row_bits;
    LightGrid grid;
};

static inline const WorldIndex *map_index(const Map *map) {
    return ((const World *)map)->index;
}

/* Returns the smallest hierarchy that has all of a model's solids in `mask`. */
static inline Bvh solids_in(const ModelIndex *model, uint32_t mask) {
    return mask & ~(uint32_t)MASK_LIQUID ? model->solids : model->liquids;
}

static inline Plane plane_flipped(Plane plane) {
    return (Plane){v3_neg(plane.normal), -plane.distance};
}

/* Returns the plane through an edge of an anticlockwise polygon, perpendicular to it and facing outwards. */
static inline Plane edge_plane(Vec3 from, Vec3 to, Vec3 polygon_normal) {
    Vec3 normal = v3_unit(v3_cross(v3_sub(to, from), polygon_normal));
    return (Plane){normal, v3_dot(normal, from)};
}

/* Returns the leaf that holds the point, as a negative child. */
static inline int32_t tree_descend(const TreeNode *nodes, int32_t at, Vec3 point) {
    while (at >= 0)
        at = nodes[at].children[plane_height(nodes[at].plane, point) < 0];
    return at;
}

Trace trace_solids(const Map *map, uint32_t model, Vec3 start, Vec3 end, Vec3 half, uint32_t mask);
Trace trace_player(const Map *map, uint32_t model, Vec3 start, Vec3 end, bool ducked);
/* Returns the texture of the polygon that a box touches, nearest its centre and facing most like `normal`. */
uint32_t texture_touched(const Map *map, uint32_t model, Vec3 centre, Vec3 half, Vec3 normal);
void map_set_queries(Map *map);

#endif
