#include "engine/light/spots.h"

#define LIFT 1.0F        /* Spots are this many units off a flat face. */
#define CURVED_LIFT 2.0F /* The solids of a patch may stand a unit proud of it. */
#define INSET 0.5F       /* A spot that is moved onto a face goes this many units past its edge. */
#define MARGIN 1.5F      /* A sample shows on the face only if it has a spot within this many steps. */

static Vec3 flat_corner(const WorldVertex *vertex) {
    return v3(vertex->light[0], vertex->light[1], 0);
}

/* Finds the point of a triangle that is nearest to `point` on the chart, as weights of its corners. Returns
 * the square of the distance. */
static float nearest_on_triangle(const SpotFinder *finder, uint32_t first_index, Vec3 point, float *weights) {
    Vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] =
            v3_sub(flat_corner(&finder->vertices[finder->survey->world->indices[first_index + i]]), point);
    float areas[3] = {v3_cross(corners[1], corners[2]).z, v3_cross(corners[2], corners[0]).z,
                      v3_cross(corners[0], corners[1]).z};
    float whole = areas[0] + areas[1] + areas[2];
    if (fabsf(whole) > 1e-6F && areas[0] * whole >= 0 && areas[1] * whole >= 0 && areas[2] * whole >= 0) {
        for (int i = 0; i < 3; i++)
            weights[i] = areas[i] / whole;
        return 0;
    }
    float best = INFINITY;
    for (int to = 0, from = 2; to < 3; from = to++) {
        Vec3 edge = v3_sub(corners[to], corners[from]);
        float share = clampf(-v3_dot(corners[from], edge) / maxf(v3_length_squared(edge), 1e-12F), 0, 1);
        float distance = v3_length_squared(v3_along(corners[from], edge, share));
        if (distance < best || to == 0) {
            best = distance;
            weights[from] = 1 - share;
            weights[to] = share;
            weights[3 - from - to] = 0;
        }
    }
    return best;
}

static Vec3 spot_on_chart(const SpotFinder *finder, int x, int y, int spot) {
    if (finder->spot_count == 1)
        return v3((float)x + 0.5F, (float)y + 0.5F, 0);
    return v3((float)x + (spot & 1 ? 0.75F : 0.25F), (float)y + (spot & 2 ? 0.75F : 0.25F), 0);
}

static NearestTriangle *nearest_to(const SpotFinder *finder, int x, int y, int spot) {
    return &finder->nearest.items[(y * finder->chart->width + x) * finder->spot_count + spot];
}

static void offer_triangle(SpotFinder *finder, uint32_t first_index) {
    Bounds box = BOUNDS_EMPTY;
    for (int i = 0; i < 3; i++)
        box =
            bounds_with(box, flat_corner(&finder->vertices[finder->survey->world->indices[first_index + i]]));
    int stride = finder->stride;
    box = bounds_grown(box, MARGIN * (float)stride);
    int left = (int)maxf(box.min.x, 0) / stride * stride, top = (int)maxf(box.min.y, 0) / stride * stride;
    for (int y = top; y < finder->chart->height && (float)y < box.max.y && !atomic_load(finder->is_cancelled);
         y += stride)
        for (int x = left; x < finder->chart->width && (float)x < box.max.x; x += stride)
            for (int spot = 0; spot < finder->spot_count; spot++) {
                NearestTriangle *nearest = nearest_to(finder, x, y, spot);
                if (nearest->distance_squared == 0)
                    continue;
                float weights[3];
                float distance =
                    nearest_on_triangle(finder, first_index, spot_on_chart(finder, x, y, spot), weights);
                if (distance < nearest->distance_squared)
                    *nearest = (NearestTriangle){distance, first_index};
            }
}

void spots_begin_face(SpotFinder *finder, uint32_t face, const Chart *chart, bool is_rough) {
    const WorldFace *own = &finder->survey->world->faces[face];
    finder->chart = chart;
    finder->stride = is_rough ? 2 : 1;
    finder->spot_count = is_rough ? 1 : SPOTS;
    finder->origin = finder->middle = survey_face_origin(finder->survey, face);
    for (uint32_t i = 0; i < own->vertex_count; i++)
        finder->middle = v3_along(finder->middle, finder->vertices[own->first_vertex + i].position,
                                  1 / (float)own->vertex_count);
    size_t count = chart_size(chart) * finder->spot_count;
    float reach = MARGIN * (float)finder->stride;
    ARRAY_RESERVE(finder->nearest, count);
    for (size_t i = 0; i < count; i++)
        finder->nearest.items[i] = (NearestTriangle){reach * reach, UINT32_MAX};
    for (uint32_t i = 0; i + 2 < own->index_count; i += 3)
        offer_triangle(finder, own->first_index + i);
}

/* A spot lies where the grid puts it, if that can be reached from the face; else on the face's edge. */
typedef struct Spot {
    bool is_near, is_over_face;
    Vec3 on_grid, on_face, normal;
} Spot;

static Spot locate(const SpotFinder *finder, int x, int y, int number) {
    const Chart *chart = finder->chart;
    uint32_t first_index = nearest_to(finder, x, y, number)->first_index;
    if (first_index == UINT32_MAX)
        return (Spot){0};
    Vec3 at = spot_on_chart(finder, x, y, number), position = finder->origin, middle = finder->origin,
         normal = {0};
    float weights[3];
    bool is_over_face = nearest_on_triangle(finder, first_index, at, weights) == 0;
    for (int i = 0; i < 3; i++) {
        const WorldVertex *corner = &finder->vertices[finder->survey->world->indices[first_index + i]];
        position = v3_along(position, corner->position, weights[i]);
        middle = v3_along(middle, corner->position, 1.0F / 3);
        normal = v3_along(normal, corner->normal, weights[i]);
    }
    normal = v3_unit_or(normal, v3(0, 0, 1));
    Vec3 lift = chart->is_flat ? v3_scale(chart->normal, LIFT) : v3_scale(normal, CURVED_LIFT);
    Vec3 inward = v3_limit(v3_sub(chart->is_flat ? finder->middle : middle, position), INSET);
    Vec3 on_grid =
        chart->is_flat ? v3_along(v3_along(chart->corner, chart->across, at.x), chart->down, at.y) : position;
    return (Spot){true, is_over_face, v3_add(on_grid, lift), v3_add(v3_add(position, inward), lift), normal};
}

static bool settle(const SpotFinder *finder, const Spot *spot, Vec3 *place) {
    if (!spot->is_near)
        return false;
    *place = spot->on_grid;
    if (!casters_touch(finder->casters, &finder->near, spot->is_over_face ? *place : spot->on_face, *place))
        return true;
    *place = spot->on_face;
    return !casters_touch(finder->casters, &finder->near, *place, *place);
}

static void set_ray(Bundle *bundle, int ray, Vec3 point) {
    bundle->x[ray] = point.x;
    bundle->y[ray] = point.y;
    bundle->z[ray] = point.z;
    bundle->bounds = bounds_with(bundle->bounds, point);
}

/* An open spot stands in for those of its sample that are buried. */
static void add_sample(const SpotFinder *finder, const Spot *spots, uint32_t sample, SampleTile *tile) {
    Vec3 places[SPOTS], normal = {0};
    bool is_open[SPOTS];
    int open = -1;
    for (int i = 0; i < finder->spot_count; i++) {
        is_open[i] = settle(finder, &spots[i], &places[i]);
        open = is_open[i] ? i : open;
        normal = v3_add(normal, spots[i].normal);
    }
    if (open < 0)
        return;
    for (int i = 0; i < finder->spot_count; i++)
        set_ray(&tile->spots[i], tile->count, places[is_open[i] ? i : open]);
    tile->normals[tile->count] = v3_unit_or(normal, spots[open].normal);
    tile->samples[tile->count++] = sample;
}

void spots_of_tile(SpotFinder *finder, int left, int top, SampleTile *tile) {
    const Chart *chart = finder->chart;
    Spot spots[BUNDLE][SPOTS];
    uint32_t samples[BUNDLE];
    int count = 0, side = TILE_SIDE * finder->stride;
    Bounds box = BOUNDS_EMPTY;
    for (int y = top; y < top + side && y < chart->height; y += finder->stride)
        for (int x = left; x < left + side && x < chart->width; x += finder->stride) {
            for (int i = 0; i < finder->spot_count; i++) {
                const Spot *spot = &spots[count][i];
                spots[count][i] = locate(finder, x, y, i);
                box = spot->is_near ? bounds_with(bounds_with(box, spot->on_grid), spot->on_face) : box;
            }
            samples[count++] = (uint32_t)(y * chart->width + x);
        }
    casters_near(finder->casters, box, &finder->near);
    tile->count = 0;
    tile->bounds = BOUNDS_EMPTY;
    for (int i = 0; i < finder->spot_count; i++)
        tile->spots[i] = (Bundle){.bounds = BOUNDS_EMPTY, .last_blocker = NO_CASTER};
    for (int i = 0; i < count; i++)
        add_sample(finder, spots[i], samples[i], tile);
    for (int i = 0; i < finder->spot_count && tile->count; i++) {
        for (int ray = tile->count; ray < BUNDLE; ray++)
            set_ray(&tile->spots[i], ray, bundle_point(&tile->spots[i], 0));
        tile->bounds = bounds_union(tile->bounds, tile->spots[i].bounds);
    }
}

void spots_free(SpotFinder *finder) {
    ARRAY_FREE(finder->nearest);
    ARRAY_FREE(finder->near);
}
