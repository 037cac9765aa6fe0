#include "engine/render/visibility.h"

#define NO_LEAF UINT32_MAX

void visibility_open(Visibility *visibility, const World *world) {
    *visibility = (Visibility){.world = world, .leaf = NO_LEAF};
    if (!world)
        return;
    visibility->leaf_is_visible = NEW_ARRAY(bool, world->leaf_count);
    visibility->face_is_listed = NEW_ARRAY(bool, world->face_count);
}

void visibility_close(Visibility *visibility) {
    free(visibility->leaf_is_visible);
    free(visibility->face_is_listed);
    ARRAY_FREE(visibility->leaves);
    ARRAY_FREE(visibility->faces);
    ARRAY_FREE(visibility->leaf_bounds);
}

static void enter_leaf(Visibility *visibility, uint32_t entered) {
    const World *world = visibility->world;
    visibility->leaf = entered;
    visibility->leaves.count = visibility->faces.count = 0;
    memset(visibility->face_is_listed, 0, world->face_count * sizeof(bool));
    world_visible_leaves(world, entered, visibility->leaf_is_visible);
    for (uint32_t i = 0; i < world->leaf_count; i++) {
        if (!visibility->leaf_is_visible[i])
            continue;
        ARRAY_PUSH(visibility->leaves, i);
        const WorldLeaf *leaf = &world->leaves[i];
        for (uint32_t k = 0; k < leaf->face_count; k++) {
            uint32_t face = world->leaf_faces[leaf->first_face + k];
            if (!visibility->face_is_listed[face])
                ARRAY_PUSH(visibility->faces, face);
            visibility->face_is_listed[face] = true;
        }
    }
}

void visibility_update(Visibility *visibility, Vec3 eye, const Axes *axes, float slope_x, float slope_y) {
    const Vec3 inward[] = {{slope_x, 1, 0}, {slope_x, -1, 0}, {slope_y, 0, 1}, {slope_y, 0, -1}};
    for (int i = 0; i < 4; i++) {
        Vec3 normal = v3_unit(axes_rotate(axes, inward[i]));
        visibility->frustum[i] = (Plane){normal, v3_dot(normal, eye)};
    }
    if (!visibility->world)
        return;
    uint32_t leaf = world_find_leaf(visibility->world, eye);
    if (leaf != visibility->leaf)
        enter_leaf(visibility, leaf);
    visibility->leaf_bounds.count = 0;
    for (size_t i = 0; i < visibility->leaves.count; i++) {
        Bounds bounds = visibility->world->leaves[visibility->leaves.items[i]].bounds;
        if (box_in_frustum(visibility, bounds))
            ARRAY_PUSH(visibility->leaf_bounds, bounds);
    }
}

bool box_is_visible(const Visibility *visibility, Bounds box) {
    if (!box_in_frustum(visibility, box))
        return false;
    if (!visibility->world ||
        visibility->leaf_is_visible[world_find_leaf(visibility->world, bounds_centre(box))])
        return true;
    for (size_t i = 0; i < visibility->leaf_bounds.count; i++)
        if (bounds_overlap(visibility->leaf_bounds.items[i], box))
            return true;
    return false;
}
