#include "engine/world/source/pieces.h"

enum { CORNER_LIMIT = 64 }; /* A piece gains no corners beyond this many. */

#define ON_EDGE 0.01F    /* A corner is on an edge if it is within this many units of it. */
#define LEAST_STEP 0.05F /* Corners nearer than this many units are the same. */

typedef struct Junction {
    float along; /* This is in units from the edge's start. */
    Vec3 point;
    size_t number; /* This is its place among the nearby corners. */
} Junction;

typedef struct Mender {
    MapLoader *loader;
    const PointList *points;
    PointList near, mended;
    ARRAY(Junction) junctions;
} Mender;

static Bounds piece_bounds(const PointList *points, const Piece *piece) {
    Bounds bounds = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < piece->point_count; i++)
        bounds = bounds_with(bounds, points->items[piece->first_point + i]);
    return bounds_grown(bounds, ON_EDGE);
}

/* Of corners that are equally far along, the first is kept, and not every qsort keeps their order. */
static int compare_junctions(const void *first, const void *second) {
    const Junction *a = first, *b = second;
    return a->along != b->along ? (a->along > b->along) - (a->along < b->along)
                                : (a->number > b->number) - (a->number < b->number);
}

/* Adds the nearby corners that lie within the edge, in order. Returns how much room is left. */
static size_t add_junctions(Mender *mender, Vec3 from, Vec3 to, size_t room) {
    Vec3 direction = v3_unit(v3_sub(to, from));
    float length = v3_distance(from, to), last = 0;
    mender->junctions.count = 0;
    for (size_t i = 0; i < mender->near.count; i++) {
        Vec3 offset = v3_sub(mender->near.items[i], from);
        float along = v3_dot(offset, direction);
        if (along > LEAST_STEP && along < length - LEAST_STEP &&
            v3_length_squared(v3_along(offset, direction, -along)) < ON_EDGE * ON_EDGE)
            ARRAY_PUSH(mender->junctions, (Junction){along, mender->near.items[i], i});
    }
    ARRAY_SORT(mender->junctions, compare_junctions);
    for (size_t i = 0; i < mender->junctions.count && room; i++) {
        if (mender->junctions.items[i].along - last <= LEAST_STEP)
            continue;
        last = mender->junctions.items[i].along;
        ARRAY_PUSH(mender->mended, mender->junctions.items[i].point);
        room--;
    }
    return room;
}

/* Lists the corners of the pieces that the search finds, as far as they are in its box. */
static void find_near_corners(Mender *mender, const Piece *pieces, BvhSearch search) {
    mender->near.count = 0;
    for (uint32_t i; bvh_next(&search, &i); mender->loader->work++) {
        const Vec3 *corners = mender->points->items + pieces[i].first_point;
        for (const Vec3 *corner = corners; corner < corners + pieces[i].point_count; corner++)
            if (bounds_contain(search.box, (Bounds){*corner, *corner}))
                ARRAY_PUSH(mender->near, *corner);
    }
}

static Piece mend(Mender *mender, Piece piece) {
    const Vec3 *corners = mender->points->items + piece.first_point;
    size_t first = mender->mended.count,
           room = piece.point_count < CORNER_LIMIT ? CORNER_LIMIT - piece.point_count : 0;
    mender->loader->work += mender->near.count * piece.point_count / 4;
    for (uint32_t i = 0; i < piece.point_count; i++) {
        ARRAY_PUSH(mender->mended, corners[i]);
        room = add_junctions(mender, corners[i], corners[(i + 1) % piece.point_count], room);
    }
    piece.first_point = (uint32_t)first;
    piece.point_count = (uint32_t)(mender->mended.count - first);
    return piece;
}

void pieces_mend_junctions(const Source *source, PieceList *pieces, PointList *points) {
    Mender mender = {.loader = source->loader, .points = points};
    const Piece *whole = arena_copy(&source->loader->scratch, pieces->items, pieces->count, sizeof(Piece));
    const SourceBrush *brushes = source->brushes.items;
    BvhNodes nodes = {0}, leaves = {0};
    for (uint32_t first = 0, end = 0; first < pieces->count; first = end) {
        for (; end < pieces->count && brushes[whole[end].brush].model == brushes[whole[first].brush].model;
             end++)
            ARRAY_PUSH(leaves, (BvhNode){piece_bounds(points, &whole[end]), 1, end});
        nodes.count = 0;
        Bvh bvh = bvh_build(&nodes, &leaves);
        for (uint32_t i = first; i < end && loader_spend(source->loader, 1); i++) {
            find_near_corners(&mender, whole, bvh_search(&nodes, bvh, piece_bounds(points, &whole[i])));
            pieces->items[i] = mend(&mender, whole[i]);
        }
    }
    ARRAY_FREE(*points);
    *points = mender.mended;
    ARRAY_FREE(nodes);
    ARRAY_FREE(leaves);
    ARRAY_FREE(mender.near);
    ARRAY_FREE(mender.junctions);
}

/* Returns whether `point` is off the line through the other two. */
static bool is_off_line(const WorldVertex *vertices, uint32_t from, uint32_t to, uint32_t point) {
    Vec3 start = vertices[from].position, direction = v3_unit(v3_sub(vertices[to].position, start));
    return v3_length_squared(v3_reject(v3_sub(vertices[point].position, start), direction)) >
           ON_EDGE * ON_EDGE;
}

/* A fan would have flat triangles along mended edges, and the pixels that those cover get a wrong colour. So
 * this cuts off one true corner at a time, as long as what is left is not flat either. */
void pieces_add_triangles(MapLoader *loader, uint32_t first_vertex, uint32_t count) {
    const WorldVertex *vertices = loader->index->vertices.items;
    uint32_t ring[WINDING_CAPACITY];
    for (uint32_t i = 0; i < count; i++)
        ring[i] = first_vertex + i;
    for (uint32_t at = 1, tried = 0; count >= 3; at %= count) {
        uint32_t before = ring[(at + count - 1) % count], after = ring[(at + 1) % count];
        if (count > 3 && tried++ < count &&
            !(is_off_line(vertices, before, after, ring[at]) &&
              is_off_line(vertices, before, after, ring[(at + 2) % count]))) {
            at++;
            continue;
        }
        loader_add_triangle(loader, before, ring[at], after);
        memmove(ring + at, ring + at + 1, (--count - at) * sizeof *ring);
        tried = 0;
    }
}
