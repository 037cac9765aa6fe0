/* Joins the fragments of a model's boundary into few polygons, and finds which of their edges are open. */
#include "engine/world/builder.h"

#define SAME_POINT 0.03F
#define IN_LINE 0.01F   /* A corner may stand this many units off a straight edge. */
#define NARROWEST 0.04F /* A thinner fragment is only rounding error. */
/* An edge is open if there is no solid PROBE_OUT units beyond it and PROBE_DOWN units below. */
#define PROBE_OUT 0.4F
#define PROBE_DOWN 0.014F /* That is a slope of 2 degrees. */
/* This many units are not probed at each end, where the next edge's neighbours begin. */
#define PROBE_END 0.5F

enum { EDGE_SLOTS_TRIED = 8 };

static bool is_same_point(Vec3 a, Vec3 b) {
    return v3_length_squared(v3_sub(a, b)) < SAME_POINT * SAME_POINT;
}

/* Returns how far a corner stands out of the line between its neighbours. A dent gives a negative number. */
static float bulge(Vec3 before, Vec3 corner, Vec3 after, Vec3 normal) {
    return v3_dot(v3_unit(v3_cross(v3_sub(after, before), normal)), v3_sub(corner, before));
}

/* Drops the corners that add nothing. Returns how many are left. */
static uint32_t tidy(Vec3 *corners, uint32_t count, Vec3 normal) {
    for (uint32_t i = 0, good = 0; good < count && count >= 3;) {
        Vec3 before = corners[i ? i - 1 : count - 1], after = corners[i + 1 < count ? i + 1 : 0];
        if (is_same_point(before, corners[i]) || bulge(before, corners[i], after, normal) < IN_LINE) {
            memmove(corners + i, corners + i + 1, (--count - i) * sizeof *corners);
            good = 0;
        } else {
            good++;
            i++;
        }
        i = i < count ? i : 0;
    }
    return count >= 3 ? count : 0;
}

static Fragment store(Builder *builder, const Vec3 *corners, uint32_t count, Plane plane, uint32_t texture) {
    Fragment fragment = {plane, texture, (uint32_t)builder->points.count, count};
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(builder->points, corners[i]);
    return fragment;
}

void builder_add_fragment(Builder *builder, const Winding *winding, Plane plane, uint32_t texture) {
    Vec3 corners[WINDING_CAPACITY];
    float perimeter = 0;
    for (int i = 0; i < winding->count; i++) {
        corners[i] = winding_point(winding, i);
        perimeter += v3_distance(corners[i], winding_point(winding, i ? i - 1 : winding->count - 1));
    }
    if (winding_area(winding) < NARROWEST * perimeter / 2)
        return;
    /* A winding with too many corners for one polygon becomes a fan of several. */
    for (uint32_t count = tidy(corners, (uint32_t)winding->count, plane.normal); count >= 3;) {
        uint32_t taken = count < MAP_POLYGON_MAX_VERTICES ? count : MAP_POLYGON_MAX_VERTICES;
        Fragment fragment = store(builder, corners, taken, plane, texture);
        ARRAY_PUSH(builder->fragments, fragment);
        builder->loader->temporary_bytes += sizeof(MapPolygon) + taken * sizeof(Vec3);
        memmove(corners + 1, corners + taken - 1, (count - taken + 1) * sizeof *corners);
        count -= taken - 2;
    }
}

/* ---- Joining ---- */

/* A hash table finds fragments by their edges. It may forget some, which then merely stay unmerged. */
typedef struct EdgeSlot {
    uint32_t hash, fragment; /* A hash of 0 marks a free slot. */
} EdgeSlot;

typedef struct EdgeTable {
    EdgeSlot *slots;
    size_t mask;
} EdgeTable;

static uint32_t edge_hash(Vec3 from, Vec3 to, const Fragment *fragment) {
    Vec3 n = fragment->plane.normal;
    float parts[] = {from.x, from.y, from.z, to.x, to.y, to.z, n.x + 3 * n.y + 9 * n.z};
    uint64_t hash = fragment->texture;
    /* The parts are quantised to quarter units, with an offset so that no round number lies on a boundary. */
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        hash = hash * 1000003 + (uint64_t)(int64_t)(parts[i] * 4.0 + (1e8 + 0.37));
    return (uint32_t)(hash * 0x9E3779B97F4A7C15U >> 32) | 1;
}

static EdgeSlot *edge_slot(const EdgeTable *table, uint32_t hash) {
    EdgeSlot *slot = &table->slots[hash >> 1 & table->mask];
    for (int tried = 1; tried < EDGE_SLOTS_TRIED && slot->hash && slot->hash != hash; tried++)
        slot++;
    return slot;
}

/* `corner` may run past the last one, and then wraps round once. */
static Vec3 corner_of(const Builder *builder, const Fragment *fragment, uint32_t corner) {
    return builder->points
        .items[fragment->first_point + corner - (corner < fragment->point_count ? 0 : fragment->point_count)];
}

/* Joins `other` to the fragment across its edge, if they share that and the whole is flat and convex. */
static bool join(Builder *builder, Fragment *fragment, uint32_t edge, Fragment *other) {
    if (other == fragment || other->texture != fragment->texture ||
        v3_dot(other->plane.normal, fragment->plane.normal) < 0.99999F)
        return false;
    Vec3 from = corner_of(builder, fragment, edge), to = corner_of(builder, fragment, edge + 1);
    uint32_t twin = 0, own = fragment->point_count - 1, count = 0;
    while (twin < other->point_count && !(is_same_point(corner_of(builder, other, twin), to) &&
                                          is_same_point(corner_of(builder, other, twin + 1), from)))
        twin++;
    if (twin == other->point_count)
        return false;
    Vec3 corners[2 * MAP_POLYGON_MAX_VERTICES], normal = fragment->plane.normal;
    for (uint32_t i = 1; i < fragment->point_count; i++)
        corners[count++] = corner_of(builder, fragment, edge + i);
    for (uint32_t i = 1; i < other->point_count; i++) {
        corners[count] = corner_of(builder, other, twin + i);
        if (fabsf(plane_height(fragment->plane, corners[count++])) > IN_LINE)
            return false;
    }
    if (bulge(corners[count - 1], corners[0], corners[1], normal) < -IN_LINE ||
        bulge(corners[own - 1], corners[own], corners[own + 1], normal) < -IN_LINE)
        return false;
    count = tidy(corners, count, normal);
    if (!count || count > MAP_POLYGON_MAX_VERTICES)
        return false;
    *fragment = store(builder, corners, count, fragment->plane, fragment->texture);
    other->point_count = 0;
    return true;
}

static void join_fragments(Builder *builder) {
    size_t size = 16;
    while (size < 8 * builder->fragments.count)
        size *= 2;
    EdgeTable table = {NEW_ARRAY(EdgeSlot, size + EDGE_SLOTS_TRIED), size - 1};
    for (uint32_t number = 0; number < builder->fragments.count; number++) {
        Fragment *fragment = &builder->fragments.items[number];
        for (uint32_t edge = 0; edge < fragment->point_count;) {
            uint32_t hash = edge_hash(corner_of(builder, fragment, edge + 1),
                                      corner_of(builder, fragment, edge), fragment);
            const EdgeSlot *slot = edge_slot(&table, hash);
            bool joined = slot->hash == hash && builder->fragments.items[slot->fragment].point_count &&
                          join(builder, fragment, edge, &builder->fragments.items[slot->fragment]);
            edge = joined ? 0 : edge + 1;
        }
        for (uint32_t edge = 0; edge < fragment->point_count; edge++) {
            uint32_t hash = edge_hash(corner_of(builder, fragment, edge),
                                      corner_of(builder, fragment, edge + 1), fragment);
            *edge_slot(&table, hash) = (EdgeSlot){hash, number};
        }
    }
    free(table.slots);
}

/* ---- Open edges ---- */

/* Returns the fractions of a line between which it is inside a solid. `from` exceeds `to` if it never is. */
static Interval interval_within(const WorldIndex *index, const MapSolid *solid, Vec3 start, Vec3 end) {
    Interval interval = {0, 1};
    for (uint32_t i = solid->first_plane; i < solid->first_plane + solid->plane_count; i++) {
        float a = plane_height(index->planes.items[i], start) - PROBE_DOWN / 8;
        float b = plane_height(index->planes.items[i], end) - PROBE_DOWN / 8;
        if (a > 0 && b > 0)
            return (Interval){1, 0};
        if (a > 0)
            interval.from = maxf(interval.from, a / (a - b));
        else if (b > 0)
            interval.to = minf(interval.to, a / (a - b));
    }
    return interval;
}

static int compare_intervals(const void *a, const void *b) {
    float first = ((const Interval *)a)->from, second = ((const Interval *)b)->from;
    return (first > second) - (first < second);
}

/* Returns whether any of a line just beyond and below the edge is outside the neighbours. */
static bool is_open(Builder *builder, Vec3 from, Vec3 to, Vec3 normal) {
    const WorldIndex *index = builder->loader->index;
    Vec3 shift = v3_along(v3_scale(edge_plane(from, to, normal).normal, PROBE_OUT), normal, -PROBE_DOWN);
    float length = v3_distance(from, to), trim = minf(PROBE_END / length, 0.4F);
    Vec3 start = v3_add(v3_lerp(from, to, trim), shift), end = v3_add(v3_lerp(to, from, trim), shift);
    Bounds bounds = bounds_grown((Bounds){v3_min(start, end), v3_max(start, end)}, PROBE_DOWN / 8);
    builder->intervals.count = 0;
    for (size_t i = 0; i < builder->neighbours.count; i++) {
        const MapSolid *solid = &index->solids.items[builder->neighbours.items[i]];
        if (!bounds_overlap(bounds, solid->bounds))
            continue;
        builder->loader->work += solid->plane_count;
        Interval interval = interval_within(index, solid, start, end);
        if (interval.from == 0 && interval.to == 1)
            return false;
        if (interval.from <= interval.to)
            ARRAY_PUSH(builder->intervals, interval);
    }
    ARRAY_SORT(builder->intervals, compare_intervals);
    float covered = 0, crack = minf(PROBE_OUT / length, 0.25F);
    for (size_t i = 0; i < builder->intervals.count && builder->intervals.items[i].from <= covered + crack;
         i++)
        covered = maxf(covered, builder->intervals.items[i].to);
    return covered + crack < 1;
}

static void add_polygon(Builder *builder, const Fragment *fragment) {
    WorldIndex *index = builder->loader->index;
    MapPolygon polygon = {fragment->plane, BOUNDS_EMPTY, (uint32_t)index->corners.count,
                          fragment->point_count, .texture = fragment->texture};
    for (uint32_t i = 0; i < fragment->point_count; i++) {
        ARRAY_PUSH(index->corners, corner_of(builder, fragment, i));
        polygon.bounds = bounds_with(polygon.bounds, ARRAY_LAST(index->corners));
    }
    builder_find_neighbours(builder, bounds_grown(polygon.bounds, 2 * PROBE_OUT));
    for (uint32_t i = 0; i < fragment->point_count; i++)
        if (is_open(builder, corner_of(builder, fragment, i), corner_of(builder, fragment, i + 1),
                    polygon.plane.normal))
            polygon.open_edges |= 1U << i;
    ARRAY_PUSH(index->polygons, polygon);
}

void builder_make_polygons(Builder *builder) {
    join_fragments(builder);
    for (size_t i = 0; i < builder->fragments.count && loader_spend(builder->loader, 1); i++)
        if (builder->fragments.items[i].point_count)
            add_polygon(builder, &builder->fragments.items[i]);
}
