/* Each part of a side keeps its own list of the solids that are near it. A long list is halved by cutting at
 * the solid in its middle, so a floor under n brushes takes about n log n steps. */
#include "engine/world/carve.h"

enum { FEW_COVERS = 16 }; /* Up to this many solids are taken in their own order. */

/* These are the planes of a solid that cross a winding. */
typedef struct Cuts {
    uint32_t planes[SOLID_SIDE_LIMIT + 2], count;
} Cuts;

Heights winding_heights(const Winding *winding, Plane plane) {
    Heights heights = {INFINITY, -INFINITY};
    for (int i = 0; i < winding->count; i++) {
        float height = plane_height(plane, winding_point(winding, i));
        heights = (Heights){minf(heights.low, height), maxf(heights.high, height)};
    }
    return heights;
}

Bounds winding_bounds(const Winding *winding) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < winding->count; i++)
        bounds = bounds_with(bounds, winding_point(winding, i));
    return bounds_grown(bounds, SAME_PLANE);
}

void winding_copy(Winding *to, const Winding *from) {
    to->count = from->count;
    memcpy(to->points, from->points, (size_t)from->count * sizeof from->points[0]);
}

/* Returns false if one of the solid's planes shows that it buries none of the winding. */
static bool find_cuts(const Carving *carving, const Winding *winding, uint32_t number, Cuts *cuts) {
    const MapSolid *solid = &carving->solids[number];
    cuts->count = 0;
    carving->loader->work += solid->plane_count;
    for (uint32_t i = solid->first_plane; i < solid->first_plane + solid->plane_count; i++) {
        Heights heights = winding_heights(winding, carving->planes[i]);
        if (heights.low < -SAME_PLANE) {
            if (heights.high > SAME_PLANE)
                cuts->planes[cuts->count++] = i;
        } else if (heights.high > SAME_PLANE || (v3_dot(carving->planes[i].normal, carving->normal) > -0.5F &&
                                                 !carving->gives_way(carving->context, i))) {
            return false;
        }
    }
    return true;
}

/* Moves to the front the cut that leaves the widest part outside, so that the parts do not grow thin. */
static void put_widest_cut_first(const Carving *carving, const Winding *winding, uint32_t *cuts,
                                 uint32_t count) {
    float widest = 0;
    carving->loader->work += count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cut = cuts[i];
        float width = winding_heights(winding, carving->planes[cut]).high;
        if (width > widest) {
            widest = width;
            cuts[i] = cuts[0];
            cuts[0] = cut;
        }
    }
}

/* If part of the winding is in the solid, adds the other parts to the remnants and returns true. */
static bool subtract(Carver *carver, const Carving *carving, const Winding *winding, uint32_t solid,
                     CoverList others) {
    Cuts cuts;
    if (!find_cuts(carving, winding, solid, &cuts))
        return false;
    size_t before = carver->remnants.count;
    Winding inside;
    winding_copy(&inside, winding);
    for (uint32_t i = 0; i < cuts.count; i++) {
        if (others.end - others.first >= FEW_COVERS)
            put_widest_cut_first(carving, &inside, cuts.planes + i, cuts.count - i);
        Plane cut = carving->planes[cuts.planes[i]];
        Heights heights = winding_heights(&inside, cut);
        if (heights.low >= -SAME_PLANE) {
            carver->remnants.count = before;
            return false;
        }
        if (heights.high <= SAME_PLANE)
            continue;
        ARRAY_RESERVE(carver->remnants, carver->remnants.count + 1);
        Remnant *outside = &carver->remnants.items[carver->remnants.count++];
        outside->covers = others;
        winding_copy(&outside->winding, &inside);
        winding_clip(&outside->winding, plane_flipped(cut), CUT_TOLERANCE);
        winding_clip(&inside, cut, CUT_TOLERANCE);
    }
    return true;
}

/* Makes a list, after the given one, of those of its solids that are near the winding. */
static CoverList narrow(Carver *carver, const Carving *carving, const Winding *winding, CoverList list) {
    Bounds bounds = winding_bounds(winding);
    bool is_long = list.end - list.first > FEW_COVERS;
    Cuts cuts;
    carver->covers.count = list.end;
    for (size_t i = list.first; i < list.end; i++) {
        uint32_t solid = carver->covers.items[i];
        if (bounds_overlap(bounds, carving->solids[solid].bounds) &&
            (!is_long || find_cuts(carving, winding, solid, &cuts)))
            ARRAY_PUSH(carver->covers, solid);
    }
    return (CoverList){list.end, carver->covers.count};
}

static float box_area(Bounds bounds) {
    Vec3 size = bounds_size(bounds);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/* Moves to the front the solid that covers most, if any covers a quarter, and else the one in the middle. */
static void put_best_cover_first(Carver *carver, const Carving *carving, const Winding *winding,
                                 CoverList list) {
    Bounds whole = winding_bounds(winding);
    uint32_t *covers = carver->covers.items;
    float best = -INFINITY, quarter = box_area(whole) / 4;
    carving->loader->work += list.end - list.first;
    for (size_t i = list.first; i < list.end; i++) {
        uint32_t solid = covers[i];
        Bounds own = carving->solids[solid].bounds;
        float covered = box_area((Bounds){v3_max(own.min, whole.min), v3_min(own.max, whole.max)});
        float score = covered > quarter
                          ? covered
                          : -v3_length_squared(v3_sub(bounds_centre(own), bounds_centre(whole)));
        if (score > best) {
            best = score;
            covers[i] = covers[list.first];
            covers[list.first] = solid;
        }
    }
}

void carve(Carver *carver, const Carving *carving, Winding *winding) {
    carver->remnants.count = 0;
    for (CoverList list = {0, carver->covers.count}; loader_spend(carving->loader, list.end - list.first);) {
        bool is_cut = !winding->count;
        list = narrow(carver, carving, winding, list);
        while (!is_cut && list.first < list.end) {
            if (list.end - list.first > FEW_COVERS)
                put_best_cover_first(carver, carving, winding, list);
            uint32_t solid = carver->covers.items[list.first++];
            is_cut = subtract(carver, carving, winding, solid, list);
        }
        if (!is_cut)
            carving->keep(carving->context, winding);
        if (!carver->remnants.count)
            break;
        const Remnant *remnant = &carver->remnants.items[--carver->remnants.count];
        list = remnant->covers;
        winding_copy(winding, &remnant->winding);
    }
    carver->covers.count = 0;
}

void carver_free(Carver *carver) {
    ARRAY_FREE(carver->covers);
    ARRAY_FREE(carver->remnants);
}
