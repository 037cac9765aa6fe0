#include "engine/audio/sound_check.h"
#include "lib/sound_defs/sound_defs.h"
#include "lib/sound_defs/sound_keys.h"
#include "tests/audio/rig.h"

typedef struct Read {
    Scratch *scratch;
    SoundDefs *defs;
} Read;

static Read read_folder(Scratch *scratch) {
    return (Read){scratch, sound_defs_read(scratch_content(scratch, false))};
}

static Read read_script(const char *text) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "sound/a.sndshd", text);
    return read_folder(scratch);
}

static void finish(Read read) {
    scuff_sounds_destroy(read.defs);
    scratch_destroy(read.scratch);
}

static const SoundDef *def_of(Read read, const char *name) {
    const SoundDef *def = sound_defs_find(read.defs, name, CONTENT_ALL);
    require(def, "there is no soundDef %s", name);
    return def;
}

static bool is_range(SoundRange range, float low, float high) {
    return fabsf(range.low - low) <= 1e-4F * low &&
           (range.high == high || fabsf(range.high / high - 1) < 1e-4F);
}

TEST(values_come_out_in_common_units) {
    static const struct {
        const char *body;
        float volume[2], pitch[2], distance[2];
    } cases[] = {
        {"sample a.wav", {1, 1}, {1, 1}, {0, 1000}},
        {"sample a.wav volume 0,5 pitch 2 dist_min 10 dist_max 90", {0.5F, 0.5F}, {2, 2}, {10, 90}},
        {"pitch_max 2 pitch_min 1.5 attenuation static sample a", {1, 1}, {1.5F, 2}, {0, 333}},
        {"sample a attenuation idle", {1, 1}, {1, 1}, {0, 500}},
        {"sample a attenuation none", {1, 1}, {1, 1}, {0, INFINITY}},
        {"wave a volume VOL_NORM pitch PITCH_NORM channel CHAN_BODY", {1, 1}, {1, 1}, {0, 1250}},
        {"volume \"0.9, .7\" pitch 105,95 wave a soundlevel SNDLVL_90dB",
         {0.7F, 0.9F},
         {0.95F, 1.05F},
         {0, 2000}},
        {"wave a volume 0.5, 0.6 pitch 97,5 soundlevel SNDLVL_45", {0.5F, 0.6F}, {0.975F, 0.975F}, {0, 250}},
        {"wave a volume 0,75 soundlevel SNDLVL_NONE", {0.75F, 0.75F}, {1, 1}, {0, INFINITY}},
        {"wave a volume \"0,5, 0,7\" soundlevel sndlvl_gunfire", {0.5F, 0.7F}, {1, 1}, {0, 4500}},
        {"wave a attenuation ATTN_IDLE pitch PITCH_LOW,PITCH_HIGH", {1, 1}, {0.95F, 1.2F}, {0, 500}},
        {"wave a volume 0.2 [$X360] pitch 50 [!$X360]", {1, 1}, {0.5F, 0.5F}, {0, 1250}},
        {"volume -6\nsound/a.wav", {0.5F, 0.5F}, {1, 1}, {39.37F, 393.7F}},
        {"volume 12 sample a minDistance 2.54 maxDistance 25.4", {4, 4}, {1, 1}, {100, 1000}},
        {"wave a soundlevel SNDLVL_90B pitch 90,95,100", {1, 1}, {0.9F, 0.95F}, {0, 2000}},
        {"wave a soundlevel \"SNDLVL_70 dB\" pitch 110, 90, 100, 120", {1, 1}, {0.9F, 1.1F}, {0, 1000}},
        {"wave a soundlevel SNDLVL_80dBdB pitch 90,95,100,105", {1, 1}, {0.9F, 0.95F}, {0, 1500}},
        {"wave a CompatibilitySoundlevel 80,90 volume 0.2,0.4,0.9", {0.2F, 0.4F}, {1, 1}, {0, 2000}},
        {"wave a attenuation 0.5,2 pitch \"97,5, 99,5\"", {1, 1}, {0.975F, 0.995F}, {0, 2000}},
        {"wave a attenuation 0,5 volume \"0.5,\"", {0.5F, 0.5F}, {1, 1}, {0, 2000}},
        {"rndwave { wave1 a.wav } hrtf_follow 1 hrtf_bilinear 0 soundentry_version 2",
         {1, 1},
         {1, 1},
         {0, 1250}},
        {"wave a pitch 1.5", {1, 1}, {1.5F, 1.5F}, {0, 1250}},
        {"sample a pitch 95,105 dist_max 0", {1, 1}, {0.95F, 1.05F}, {0, INFINITY}},
        {"sample a pitch 90,90 soundlevel ATTN_TALKING", {1, 1}, {0.9F, 0.9F}, {0, 1000 / 0.7F}},
        {"sample a pitch 1,5 soundlevel attn_none", {1, 1}, {1.5F, 1.5F}, {0, INFINITY}},
        {"sample a pitch 1,25 volume 0,25", {0.25F, 0.25F}, {1.25F, 1.25F}, {0, 1000}},
        {"sample a pitch 0.9,1.1 noRandomStart", {1, 1}, {0.9F, 1.1F}, {0, 1000}},
        {"sample a pitch -2 shakes 256 pointparticle a.b", {1, 1}, {2, 2}, {0, 1000}},
        {"reverb 200,10 minSamples 3 altSound b soundClass 1 sound/a.wav", {1, 1}, {1, 1}, {39.37F, 393.7F}},
        {"minDistance 80 maxDistance 1200 volumeDb -6 sound/a", {0.5F, 0.5F}, {1, 1}, {80, 1200}},
        {"frequencyshift 1,2 sound/a\nshakeData 0 abcab", {1, 1}, {1, 2}, {40, 400}},
        {"frequencyShift 0.8 , 1.2 useDoppler voForPlayer frequentlyUsed volume 6 sound/a",
         {2, 2},
         {0.8F, 1.2F},
         {40, 400}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "Name { %s }", cases[i].body);
        Read read = read_script(text);
        scratch_expect_clean(read.scratch);
        const SoundDef *def = def_of(read, "NAME");
        require(def->sample_count == 1 && is_range(def->volume, cases[i].volume[0], cases[i].volume[1]) &&
                    is_range(def->pitch, cases[i].pitch[0], cases[i].pitch[1]) &&
                    is_range(def->distance, cases[i].distance[0], cases[i].distance[1]),
                "%s is misread", text);
        finish(read);
    }
}

TEST(source_waves_lose_their_prefixes_and_foreign_blocks_are_passed_over) {
    Read read =
        read_script("\"A.B\"\n{\n rndwave\n {\n  wave \")^one.wav\"\n  wave \"*#vo/$gender01/hi.wav\"\n"
                    "  wave x.wav [$PS3]\n }\n operator_stacks { start { wave no.wav volume 9 } }\n"
                    " custom { file a/b.wav }\n}\nA.B [$X360] { wave other.wav }");
    scratch_expect_clean(read.scratch);
    const SoundDef *def = def_of(read, "a.b");
    assert_int_equal(def->dialect, DIALECT_SOURCE);
    assert_int_equal(def->sample_count, 2);
    assert_string_equal(def->samples[0].name, "one.wav");
    assert_string_equal(def->samples[1].name, "vo/male01/hi.wav");
    assert_true(def->samples[1].place.line == 6 && def->samples[1].place.column == 8);
    assert_true(is_range(def->volume, 1, 1));
    finish(read);
}

TEST(flags_take_no_value) {
    for (int bit = 0; bit < SOUND_FLAG_COUNT; bit++) {
        char text[256];
        snprintf(text, sizeof text, "sound a { %s sound/a.wav shakes 0.5 description \"a/b\" }\nb { %s 0 }",
                 sound_flag_name(bit), sound_flag_name(bit));
        Read read = read_script(text);
        scratch_expect_clean(read.scratch);
        assert_int_equal(def_of(read, "a")->flags, 1U << bit);
        assert_int_equal(def_of(read, "a")->sample_count, 1);
        assert_int_equal(def_of(read, "b")->flags, 0);
        finish(read);
    }
}

TEST(leadins_are_kept_apart_from_samples) {
    Read read =
        read_script("a { leadin sound/in.wav leadinVolume 6 sound/loop.wav }\nb { leadinVolume 0 b.wav }");
    scratch_expect_clean(read.scratch);
    const SoundDef *def = def_of(read, "a");
    assert_true(def->sample_count == 1 && def->leadin_count == 1 && def->leadin_volume == 2);
    assert_string_equal(def->leadins[0].name, "sound/in.wav");
    assert_true(def_of(read, "b")->leadin_count == 0 && def_of(read, "b")->leadin_volume == 0);
    finish(read);
}

TEST(times_come_out_in_seconds) {
    Read read = read_script("a { wave a delay_msec 250 }\nb { sample b offset 1.5 distshader b.far }");
    scratch_expect_clean(read.scratch);
    assert_true(def_of(read, "a")->delay == 0.25F && def_of(read, "b")->offset == 1.5F);
    assert_string_equal(def_of(read, "b")->distant, "b.far");
    sound_defs_check_files(read.defs, files_content(read.scratch->files), false);
    assert_contains(scratch_expect(read.scratch, "missing-sound")->message, "'b.far'");
    finish(read);
}

TEST(each_mistake_is_one_message_and_the_rest_is_read) {
    static const struct {
        const char *text, *code, *words;
        int line;
    } cases[] = {
        {"a {\n volum 1\n sample a }", "unknown-key", "did you mean 'volume'", 2},
        {"a {\n volume loud sample a }", "bad-number", "'loud'", 2},
        {"a { wave a\n soundlevel SNDLVL_NROM }", "bad-number", "SNDLVL_NORM", 2},
        {"a { wave a\n pitch nan }", "bad-number", "pitch", 2},
        {"a { sample a\n pitch 100 }", "out-of-range", "limit of 16", 2},
        {"a { wave a\n volume -1 }", "out-of-range", "limit of 0", 2},
        {"a { wave a\n volume 1,0 }", "ambiguous-number", "range", 2},
        {"a { wave a\n pitch \"80. 85\" }", "ambiguous-number", "80 to 85", 2},
        {"a { sample a\n dist_max 1,500 }", "ambiguous-number", "decimal point", 2},
        {"a { wave a\n pitch PITCH_65dB }", "bad-number", "passed over", 2},
        {"a { sample a\n dist_max 500units }", "bad-number", "read as 500", 2},
        {"a { sound/a\n volumeDb 20 }", "out-of-range", "limit of 10", 2},
        {"a { sound/a.wav\n colour 1 0 0\n colour 0 1 0 }", "unknown-key", "stands 2 times", 2},
        {"a { wave a\n whenidle { wave b } whenidle { wave c } volume 1 }", "unknown-key", "whenidle", 2},
        {"a {\n volume\n sample a }", "missing-value", "volume", 2},
        {"a {\n rndwav { wave a } }", "unknown-key", "rndwave", 2},
        {"\na { sample a", "missing-brace", "'a'", 2},
        {"\na { rndwave { wave a", "missing-brace", "'a'", 2},
        {"My own sounds\na { sample a }", "missing-brace", "'My'", 1},
        {"a { sample a }\n}", "unexpected-brace", "}", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "%s\nlast { volume 0.5 sample z }", cases[i].text);
        Read read = read_script(text);
        const Diagnostic *found = scratch_expect(read.scratch, cases[i].code);
        assert_contains(found->message, cases[i].words);
        assert_int_equal(found->place.line, cases[i].line);
        assert_int_equal(read.scratch->log.entries.count, 1);
        assert_int_equal(def_of(read, "a")->sample_count, 1);
        assert_true(is_range(def_of(read, "last")->volume, 0.5F, 0.5F));
        finish(read);
    }
}

TEST(a_bad_number_is_an_error_unless_source_would_take_it) {
    Read read = read_script("a { wave a soundlevel \")SNDLVL_NONE\" volume 0.4,0..5 pitch high }");
    assert_true(read.scratch->log.errors == 0 && read.scratch->log.warnings == 3);
    const SoundDef *def = def_of(read, "a");
    assert_true(isinf(def->distance.high) && is_range(def->volume, 0, 0.4F) && is_range(def->pitch, 1, 1));
    finish(read);
    read = read_script("a { sample a volume loud }\nb { minDistance near b.wav }");
    assert_int_equal(read.scratch->log.errors, 2);
    finish(read);
}

TEST(a_balanced_block_is_no_sounddef_and_an_unbalanced_one_is) {
    static const struct {
        const char *text;
        size_t defs, errors;
    } cases[] = {{"a { wave a idle { wave b } }", 1, 0},
                 {"a { idle { wave b } busy { rndwave { wave c } } wave a } d { wave d }", 2, 0},
                 {"a { wave a idle { wave b } } c { wave c d { wave d }", 3, 1},
                 {"a { wave a b { wave b c { wave c }", 3, 2},
                 {"table wobble { { 0, 1 } } sound a { a.wav } table b { { 1 } }", 1, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Read read = read_script(cases[i].text);
        require(sound_defs_count(read.defs) == cases[i].defs && read.scratch->log.errors == cases[i].errors &&
                    def_of(read, "a")->sample_count == 1,
                "%s is misread", cases[i].text);
        finish(read);
    }
}

TEST(an_unknown_key_is_told_once_for_all_files) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "sound/a.sndshd", "a { sample a\n tint 1 }");
    scratch_write(scratch, "sound/b.sndshd", "b { sample a Tint 2 } c { sample a tint 3 }");
    Read read = read_folder(scratch);
    assert_int_equal(scratch->log.entries.count, 1);
    assert_contains(scratch_expect(scratch, "unknown-key")->message, "3 times");
    assert_int_equal(scratch_expect(scratch, "unknown-key")->place.line, 2);
    finish(read);
}

TEST(a_whole_file_is_quake_4s_or_doom_3s) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "sound/keyed.sndshd",
                  "sound plain { maxDistance 200 leadinVolume 0.5 sound/a }\nown { sample a }\n"
                  "sound keyed {\n volume\n shakeData 0 abc\n sound/a }");
    scratch_write(scratch, "sound/far.sndshd", "far { minDistance 40 maxDistance 600 volume 0 a.wav }");
    scratch_write(scratch, "sound/doom.sndshd",
                  "near { maxDistance 10 description \"volumeDb\" a.wav }\n"
                  "siren { minDistance 100 maxDistance 1500 a.wav }");
    Read read = read_folder(scratch);
    assert_int_equal(def_of(read, "plain")->dialect, DIALECT_QUAKE4);
    assert_true(is_range(def_of(read, "plain")->distance, 40, 200) &&
                def_of(read, "plain")->leadin_volume == 0.5F);
    assert_true(sound_def_is_clamped(def_of(read, "plain")));
    assert_int_equal(def_of(read, "own")->dialect, DIALECT_NUCLIDE);
    assert_true(is_range(def_of(read, "far")->distance, 40, 600));
    assert_contains(scratch_expect(scratch, "guessed-dialect")->place.file, "far.sndshd");
    assert_int_equal(def_of(read, "siren")->dialect, DIALECT_DOOM3);
    assert_true(scratch->log.errors == 0 && scratch->log.warnings == 2);
    finish(read);
}

TEST(in_a_manifest_the_first_counts_but_not_over_a_mods_or_by_base) {
    Scratch *scratch = scratch_create();
    scratch_write(
        scratch, "scripts/game_sounds_manifest.txt",
        "m { precache_file scripts/sounds/wood.txt preload_file scripts/z.txt precache_file scripts/a.txt }");
    scratch_write(
        scratch, "scripts/z.txt",
        "#base base.txt\n#include both.txt\nWood.StepLeft { wave z } own { wave z } twice { wave 1 }\n"
        "twice { wave 2 }");
    scratch_write(scratch, "scripts/base.txt", "#include deep.txt\nbased { wave base }");
    scratch_write(scratch, "scripts/deep.txt", "own { wave deep }");
    scratch_write(scratch, "scripts/both.txt", "shared { wave both }");
    scratch_write(scratch, "scripts/a.txt", "#include both.txt\nwood.stepleft { wave a }\nbased { wave a }");
    Read read = {scratch, sound_defs_read(scratch_content(scratch, true))};
    static const char *const winners[][2] = {
        {"Wood.StepLeft", "z"}, {"own", "z"}, {"twice", "1"}, {"based", "base"}};
    for (size_t i = 0; i < COUNT_OF(winners); i++)
        assert_string_equal(def_of(read, winners[i][0])->samples[0].name, winners[i][1]);
    assert_int_equal(scratch->log.entries.count, 3);
    assert_contains(scratch_expect(scratch, "duplicate-sound")->message, "z.txt:3");
    finish(read);
}

TEST(each_ignored_key_is_noted_in_its_sounddef) {
    int bit = 0;
    for (; sound_ignored_key_name(bit); bit++) {
        char text[256];
        snprintf(text, sizeof text, "a { sample a\n %s 1\n}", sound_ignored_key_name(bit));
        Read read = read_script(text);
        scratch_expect_clean(read.scratch);
        require(bit < 32 && def_of(read, "a")->ignored_keys == 1U << bit, "%s is not noted", text);
        finish(read);
    }
    for (size_t i = (size_t)bit; i < sound_key_count; i++)
        assert_false(sound_keys[i].is_ignored);
}

TEST(all_five_places_are_read_and_the_later_wins) {
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "scripts/sounds/a.txt", "a { wave 1 } same { wave 1 }");
    scratch_write(scratch, "sound/b.sndshd", "b { sample 2 }");
    scratch_write(scratch, "decls/sound/c.sndshd", "c { sample 3 }");
    scratch_write(scratch, "scripts/game_sounds_d.txt", "#base \"more.txt\"\nd { wave 4 } same { wave 4 }");
    scratch_write(scratch, "scripts/more.txt", "d { wave 0 } more { wave 0 }");
    scratch_write(scratch, "scripts/npc.txt", "e { wave 5 } SAME { wave 5 }");
    scratch_write(scratch, "scripts/game_sounds_manifest.txt",
                  "game_sounds_manifest {\nprecache_file scripts/npc.txt\npreload_file scripts/gone.txt }");
    Read read = read_folder(scratch);
    assert_int_equal(sound_defs_count(read.defs), 7);
    assert_string_equal(def_of(read, "d")->samples[0].name, "4");
    assert_string_equal(def_of(read, "same")->samples[0].name, "5");
    assert_int_equal(scratch_expect(scratch, "missing-script")->place.line, 3);
    finish(read);
}

static Read read_many(int count) {
    Bytes text = {0};
    for (int i = 0; i < count; i++) {
        char line[128];
        bytes_add(&text, line,
                  (size_t)snprintf(line, sizeof line, "Thing%d.Hit { sample gone/%d.wav }\n", i, i));
    }
    ARRAY_PUSH(text, 0);
    Read read = read_script((char *)text.items);
    ARRAY_FREE(text);
    return read;
}

TEST(the_nearest_name_is_found_among_thousands_wherever_the_slip_is) {
    Read read = read_many(5000);
    static const char *const typed[] = {"Thing4321.Hti", "thnig4321.hit", "Xhing4321.Hit", "Thing4321Hit"};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        Suggestion suggestion = sound_defs_suggest(read.defs, typed[i]);
        assert_contains(suggestion_hint(&suggestion), "did you mean 'Thing4321.Hit'");
    }
    finish(read);
}

TEST(checking_groups_missing_files_and_names_damaged_ones) {
    Read read = read_many(500);
    scratch_write(read.scratch, "sound/gone/0.wav", "not a sound");
    sound_defs_check_files(read.defs, files_content(read.scratch->files), false);
    assert_int_equal(read.scratch->log.entries.count, 2);
    assert_contains(scratch_expect(read.scratch, "bad-sample")->place.file, "sound/gone/0.wav");
    const Diagnostic *missing = scratch_expect(read.scratch, "missing-sample");
    assert_contains(missing->message, "499 sound files");
    assert_int_equal(missing->place.line, 2);
    finish(read);
}

/* At run time they are trusted, and not looked into until they play. */
TEST(every_bundled_sound_decodes) {
    Scratch *scratch = scratch_create();
    const Content *content = scratch_content(scratch, true);
    Read read = {scratch, sound_defs_read(content)};
    assert_true(def_of(read, "Wood.StepLeft")->bundled);
    sound_defs_check_files(read.defs, content, true);
    scratch_expect_clean(scratch);
    finish(read);
}

TEST(many_scripts_cannot_multiply_one_included_file_without_end) {
    Scratch *scratch = scratch_create();
    enum { SIZE = 4 << 20 };
    char *blanks = memset(NEW_ARRAY(char, SIZE), ' ', SIZE);
    scratch_write_bytes(scratch, "sound/large.txt", blanks, SIZE);
    free(blanks);
    for (int i = 10; i < 50; i++)
        scratch_write(scratch, arena_format(&scratch->arena, "scripts/sounds/%d.txt", i),
                      arena_format(&scratch->arena, "#include \"sound/large.txt\"\ns%d { wave a }", i));
    Read read = {scratch, sound_defs_read(scratch_content(scratch, true))};
    assert_contains(scratch_expect(scratch, "sound-script-limit")->message, "128 MiB");
    assert_int_equal(scratch->log.entries.count, 1);
    assert_true(!def_of(read, "s10")->bundled && def_of(read, "Wood.StepLeft")->bundled);
    assert_null(sound_defs_find(read.defs, "s49", CONTENT_ALL));
    finish(read);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_out_in_common_units),
        cmocka_unit_test(source_waves_lose_their_prefixes_and_foreign_blocks_are_passed_over),
        cmocka_unit_test(flags_take_no_value),
        cmocka_unit_test(leadins_are_kept_apart_from_samples),
        cmocka_unit_test(times_come_out_in_seconds),
        cmocka_unit_test(each_mistake_is_one_message_and_the_rest_is_read),
        cmocka_unit_test(all_five_places_are_read_and_the_later_wins),
        cmocka_unit_test(the_nearest_name_is_found_among_thousands_wherever_the_slip_is),
        cmocka_unit_test(checking_groups_missing_files_and_names_damaged_ones),
        cmocka_unit_test(every_bundled_sound_decodes),
        cmocka_unit_test(many_scripts_cannot_multiply_one_included_file_without_end),
        cmocka_unit_test(a_bad_number_is_an_error_unless_source_would_take_it),
        cmocka_unit_test(a_balanced_block_is_no_sounddef_and_an_unbalanced_one_is),
        cmocka_unit_test(an_unknown_key_is_told_once_for_all_files),
        cmocka_unit_test(a_whole_file_is_quake_4s_or_doom_3s),
        cmocka_unit_test(in_a_manifest_the_first_counts_but_not_over_a_mods_or_by_base),
        cmocka_unit_test(each_ignored_key_is_noted_in_its_sounddef),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
