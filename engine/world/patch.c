#include "engine/world/patch.h"

/* Every curved span is drawn in the same number of steps, so that patches which meet leave no crack. */
enum { CURVE_STEPS = 8, STOP_LIMIT = PATCH_SIDE_LIMIT / 2 * CURVE_STEPS + 1 };

#define STRAIGHT 0.05F       /* A span that sags by fewer units is drawn in one step. */
#define COLLISION_SAG 1.0F   /* Solids may lie this many units off the curve, as far as CURVE_STEPS allows. */
#define SHEET_THICKNESS 0.5F /* A sheet reaches this many units behind the surface. */
#define FLAT 0.01F

/* A stop is where a row or a column of vertices lies: a span's number plus the fraction of the way through
 * it. */
typedef struct Stops {
    float at[STOP_LIMIT];
    uint32_t count;
} Stops;

/* Returns how far the curves of one span lie from their chords. Uneven spacing along a chord only shifts the
 * texture. */
static float span_sag(const Patch *patch, int axis, uint32_t span, bool for_drawing) {
    size_t along = axis ? patch->size[0] : 1, across = axis ? 1 : patch->size[0];
    float sag = 0;
    for (uint32_t line = 0; line < patch->size[!axis]; line++) {
        const WorldVertex *first = patch->controls + 2 * span * along + line * across;
        Vec3 start = first->position, end = first[2 * along].position;
        Vec3 off = v3_sub(first[along].position, v3_lerp(start, end, 0.5F));
        sag = maxf(sag, v3_length(for_drawing ? off : v3_reject(off, v3_unit(v3_sub(end, start)))) / 2);
    }
    return sag;
}

static void find_stops(const Patch *patch, int axis, bool for_drawing, Stops *stops) {
    uint32_t spans = patch->size[axis] / 2;
    stops->count = 0;
    for (uint32_t span = 0; span < spans; span++) {
        float sag = span_sag(patch, axis, span, for_drawing);
        int steps = for_drawing && sag > STRAIGHT ? CURVE_STEPS : 1;
        while (steps < CURVE_STEPS && sag > COLLISION_SAG * (float)(steps * steps))
            steps *= 2;
        for (int step = 0; step < steps; step++)
            stops->at[stops->count++] = (float)span + (float)step / (float)steps;
    }
    stops->at[stops->count++] = (float)spans;
}

/* Returns the first of the three control points that affect a stop, and writes their weights. */
static uint32_t bezier_weights(float stop, uint32_t size, float *weights) {
    float span = minf(floorf(stop), (float)(size - 3) / 2), t = stop - span;
    weights[0] = (1 - t) * (1 - t);
    weights[1] = 2 * t * (1 - t);
    weights[2] = t * t;
    return 2 * (uint32_t)span;
}

static WorldVertex evaluate(const Patch *patch, float u, float v) {
    float column_weights[3], row_weights[3], colour[4] = {0};
    uint32_t column = bezier_weights(u, patch->size[0], column_weights),
             row = bezier_weights(v, patch->size[1], row_weights);
    WorldVertex sum = {0};
    for (uint32_t i = 0; i < 9; i++) {
        const WorldVertex *control = &patch->controls[(row + i / 3) * patch->size[0] + column + i % 3];
        float weight = row_weights[i / 3] * column_weights[i % 3];
        if (weight == 0)
            continue;
        sum.position = v3_along(sum.position, control->position, weight);
        sum.normal = v3_along(sum.normal, control->normal, weight);
        for (int axis = 0; axis < 2; axis++) {
            sum.texture[axis] += control->texture[axis] * weight;
            sum.light[axis] += control->light[axis] * weight;
        }
        for (int channel = 0; channel < 4; channel++)
            colour[channel] += (float)control->colour[channel] * weight;
    }
    sum.normal = v3_unit_or(sum.normal, v3(0, 0, 1));
    for (int channel = 0; channel < 4; channel++)
        sum.colour[channel] = (uint8_t)minf(colour[channel] + 0.5F, 255);
    return sum;
}

/* Takes the normal across a short step each way. It stays a little inside the edges, which may shrink to
 * points. */
static Vec3 normal_at(const Patch *patch, float u, float v) {
    const float step = 1.0F / 32;
    u = clampf(u, step, (float)(patch->size[0] - 1) / 2 - step);
    v = clampf(v, step, (float)(patch->size[1] - 1) / 2 - step);
    Vec3 across = v3_sub(evaluate(patch, u + step, v).position, evaluate(patch, u - step, v).position);
    Vec3 down = v3_sub(evaluate(patch, u, v + step).position, evaluate(patch, u, v - step).position);
    return v3_unit_or(v3_cross(across, down), v3(0, 0, 1));
}

void patch_draw(MapLoader *loader, const Patch *patch) {
    Stops columns, rows;
    find_stops(patch, 0, true, &columns);
    find_stops(patch, 1, true, &rows);
    for (uint32_t row = 0; row < rows.count && loader_spend(loader, columns.count); row++) {
        for (uint32_t column = 0; column < columns.count; column++) {
            uint32_t here = (uint32_t)loader->index->vertices.count, above = here - columns.count;
            ARRAY_PUSH(loader->index->vertices, evaluate(patch, columns.at[column], rows.at[row]));
            if (patch->lacks_normals)
                ARRAY_LAST(loader->index->vertices).normal =
                    normal_at(patch, columns.at[column], rows.at[row]);
            if (row && column) {
                loader_add_triangle(loader, above - 1, above, here - 1);
                loader_add_triangle(loader, above, here, here - 1);
            }
        }
    }
}

/* Returns the triangle's normal, with a length of twice its area. */
static Vec3 triangle_normal(Vec3 a, Vec3 b, Vec3 c) {
    return v3_cross(v3_sub(b, a), v3_sub(c, a));
}

static void add_sheet(Builder *builder, const Vec3 *corners, int count, uint32_t texture, uint32_t contents) {
    Vec3 normal = triangle_normal(corners[0], corners[1], corners[2]);
    if (v3_length(normal) < 0.1F)
        return;
    normal = v3_unit(normal);
    Bounds box = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        box = bounds_with(box, corners[i]);
    Plane front = {normal, v3_dot(normal, corners[0])};
    ConvexCell cell = cell_box(&builder->cells, bounds_grown(box, 2 * SHEET_THICKNESS), SIDE_UNSEEN);
    cell = builder_clip(builder, cell, front, texture);
    cell =
        builder_clip(builder, cell, (Plane){v3_neg(normal), SHEET_THICKNESS - front.distance}, SIDE_UNSEEN);
    for (int i = 0; i < count; i++)
        cell = builder_clip(builder, cell, edge_plane(corners[i], corners[(i + 1) % count], normal),
                            SIDE_UNSEEN);
    builder_add_solid(builder, cell, contents, texture);
}

static bool is_flat_and_convex(const Vec3 *quad) {
    Vec3 normal = v3_unit(triangle_normal(quad[0], quad[1], quad[2]));
    for (int i = 0; i < 4; i++)
        if (v3_dot(triangle_normal(quad[i], quad[(i + 1) % 4], quad[(i + 2) % 4]), normal) < 0.1F)
            return false;
    return fabsf(v3_dot(normal, v3_sub(quad[3], quad[0]))) < FLAT;
}

void patch_collide(Builder *builder, const Patch *patch, uint32_t texture, uint32_t contents) {
    Stops columns, rows;
    find_stops(patch, 0, false, &columns);
    find_stops(patch, 1, false, &rows);
    for (uint32_t row = 1; row < rows.count && loader_spend(builder->loader, 32 * (size_t)columns.count);
         row++) {
        Vec3 quad[5] = {0}; /* The first corner is repeated, so that the last three form a triangle too. */
        for (uint32_t column = 0; column < columns.count; column++) {
            quad[1] = quad[2];
            quad[0] = quad[4] = quad[3];
            quad[2] = evaluate(patch, columns.at[column], rows.at[row - 1]).position;
            quad[3] = evaluate(patch, columns.at[column], rows.at[row]).position;
            if (!column)
                continue;
            bool whole = is_flat_and_convex(quad);
            add_sheet(builder, quad, whole ? 4 : 3, texture, contents);
            if (!whole)
                add_sheet(builder, quad + 2, 3, texture, contents);
        }
    }
}
