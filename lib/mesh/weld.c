#include "lib/mesh/weld.h"

#include "lib/core/random.h"
#include "lib/mesh/sets.h"

#include <string.h>

#define NO_TWIN UINT32_MAX
#define WALL_VOTE 1.5F /* It outweighs a vote against, since boxes that touch may lack a top or a bottom. */

static size_t hash_point(Vec3 point) {
    uint32_t bits[3];
    point = v3_add(point, v3_splat(0)); /* This turns -0 into 0. */
    memcpy(bits, &point, sizeof bits);
    Random mixer = {(uint64_t)bits[0] << 32 | bits[1]};
    mixer.state = random_next(&mixer) + bits[2];
    return (size_t)random_next(&mixer);
}

Welded weld_triangles(const TriangleList *list) {
    Welded welded = {0};
    size_t slot_count = 2 * (size_t)list->vertex_count + 1;
    uint32_t *slots = NEW_ARRAY(uint32_t, slot_count), *numbers = NEW_ARRAY(uint32_t, list->vertex_count);
    ARRAY_RESERVE(welded.vertices, 1);
    for (uint32_t i = 0; i < list->vertex_count; i++) {
        Vec3 point = list->vertices[i];
        size_t at = hash_point(point) % slot_count;
        while (slots[at] && !v3_equal(welded.vertices.items[slots[at] - 1], point))
            at = (at + 1) % slot_count;
        if (!slots[at]) {
            ARRAY_PUSH(welded.vertices, point);
            slots[at] = (uint32_t)welded.vertices.count;
        }
        numbers[i] = slots[at] - 1;
    }
    ARRAY_RESERVE(welded.faces, list->triangle_count);
    for (uint32_t i = 0; i < list->triangle_count; i++) {
        const uint32_t *at = list->triangles[i].corners;
        ARRAY_PUSH(welded.faces, (WeldedFace){{numbers[at[0]], numbers[at[1]], numbers[at[2]]}, i, false});
    }
    free(slots);
    free(numbers);
    return welded;
}

void weld_free(Welded *welded) {
    ARRAY_FREE(welded->vertices);
    ARRAY_FREE(welded->faces);
}

WeldedEdges weld_edges(const Welded *welded) {
    uint32_t count = (uint32_t)(3 * welded->faces.count);
    uint32_t *lows = NEW_ARRAY(uint32_t, count), *highs = NEW_ARRAY(uint32_t, count);
    for (uint32_t half = 0; half < count; half++) {
        bool rises = half_edge_rises(welded, half);
        lows[half] = half_edge_vertex(welded, half, !rises);
        highs[half] = half_edge_vertex(welded, half, rises);
    }
    WeldedEdges edges = {sets_new(count), NEW_ARRAY(uint32_t, count + 1), 0};
    sort_by_keys(&edges.halves, count, highs, welded->vertices.count);
    sort_by_keys(&edges.halves, count, lows, welded->vertices.count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t half = edges.halves[i], before = edges.halves[i ? i - 1 : 0];
        if (!i || lows[half] != lows[before] || highs[half] != highs[before])
            edges.starts[edges.count++] = i;
    }
    edges.starts[edges.count] = count;
    free(lows);
    free(highs);
    return edges;
}

void weld_edges_free(WeldedEdges *edges) {
    free(edges->halves);
    free(edges->starts);
}

/* Gives the face's corners in rising order, and returns whether that turns it over. */
static bool sort_corners(const WeldedFace *face, uint32_t sorted[3]) {
    const uint32_t *at = face->corners;
    int first = at[0] < at[1] ? at[0] < at[2] ? 0 : 2 : at[1] < at[2] ? 1 : 2;
    uint32_t next = at[(first + 1) % 3], last = at[(first + 2) % 3];
    sorted[0] = at[first];
    sorted[1] = next < last ? next : last;
    sorted[2] = next < last ? last : next;
    return next > last;
}

/* Returns the faces in an order that puts those with the same corners together. */
static uint32_t *order_faces(const Welded *welded) {
    size_t count = welded->faces.count;
    uint32_t *order = sets_new(count), *keys = NEW_ARRAY(uint32_t, count);
    for (int corner = 0; corner < 3; corner++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t sorted[3];
            sort_corners(&welded->faces.items[i], sorted);
            keys[i] = sorted[corner];
        }
        sort_by_keys(&order, count, keys, welded->vertices.count);
    }
    free(keys);
    return order;
}

/* Marks the faces that add nothing, and pairs those that lie back to back. Returns whether any do. */
static bool find_repeats(const Welded *welded, bool *is_dropped, uint32_t *twins) {
    uint32_t *order = order_faces(welded), last[3] = {0}, sides[2] = {NO_TWIN, NO_TWIN};
    bool has_twins = false;
    for (size_t i = 0; i < welded->faces.count; i++) {
        uint32_t face = order[i], sorted[3];
        bool side = sort_corners(&welded->faces.items[face], sorted);
        if (memcmp(sorted, last, sizeof last) != 0)
            sides[0] = sides[1] = NO_TWIN;
        memcpy(last, sorted, sizeof last);
        twins[face] = NO_TWIN;
        is_dropped[face] = sides[side] != NO_TWIN || sorted[0] == sorted[1] || sorted[1] == sorted[2];
        if (is_dropped[face])
            continue;
        sides[side] = face;
        twins[face] = sides[!side];
        if (twins[face] != NO_TWIN) {
            twins[twins[face]] = face;
            has_twins = true;
        }
    }
    free(order);
    return has_twins;
}

/* Joins the back-to-back faces at an edge into a patch. The edge votes that the patch is a wall between two
 * solids if both of them go on from it, and against if the patch ends there. */
static void vote_at_edge(const Welded *welded, const uint32_t *halves, uint32_t count, const bool *is_dropped,
                         const uint32_t *twins, uint32_t *patches, float *votes) {
    uint32_t plain = 0, twinned = 0, first = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t face = halves[i] / 3;
        if (twins[face] == NO_TWIN)
            plain += !is_dropped[face];
        else if (twinned++)
            sets_join(patches, first, face);
        else
            first = face;
    }
    if (twinned && (plain || twinned == 2))
        votes[first] += half_edge_length(welded, halves[0]) * (plain > 1 ? WALL_VOTE : -1);
}

static void drop_backs(Welded *welded, bool *is_dropped, const uint32_t *twins) {
    size_t count = welded->faces.count;
    uint32_t *patches = sets_new(count);
    float *votes = NEW_ARRAY(float, count);
    WeldedEdges edges = weld_edges(welded);
    for (uint32_t e = 0; e < edges.count; e++)
        vote_at_edge(welded, edges.halves + edges.starts[e], edges.starts[e + 1] - edges.starts[e],
                     is_dropped, twins, patches, votes);
    for (uint32_t face = 0; face < count; face++)
        if (sets_find(patches, face) != face)
            votes[sets_find(patches, face)] += votes[face];
    for (uint32_t face = 0; face < count; face++)
        if (twins[face] < face && votes[sets_find(patches, face)] <= 0)
            is_dropped[face] = welded->faces.items[twins[face]].is_two_sided = true;
    weld_edges_free(&edges);
    free(patches);
    free(votes);
}

void weld_drop_repeats(Welded *welded) {
    size_t count = welded->faces.count;
    bool *is_dropped = NEW_ARRAY(bool, count);
    uint32_t *twins = NEW_ARRAY(uint32_t, count);
    if (find_repeats(welded, is_dropped, twins))
        drop_backs(welded, is_dropped, twins);
    welded->faces.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_dropped[i])
            welded->faces.items[welded->faces.count++] = welded->faces.items[i];
    free(is_dropped);
    free(twins);
}
