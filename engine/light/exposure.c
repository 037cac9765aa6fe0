#include "engine/light/exposure.h"

#define NUDGE 2.0F /* A lamp in a wall is moved this many units, if that gets it out. */
/* hlrad takes a texture's colour to this power for the share of light that it gives back. */
#define TEXTURE_GAMMA 1.76F

enum { UNKNOWN, QUEUED, KNOWN };

struct Exposure {
    const Rig *rig;
    const Chart *charts;
    Casters casters;
    Bounce bounce;
    SpotFinder finder;
    Gatherer gatherer;

    /* These are of the face in hand. */
    const Chart *chart;
    FaceRules rules;
    ARRAY(Vec3) layers[LAYER_LIMIT]; /* They run from 0 to 255. */
    int layer_count;
    ARRAY(uint8_t) states;
    ARRAY(uint32_t) queue;
};

static void free_lamp(Exposure *exposure, Lamp *lamp) {
    static const Vec3 moves[] = {{0, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {0, -1, 0},
                                 {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    CasterList *near = &exposure->finder.near;
    casters_near(&exposure->casters, bounds_around(lamp->origin, v3_splat(NUDGE)), near);
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        Vec3 place = v3_along(lamp->origin, moves[i], NUDGE);
        if (!casters_touch(&exposure->casters, near, place, place)) {
            lamp->origin = place;
            return;
        }
    }
    lamp->glow.power = 0;
}

Exposure *exposure_create(Rig *rig, const Chart *charts, const WorldVertex *vertices,
                          const atomic_bool *is_cancelled) {
    Exposure *exposure = NEW(Exposure);
    exposure->rig = rig;
    exposure->charts = charts;
    casters_build(&exposure->casters, rig->survey);
    exposure->finder = (SpotFinder){.survey = rig->survey,
                                    .casters = &exposure->casters,
                                    .vertices = vertices,
                                    .is_cancelled = is_cancelled};
    exposure->gatherer = (Gatherer){
        .rig = rig, .casters = &exposure->casters, .bounce = &exposure->bounce, .is_cancelled = is_cancelled};
    for (size_t i = 0; i < rig->lamps.count && !atomic_load(is_cancelled); i++)
        free_lamp(exposure, &rig->lamps.items[i]);
    return exposure;
}

void exposure_destroy(Exposure *exposure) {
    casters_free(&exposure->casters);
    free(exposure->bounce.cells);
    spots_free(&exposure->finder);
    gather_free(&exposure->gatherer);
    for (int i = 0; i < LAYER_LIMIT; i++)
        ARRAY_FREE(exposure->layers[i]);
    ARRAY_FREE(exposure->states);
    ARRAY_FREE(exposure->queue);
    free(exposure);
}

static Vec3 raised(Vec3 colour, float power) {
    return v3(powf(colour.x, power), powf(colour.y, power), powf(colour.z, power));
}

static Vec3 held_to(Vec3 colour, float most) {
    return brightest_of(colour) > most ? v3_scale(colour, most / brightest_of(colour)) : colour;
}

/* Turns the compiler's units into a sample. What is too bright keeps its hue. */
static Vec3 sample_of(const Rig *rig, Vec3 light) {
    light = v3_min(v3_max(light, v3_splat(0)), v3_splat(LIGHT_NUMBER_LIMIT));
    light = v3_scale(rig->most > 0 ? held_to(light, rig->most) : light, rig->range);
    if (rig->gamma != 1)
        light = v3_scale(
            v3_min(raised(v3_scale(light, 1.0F / 255), rig->gamma), v3_splat(LIGHT_NUMBER_LIMIT)), 255);
    return held_to(light, 255);
}

static Vec3 layer_light(const Exposure *exposure, int layer, int ray) {
    const TileLayer *own = &exposure->gatherer.layers[layer];
    float cleanness = exposure->gatherer.cleanness[ray];
    Vec3 light = v3_along(own->sums[EFFECT_ADD][ray], own->sums[EFFECT_ADD_DIRTY][ray], cleanness);
    Vec3 least = own->sums[EFFECT_RAISE][ray];
    if (layer == 0) {
        light = v3_add(light, exposure->rules.ambient);
        least = v3_max(least, exposure->rules.least);
    }
    light = v3_max(light, v3_scale(least, exposure->rig->dirt.dims_least ? cleanness : 1));
    return v3_sub(light, own->sums[EFFECT_SUBTRACT][ray]);
}

static void add_layers(Exposure *exposure) {
    size_t size = chart_size(exposure->chart);
    for (; exposure->layer_count < exposure->gatherer.layer_count; exposure->layer_count++) {
        ARRAY_RESERVE(exposure->layers[exposure->layer_count], size);
        memset(exposure->layers[exposure->layer_count].items, 0, size * sizeof(Vec3));
    }
}

static void keep_tile(Exposure *exposure, const SampleTile *tile) {
    add_layers(exposure);
    for (int i = 0; i < tile->count; i++) {
        exposure->states.items[tile->samples[i]] = KNOWN;
        for (int layer = 0; layer < exposure->layer_count; layer++)
            if (exposure->gatherer.layers[layer].is_used)
                exposure->layers[layer].items[tile->samples[i]] =
                    sample_of(exposure->rig, layer_light(exposure, layer, i));
    }
}

/* Only steady light bounces, and only from the world. */
static void note_bounce(Exposure *exposure, uint32_t face, const SampleTile *tile) {
    const Rig *rig = exposure->rig;
    Vec3 colour = rig->survey->textures[rig->survey->world->faces[face].texture].colour;
    colour = rig->compiler == COMPILER_HLRAD ? raised(colour, TEXTURE_GAMMA) : colour;
    colour = v3_scale(v3_lerp(v3_splat(0.5F), colour, rig->bounce_colour), rig->bounce);
    const TileLayer *layer = &exposure->gatherer.layers[0];
    for (int i = 0; i < tile->count && rig->survey->face_models[face] == 0; i++) {
        Vec3 light = v3_along(layer->sums[EFFECT_ADD][i], layer->sums[EFFECT_ADD_DIRTY][i],
                              exposure->gatherer.cleanness[i]);
        bounce_note(&exposure->bounce, bundle_point(&tile->spots[0], i), tile->normals[i],
                    v3_mul(light, colour));
    }
}

/* Lists the samples around one, and returns how many there are. */
static int neighbours_of(const Chart *chart, uint32_t sample, uint32_t *found) {
    int count = 0, column = (int)sample % chart->width, row = (int)sample / chart->width;
    for (int y = row - (row > 0); y <= row + 1 && y < chart->height; y++)
        for (int x = column - (column > 0); x <= column + 1 && x < chart->width; x++)
            found[count++] = (uint32_t)(y * chart->width + x);
    return count;
}

static void queue_neighbours(Exposure *exposure, uint32_t sample) {
    uint32_t around[9];
    for (int i = neighbours_of(exposure->chart, sample, around); i-- > 0;)
        if (exposure->states.items[around[i]] == UNKNOWN) {
            exposure->states.items[around[i]] = QUEUED;
            ARRAY_PUSH(exposure->queue, around[i]);
        }
}

static void fill_sample(Exposure *exposure, uint32_t sample) {
    uint32_t around[9];
    int count = neighbours_of(exposure->chart, sample, around), known = 0;
    for (int i = 0; i < count; i++)
        if (exposure->states.items[around[i]] == KNOWN)
            around[known++] = around[i];
    for (int layer = 0; layer < exposure->layer_count; layer++) {
        Vec3 *samples = exposure->layers[layer].items;
        for (int i = 0; i < known; i++)
            samples[sample] = v3_along(samples[sample], samples[around[i]], 1 / (float)known);
    }
}

/* Samples that were not taken get the mean of their neighbours, ring after ring, so that none is black. */
static void fill_gaps(Exposure *exposure) {
    size_t size = chart_size(exposure->chart);
    bool has_any = false;
    exposure->queue.count = 0;
    for (uint32_t i = 0; i < size; i++)
        if (exposure->states.items[i] == KNOWN) {
            queue_neighbours(exposure, i);
            has_any = true;
        }
    for (size_t first = 0, end; (end = exposure->queue.count) > first; first = end) {
        for (size_t i = first; i < end; i++)
            fill_sample(exposure, exposure->queue.items[i]);
        for (size_t i = first; i < end; i++) {
            exposure->states.items[exposure->queue.items[i]] = KNOWN;
            queue_neighbours(exposure, exposure->queue.items[i]);
        }
    }
    for (size_t i = 0; !has_any && i < size; i++)
        exposure->layers[0].items[i] =
            sample_of(exposure->rig, v3_max(exposure->rules.ambient, exposure->rules.least));
}

/* Lists the steady layer, and then the brightest of the others that show at all. Returns how many. */
static int choose_layers(const Exposure *exposure, int *chosen) {
    float peaks[LAYER_LIMIT] = {0};
    for (int layer = 1; layer < exposure->layer_count; layer++)
        for (size_t i = 0; i < chart_size(exposure->chart); i++)
            peaks[layer] = maxf(peaks[layer], brightest_of(exposure->layers[layer].items[i]));
    int count = 1;
    for (chosen[0] = 0; count < FACE_STYLES; count++) {
        int best = 0;
        for (int layer = 1; layer < exposure->layer_count; layer++)
            best = peaks[layer] > peaks[best] ? layer : best;
        if (peaks[best] < 1)
            break;
        chosen[count] = best;
        peaks[best] = 0;
    }
    return count;
}

static Lightmap *make_lightmap(const Exposure *exposure) {
    int chosen[FACE_STYLES], count = choose_layers(exposure, chosen);
    size_t size = chart_size(exposure->chart);
    Lightmap *lightmap = memory_new(1, sizeof(Lightmap) + 3 * size * (size_t)count);
    lightmap->style_count = (uint8_t)count;
    for (int style = 0; style < count; style++) {
        lightmap->styles[style] = exposure->gatherer.styles[chosen[style]];
        for (size_t i = 0; i < size; i++)
            for (int channel = 0; channel < 3; channel++)
                lightmap->samples[lightmap->size++] =
                    (uint8_t)clampf(v3_at(exposure->layers[chosen[style]].items[i], channel) + 0.5F, 0, 255);
    }
    return lightmap;
}

Lightmap *exposure_of_face(Exposure *exposure, uint32_t face, bool is_rough) {
    const Survey *survey = exposure->rig->survey;
    const Chart *chart = exposure->chart = &exposure->charts[face];
    exposure->rules = rig_face_rules(exposure->rig, face);
    spots_begin_face(&exposure->finder, face, chart, is_rough);
    gather_begin_face(&exposure->gatherer, chart,
                      bounds_moved(survey->world->faces[face].bounds, survey_face_origin(survey, face)),
                      exposure->finder.spot_count);
    exposure->layer_count = 0;
    add_layers(exposure);
    ARRAY_RESERVE(exposure->states, chart_size(chart));
    memset(exposure->states.items, UNKNOWN, chart_size(chart));
    int side = TILE_SIDE * exposure->finder.stride;
    for (int top = 0; top < chart->height; top += side)
        for (int left = 0; left < chart->width; left += side) {
            SampleTile tile;
            spots_of_tile(&exposure->finder, left, top, &tile);
            if (tile.count)
                gather_tile(&exposure->gatherer, &tile, &exposure->rules);
            if (atomic_load(exposure->gatherer.is_cancelled))
                return NULL;
            keep_tile(exposure, &tile);
            if (is_rough && exposure->rig->bounce > 0)
                note_bounce(exposure, face, &tile);
        }
    fill_gaps(exposure);
    return make_lightmap(exposure);
}
