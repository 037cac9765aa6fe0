#include "engine/light/charts.h"

#include "lib/core/memory.h"

#define FLATNESS 0.1F  /* A flat face's vertex may be this many units off its plane. */
#define ON_GRID 0.001F /* A vertex this share of a step past a row of samples needs no further row. */
#define WIDEST_SPACING 0x1p24F
#define WELD 8.0F /* Vertices are one if they round to the same, in this many steps a unit. */

/* Returns the face's mean normal, or zero if it has no area. */
static Vec3 mean_normal(const World *world, const WorldFace *face) {
    Vec3 sum = {0};
    const uint32_t *corners = world->indices + face->first_index;
    for (uint32_t i = 0; i + 2 < face->index_count; i += 3) {
        Vec3 first = world->vertices[corners[i]].position;
        sum = v3_add(sum, v3_cross(v3_sub(world->vertices[corners[i + 1]].position, first),
                                   v3_sub(world->vertices[corners[i + 2]].position, first)));
    }
    return v3_unit_or(sum, v3_splat(0));
}

static bool is_flat(const WorldVertex *vertices, uint32_t count, Vec3 normal) {
    for (uint32_t i = 1; i < count; i++)
        if (fabsf(v3_dot(normal, v3_sub(vertices[i].position, vertices[0].position))) > FLATNESS)
            return false;
    return v3_length_squared(normal) > 0;
}

/* Returns how many vertices a row of a patch has, or 0 if the face is no grid. */
static uint32_t patch_columns(const World *world, const WorldFace *face) {
    const uint32_t *first = world->indices + face->first_index;
    uint32_t last = first[0] > first[1] ? first[0] : first[1];
    uint32_t columns = (last > first[2] ? last : first[2]) - face->first_vertex;
    bool is_grid = columns >= 2 && face->vertex_count % columns == 0 &&
                   face->index_count == 6 * (columns - 1) * (face->vertex_count / columns - 1);
    return is_grid ? columns : 0;
}

/* Gives each line of a patch's vertices, as its coordinate, the longest way to it in units. */
static void unroll(WorldVertex *vertices, int axis, uint32_t lines, uint32_t line_step, uint32_t length,
                   uint32_t step) {
    float distance = 0;
    for (uint32_t line = 0; line < lines; line++) {
        WorldVertex *first = vertices + line * line_step;
        float gap = 0;
        for (uint32_t i = 0; line > 0 && i < length; i++)
            gap = maxf(gap, v3_distance(first[i * step].position, (first - line_step)[i * step].position));
        distance += gap;
        for (uint32_t i = 0; i < length; i++)
            first[i * step].light[axis] = distance;
    }
}

/* Gives each vertex the two of the world's coordinates that change most over the face. */
static void project(Chart *chart, WorldVertex *vertices, uint32_t count, Vec3 origin) {
    Vec3 size = v3_abs(chart->normal);
    int depth = size.z >= size.x && size.z >= size.y ? 2 : size.x >= size.y ? 0 : 1;
    int axes[2] = {depth == 0 ? 1 : 0, depth == 2 ? 1 : 2};
    for (uint32_t i = 0; i < count; i++)
        for (int k = 0; k < 2; k++)
            vertices[i].light[k] = v3_at(v3_add(vertices[i].position, origin), axes[k]);
    if (!chart->is_flat)
        return;
    Vec3 into = v3_scale(v3(depth == 0, depth == 1, depth == 2), 1 / v3_at(chart->normal, depth));
    chart->across = v3_along(v3(axes[0] == 0, axes[0] == 1, 0), into, -v3_at(chart->normal, axes[0]));
    chart->down = v3_along(v3(0, axes[1] == 1, axes[1] == 2), into, -v3_at(chart->normal, axes[1]));
}

/* This is the range of a face's coordinates, in units. */
typedef struct Extent {
    float low[2], high[2];
    bool is_lit;
} Extent;

static Extent measure_face(const Survey *survey, uint32_t index, Chart *chart, WorldVertex *vertices) {
    const WorldFace *face = &survey->world->faces[index];
    if (face->index_count < 3 || survey->textures[face->texture].is_unlit)
        return (Extent){0};
    chart->normal = mean_normal(survey->world, face);
    chart->is_flat = is_flat(vertices, face->vertex_count, chart->normal);
    uint32_t columns = chart->is_flat ? 0 : patch_columns(survey->world, face);
    if (columns) {
        unroll(vertices, 0, columns, 1, face->vertex_count / columns, columns);
        unroll(vertices, 1, face->vertex_count / columns, columns, columns, 1);
    } else {
        project(chart, vertices, face->vertex_count, survey_face_origin(survey, index));
    }
    Extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, true};
    for (uint32_t i = 0; i < face->vertex_count; i++)
        for (int k = 0; k < 2; k++) {
            extent.low[k] = minf(extent.low[k], vertices[i].light[k]);
            extent.high[k] = maxf(extent.high[k], vertices[i].light[k]);
        }
    return extent;
}

static float first_row(const Extent *extent, int axis, float spacing) {
    return floorf(extent->low[axis] / spacing + ON_GRID);
}

static float row_count(const Extent *extent, int axis, float spacing) {
    return maxf(ceilf(extent->high[axis] / spacing - ON_GRID) - first_row(extent, axis, spacing) + 1, 2);
}

static float spacing_of_face(const Extent *extent, float spacing) {
    while (maxf(row_count(extent, 0, spacing), row_count(extent, 1, spacing)) > CHART_SIDE_LIMIT)
        spacing *= 2;
    return spacing;
}

static float spacing_of_map(const Extent *extents, size_t count) {
    for (float spacing = LIGHT_SPACING;; spacing *= 2) {
        double samples = 0;
        for (size_t i = 0; i < count; i++) {
            float own = spacing_of_face(&extents[i], spacing);
            samples +=
                extents[i].is_lit ? row_count(&extents[i], 0, own) * row_count(&extents[i], 1, own) : 0;
        }
        if (samples <= LIGHT_SAMPLE_LIMIT || spacing >= WIDEST_SPACING)
            return spacing;
    }
}

static void place_grid(Chart *chart, const Extent *extent, float spacing, WorldVertex *vertices,
                       uint32_t count, Vec3 origin) {
    chart->width = (int)row_count(extent, 0, spacing);
    chart->height = (int)row_count(extent, 1, spacing);
    for (int k = 0; k < 2; k++) {
        float first = first_row(extent, k, spacing), last = row_count(extent, k, spacing) - 1;
        for (uint32_t i = 0; i < count; i++)
            vertices[i].light[k] = clampf(vertices[i].light[k] / spacing - first, 0, last) + 0.5F;
    }
    chart->across = v3_scale(chart->across, spacing);
    chart->down = v3_scale(chart->down, spacing);
    chart->corner = v3_along(v3_along(v3_add(vertices->position, origin), chart->across, -vertices->light[0]),
                             chart->down, -vertices->light[1]);
}

void charts_lay_out(const Survey *survey, Chart *charts, WorldVertex *vertices) {
    const World *world = survey->world;
    Extent *extents = NEW_ARRAY(Extent, world->face_count);
    for (uint32_t i = 0; i < world->face_count; i++)
        extents[i] = measure_face(survey, i, &charts[i], vertices + world->faces[i].first_vertex);
    float spacing = spacing_of_map(extents, world->face_count);
    for (uint32_t i = 0; i < world->face_count; i++)
        if (extents[i].is_lit)
            place_grid(&charts[i], &extents[i], spacing_of_face(&extents[i], spacing),
                       vertices + world->faces[i].first_vertex, world->faces[i].vertex_count,
                       survey_face_origin(survey, i));
    free(extents);
}

/* ---- Smooth normals ---- */

enum { SMOOTHED_FACE_LIMIT = 256 }; /* Faces are left flat at a point where more than this many meet. */

typedef struct Corner {
    Vec3 place; /* It is rounded. */
    uint32_t vertex;
    Vec3 normal;
    float angle;        /* The face covers this many radians around the corner. */
    float least_cosine; /* It is blended with the faces whose normals are this near to its own. */
} Corner;

static int compare_places(const Corner *a, const Corner *b) {
    for (int axis = 0; axis < 3; axis++)
        if (v3_at(a->place, axis) != v3_at(b->place, axis))
            return v3_at(a->place, axis) < v3_at(b->place, axis) ? -1 : 1;
    return 0;
}

static int compare_corners(const void *left, const void *right) {
    const Corner *a = left, *b = right;
    int order = compare_places(a, b);
    return order ? order : (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static Corner corner_of(const WorldVertex *vertices, const WorldFace *face, uint32_t number, Vec3 normal,
                        float widest) {
    const WorldVertex *own = vertices + face->first_vertex;
    Vec3 at = own[number].position, before = own[(number ? number : face->vertex_count) - 1].position;
    Vec3 after = own[(number + 1) % face->vertex_count].position;
    float cosine = v3_dot(v3_unit(v3_sub(before, at)), v3_unit(v3_sub(after, at)));
    return (Corner){v3(roundf(at.x * WELD), roundf(at.y * WELD), roundf(at.z * WELD)),
                    face->first_vertex + number, normal, acosf(clampf(cosine, -1, 1)),
                    cosf(minf(widest, 180) * RADIANS_PER_DEGREE)};
}

static void blend(const Corner *corners, size_t count, WorldVertex *vertices) {
    for (size_t i = 0; i < count && count <= SMOOTHED_FACE_LIMIT; i++) {
        Vec3 sum = {0};
        for (size_t k = 0; k < count; k++)
            if (v3_dot(corners[i].normal, corners[k].normal) >=
                maxf(corners[i].least_cosine, corners[k].least_cosine))
                sum = v3_along(sum, corners[k].normal, corners[k].angle);
        vertices[corners[i].vertex].normal = v3_unit_or(sum, corners[i].normal);
    }
}

void charts_smooth_normals(const Survey *survey, const Chart *charts, WorldVertex *vertices) {
    const World *world = survey->world;
    ARRAY(Corner) corners = {0};
    const EntityKeys *last = NULL;
    float widest = 0;
    for (uint32_t i = 0; i < world->face_count; i++) {
        LightKeys keys = survey_face_keys(survey, i);
        if (keys.entity != last)
            widest = light_number_above_0(keys, "phong_angle", light_number(keys, "phong", 0) > 0 ? 89 : 0);
        last = keys.entity;
        for (uint32_t k = 0; widest > 0 && charts[i].is_flat && k < world->faces[i].vertex_count; k++)
            ARRAY_PUSH(corners, corner_of(vertices, &world->faces[i], k, charts[i].normal, widest));
    }
    ARRAY_SORT(corners, compare_corners);
    for (size_t first = 0, end = 0; first < corners.count; first = end) {
        while (end < corners.count && !compare_places(&corners.items[first], &corners.items[end]))
            end++;
        blend(corners.items + first, end - first, vertices);
    }
    ARRAY_FREE(corners);
}
