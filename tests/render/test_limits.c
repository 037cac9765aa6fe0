/* Past each of the renderer's limits, `scuff play` says which it is, within 1 GiB, and still draws. */
#include "engine/platform/os.h"
#include "tests/render/pictures.h"
#include "tests/support/test.h"

enum { LARGE_SIDE = 2048 };

/* Grey, and run-length coded, so that the file is small. */
static void write_large_image(Scratch *scratch, const char *path) {
    Bytes tga = {0};
    bytes_add(&tga, (uint8_t[18]){[2] = 11, [13] = LARGE_SIDE >> 8, [15] = LARGE_SIDE >> 8, [16] = 8}, 18);
    for (int run = 0; run < LARGE_SIDE * LARGE_SIDE / 128; run++)
        bytes_add(&tga, (uint8_t[]){255, 100}, 2);
    write_bytes(scratch, path, tga);
}

/* Returns what was reported. Each thread reserves address space that it does not use, so they
 * are kept few. */
static const char *play(Scratch *scratch, Bytes map) {
    write_bytes(scratch, "maps/test.bsp", map);
    scratch_write(scratch, ".config/scuff/config.cfg", "vid_width 320\nvid_height 200\n");
    scratch_write(scratch, "run.cfg", "sleep 0.02; screenshot shot.png; quit");
    Ran ran =
        scratch_run(scratch,
                    "cd \"$GAME\"; ASAN_OPTIONS=detect_leaks=0 SDL_AUDIODRIVER=dummy MALLOC_ARENA_MAX=1 "
                    "LP_NUM_THREADS=2 LIBGL_ALWAYS_SOFTWARE=1 " WITH_DISPLAY "timeout 300 sh -c '%s exec "
                    "\"$SCUFF\" play test --game . --exec run.cfg' 2>&1",
                    UNDER_ASAN ? "" : LIMIT_MEMORY ";");
    require(ran.status == 0 && os_status(scratch_path(scratch, "shot.png")).size > 0, "%s", ran.out);
    return ran.out;
}

static Bytes plain_arena(void) {
    return make_arena(false, "{ classname worldspawn } { classname info_player_start origin \"0 0 40\" }");
}

TEST(images_past_the_total_are_not_even_decoded) {
    enum { STAGES = 5, FRAMES = 14 }; /* 64 such images fit */
    Scratch *scratch = scratch_create();
    const char *shader = "textures/test/stone {\n";
    for (int i = 0; i < STAGES * FRAMES; i++) {
        const char *path = arena_format(&scratch->arena, "textures/%d.tga", i);
        if (i <= 64)
            write_large_image(scratch, path);
        else
            scratch_write(scratch, path, "damaged");
        shader = arena_format(&scratch->arena, "%s%s %s%s", shader, i % FRAMES ? "" : "{ animMap 1", path,
                              i % FRAMES == FRAMES - 1 ? " }\n" : "");
    }
    scratch_write(scratch, "scripts/a.shader", arena_format(&scratch->arena, "%s}", shader));
    const char *said = play(scratch, plain_arena());
    assert_contains(said, "a quarter of the size: the limit is 67 million pixels");
    assert_contains(said, "left out: the limit is 268 million pixels");
    assert_null(strstr(said, "not a TGA"));
    scratch_destroy(scratch);
}

TEST(lightmaps_past_the_total_are_not_even_decoded) {
    enum { PAGES = 20, SURFACE_LUMP = 8 + 8 * 13, SURFACE_SIZE = 104, PAGE_FIELD = 28 }; /* 16 would fit */
    Scratch *scratch = scratch_create();
    Bytes map = plain_arena(), surfaces = {0};
    const uint8_t *first = map.items + read_u32(map.items + SURFACE_LUMP);
    bytes_add(&surfaces, first, read_u32(map.items + SURFACE_LUMP + 4));
    for (uint32_t page = 1; page <= PAGES; page++) {
        bytes_add(&surfaces, first, SURFACE_SIZE);
        write_u32(surfaces.items + surfaces.count - SURFACE_SIZE + PAGE_FIELD, page);
        const char *path = arena_format(&scratch->arena, "maps/test/lm_%04u.tga", page);
        if (page < PAGES)
            write_large_image(scratch, path);
        else
            scratch_write(scratch, path, "damaged");
    }
    write_u32(map.items + SURFACE_LUMP, (uint32_t)map.count);
    write_u32(map.items + SURFACE_LUMP + 4, (uint32_t)surfaces.count);
    bytes_add(&map, surfaces.items, surfaces.count);
    ARRAY_FREE(surfaces);
    const char *said = play(scratch, map);
    assert_contains(said, "5 lightmaps are left out: the limit is 8192 x 8192 samples");
    assert_null(strstr(said, "not a TGA"));
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_past_the_total_are_not_even_decoded),
        cmocka_unit_test(lightmaps_past_the_total_are_not_even_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
