/* MD3, IQM, VVM and the two kinds of MDL; and the formats that are not read. */
#include "engine/platform/os.h"
#include "tests/import/reading_checks.h"

#define MD3 "models/thing.md3"
#define IQM "models/thing.iqm"
#define VVM "models/thing.vvm"
#define MDL "models/thing.mdl"

static const TestMesh table[] = {{.name = "top", .material = "oak"}, {.name = "Legs_1", .material = "steel"}};

static void expect_materials(Scratch *scratch, const char *path, uint32_t skin, const char *names) {
    Mesh mesh = read_choice(scratch, path, skin, 0).model.mesh;
    const char *found = "";
    for (size_t i = 0; i < mesh.material_count; i++)
        found = arena_format(&scratch->arena, "%s%s%s", found, i ? " " : "", mesh.materials[i].name);
    assert_string_equal(found, names);
}

static void expect_pixel(const Model *model, size_t index, uint32_t rgba) {
    const uint8_t *pixel = model->pictures[model->looks[0].picture].bytes + 4 * index;
    assert_int_equal((uint32_t)pixel[0] << 24 | pixel[1] << 16 | pixel[2] << 8 | pixel[3], rgba);
}

enum { LAST_PIXEL = TEST_SKIN_WIDTH * TEST_SKIN_HEIGHT - 1 };

TEST(each_format_keeps_its_axes_and_faces_outwards) {
    md3_save(*state, MD3, WEDGE, 1);
    iqm_save(*state, IQM, WEDGE, 1, NULL);
    iqm_save(*state, VVM, WEDGE, 1, &(FteMesh){.geomset = UINT32_MAX});
    goldsrc_mdl_save(*state, MDL, WEDGE, 1, (GoldsrcOptions){0});
    for (const char *const *path = (const char *[]){MD3, IQM, VVM, MDL, NULL}; *path; path++) {
        Model model = read_clean(*state, *path);
        expect_whole_wedge(&model);
        assert_int_equal(model.body_count, 1);
    }
}

TEST(a_shader_is_a_path_of_the_game_or_an_image_beside_the_model) {
    const TestMesh meshes[] = {
        {.material = "textures\\a.tga"}, {.material = "models/old/b.tga"}, {.material = "glow"}};
    scratch_write(*state, "textures/a.jpg", "");
    scratch_write(*state, "models/b.png", "");
    md3_save(*state, MD3, meshes, 3);
    Model model = read_clean(*state, MD3);
    assert_string_equal(model.looks[0].path, "textures/a.tga");
    assert_string_equal(model.looks[1].path, "models/b.png");
    assert_string_equal(model.looks[2].path, "glow");
    assert_string_equal(model.mesh.materials[1].image, "models/old/b.tga");
}

TEST(an_md3_may_have_an_empty_surface_and_several_shaders) {
    const TestMesh meshes[] = {{.material = "a b c"}, {.material = "d e"}, {.shape = &(TriangleList){0}}};
    md3_save(*state, MD3, meshes, 3);
    expect_materials(*state, MD3, 1, "b e");
    expect_materials(*state, MD3, 2, "c d");
    scratch_expect_clean(*state);
    expect_materials(*state, MD3, 3, "a d");
    assert_contains(scratch_expect(*state, "model-choice")->message, "no skin 3: the model has 0 to 2");
}

TEST(skin_files_replace_shaders_and_hide_surfaces) {
    md3_save(*state, MD3, table, 2);
    iqm_save(*state, IQM, table, 2, NULL);
    scratch_write(*state, "models/thing_default.skin",
                  "\xEF\xBB\xBFtag_head,\r\nTOP,pine\r\n// legs,tin\r\n");
    scratch_write(*state, "models/thing_1.skin", ",glass\rlegs, \"old brass\" // polished\r");
    scratch_write(*state, "models/thing.md3_2.skin", "replace \"steel\" oak\nreplace top common/nodraw\n");
    scratch_write(*state, "models/thing.iqm_2.skin", "geomset 0 1\nreplace Legs_1 oak\ntop,nodraw");
    scratch_write(*state, "models/thing_7.skin", "top,ash\ntop ash\n");
    for (const char *const *path = (const char *[]){MD3, IQM, NULL}; *path; path++) {
        assert_int_equal(read_clean(*state, *path).skin_count, 3);
        expect_materials(*state, *path, 0, "pine steel");
        expect_materials(*state, *path, 1, "glass old brass");
        assert_int_equal(read_choice(*state, *path, 2, 0).model.mesh.drawn.triangle_count, 4);
        expect_materials(*state, *path, 2, "oak");
        scratch_expect_clean(*state);
        expect_materials(*state, *path, 7, "ash steel");
        assert_int_equal(scratch_expect(*state, "bad-value")->place.line, 2);
    }
}

TEST(ucx_meshes_are_hulls_in_each_format_that_names_meshes) {
    const TestMesh meshes[] = {{.name = "UCX_a", .offset.x = 20}, {.name = "seat"}, {.name = "ucx_b"}};
    md3_save(*state, MD3, meshes, 3);
    iqm_save(*state, IQM, meshes, 3, NULL);
    goldsrc_mdl_save(*state, MDL, meshes, 3, (GoldsrcOptions){0});
    for (const char *const *path = (const char *[]){MD3, IQM, MDL, NULL}; *path; path++) {
        ReadModel read = read_choice(*state, *path, 0, 0);
        expect_whole_wedge(&read.model);
        assert_int_equal(read.hulls.triangle_count, 8);
        assert_int_equal(read.hulls.triangles[7].material, 1);
    }
}

TEST(a_vvm_has_skins_bodies_and_levels_of_detail) {
    const TestMesh meshes[] = {{.material = "a b"}, {.material = "c d", .offset.x = 10}, {.material = "far"}};
    iqm_save(*state, VVM, meshes, 3, (FteMesh[]){{0, 0, 0}, {0, 1, 0}, {UINT32_MAX, 0, 500}});
    expect_materials(*state, VVM, 0, "a");
    Model model = read_choice(*state, VVM, 1, 1).model;
    scratch_expect_clean(*state);
    expect_wedge(&model, v3(10, 0, 0));
    assert_string_equal(model.mesh.materials[0].name, "d");
    assert_int_equal(model.skin_count, 2);
    assert_int_equal(model.body_count, 2);
}

TEST(a_quake_model_shows_the_first_of_each_group) {
    for (int has_groups = 0; has_groups < 2; has_groups++) {
        quake_mdl_save(*state, MDL, &(TestMesh){.offset = {-3, 0, 7}},
                       (QuakeOptions){.skins = "\x01\x0F", .has_groups = has_groups, .is_holey = true});
        Model model = read_choice(*state, MDL, 1, 0).model;
        scratch_expect_clean(*state);
        expect_wedge(&model, v3(-3, 0, 7));
        assert_int_equal(model.skin_count, 2);
        assert_int_equal(model.looks[0].flags, LOOK_CUT_OUT);
        expect_pixel(&model, 0, 0xEBEBEBFF);
        expect_pixel(&model, LAST_PIXEL, 0x9F5B5300);
    }
}

TEST(a_quake_skin_has_fullbrights_and_the_games_palette) {
    uint8_t palette[768] = {[3] = 10, 20, 30};
    scratch_write_bytes(*state, "gfx/palette.lmp", palette, sizeof palette);
    quake_mdl_save(*state, MDL, WEDGE, (QuakeOptions){.skins = "\x01"});
    Model model = read_clean(*state, MDL);
    assert_int_equal(model.looks[0].flags, LOOK_FULLBRIGHTS);
    expect_pixel(&model, 0, 0x0A141E80);
    expect_pixel(&model, LAST_PIXEL, 0x000000FF);
}

TEST(the_back_of_a_quake_model_is_the_right_half_of_its_skin) {
    for (int is_on_seam = 0; is_on_seam < 2; is_on_seam++) {
        quake_mdl_save(*state, MDL, WEDGE, (QuakeOptions){.skins = "\x01", .is_on_seam = is_on_seam});
        Model model = read_clean(*state, MDL);
        for (size_t i = 0; i < 12; i++) {
            uint32_t vertex = model.mesh.drawn.triangles[i / 3].corners[i % 3];
            Vec3 position = model.mesh.drawn.vertices[vertex];
            assert_near(model.vertices[vertex].u * 16, position.x + (is_on_seam && i >= 9 ? 8.5 : 0.5), 1e-4);
            assert_near(model.vertices[vertex].v * 8, position.y + 0.5, 1e-4);
        }
    }
}

TEST(a_goldsrc_body_chooses_one_submodel_of_each_part) {
    const TestMesh meshes[] = {{.offset.x = 0}, {.offset.x = -10}, {.offset.y = 0}, {.offset.y = 20}};
    goldsrc_mdl_save(*state, MDL, meshes, 4, (GoldsrcOptions){.choices = 2});
    for (uint32_t body = 0; body <= 4; body++) {
        Model model = read_choice(*state, MDL, 0, body).model;
        assert_int_equal(model.body_count, 4);
        assert_int_equal(model.mesh.drawn.triangle_count, 8);
        expect_bounds(&model, v3(body & 1 ? -9 : 1, 2, 3), v3(9, body & 2 ? 26 : 6, 5));
        assert_int_equal(scratch_find(*state, "model-choice") != NULL, body == 4);
    }
}

TEST(a_goldsrc_skin_is_a_family_of_textures_with_their_flags) {
    goldsrc_mdl_save(*state, MDL, WEDGE, 1, (GoldsrcOptions){.texture_flags = 64});
    Model model = read_choice(*state, MDL, 1, 0).model;
    assert_int_equal(model.skin_count, 2);
    assert_int_equal(model.picture_count, 1);
    assert_string_equal(model.mesh.materials[0].name, "second.bmp");
    assert_int_equal(model.looks[0].flags, LOOK_CUT_OUT);
    expect_pixel(&model, 0, 0x00FF00FF);
    expect_pixel(&model, LAST_PIXEL, 0);
    goldsrc_mdl_save(*state, MDL, WEDGE, 1, (GoldsrcOptions){.texture_flags = 32 | 4});
    model = read_clean(*state, MDL);
    assert_int_equal(model.looks[0].flags, LOOK_ADDITIVE | LOOK_UNLIT);
    expect_pixel(&model, LAST_PIXEL, 0x000000FF);
}

TEST(a_goldsrc_model_uses_its_other_files_and_warns_without_them) {
    goldsrc_mdl_save(*state, MDL, WEDGE, 1, (GoldsrcOptions){.has_other_files = true});
    Model model = read_clean(*state, MDL);
    expect_whole_wedge(&model);
    expect_pixel(&model, 0, 0xFF0000FF);
    expect_unreadable(*state, "models/thingT.mdl", "no T before .mdl");
    expect_unreadable(*state, "models/thing01.mdl", "no number before .mdl");
    assert_true(os_remove(scratch_path(*state, "models/thingt.mdl")));
    assert_int_equal(read_choice(*state, MDL, 0, 0).model.picture_count, 0);
    assert_contains(scratch_expect(*state, "missing-file")->message, "thingT.mdl");
    assert_true(os_remove(scratch_path(*state, "models/thing01.mdl")));
    model = read_choice(*state, MDL, 0, 0).model;
    assert_contains(scratch_expect(*state, "missing-file")->message, "thing01.mdl");
    expect_bounds(&model, v3(2, -9, -7), v3(6, -1, -5));
}

TEST(a_file_that_is_cut_off_is_refused) {
    md3_save(*state, MD3, WEDGE, 1);
    iqm_save(*state, IQM, WEDGE, 1, NULL);
    quake_mdl_save(*state, "progs/quake.mdl", WEDGE, (QuakeOptions){.skins = "\x01"});
    goldsrc_mdl_save(*state, MDL, WEDGE, 1, (GoldsrcOptions){0});
    GltfFile gltf = gltf_file(WEDGE, 1);
    gltf_save(*state, "a.glb", &gltf);
    for (const char *const *path = (const char *[]){MD3, IQM, "progs/quake.mdl", MDL, "a.glb", NULL}; *path;
         path++) {
        ContentFile file = scratch_bytes(*state, *path);
        for (size_t size = 16; size < file.size - 4; size += 97) {
            scratch_write_bytes(*state, *path, file.bytes, size);
            expect_unreadable(*state, *path, "cut off");
        }
    }
}

TEST(wrong_numbers_are_refused_with_their_cause) {
    md3_save(*state, MD3, WEDGE, 1);
    patch_file(*state, MD3, 164 + 108, 4);
    expect_unreadable(*state, MD3, "a vertex that is not there");
    patch_file(*state, MD3, 84, 5000);
    expect_unreadable(*state, MD3, "5000 meshes, and the limit is 4096");
    iqm_save(*state, IQM, WEDGE, 1, NULL);
    patch_file(*state, IQM, 16, 1);
    expect_unreadable(*state, IQM, "version 1 of IQM");
    quake_mdl_save(*state, MDL, WEDGE, (QuakeOptions){.skins = "\x01"});
    patch_file(*state, MDL, 52, 9000);
    expect_unreadable(*state, MDL, "9000 x 8 pixels");
    goldsrc_mdl_save(*state, MDL, WEDGE, 1, (GoldsrcOptions){0});
    patch_file(*state, MDL, 244 + 32, 1);
    expect_unreadable(*state, MDL, "before its parent");
    patch_file(*state, MDL, 4, 48);
    expect_unreadable(*state, MDL, "a Source model (MDL version 48)");
}

TEST(too_many_triangles_are_refused) {
    enum { COUNT = MESH_TRIANGLE_LIMIT / 64 + 1 };
    Scratch *scratch = *state;
    TriangleList flat = *test_shape(WEDGE);
    flat.triangles = ARENA_NEW(&scratch->arena, MeshTriangle, COUNT);
    flat.triangle_count = COUNT;
    md3_save(scratch, MD3, &(TestMesh){.shape = &flat}, 1);
    patch_file(scratch, MD3, 84, 64);
    patch_file(scratch, MD3, 164 + 104, 0); /* Each surface is then the same one. */
    expect_unreadable(scratch, MD3, "limit of 1000000 triangles");
}

TEST(other_formats_are_named_with_a_cure) {
    static const char *const cases[][3] = {
        {"a.md2", "IDP2....", "a Quake II model"},
        {"a.FBX", "; FBX 7.4", "an FBX file"},
        {"a.obj", "Kaydara FBX Binary", "export it as glTF"},
        {"a.spr", "IDSP", "a sprite"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1", "git lfs pull"},
        {"a.mdl", "something else", "the formats are glTF"},
        {"a.gltf", "", "empty"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write(*state, cases[i][0], cases[i][1]);
        expect_unreadable(*state, cases[i][0], cases[i][2]);
    }
    expect_unreadable(*state, "none.glb", "is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        READING_TEST(each_format_keeps_its_axes_and_faces_outwards),
        READING_TEST(a_shader_is_a_path_of_the_game_or_an_image_beside_the_model),
        READING_TEST(an_md3_may_have_an_empty_surface_and_several_shaders),
        READING_TEST(skin_files_replace_shaders_and_hide_surfaces),
        READING_TEST(ucx_meshes_are_hulls_in_each_format_that_names_meshes),
        READING_TEST(a_vvm_has_skins_bodies_and_levels_of_detail),
        READING_TEST(a_quake_model_shows_the_first_of_each_group),
        READING_TEST(a_quake_skin_has_fullbrights_and_the_games_palette),
        READING_TEST(the_back_of_a_quake_model_is_the_right_half_of_its_skin),
        READING_TEST(a_goldsrc_body_chooses_one_submodel_of_each_part),
        READING_TEST(a_goldsrc_skin_is_a_family_of_textures_with_their_flags),
        READING_TEST(a_goldsrc_model_uses_its_other_files_and_warns_without_them),
        READING_TEST(a_file_that_is_cut_off_is_refused),
        READING_TEST(wrong_numbers_are_refused_with_their_cause),
        READING_TEST(too_many_triangles_are_refused),
        READING_TEST(other_formats_are_named_with_a_cure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
