#include "engine/render/prop_mesh.h"

#define BOX_STRIP_BELOW 10.0F /* units */

static void add_triangle(PropMesh *mesh, size_t a, size_t b, size_t c) {
    ARRAY_PUSH(mesh->indices, (uint16_t)a);
    ARRAY_PUSH(mesh->indices, (uint16_t)b);
    ARRAY_PUSH(mesh->indices, (uint16_t)c);
}

/* Joins the vertices from `first` on, which lie in rows of `columns`: left to right, then top to bottom. */
static void join_grid(PropMesh *mesh, size_t first, size_t columns) {
    for (size_t i = first; i + columns < mesh->vertices.count; i++)
        if ((i - first) % columns != columns - 1) {
            add_triangle(mesh, i, i + columns, i + 1);
            add_triangle(mesh, i + 1, i + columns, i + columns + 1);
        }
}

static void add_box(PropMesh *mesh) {
    static const Vec3 normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t side = 0; side < COUNT_OF(normals); side++) {
        Vec3 normal = normals[side], up = normal.z == 0 ? v3(0, 0, 1) : v3(0, 1, 0),
             right = v3_cross(up, normal);
        size_t first = mesh->vertices.count;
        for (int corner = 0; corner < 4; corner++) {
            float u = (float)(corner & 1), v = (float)(corner >> 1);
            Vec3 position = v3_along(v3_along(normal, right, 2 * u - 1), up, 1 - 2 * v);
            ARRAY_PUSH(mesh->vertices,
                       (PropVertex){position, 0, normal, u, v, BOX_STRIP_BELOW, v3_abs(right), up});
        }
        join_grid(mesh, first, 2);
    }
}

/* Turns a point of the outline, in the plane of X and Z, once round Z. */
static void add_ring(PropMesh *mesh, int segments, PropVertex outline) {
    for (int i = 0; i <= segments; i++) {
        Quat turn = quat_about(v3(0, 0, 1), 2 * PI * (float)(i < segments ? i : 0) / (float)segments);
        PropVertex vertex = outline;
        vertex.position = quat_rotate(turn, outline.position);
        vertex.normal = quat_rotate(turn, outline.normal);
        vertex.u = (float)i / (float)segments;
        vertex.across = v3(PI, 0, 0);
        vertex.down = v3(0, 0, 1);
        ARRAY_PUSH(mesh->vertices, vertex);
    }
}

/* The ends carry on the skin's top and bottom strips in rings, as on a barrel or a log. */
static void add_cylinder(PropMesh *mesh, int segments) {
    static const PropVertex outlines[][2] = {
        {{{0, 0, 1}, .normal = {0, 0, 1}, .v = 0.25F}, {{1, 0, 1}, .normal = {0, 0, 1}, .v = 0}},
        {{{1, 0, 1}, .normal = {1, 0, 0}, .v = 0}, {{1, 0, -1}, .normal = {1, 0, 0}, .v = 1}},
        {{{1, 0, -1}, .normal = {0, 0, -1}, .v = 1}, {{0, 0, -1}, .normal = {0, 0, -1}, .v = 0.75F}}};
    for (size_t i = 0; i < COUNT_OF(outlines); i++) {
        size_t first = mesh->vertices.count;
        add_ring(mesh, segments, outlines[i][0]);
        add_ring(mesh, segments, outlines[i][1]);
        join_grid(mesh, first, (size_t)segments + 1);
    }
}

/* A sphere is a capsule with no straight part, and so with one equator. */
static void add_ball(PropMesh *mesh, int segments, bool is_capsule) {
    size_t first = mesh->vertices.count;
    int equator = segments / 4;
    for (int ring = 0; ring <= 2 * equator; ring++) {
        float v = (float)ring / (float)(2 * equator);
        Vec3 point = v3(sinf(PI * v), 0, cosf(PI * v));
        if (ring <= equator)
            add_ring(mesh, segments, (PropVertex){point, .end = 1, .normal = point, .v = v});
        if (ring > equator || (ring == equator && is_capsule))
            add_ring(mesh, segments, (PropVertex){point, .end = -1, .normal = point, .v = v});
    }
    join_grid(mesh, first, (size_t)segments + 1);
}

void prop_mesh_add(PropMesh *mesh, Shape shape, int segments) {
    if (shape == SHAPE_BOX)
        add_box(mesh);
    else if (shape == SHAPE_CYLINDER)
        add_cylinder(mesh, segments);
    else
        add_ball(mesh, segments, shape == SHAPE_CAPSULE);
}

void prop_mesh_free(PropMesh *mesh) {
    ARRAY_FREE(mesh->vertices);
    ARRAY_FREE(mesh->indices);
}
