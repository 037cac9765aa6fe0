#include "lib/physics/collision/hull.h"

#include "lib/core/memory.h"
#include "lib/core/winding.h"
#include "lib/physics/collision/convex.h"

#define SAME_POINT 0.01F  /* units */
#define LARGEST_HULL 1e6F /* units: anything larger was never closed by its planes */

typedef ARRAY(Vec3) Points;

/* The side that lies on one plane, once all of them are moved in by `inset`. */
static void cut_side(Winding *side, const Plane *planes, size_t count, size_t index, float inset) {
    winding_from_plane(side, (Plane){planes[index].normal, planes[index].distance - inset});
    for (size_t i = 0; i < count && side->count; i++) {
        bool repeats = v3_dot(planes[i].normal, planes[index].normal) > 0.999999F &&
                       fabsf(planes[i].distance - planes[index].distance) < SAME_POINT;
        if (!repeats)
            winding_clip(side, (Plane){planes[i].normal, planes[i].distance - inset}, 1e-4);
        else if (i < index)
            side->count = 0;
    }
}

static void cut_sides(Winding *sides, const Plane *planes, size_t count, float inset) {
    for (size_t i = 0; i < count; i++)
        cut_side(&sides[i], planes, count, i, inset);
}

static const Vec3 *find_vertices(Arena *arena, const Winding *sides, size_t count, Vec3 centre,
                                 int *vertex_count) {
    Points points = {0};
    for (size_t i = 0; i < count; i++) {
        const Winding *side = &sides[i];
        for (int corner = 0; corner < side->count; corner++) {
            Vec3 point = v3_sub(winding_point(side, corner), centre);
            size_t known = 0;
            while (known < points.count && v3_distance(points.items[known], point) > SAME_POINT)
                known++;
            if (known == points.count)
                ARRAY_PUSH(points, point);
        }
    }
    *vertex_count = (int)points.count;
    const Vec3 *kept = arena_copy(arena, points.items, points.count, sizeof(Vec3));
    ARRAY_FREE(points);
    return kept;
}

static void find_faces(Arena *arena, Hull *hull, const Plane *planes, const Winding *sides, size_t count,
                       Vec3 centre) {
    hull->face_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Winding *side = &sides[i];
        if (!side->count)
            continue;
        Vec3 *corners = ARENA_NEW(arena, Vec3, side->count);
        for (int corner = 0; corner < side->count; corner++)
            corners[corner] = v3_sub(winding_point(side, corner), centre);
        hull->faces[hull->face_count++] =
            (HullFace){.plane = {planes[i].normal, -plane_height(planes[i], centre)},
                       .corners = corners,
                       .count = side->count,
                       .area = (float)winding_area(side)};
    }
}

/* Sums tetrahedra that share an apex. */
typedef struct VolumeSum {
    Vec3 apex;
    float volume;
    Vec3 first; /* volume times centre, from the apex */
} VolumeSum;

static float add_tetrahedron(VolumeSum *moments, Vec3 a, Vec3 b, Vec3 c) {
    a = v3_sub(a, moments->apex);
    b = v3_sub(b, moments->apex);
    c = v3_sub(c, moments->apex);
    float volume = v3_dot(a, v3_cross(b, c)) / 6;
    moments->volume += volume;
    moments->first = v3_along(moments->first, v3_add(a, v3_add(b, c)), volume / 4);
    return volume;
}

static void add_polygon(VolumeSum *moments, const Vec3 *corners, int count) {
    for (int i = 2; i < count; i++)
        add_tetrahedron(moments, corners[0], corners[i - 1], corners[i]);
}

static Vec3 centre_of(const VolumeSum *moments) {
    return v3_along(moments->apex, moments->first, 1 / moments->volume);
}

/* A tetrahedron at the origin has the inertia of four point masses, each a twentieth of it: at its three
 * other corners, and at their sum. */
static Axes solid_inertia(const Hull *hull) {
    Axes inertia = {0};
    VolumeSum moments = {0};
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        for (int i = 2; i < face->count; i++) {
            Vec3 a = face->corners[0], b = face->corners[i - 1], c = face->corners[i];
            Vec3 points[] = {a, b, c, v3_add(a, v3_add(b, c))};
            float mass = add_tetrahedron(&moments, a, b, c) / hull->volume / 20;
            for (size_t point = 0; point < COUNT_OF(points); point++)
                inertia_add_point(&inertia, points[point], mass);
        }
    }
    return inertia;
}

static void measure(Hull *hull) {
    hull->bounds = BOUNDS_EMPTY;
    for (int i = 0; i < hull->vertex_count; i++) {
        hull->bounds = bounds_with(hull->bounds, hull->vertices[i]);
        hull->outer_radius = maxf(hull->outer_radius, v3_length(hull->vertices[i]));
    }
    hull->inner_radius = hull->outer_radius;
    for (int i = 0; i < hull->face_count; i++)
        hull->inner_radius = minf(hull->inner_radius, hull->faces[i].plane.distance);
    hull->rounding = convex_rounding(hull->inner_radius);
    hull->inertia = solid_inertia(hull);
}

static void make_clouds(Arena *arena, Hull *hull) {
    Vec3 normals[HULL_PLANE_LIMIT];
    for (int i = 0; i < hull->face_count; i++)
        normals[i] = hull->faces[i].plane.normal;
    hull->normal_cloud = cloud_of(arena, normals, hull->face_count);
    hull->vertex_cloud = cloud_of(arena, hull->vertices, hull->vertex_count);
    hull->core_cloud = cloud_of(arena, hull->core, hull->core_count);
}

/* `sides` is room for one winding a plane. */
static Hull *make_hull(Arena *arena, const Plane *planes, Winding *sides, size_t count) {
    cut_sides(sides, planes, count, 0);
    Hull *hull = ARENA_NEW(arena, Hull, 1);
    hull->faces = ARENA_NEW(arena, HullFace, count);
    find_faces(arena, hull, planes, sides, count, v3(0, 0, 0));
    if (hull->face_count < 4)
        return NULL;
    VolumeSum moments = {.apex = hull->faces[0].corners[0]};
    for (int i = 0; i < hull->face_count; i++)
        add_polygon(&moments, hull->faces[i].corners, hull->faces[i].count);
    if (!(moments.volume > 1e-3F && moments.volume < LARGEST_HULL * LARGEST_HULL * LARGEST_HULL))
        return NULL;
    hull->volume = moments.volume;
    hull->centre = centre_of(&moments);
    find_faces(arena, hull, planes, sides, count, hull->centre);
    hull->vertices = find_vertices(arena, sides, count, hull->centre, &hull->vertex_count);
    measure(hull);
    cut_sides(sides, planes, count, hull->rounding);
    hull->core = find_vertices(arena, sides, count, hull->centre, &hull->core_count);
    make_clouds(arena, hull);
    return hull->core_count && hull->inner_radius > 0 && hull->outer_radius < LARGEST_HULL ? hull : NULL;
}

Hull *hull_from_planes(Arena *arena, const Plane *planes, size_t count) {
    if (count < 4 || count > HULL_PLANE_LIMIT)
        return NULL;
    Winding *sides = NEW_ARRAY(Winding, count);
    Hull *hull = make_hull(arena, planes, sides, count);
    free(sides);
    return hull;
}

const HullFace *hull_face_towards(const Hull *hull, Vec3 direction) {
    return &hull->faces[cloud_farthest(hull->normal_cloud, direction)];
}

float hull_share_behind(const Hull *hull, Plane plane, Vec3 *centre) {
    /* With the apex on the plane, the cut face adds no volume, and need not be found. */
    VolumeSum moments = {.apex = v3_scale(plane.normal, plane.distance / v3_length_squared(plane.normal))};
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        Vec3 kept[2 * WINDING_CAPACITY];
        add_polygon(&moments, kept, outline_clip(face->corners, face->count, plane, kept));
    }
    bool any = moments.volume > 1e-6F * hull->volume;
    *centre = any ? centre_of(&moments) : v3(0, 0, 0);
    return any ? minf(moments.volume / hull->volume, 1) : 0;
}
