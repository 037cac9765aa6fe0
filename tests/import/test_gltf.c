/* glTF and GLB. */
#include "engine/platform/os.h"
#include "tests/import/reading_checks.h"

#define PATH "models/thing.gltf"
#define ATTRIBUTES "meshes/0/primitives/0/attributes"

enum { UBYTE = 5121, USHORT = 5123, FLOAT = 5126 };

static Model save_and_read(Scratch *scratch, GltfFile *file) {
    gltf_save(scratch, PATH, file);
    return read_clean(scratch, PATH);
}

/* The details go in the material's reference to the texture. */
static GltfFile textured(const char *uri, const char *details) {
    GltfFile file = gltf_file(WEDGE, 1);
    gltf_set(&file, "", "{'images': [{'uri': '%s'}], 'textures': [{'source': 0}]}", uri);
    gltf_set(&file, "materials/0", "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0%s}}}", details);
    return file;
}

TEST(metres_with_y_up_become_units_with_z_up) {
    for (const char *const *path = (const char *[]){PATH, "models/thing.glb", NULL}; *path; path++) {
        GltfFile file = gltf_file(WEDGE, 1);
        gltf_save(*state, *path, &file);
        Model model = read_clean(*state, *path);
        expect_whole_wedge(&model);
        assert_string_equal(model.mesh.name, *path);
        assert_string_equal(model.mesh.materials[0].name, "oak");
        assert_near(model.mesh.materials[0].area, 16 + 8 + 4 + sqrt(16 * 16 + 8 * 8 + 4 * 4), 0.01);
    }
}

TEST(nodes_move_their_children_and_a_mirror_keeps_faces_outwards) {
    GltfFile file = gltf_file(WEDGE, 1);
    gltf_set(
        &file, "",
        "{'nodes': [{'children': [1], 'translation': [0, 0.254, 0]}, {'mesh': 0, 'scale': [-2, 1, 1]}]}");
    Model model = save_and_read(*state, &file);
    expect_bounds(&model, v3(1, -12, 13), v3(9, -4, 15));
    assert_near(signed_volume(&model.mesh.drawn), 2 * 64 / 6.0, 0.01);
    expect_vector(vertex_at(&model, v3(1, -12, 13))->normal,
                  v3_unit(v3_mul(test_normal(WEDGE, 2), v3(1, -0.5F, 1))), 1e-3F);
}

TEST(joints_pose_a_skin_whatever_their_names) {
    GltfFile file = gltf_file(WEDGE, 1);
    const uint8_t joints[4][4] = {{0, 1}, {0, 1}, {0, 1}, {0, 1}};
    const float weights[4][4] = {{0.75F, 0.25F}, {0.75F, 0.25F}, {0.75F, 0.25F}, {0.75F, 0.25F}};
    const float binds[2][16] = {{1, [5] = 1, [10] = 1, [15] = 1},
                                {1, [5] = 1, [10] = 1, [13] = -0.254F, [15] = 1}};
    gltf_set(&file, ATTRIBUTES, "{'JOINTS_0': %d}",
             gltf_add_accessor(&file, "VEC4", UBYTE, 4, joints, sizeof joints));
    gltf_set(&file, ATTRIBUTES, "{'WEIGHTS_0': %d}",
             gltf_add_accessor(&file, "VEC4", FLOAT, 4, weights, sizeof weights));
    gltf_set(
        &file, "",
        "{'skins': [{'joints': [1, 2], 'inverseBindMatrices': %d}], 'scenes': [{'nodes': [0, 1, 2]}],"
        "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [5, 0, 0]}, {}, {'translation': [0, 1.27, 0]}]}",
        gltf_add_accessor(&file, "MAT4", FLOAT, 2, binds, sizeof binds));
    Model model = save_and_read(*state, &file);
    expect_wedge(&model, v3(0, 0, (50 - 10) * 0.25F));
}

TEST(morph_targets_have_the_weights_of_the_node_or_else_the_mesh) {
    const Vec3 moves[] = {{0.254F, 0, 0}, {0.254F, 0, 0}, {0.254F, 0, 0}, {0.254F, 0, 0}};
    for (int has_own = 0; has_own < 2; has_own++) {
        GltfFile file = gltf_file(WEDGE, 1);
        gltf_set(&file, "meshes/0/primitives/0", "{'targets': [{'POSITION': %d}]}",
                 gltf_add_accessor(&file, "VEC3", FLOAT, 4, moves, sizeof moves));
        gltf_set(&file, "meshes/0", "{'weights': [0.5]}");
        if (has_own)
            gltf_set(&file, "nodes/0", "{'weights': [0.2]}");
        Model model = save_and_read(*state, &file);
        expect_wedge(&model, v3(0, has_own ? 2 : 5, 0));
    }
}

TEST(only_the_default_scene_and_the_finest_level_of_detail_are_read) {
    const TestMesh meshes[] = {{"other", "a", {.x = 10}, NULL},
                               {"Chair_LOD1", "b", {.x = 20}, NULL},
                               {"Chair_LOD0", "c", {.x = 30}, NULL}};
    GltfFile file = gltf_file(meshes, 3);
    gltf_set(&file, "", "{'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1, 2]}]}");
    Model model = save_and_read(*state, &file);
    expect_wedge(&model, v3(30, 0, 0));
    assert_int_equal(model.mesh.material_count, 1);
}

TEST(ucx_nodes_and_meshes_are_hulls_and_are_not_drawn) {
    const TestMesh meshes[] = {{.name = "ucx_a", .material = "hidden"}, {.name = "seat"}, {.offset.x = 20}};
    GltfFile file = gltf_file(meshes, 3);
    gltf_set(&file, "meshes/2", "{'name': 'UCX_seat_01'}");
    gltf_save(*state, PATH, &file);
    ReadModel read = read_choice(*state, PATH, 0, 0);
    expect_whole_wedge(&read.model);
    assert_int_equal(read.model.mesh.material_count, 1);
    assert_string_equal(read.model.mesh.materials[0].name, "");
    assert_int_equal(read.hulls.triangle_count, 8);
    assert_int_equal(read.hulls.triangles[3].material, 0);
    assert_int_equal(read.hulls.triangles[4].material, 1);
    assert_near(signed_volume(&read.hulls), 2 * 64 / 6.0, 0.01);
    file = gltf_file(meshes, 1);
    gltf_save(*state, PATH, &file);
    expect_unreadable(*state, PATH, "only UCX_ meshes");
}

TEST(linear_colours_become_srgb) {
    GltfFile file = gltf_file(WEDGE, 1);
    const Vec3 colours[] = {{1, 0.214F, 0}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
    gltf_set(&file, ATTRIBUTES, "{'COLOR_0': %d}",
             gltf_add_accessor(&file, "VEC3", FLOAT, 4, colours, sizeof colours));
    gltf_set(&file, "materials/0", "{'pbrMetallicRoughness': {'baseColorFactor': [0.214, 1, 0, 0.5]}}");
    Model model = save_and_read(*state, &file);
    assert_near(model.looks[0].colour.r, 0.5, 0.002);
    assert_near(model.looks[0].colour.a, 1, 0);
    assert_int_equal(model.looks[0].flags, 0);
    assert_memory_equal(vertex_at(&model, v3(1, 2, 3))->colour, ((uint8_t[]){255, 127, 0, 255}), 4);
}

TEST(a_material_says_how_it_is_drawn) {
    const struct {
        const char *json;
        uint32_t flags;
        float alpha, cutoff;
    } cases[] = {{"{'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true}",
                  LOOK_CUT_OUT | LOOK_TWO_SIDED, 1, 0.25F},
                 {"{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.4]}}",
                  LOOK_BLENDED, 0.4F, 0.5F},
                 {"{'extensions': {'KHR_materials_unlit': {}}}", LOOK_UNLIT, 1, 0.5F},
                 {"{'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}}", LOOK_BLENDED,
                  0.3F, 0.5F},
                 {"{'emissiveFactor': [1, 1, 1], 'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]}}",
                  LOOK_UNLIT, 1, 0.5F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GltfFile file = gltf_file(WEDGE, 1);
        gltf_set(&file, "", "{'extensionsUsed': ['KHR_materials_unlit', 'KHR_materials_transmission']}");
        gltf_set(&file, "materials/0", "%s", cases[i].json);
        Model model = save_and_read(*state, &file);
        ModelLook look = model.looks[0];
        assert_int_equal(model.mesh.materials[0].is_two_sided, (look.flags & LOOK_TWO_SIDED) != 0);
        assert_int_equal(look.flags, cases[i].flags);
        assert_near(look.colour.r, 1, 1e-5);
        assert_near(look.colour.a, cases[i].alpha, 1e-5);
        assert_near(look.cutoff, cases[i].cutoff, 0);
    }
}

TEST(a_texture_has_its_sampler_its_set_and_its_transform) {
    scratch_write(*state, "models/oak.png", "");
    GltfFile file = textured("oak.png", ", 'texCoord': 1, 'extensions': {'KHR_texture_transform': "
                                        "{'offset': [0.1, 0.2], 'scale': [2, 3], 'rotation': 0.5}}");
    const float uvs[4][2] = {{0.25F, 0.5F}};
    gltf_set(&file, ATTRIBUTES, "{'TEXCOORD_1': %d}",
             gltf_add_accessor(&file, "VEC2", FLOAT, 4, uvs, sizeof uvs));
    gltf_set(&file, "textures/0", "{'sampler': 0}");
    gltf_set(&file, "",
             "{'extensionsUsed': ['KHR_texture_transform'],"
             "'samplers': [{'magFilter': 9728, 'wrapS': 33071, 'wrapT': 33071}]}");
    Model model = save_and_read(*state, &file);
    assert_int_equal(model.looks[0].flags, LOOK_CLAMPED | LOOK_PIXELATED);
    assert_near(vertex_at(&model, v3(1, 2, 3))->u, 0.5 * cos(0.5) + 1.5 * sin(0.5) + 0.1, 1e-4);
    assert_near(vertex_at(&model, v3(1, 2, 3))->v, -0.5 * sin(0.5) + 1.5 * cos(0.5) + 0.2, 1e-4);
}

TEST(uris_are_decoded_and_found_in_any_case) {
    scratch_write(*state, "Textures/old oak.PNG", "");
    GltfFile file = textured("../textures/Old%20Oak.png", "");
    gltf_set(&file, "", "{'buffers': [{'byteLength': %zu, 'uri': 'MY%%20THING.bin'}]}", file.buffer.count);
    gltf_save(*state, "models/my thing.gltf", &file);
    Model model = read_clean(*state, "models/my thing.gltf");
    assert_string_equal(model.mesh.materials[0].image, "../textures/Old Oak.png");
    assert_string_equal(model.looks[0].path, "models/../textures/Old Oak.png");
}

TEST(an_embedded_image_is_kept_once_under_its_name) {
    const TestMesh meshes[] = {{.material = "a"}, {.material = "b"}};
    GltfFile file = gltf_file(meshes, 2);
    gltf_set(&file, "",
             "{'images': [{'name': 'grain', 'mimeType': 'image/png', 'bufferView': %d}],"
             "'textures': [{'source': 0}]}",
             gltf_add_view(&file, "pixel", 5));
    gltf_set(&file, "materials/0", "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    gltf_set(&file, "materials/1", "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    gltf_save(*state, "models/thing.glb", &file);
    Model model = read_clean(*state, "models/thing.glb");
    assert_int_equal(model.picture_count, 1);
    assert_int_equal(model.pictures[0].size, 5);
    assert_memory_equal(model.pictures[0].bytes, "pixel", 5);
    assert_int_equal(model.looks[1].picture, 0);
    assert_string_equal(model.mesh.materials[1].image, "grain");
}

TEST(a_missing_image_warns_and_a_missing_buffer_refuses) {
    GltfFile file = textured("oak.png", "");
    gltf_save(*state, PATH, &file);
    assert_int_equal(read_choice(*state, PATH, 0, 0).model.looks[0].flags, LOOK_IMAGE_MISSING);
    assert_contains(scratch_expect(*state, "missing-texture")->message, "'oak.png' is missing");
    assert_true(os_remove(scratch_path(*state, "models/thing.bin")));
    expect_unreadable(*state, PATH, "'thing.bin'");
}

TEST(a_buffer_outside_the_game_folders_is_not_opened) {
    Scratch *outside = scratch_create();
    GltfFile file = gltf_file(WEDGE, 1);
    scratch_write_bytes(outside, "other.bin", file.buffer.items, file.buffer.count);
    gltf_set(&file, "", "{'buffers': [{'byteLength': %zu, 'uri': '%s'}]}", file.buffer.count,
             scratch_path(outside, "other.bin"));
    gltf_save(*state, PATH, &file);
    expect_unreadable(*state, PATH, "other.bin");
    scratch_destroy(outside);
}

TEST(skins_are_the_variants) {
    GltfFile file = gltf_file(WEDGE, 1);
    gltf_set(&file, "",
             "{'materials': [{'name': 'oak'}, {'name': 'steel'}], 'extensions': "
             "{'KHR_materials_variants': {'variants': [{'name': 'old'}, {'name': 'metal'}]}}}");
    gltf_set(&file, "meshes/0/primitives/0",
             "{'extensions': {'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': [1]}]}}}");
    gltf_save(*state, PATH, &file);
    for (uint32_t skin = 0; skin < 4; skin++) {
        Model model = read_choice(*state, PATH, skin, 0).model;
        assert_int_equal(model.skin_count, 3);
        assert_string_equal(model.mesh.materials[0].name, skin == 2 ? "steel" : "oak");
        assert_int_equal(scratch_find(*state, "model-choice") != NULL, skin == 3);
    }
}

TEST(packed_numbers_are_not_taken_for_floats) {
    const uint16_t packed[4][4] = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}};
    GltfFile file = gltf_file(WEDGE, 1);
    gltf_set(&file, ATTRIBUTES, "{'TEXCOORD_0': %d}",
             gltf_add_accessor(&file, "VEC2", USHORT, 4, packed, 16));
    gltf_save(*state, PATH, &file);
    read_choice(*state, PATH, 0, 0);
    assert_contains(scratch_expect(*state, "missing-texture")->message, "packed as integers");
    file = gltf_file(WEDGE, 1);
    gltf_set(&file, ATTRIBUTES, "{'POSITION': %d}", gltf_add_accessor(&file, "VEC3", USHORT, 4, packed, 32));
    gltf_save(*state, PATH, &file);
    expect_unreadable(*state, PATH, "KHR_mesh_quantization");
    file = gltf_file(WEDGE, 1);
    gltf_set(&file, "", "{'extensionsRequired': ['EXT_meshopt_compression']}");
    gltf_save(*state, PATH, &file);
    expect_unreadable(*state, PATH, "EXT_meshopt_compression");
}

TEST(json_in_utf16_reads_the_same) {
    GltfFile file = gltf_file(WEDGE, 1);
    gltf_save(*state, PATH, &file);
    ContentFile text = scratch_bytes(*state, PATH);
    Bytes wide = {0};
    bytes_add(&wide, "\xFF\xFE", 2);
    for (size_t i = 0; i < text.size; i++)
        bytes_add(&wide, (uint8_t[]){text.bytes[i] == '\n' ? '\r' : text.bytes[i], 0}, 2);
    scratch_write_bytes(*state, PATH, wide.items, wide.count);
    ARRAY_FREE(wide);
    Model model = read_clean(*state, PATH);
    expect_whole_wedge(&model);
}

TEST(broken_json_is_refused_with_its_line) {
    scratch_write(*state, PATH, "{\n\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [1,]\n}");
    assert_int_equal(expect_unreadable(*state, PATH, "JSON is damaged")->place.line, 3);
    scratch_write(*state, PATH, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    expect_unreadable(*state, PATH, "JSON is damaged");
    scratch_write(*state, PATH, "[]");
    expect_unreadable(*state, PATH, "not glTF");
    scratch_write(*state, PATH, "{\"asset\": {\"version\": \"3.0\"}}");
    expect_unreadable(*state, PATH, "export it as 2.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        READING_TEST(metres_with_y_up_become_units_with_z_up),
        READING_TEST(nodes_move_their_children_and_a_mirror_keeps_faces_outwards),
        READING_TEST(joints_pose_a_skin_whatever_their_names),
        READING_TEST(morph_targets_have_the_weights_of_the_node_or_else_the_mesh),
        READING_TEST(only_the_default_scene_and_the_finest_level_of_detail_are_read),
        READING_TEST(ucx_nodes_and_meshes_are_hulls_and_are_not_drawn),
        READING_TEST(linear_colours_become_srgb),
        READING_TEST(a_material_says_how_it_is_drawn),
        READING_TEST(a_texture_has_its_sampler_its_set_and_its_transform),
        READING_TEST(uris_are_decoded_and_found_in_any_case),
        READING_TEST(an_embedded_image_is_kept_once_under_its_name),
        READING_TEST(a_missing_image_warns_and_a_missing_buffer_refuses),
        READING_TEST(a_buffer_outside_the_game_folders_is_not_opened),
        READING_TEST(skins_are_the_variants),
        READING_TEST(packed_numbers_are_not_taken_for_floats),
        READING_TEST(json_in_utf16_reads_the_same),
        READING_TEST(broken_json_is_refused_with_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
