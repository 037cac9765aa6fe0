/* Strikes each bar of the showcase's chimes, and finds its note in what the mixer gives. */
#include "engine/audio/audio.h"
#include "engine/platform/os.h"
#include "lib/core/memory.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/synth/acoustics.h"

#include <stdio.h>

enum { MATERIALS = 4, SIZES = 4, WAV_HEADER = 44 };
enum {
    TURN = AUDIO_RATE / 2,
    WINDOW = AUDIO_RATE / 3
}; /* frames that each bar gets, and of those that are measured */

static const char *const materials[MATERIALS] = {"bronze", "steel", "glass", "wood"};
static const double scales[SIZES] = {1, 0.8, 2.0 / 3, 0.5};
/* GPa over kg/m3 */
static const double stiffness_by_density[MATERIALS] = {105 / 8700.0, 200 / 7850.0, 62 / 2500.0, 18 / 900.0};

/* A small ball hits the middle of each, well inside the window that is measured. Both then go, so that the
 * next is heard alone. */
static const char *striking_script(Arena *arena) {
    const char *script = "snd_reverb 0; noclip; setpos 570 -200 0\n";
    for (int i = 0; i < MATERIALS * SIZES; i++) {
        int material = i / SIZES, size = i % SIZES;
        script = arena_format(arena,
                              "%ssleep 0.1\n"
                              "spawn prop_physics targetname shot surfdata plastic shape sphere size 1 "
                              "velocity \"0 200 0\" origin \"%g -135 %g\"\n"
                              "sleep 0.1; ent_remove shot; sleep 0.15; ent_remove chimes_%s%d; sleep 0.15\n",
                              script, 477.75 + 51 * material + 10.5 * size, 74 - 17.7 * scales[size],
                              materials[material], size + 1);
    }
    return script;
}

/* The Hz of the strongest partial under 1 kHz. The next that such a blow sounds is 5.4 times the lowest. */
static double note_in(const int16_t *stereo) {
    double *frame = NEW_ARRAY(double, WINDOW), *power = NEW_ARRAY(double, WINDOW / 2);
    for (size_t i = 0; i < WINDOW; i++)
        frame[i] = stereo[2 * i] + stereo[2 * i + 1];
    add_power_spectra(frame, 1, WINDOW, power);
    int best = 100 * WINDOW / AUDIO_RATE;
    for (int bin = best; bin < 1000 * WINDOW / AUDIO_RATE; bin++)
        best = power[bin] > power[best] ? bin : best;
    free(frame);
    free(power);
    return (double)best * AUDIO_RATE / WINDOW;
}

TEST(the_note_goes_with_the_size_and_the_material) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "run.cfg", striking_script(&scratch->arena));
    Ran ran = scratch_run(scratch, "$SCUFF sim showcase --exec \"$GAME/run.cfg\" --wav \"$GAME/out.wav\"");
    require(ran.status == 0 && !*ran.err, "%s", ran.err);
    FILE *wav = os_open_to_read(scratch_path(scratch, "out.wav"));
    assert_true(wav && fseek(wav, WAV_HEADER, SEEK_SET) == 0);
    int16_t *stereo = NEW_ARRAY(int16_t, 2 * TURN);
    double notes[MATERIALS][SIZES];
    for (int material = 0; material < MATERIALS; material++) {
        for (int size = 0; size < SIZES; size++) {
            assert_true(fread(stereo, 2 * sizeof *stereo, TURN, wav) >= WINDOW);
            notes[material][size] = note_in(stereo);
        }
    }
    for (int material = 0; material < MATERIALS; material++) {
        for (int size = 1; size < SIZES; size++)
            assert_near(notes[material][size] * scales[size] / notes[material][0], 1, 0.03);
        assert_near(notes[material][0] / notes[0][0] /
                        sqrt(stiffness_by_density[material] / stiffness_by_density[0]),
                    1, 0.03);
    }
    free(stereo);
    fclose(wav);
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_note_goes_with_the_size_and_the_material)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
