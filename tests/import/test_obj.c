/* OBJ and MTL, and what is done with the triangles of every format. */
#include "engine/platform/os.h"
#include "tests/import/reading_checks.h"

#define PATH "models/thing.obj"
#define LIBRARY "models/thing.mtl"
#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static void write_wedge(Scratch *scratch, const char *library_line, const char *library) {
    scratch_write(scratch, PATH,
                  arena_format(&scratch->arena, "%s\n%s", library_line, obj_text(scratch, WEDGE, 1)));
    scratch_write(scratch, LIBRARY, library);
}

static Model with_material(Scratch *scratch, const char *statements) {
    write_wedge(scratch, "mtllib thing.mtl", arena_format(&scratch->arena, "newmtl oak\n%s\n", statements));
    return read_choice(scratch, PATH, 0, 0).model;
}

static Model read_text(Scratch *scratch, const char *text) {
    scratch_write(scratch, PATH, text);
    return read_clean(scratch, PATH);
}

static const Diagnostic *refuse_text(Scratch *scratch, const char *text, const char *words) {
    scratch_write(scratch, PATH, text);
    return expect_unreadable(scratch, PATH, words);
}

TEST(metres_with_y_up_become_units_with_z_up) {
    Model model = read_text(*state, obj_text(*state, WEDGE, 1));
    expect_whole_wedge(&model);
    assert_string_equal(model.mesh.materials[0].name, "oak");
    assert_false(model.mesh.materials[0].is_two_sided);
    assert_string_equal(read_text(*state, CORNERS "f 1 2 3").mesh.materials[0].name, "");
}

TEST(triangles_are_sorted_by_material_and_unused_ones_go) {
    const TestMesh meshes[] = {
        {"a", "oak", {.x = 0}, NULL}, {"b", "steel", {.x = 10}, NULL}, {"c", "oak", {.x = 20}, NULL}};
    Scratch *scratch = *state;
    Model model = read_text(scratch, arena_format(&scratch->arena, "%susemtl flat\nf 1 1 2\nl 1 2\np 1\n",
                                                  obj_text(scratch, meshes, 3)));
    assert_int_equal(model.mesh.material_count, 2);
    assert_int_equal(model.degenerate_count, 1);
    assert_int_equal(model.mesh.materials[0].triangle_count, 8);
    assert_int_equal(model.mesh.materials[1].first_triangle, 8);
    for (size_t i = 0; i < 12; i++)
        assert_int_equal(model.mesh.drawn.triangles[i].material, i >= 8);
}

TEST(a_ucx_object_is_one_hull_whatever_its_groups) {
    scratch_write(*state, PATH, CORNERS "v 0 0 1\nf 1 2 3\no UCX_a\ng default\nf 1 2 4\nusemtl x\nf 1 3 4\n");
    ReadModel read = read_choice(*state, PATH, 0, 0);
    assert_int_equal(read.model.mesh.drawn.triangle_count, 1);
    assert_int_equal(read.hulls.triangle_count, 2);
    assert_int_equal(read.hulls.triangles[1].material, 0);
}

TEST(made_normals_are_smooth_over_a_gentle_bend_and_not_over_a_corner) {
    Model gentle = read_text(*state, "v 0 0 0\nv 0 1 0\nv 1 0 -0.2\nv -1 0 -0.2\nf 1 3 2\nf 1 2 4\n");
    assert_int_equal(gentle.mesh.drawn.vertex_count, 4);
    expect_vector(vertex_at(&gentle, v3(0, 0, 0))->normal, v3(1, 0, 0), 1e-4F);
    Model sharp = read_text(*state, "v 0 0 0\nv 0 1 0\nv 1 0 -1\nv -1 0 -1\nf 1 3 2\nf 1 2 4\n");
    assert_int_equal(sharp.mesh.drawn.vertex_count, 6);
    expect_vector(vertex_at(&sharp, v3(0, 0, 0))->normal, v3_unit(v3(1, 1, 0)), 1e-4F);
}

TEST(normals_that_point_backwards_or_nowhere_are_made_anew) {
    Model backwards = read_text(*state, CORNERS "vn 0 0.6 -0.8\nf 1//1 2//1 3//1\n");
    expect_vector(backwards.vertices[0].normal, v3(1, 0, 0), 1e-4F);
    Model nowhere = read_text(*state, CORNERS "vn -1.#IND00 nan -nan(ind)\nf 1//1 2//1 3//1\n");
    expect_vector(nowhere.vertices[0].normal, v3(1, 0, 0), 1e-4F);
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    static const char *const texts[] = {
        "\xEF\xBB\xBFv 0 0 0\r\nv 0.5 0 0\r\nv 0.5 1 0\r\nv 0 1 0\r\nf 1 2 3 4\r\n",
        "# C:\\models\\\rv 0 0 0\r  v .5 0 0\r\tv 0,5 +1 0 # top\rv 0 1 0 1\rf -4 -3 \\\r -2 -1 # lid",
        "f 1 2 3 4\nV 0 0 0 1 1 1 1\nv 5e-1 0 0 1 1 1 1\nv 0.5 1. 0 1 1 1 1\nv 0 1 0 1 1 1 1\n",
        "v 0 0 0\nv 0.5 0 0\nv 0.5 1 0\nv 0 1 0\nv nan 0 0\nf 1 2 3 4\nf 1 2 5\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Model model = read_text(*state, texts[i]);
        assert_int_equal(model.mesh.drawn.triangle_count, 2);
        expect_bounds(&model, v3(0, 0, 0), v3(0, 19.685F, 39.37F));
    }
}

TEST(vertex_colours_are_kept) {
    Model model = read_text(*state, "v 0 0 0 1 0.5 0\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nf 1 2 3\n");
    assert_memory_equal(vertex_at(&model, v3(0, 0, 0))->colour, ((uint8_t[]){255, 128, 0, 255}), 4);
}

TEST(a_mistake_is_refused_with_its_line) {
    assert_int_equal(
        refuse_text(*state, CORNERS "f 1 2 4\nf 1 2 3\n", "vertex 4, but the file has only 3")->place.line,
        4);
    assert_int_equal(refuse_text(*state, CORNERS "\nf 1 2 -4\n", "the vertex '-4'")->place.line, 5);
    assert_int_equal(
        refuse_text(*state, CORNERS "vt 0 0\nf 1/1 2/x 3/1\n", "texture coordinate 'x'")->place.line, 5);
    assert_int_equal(refuse_text(*state, "v 0 0 0\nv 1 O 0\n", "'O' is not a number")->place.line, 2);
    assert_int_equal(refuse_text(*state, "v 0 0\n", "has 2 numbers, and needs 3")->place.line, 1);
}

TEST(a_model_of_no_size_or_an_absurd_one_is_refused) {
    refuse_text(*state, CORNERS "l 1 2\n", "no faces");
    refuse_text(*state, CORNERS "f 1 2 2\n", "no triangles with any area");
    refuse_text(*state, "v 0 0 0\nv 1e30 0 0\nv 0 1e30 0\nf 1 2 3\n", "scale it down");
    refuse_text(*state, "v 0 0 0\nv 1e-5 0 0\nv 0 1e-5 0\nf 1 2 3\n", "scale it up");
}

TEST(too_many_materials_are_refused) {
    Scratch *scratch = *state;
    Bytes text = {0};
    bytes_add(&text, CORNERS, strlen(CORNERS));
    for (int i = 0; i <= MESH_MATERIAL_LIMIT; i++) {
        if (i == MESH_MATERIAL_LIMIT) {
            scratch_write_bytes(scratch, PATH, text.items, text.count);
            assert_int_equal(read_clean(scratch, PATH).mesh.material_count, MESH_MATERIAL_LIMIT);
        }
        const char *face = arena_format(&scratch->arena, "usemtl m%d\nf 1 2 3\n", i);
        bytes_add(&text, face, strlen(face));
    }
    scratch_write_bytes(scratch, PATH, text.items, text.count);
    ARRAY_FREE(text);
    expect_unreadable(scratch, PATH, "limit of 1024 materials");
}

TEST(colour_and_opacity_come_from_the_library) {
    ModelLook look = with_material(*state, "\tKd 0.1 0.2 0,3\r\nd 0.25\r\nTr 0.25").looks[0];
    expect_vector(v3(look.colour.r, look.colour.g, look.colour.b), v3(0.1F, 0.2F, 0.3F), 1e-6F);
    assert_near(look.colour.a, 0.25, 0);
    assert_int_equal(look.flags, LOOK_BLENDED | LOOK_TWO_SIDED);
    assert_near(with_material(*state, "Kd 0.5").looks[0].colour.b, 0.5, 0);
    assert_near(with_material(*state, "Tr 0.25").looks[0].colour.a, 0.75, 0);
    assert_int_equal(with_material(*state, "Tr 1").looks[0].flags, LOOK_TWO_SIDED);
    scratch_expect_clean(*state);
    with_material(*state, "Kd red");
    assert_int_equal(scratch_expect(*state, "bad-value")->place.line, 2);
}

TEST(an_image_takes_the_place_of_the_colour_and_keeps_its_options) {
    scratch_write(*state, "models/old oak.png", "");
    Model model = with_material(
        *state, "Kd 0 0 0\nmap_Kd -blendu on -s 2 4 -o 0.5 -clamp on old oak.png\nmap_d old oak.png");
    scratch_expect_clean(*state);
    assert_string_equal(model.looks[0].path, "models/old oak.png");
    assert_int_equal(model.looks[0].flags, LOOK_CLAMPED | LOOK_CUT_OUT | LOOK_TWO_SIDED);
    assert_near(model.looks[0].colour.r, 1, 0);
    assert_near(vertex_at(&model, v3(1, 2, 3))->u, 2.0 / 16 + 0.5, 1e-5);
    assert_near(vertex_at(&model, v3(1, 2, 3))->v, 1 - 4 * 0.75, 1e-5);
}

TEST(an_image_is_found_where_a_download_leaves_it) {
    static const char *const cases[][2] = {{"C:\\Users\\Ann\\Desktop\\a.png", "models/a.png"},
                                           {"/home/ann/b.jpg", "models/textures/b.jpg"},
                                           {"maps\\c.tga", "models/maps/c.tga"},
                                           {"textures/wood/d.png", "textures/wood/d.png"},
                                           {"\"e.bmp\"", "models/e.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scratch *scratch = *state;
        scratch_write(scratch, cases[i][1], "");
        Model model = with_material(scratch, arena_format(&scratch->arena, "map_Kd %s", cases[i][0]));
        assert_string_equal(model.looks[0].path, cases[i][1]);
        assert_contains(cases[i][0], model.mesh.materials[0].image);
    }
    scratch_write(*state, "models/f.dds", "");
    with_material(*state, "map_Kd f.dds");
    assert_contains(scratch_expect(*state, "missing-texture")->message, "save a PNG");
    assert_int_equal(scratch_expect(*state, "missing-texture")->place.line, 2);
}

TEST(a_library_is_found_by_any_of_its_names) {
    scratch_write(*state, "models/my things.mtl", "newmtl oak\nKd 0.25\n");
    scratch_write(*state, "models/more.mtl", "newmtl oak\nKd 0.5\n");
    static const char *const lines[] = {"mtllib My Things.MTL", "mtllib thing.mtl more.mtl",
                                        "mtllib old name.mtl"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        write_wedge(*state, lines[i], "newmtl oak\nKd 0.75\n");
        assert_near(read_clean(*state, PATH).looks[0].colour.r, 0.25 * (double)(i + 1), 0);
    }
}

TEST(a_missing_library_or_material_warns_and_keeps_the_name) {
    write_wedge(*state, "mtllib thing.mtl", "newmtl pine\n");
    read_choice(*state, PATH, 0, 0);
    assert_contains(scratch_expect(*state, "missing-material")->message, "'oak'");
    assert_true(os_remove(scratch_path(*state, LIBRARY)));
    assert_string_equal(read_choice(*state, PATH, 0, 0).model.mesh.materials[0].name, "oak");
    assert_int_equal(scratch_expect(*state, "missing-file")->place.line, 1);
    assert_null(scratch_find(*state, "missing-material"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        READING_TEST(metres_with_y_up_become_units_with_z_up),
        READING_TEST(triangles_are_sorted_by_material_and_unused_ones_go),
        READING_TEST(a_ucx_object_is_one_hull_whatever_its_groups),
        READING_TEST(made_normals_are_smooth_over_a_gentle_bend_and_not_over_a_corner),
        READING_TEST(normals_that_point_backwards_or_nowhere_are_made_anew),
        READING_TEST(a_file_reads_the_same_however_it_was_saved),
        READING_TEST(vertex_colours_are_kept),
        READING_TEST(a_mistake_is_refused_with_its_line),
        READING_TEST(a_model_of_no_size_or_an_absurd_one_is_refused),
        READING_TEST(too_many_materials_are_refused),
        READING_TEST(colour_and_opacity_come_from_the_library),
        READING_TEST(an_image_takes_the_place_of_the_colour_and_keeps_its_options),
        READING_TEST(an_image_is_found_where_a_download_leaves_it),
        READING_TEST(a_library_is_found_by_any_of_its_names),
        READING_TEST(a_missing_library_or_material_warns_and_keeps_the_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
