/* The text of a .map: its forms, the ways in which editors save it, and what is wrong with it. */
#include "tests/world/sources.h"

#define SLAB BOX(0, 0, -16, 128, 64, 0)
#define UPRIGHT v3(0, 0, 0)

static const char arch[] = "{\npatchDef2\n{\nbase/arch\n( 3 3 0 0 0 )\n(\n"
                           "( ( 0 0 0 0 0 ) ( 0 32 0 0 0.5 ) ( 0 64 0 0 1 ) )\n"
                           "( ( 64 0 64 1 0 ) ( 64 32 64 1 0.5 ) ( 64 64 64 1 1 ) )\n"
                           "( ( 128 0 0 2 0 ) ( 128 32 0 2 0.5 ) ( 128 64 0 2 1 ) )\n)\n}\n}\n";

static const char *replaced(Scratch *scratch, const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    return at ? TEXT(scratch, "%.*s%s%s", (int)(at - text), text, new,
                     replaced(scratch, at + strlen(old), old, new))
              : text;
}

static const char *primitive(Scratch *scratch, Bounds box, const char *rest) {
    return TEXT(scratch, "{\nbrushDef\n%s}\n", turned_brush(scratch, box, UPRIGHT, rest));
}

/* Checks the texture coordinates of a corner of the face with that normal, in texels. */
static void expect_texels(const World *world, Vec3 corner, Vec3 normal, float s, float t) {
    size_t found = 0;
    for (const WorldVertex *vertex = world->vertices; vertex < world->vertices + world->vertex_count;
         vertex++) {
        if (v3_distance(vertex->position, corner) > 0.01F || v3_dot(vertex->normal, normal) < 0.99F)
            continue;
        assert_near(vertex->texture[0] * 64, s, 0.01);
        assert_near(vertex->texture[1] * 64, t, 0.01);
        found++;
    }
    assert_int_equal(found, 1);
}

static void expect_slab(World *world) {
    assert_int_equal(world->face_count, 6);
    assert_near(world->map.textures[world->faces[0].texture].area, 2 * (128 * 64 + 128 * 16 + 64 * 16), 0);
    expect_box(world->map.models[0].bounds, SLAB);
    assert_true(world->is_source && !world->is_lit);
    world_free(world);
}

TEST(each_form_gives_the_same_brush_and_texture) {
    Scratch *scratch = *state;
    const char *forms[] = {
        turned_brush(scratch, SLAB, UPRIGHT, "stone 8 4 90 2 0.5"),
        turned_brush(scratch, SLAB, UPRIGHT, "stone 8 4 90 2 0.5 -1"),
        turned_brush(scratch, SLAB, UPRIGHT, "stone 8 4 90 2 0.5 134217728 0 0"),
        turned_brush(scratch, SLAB, UPRIGHT, "stone [ 0 1 0 8 ] [ 1 0 0 4 ] 90 2 0.5"),
        turned_brush(scratch, SLAB, UPRIGHT, "stone [0 1 -0 8e0] [1 0 6.1e-017 4] 0 2 .5 0 0 0"),
        primitive(scratch, SLAB, "( ( 0.0078125 0 0.125 ) ( 0 0.03125 0.0625 ) ) stone 0 0 0")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        World *world = load_source(scratch, entity(scratch, "worldspawn", forms[i]));
        expect_texels(world, v3(128, 64, 0), v3(0, 0, 1), 64 * 0.5F + 8, 128 * 2 + 4);
        expect_slab(world);
    }
}

TEST(walls_have_their_textures_upright) {
    Scratch *scratch = *state;
    World *world = load_source(scratch, entity(scratch, "worldspawn", brush(scratch, SLAB, "stone")));
    expect_texels(world, v3(128, 64, -16), v3(1, 0, 0), 64, 16);
    expect_texels(world, v3(128, 64, -16), v3(0, 1, 0), 128, 16);
    world_free(world);
    world =
        load_source(scratch, entity(scratch, "worldspawn",
                                    primitive(scratch, SLAB, "( ( 0.015625 0 0 ) ( 0 0.015625 0 ) ) stone")));
    expect_texels(world, v3(128, 64, -16), v3(1, 0, 0), 64, 16);
    expect_texels(world, v3(128, 64, -16), v3(0, 1, 0), -128, 16);
    world_free(world);
    world = load_source(scratch, entity(scratch, "worldspawn",
                                        turned_brush(scratch, SLAB, UPRIGHT, "stone 0 0 0 1 1 //TX1")));
    expect_texels(world, v3(128, 64, 0), v3(0, 0, 1), 128, -128);
    world_free(world);
    world = load_source(scratch,
                        entity(scratch, "worldspawn",
                               turned_brush(scratch, SLAB, UPRIGHT, "stone [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1")));
    expect_texels(world, v3(128, 64, -16), v3(1, 0, 0), 64, 16);
    world_free(world);
}

TEST(a_texture_may_have_any_name) {
    static const char *const names[][2] = {
        {"{grate", "{grate"},   {"+0~lamp", "+0~lamp"},       {"{", "{"},
        {"(a)[b]}", "(a)[b]}"}, {"\"old wall\"", "old wall"}, {";1", ";1"},
        {"128", "128"},         {"caf\xE9", "caf\xC3\xA9"},   {"a/*/b", "a/*/b"}};
    Scratch *scratch = *state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        World *world = load_source(scratch, entity(scratch, "worldspawn", brush(scratch, SLAB, names[i][0])));
        assert_string_equal(world->map.textures[0].name, names[i][1]);
        expect_slab(world);
    }
}

TEST(the_way_of_saving_changes_nothing) {
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"\n", " "},
                                             {" ", "\t"},
                                             {"( ", "("},
                                             {" ) ", ")  "},
                                             {"}\n}", "}}"},
                                             {"\n{\n", "\n// brush { 0\n; it's \"old\n{ /* } */\n"},
                                             {"{\n\"class", "\xEF\xBB\xBF{\"class"}};
    Scratch *scratch = *state;
    const char *clean = entity(scratch, "worldspawn", brush(scratch, SLAB, "stone"));
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        expect_slab(load_source(scratch, replaced(scratch, clean, changes[i][0], changes[i][1])));
}

TEST(each_kind_of_patch_gives_the_same_curve) {
    Scratch *scratch = *state;
    const char *fixed = replaced(scratch, replaced(scratch, arch, "Def2", "Def3"), "3 3 0", "3 3 4 4 0");
    const char *kinds[] = {
        arch, replaced(scratch, fixed, "base/arch", "\"textures/base/arch\""),
        replaced(scratch, replaced(scratch, arch, "Def2", "DefWS"), "0.5 )", "0.5 1 1 1 1 )")};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        World *world = load_source(scratch, entity(scratch, "worldspawn", kinds[i]));
        assert_int_equal(world->map.family, MAP_QUAKE3);
        assert_string_equal(texture_under(world, v3(60, 20, 100)), "textures/base/arch");
        assert_near(world->faces[0].bounds.max.z, 32, 0.01);
        expect_texels(world, v3(64, 64, 32), v3(0, 0, 1), 64, 64);
        world_free(world);
    }
}

TEST(keys_keep_their_text_and_their_places) {
    Scratch *scratch = *state;
    const char *slab = brush(scratch, SLAB, "stone");
    World *world = load_source(
        scratch,
        TEXT(
            scratch, "// Format: Standard\n%s%s",
            entity(scratch, "worldspawn", TEXT(scratch, "\"wad\" \"c:\\new\\a.wad;c:\\new\\\"\n%s", slab)),
            entity(scratch, "func_button",
                   TEXT(scratch,
                        "\"OnPressed\" \"a,Open\"\n%s  \"OnPressed\"  \"\\\"b\\\" // {\"\n\"model\" \"*9\"\n",
                        slab))));
    EntityList list = entity_text_parse(&scratch->arena, world->map.entity_text, "", 9, (DiagnosticSink){0});
    assert_int_equal(list.count, 2);
    assert_contains(entity_keys_text(&world->worldspawn, "wad"), "c:\\new\\a.wad;c:\\new\\");
    const EntityKeys *button = &list.entities[1];
    assert_int_equal(button->place.line, 14);
    assert_int_equal(button->count, 4);
    assert_string_equal(entity_keys_text(button, "model"), "*1");
    assert_string_equal(button->keys[2].value, "a,Open");
    assert_string_equal(button->keys[3].value, "\\\"b\\\" // {");
    assert_int_equal(button->keys[3].place.line, 25);
    assert_int_equal(button->keys[3].place.column, 16);
    world_free(world);
}

TEST(a_bad_brush_or_patch_is_named_and_passed_over) {
    Scratch *scratch = *state;
    const char *good = brush(scratch, SLAB, "stone"),
               *other = brush(scratch, BOX(1, 1, 8, 9, 9, 12), "stone");
    const struct {
        const char *text, *cause;
        int line;
    } bad[] = {{"{\n}\n", "fewer than four sides", 3},
               {"{\n( 0 0 0 ) ( 0 0 0 ) ( 0 0 0 ) stone 0 0 0 1 1\n}\n", "in one line", 3},
               {replaced(scratch, other, "( 1 1 12 ) ( 1 9 12 ) ( 9 1 12 ) stone 0 0 0 1 1\n", ""),
                "do not close it", 3},
               {replaced(scratch, other, "( 1 1 12 ) ( 1 9 12 ) ( 9 1 12 )", "( 1 1 0 ) ( 1 9 0 ) ( 9 1 0 )"),
                "no space", 3},
               {brush(scratch, BOX(0, 0, 8, 2e6F, 9, 12), "stone"), "limit of 1048576", 3},
               {replaced(scratch, other, "( 9 1 8 ) ( 9 1 12 )", "( 9 1 8 ) ( nan 1 12 )"),
                "a number, not 'nan'", 5},
               {replaced(scratch, other, "stone 0 0 0 1 1", "{grate 0 0"), "a number, not '('", 5},
               {brush(scratch, SLAB, TEXT(scratch, "%0256d", 0)), "limit of 255 bytes", 4},
               {"{\nterrainDef\n{\n1 2\n}\n}\n", "not 'terrainDef'", 4},
               {replaced(scratch, arch, "( 3 3 ", "( 4 3 "), "must be odd", 8},
               {replaced(scratch, arch, "( 3 3 ", "( 5 3 "), "expected (", 12}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const char *text = entity(scratch, "worldspawn", TEXT(scratch, "%s%s", bad[i].text, good));
        World *world = try_source(scratch, text, strlen(text));
        const Diagnostic *said = scratch_expect(scratch, strstr(text, "patch") ? "bad-patch" : "bad-brush");
        assert_contains(said->message, bad[i].cause);
        assert_int_equal(said->severity, SEVERITY_WARNING);
        assert_string_equal(said->place.file, "maps/test.map");
        assert_int_equal(said->place.line, bad[i].line);
        expect_slab(world);
    }
}

/* Only a cut just after an entity leaves a file that could be whole. */
TEST(a_file_that_is_cut_anywhere_is_refused) {
    Scratch *scratch = *state;
    const char *first =
        entity(scratch, "worldspawn", TEXT(scratch, "// brush 0\n%s%s", brush(scratch, SLAB, "{a"), arch));
    const char *text =
        TEXT(scratch, "// entity 0\n%s// entity 1\n%s", first, entity(scratch, "light", "\"a\" \"}\"\n"));
    size_t size = strlen(text), between = strlen("// entity 0\n") + strlen(first);
    char *zeroed = ARENA_NEW(&scratch->arena, char, size + 8);
    for (size_t cut = 0; cut < size - 1; cut++) {
        World *world = try_source(scratch, text, cut);
        require(!world == (cut != between && cut != between - 1), "the cut at byte %zu", cut);
        require(world || scratch_find(scratch, "unfinished-map") || scratch_find(scratch, "bad-map"),
                "nothing is said at %zu", cut);
        assert_null(scratch_find(scratch, "bad-brush"));
        world_free(world);
        assert_null(try_source(scratch, memcpy(zeroed, text, cut), size + 8));
        assert_contains(scratch_expect(scratch, "unfinished-map")->message, "zero bytes");
    }
}

TEST(other_kinds_of_file_are_refused_by_name) {
    static const char *const files[][2] = {
        {"versioninfo\n{\n\"editorversion\" \"400\"\n}\n", "VMF"},
        {"Version 2\n// entity 0\n{\n}\n", "Doom 3"},
        {"{\n\"classname\" \"worldspawn\"\n{\nbrushDef3\n{\n}\n}\n}\n", "Doom 3's brushDef3"},
        {"\xCD\xCC\x0C\x40RMF\1", "RMF"},
        {"{\n\"classname\" \"light\"\n}\n", "must be the worldspawn"},
        {"{\n\"classname\" \"worldspawn\"\n}\n", "no brushes"},
        {"{\n\"classname\" \"worldspawn\"\n( 0 0 0 )\n}\n}\n", "a { is missing"},
        {"{\n\"classname\" \"worldspawn\"\n}\n}\n", "expected the { of an entity"}};
    Scratch *scratch = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_null(try_source(scratch, files[i][0], strlen(files[i][0])));
        assert_int_equal(scratch->log.entries.count, 1);
        assert_contains(scratch->log.entries.items[0].message, files[i][1]);
    }
}

TEST(the_family_follows_the_key_the_header_the_form_or_the_textures) {
    static const struct {
        const char *header, *keys, *side;
        MapFamily family;
    } cases[] = {{"", "", "stone 0 0 0 1 1", MAP_QUAKE},
                 {"", "", "stone [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1", MAP_GOLDSRC},
                 {"", "", "*water [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1", MAP_QUAKE},
                 {"", "", "!water 0 0 0 1 1", MAP_GOLDSRC},
                 {"", "", "base/stone 0 0 0 1 1 0 0 0", MAP_QUAKE3},
                 {"", "\"wad\" \"\\valve\\halflife.wad\"\n", "stone 0 0 0 1 1", MAP_GOLDSRC},
                 {"", "\"wad\" \"third.wad\"\n", "*water 0 0 0 1 1", MAP_GOLDSRC},
                 {"", "\"wad\" \"gone.wad;second.wad\"\n", "null 0 0 0 1 1", MAP_QUAKE},
                 {"// Game: Half-Life\n", "\"wad\" \"second.wad\"\n", "stone 0 0 0 1 1", MAP_GOLDSRC},
                 {"// Game: Quake 2\n", "", "e1u1/stone 0 0 0 1 1 0 0 0", MAP_QUAKE},
                 {"", "", "e1u1/stone 0 0 0 1 1 0 0 0", MAP_QUAKE},
                 {"// Game: Quake 3\n", "", "stone 0 0 0 1 1", MAP_QUAKE3},
                 {"// Game: Quake 3\n", "\"_family\" \"GoldSrc\"\n", "stone 0 0 0 1 1", MAP_GOLDSRC}};
    Scratch *scratch = *state;
    scratch_copy(scratch, "second.wad", "tests/fuzz/seeds/wad/quake.wad");
    scratch_copy(scratch, "third.wad", "tests/fuzz/seeds/wad/goldsrc.wad");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *body =
            TEXT(scratch, "%s%s", cases[i].keys, turned_brush(scratch, SLAB, UPRIGHT, cases[i].side));
        World *world =
            load_source(scratch, TEXT(scratch, "%s%s", cases[i].header, entity(scratch, "worldspawn", body)));
        require(world->map.family == cases[i].family, "case %zu has the family %d", i, world->map.family);
        assert_near(world->map.player.height[0], cases[i].family == MAP_GOLDSRC ? 72 : 56, 0);
        world_free(world);
    }
    const char *text =
        entity(scratch, "worldspawn", TEXT(scratch, "\"_family\" \"doom\"\n%s", brush(scratch, SLAB, "a")));
    world_free(try_source(scratch, text, strlen(text)));
    assert_int_equal(scratch_expect(scratch, "bad-value")->place.line, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SOURCE_TEST(each_form_gives_the_same_brush_and_texture),
        SOURCE_TEST(walls_have_their_textures_upright),
        SOURCE_TEST(a_texture_may_have_any_name),
        SOURCE_TEST(the_way_of_saving_changes_nothing),
        SOURCE_TEST(each_kind_of_patch_gives_the_same_curve),
        SOURCE_TEST(keys_keep_their_text_and_their_places),
        SOURCE_TEST(a_bad_brush_or_patch_is_named_and_passed_over),
        SOURCE_TEST(a_file_that_is_cut_anywhere_is_refused),
        SOURCE_TEST(other_kinds_of_file_are_refused_by_name),
        SOURCE_TEST(the_family_follows_the_key_the_header_the_form_or_the_textures)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
