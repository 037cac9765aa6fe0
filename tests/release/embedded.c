#include "tests/release/embedded.h"

#include "lib/core/content_environment.h"
#include "lib/surface/pair.h"
#include "lib/synth/measure.h"
#include "tests/support/test.h"
#include "tests/synth/acoustics.h"

#include <sndfile.h>

enum { RATE = 48000, SECONDS = 12 };

#define GRAVITY 800.0
#define FALL_SECONDS 0.3 /* from 36 units */
#define PUSH_SPEED 400.0
#define HALF_LENGTH 10.0 /* of a block, which scrapes at a corner */
#define LEAST_SCRAPE_SPEED 6.0

typedef struct Scene {
    const char *printed;
    Signal sound;
    ScuffSurfaces *table;
} Scene;

typedef struct Line {
    double time, x;
} Line;

/* Returns the first line from that time on that has the words. */
static Line line_of(const Scene *scene, const char *words, double from) {
    for (const char *text = scene->printed; *text; text = strchr(text, '\n') + 1) {
        Line line = {strtod(text, NULL), strtod(strchr(text, 'x') + 1, NULL)};
        const char *found = strstr(text, words);
        if (line.time >= from && found && found < strchr(text, '\n'))
            return line;
    }
    require(false, "\"%s\" is not in: %s", words, scene->printed);
}

static Signal between(const Scene *scene, double from, double to) {
    return (Signal){scene->sound.samples + (int)(from * RATE), (int)((to - from) * RATE), RATE, false};
}

static float peak_between(const Scene *scene, double from, double to) {
    return measure_peak(between(scene, from, to));
}

static ScuffPair on_concrete(const Scene *scene, const char *surface) {
    return surface_pair(scene->table, scuff_surfaces_find(scene->table, surface),
                        scuff_surfaces_find(scene->table, "concrete"), false);
}

static Timbre expect_drop(const Scene *scene, double start, const char *surface, const char *words) {
    double landing = start + FALL_SECONDS,
           flight = 2 * on_concrete(scene, surface).restitution * FALL_SECONDS;
    assert_near(line_of(scene, words, start).time, landing, 0.005);
    assert_near(line_of(scene, words, landing + 0.01).time, landing + flight, 0.01);
    assert_true(peak_between(scene, landing - 0.05, landing - 0.005) < 0.001F);
    assert_true(peak_between(scene, landing, landing + 0.02) > 0.1F);
    return timbre_of(between(scene, landing, landing + 0.14));
}

static void expect_slide(const Scene *scene, double start, const char *surface, const char *words,
                         double next) {
    double braking = on_concrete(scene, surface).friction * GRAVITY;
    double distance = PUSH_SPEED * PUSH_SPEED / (2 * braking),
           end = start + (PUSH_SPEED - LEAST_SCRAPE_SPEED) / braking;
    Line stop = line_of(scene, words, start);
    assert_near(stop.x - HALF_LENGTH, distance, 0.01 * distance);
    assert_near(stop.time, end + 0.1, 0.01);
    for (int twentieth = 2; start + 0.05 * (twentieth + 3) < end; twentieth++)
        assert_true(peak_between(scene, start + 0.05 * twentieth, start + 0.05 * (twentieth + 1)) > 0.005F);
    assert_true(peak_between(scene, end + 0.25, next) < 1e-4F);
}

void expect_embedded_scene(Scratch *scratch, const char *printed, const char *wav) {
    SF_INFO format = {0};
    SNDFILE *file = sf_open(scratch_path(scratch, wav), SFM_READ, &format);
    assert_true(file && format.samplerate == RATE && format.channels == 1);
    Scene scene = {printed,
                   {ARENA_NEW(&scratch->arena, float, (size_t)SECONDS *RATE), SECONDS * RATE, RATE, false},
                   NULL};
    assert_int_equal(sf_read_float(file, scene.sound.samples, scene.sound.count), scene.sound.count);
    sf_close(file);
    require_ok(scuff_surfaces_load(ENVIRONMENT_OF(scratch_content(scratch, true)), &scene.table));

    assert_in_range(100 * measure_peak(scene.sound), 25, 90);
    Timbre wood = expect_drop(&scene, 0, "wood", "play  Wood.Impact");
    Timbre metal = expect_drop(&scene, 1, "solidmetal", "play  SolidMetal.Impact");
    Timbre rubber = expect_drop(&scene, 2, "rubber", "play  Rubber.Impact");
    assert_true(metal.tonality > wood.tonality + 3 && metal.centroid > 2 * wood.centroid);
    assert_true(timbre_distance(&wood, &rubber) > 3);
    assert_true(peak_between(&scene, 3.4, 4) == 0);
    expect_slide(&scene, 4, "wood", "stop  Wood.Scrape", 6);
    expect_slide(&scene, 6, "ice", "stop  Ice.Scrape", 9);
    /* A ball that is pushed without spin rolls on at five sevenths of its speed. */
    double rolling =
        (120.0 * 5 / 7 - LEAST_SCRAPE_SPEED) / (on_concrete(&scene, "rock").rolling_friction * GRAVITY);
    assert_near(line_of(&scene, "stop  Rock.Roll", 9).time, 9 + rolling + 0.1, 0.06);
    assert_true(peak_between(&scene, 10, 10.1) > 0.01F && peak_between(&scene, 11.85, SECONDS) < 1e-4F);
    scuff_surfaces_destroy(scene.table);
}
