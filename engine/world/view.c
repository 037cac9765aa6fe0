/* What can be seen from a place, and how it is lit. */
#include "engine/world/index.h"

#include <string.h>

#define FLOOR_SEARCH_DEPTH 8192.0F
#define UNKNOWN_LIGHT 0.25F
#define AMBIENT_SHARE 0.6F /* This share of a floor's light is ambient, and the rest comes from above. */

uint32_t world_find_leaf(const World *world, Vec3 point) {
    return (uint32_t)~tree_descend(world->index->nodes, world->index->root, point);
}

/* A row has a bit for each leaf but the first. A zero byte is followed by how many it stands for. */
static void read_packed_row(const World *world, size_t at, bool *visible) {
    const WorldIndex *index = world->index;
    size_t count = index->row_bits < world->leaf_count ? index->row_bits + 1 : world->leaf_count;
    memset(visible, 0, world->leaf_count * sizeof *visible);
    for (size_t leaf = 1; leaf < count && at < index->visibility_size;) {
        uint8_t bits = index->visibility[at++];
        if (!bits && at < index->visibility_size)
            leaf += 8 * (size_t)index->visibility[at++];
        for (int bit = 0; bits && bit < 8 && leaf < count; bit++)
            visible[leaf++] = bits >> bit & 1;
    }
}

void world_visible_leaves(const World *world, uint32_t leaf, bool *visible) {
    const WorldIndex *index = world->index;
    int32_t cluster = world->leaves[leaf].cluster;
    if (cluster < 0) {
        memset(visible, true, world->leaf_count * sizeof *visible);
    } else if (world->map.family != MAP_QUAKE3) {
        read_packed_row(world, (size_t)cluster, visible);
    } else {
        const uint8_t *row = index->visibility + (size_t)cluster * (index->row_bits / 8);
        for (size_t i = 0; i < world->leaf_count; i++) {
            int32_t other = world->leaves[i].cluster;
            visible[i] = other >= 0 && row[other / 8] >> other % 8 & 1;
        }
    }
    visible[leaf] = true;
}

static Vec3 colour_of(const uint8_t *rgb) {
    return v3_scale(v3(rgb[0], rgb[1], rgb[2]), 1.0F / 255);
}

static WorldLight light_from_above(Vec3 colour) {
    return (WorldLight){v3_scale(colour, AMBIENT_SHARE), v3_scale(colour, 1 - AMBIENT_SHARE), {0, 0, 1}};
}

/* Blends the face's four samples around (s, t). */
static Vec3 sample_face(const WorldFace *face, float s, float t, const float *styles) {
    size_t width = face->light_width, height = face->light_height;
    s = clampf(s - 0.5F, 0, (float)width - 1);
    t = clampf(t - 0.5F, 0, (float)height - 1);
    size_t left = (size_t)s, top = (size_t)t, right = (size_t)ceilf(s), bottom = (size_t)ceilf(t);
    Vec3 sum = {0};
    for (size_t i = 0; i < face->style_count; i++) {
        const uint8_t *upper = face->samples + 3 * width * (i * height + top);
        const uint8_t *lower = face->samples + 3 * width * (i * height + bottom);
        Vec3 above = v3_lerp(colour_of(upper + 3 * left), colour_of(upper + 3 * right), s - (float)left);
        Vec3 below = v3_lerp(colour_of(lower + 3 * left), colour_of(lower + 3 * right), s - (float)left);
        sum = v3_along(sum, v3_lerp(above, below, t - (float)top), styles ? styles[face->styles[i]] : 1);
    }
    return sum;
}

/* Samples a face's light at a point, as seen from above. Returns false if the point is not over the face. */
static bool light_on_face(const World *world, const WorldFace *face, Vec3 point, const float *styles,
                          Vec3 *light) {
    if (!face->samples || !bounds_overlap(face->bounds, bounds_around(point, v3_splat(1))))
        return false;
    for (uint32_t i = face->first_index; i < face->first_index + face->index_count; i += 3) {
        const WorldVertex *a = &world->vertices[world->indices[i]],
                          *b = &world->vertices[world->indices[i + 1]],
                          *c = &world->vertices[world->indices[i + 2]];
        Vec3 ab = v3_sub(b->position, a->position), ac = v3_sub(c->position, a->position);
        Vec3 ap = v3_sub(point, a->position);
        float area = v3_cross(ab, ac).z;
        if (area < 0.01F)
            continue;
        float u = v3_cross(ap, ac).z / area, v = v3_cross(ab, ap).z / area, w = 1 - u - v;
        if (minf(u, minf(v, w)) < -0.001F)
            continue;
        *light = sample_face(face, w * a->light[0] + u * b->light[0] + v * c->light[0],
                             w * a->light[1] + u * b->light[1] + v * c->light[1], styles);
        return true;
    }
    return false;
}

static WorldLight floor_light(const World *world, Vec3 point, const float *styles) {
    Trace down = trace_solids(&world->map, 0, point, v3_along(point, v3(0, 0, -1), FLOOR_SEARCH_DEPTH),
                              v3(0, 0, 0), MASK_SOLID);
    const WorldLeaf *leaf = &world->leaves[world_find_leaf(world, down.end)];
    Vec3 light = v3_splat(UNKNOWN_LIGHT);
    for (uint32_t i = 0; i < leaf->face_count; i++)
        if (light_on_face(world, &world->faces[world->leaf_faces[leaf->first_face + i]], down.end, styles,
                          &light))
            break;
    return light_from_above(light);
}

/* Blends the eight grid points around a point. Those inside walls are black, and are left out. */
static WorldLight grid_light(const LightGrid *grid, Vec3 point) {
    WorldLight sum = {0};
    float total = 0;
    for (int corner = 0; corner < 8; corner++) {
        size_t number = 0;
        float weight = 1;
        for (int axis = 2; axis >= 0; axis--) {
            float at = clampf(v3_at(v3_sub(point, grid->origin), axis) / v3_at(grid->spacing, axis), 0,
                              (float)(grid->counts[axis] - 1));
            bool upper = corner >> axis & 1;
            number = number * grid->counts[axis] + (size_t)(upper ? ceilf(at) : at);
            weight *= upper ? at - floorf(at) : 1 - (at - floorf(at));
        }
        const uint8_t *sample = grid->points + number * GRID_POINT_SIZE;
        if (memcmp(sample, (uint8_t[6]){0}, 6) == 0)
            continue;
        float from_up = (float)sample[6] * (2 * PI / 256), round = (float)sample[7] * (2 * PI / 256);
        sum.ambient = v3_along(sum.ambient, colour_of(sample), weight);
        sum.directed = v3_along(sum.directed, colour_of(sample + 3), weight);
        sum.direction =
            v3_along(sum.direction,
                     v3(cosf(round) * sinf(from_up), sinf(round) * sinf(from_up), cosf(from_up)), weight);
        total += weight;
    }
    if (total < 1e-6F)
        return light_from_above(v3_splat(UNKNOWN_LIGHT));
    return (WorldLight){v3_scale(sum.ambient, 1 / total), v3_scale(sum.directed, 1 / total),
                        v3_unit_or(sum.direction, v3(0, 0, 1))};
}

WorldLight world_light_at(const World *world, Vec3 point, const float *styles) {
    if (world->index->grid.points)
        return grid_light(&world->index->grid, point);
    return world->is_lit ? floor_light(world, point, styles) : light_from_above(v3_splat(1));
}
