/* Convex shapes for the tests of collision. */
#ifndef SCUFF_TESTS_PHYSICS_SHAPES_H
#define SCUFF_TESTS_PHYSICS_SHAPES_H

#include "lib/core/random.h"
#include "lib/physics/collision/convex.h"
#include "tests/support/test.h"

#define assert_vec_near(got, want, tolerance) assert_near(v3_distance(got, want), 0, tolerance)

/* `angles` are pitch, yaw and roll in degrees. */
static inline Convex placed(ConvexKind kind, Vec3 half, Vec3 centre, Vec3 angles) {
    Convex shape = convex_primitive(kind, half);
    shape.centre = centre;
    shape.axes = angles_axes(angles);
    return shape;
}

static inline Convex ball(float radius, Vec3 centre) {
    return placed(CONVEX_SPHERE, v3_splat(radius), centre, v3(0, 0, 0));
}

static inline Convex box(Vec3 half, Vec3 centre) {
    return placed(CONVEX_BOX, half, centre, v3(0, 0, 0));
}

/* Gives the six planes of a box around a point. */
static inline void box_planes(Vec3 half, Vec3 centre, Plane planes[6]) {
    for (int i = 0; i < 6; i++) {
        Vec3 normal = v3_scale(v3(i / 2 == 0, i / 2 == 1, i / 2 == 2), i % 2 ? -1 : 1);
        planes[i] = (Plane){normal, v3_dot(normal, centre) + v3_at(half, i / 2)};
    }
}

#endif
