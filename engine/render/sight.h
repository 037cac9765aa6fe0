/* What can be seen from the eye, by the map's visibility data and the view's four sides. No OpenGL here. */
#ifndef SCUFF_RENDER_SIGHT_H
#define SCUFF_RENDER_SIGHT_H

#include "engine/world/world.h"
#include "lib/core/memory.h"

typedef struct Sight {
    const World *world; /* or NULL */
    Plane sides[4];     /* facing in */
    uint32_t leaf;      /* that the next three were worked out for */
    bool *leaf_is_visible;
    ARRAY(uint32_t) leaves;
    ARRAY(uint32_t) faces; /* of those leaves, once each */
    ARRAY(Bounds) rooms;   /* of those leaves that are also in view */
    bool *face_is_listed;
} Sight;

void sight_open(Sight *sight, const World *world);
void sight_close(Sight *sight);
/* The slopes are the tangents of half the view's width and height. */
void sight_aim(Sight *sight, Vec3 eye, const Axes *axes, float slope_x, float slope_y);

static inline float distance_to_bounds(Vec3 point, Bounds box) {
    return v3_distance(point, v3_min(v3_max(point, box.min), box.max));
}

static inline bool sight_in_view(const Sight *sight, Bounds box) {
    Vec3 centre = bounds_centre(box), half = v3_sub(box.max, centre);
    for (int i = 0; i < 4; i++)
        if (plane_height(sight->sides[i], centre) + v3_dot(v3_abs(sight->sides[i].normal), half) < 0)
            return false;
    return true;
}
/* Whether it is in view, and reaches into a leaf that may be seen. */
bool sight_sees(const Sight *sight, Bounds box);

#endif
