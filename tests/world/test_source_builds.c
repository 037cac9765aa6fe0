/* Each of the project's sources against what a compiler made of it. */
#include "lib/core/random.h"
#include "tests/world/sources.h"

enum { PROBES = 3000 };

static World *load_file(Scratch *scratch, const char *stem, const char *ending) {
    ContentFile file;
    require(files_read_path(TEXT(scratch, "%s%s", stem, ending), (DiagnosticSink){0}, &file),
            "cannot read %s", stem);
    World *world = world_load(scratch_content(scratch, false), "test", &file);
    files_release(&file);
    scratch_expect_clean(scratch);
    return world;
}

static Vec3 random_point(Random *random, Bounds box) {
    float x = random_between(random, 0, 1), y = random_between(random, 0, 1);
    return v3_add(box.min, v3_mul(bounds_size(box), v3(x, y, random_between(random, 0, 1))));
}

static uint32_t fill_at(const Map *map, uint32_t model, Vec3 point) {
    uint32_t contents = map->contents(map, model, point);
    return contents & MASK_SOLID ? CONTENTS_SOLID : contents & MASK_LIQUID;
}

static const char *name_of(const Map *map, uint32_t texture) {
    return texture == NO_TEXTURE ? "" : map->textures[texture].name;
}

typedef struct Tally {
    int rays, wrong_rays, drops, wrong_drops;
} Tally;

static void probe(const Map *source, const Map *built, uint32_t model, Vec3 start, Vec3 end, Tally *tally) {
    assert_int_equal(fill_at(source, model, start), fill_at(built, model, start));
    if (fill_at(built, model, start) == CONTENTS_SOLID)
        return;
    Trace a = source->trace(source, model, start, end, v3(0, 0, 0), MASK_SOLID);
    Trace b = built->trace(built, model, start, end, v3(0, 0, 0), MASK_SOLID);
    tally->rays++;
    tally->wrong_rays += v3_distance(a.end, b.end) > 0.1F ||
                         !text_equal(name_of(source, a.texture), name_of(built, b.texture));
    end = v3_add(start, v3(0, 0, -2000));
    a = source->trace_player(source, model, start, end, false);
    b = built->trace_player(built, model, start, end, false);
    tally->drops += !b.start_solid;
    tally->wrong_drops += !b.start_solid && (a.start_solid || v3_distance(a.end, b.end) > 0.1F);
}

/* A compiler's clip hulls lack some bevels, so a few of the player's drops end higher in the build. */
static void compare_solids(const Map *source, const Map *built) {
    Random random = {1};
    Tally tally = {0};
    for (uint32_t model = 0; model < built->model_count; model++) {
        Bounds box = bounds_grown(built->models[model].bounds, model ? 8 : 32);
        for (int i = 0; i < (model ? PROBES / 30 : PROBES); i++) {
            Vec3 start = random_point(&random, box);
            probe(source, built, model, start, v3_lerp(start, random_point(&random, box), 2), &tally);
        }
    }
    print_message("%s: %d of %d rays and %d of %d drops differ\n", source->file, tally.wrong_rays, tally.rays,
                  tally.wrong_drops, tally.drops);
    assert_true(tally.rays > PROBES / 4 && tally.drops > PROBES / 4);
    assert_in_range(tally.wrong_rays, 0, tally.rays / 1000);
    assert_in_range(tally.wrong_drops, 0, tally.drops / 200);
}

static void compare_entities(Scratch *scratch, const Map *source, const Map *built) {
    EntityList a =
        entity_text_parse(&scratch->arena, source->entity_text, "", ENTITY_LIMIT, (DiagnosticSink){0});
    EntityList b =
        entity_text_parse(&scratch->arena, built->entity_text, "", ENTITY_LIMIT, (DiagnosticSink){0});
    assert_int_equal(a.count, b.count);
    for (size_t i = 0; i < a.count; i++) {
        assert_string_equal(entity_keys_text(&a.entities[i], "classname"),
                            entity_keys_text(&b.entities[i], "classname"));
        assert_string_equal(entity_keys_text(&a.entities[i], "model"),
                            entity_keys_text(&b.entities[i], "model"));
        Vec3 origins[2] = {0};
        str_to_vec3(str_of(entity_keys_text(&a.entities[i], "origin")), &origins[0]);
        str_to_vec3(str_of(entity_keys_text(&b.entities[i], "origin")), &origins[1]);
        assert_near(v3_distance(origins[0], origins[1]), 0, 0.01);
    }
}

/* `slack` is the share of all the floor that may differ. */
static void compare(Scratch *scratch, const char *stem, const char *ending, double slack) {
    World *source = load_file(scratch, stem, ".map"), *built = load_file(scratch, stem, ending);
    assert_int_equal(source->map.family, built->map.family);
    assert_int_equal(source->map.model_count, built->map.model_count);
    compare_entities(scratch, &source->map, &built->map);
    compare_solids(&source->map, &built->map);
    double whole = 0, differing = 0;
    for (const MapTexture *texture = built->map.textures;
         texture < built->map.textures + built->map.texture_count; texture++) {
        whole += texture->floor_area;
        if (texture->floor_area > 0 && !texture->hidden)
            differing += fabsf(floor_area_of(source, texture->name) - texture->floor_area);
    }
    assert_near(differing / whole, 0, slack);
    world_free(source);
    world_free(built);
}

TEST(the_test_rooms_are_as_their_builds) {
    compare(*state, "tests/data/lab", "30.bsp", 1e-5);
    compare(*state, "tests/data/lab_turned", ".bsp", 1e-5);
    compare(*state, "tests/data/course", ".bsp", 1e-5);
}

/* The compiler keeps the floor that is under a func_detail_wall. */
TEST(the_showcase_is_as_its_build) {
    compare(*state, "maps/showcase", ".bsp", 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {SOURCE_TEST(the_test_rooms_are_as_their_builds),
                                       SOURCE_TEST(the_showcase_is_as_its_build)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
