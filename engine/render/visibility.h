/* This culls what the eye cannot see, by the map's visibility data and the view frustum. Nothing here uses
 * OpenGL. */
#ifndef SCUFF_RENDER_VISIBILITY_H
#define SCUFF_RENDER_VISIBILITY_H

#include "engine/world/world.h"
#include "lib/core/memory.h"

typedef struct Visibility {
    const World *world; /* This may be NULL. */
    Plane frustum[4];   /* The planes face inwards. */
    uint32_t leaf;      /* The next three were worked out for this leaf. */
    bool *leaf_is_visible;
    ARRAY(uint32_t) leaves;
    ARRAY(uint32_t) faces;     /* Each face of those leaves is listed once. */
    ARRAY(Bounds) leaf_bounds; /* These are of the leaves that are also in the frustum. */
    bool *face_is_listed;
} Visibility;

void visibility_open(Visibility *visibility, const World *world);
void visibility_close(Visibility *visibility);
/* The slopes are the tangents of half the view's width and height. */
void visibility_update(Visibility *visibility, Vec3 eye, const Axes *axes, float slope_x, float slope_y);

static inline float distance_to_bounds(Vec3 point, Bounds box) {
    return v3_distance(point, v3_min(v3_max(point, box.min), box.max));
}

static inline bool box_in_frustum(const Visibility *visibility, Bounds box) {
    Vec3 centre = bounds_centre(box), half = v3_sub(box.max, centre);
    for (int i = 0; i < 4; i++)
        if (plane_height(visibility->frustum[i], centre) +
                v3_dot(v3_abs(visibility->frustum[i].normal), half) <
            0)
            return false;
    return true;
}
/* Returns whether the box is in the frustum, and reaches into a leaf that may be seen. */
bool box_is_visible(const Visibility *visibility, Bounds box);

#endif
