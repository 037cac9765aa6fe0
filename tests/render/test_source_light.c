/* A source's light, drawn and read back. */
#include "tests/light/sources.h"
#include "tests/render/studio.h"

static void load(Studio *studio, const char *family, const char *brushes, const char *others) {
    const Content *content = files_content(studio->scratch->files);
    World *old = studio->world;
    studio->world =
        source_world(studio->scratch, content, source_text(studio->scratch, family, brushes, others));
    renderer_set_content(studio->renderer, content, &studio->names);
    renderer_set_world(studio->renderer, studio->world, (RenderProgress){0});
    world_free(old);
    studio_look_down(studio, 0, 0);
}

/* Every image here is a grey of 100. */
static Studio *prepare(void **state) {
    Studio *studio = *state;
    Image image = image_new(4, 4);
    for (int i = 0; i < 16; i++)
        image.pixels[i] = GREY(100);
    scratch_write(studio->scratch, "textures/stone.png", "");
    scratch_write(studio->scratch, "skin.png", "");
    assert_true(image_save(&image, scratch_path(studio->scratch, "textures/stone.png"), (DiagnosticSink){0}));
    assert_true(image_save(&image, scratch_path(studio->scratch, "skin.png"), (DiagnosticSink){0}));
    image_free(&image);
    scratch_write(studio->scratch, "scripts/test.shader",
                  "textures/terrain\n{\n{\nmap textures/stone.png\nrgbGen vertex\n}\n}\n");
    scratch_content(studio->scratch, false);
    return studio;
}

static Pixel shoot_finished(Studio *studio) {
    renderer_finish_light(studio->renderer, NULL);
    assert_near(renderer_light_progress(studio->renderer), 1, 0);
    return studio_shoot(studio);
}

#define EVEN "'delay' '3' '_anglescale' '0' " OVERHEAD

TEST(the_light_arrives_and_switches) {
    Studio *studio = prepare(state);
    load(studio, "quake", FLOOR, LIGHT(EVEN "'light' '124'") LIGHT(EVEN "'light' '248' 'targetname' 'lamp'"));
    assert_true(renderer_light_progress(studio->renderer) < 1);
    assert_true(studio_shoot(studio).g >= 50);
    assert_pixel(shoot_finished(studio), GREY(150), 2);
    studio->styles[32] = 0;
    assert_pixel(studio_shoot(studio), GREY(50), 2);
    load(studio, "quake", FLOOR, LIGHT(EVEN "'light' '248'"));
    assert_pixel(shoot_finished(studio), GREY(100), 2);
}

TEST(quake3_light_is_doubled_and_serves_for_vertex_light) {
    Studio *studio = prepare(state);
    load(studio, "quake3", "'_minlight' '32'\n" FLOOR, "");
    assert_pixel(shoot_finished(studio), GREY(50), 2);
    load(studio, "quake3", "'_minlight' '96'\n" BOX(-256, -256, -16, 256, 256, 0, "terrain"), "");
    assert_pixel(shoot_finished(studio), GREY(150), 2);
}

TEST(a_prop_takes_the_finished_light) {
    Studio *studio = prepare(state);
    studio->visual.id = 1;
    studio->visual.is_prop = true;
    studio->visual.shape = SHAPE_BOX;
    studio->visual.skin = 1;
    studio->visual.size = v3_splat(32);
    studio->visual.origin = studio->visual.previous_origin = v3(0, 0, 16);
    load(studio, "quake", FLOOR, LIGHT(EVEN "'light' '248' '_color' '1 0.5 0.25'"));
    studio_shoot(studio);
    Pixel top = shoot_finished(studio);
    assert_near(top.r, 100, 15); /* It is about as bright as the floor, and has its hue. */
    assert_near(top.b, top.r / 4.0, 2);
    assert_near(top.g, top.r / 2.0, 2);
}

TEST(a_source_with_no_light_is_bright_and_shows_its_shapes) {
    Studio *studio = prepare(state);
    load(studio, "quake", FLOOR BOX(64, -256, 0, 80, 256, 256, "stone"), "");
    assert_near(renderer_light_progress(studio->renderer), 1, 0);
    assert_pixel(studio_shoot(studio), GREY(100), 1);
    studio->scene.angles = v3(0, 0, 0);
    assert_in_range(studio_shoot(studio).g, 65, 90);
}

int main(int count, char **words) {
    (void)count;
    struct CMUnitTest tests[] = {cmocka_unit_test(the_light_arrives_and_switches),
                                 cmocka_unit_test(quake3_light_is_doubled_and_serves_for_vertex_light),
                                 cmocka_unit_test(a_prop_takes_the_finished_light),
                                 cmocka_unit_test(a_source_with_no_light_is_bright_and_shows_its_shapes)};
    return studio_run(words[0], tests, COUNT_OF(tests));
}
