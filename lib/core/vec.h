/* Vectors, rotations, planes and boxes, passed by value. One unit is one inch; Z is up. */
#ifndef SCUFF_CORE_VEC_H
#define SCUFF_CORE_VEC_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846F
#define RADIANS_PER_DEGREE (PI / 180)

typedef struct Vec3 {
    float x, y, z;
} Vec3;

/* A rotation; of unit length. */
typedef struct Quat {
    float x, y, z, w;
} Quat;

/* A rotation as the three turned axes: forward, left and up. */
typedef struct Axes {
    Vec3 x, y, z;
} Axes;

/* The points p with dot(normal, p) == distance. The normal is of unit length and points to the front. */
typedef struct Plane {
    Vec3 normal;
    float distance;
} Plane;

typedef struct Bounds {
    Vec3 min, max;
} Bounds;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define BOUNDS_EMPTY ((Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Unlike fminf and fmaxf, these compile to one instruction. Given a NaN they return b. */
static inline float minf(float a, float b) {
    return a < b ? a : b;
}
static inline float maxf(float a, float b) {
    return a > b ? a : b;
}
static inline float clampf(float value, float low, float high) {
    return minf(maxf(value, low), high);
}
static inline float lerpf(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline Vec3 v3(float x, float y, float z) {
    return (Vec3){x, y, z};
}
static inline Vec3 v3_splat(float value) {
    return v3(value, value, value);
}
/* Component 0, 1 or 2. */
static inline float v3_at(Vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}
static inline Vec3 v3_add(Vec3 a, Vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline Vec3 v3_sub(Vec3 a, Vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline Vec3 v3_neg(Vec3 v) {
    return v3(-v.x, -v.y, -v.z);
}
static inline Vec3 v3_scale(Vec3 v, float factor) {
    return v3(v.x * factor, v.y * factor, v.z * factor);
}
static inline Vec3 v3_mul(Vec3 a, Vec3 b) {
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
/* start + direction * distance */
static inline Vec3 v3_along(Vec3 start, Vec3 direction, float distance) {
    return v3_add(start, v3_scale(direction, distance));
}
static inline Vec3 v3_lerp(Vec3 from, Vec3 to, float share) {
    return v3_along(from, v3_sub(to, from), share);
}
static inline Vec3 v3_min(Vec3 a, Vec3 b) {
    return v3(minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z));
}
static inline Vec3 v3_max(Vec3 a, Vec3 b) {
    return v3(maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z));
}
static inline Vec3 v3_abs(Vec3 v) {
    return v3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}
static inline float v3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vec3 v3_cross(Vec3 a, Vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float v3_length_squared(Vec3 v) {
    return v3_dot(v, v);
}
static inline float v3_length(Vec3 v) {
    return sqrtf(v3_dot(v, v));
}
static inline float v3_distance(Vec3 a, Vec3 b) {
    return v3_length(v3_sub(a, b));
}
/* Of unit length, or `otherwise` for a vector too short to have a direction. */
static inline Vec3 v3_unit_or(Vec3 v, Vec3 otherwise) {
    float length = v3_length(v);
    return length > 1e-12F ? v3_scale(v, 1 / length) : otherwise;
}
static inline Vec3 v3_unit(Vec3 v) {
    return v3_unit_or(v, v3(0, 0, 0));
}
/* What is left of v without its part along a unit normal. */
static inline Vec3 v3_reject(Vec3 v, Vec3 normal) {
    return v3_along(v, normal, -v3_dot(v, normal));
}
/* Shortened to `longest` if it is longer. */
static inline Vec3 v3_limit(Vec3 v, float longest) {
    float squared = v3_dot(v, v);
    return squared > longest * longest ? v3_scale(v, longest / sqrtf(squared)) : v;
}
/* Some unit vector at right angles to a unit vector. */
static inline Vec3 v3_perpendicular(Vec3 v) {
    return v3_unit(fabsf(v.z) < 0.7F ? v3(-v.y, v.x, 0) : v3(v.z, 0, -v.x));
}
static inline bool v3_equal(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool v3_is_finite(Vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline Vec3 axes_rotate(const Axes *axes, Vec3 v) {
    return v3_along(v3_along(v3_scale(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}
static inline Vec3 axes_unrotate(const Axes *axes, Vec3 v) {
    return v3(v3_dot(axes->x, v), v3_dot(axes->y, v), v3_dot(axes->z, v));
}

/* The rotation b, then a. */
static inline Quat quat_mul(Quat a, Quat b) {
    return (Quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
static inline Quat quat_inverse(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}
static inline float quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
static inline Quat quat_unit(Quat q) {
    float length = sqrtf(quat_dot(q, q));
    return length > 1e-12F ? (Quat){q.x / length, q.y / length, q.z / length, q.w / length} : QUAT_IDENTITY;
}
static inline Quat quat_about(Vec3 unit_axis, float radians) {
    Vec3 v = v3_scale(unit_axis, sinf(radians / 2));
    return (Quat){v.x, v.y, v.z, cosf(radians / 2)};
}
/* Blends the short way round. */
static inline Quat quat_lerp(Quat a, Quat b, float share) {
    float to = quat_dot(a, b) < 0 ? -share : share, from = 1 - share;
    return quat_unit(
        (Quat){a.x * from + b.x * to, a.y * from + b.y * to, a.z * from + b.z * to, a.w * from + b.w * to});
}
static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 axis = v3(q.x, q.y, q.z), twice = v3_scale(v3_cross(axis, v), 2);
    return v3_add(v3_along(v, twice, q.w), v3_cross(axis, twice));
}
static inline Vec3 quat_unrotate(Quat q, Vec3 v) {
    return quat_rotate(quat_inverse(q), v);
}
static inline Axes quat_axes(Quat q) {
    float x = q.x, y = q.y, z = q.z, w = q.w;
    return (Axes){{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                  {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                  {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}
/* Angles are pitch, yaw and roll in degrees; positive pitch looks down. */
static inline Quat quat_from_angles(Vec3 angles) {
    Vec3 turn = v3_scale(angles, RADIANS_PER_DEGREE);
    return quat_mul(quat_mul(quat_about(v3(0, 0, 1), turn.y), quat_about(v3(0, 1, 0), turn.x)),
                    quat_about(v3(1, 0, 0), turn.z));
}
static inline Vec3 quat_angles(Quat q) {
    Axes axes = quat_axes(q);
    float level = hypotf(axes.x.x, axes.x.y);
    bool vertical = level < 1e-4F; /* yaw and roll are then the same turn */
    Vec3 turn =
        v3(atan2f(-axes.x.z, level), vertical ? atan2f(-axes.y.x, axes.y.y) : atan2f(axes.x.y, axes.x.x),
           vertical ? 0 : atan2f(axes.y.z, axes.z.z));
    return v3_scale(turn, 1 / RADIANS_PER_DEGREE);
}
static inline Axes angles_axes(Vec3 angles) {
    return quat_axes(quat_from_angles(angles));
}

/* Positive in front of the plane. */
static inline float plane_height(Plane plane, Vec3 point) {
    return v3_dot(plane.normal, point) - plane.distance;
}

static inline Bounds bounds_around(Vec3 centre, Vec3 half) {
    return (Bounds){v3_sub(centre, half), v3_add(centre, half)};
}
static inline Bounds bounds_with(Bounds bounds, Vec3 point) {
    return (Bounds){v3_min(bounds.min, point), v3_max(bounds.max, point)};
}
static inline Bounds bounds_union(Bounds a, Bounds b) {
    return (Bounds){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}
static inline Bounds bounds_grown(Bounds bounds, float margin) {
    return (Bounds){v3_sub(bounds.min, v3_splat(margin)), v3_add(bounds.max, v3_splat(margin))};
}
static inline Bounds bounds_moved(Bounds bounds, Vec3 offset) {
    return (Bounds){v3_add(bounds.min, offset), v3_add(bounds.max, offset)};
}
static inline Vec3 bounds_centre(Bounds bounds) {
    return v3_lerp(bounds.min, bounds.max, 0.5F);
}
static inline Vec3 bounds_size(Bounds bounds) {
    return v3_sub(bounds.max, bounds.min);
}
static inline bool bounds_overlap(Bounds a, Bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}
static inline bool bounds_contain(Bounds outer, Bounds inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y && outer.min.z <= inner.min.z && inner.max.z <= outer.max.z;
}
/* The box around `local` once that is turned and then moved. */
static inline Bounds bounds_placed(Bounds local, const Axes *axes, Vec3 origin) {
    Axes reach = {v3_abs(axes->x), v3_abs(axes->y), v3_abs(axes->z)};
    return bounds_around(v3_add(origin, axes_rotate(axes, bounds_centre(local))),
                         axes_rotate(&reach, v3_scale(bounds_size(local), 0.5F)));
}

#endif
