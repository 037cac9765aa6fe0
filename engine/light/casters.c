#include "engine/light/casters.h"

#define OVERLAP 0.02F /* Casters grow by this many units, so that no ray slips between two that touch. */
#define PARALLEL 1e-6F

enum { ZHLT_OPAQUE = 2 };

typedef enum Opacity { CLEAR, OPAQUE, SKY } Opacity;

/* Returns 1 if an entity asks that its brushes cast shadows, -1 if it asks that they do not, and else 0. */
static int shadow_wish(const EntityKeys *entity) {
    LightKeys keys = {.entity = entity};
    float shadow = light_number(keys, "shadow", 0), casts = light_number(keys, "castShadows cs", -1);
    if (shadow < 0 || casts == 0)
        return -1;
    return shadow > 0 || casts > 0 || (int)light_number(keys, "zhlt_lightflags", 0) & ZHLT_OPAQUE;
}

static Opacity opacity_of(const Survey *survey, uint32_t model, uint32_t index, int wish) {
    const Map *map = &survey->world->map;
    const MapSolid *solid = &map->solids[index];
    if (wish < 0 || (model > 0 && !wish) ||
        !(solid->contents & (wish ? MASK_SOLID | CONTENTS_OTHER : MASK_SOLID)))
        return CLEAR;
    bool is_sky = solid->contents & CONTENTS_SKY, is_see_through = false;
    for (uint32_t i = 0; i < solid->plane_count; i++) {
        uint32_t texture = survey->world->side_textures[solid->first_plane + i];
        if (texture >= map->texture_count)
            continue;
        /* In Quake 3 the sky is a side's, not a brush's. */
        is_sky |= map->family == MAP_QUAKE3 && map->textures[texture].contents == CONTENTS_SKY;
        is_see_through |= survey->textures[texture].is_see_through;
    }
    return is_sky ? SKY : is_see_through ? CLEAR : OPAQUE;
}

static BvhNode add_caster(Casters *casters, const Map *map, const MapSolid *solid, Vec3 origin) {
    Caster caster = {bounds_grown(bounds_moved(solid->bounds, origin), OVERLAP),
                     (uint32_t)casters->planes.count, solid->plane_count};
    for (uint32_t i = 0; i < solid->plane_count; i++) {
        Plane plane = map->planes[solid->first_plane + i];
        plane.distance += v3_dot(plane.normal, origin) + OVERLAP;
        ARRAY_PUSH(casters->planes, plane);
    }
    ARRAY_PUSH(casters->solids, caster);
    return (BvhNode){caster.bounds, 1, (uint32_t)casters->solids.count - 1};
}

void casters_build(Casters *casters, const Survey *survey) {
    const World *world = survey->world;
    *casters = (Casters){0};
    BvhNodes opaque = {0}, sky = {0};
    Bounds all = BOUNDS_EMPTY;
    const EntityKeys *last_owner = NULL;
    int wish = 0;
    for (uint32_t model = 0; model < world->map.model_count; model++) {
        const MapModel *solids = &world->map.models[model];
        const SurveyedModel *placed = &survey->models[model];
        all = bounds_union(all, bounds_moved(solids->bounds, placed->origin));
        for (uint32_t i = solids->first_solid; i < solids->first_solid + solids->solid_count; i++) {
            const EntityKeys *owner = world->solid_owners ? world->solid_owners[i] : placed->entity;
            wish = owner == last_owner ? wish : shadow_wish(owner);
            last_owner = owner;
            Opacity opacity = opacity_of(survey, model, i, wish);
            if (opacity == CLEAR)
                continue;
            BvhNodes *leaves = opacity == SKY ? &sky : &opaque;
            BvhNode leaf = add_caster(casters, &world->map, &world->map.solids[i], placed->origin);
            ARRAY_PUSH(*leaves, leaf);
        }
    }
    casters->opaque = bvh_build(&casters->nodes, &opaque);
    casters->sky = bvh_build(&casters->nodes, &sky);
    casters->span = v3_length(bounds_size(all)) + 16;
    ARRAY_FREE(opaque);
    ARRAY_FREE(sky);
}

void casters_free(Casters *casters) {
    ARRAY_FREE(casters->solids);
    ARRAY_FREE(casters->planes);
    ARRAY_FREE(casters->nodes);
}

/* ---- Single points ---- */

void casters_near(const Casters *casters, Bounds box, CasterList *list) {
    list->count = 0;
    for (int sky = 0; sky < 2; sky++) {
        BvhSearch search = bvh_search(&casters->nodes, sky ? casters->sky : casters->opaque, box);
        for (uint32_t i; bvh_next(&search, &i);)
            ARRAY_PUSH(*list, i);
    }
}

static bool segment_touches(const Plane *planes, uint32_t count, Vec3 from, Vec3 to) {
    float entry = 0, exit = 1;
    for (uint32_t i = 0; i < count; i++) {
        float start = plane_height(planes[i], from), end = plane_height(planes[i], to);
        if (start > 0 && end > 0)
            return false;
        if (start > 0)
            entry = maxf(entry, start / (start - end));
        else if (end > 0)
            exit = minf(exit, start / (start - end));
    }
    return entry <= exit;
}

bool casters_touch(const Casters *casters, const CasterList *list, Vec3 from, Vec3 to) {
    Bounds box = {v3_min(from, to), v3_max(from, to)};
    for (size_t i = 0; i < list->count; i++) {
        const Caster *caster = &casters->solids.items[list->items[i]];
        if (bounds_overlap(caster->bounds, box) &&
            segment_touches(casters->planes.items + caster->first_plane, caster->plane_count, from, to))
            return true;
    }
    return false;
}

Vec3 caster_normal(const Casters *casters, uint32_t caster, Vec3 point) {
    const Plane *planes = casters->planes.items + casters->solids.items[caster].first_plane, *best = planes;
    for (uint32_t i = 1; i < casters->solids.items[caster].plane_count; i++)
        best = plane_height(planes[i], point) > plane_height(*best, point) ? &planes[i] : best;
    return best->normal;
}

/* ---- Bundles ---- */

typedef struct Tree {
    const BvhNode *nodes;
    size_t count;
} Tree;

static Tree tree_of(const Casters *casters, Bvh bvh) {
    return (Tree){casters->nodes.items + bvh.first, bvh.count};
}

/* A walk finds the casters that the bundle's box meets as it moves along a direction. */
typedef struct Walk {
    const BvhNode *at, *end;
    Vec3 low, high, per_unit;
    float reach;
} Walk;

static float inverse_of(float value) {
    return fabsf(value) > 1e-20F ? 1 / value : 1e20F;
}

static Walk walk_begin(Tree tree, Bounds box, Vec3 direction, float reach) {
    return (Walk){tree.nodes,
                  tree.nodes + tree.count,
                  box.min,
                  box.max,
                  v3(inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)),
                  reach};
}

static inline bool walk_next(Walk *walk, uint32_t *caster) {
    for (const BvhNode *node = walk->at; node < walk->end;) {
        Vec3 first = v3_mul(v3_sub(node->bounds.min, walk->high), walk->per_unit);
        Vec3 second = v3_mul(v3_sub(node->bounds.max, walk->low), walk->per_unit);
        Vec3 near = v3_min(first, second), far = v3_max(first, second);
        if (maxf(maxf(near.x, near.y), maxf(near.z, 0)) >
            minf(minf(far.x, far.y), minf(far.z, walk->reach))) {
            node += node->size;
        } else if (node->size > 1) {
            node++;
        } else {
            *caster = node->item;
            walk->at = node + 1;
            return true;
        }
    }
    return false;
}

/* Each ray is inside a caster from `low` to `high`, if the first is less. */
typedef struct Spans {
    float low[BUNDLE], high[BUNDLE];
} Spans;

/* Narrows the spans by one side. Where a ray crosses it is the start's height over it, times `scale`, plus
 * `shift`. The loops have a fixed length, so that compilers turn them into vector instructions. */
static inline void narrow(Spans *restrict spans, const Bundle *restrict bundle, Plane side, float scale,
                          float shift, bool is_low) {
    Vec3 n = v3_scale(side.normal, scale);
    float rest = shift - side.distance * scale;
    if (is_low)
        for (int i = 0; i < BUNDLE; i++)
            spans->low[i] =
                maxf(n.x * bundle->x[i] + n.y * bundle->y[i] + n.z * bundle->z[i] + rest, spans->low[i]);
    else
        for (int i = 0; i < BUNDLE; i++)
            spans->high[i] =
                minf(n.x * bundle->x[i] + n.y * bundle->y[i] + n.z * bundle->z[i] + rest, spans->high[i]);
}

static inline uint32_t rays_inside(const Spans *spans) {
    static const uint32_t bits[BUNDLE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                          256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint32_t rays = 0;
    for (int i = 0; i < BUNDLE; i++)
        rays |= bits[i] & -(uint32_t)(spans->low[i] < spans->high[i]);
    return rays;
}

/* Here the spans are distances along the rays. Returns those that meet the caster within their reach. */
static uint32_t cross_parallel(const Casters *casters, uint32_t index, const Bundle *bundle, Vec3 direction,
                               const float *reaches, Spans *spans) {
    const Caster *caster = &casters->solids.items[index];
    memset(spans->low, 0, sizeof spans->low);
    memcpy(spans->high, reaches, sizeof spans->high);
    for (uint32_t i = 0; i < caster->plane_count; i++) {
        Plane side = casters->planes.items[caster->first_plane + i];
        float rise = v3_dot(side.normal, direction);
        rise = fabsf(rise) > PARALLEL ? rise : PARALLEL;
        narrow(spans, bundle, side, -1 / rise, 0, rise < 0);
    }
    return rays_inside(spans);
}

/* Here they are the inverse of the share of the way from the point, which takes no division for each ray. */
static uint32_t cross_to_point(const Casters *casters, uint32_t index, const Bundle *bundle, Vec3 point) {
    const Caster *caster = &casters->solids.items[index];
    Spans spans;
    for (int i = 0; i < BUNDLE; i++) {
        spans.low[i] = 1;
        spans.high[i] = INFINITY;
    }
    for (uint32_t i = 0; i < caster->plane_count; i++) {
        Plane side = casters->planes.items[caster->first_plane + i];
        float height = plane_height(side, point);
        height = fabsf(height) > PARALLEL ? height : PARALLEL;
        narrow(&spans, bundle, side, -1 / height, 1, height < 0);
    }
    return rays_inside(&spans);
}

/* Returns whether any ray is left. */
static bool pass_caster(const Casters *casters, uint32_t caster, const Bundle *bundles, uint32_t *rays,
                        int count, Vec3 point) {
    uint32_t left = 0;
    for (int i = 0; i < count; i++)
        left |= rays[i] &= rays[i] ? ~cross_to_point(casters, caster, &bundles[i], point) : 0;
    return left;
}

void bundles_see_point(const Casters *casters, Bundle *bundles, uint32_t *rays, int count, Vec3 point) {
    if (bundles->last_blocker != NO_CASTER &&
        !pass_caster(casters, bundles->last_blocker, bundles, rays, count, point))
        return;
    Bounds box = BOUNDS_EMPTY;
    for (int i = 0; i < count; i++)
        box = bounds_union(box, bundles[i].bounds);
    for (int sky = 0; sky < 2; sky++) {
        Walk walk = walk_begin(tree_of(casters, sky ? casters->sky : casters->opaque), box,
                               v3_sub(point, bounds_centre(box)), 1);
        for (uint32_t caster; walk_next(&walk, &caster);)
            if (!pass_caster(casters, caster, bundles, rays, count, point)) {
                bundles->last_blocker = sky ? bundles->last_blocker : caster;
                return;
            }
    }
}

static void first_hits(const Casters *casters, Tree tree, const Bundle *bundle, Vec3 direction, float reach,
                       Hits *hits) {
    for (int i = 0; i < BUNDLE; i++) {
        hits->distances[i] = reach;
        hits->casters[i] = NO_CASTER;
    }
    Walk walk = walk_begin(tree, bundle->bounds, direction, reach);
    for (uint32_t caster; walk_next(&walk, &caster);) {
        Spans spans;
        uint32_t rays = cross_parallel(casters, caster, bundle, direction, hits->distances, &spans);
        if (!rays)
            continue;
        walk.reach = 0;
        for (int i = 0; i < BUNDLE; i++) {
            hits->casters[i] = rays >> i & 1 ? caster : hits->casters[i];
            hits->distances[i] = rays >> i & 1 ? spans.low[i] : hits->distances[i];
            walk.reach = maxf(walk.reach, hits->distances[i]);
        }
    }
}

uint32_t bundle_sees_sky(const Casters *casters, Bundle *bundle, uint32_t rays, Vec3 direction) {
    Hits sky;
    first_hits(casters, tree_of(casters, casters->sky), bundle, direction, casters->span, &sky);
    float reach = 0;
    for (int i = 0; i < BUNDLE; i++)
        reach = maxf(reach, sky.distances[i]);
    Spans spans;
    if (bundle->last_blocker != NO_CASTER)
        rays &= ~cross_parallel(casters, bundle->last_blocker, bundle, direction, sky.distances, &spans);
    Walk walk = walk_begin(tree_of(casters, casters->opaque), bundle->bounds, direction, reach);
    for (uint32_t caster; rays && walk_next(&walk, &caster);) {
        rays &= ~cross_parallel(casters, caster, bundle, direction, sky.distances, &spans);
        bundle->last_blocker = rays ? bundle->last_blocker : caster;
    }
    return rays;
}

/* Copies what is in the box of a subtree, without the nodes that would have only one child. */
static void copy_within(const BvhNode *node, Bounds box, BvhNodes *within) {
    if (!bounds_overlap(node->bounds, box))
        return;
    size_t at = within->count;
    ARRAY_PUSH(*within, *node);
    if (node->size == 1)
        return;
    copy_within(node + 1, box, within);
    size_t second = within->count;
    copy_within(node + 1 + node[1].size, box, within);
    BvhNode *copy = within->items + at;
    if (second == at + 1 || second == within->count)
        memmove(copy, copy + 1, (--within->count - at) * sizeof *copy);
    else
        *copy = (BvhNode){bounds_union(copy[1].bounds, within->items[second].bounds),
                          (uint32_t)(within->count - at), 0};
}

void casters_within(const Casters *casters, Bounds box, BvhNodes *within) {
    within->count = 0;
    if (casters->opaque.count)
        copy_within(casters->nodes.items + casters->opaque.first, box, within);
}

void bundle_first_hits(const Casters *casters, const BvhNodes *among, const Bundle *bundle, Vec3 direction,
                       float reach, Hits *hits) {
    first_hits(casters, among ? (Tree){among->items, among->count} : tree_of(casters, casters->opaque),
               bundle, direction, reach, hits);
}
