/* These tests cover the font's glyphs, and what happens on a system without it. */
#include "engine/render/glyph_atlas.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* Returns a hash of a character's coverage, which is 0 if it covers nothing. */
static uint64_t glyph_hash(Font *font, uint32_t code_point, int height) {
    uint8_t *coverage = font_rasterise(font, code_point, glyph_width(height), height);
    uint64_t hash = 0;
    for (int i = 0; i < glyph_width(height) * height; i++)
        hash = hash * 31 + coverage[i];
    free(coverage);
    return hash;
}

TEST(no_two_characters_look_alike_at_any_size) {
    static const uint32_t others[] = {U'ä', U'É', U'Å', U'ß', U'ł', U'з', U'л', U'Ж', U'λ', U'Ω', U'ί', U'€'};
    enum { ASCII = '~' - ' ' + 1, COUNT = ASCII + COUNT_OF(others) };
    Font *font = font_open(FONT_REGULAR, (DiagnosticSink){0});
    require(font, "the font is not installed");
    for (int height = 12; height <= 40; height += 2) {
        uint64_t hashes[COUNT], box = glyph_hash(font, U'中', height);
        for (uint32_t a = 0; a < COUNT; a++) {
            uint32_t code_point = a < ASCII ? ' ' + a : others[a - ASCII];
            hashes[a] = glyph_hash(font, code_point, height);
            require(hashes[a] != box, "U+%04X is a box at %d pixels", code_point, height);
            for (uint32_t b = 0; b < a; b++)
                require(hashes[a] != hashes[b], "U+%04X has a twin at %d pixels", code_point, height);
        }
        assert_true(hashes[0] == 0 && box != 0);
    }
    font_close(font);
}

TEST(without_the_font_the_window_says_what_to_install_and_sim_runs) {
    skip_if(OS_IS_WINDOWS, "Windows has no fontconfig; the font is in the zip");
    Scratch *scratch = scratch_create();
    scratch_write(scratch, "fonts.conf",
                  "<fontconfig><cachedir prefix=\"relative\">cache</cachedir></fontconfig>");
    scratch_write(scratch, "quit.cfg", "quit");
    const char *setting =
        "cd \"$GAME\"; export FONTCONFIG_FILE=\"$GAME/fonts.conf\" ASAN_OPTIONS=detect_leaks=0 "
        "SDL_AUDIODRIVER=dummy LIBGL_ALWAYS_SOFTWARE=1";
    Ran ran =
        scratch_run(scratch, "%s; " WITH_DISPLAY "\"$SCUFF\" play showcase --exec quit.cfg 2>&1", setting);
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, "DejaVu Sans Mono is not installed; its package is fonts-dejavu-core");
    ran = scratch_run(scratch, "%s; \"$SCUFF\" sim showcase --seconds 0.1", setting);
    assert_int_equal(ran.status, 0);
    assert_string_equal(ran.err, "");
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_characters_look_alike_at_any_size),
        cmocka_unit_test(without_the_font_the_window_says_what_to_install_and_sim_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
