#include "engine/light/gather.h"

/* These are in steps of a sample. A lamp that can give less than the first is passed over, and one that can
 * give less than the second is traced from only one spot of each sample. */
#define NEGLIGIBLE 0.02F
#define FAINT 6.0F

enum { DIRT_RINGS = 3, DIRT_SPOKES = 16, BOUNCE_RAYS = 48 };

static float lamp_power_at(const Lamp *lamp, float distance) {
    distance = maxf(distance, maxf(lamp->nearest, 0.1F));
    switch (lamp->falloff) {
    case FALLOFF_LINEAR:
        return maxf(lamp->glow.power - lamp->fade * distance, 0);
    case FALLOFF_INVERSE:
        return lamp->glow.power / distance;
    case FALLOFF_SQUARE:
        return lamp->glow.power / ((distance + lamp->offset) * (distance + lamp->offset) + lamp->softening);
    case FALLOFF_NONE:
        break;
    }
    return lamp->glow.power;
}

/* Returns no less than the most that a lamp can add to a sample in the box. */
static float most_from(const Rig *rig, const Lamp *lamp, Bounds box) {
    Vec3 nearest = v3_min(v3_max(lamp->origin, box.min), box.max), middle = bounds_centre(box);
    if (v3_length_squared(lamp->aim) > 0 && lamp->outer >= 0 &&
        v3_dot(lamp->aim, v3_sub(middle, lamp->origin)) + v3_dot(v3_abs(lamp->aim), v3_sub(box.max, middle)) <
            -2 * lamp->spread)
        return 0;
    return lamp_power_at(lamp, v3_distance(nearest, lamp->origin) - 2 * lamp->spread) * rig->range;
}

static float facing_share(const Glow *glow, float cosine) {
    return cosine > -1e-4F ? 1 - glow->angle_share + glow->angle_share * cosine : 0;
}

static float lamp_light(const Lamp *lamp, Vec3 origin, Vec3 point, Vec3 normal) {
    Vec3 way = v3_sub(origin, point);
    float distance = maxf(v3_length(way), 0.1F);
    float light = lamp_power_at(lamp, distance) * facing_share(&lamp->glow, v3_dot(way, normal) / distance);
    if (v3_length_squared(lamp->aim) == 0)
        return light;
    float cosine = -v3_dot(way, lamp->aim) / distance;
    if (cosine <= lamp->outer)
        return 0;
    if (cosine < lamp->inner)
        light *= (cosine - lamp->outer) / (lamp->inner - lamp->outer);
    return lamp->is_flat ? light * cosine : light;
}

void gather_begin_face(Gatherer *gatherer, const Chart *chart, Bounds bounds, int spot_count) {
    const Rig *rig = gatherer->rig;
    gatherer->spot_count = spot_count;
    gatherer->layer_count = 1;
    gatherer->lamps.count = 0;
    bounds = bounds_grown(bounds, v3_length(chart->across) + v3_length(chart->down) + 2);
    for (size_t i = 0; i < rig->lamps.count; i++) {
        const Lamp *lamp = &rig->lamps.items[i];
        bool is_behind =
            chart->is_flat && v3_dot(chart->normal, v3_sub(lamp->origin, chart->corner)) < -2 * lamp->spread;
        if (!is_behind && most_from(rig, lamp, bounds) > NEGLIGIBLE)
            ARRAY_PUSH(gatherer->lamps, lamp);
    }
}

void gather_free(Gatherer *gatherer) {
    ARRAY_FREE(gatherer->lamps);
    ARRAY_FREE(gatherer->nearby);
}

/* Returns the sums that a glow adds to, or NULL if the face has too many styles already. */
static Vec3 *sums_for(Gatherer *gatherer, const Glow *glow) {
    int index = 0;
    while (index < gatherer->layer_count && gatherer->styles[index] != glow->style)
        index++;
    if (index == LAYER_LIMIT)
        return NULL;
    gatherer->layer_count += index == gatherer->layer_count;
    gatherer->styles[index] = glow->style;
    TileLayer *layer = &gatherer->layers[index];
    if (!layer->is_used)
        *layer = (TileLayer){.is_used = true};
    return layer->sums[glow->effect];
}

static uint32_t all_rays(const SampleTile *tile) {
    return (1U << tile->count) - 1;
}

/* A light is traced from every spot of a sample, or from just one, in turn by its number. */
typedef struct SpotRange {
    int first, count;
} SpotRange;

static SpotRange spots_for(const Gatherer *gatherer, size_t number, bool just_one) {
    return just_one ? (SpotRange){(int)(number % (size_t)gatherer->spot_count), 1}
                    : (SpotRange){0, gatherer->spot_count};
}

/* A lamp with a spread lies at another corner of a tetrahedron for each spot. */
static Vec3 lamp_origin(const Lamp *lamp, int spot, SpotRange spots) {
    static const Vec3 corners[SPOTS] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    return v3_along(lamp->origin, corners[spot], spots.count > 1 ? lamp->spread * 0.577F : 0);
}

static void add_lamp(Gatherer *gatherer, SampleTile *tile, const Lamp *lamp) {
    float most = most_from(gatherer->rig, lamp, tile->bounds), lights[BUNDLE] = {0};
    if (most <= NEGLIGIBLE)
        return;
    SpotRange spots = spots_for(gatherer, (size_t)(lamp - gatherer->rig->lamps.items), most < FAINT);
    bool is_lit = false;
    uint32_t rays[SPOTS] = {all_rays(tile), all_rays(tile), all_rays(tile), all_rays(tile)};
    for (int spot = spots.first; spot < spots.first + spots.count; spot++) {
        Vec3 origin = lamp_origin(lamp, spot, spots);
        if (lamp->spread > 0 || spot == spots.first)
            bundles_see_point(gatherer->casters, &tile->spots[spot], &rays[spot],
                              lamp->spread > 0 ? 1 : spots.count, origin);
        for (int i = 0; rays[spot] >> i; i++)
            if (rays[spot] >> i & 1) {
                lights[i] += lamp_light(lamp, origin, bundle_point(&tile->spots[spot], i), tile->normals[i]);
                is_lit |= lights[i] > 0;
            }
    }
    Vec3 *sums = is_lit ? sums_for(gatherer, &lamp->glow) : NULL;
    for (int i = 0; sums && i < tile->count; i++) {
        Vec3 light = v3_scale(lamp->glow.colour, lights[i] / (float)spots.count);
        sums[i] = lamp->glow.effect == EFFECT_RAISE ? v3_max(sums[i], light) : v3_add(sums[i], light);
    }
}

static void add_sun(Gatherer *gatherer, SampleTile *tile, size_t number) {
    const Sun *sun = &gatherer->rig->suns.items[number];
    float power = sun->glow.power, lights[BUNDLE] = {0};
    if (sun->is_part && gatherer->spot_count == 1) { /* A rough pass makes do with a quarter of the parts. */
        if (number % SPOTS)
            return;
        power *= SPOTS;
    }
    SpotRange spots = spots_for(gatherer, number, sun->is_part);
    uint32_t facing = 0;
    for (int i = 0; i < tile->count; i++) {
        lights[i] =
            power * facing_share(&sun->glow, v3_dot(sun->direction, tile->normals[i])) / (float)spots.count;
        facing |= (uint32_t)(lights[i] > 0) << i;
    }
    for (int spot = spots.first; facing && spot < spots.first + spots.count; spot++) {
        uint32_t rays = bundle_sees_sky(gatherer->casters, &tile->spots[spot], facing, sun->direction);
        Vec3 *sums = rays ? sums_for(gatherer, &sun->glow) : NULL;
        for (int i = 0; sums && rays >> i; i++)
            if (rays >> i & 1)
                sums[i] = v3_along(sums[i], sun->glow.colour, lights[i]);
    }
}

/* Returns the tile's mean normal as z, and two directions along it. */
static Axes axes_of(const SampleTile *tile) {
    Vec3 sum = {0};
    for (int i = 0; i < tile->count; i++)
        sum = v3_add(sum, tile->normals[i]);
    Vec3 normal = v3_unit_or(sum, tile->normals[0]), along = v3_perpendicular(normal);
    return (Axes){along, v3_cross(normal, along), normal};
}

/* Returns a box around all that lies in front of the tile, within so many units. */
static Bounds bounds_before(const SampleTile *tile, Vec3 normal, float depth) {
    Vec3 aside = v3(hypotf(normal.y, normal.z), hypotf(normal.z, normal.x), hypotf(normal.x, normal.y));
    Vec3 down = v3(normal.x < 0 ? 1 : aside.x, normal.y < 0 ? 1 : aside.y, normal.z < 0 ? 1 : aside.z);
    Vec3 up = v3(normal.x > 0 ? 1 : aside.x, normal.y > 0 ? 1 : aside.y, normal.z > 0 ? 1 : aside.z);
    return (Bounds){v3_along(tile->bounds.min, down, -depth), v3_along(tile->bounds.max, up, depth)};
}

/* Dirt is how much of its depth the rays over a sample lose, on the whole, before they meet something. */
static void find_dirt(Gatherer *gatherer, const SampleTile *tile) {
    const Dirt *dirt = &gatherer->rig->dirt;
    Axes axes = axes_of(tile);
    casters_within(gatherer->casters, bounds_before(tile, axes.z, dirt->depth), &gatherer->nearby);
    float lost[BUNDLE] = {0}, counts[BUNDLE] = {0};
    for (int ray = 0; gatherer->nearby.count && ray < DIRT_RINGS * DIRT_SPOKES;
         ray += SPOTS / gatherer->spot_count) {
        int spoke = ray / DIRT_RINGS, ring = ray % DIRT_RINGS;
        Vec3 direction =
            axes_rotate(&axes, direction_of((float)spoke * (360.0F / DIRT_SPOKES),
                                            90 - ((float)ring + 0.5F) * dirt->angle / DIRT_RINGS));
        Hits hits;
        bundle_first_hits(gatherer->casters, &gatherer->nearby, &tile->spots[ray % gatherer->spot_count],
                          direction, dirt->depth, &hits);
        for (int i = 0; i < tile->count; i++) {
            float counted = v3_dot(direction, tile->normals[i]) > 0; /* On a curve, some point inwards. */
            lost[i] += counted * (1 - hits.distances[i] / dirt->depth);
            counts[i] += counted;
        }
    }
    for (int i = 0; i < tile->count; i++)
        if (lost[i] > 0)
            gatherer->cleanness[i] = 1 - minf(powf(lost[i] / counts[i], dirt->gain) * dirt->scale, 1);
}

/* The rays are spread as a surface takes light, so their plain mean is what it takes. */
static void add_bounce(Gatherer *gatherer, const SampleTile *tile) {
    Axes axes = axes_of(tile);
    Vec3 *sums = sums_for(gatherer, &(Glow){.effect = EFFECT_ADD_DIRTY});
    for (int ray = 0; ray < BOUNCE_RAYS; ray++) {
        float out = sqrtf(((float)ray + 0.5F) / BOUNCE_RAYS), turn = (float)ray * GOLDEN_ANGLE;
        Vec3 direction = axes_rotate(&axes, v3(out * cosf(turn), out * sinf(turn), sqrtf(1 - out * out)));
        const Bundle *bundle = &tile->spots[ray % gatherer->spot_count];
        Hits hits;
        bundle_first_hits(gatherer->casters, NULL, bundle, direction, gatherer->casters->span, &hits);
        for (int i = 0; i < tile->count; i++) {
            if (hits.casters[i] == NO_CASTER)
                continue;
            Vec3 point = v3_along(bundle_point(bundle, i), direction, hits.distances[i]);
            Vec3 normal = caster_normal(gatherer->casters, hits.casters[i], point);
            sums[i] = v3_along(sums[i], bounce_at(gatherer->bounce, v3_add(point, normal), normal),
                               1.0F / BOUNCE_RAYS);
        }
    }
}

void gather_tile(Gatherer *gatherer, SampleTile *tile, const FaceRules *rules) {
    const Rig *rig = gatherer->rig;
    gatherer->layers[0] = (TileLayer){.is_used = true};
    for (int i = 1; i < LAYER_LIMIT; i++)
        gatherer->layers[i].is_used = false;
    for (int i = 0; i < BUNDLE; i++)
        gatherer->cleanness[i] = 1;
    if (rig->dirt.depth > 0 && rules->takes_dirt)
        find_dirt(gatherer, tile);
    if (!rules->takes_light)
        return;
    for (size_t i = 0; i < gatherer->lamps.count && !atomic_load(gatherer->is_cancelled); i++)
        add_lamp(gatherer, tile, gatherer->lamps.items[i]);
    for (size_t i = 0; i < rig->suns.count && !atomic_load(gatherer->is_cancelled); i++)
        add_sun(gatherer, tile, i);
    if (rig->bounce > 0 && gatherer->spot_count > 1)
        add_bounce(gatherer, tile);
}
