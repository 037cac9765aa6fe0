/* The line that painting writes wins, and changes nothing else; and the guesses of sv_materials_guess. */
#include "game/binding/rule_edit.h"
#include "tests/surface/fixture.h"

#define MAIN_RULES "sound/materials.txt"
#define MAP_RULES "maps/room_materials.txt"
#define ALL_RULES "sound/materials_zz_painted.txt"

static const MeshMaterial materials[] = {{.name = "Material", .image = "atlas.png"},
                                         {.name = "", .image = ""},
                                         {.name = "steel", .image = "pine.png"}};
static const Mesh stool = {.name = "models/stool.glb", .materials = materials, .material_count = 3};
static const Mesh crate = {.name = "models/crate.glb", .materials = materials, .material_count = 3};

/* Commas part the names. */
static void give_textures(SurfaceFixture *f, const char *names) {
    MapTexture *textures = ARENA_NEW(&f->scratch->arena, MapTexture, strlen(names));
    f->map.textures = textures;
    f->map.texture_count = 0;
    f->with_bundled = true;
    for (Str rest = str_of(names), name; str_split(&rest, ",", &name);)
        textures[f->map.texture_count++].name = arena_string(&f->scratch->arena, name);
}

static RuleEdit plan(SurfaceFixture *f, const char *name, const char *surface, PaintScope scope) {
    const Mesh *meshes[] = {&stool, &crate};
    return rule_edit_plan(&f->scratch->arena, &(RuleWish){scratch_content(f->scratch, true),
                                                          &f->map,
                                                          meshes,
                                                          COUNT_OF(meshes),
                                                          {.by_prefix = true},
                                                          name,
                                                          surface,
                                                          scope});
}

/* Saves the edit, and returns the file's text. */
static const char *paint(SurfaceFixture *f, const char *name, const char *surface, PaintScope scope,
                         const char *path) {
    RuleEdit edit = plan(f, name, surface, scope);
    require(!edit.fault, "%s: %s", name, edit.fault);
    assert_string_equal(edit.path, path);
    scratch_write_bytes(f->scratch, path, edit.bytes.text, edit.bytes.length);
    load_surfaces(f, NULL);
    return edit.bytes.text;
}

static const char *names_of(SurfaceFixture *f, const SurfaceId *ids, size_t count) {
    const char *names = "";
    for (size_t i = 0; i < count; i++)
        names = arena_format(&f->scratch->arena, "%s%s%s", names, i ? " " : "",
                             surface_at(f->set->table, ids[i])->name);
    return names;
}

static const char *surfaces(SurfaceFixture *f) {
    return names_of(f, f->set->texture_surfaces, f->set->texture_count);
}

static const char *surfaces_of_mesh(SurfaceFixture *f, const Mesh *mesh) {
    MaterialLibrary *library = material_library_open(scratch_content(f->scratch, true));
    MeshBinding bound = mesh_bind(&f->scratch->arena, f->set, library, mesh, (DiagnosticSink){0});
    material_library_close(library);
    return names_of(f, bound.surfaces, mesh->material_count);
}

SURFACE_TEST(longer_names_and_those_with_the_same_12_characters_stay) {
    give_textures(f, "deck,deck2,elevator_door1,elevator_doorway,unnamed,unnamed2");
    scratch_write(f->scratch, MAIN_RULES, "M dec\nT *deck*\nG ELEVATOR_DOO\n");
    paint(f, "deck", "wood", PAINT_THIS_MAP, MAP_RULES);
    paint(f, "elevator_door1", "glass", PAINT_THIS_MAP, MAP_RULES);
    assert_string_equal(paint(f, "unnamed", "ice", PAINT_THIS_MAP, MAP_RULES),
                        "wood deck only\nglass elevator_door1 only\nice unnamed only\n");
    assert_string_equal(surfaces(f), "wood metal glass metalgrate ice default");
    scratch_expect_clean(f->scratch);
}

SURFACE_TEST(frames_go_together_and_marks_apart) {
    give_textures(f, "+0fan,+Afan,-1fan,fan,{fan,!fan,+0{fan,+0+1fan");
    assert_string_equal(paint(f, "+0fan", "ice", PAINT_THIS_MAP, MAP_RULES), "ice fan only\n");
    paint(f, "{fan", "sand", PAINT_THIS_MAP, MAP_RULES);
    paint(f, "+0+1fan", "mud", PAINT_THIS_MAP, MAP_RULES);
    assert_string_equal(surfaces(f), "ice ice ice ice sand default sand mud");
}

SURFACE_TEST(any_name_can_be_painted) {
    give_textures(f, "a b,a\"b,a*,a//b,/*a,#a,;a,a\nW ab,a\xE9,\xE2\x80\x9C"
                     "a,a\xC2\xA0,*a,only, a,ab");
    scratch_write(f->scratch, "scripts/surfaceproperties/a.txt", "\"wet moss\" { friction 0.2 }");
    const char *all = "";
    for (size_t i = 0; i + 1 < f->map.texture_count; i++) {
        paint(f, f->map.textures[i].name, "wet moss", PAINT_THIS_MAP, MAP_RULES);
        all = arena_format(&f->scratch->arena, "%swet moss ", all);
    }
    assert_string_equal(surfaces(f), arena_format(&f->scratch->arena, "%sdefault", all));
    scratch_expect_clean(f->scratch);
}

SURFACE_TEST(a_line_for_the_name_is_changed_where_it_stands) {
    give_textures(f, "deck,hull,hull2");
    scratch_write(f->scratch, MAP_RULES, "// mine\r\n  \"M\"\tDECK // keep\r\nM hull\r\n");
    assert_string_equal(paint(f, "deck", "wood", PAINT_THIS_MAP, MAP_RULES),
                        "// mine\r\n  wood\tDECK // keep\r\nM hull\r\n");
    assert_true(plan(f, "deck", "wood", PAINT_THIS_MAP).is_needless);
    paint(f, "hull", "ice", PAINT_THIS_MAP, MAP_RULES); /* hull2 hangs on that line. */
    assert_string_equal(paint(f, "hull", "sand", PAINT_THIS_MAP, MAP_RULES),
                        "// mine\r\n  wood\tDECK // keep\r\nM hull\r\nsand hull only\r\n");
    assert_string_equal(surfaces(f), "wood sand metal");
}

SURFACE_TEST(a_rule_for_all_maps_goes_where_it_wins) {
    give_textures(f, "deck,hull,mast");
    scratch_write(f->scratch, "sound/materials_a.txt", "M deck\n");
    scratch_write(f->scratch, "sound/materials_zzz.txt", "M hull\n");
    scratch_write(f->scratch, MAP_RULES, "\nM mast\n");
    assert_string_equal(paint(f, "deck", "wood", PAINT_ALL_MAPS, ALL_RULES), "wood deck only\n");
    assert_string_equal(paint(f, "hull", "ice", PAINT_ALL_MAPS, "sound/materials_zzz.txt"),
                        "M hull\nice hull only\n");
    assert_contains(plan(f, "mast", "sand", PAINT_ALL_MAPS).fault,
                    "rule 'M mast', at room_materials.txt:2, outranks");
    assert_string_equal(paint(f, "mast", "metal", PAINT_ALL_MAPS, ALL_RULES),
                        "wood deck only\nmetal mast only\n");
    assert_string_equal(surfaces(f), "wood ice metal");
}

SURFACE_TEST(a_rule_that_would_not_win_is_refused) {
    give_textures(f, arena_format(&f->scratch->arena, "deck,hull,%0300d", 1));
    scratch_write(f->scratch, "textures/deck.mat", "{ surfaceprop metal }");
    assert_contains(plan(f, "deck", "wood", PAINT_THIS_MAP).fault,
                    "surfaceprop metal, at deck.mat:1, outranks all rules");
    assert_contains(plan(f, f->map.textures[2].name, "wood", PAINT_THIS_MAP).fault, "limit of 255 bytes");
    scratch_write(f->scratch, MAP_RULES, "/* never closed\n");
    assert_contains(plan(f, "hull", "wood", PAINT_THIS_MAP).fault, "open comment");
}

SURFACE_TEST(a_material_is_painted_on_its_own_model_only) {
    give_textures(f, "stool,Material");
    scratch_write(f->scratch, MAIN_RULES, "M steel\n");
    paint(f, "stool", "mud", PAINT_THIS_MAP, MAP_RULES);
    paint(f, "Material", "mud", PAINT_THIS_MAP, MAP_RULES);
    paint(f, "models/stool.glb:Material", "cork", PAINT_ALL_MAPS, ALL_RULES);
    paint(f, "models/crate.glb:2", "sand", PAINT_ALL_MAPS, ALL_RULES);
    paint(f, "models/crate.glb:steel", "ice", PAINT_THIS_MAP, MAP_RULES);
    assert_string_equal(surfaces_of_mesh(f, &stool), "cork default metal");
    assert_string_equal(surfaces_of_mesh(f, &crate), "default sand ice");
}

SURFACE_TEST(guesses_cover_only_what_a_game_leaves_out) {
    give_textures(f, "Wood01,daank_grass,wood_trim,metal_old,doorway,c1a0_w1");
    scratch_write(f->scratch, MAIN_RULES, "T WOOD_TRIM\nD m*_old\nW pine\n");
    load_surfaces(f, NULL);
    assert_string_equal(surfaces(f), "default default tile dirt default default");
    surface_set_free(f->set);
    f->set = surface_set_load_with(scratch_content(f->scratch, true), &f->map, NULL,
                                   (RuleSettings){true, .guesses = true});
    assert_string_equal(surfaces(f), "wood grass tile dirt default default");
    assert_int_equal(f->set->bindings[0].kind, BOUND_BY_GUESS);
    assert_int_equal(f->set->bindings[4].kind, BOUND_BY_DEFAULT);
    /* The game's rule for the image comes before a guess from the material's name. */
    assert_string_equal(surfaces_of_mesh(f, &crate), "wood_crate wood_crate wood");
}

int main(void) {
    const struct CMUnitTest tests[] = {surface_test(longer_names_and_those_with_the_same_12_characters_stay),
                                       surface_test(frames_go_together_and_marks_apart),
                                       surface_test(any_name_can_be_painted),
                                       surface_test(a_line_for_the_name_is_changed_where_it_stands),
                                       surface_test(a_rule_for_all_maps_goes_where_it_wins),
                                       surface_test(a_rule_that_would_not_win_is_refused),
                                       surface_test(a_material_is_painted_on_its_own_model_only),
                                       surface_test(guesses_cover_only_what_a_game_leaves_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
