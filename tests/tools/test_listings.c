#include "engine/platform/os.h"
#include "tests/tools/tool_test.h"
#include "tools/commands/report_sounds.h"

#define SCRIPT                                                                                               \
    "default { }\noak\n{\n\tdensity 700\n\tname Quercus\n\tagainst { ice { friction 0.1 } }\n}\nPlank { "    \
    "base oak }\nice { friction 0.2 }\n"

SURFACE_TEST(one_surface_names_each_values_line) {
    scratch_write(f->scratch, MAIN_SCRIPT, SCRIPT);
    Ran ran = scuff(f, 0, "surfaces PLANK --game . | tr -s ' '");
    assert_contains(ran.out, "plank < oak\n");
    assert_contains(ran.out, " density 700 kg/m3 from base oak ./" MAIN_SCRIPT ":4\n");
    assert_contains(ran.out, " friction 0.8 built in\n");
    assert_contains(ran.out, " against ice: friction 0.1 from base oak ./" MAIN_SCRIPT ":6\n");
    assert_contains(scuff(f, 1, "surfaces plnak --game .").err, "did you mean 'plank'");
}

SURFACE_TEST(the_json_of_surfaces) {
    scratch_write(f->scratch, MAIN_SCRIPT, SCRIPT);
    const char *json = scuff(f, 0, "surfaces --json --game .").out;
    assert_contains(
        json,
        "{\"name\": \"plank\", \"id\": 2, \"base\": \"oak\", \"gamematerial\": \"C\", \"density\": 700,");
    assert_contains(json, "\"extra:name\": \"Quercus\", \"against\": {\"ice\": {\"friction\": 0.1}}}");
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++)
        assert_contains(json, arena_format(&f->scratch->arena, "\"%s\": ", surface_key_info(key)->name));
    assert_contains(scuff(f, 0, "surfaces plank --json --game .").out,
                    "\"density\": {\"how\": \"from base oak\", \"file\": \"./" MAIN_SCRIPT
                    "\", \"line\": 4}");
}

SURFACE_TEST(a_pair_names_its_rules) {
    scratch_write(f->scratch, MAIN_SCRIPT, SCRIPT);
    assert_contains(scuff(f, 0, "surfaces ice plank --game . | tr -s ' '").out,
                    "friction 0.1 oak has it against ice ./" MAIN_SCRIPT ":6");
    const char *json = scuff(f, 0, "surfaces ice default --json --game .").out;
    assert_contains(json, "\"friction\": {\"value\": 0.4, \"rule\": \"the geometric mean of 0.2 and 0.8\"");
    assert_int_equal(times_in(json, "\"event\": \"impact\", \"key\": \"impacthard\""), 2);
}

SURFACE_TEST(the_bundled_table_survives_being_printed) {
    scuff(f, 0, "surfaces --format script > printed.txt && mkdir scripts && mv printed.txt " MAIN_SCRIPT);
    assert_string_equal(scuff(f, 0, "surfaces --json --game .").out, scuff(f, 0, "surfaces --json").out);
    scuff(f, 2, "surfaces --format xml");
}

SURFACE_TEST(mistakes_do_not_stop_a_listing_or_steer_the_terminal) {
    scratch_write(f->scratch, MAIN_SCRIPT,
                  "\"red\033[31m\" { density heavy }\n\"blue\xC2\x9B\x33\x34m\xC3\xA9\" { }");
    Ran ran = scuff(f, 0, "surfaces --game .");
    assert_contains(ran.out, "red?[31m");
    assert_contains(ran.out, "blue?34m\xC3\xA9");
    assert_contains(ran.err, MAIN_SCRIPT ":1:22: error: density needs a number");
}

SURFACE_TEST(sounds_are_listed_as_written) {
    scratch_write(f->scratch, "sound/a.sndshd",
                  "Mine.Hum\n{\nsample hum.wav\nvolume 0.5\npitch_min 1\npitch_max 2\nlooping\n}");
    assert_contains(
        scuff(f, 0, "sounds mine.hum --json --game .").out,
        "{\"name\": \"Mine.Hum\", \"samples\": [\"hum.wav\"], \"volume\": [0.5, 0.5], \"pitch\": [1, 2], "
        "\"distance\": [0, 1000], \"flags\": [\"looping\"], \"dialect\": \"nuclide\"");
    assert_contains(scuff(f, 0, "sounds mine.hum --game .").out, "hum.wav  (missing)");
    assert_contains(scuff(f, 0, "sounds --game .").out, "\nMine.Hum ");
    assert_contains(scuff(f, 1, "sounds mine.ham --game .").err, "'Mine.Hum'");
}

SURFACE_TEST(textures_say_why_and_the_thousandth_surface_works) {
    scratch_copy(f->scratch, "maps/lab.map", "tests/data/lab.map");
    scratch_write(f->scratch, "maps/lab_materials.txt", "\ns1000 lab_flo");
    scratch_run(f->scratch, "cd \"$GAME\"; mkdir scripts; seq 1000 | sed 's/.*/s& { }/' > " MAIN_SCRIPT);
    const char *json = scuff(f, 0, "textures lab --json --game .").out;
    assert_contains(json, "[\n  {\"name\": \"lab_floor\", \"surface\": \"s1000\", \"rule\": \"rule 's1000 "
                          "lab_flo', as the start of "
                          "the name\", \"file\": \"./maps/lab_materials.txt\", \"line\": 2, \"area\": ");
    assert_true(json_figure(json, "floor_area") > 1e6);
    assert_contains(scuff(f, 0, "textures lab --game .").out, "no rule");
    scuff(f, 1, "textures nowhere --game .");
}

SURFACE_TEST(the_report_is_whole_and_keeps_text_as_text) {
    scratch_write(f->scratch, "scripts/surfaceproperties/a.txt",
                  "\"<script>x</script>\" { step \"<b>\" <i> '& }");
    scratch_copy(f->scratch, "maps/lab.map", "tests/data/lab.map");
    scratch_write(f->scratch, "maps/lab_materials.txt", "<script>x</script> lab_floor");
    const char *page = scuff(f, 0, "report lab --game . -o page.html && cat page.html").out;
    assert_true(strstr(page, "<title>&#60;script&#62;x&#60;/script&#62;: lab_floor</title></polygon>"));
    assert_true(!strstr(page, "<script>x") && !strstr(page, "<b>") && !strstr(page, "<td><i>"));
    assert_true(strstr(page, "id=\"f0\">T2dnUw")); /* That is "OggS" in Base64. */
    assert_true(strstr(page, "is missing, so a bundled sound plays"));
    assert_true(!strstr(page, " src=") && !strstr(page, "href=\"http"));
    assert_contains(scuff(f, 1, "report -o no/such/folder.html").err, "cannot write");
    scuff(f, 2, "report");
}

SURFACE_TEST(a_huge_name_is_cut_in_a_listing_but_whole_in_json) {
    scratch_run(f->scratch, "cd \"$GAME\"; mkdir scripts; printf 'a%%09999dz { }' 0 >" MAIN_SCRIPT);
    const char *listing = scuff(f, 0, "surfaces --game .").out;
    assert_contains(listing, "0... ");
    assert_true(strlen(listing) < 5000);
    assert_contains(scuff(f, 0, "surfaces --json --game .").out, "0z\"");
}

SURFACE_TEST(a_closed_pipe_ends_a_listing_of_many_gigabytes) {
    scratch_run(
        f->scratch,
        "cd \"$GAME\"; mkdir scripts\n"
        "seq 60000 | awk '{ print \"s\" $1, \"{ base s\" $1 + 1, \"key\" $1, \"1 }\" }' >" MAIN_SCRIPT);
    Ran ran = scratch_run(f->scratch,
                          "ulimit -t 120; for command in 'surfaces --json' 'report -o -'; do\n"
                          "{ \"$SCUFF\" $command --game \"$GAME\"; echo status $? >&2; } | head -n 1; done");
    assert_int_equal(times_in(ran.err, "cannot write to standard output"), 2);
    assert_int_equal(times_in(ran.err, "status 1\n"), 2);
}

typedef struct Asked {
    size_t sought, read;
} Asked;

/* Files with `huge` in their names exist, and have 200 MiB each. */
static bool seek_file(void *asked, const char *path, ContentScope scope) {
    (void)scope;
    ((Asked *)asked)->sought++;
    return strstr(path, "huge");
}

static bool read_huge_file(void *asked, const char *path, ContentScope scope, ContentFile *file) {
    (void)path, (void)scope;
    ((Asked *)asked)->read++;
    *file = (ContentFile){.size = 200 << 20};
    return true;
}

SURFACE_TEST(a_report_gives_up_on_endless_samples) {
    scratch_run(f->scratch, "cd \"$GAME\"; mkdir sound\n"
                            "{ echo 'Gone {'; seq 9000 | sed 's/.*/sample &.wav/'; echo '} Huge {'\n"
                            "  seq 8 | sed 's/.*/sample huge&.wav/'; echo '}'; } >sound/a.sndshd");
    load_surfaces(f, "default { roll Gone shake Huge }");
    Content content = *scratch_content(f->scratch, false);
    ReportSounds *sounds = report_sounds_create(&content, f->table);
    Asked asked = {0};
    content.context = &asked;
    content.exists = seek_file;
    content.read = read_huge_file;
    FILE *page = os_open_temporary();
    require(page, "cannot make a temporary file");
    report_sounds_button(sounds, page, DEFAULT_SURFACE, surface_sound_key(SLOT_ROLL));
    report_sounds_button(sounds, page, DEFAULT_SURFACE, surface_sound_key(SLOT_SHAKE));
    report_sounds_finish(sounds, page);
    fclose(page);
    assert_in_range(asked.sought, 8, 1000);
    assert_in_range(asked.read, 1, 3);
    assert_contains(scratch_expect(f->scratch, "limit")->message, "8 sound files are left out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        surface_test(one_surface_names_each_values_line),
        surface_test(the_json_of_surfaces),
        surface_test(a_pair_names_its_rules),
        surface_test(the_bundled_table_survives_being_printed),
        surface_test(mistakes_do_not_stop_a_listing_or_steer_the_terminal),
        surface_test(sounds_are_listed_as_written),
        surface_test(textures_say_why_and_the_thousandth_surface_works),
        surface_test(the_report_is_whole_and_keeps_text_as_text),
        surface_test(a_huge_name_is_cut_in_a_listing_but_whole_in_json),
        surface_test(a_closed_pipe_ends_a_listing_of_many_gigabytes),
        surface_test(a_report_gives_up_on_endless_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
