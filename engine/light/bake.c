#include "engine/light/bake.h"

#include "engine/light/exposure.h"
#include "engine/platform/os.h"
#include "engine/platform/thread.h"
#include "lib/core/random.h"

#define ROUGH_SHARE 0.1F  /* The rough pass is about this share of the work. */
#define OUT_OF_SIGHT 4.0F /* A face behind the eye, or turned from it, counts as this many times as far. */
#define WAIT_SECONDS 0.002

enum { SORTS_A_PASS = 16 };

/* The thread hands a face's light over in one of these. */
typedef struct Delivery {
    Lightmap *lightmap;
    uint32_t face;
    bool is_rough;
} Delivery;

/* This tells a face from all others, in this save of a map and the next. */
typedef struct Fingerprint {
    uint64_t hash;
    uint32_t face;
} Fingerprint;

struct LightBake {
    /* These do not change once the bake is created, but that the thread moves lamps out of walls. */
    Survey survey;
    Rig rig;
    Chart *charts;
    WorldVertex *vertices;
    bool *was_lit; /* These faces show the light of an earlier bake. */
    size_t samples, lit_faces;

    /* The thread fills in deliveries, and then counts them. */
    Delivery *deliveries;
    atomic_size_t delivered;
    atomic_bool is_cancelled;
    _Atomic float view[6]; /* These are the eye, and the way it looks. They only set the order of the work. */

    /* The rest are the caller's. */
    Thread *thread;
    bool has_started, is_stopped;
    World world;
    WorldFace *faces;
    Lightmap **shown;
    uint8_t *grey; /* A face shows these samples until it has any of its own. */
    size_t taken, finished_faces;
    double work_taken; /* This counts samples, a rough one for less. */
    char *map_name;
    ARRAY(Fingerprint) fingerprints;
};

/* ---- The thread ---- */

typedef struct Errand {
    float distance;
    uint32_t face;
} Errand;

static int nearest_last(const void *left, const void *right) {
    const Errand *a = left, *b = right;
    return (a->distance < b->distance) - (a->distance > b->distance);
}

static void sort_errands(LightBake *bake, Errand *errands, size_t count) {
    Vec3 eye = v3(bake->view[0], bake->view[1], bake->view[2]),
         forward = v3(bake->view[3], bake->view[4], bake->view[5]);
    for (size_t i = 0; i < count; i++) {
        uint32_t face = errands[i].face;
        const Chart *chart = &bake->charts[face];
        Bounds box =
            bounds_moved(bake->survey.world->faces[face].bounds, survey_face_origin(&bake->survey, face));
        Vec3 middle = bounds_centre(box);
        bool is_behind =
            v3_dot(forward, v3_sub(middle, eye)) + v3_dot(v3_abs(forward), v3_sub(box.max, middle)) < 0;
        bool is_turned = chart->is_flat && v3_dot(chart->normal, v3_sub(eye, chart->corner)) < 0;
        errands[i].distance = (LIGHT_SPACING + v3_distance(eye, v3_min(v3_max(eye, box.min), box.max))) *
                              (is_behind ? OUT_OF_SIGHT : 1) * (is_turned ? OUT_OF_SIGHT : 1);
    }
    qsort(errands, count, sizeof *errands, nearest_last);
}

/* Rough light is no better than what a face had before a save, so it is then needed only for the bounce. */
static void run_pass(LightBake *bake, Exposure *exposure, Errand *errands, bool is_rough) {
    size_t count = 0;
    for (uint32_t i = 0; i < bake->survey.world->face_count; i++)
        if (bake->charts[i].width && (!is_rough || !bake->was_lit[i] || bake->rig.bounce > 0))
            errands[count++].face = i;
    size_t between_sorts = count / SORTS_A_PASS + 1;
    for (size_t done = 0; count > 0 && !bake->is_cancelled; done++) {
        if (done % between_sorts == 0)
            sort_errands(bake, errands, count);
        uint32_t face = errands[--count].face;
        Lightmap *lightmap = exposure_of_face(exposure, face, is_rough);
        if (!lightmap || (is_rough && bake->was_lit[face])) {
            free(lightmap);
            continue;
        }
        bake->deliveries[bake->delivered] = (Delivery){lightmap, face, is_rough};
        bake->delivered++;
    }
}

static void run(void *context) {
    LightBake *bake = context;
    Exposure *exposure = exposure_create(&bake->rig, bake->charts, bake->vertices, &bake->is_cancelled);
    Errand *errands = NEW_ARRAY(Errand, bake->survey.world->face_count);
    run_pass(bake, exposure, errands, true);
    run_pass(bake, exposure, errands, false);
    free(errands);
    exposure_destroy(exposure);
}

/* ---- The caller's side ---- */

static void show(LightBake *bake, uint32_t index, Lightmap *lightmap) {
    WorldFace *face = &bake->faces[index];
    free(bake->shown[index]);
    bake->shown[index] = lightmap;
    face->samples = lightmap->samples;
    face->style_count = lightmap->style_count;
    memcpy(face->styles, lightmap->styles, sizeof face->styles);
}

static uint64_t hash_with(uint64_t hash, float number) {
    return random_next(&(Random){hash ^ (uint64_t)(int64_t)roundf(number * 8)});
}

static Fingerprint fingerprint_of(const LightBake *bake, uint32_t index) {
    const WorldFace *face = &bake->faces[index];
    const Chart *chart = &bake->charts[index];
    Bounds box = bounds_moved(face->bounds, survey_face_origin(&bake->survey, index));
    uint64_t hash = hash_with(hash_with(face->vertex_count, (float)chart->width), (float)chart->height);
    for (int axis = 0; axis < 3; axis++)
        hash = hash_with(hash_with(hash_with(hash, v3_at(box.min, axis)), v3_at(box.max, axis)),
                         v3_at(chart->normal, axis));
    return (Fingerprint){hash, index};
}

static int compare_fingerprints(const void *left, const void *right) {
    const Fingerprint *a = left, *b = right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

static void inherit(LightBake *bake, const LightBake *earlier, Fingerprint own) {
    const Fingerprint *match = bsearch(&own, earlier->fingerprints.items, earlier->fingerprints.count,
                                       sizeof own, compare_fingerprints);
    const Lightmap *old = match ? earlier->shown[match->face] : NULL;
    if (!old || old->size != 3 * chart_size(&bake->charts[own.face]) * old->style_count)
        return;
    show(bake, own.face, memcpy(memory_new(1, sizeof *old + old->size), old, sizeof *old + old->size));
    bake->was_lit[own.face] = true;
}

/* A face with no light yet is about as bright as the map was before the save, or else a little dim. */
static uint8_t grey_level(const LightBake *bake, const LightBake *earlier) {
    static const uint8_t dim[] = {[MAP_QUAKE] = 80, [MAP_GOLDSRC] = 120, [MAP_QUAKE3] = 40};
    double sum = 0, count = 0;
    for (size_t i = 0; earlier && i < bake->world.face_count; i++)
        if (bake->shown[i]) {
            sum += bake->shown[i]->samples[1];
            count++;
        }
    return count > 0 ? (uint8_t)(sum / count) : dim[bake->world.map.family];
}

static void dress_faces(LightBake *bake, const LightBake *earlier) {
    size_t largest = 0;
    for (uint32_t i = 0; i < bake->world.face_count; i++) {
        const Chart *chart = &bake->charts[i];
        WorldFace *face = &bake->faces[i];
        face->samples = NULL;
        face->page = NO_PAGE;
        face->light_width = (uint16_t)chart->width;
        face->light_height = (uint16_t)chart->height;
        face->styles[0] = face->style_count = 0;
        if (!chart->width)
            continue;
        largest = chart_size(chart) > largest ? chart_size(chart) : largest;
        bake->samples += chart_size(chart);
        bake->lit_faces++;
        ARRAY_PUSH(bake->fingerprints, fingerprint_of(bake, i));
        if (earlier)
            inherit(bake, earlier, ARRAY_LAST(bake->fingerprints));
    }
    ARRAY_SORT(bake->fingerprints, compare_fingerprints);
    bake->grey = memset(memory_new(largest, 3), grey_level(bake, earlier), 3 * largest);
    for (uint32_t i = 0; i < bake->world.face_count; i++)
        if (bake->charts[i].width && !bake->shown[i]) {
            bake->faces[i].samples = bake->grey;
            bake->faces[i].style_count = 1;
        }
}

static void make_world(LightBake *bake, const World *source) {
    Arena *arena = &bake->survey.arena;
    bake->world = *source;
    bake->world.is_lit = true;
    bake->world.faces = bake->faces = arena_copy(arena, source->faces, source->face_count, sizeof(WorldFace));
    bake->world.vertices = bake->vertices =
        arena_copy(arena, source->vertices, source->vertex_count, sizeof(WorldVertex));
    bake->charts = ARENA_NEW(arena, Chart, source->face_count);
    bake->was_lit = ARENA_NEW(arena, bool, source->face_count);
    bake->deliveries = ARENA_NEW(arena, Delivery, 2 * source->face_count);
    bake->shown = NEW_ARRAY(Lightmap *, source->face_count);
    charts_lay_out(&bake->survey, bake->charts, bake->vertices);
    if (bake->rig.compiler == COMPILER_ERICW)
        charts_smooth_normals(&bake->survey, bake->charts, bake->vertices);
}

LightBake *light_bake_create(const LightBakeDef *def) {
    LightBake *bake = NEW(LightBake);
    survey_open(&bake->survey, def);
    rig_read(&bake->rig, &bake->survey, def);
    if (rig_is_dark(&bake->rig)) {
        light_bake_destroy(bake);
        return NULL;
    }
    bake->map_name = memory_copy_string(def->world->map.file);
    make_world(bake, def->world);
    const LightBake *earlier = def->earlier;
    dress_faces(bake,
                earlier && earlier->lit_faces && !strcmp(earlier->map_name, bake->map_name) ? earlier : NULL);
    return bake;
}

static void take_deliveries(LightBake *bake) {
    for (size_t delivered = bake->delivered; bake->taken < delivered; bake->taken++) {
        const Delivery *delivery = &bake->deliveries[bake->taken];
        show(bake, delivery->face, delivery->lightmap);
        float share = delivery->is_rough ? ROUGH_SHARE : bake->was_lit[delivery->face] ? 1 : 1 - ROUGH_SHARE;
        bake->work_taken += share * (double)chart_size(&bake->charts[delivery->face]);
        bake->finished_faces += !delivery->is_rough;
    }
}

void light_bake_stop(LightBake *bake) {
    if (bake->is_stopped)
        return;
    bake->is_cancelled = bake->is_stopped = true;
    thread_join(bake->thread);
    take_deliveries(bake);
    rig_free(&bake->rig);
    survey_close(&bake->survey);
}

void light_bake_destroy(LightBake *bake) {
    if (!bake)
        return;
    light_bake_stop(bake);
    for (size_t i = 0; i < bake->world.face_count; i++)
        free(bake->shown[i]);
    free(bake->shown);
    free(bake->grey);
    free(bake->map_name);
    ARRAY_FREE(bake->fingerprints);
    free(bake);
}

const World *light_bake_world(const LightBake *bake) {
    return &bake->world;
}

/* If the system has no thread to give, the work is done here and now. */
static void start(LightBake *bake) {
    if (!bake->has_started && !(bake->thread = thread_start(run, bake)))
        run(bake);
    bake->has_started = true;
}

void light_bake_update(LightBake *bake, Vec3 eye, Vec3 forward) {
    for (int axis = 0; axis < 3; axis++) {
        bake->view[axis] = v3_at(eye, axis);
        bake->view[3 + axis] = v3_at(forward, axis);
    }
    start(bake);
    take_deliveries(bake);
}

void light_bake_finish(LightBake *bake, bool (*wants_out)(void)) {
    start(bake);
    for (take_deliveries(bake); light_bake_progress(bake) < 1 && !(wants_out && wants_out());
         take_deliveries(bake))
        os_sleep(WAIT_SECONDS);
}

float light_bake_progress(const LightBake *bake) {
    return bake->finished_faces == bake->lit_faces
               ? 1
               : minf((float)(bake->work_taken / (double)bake->samples), 0.99F);
}
