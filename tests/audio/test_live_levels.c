/* Every bundled soundDef is as loud live as it is from its samples. */
#include "lib/core/name_map.h"
#include "lib/sound_defs/sound_defs.h"
#include "lib/synth/measure.h"
#include "tests/audio/live_rig.h"

enum { TAKES = 2 };

static Rig *bundled_rig(void) {
    Rig *rig = NEW(Rig);
    rig->scratch = scratch_create();
    rig->console = console_create(diagnostic_log_sink(&rig->scratch->log), (ConsoleOutput){0});
    rig->audio = audio_create(scratch_content(rig->scratch, true), console_import(rig->console));
    rig->voices = audio_voice_import(rig->audio);
    rig_set(rig, "snd_reverb", "0");
    rig_reload(rig);
    return rig;
}

static TouchKind kind_of(const SoundDef *def) {
    const char *file = def->samples[0].name;
    if (def->flags & SOUND_LOOPING)
        return strstr(file, "/roll_") ? TOUCH_ROLL : TOUCH_SCRAPE;
    return strstr(file, "/step_") ? TOUCH_STEP : strstr(file, "/bullet_") ? TOUCH_SHOT : TOUCH_BLOW;
}

/* The soundDefs take turns on a crate, a pebble, a plank and a floor. Most rolls are of a large ball. */
static VoiceParams params_for(const SoundDef *def, size_t turn) {
    static const Form forms[] = {{FORM_BOX, {24, 20, 16}, {.thickness = -1, .roughness = 0.6F}},
                                 {FORM_SPHERE, {2, 2, 2}, {.roughness = 0.3F}},
                                 {FORM_BOX, {48, 6, 1}, {.roughness = 0.8F}},
                                 {FORM_SLAB, {96, 64, 4}, {.roughness = 0.6F}},
                                 {FORM_SPHERE, {12, 12, 12}, {.thickness = -1, .roughness = 0.3F}}};
    static const float masses[] = {20, 0.2F, 5, 0, 10};
    VoiceParams params = params_at(1, 0, 0);
    params.gain = 0.5F;
    TouchKind kind = kind_of(def);
    size_t which = kind == TOUCH_STEP ? 3 : kind == TOUCH_ROLL && turn % 3 ? 4 : turn % 4;
    float mass = masses[which], moving = mass > 0 ? mass : 20;
    params.touch = (Touch){.kind = kind,
                           .body = 1,
                           .form = forms[which],
                           .support.damping = 20,
                           .mass = mass,
                           .place = {0.6F, 0.3F, 0.74F},
                           .direction = {0, 0, -1},
                           .other_mass = moving - mass,
                           .other_stiffness = strstr(def->name, "Soft") ? 0.01F : 30,
                           .other_roughness = 0.7F,
                           .radius = which == 4 ? 6 : 1,
                           .speed = 200,
                           .impulse = 200 * moving,
                           .load = 800 * moving};
    return params;
}

/* Returns the mean loudness of a few takes, in dB. */
static float loudness_of(Rig *rig, const SoundDef *def, VoiceParams params, bool is_live) {
    bool is_loop = def->flags & SOUND_LOOPING;
    rig_set(rig, "snd_synth", is_live ? "1" : "0");
    float sum = 0;
    for (int take = 0; take < TAKES; take++) {
        rig->tape.count = 0;
        audio_start_map(rig->audio, (uint64_t)take);
        SoundId sound = rig_resolve(rig, def->name, NULL);
        SoundPick pick = audio_pick(rig->audio, sound);
        rig->voices.start(rig->audio, sound, pick, &params, is_loop);
        assert_int_equal(audio_is_live(rig->audio, sound, pick, &params, is_loop), is_live);
        rig_run(rig, is_loop ? 0.8 : 0.35);
        Signal left = {rig->tape.items, (int)rig->tape.count / 2, AUDIO_RATE, is_loop};
        for (int i = 0; i < left.count; i++)
            left.samples[i] = rig->tape.items[2 * i];
        sum += measure_loudness(left);
        audio_start_map(rig->audio, 0);
        rig_run(rig, 0.1);
    }
    return sum / TAKES;
}

TEST(live_levels_are_within_3_db_of_the_samples) {
    Rig *rig = bundled_rig();
    SoundDefs *defs = sound_defs_read(files_content(rig->scratch->files));
    NameMap seen = {0}; /* Several names may share one set of files and one material. */
    int misses = 0;
    for (size_t i = 0; i < sound_defs_count(defs); i++) {
        const SoundDef *def = sound_defs_at(defs, i);
        bool is_contact = strstr(def->name, ".Impact") || strstr(def->name, ".Scrape") ||
                          strstr(def->name, ".Roll") || strstr(def->name, ".BulletImpact") ||
                          strstr(def->name, ".Step");
        require(!is_contact || sound_defs_material(defs, def), "%s is not live", def->name);
        if (!def->synth || name_map_get(&seen, str_of(def->samples[0].name)) != NOT_FOUND)
            continue;
        name_map_set(&seen, str_of(def->samples[0].name), 0);
        VoiceParams params = params_for(def, seen.count);
        float difference = loudness_of(rig, def, params, true) - loudness_of(rig, def, params, false);
        if (!(fabsf(difference) <= 3)) {
            print_error("%s is %+.1f dB live, on a form of kind %d\n", def->name, difference,
                        params.touch.form.kind);
            misses++;
        }
    }
    assert_true(seen.count > 200);
    assert_int_equal(misses, 0);
    scratch_expect_clean(rig->scratch);
    name_map_free(&seen);
    scuff_sounds_destroy(defs);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(live_levels_are_within_3_db_of_the_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
