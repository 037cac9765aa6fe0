/* Holds the bundled props to the real things, in the real game. */
#include "engine/host/models.h"
#include "game/binding/mesh_binding.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tools/modelgen/props.h"

#include <stdio.h>

typedef struct RealProp {
    const char *name;
    double mass; /* kg; docs/models.md says where each is from */
    uint32_t most_pieces;
    int shots; /* This many break it; with 0, none do. */
    const char *surfaces[2];
} RealProp;

static const RealProp real_props[] = {
    {"ball_cork", 1, 1, 0, {"cork"}},
    {"ball_plastic", 4, 1, 0, {"plastic"}},
    {"ball_rubber", 0.55, 1, 0, {"rubber_ball"}},
    {"ball_sponge", 0.17, 1, 0, {"sponge"}},
    {"ball_steel", 33, 1, 0, {"solidmetal"}},
    {"ball_wood", 2.7, 1, 0, {"wood"}},
    {"bar_bronze", 47, 1, 0, {"bronze"}},
    {"bar_glass", 13.5, 1, 0, {"glass"}},
    {"bar_steel", 42, 1, 0, {"solidmetal"}},
    {"bar_wood", 4.9, 1, 0, {"rosewood"}},
    {"barrel", 50, 3, 4, {"wood_barrel", "metal"}},
    {"beam", 21, 1, 0, {"wood_plank"}},
    {"bell", 39, 80, 0, {"bronze", "cast_iron"}},
    {"bottle", 0.5, 6, 1, {"glassbottle", "cork"}},
    {"brick", 2.7, 1, 0, {"brick"}},
    {"bucket", 1.1, 40, 0, {"tinplate", "metal"}},
    {"can", 0.015, 1, 0, {"popcan"}},
    {"carton", 1.5, 1, 0, {"cardboard"}},
    {"chair", 6, 15, 2, {"metal_tube", "wood"}},
    {"cinder_block", 13.2, 16, 3, {"concrete_block"}},
    {"cobble", 10, 1, 0, {"rock"}},
    {"crate", 31, 1, 2, {"wood_crate"}},
    {"explosive_drum", 18, 3, 2, {"metal_barrel"}},
    {"ice_block", 115, 1, 0, {"ice"}},
    {"jar", 6, 3, 1, {"pottery"}},
    {"link", 2.3, 8, 0, {"solidmetal"}},
    {"mallet", 1.4, 3, 0, {"wood"}},
    {"melon", 8, 1, 1, {"watermelon"}},
    {"milk_crate", 1.3, 24, 0, {"plastic_box", "plastic_box"}},
    {"monitor", 17, 1, 3, {"computer"}},
    {"mug", 0.325, 40, 1, {"porcelain"}},
    {"oil_drum", 18, 3, 0, {"metal_barrel"}},
    {"pallet", 25, 24, 2, {"wood_plank"}},
    {"pan", 2.5, 32, 0, {"cast_iron", "wood"}},
    {"plank", 7.3, 1, 1, {"wood_plank"}},
    {"puck", 0.13, 1, 0, {"rubber"}},
    {"rubber_block", 74, 1, 0, {"rubber"}},
    {"skittle", 1.4, 3, 0, {"wood"}},
    {"steel_block", 212, 1, 0, {"solidmetal"}},
    {"table", 34, 15, 4, {"wood"}},
    {"toolbox", 6, 1, 0, {"metal_box"}},
    {"traffic_cone", 3.2, 3, 0, {"plastic_box", "rubber"}},
    {"tyre", 10, 24, 0, {"tyre"}},
};

static int open_folder(void **state) {
    Scratch *scratch = scratch_create();
    scratch_copy(scratch, "maps/lab.map", "tests/data/lab.map");
    scratch_write(scratch, "maps/lab.ent",
                  "{ \"classname\" \"worldspawn\" }\n"
                  "{ \"classname\" \"info_player_start\" \"origin\" \"200 -1000 40\" }\n");
    /* Rules for common words, as mods have them, must leave the props as they are. */
    scratch_write(scratch, "sound/materials_the_mod.txt", "W wood\nY glass\nM *steel*\nW *crate*\n");
    *state = scratch;
    return 0;
}

static int close_folder(void **state) {
    scratch_destroy(*state);
    return 0;
}

TEST(each_has_its_surfaces_and_few_pieces) {
    Scratch *scratch = *state;
    const Content *content = scratch_content(scratch, true);
    ModelStore *store = models_open((ModelStoreDef){.content = content});
    const ModelImport *models = model_store_import(store);
    SurfaceSet *set = surface_set_load(content, NULL, NULL, true);
    MaterialLibrary *materials = material_library_open(content);
    for (const RealProp *real = real_props; real < real_props + COUNT_OF(real_props); real++) {
        ModelRequest request = {.path = arena_format(&scratch->arena, "models/props/%s.glb", real->name)};
        const Mesh *mesh = models->mesh(models->context, models->load(models->context, &request));
        scratch_expect_clean(scratch);
        require(mesh->piece_count <= real->most_pieces, "%s has %u pieces", real->name, mesh->piece_count);
        MeshBinding binding = mesh_bind(&scratch->arena, set, materials, mesh, content->diagnostics);
        assert_int_equal(mesh->material_count, real->surfaces[1] ? 2 : 1);
        for (uint32_t i = 0; i < mesh->material_count; i++)
            assert_string_equal(surface_at(set->table, binding.surfaces[i])->name, real->surfaces[i]);
    }
    material_library_close(materials);
    surface_set_free(set);
    model_store_destroy(store);
}

TEST(every_prop_that_is_made_has_a_row_here) {
    size_t count = 0;
    for (size_t i = 0; i < prop_recipe_count; i++)
        if (text_equal(prop_recipes[i].folder, "models/props")) {
            assert_true(count < COUNT_OF(real_props));
            assert_string_equal(prop_recipes[i].name, real_props[count++].name);
        }
    assert_int_equal(count, COUNT_OF(real_props));
}

/* Spawns each prop in turn with those keys, and runs the script. The player hovers, and aims down at the
 * props' place. Returns the events. */
static const char *run_each(Scratch *scratch, const char *keys, const char *script) {
    const char *text = "noclip; setpos -2 -1000 50; setang 89 0\n";
    for (const RealProp *real = real_props; real < real_props + COUNT_OF(real_props); real++)
        text = arena_format(&scratch->arena,
                            "%sspawn prop_physics targetname its_%s model models/props/%s.glb %s\n%s\n", text,
                            real->name, real->name, keys, script);
    scratch_write(scratch, "run.cfg", text);
    Ran ran = scratch_run(scratch, "$SCUFF sim lab --game \"$GAME\" --exec \"$GAME/run.cfg\"");
    require(ran.status == 0 && !strstr(ran.err, "warning"), "%s", ran.err);
    return ran.out;
}

/* Returns the rest of the text from the next such event of the prop, or NULL. */
static const char *find_event(const char *text, const char *kind, const RealProp *real) {
    char start[128];
    snprintf(start, sizeof start, "\"event\": \"%s\", \"entity\": \"its_%s\"", kind, real->name);
    return strstr(text, start);
}

static Vec3 numbers_after(const char *event, const char *label) {
    assert_contains(event, label);
    char *next = strstr(event, label) + strlen(label);
    float x = strtof(next, &next), y = strtof(next + 1, &next);
    return v3(x, y, strtof(next + 1, NULL));
}

TEST(each_weighs_what_the_real_thing_does_and_comes_to_rest_upright) {
    const char *events =
        run_each(*state, "origin \"0 -1000 4\" angles \"2 20 2\"", "sleep 5; dump its_*; ent_remove its_*");
    for (const RealProp *real = real_props; real < real_props + COUNT_OF(real_props); real++) {
        const char *end = find_event(events, "state", real);
        require(end && find_event(events, "impact", real), "%s did not land", real->name);
        double ratio = numbers_after(end, "\"mass\": ").x / real->mass;
        require(ratio < 1.5 && 1 / ratio < 1.5, "%s weighs %.2f of the real thing", real->name, ratio);
        if (strstr(real->name, "ball_") || text_equal(real->name, "melon"))
            continue; /* It has no upright. */
        Vec3 origin = numbers_after(end, "\"origin\": ["), angles = numbers_after(end, "\"angles\": [");
        require(fabsf(origin.z) < 0.25F && hypotf(angles.x, angles.z) < 1.5F &&
                    str_starts_with(str_of(strstr(end, "\"asleep\"")), "\"asleep\": true"),
                "it is not at rest on the floor: %.300s", end);
    }
}

TEST(those_with_propdata_break_after_a_few_shots) {
    const char *events = run_each(*state, "origin \"0 -1000 0.05\"",
                                  "sleep 0.5; +attack; sleep 0.8; -attack; ent_remove its_*; sleep 6");
    for (const RealProp *real = real_props; real < real_props + COUNT_OF(real_props); real++) {
        const char *broken = find_event(events, "break", real);
        int shots = 0;
        for (const char *shot = events; broken && (shot = find_event(shot + 1, "bullet", real));)
            shots++;
        require(shots == real->shots, "%s broke after %d shots, not %d", real->name, shots, real->shots);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prop_that_is_made_has_a_row_here),
        cmocka_unit_test(each_has_its_surfaces_and_few_pieces),
        cmocka_unit_test(each_weighs_what_the_real_thing_does_and_comes_to_rest_upright),
        cmocka_unit_test(those_with_propdata_break_after_a_few_shots),
    };
    return cmocka_run_group_tests(tests, open_folder, close_folder);
}
