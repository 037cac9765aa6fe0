/* These tests cover how materials become shaders, and how those are animated. */
#include "engine/render/animation.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static int set_up(void **state) {
    *state = scratch_create();
    return 0;
}

static int tear_down(void **state) {
    scratch_destroy(*state);
    return 0;
}

/* In the body, a semicolon ends a line. */
static Shader shader_of(Scratch *scratch, const char *body) {
    char *text = arena_format(&scratch->arena, "textures/a\n{\n%s\n}\n", body);
    for (char *end; (end = strchr(text, ';'));)
        *end = '\n';
    scratch_write(scratch, "scripts/test.shader", text);
    const Content *content = scratch_content(scratch, false);
    MaterialLibrary *library = material_library_open(content);
    Shader shader = shader_read(&scratch->arena, material_find(library, "textures/a"), content->diagnostics);
    material_library_close(library);
    return shader;
}

static void assert_one_lit_image(Shader shader, const char *image) {
    assert_int_equal(shader.stage_count, 1);
    assert_true(shader.stages[0].lit && shader.stages[0].image_count == 1 && shader_is_opaque(&shader));
    assert_string_equal(shader.stages[0].images[0] ? shader.stages[0].images[0] : "own", image);
}

TEST(a_material_with_no_stages_leaves_the_texture_as_it_is) {
    assert_one_lit_image(shader_of(*state, "surfaceprop wood"), "own");
    assert_false(shader_of(*state, "surfaceparm nolightmap").stages[0].lit);
    assert_int_equal(shader_of(*state, "surfaceparm nodraw; { map a }").stage_count, 0);
}

TEST(an_image_and_its_lightmap_become_one_stage) {
    assert_one_lit_image(shader_of(*state, "{ map $lightmap }; { map a.tga; blendFunc filter }"), "a.tga");
    assert_one_lit_image(shader_of(*state, "{ MAP a; }; { map $lightmap; blendfunc gl_zero gl_src_color }"),
                         "a");
    assert_one_lit_image(
        shader_of(*state, "{ map a }; { map $lightmap; blendFunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA }"),
        "a");
    Shader glass = shader_of(*state, "{ map a; blendFunc blend }; { map $lightmap; blendFunc filter }");
    assert_true(glass.stage_count == 2 && blending_is(glass.stages[0].blending, BLENDING_ALPHA));
}

TEST(nuclide_materials_give_their_diffuse_map) {
    assert_one_lit_image(shader_of(*state, "diffusemap d.tga; normalmap n.tga; { program defaultwall }"),
                         "d.tga");
    assert_one_lit_image(shader_of(*state, "diffusemap d.tga"), "d.tga");
    assert_one_lit_image(
        shader_of(*state, "if $programs; { program water; map $refraction }; else; { map $lightmap };"
                          "{ map plain; blendFunc filter }; endif"),
        "plain");
}

TEST(stage_keys_are_read) {
    Shader shader = shader_of(
        *state, "cull none; polygonOffset; deformVertexes autosprite;"
                "{ clampMap a; alphaFunc GE128; depthWrite; rgbGen const ( 1 0,5 0 ); alphaGen vertex };"
                "{ animMap 5 x y z; blendFunc add; depthFunc equal; tcGen environment; rgbGen vertex }");
    scratch_expect_clean(*state);
    assert_true(shader.cull == CULL_NONE && shader.is_decal && shader.billboard == BILLBOARD_FACING);
    const Stage *first = &shader.stages[0], *second = &shader.stages[1];
    assert_true(first->clamped && first->test == ALPHA_TEST_GE128 && first->writes_depth &&
                first->vertex_alpha);
    assert_true(first->colour.x == 1 && first->colour.y == 0.5F && first->colour.z == 0);
    assert_true(second->image_count == 3 && second->depth_equal && second->environment_mapped &&
                second->vertex_lit);
    assert_int_equal(frame_at(0.5, second->frames_per_second, second->image_count), 2);
    assert_int_equal(frame_at(0.7, second->frames_per_second, second->image_count), 0);
}

TEST(skies_have_a_box_and_clouds) {
    Shader shader = shader_of(*state, "skyParms env/space 256 -; { map clouds; blendFunc add }");
    assert_true(shader.is_sky && shader.cloud_height == 256 && shader.stage_count == 1);
    assert_string_equal(shader.sky_box, "env/space");
    shader = shader_of(*state, "skyParms - - -");
    assert_true(shader.is_sky && !shader.sky_box && shader.cloud_height > 0 && shader.stage_count == 0);
}

TEST(mistakes_are_named_with_their_line) {
    shader_of(*state, "{; map a; blendFunc GL_ONE GL_TWO; }");
    const Diagnostic *mistake = scratch_expect(*state, "bad-material");
    assert_contains(mistake->message, "GL_TWO");
    assert_int_equal(mistake->place.line, 5);
    shader_of(*state, "{; map a; tcMod stretch sin 1 0 0 0; tcMod scroll fast 0; }");
    mistake = scratch_expect(*state, "bad-material");
    assert_contains(mistake->message, "tcMod needs a number, not 'fast'");
    assert_int_equal(mistake->place.line, 6);
    Shader shader =
        shader_of(*state, "{map a};{map a};{map a};{map a};{map a};{map a};{map a};{map a};{map a};{map a}");
    assert_int_equal(shader.stage_count, SHADER_STAGE_LIMIT);
    scratch_expect(*state, "stage-limit");
}

static Vec3 moved(Scratch *scratch, const char *tcmods, double time, float s, float t) {
    Shader shader = shader_of(scratch, arena_format(&scratch->arena, "{ map a; %s }", tcmods));
    UvTransform transform = stage_transform_at(&shader.stages[0], time);
    return v3(v3_dot(transform.u, v3(s, t, 1)), v3_dot(transform.v, v3(s, t, 1)), 0);
}

TEST(tcmods_apply_in_their_order) {
    assert_near(moved(*state, "tcMod scroll 0.25 0; tcMod scale 2 2", 1, 1, 0).x, 2.5, 1e-6);
    assert_near(moved(*state, "tcMod scale 2 2; tcMod scroll 0.25 0", 1, 1, 0).x, 2.25, 1e-6);
    assert_near(moved(*state, "tcMod scroll 0.25 0", 4e7 + 1, 0, 0).x, 0.25, 1e-6);
    assert_near(v3_distance(moved(*state, "tcMod rotate 90", 1, 1, 0.5F), v3(0.5F, 0, 0)), 0, 1e-6);
    assert_near(moved(*state, "tcMod stretch sin 2 0 0 0", 0, 1, 0).x, 0.75, 1e-6);
    assert_near(moved(*state, "tcMod transform 1 2 3 4 5 6", 0, 1, 10).y, 48, 1e-6);
    assert_true(
        v3_is_finite(moved(*state, "tcMod stretch; tcMod scale 1e38 nan; tcMod scale 1e38", 1, 1, 1)));
}

TEST(waves_have_their_shapes) {
    static const float at_an_eighth[] = {
        [WAVE_NONE] = 1,   [WAVE_SINE] = 2.4142F,   [WAVE_TRIANGLE] = 2,
        [WAVE_SQUARE] = 3, [WAVE_SAWTOOTH] = 1.25F, [WAVE_INVERSE_SAWTOOTH] = 2.75F};
    for (size_t shape = 0; shape < COUNT_OF(at_an_eighth); shape++)
        assert_near(wave_at(&(Wave){(WaveShape)shape, 1, 2, -0.125F, 0.5F}, 0.5), at_an_eighth[shape], 1e-4);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_material_with_no_stages_leaves_the_texture_as_it_is),
        CASE(an_image_and_its_lightmap_become_one_stage),
        CASE(nuclide_materials_give_their_diffuse_map),
        CASE(stage_keys_are_read),
        CASE(skies_have_a_box_and_clouds),
        CASE(mistakes_are_named_with_their_line),
        CASE(tcmods_apply_in_their_order),
        CASE(waves_have_their_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
