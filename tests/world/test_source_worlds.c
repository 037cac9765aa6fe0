/* What becomes of a source's brushes, textures and entities. */
#include "tests/render/pictures.h"
#include "tests/world/sources.h"

#define FLOOR BOX(-256, -256, -16, 256, 256, 0)
#define CUBE BOX(0, 0, 0, 64, 64, 64)
#define IN_CUBE v3(32, 32, 32)
#define START "{\n\"classname\" \"info_player_start\"\n\"origin\" \"-99 -99 40\"\n}\n"

/* `more` is the worldspawn's, after its floor; `others` are further entities. */
static World *load_floor_with(Scratch *scratch, const char *more, const char *others) {
    const char *body = TEXT(scratch, "%s%s", brush(scratch, FLOOR, "floor"), more);
    return load_source(scratch, TEXT(scratch, "%s%s", entity(scratch, "worldspawn", body), others));
}

static EntityList entities_of(Scratch *scratch, const World *world) {
    return entity_text_parse(&scratch->arena, world->map.entity_text, "", ENTITY_LIMIT, (DiagnosticSink){0});
}

TEST(a_textures_name_says_what_its_brush_is) {
    static const struct {
        const char *name;
        uint32_t contents;
        int drawn_sides;
    } kinds[] = {{"stone", CONTENTS_SOLID, 5},
                 {"sky4", CONTENTS_SKY, 5},
                 {"*water", CONTENTS_WATER, 10},
                 {"!slime", CONTENTS_SLIME, 10},
                 {"*lavaskip", CONTENTS_LAVA, 0},
                 {"CLIP", CONTENTS_PLAYER_CLIP, 0},
                 {"tools/clip", CONTENTS_PLAYER_CLIP, 0},
                 {"skip", CONTENTS_SOLID, 0},
                 {"NULL", CONTENTS_SOLID, 0},
                 {"hint", 0, 0}};
    Scratch *scratch = *state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        World *world = load_floor_with(scratch, brush(scratch, CUBE, kinds[i].name), "");
        assert_int_equal(contents_of(world, IN_CUBE), kinds[i].contents);
        assert_near(area_of(world, kinds[i].name), kinds[i].drawn_sides * 64 * 64, 0);
        assert_near(floor_area_of(world, "floor"), 512 * 512 - (kinds[i].contents & MASK_SOLID ? 64 * 64 : 0),
                    0);
        world_free(world);
    }
}

TEST(a_brush_with_no_texture_is_solid_but_not_drawn_and_gets_a_warning) {
    Scratch *scratch = *state;
    const char *text = entity(scratch, "worldspawn", brush(scratch, CUBE, "__TB_empty"));
    World *world = try_source(scratch, text, strlen(text));
    assert_int_equal(scratch_expect(scratch, "untextured-brush")->place.line, 3);
    assert_int_equal(contents_of(world, IN_CUBE), CONTENTS_SOLID);
    assert_int_equal(world->index_count, 0);
    world_free(world);
}

TEST(a_shader_says_what_its_brush_is) {
    static const struct {
        const char *name;
        uint32_t contents, flags;
        bool hides;
    } kinds[] = {{"my/pool", CONTENTS_WATER, 0x4000, false},
                 {"my/grate", CONTENTS_SOLID, 0x1000, false},
                 {"my/flame", 0, 0x4000, false},
                 {"my/haze", 0, 0, false},
                 {"my/plain", CONTENTS_SOLID, 0, true},
                 {"common/caulk", CONTENTS_SOLID, 0x80, true},
                 {"common/clip", CONTENTS_PLAYER_CLIP, 0x4080, false},
                 {"common/weapclip", CONTENTS_SOLID, 0x80, false},
                 {"common/climb", CONTENTS_OTHER, 0x4088, false},
                 {"common/hint", 0, 0x4080, false},
                 {"common/slick", CONTENTS_SOLID, 0x2, true}};
    Scratch *scratch = *state;
    scratch_write(scratch, "scripts/my.shader",
                  "textures/my/pool { surfaceparm nonsolid surfaceparm water }\n"
                  "textures/my/grate { surfaceparm trans surfaceparm metalsteps }\n"
                  "textures/my/haze { surfaceparm fog }\ntextures/common/slick { surfaceparm slick }\n");
    scratch_write(scratch, "textures/my/flame.mat", "{ surfaceParm nonsolid }");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        World *world = load_floor_with(
            scratch, TEXT(scratch, "\"_family\" \"quake3\"\n%s", brush(scratch, CUBE, kinds[i].name)), "");
        const MapTexture *texture =
            &world->map.textures[texture_named(world, TEXT(scratch, "textures/%s", kinds[i].name))];
        assert_int_equal(contents_of(world, IN_CUBE), kinds[i].contents);
        assert_int_equal(texture->surface_flags, kinds[i].flags);
        assert_near(texture->area, kinds[i].flags & 0x80 ? 0 : 5 * 64 * 64, 0);
        assert_near(floor_area_of(world, "textures/floor"), 512 * 512 - kinds[i].hides * 64 * 64, 0);
        assert_int_equal(world->fog_count, strcmp(kinds[i].name, "my/haze") == 0);
        world_free(world);
    }
}

TEST(quake_2s_flags_say_what_its_brush_is) {
    Scratch *scratch = *state;
    const char *pool = turned_brush(scratch, CUBE, v3(0, 0, 0), "e1u1/blue 0 0 0 1 1 32 8 0");
    World *world =
        load_source(scratch, TEXT(scratch, "// Game: Quake 2\n%s", entity(scratch, "worldspawn", pool)));
    assert_int_equal(contents_of(world, IN_CUBE), CONTENTS_WATER);
    assert_int_equal(world->map.textures[0].contents, CONTENTS_WATER);
    world_free(world);
}

static void write_wad(Scratch *scratch, const char *path, const char *name) {
    Bytes wad = make_wad(name, 1, false);
    scratch_write_bytes(scratch, path, wad.items, wad.count);
    ARRAY_FREE(wad);
}

TEST(sizes_come_from_wads_and_loose_images) {
    static const char *const names[] = {"far", "near", "+1blink", "a", "b", "*c", "gone"};
    static const uint32_t widths[] = {16, 16, 16, 17, 17, 17, 64};
    Scratch *scratch = *state;
    write_wad(scratch, "far.wad", "FAR");
    write_wad(scratch, "wads/near.wad", "near");
    write_wad(scratch, "mapsrc/blink.wad", "+1blink");
    scratch_copy(scratch, "textures/a.png", "tests/fuzz/seeds/image/palette.png");
    scratch_copy(scratch, "textures/test/b.jpg", "tests/fuzz/seeds/image/progressive.jpg");
    scratch_copy(scratch, "textures/#c.tga", "tests/fuzz/seeds/image/plain.tga");
    const char *more = "\"wad\" \"D:\\Quake\\id1\\FAR.WAD;../wads/near.wad;blink.wad\"\n";
    for (size_t i = 0; i < COUNT_OF(names); i++)
        more = TEXT(scratch, "%s%s", more, brush(scratch, CUBE, names[i][0] == '+' ? "+0blink" : names[i]));
    World *world = load_floor_with(scratch, more, "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const WorldImage *image = &world->images[texture_named(world, names[i])];
        assert_int_equal(image->width, widths[i]);
        assert_int_equal(image->height, widths[i] == 17 ? 9 : widths[i]);
    }
    world_free(world);
}

TEST(a_build_lends_the_textures_that_no_wad_has) {
    Scratch *scratch = *state;
    const char *cube = brush(scratch, CUBE, "lab_wall");
    scratch_copy(scratch, "maps/test.bsp", "tests/data/lab29.bsp");
    World *world = load_floor_with(scratch, cube, "");
    assert_string_equal((const char *)world->images[texture_named(world, "lab_wall")].miptex, "lab_wall");
    world_free(world);
    world = load_floor_with(scratch, TEXT(scratch, "\"_family\" \"goldsrc\"\n%s", cube), "");
    assert_null(world->images[texture_named(world, "lab_wall")].miptex);
    world_free(world);
}

TEST(of_faces_in_one_plane_the_later_wins_and_the_world_beats_detail) {
    Scratch *scratch = *state;
    const char *mats = TEXT(scratch, "%s%s%s", brush(scratch, BOX(0, 0, -8, 64, 64, 0), "first"),
                            brush(scratch, BOX(32, 0, -8, 96, 64, 0), "second"),
                            brush(scratch, BOX(-64, 0, -8, 8, 64, 0), "skip"));
    World *world = load_floor_with(
        scratch, mats, entity(scratch, "func_detail", brush(scratch, BOX(0, 0, -8, 200, 64, 0), "detail")));
    assert_near(area_of(world, "first"), 32 * 64, 0);
    assert_near(area_of(world, "second"), 64 * 64, 0);
    assert_near(area_of(world, "detail"), 0, 0);
    assert_near(floor_area_of(world, "floor"), 512 * 512 - 96 * 64, 0);
    assert_string_equal(texture_under(world, v3(4, 9, 9)), "first");
    assert_string_equal(texture_under(world, v3(48, 9, 9)), "second");
    assert_string_equal(texture_under(world, v3(-9, 9, 9)), "floor");
    world_free(world);
}

TEST(a_liquid_has_no_faces_within_it) {
    Scratch *scratch = *state;
    World *world =
        load_floor_with(scratch,
                        TEXT(scratch, "%s%s%s", brush(scratch, BOX(0, 0, -8, 40, 64, 32), "*water"),
                             brush(scratch, BOX(30, 0, 0, 64, 64, 32), "*water"),
                             brush(scratch, BOX(0, 0, 32, 64, 64, 64), "*water")),
                        "");
    assert_near(area_of(world, "*water"), 2 * 5 * 64 * 64, 0);
    assert_near(world->map.liquid(&world->map, 0, v3(35, 9, 9), MASK_LIQUID).level, 64, 0);
    world_free(world);
}

TEST(lava_displaces_water) {
    Scratch *scratch = *state;
    World *world = load_floor_with(scratch,
                                   TEXT(scratch, "%s%s", brush(scratch, CUBE, "*lava"),
                                        brush(scratch, BOX(-99, 0, 0, 99, 64, 64), "*water")),
                                   "");
    assert_int_equal(contents_of(world, IN_CUBE), CONTENTS_LAVA);
    assert_int_equal(contents_of(world, v3(80, 32, 32)), CONTENTS_WATER);
    assert_string_equal(
        world->map.textures[world->map.liquid(&world->map, 0, v3(80, 32, 32), MASK_LIQUID).texture].name,
        "*water");
    world_free(world);
}

TEST(a_side_may_have_128_corners) {
    Scratch *scratch = *state;
    for (int corners = 128; corners <= 140; corners += 12) {
        const char *sides =
            "( 0 0 9 ) ( 0 1 9 ) ( 1 0 9 ) top 0 0 0 1 1\n( 0 0 1 ) ( 1 0 1 ) ( 0 1 1 ) a 0 0 0 1 1\n";
        for (int i = 0; i < corners; i++) {
            Axes axes = angles_axes(v3(0, 360 * (float)i / (float)corners, 0));
            Vec3 at = v3_scale(axes.x, 200), next = v3_along(at, axes.y, 9);
            sides = TEXT(scratch, "%s( %f %f 0 ) ( %f %f 9 ) ( %f %f 0 ) a 0 0 0 1 1\n", sides, at.x, at.y,
                         at.x, at.y, next.x, next.y);
        }
        const char *text =
            entity(scratch, "worldspawn", TEXT(scratch, "{\n%s}\n%s", sides, brush(scratch, FLOOR, "a")));
        World *world = try_source(scratch, text, strlen(text));
        assert_near(area_of(world, "top"), corners == 128 ? 128 * 200 * 200 * tanf(PI / 128) : 0, 1);
        if (corners > 128)
            assert_contains(scratch_expect(scratch, "bad-brush")->message, "limit of 128 corners");
        world_free(world);
    }
}

TEST(groups_and_detail_are_part_of_the_world) {
    static const struct {
        const char *class;
        bool blocks, hides;
    } kinds[] = {{"func_group", true, true},
                 {"func_detail", true, true},
                 {"func_detail_wall", true, true},
                 {"func_detail_fence", true, false},
                 {"func_detail_illusionary", false, false}};
    Scratch *scratch = *state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        World *world =
            load_floor_with(scratch, "", entity(scratch, kinds[i].class, brush(scratch, CUBE, "stone")));
        assert_int_equal(world->map.model_count, 1);
        assert_int_equal(entities_of(scratch, world).count, 1);
        assert_int_equal(contents_of(world, IN_CUBE) & MASK_PLAYER, kinds[i].blocks ? CONTENTS_SOLID : 0);
        assert_near(area_of(world, "stone"), 5 * 64 * 64, 0);
        assert_near(floor_area_of(world, "floor"), 512 * 512 - kinds[i].hides * 64 * 64, 0);
        world_free(world);
    }
}

TEST(a_layer_that_is_omitted_takes_all_that_is_in_it) {
    Scratch *scratch = *state;
    const char *cube = brush(scratch, CUBE, "stone");
    for (int omits = 0; omits < 2; omits++) {
        World *world = load_floor_with(
            scratch, "",
            TEXT(scratch, "%s%s%s%s",
                 entity(scratch, "func_door", TEXT(scratch, "\"_tb_group\" \"8\"\n%s", cube)),
                 entity(scratch, "func_group",
                        TEXT(scratch,
                             "\"_tb_type\" \"_tb_layer\"\n\"_tb_id\" \"7\"\n\"_tb_layer_omit_from_export\" "
                             "\"%d\"\n",
                             omits)),
                 entity(scratch, "func_group",
                        TEXT(scratch,
                             "\"_tb_type\" \"_tb_group\"\n\"_tb_id\" \"8\"\n\"_tb_layer\" \"7\"\n"
                             "\"_tb_linked_group_id\" \"{1}\"\n\"_tb_transformation\" \"1 0 0 99 0 1 0 0 0 0 "
                             "1 0 0 0 0 1\"\n%s",
                             cube)),
                 START));
        assert_int_equal(world->map.model_count, omits ? 1 : 2);
        assert_int_equal(entities_of(scratch, world).count, omits ? 2 : 3);
        assert_int_equal(contents_of(world, IN_CUBE), omits ? 0 : CONTENTS_SOLID);
        world_free(world);
    }
}

TEST(a_model_is_built_about_its_origin_brush_and_keeps_its_texture) {
    Scratch *scratch = *state;
    const char *cube = brush(scratch, CUBE, "stone");
    World *world = load_floor_with(
        scratch, "",
        TEXT(scratch, "%s%s%s%s",
             entity(scratch, "func_door_rotating",
                    TEXT(scratch, "\"targetname\" \"door\"\n%s%s", cube,
                         brush(scratch, BOX(4, 4, 4, 12, 13, 12), "origin"))),
             entity(scratch, "rotate_object", TEXT(scratch, "\"target\" \"hub\"\n%s", cube)),
             entity(scratch, "info_rotate", "\"targetname\" \"hub\"\n\"origin\" \"8 8.5 8\"\n"),
             entity(scratch, "func_wall", "\"zhlt_usemodel\" \"door\"\n")));
    EntityList list = entities_of(scratch, world);
    for (uint32_t model = 1; model <= 2; model++) {
        assert_string_equal(entity_keys_text(&list.entities[model], "origin"), "8 8.5 8");
        expect_box(world->map.models[model].bounds, BOX(-8, -8.5F, -8, 56, 55.5F, 56));
        assert_int_equal(world->models[model].face_count, 6);
        const WorldVertex *corner =
            &world->vertices[world->faces[world->models[model].first_face].first_vertex];
        assert_near(remainderf(corner->texture[0], 1), 0, 1e-6);
    }
    assert_string_equal(entity_keys_text(&list.entities[4], "model"), "*1");
    world_free(world);
}

TEST(a_misc_model_rides_on_the_brush_entity_that_it_targets) {
    Scratch *scratch = *state;
    World *world = load_floor_with(
        scratch, "\"_family\" \"quake3\"\n",
        TEXT(scratch, "%s%s", entity(scratch, "misc_model", "\"target\" \"fan\"\n"),
             entity(scratch, "func_rotating",
                    TEXT(scratch, "\"targetname\" \"fan\"\n%s", brush(scratch, CUBE, "stone")))));
    assert_string_equal(entity_keys_text(&entities_of(scratch, world).entities[1], "parentname"), "fan");
    world_free(world);
}

TEST(the_outside_is_dropped_only_if_no_entity_can_reach_it) {
    Scratch *scratch = *state;
    const char *walls = room_around(scratch, BOX(-128, -128, 0, 128, 128, 256), "wall");
    const char *sealed = entity(scratch, "worldspawn", walls);
    const struct {
        const char *text;
        bool is_sealed;
    } cases[] = {
        {TEXT(scratch, "%s" START, sealed), true},
        {TEXT(scratch, "%s" START "%s", sealed, entity(scratch, "light", "\"origin\" \"0 0 272\"\n")), true},
        {sealed, false},
        {TEXT(scratch, "%s" START "%s", sealed, entity(scratch, "light", "\"origin\" \"500 0 0\"\n")), false},
        {TEXT(scratch, "%s%s" START, entity(scratch, "worldspawn", ""),
              entity(scratch, "func_detail", walls)),
         false},
        {TEXT(scratch, "%s" START,
              entity(scratch, "worldspawn",
                     TEXT(scratch, "%s%s", brush(scratch, BOX(-144, -128, 0.1F, -128, 128, 256), "wall"),
                          strstr(walls, "}\n") + 2))),
         false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        World *world = load_source(scratch, cases[i].text);
        require((area_of(world, "wall") == 6 * 256 * 256) == cases[i].is_sealed, "case %zu", i);
        assert_int_equal(world->map.models[0].polygon_count == 6, cases[i].is_sealed);
        assert_int_equal(contents_of(world, v3(900, 0, 0)), cases[i].is_sealed ? CONTENTS_SOLID : 0);
        assert_int_equal(contents_of(world, v3(0, 0, 0)), 0);
        world_free(world);
    }
}

static World *load_crowded_floor(Scratch *scratch, int side) {
    Bytes text = {0};
    for (int i = 0; i < side * side; i++) {
        int column = i % side, row = i / side;
        Vec3 at = v3((float)column, (float)row + (float)(column % 3) / 4, 0);
        at = v3_add(v3_scale(at, 500.0F / (float)side), v3(-250, -250, 0));
        const char *box = brush(scratch, bounds_around(at, v3_splat(2)), "box");
        bytes_add(&text, box, strlen(box));
    }
    bytes_add_zeros(&text, 1);
    World *world = load_floor_with(scratch, (const char *)text.items, "");
    ARRAY_FREE(text);
    return world;
}

TEST(a_crowded_floor_is_cut_into_few_faces_in_short_lists) {
    World *world = load_crowded_floor(*state, 30);
    assert_near(floor_area_of(world, "floor"), 512 * 512 - 900 * 16, 15); /* A box has 16. */
    ;
    assert_in_range(world->face_count, 900 * 6, 900 * 9);
    for (size_t i = 0; i < world->leaf_count; i++)
        assert_in_range(world->leaves[i].face_count, 0, 64);
    const WorldLeaf *leaf = &world->leaves[world_find_leaf(world, v3(7, 9, 0.03F))];
    size_t floors = 0;
    for (uint32_t i = 0; i < leaf->face_count; i++)
        floors += bounds_contain(world->faces[world->leaf_faces[leaf->first_face + i]].bounds,
                                 BOX(7, 9, 0, 7, 9, 0));
    assert_int_equal(floors, 1);
    world_free(world);
}

static Vec3 corner_after(const World *world, const WorldFace *face, uint32_t corner) {
    return world->vertices[face->first_vertex + (corner + 1) % face->vertex_count].position;
}

static bool has_edge(const World *world, Vec3 from, Vec3 to) {
    for (const WorldFace *face = world->faces; face < world->faces + world->face_count; face++)
        for (uint32_t i = 0; i < face->vertex_count; i++)
            if (v3_distance(corner_after(world, face, i), from) < 0.001F &&
                v3_distance(corner_after(world, face, i + 1), to) < 0.001F)
                return true;
    return false;
}

TEST(faces_meet_corner_to_corner_and_have_no_flat_triangles) {
    World *world = load_crowded_floor(*state, 4);
    for (const uint32_t *corners = world->indices; corners < world->indices + world->index_count;
         corners += 3) {
        const WorldVertex *first = &world->vertices[corners[0]];
        Vec3 twice_area = v3_cross(v3_sub(world->vertices[corners[1]].position, first->position),
                                   v3_sub(world->vertices[corners[2]].position, first->position));
        assert_true(v3_dot(twice_area, first->normal) > 1);
    }
    for (const WorldFace *face = world->faces; face < world->faces + world->face_count; face++)
        for (uint32_t i = 0; i < face->vertex_count; i++)
            assert_true(has_edge(world, corner_after(world, face, i + 1), corner_after(world, face, i)));
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOURCE_TEST(a_textures_name_says_what_its_brush_is),
        SOURCE_TEST(a_brush_with_no_texture_is_solid_but_not_drawn_and_gets_a_warning),
        SOURCE_TEST(a_shader_says_what_its_brush_is),
        SOURCE_TEST(quake_2s_flags_say_what_its_brush_is),
        SOURCE_TEST(sizes_come_from_wads_and_loose_images),
        SOURCE_TEST(a_build_lends_the_textures_that_no_wad_has),
        SOURCE_TEST(of_faces_in_one_plane_the_later_wins_and_the_world_beats_detail),
        SOURCE_TEST(a_liquid_has_no_faces_within_it),
        SOURCE_TEST(lava_displaces_water),
        SOURCE_TEST(a_side_may_have_128_corners),
        SOURCE_TEST(groups_and_detail_are_part_of_the_world),
        SOURCE_TEST(a_layer_that_is_omitted_takes_all_that_is_in_it),
        SOURCE_TEST(a_model_is_built_about_its_origin_brush_and_keeps_its_texture),
        SOURCE_TEST(a_misc_model_rides_on_the_brush_entity_that_it_targets),
        SOURCE_TEST(the_outside_is_dropped_only_if_no_entity_can_reach_it),
        SOURCE_TEST(a_crowded_floor_is_cut_into_few_faces_in_short_lists),
        SOURCE_TEST(faces_meet_corner_to_corner_and_have_no_flat_triangles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
