#include "engine/render/sight.h"

#define NO_LEAF UINT32_MAX

void sight_open(Sight *sight, const World *world) {
    *sight = (Sight){.world = world, .leaf = NO_LEAF};
    if (!world)
        return;
    sight->leaf_is_visible = NEW_ARRAY(bool, world->leaf_count);
    sight->face_is_listed = NEW_ARRAY(bool, world->face_count);
}

void sight_close(Sight *sight) {
    free(sight->leaf_is_visible);
    free(sight->face_is_listed);
    ARRAY_FREE(sight->leaves);
    ARRAY_FREE(sight->faces);
    ARRAY_FREE(sight->rooms);
}

static void enter_leaf(Sight *sight, uint32_t entered) {
    const World *world = sight->world;
    sight->leaf = entered;
    sight->leaves.count = sight->faces.count = 0;
    memset(sight->face_is_listed, 0, world->face_count * sizeof(bool));
    world_visible_leaves(world, entered, sight->leaf_is_visible);
    for (uint32_t i = 0; i < world->leaf_count; i++) {
        if (!sight->leaf_is_visible[i])
            continue;
        ARRAY_PUSH(sight->leaves, i);
        const WorldLeaf *leaf = &world->leaves[i];
        for (uint32_t k = 0; k < leaf->face_count; k++) {
            uint32_t face = world->leaf_faces[leaf->first_face + k];
            if (!sight->face_is_listed[face])
                ARRAY_PUSH(sight->faces, face);
            sight->face_is_listed[face] = true;
        }
    }
}

void sight_aim(Sight *sight, Vec3 eye, const Axes *axes, float slope_x, float slope_y) {
    const Vec3 inward[] = {{slope_x, 1, 0}, {slope_x, -1, 0}, {slope_y, 0, 1}, {slope_y, 0, -1}};
    for (int i = 0; i < 4; i++) {
        Vec3 normal = v3_unit(axes_rotate(axes, inward[i]));
        sight->sides[i] = (Plane){normal, v3_dot(normal, eye)};
    }
    if (!sight->world)
        return;
    uint32_t leaf = world_find_leaf(sight->world, eye);
    if (leaf != sight->leaf)
        enter_leaf(sight, leaf);
    sight->rooms.count = 0;
    for (size_t i = 0; i < sight->leaves.count; i++) {
        Bounds room = sight->world->leaves[sight->leaves.items[i]].bounds;
        if (sight_in_view(sight, room))
            ARRAY_PUSH(sight->rooms, room);
    }
}

bool sight_sees(const Sight *sight, Bounds box) {
    if (!sight_in_view(sight, box))
        return false;
    if (!sight->world || sight->leaf_is_visible[world_find_leaf(sight->world, bounds_centre(box))])
        return true;
    for (size_t i = 0; i < sight->rooms.count; i++)
        if (bounds_overlap(sight->rooms.items[i], box))
            return true;
    return false;
}
