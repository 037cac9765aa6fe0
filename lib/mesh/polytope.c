#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for fmemopen

#include "lib/mesh/polytope.h"

#include <libqhull_r/libqhull_r.h>
#include <libqhull_r/poly_r.h>
#include <stdio.h>

#define FLAT_SHARE 1e-5F /* of its size: a hull that is thinner has no inside */

enum { SIMPLEX = 4, AXIS_TRIES = 48 };

float points_support(const PointList *points, Vec3 direction) {
    float most = -INFINITY;
    for (size_t i = 0; i < points->count; i++)
        most = maxf(most, v3_dot(points->items[i], direction));
    return most;
}

void points_append(PointList *points, const PointList *more) {
    for (size_t i = 0; i < more->count; i++)
        ARRAY_PUSH(*points, more->items[i]);
}

static Vec3 point_of(qhT *qh, const PointList *points, const vertexT *vertex) {
    return points->items[(size_t)qh_pointid(qh, vertex->point) % points->count];
}

static void read_hull(qhT *qh, const PointList *points, Polytope *polytope) {
    for (const vertexT *vertex = qh->vertex_list; vertex && vertex->next; vertex = vertex->next)
        ARRAY_PUSH(polytope->vertices, point_of(qh, points, vertex));
    for (const facetT *from = qh->facet_list; from && from->next; from = from->next) {
        const setelemT *corners = from->vertices->e;
        Facet facet = {
            .corners = {point_of(qh, points, corners[0].p), point_of(qh, points, corners[1].p),
                        point_of(qh, points, corners[2].p)},
            .plane.normal = {(float)from->normal[0], (float)from->normal[1], (float)from->normal[2]}};
        facet.plane.distance = v3_dot(facet.plane.normal, facet.corners.a);
        facet.area = v3_length(triangle_cross(facet.corners)) / 2;
        polytope->area += facet.area;
        polytope->volume -= facet.area * plane_height(facet.plane, points->items[0]) / 3;
        ARRAY_PUSH(polytope->facets, facet);
    }
}

/* Joggling (QJ) moves the points far less than a float's precision, the same way every time. It makes every
 * facet a triangle, and lets Qhull take flat and repeated points. What Qhull prints goes nowhere. */
static void run_qhull(const PointList *points, int vertex_limit, Polytope *polytope) {
    size_t count = points->count < SIMPLEX ? SIMPLEX : points->count;
    coordT *coordinates = NEW_ARRAY(coordT, 3 * count);
    Vec3 centre = bounds_centre(polytope->bounds);
    double scale = 1 / (double)maxf(v3_length(bounds_size(polytope->bounds)), 1e-6F);
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            coordinates[3 * i + axis] =
                ((double)v3_at(points->items[i % points->count], axis) - v3_at(centre, axis)) * scale;
    char options[64];
    snprintf(options, sizeof options, "qhull QJ1e-10 Pp Q5 Q9 TA%d", vertex_limit);
#ifdef _WIN32
    FILE *sink = fopen("NUL", "w");
#else
    char messages[16];
    FILE *sink = fmemopen(messages, sizeof messages, "w");
#endif
    if (sink) {
        qhT qh;
        qh_zero(&qh, sink);
        if (!qh_new_qhull(&qh, 3, (int)count, coordinates, False, options, NULL, sink))
            read_hull(&qh, points, polytope);
        int blocks_left, bytes_left;
        qh_freeqhull(&qh, !qh_ALL);
        qh_memfreeshort(&qh, &blocks_left, &bytes_left);
        fclose(sink);
    }
    free(coordinates);
}

Polytope polytope_new(const PointList *points, int vertex_limit) {
    Polytope polytope = {.bounds = BOUNDS_EMPTY};
    for (size_t i = 0; i < points->count; i++)
        polytope.bounds = bounds_with(polytope.bounds, points->items[i]);
    if (points->count >= 3)
        run_qhull(points, vertex_limit, &polytope);
    if (!polytope.facets.count)
        points_append(&polytope.vertices, points);
    polytope.volume = maxf(polytope.volume, 0);
    return polytope;
}

void polytope_free(Polytope *polytope) {
    ARRAY_FREE(polytope->vertices);
    ARRAY_FREE(polytope->facets);
}

float polytope_distance(const Polytope *polytope, Vec3 point, Vec3 *nearest) {
    bool is_flat = polytope->volume <= FLAT_SHARE * polytope->area * sqrtf(polytope->area);
    Vec3 best = polytope->facets.count || !polytope->vertices.count ? point : polytope->vertices.items[0];
    float least = INFINITY;
    for (size_t i = 0; i < polytope->facets.count; i++) {
        const Facet *facet = &polytope->facets.items[i];
        float height = plane_height(facet->plane, point);
        if (!is_flat && (height <= 0 || height >= least))
            continue;
        Vec3 on = triangle_nearest_point(facet->corners, point);
        float distance = v3_distance(on, point);
        if (distance < least) {
            least = distance;
            best = on;
        }
    }
    if (nearest)
        *nearest = best;
    return v3_distance(best, point);
}

static Vec3 widest_normal(const Polytope *polytope) {
    Vec3 best = v3(0, 0, 1);
    float most = 0;
    for (size_t i = 0; i < polytope->facets.count; i++) {
        const Facet *facet = &polytope->facets.items[i];
        if (facet->area * AXIS_TRIES * 8 < polytope->area)
            continue;
        float area = 0;
        for (size_t k = i; k < polytope->facets.count; k++)
            if (v3_dot(facet->plane.normal, polytope->facets.items[k].plane.normal) > 0.99999F)
                area += polytope->facets.items[k].area;
        if (area > most) {
            most = area;
            best = facet->plane.normal;
        }
    }
    return best;
}

Axes polytope_axes(const Polytope *polytope) {
    Axes axes = {.z = widest_normal(polytope)};
    axes.y = v3_perpendicular(axes.z);
    float least = points_width(&polytope->vertices, axes.y);
    for (size_t i = 0; i < polytope->facets.count; i += 1 + polytope->facets.count / AXIS_TRIES) {
        const TriangleCorners *corners = &polytope->facets.items[i].corners;
        Vec3 edges[] = {v3_sub(corners->b, corners->a), v3_sub(corners->c, corners->b),
                        v3_sub(corners->a, corners->c)};
        for (size_t edge = 0; edge < COUNT_OF(edges); edge++) {
            Vec3 across = v3_cross(axes.z, v3_unit(edges[edge]));
            if (v3_length(across) < 0.5F)
                continue;
            float width = points_width(&polytope->vertices, v3_unit(across));
            if (width < least) {
                least = width;
                axes.y = v3_unit(across);
            }
        }
    }
    axes.x = v3_cross(axes.y, axes.z);
    return axes;
}
