/* Which file plays for a request, what is said when none can, and what a reload changes. */
#include "engine/audio/bank.h"
#include "engine/audio/sound_check.h"
#include "tests/audio/rig.h"

static const char *path_played(Rig *rig, const char *name, const char *fallback) {
    const char *path =
        audio_sample_path(rig->audio, audio_pick(rig->audio, rig_resolve(rig, name, fallback)).sample);
    return path ? path : "nothing";
}

static Rig *rig_over_library(const char *script) {
    Rig *rig = rig_create(script);
    scratch_write(rig->scratch, "bundled/scripts/sounds/wood.txt",
                  "Wood.Hit { wave wood.wav } Stone.Hit { wave stone.wav }");
    rig_write(rig, "bundled/sound/wood.wav", wav_of(tone_of(300, 0.2)));
    rig_write(rig, "bundled/sound/stone.wav", wav_of(tone_of(700, 0.2)));
    rig_reload(rig);
    return rig;
}

TEST(files_are_found_however_they_are_named) {
    Rig *rig = rig_create("unused { sample gone.wav }");
    rig_write(rig, "mod/sound/a/b.ogg", wav_of(tone_of(300, 0.01)));
    rig_write(rig, "mod/music/c.wav", wav_of(tone_of(300, 0.01)));
    static const char *const names[][2] = {
        {"tone.wav", "sound/tone.wav"}, {"sound/tone.wav", "sound/tone.wav"}, {")TONE.WAV", "sound/tone.wav"},
        {"a\\b.ogg", "sound/a/b.ogg"},  {"a/b.wav", "sound/a/b.ogg"},         {"a/b", "sound/a/b.ogg"},
        {"music/c.wav", "music/c.wav"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(path_played(rig, names[i][0], NULL), names[i][1]);
    assert_int_equal(rig_resolve(rig, "", "x"), NO_SOUND);
    assert_string_equal(audio_sound_name(rig->audio, rig_resolve(rig, "Tone.wav", NULL)), "Tone.wav");
    scratch_expect_clean(rig->scratch);
    assert_string_equal(path_played(rig, "../../mod/sound/tone.wav", NULL), "nothing");
    rig_destroy(rig);
}

TEST(a_missing_sound_def_is_reported_at_load_and_the_fallback_plays) {
    Rig *rig = rig_over_library("");
    rig_resolve(rig, "Wood.Hti", "Stone.Hit");
    const Diagnostic *found = scratch_expect(rig->scratch, "missing-sound");
    assert_true(found->severity == SEVERITY_WARNING && found->place.line == 7);
    assert_contains(found->message, "'Wood.Hti', so the bundled 'Stone.Hit' plays; did you mean 'Wood.Hit'?");
    assert_string_equal(path_played(rig, "Wood.Hti", "Stone.Hit"), "sound/stone.wav");
    assert_string_equal(path_played(rig, "Wood.Hti", NULL), "nothing");
    rig_destroy(rig);
}

TEST(a_ported_script_without_its_files_is_not_mute) {
    Rig *rig = rig_over_library("wood.hit { sample gone.wav sample gone2.wav }\nbad { sample bad.ogg }\n"
                                "half { sample gone.wav sample tone.wav }\nempty { }");
    scratch_write(rig->scratch, "mod/sound/bad.ogg", "OggS, but no more");
    assert_string_equal(path_played(rig, "Wood.Hit", "Stone.Hit"), "sound/wood.wav");
    assert_contains(scratch_expect(rig->scratch, "missing-sample")->message, "'gone.wav' and 1 more");
    rig_resolve(rig, "bad", "Stone.Hit");
    assert_contains(scratch_expect(rig->scratch, "bad-sample")->place.file, "bad.ogg");
    assert_string_equal(path_played(rig, "bad", "Stone.Hit"), "sound/stone.wav");
    assert_string_equal(path_played(rig, "empty", "Stone.Hit"), "sound/stone.wav");
    assert_string_equal(path_played(rig, "half", "Stone.Hit"), "sound/tone.wav");
    rig_destroy(rig);
}

TEST(a_mod_wins_over_the_library_which_still_stands_in) {
    Rig *rig = rig_over_library("");
    scratch_write(rig->scratch, "mod/scripts/sounds/a.txt", "Stone.Hit { wave tone.wav }");
    rig_reload(rig);
    assert_string_equal(path_played(rig, "Stone.Hit", NULL), "sound/tone.wav");
    scratch_write(rig->scratch, "mod/scripts/sounds/wood.txt", "");
    scratch_write(rig->scratch, "mod/sound/wood.wav", "hides the bundled file, and is broken");
    rig_reload(rig);
    rig_play(rig, "Wood.Hit", params_at(0, 0, 0), false);
    rig_run(rig, 0.2);
    assert_true(rig_level(rig, 300, 0.05, 0.15, LEFT) > 0.3);
    rig_destroy(rig);
}

TEST(the_library_is_read_when_it_is_needed_or_ahead_of_that) {
    Rig *rig = rig_over_library("");
    scratch_write(rig->scratch, "mod/sound/wood.wav", "hides the bundled file, and is broken");
    rig_resolve(rig, "Wood.Hit", NULL);
    rig_run(rig, 0.1);
    scratch_expect_clean(rig->scratch);
    audio_decode_ahead(rig->audio);
    rig_run(rig, 0.1);
    assert_contains(scratch_expect(rig->scratch, "bad-sample")->place.file, "mod/sound/wood.wav");
    rig_destroy(rig);
}

TEST(an_unchanged_file_is_not_decoded_again_even_two_reloads_later) {
    Rig *rig = rig_create("a { sample tone.wav sample b.wav }");
    rig_write(rig, "mod/sound/b.wav", wav_of(tone_of(300, 0.01)));
    const Content *content = files_content(rig->scratch->files);
    SampleNames names = {0};
    Bank *first = bank_create(content, &names, NULL);
    const uint32_t *samples = bank_resolve(first, &(SoundRequest){.name = "a"})->samples;
    rig_write(rig, "mod/sound/b.wav", wav_of(tone_of(301, 0.01)));
    Bank *second = bank_create(content, &names, first), *third = bank_create(content, &names, second);
    assert_int_equal(bank_resolve(third, &(SoundRequest){.name = "a"})->count, 2);
    assert_ptr_equal(bank_clip(third, samples[0]), bank_clip(first, samples[0]));
    assert_ptr_not_equal(bank_clip(third, samples[1]), bank_clip(first, samples[1]));
    bank_destroy(first);
    bank_destroy(second);
    bank_destroy(third);
    sample_names_free(&names);
    rig_destroy(rig);
}

TEST(picks_cover_their_ranges_never_repeat_and_follow_the_seed) {
    Rig *rig = rig_create(
        "a { volume 0.2,0.4 pitch 90,110 rndwave { wave 1.wav wave 1.wav wave 2.wav wave tone.wav } }");
    rig_write(rig, "mod/sound/1.wav", wav_of(tone_of(300, 0.01)));
    rig_write(rig, "mod/sound/2.wav", wav_of(tone_of(300, 0.01)));
    SoundPick picks[2][600];
    for (int run = 0; run < 2; run++) {
        audio_start_map(rig->audio, 42);
        rig_reload(rig);
        for (size_t i = 0; i < COUNT_OF(picks[0]); i++)
            picks[run][i] = audio_pick(rig->audio, rig_resolve(rig, "a", NULL));
    }
    assert_memory_equal(picks[0], picks[1], sizeof picks[0]);
    int counts[4] = {0};
    float lowest = INFINITY, highest = 0;
    for (const SoundPick *pick = picks[0] + 1; pick < picks[0] + COUNT_OF(picks[0]); pick++) {
        assert_int_not_equal(pick->sample, pick[-1].sample);
        assert_near(pick->volume, 0.3, 0.1);
        counts[pick->sample]++;
        lowest = minf(lowest, pick->pitch);
        highest = maxf(highest, pick->pitch);
    }
    assert_true(counts[1] > counts[2] && counts[2] > 120 && counts[3] > 120);
    assert_near(lowest, 0.9, 0.005);
    assert_near(highest, 1.1, 0.005);
    rig_destroy(rig);
}

TEST(a_reload_that_is_thrown_away_changes_nothing) {
    Rig *rig = rig_create("a { sample tone.wav }");
    SoundId sound = rig_resolve(rig, "a", NULL);
    scratch_write(rig->scratch, "mod/sound/test.sndshd", "a { sample tone.wav volume 0.5 }");
    rig_write(rig, "mod/sound/tone.wav", wav_of(tone_of(400, 0.5)));
    for (int keep = 0; keep < 2; keep++) {
        audio_stage_scripts(rig->audio);
        assert_int_equal(rig_resolve(rig, "a", NULL), sound);
        audio_settle_scripts(rig->audio, keep);
        rig_play(rig, "a", params_at(0, 0, 0), false);
        rig_run(rig, 1);
        assert_near(rig_level(rig, keep ? 400 : 1000, keep + 0.1, keep + 0.4, LEFT), keep ? 0.177 : 0.354,
                    0.005);
    }
    rig_destroy(rig);
}

TEST(on_a_reload_loops_take_up_the_new_sample_and_one_shots_finish_the_old) {
    Rig *rig = rig_create("a { sample tone.wav } b { sample b.wav }");
    rig_write(rig, "mod/sound/b.wav", wav_of(tone_of(200, 1)));
    rig_play(rig, "a", params_at(0, 0, 0), true);
    rig_play(rig, "b", params_at(0, 0, 0), false);
    rig_run(rig, 0.2);
    rig_write(rig, "mod/sound/tone.wav", wav_of(tone_of(400, 0.5)));
    scratch_write(rig->scratch, "mod/sound/test.sndshd", "a { sample tone.wav volume 0.5 }");
    rig_reload(rig);
    rig_run(rig, 0.4);
    assert_near(rig_level(rig, 400, 0.4, 0.6, LEFT), 0.177, 0.005);
    assert_near(rig_level(rig, 200, 0.4, 0.6, LEFT), 0.354, 0.005);
    assert_near(rig_level(rig, 1000, 0.4, 0.6, LEFT), 0, 1e-4);
    rig_destroy(rig);
}

static void count_bad_samples(void *count, const Diagnostic *diagnostic) {
    *(int *)count += strcmp(diagnostic->code, "bad-sample") == 0;
}

TEST(a_file_is_tried_once_however_many_names_lead_to_it) {
    Rig *rig = rig_create("a { sample bad.wav sample sound/bad.wav sample bad.1 sample bad.2 }");
    scratch_write(rig->scratch, "mod/sound/bad.wav", "not a sound");
    int tries = 0;
    Content content = *files_content(rig->scratch->files);
    content.diagnostics = (DiagnosticSink){&tries, count_bad_samples};
    SampleNames names = {0};
    Bank *bank = bank_create(&content, &names, NULL);
    assert_null(bank_resolve(bank, &(SoundRequest){.name = "a"}));
    assert_int_equal(tries, 1);
    SoundDefs *defs = sound_defs_read(&content);
    sound_defs_check_files(defs, &content, false);
    assert_int_equal(tries, 2);
    scuff_sounds_destroy(defs);
    bank_destroy(bank);
    sample_names_free(&names);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_found_however_they_are_named),
        cmocka_unit_test(a_missing_sound_def_is_reported_at_load_and_the_fallback_plays),
        cmocka_unit_test(a_ported_script_without_its_files_is_not_mute),
        cmocka_unit_test(a_mod_wins_over_the_library_which_still_stands_in),
        cmocka_unit_test(the_library_is_read_when_it_is_needed_or_ahead_of_that),
        cmocka_unit_test(an_unchanged_file_is_not_decoded_again_even_two_reloads_later),
        cmocka_unit_test(picks_cover_their_ranges_never_repeat_and_follow_the_seed),
        cmocka_unit_test(a_reload_that_is_thrown_away_changes_nothing),
        cmocka_unit_test(on_a_reload_loops_take_up_the_new_sample_and_one_shots_finish_the_old),
        cmocka_unit_test(a_file_is_tried_once_however_many_names_lead_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
