#include "engine/world/source/leaves.h"

bool leaves_walk(const Walk *walk, int32_t at, const Winding *winding) {
    while (at >= 0) {
        const TreeNode *node = &walk->nodes[at];
        Heights heights = winding_heights(winding, node->plane);
        walk->loader->work += 2;
        bool in_front = heights.high > SAME_PLANE, behind = heights.low < -SAME_PLANE;
        if (in_front && behind)
            break;
        at = node->children[in_front || behind ? behind : v3_dot(node->plane.normal, walk->facing) < 0];
    }
    if (at < 0)
        return ~at >= FIRST_OPEN_LEAF && walk->visit(walk, (uint32_t)~at, winding);
    Winding part;
    for (int side = 0; side < 2 && loader_spend(walk->loader, 8); side++) {
        Plane plane = walk->nodes[at].plane;
        winding_copy(&part, winding);
        winding_clip(&part, side ? plane : plane_flipped(plane), TOUCHING);
        if (part.count && leaves_walk(walk, walk->nodes[at].children[side], &part))
            return true;
    }
    return false;
}

static bool stop_at_once(const Walk *walk, uint32_t leaf, const Winding *part) {
    (void)walk, (void)leaf, (void)part;
    return true;
}

bool leaves_show(MapLoader *loader, const Winding *winding, Vec3 normal) {
    return leaves_walk(&(Walk){loader, loader->index->nodes, normal, stop_at_once, NULL}, loader->index->root,
                       winding);
}

typedef struct Listing {
    uint32_t leaf, face;
} Listing;

typedef struct Lister {
    ARRAY(Listing) listings;
    uint32_t *last_faces; /* For each leaf, this is one more than the last face that was listed in it. */
    uint32_t face;
} Lister;

static bool list_face(const Walk *walk, uint32_t leaf, const Winding *part) {
    Lister *lister = walk->context;
    (void)part;
    if (lister->last_faces[leaf] != lister->face + 1) {
        ARRAY_PUSH(lister->listings, (Listing){leaf, lister->face});
        walk->loader->temporary_bytes += sizeof(Listing);
    }
    lister->last_faces[leaf] = lister->face + 1;
    return false;
}

static void list_polygon(MapLoader *loader, Lister *lister, const uint32_t *corners, uint32_t count) {
    const WorldIndex *index = loader->index;
    Winding winding;
    winding.count = (int)count;
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            winding.points[i][axis] = v3_at(index->vertices.items[corners[i]].position, axis);
    Vec3 normal = index->vertices.items[corners[0]].normal;
    leaves_walk(&(Walk){loader, index->nodes, normal, list_face, lister}, index->root, &winding);
}

/* A piece of a brush goes down the tree whole, and a patch triangle by triangle. */
static void list_parts(MapLoader *loader, Lister *lister, bool is_patch) {
    const WorldFace *face = &loader->faces[lister->face];
    uint32_t corners[WINDING_CAPACITY];
    for (uint32_t i = 0; is_patch && i < face->index_count; i += 3)
        list_polygon(loader, lister, loader->index->indices.items + face->first_index + i, 3);
    if (is_patch || !face->vertex_count)
        return;
    for (uint32_t i = 0; i < face->vertex_count; i++)
        corners[i] = face->first_vertex + i;
    list_polygon(loader, lister, corners, face->vertex_count);
}

void source_list_leaf_faces(Source *source) {
    MapLoader *loader = source->loader;
    WorldLeaf *leaves = source->leaves;
    Lister lister = {.last_faces = ARENA_NEW(&loader->scratch, uint32_t, loader->world->leaf_count)};
    for (; lister.face < loader->model_faces[0].face_count && !loader->failed; lister.face++)
        list_parts(loader, &lister, lister.face >= source->world_piece_faces);
    for (size_t i = 0; i < lister.listings.count; i++)
        leaves[lister.listings.items[i].leaf].face_count++;
    for (size_t i = 1; i < loader->world->leaf_count; i++)
        leaves[i].first_face = leaves[i - 1].first_face + leaves[i - 1].face_count;
    ARRAY_RESERVE(loader->index->leaf_faces, lister.listings.count);
    loader->index->leaf_faces.count = lister.listings.count;
    memset(lister.last_faces, 0, loader->world->leaf_count * sizeof(uint32_t));
    for (size_t i = 0; i < lister.listings.count; i++) {
        Listing listing = lister.listings.items[i];
        loader->index->leaf_faces.items[leaves[listing.leaf].first_face + lister.last_faces[listing.leaf]++] =
            listing.face;
    }
    ARRAY_FREE(lister.listings);
}
