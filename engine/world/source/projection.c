#include "engine/world/source/projection.h"

#include <stddef.h>

#define QUARK_TEXELS 128.0
#define LEAST_FACING 1e-4 /* This is the cosine between a texture and its side. */

/* Compilers take a scale of 0 for 1. */
static Precise scaled(Precise axis, double scale) {
    return precise_scale(axis, fabs(scale) > 1e-9 ? 1 / scale : 1);
}

/* The texture is laid along the nearest axis. At 45 degrees, floors come before walls and x before y. */
TextureProjection projection_quake(Precise normal, const double *numbers) {
    double x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z), tie = 1e-9;
    bool is_floor = z + tie >= x && z + tie >= y, faces_x = !is_floor && x + tie >= y;
    Precise right = {!faces_x, faces_x, 0}, up = {0, is_floor, !is_floor};
    double angle = numbers[2] * acos(-1) / 180, sine = sin(angle), cosine = cos(angle);
    Precise across = precise_along(precise_scale(right, cosine), up, sine);
    Precise down = precise_along(precise_scale(right, sine), up, -cosine);
    return (TextureProjection){{scaled(across, numbers[3]), scaled(down, numbers[4])},
                               .offsets = {numbers[0], numbers[1]}};
}

/* Axes that would smear the texture into streaks give way to Quake's plain ones, as in a compiler. */
TextureProjection projection_valve(Precise normal, const double *numbers) {
    Precise across = {numbers[0], numbers[1], numbers[2]}, down = {numbers[4], numbers[5], numbers[6]};
    if (fabs(precise_dot(precise_unit(precise_cross(across, down)), normal)) < LEAST_FACING)
        return projection_quake(normal, (const double[]){0, 0, 0, 1, 1});
    return (TextureProjection){{scaled(across, numbers[9]), scaled(down, numbers[10])},
                               .offsets = {numbers[3], numbers[7]}};
}

/* The matrix works on a level axis in the plane, and one that runs down it. */
TextureProjection projection_primitive(Precise normal, const double *numbers) {
    bool is_level = fabs(normal.x) < 1e-6 && fabs(normal.y) < 1e-6;
    Precise across = is_level ? (Precise){0, 1, 0} : precise_unit((Precise){-normal.y, normal.x, 0});
    Precise down = precise_cross(across, normal);
    TextureProjection projection = {.is_in_repeats = true};
    for (size_t i = 0; i < 2; i++) {
        projection.axes[i] = precise_along(precise_scale(across, numbers[3 * i]), down, numbers[3 * i + 1]);
        projection.offsets[i] = numbers[3 * i + 2];
    }
    return projection;
}

TextureProjection projection_quark(Precise origin, Precise across, Precise up) {
    Precise u = precise_sub(across, origin), v = precise_sub(origin, up), normal = precise_cross(u, v);
    double scale = precise_dot(normal, normal) / QUARK_TEXELS;
    TextureProjection projection = {
        .axes = {scaled(precise_cross(v, normal), scale), scaled(precise_cross(normal, u), scale)}};
    for (int i = 0; i < 2; i++)
        projection.offsets[i] = -precise_dot(projection.axes[i], origin);
    return projection;
}
