/* Damaged maps are refused with a reason, or load into something that is safe to use. */
#include "lib/core/random.h"
#include "tests/support/test.h"
#include "tests/world/maps.h"

enum {
    PLANES = 1,
    TEXTURES,
    VERTICES,
    NODES = 5,
    FACES = 7,
    CLIP_NODES = 9,
    LEAVES,
    EDGES = 12,
    MODELS = 14
};

static void expect_refusal(Bytes *bytes, const char *code, const char *reason) {
    Scratch *scratch = scratch_create();
    assert_null(load_map_bytes(scratch, bytes));
    assert_int_equal(scratch->log.errors, 1);
    assert_string_equal(scratch_expect(scratch, code)->place.file, "maps/test.bsp");
    assert_contains(scratch_expect(scratch, code)->message, reason);
    scratch_destroy(scratch);
    ARRAY_FREE(*bytes);
}

static uint8_t *lump_entry(const Bytes *bytes, size_t lump) {
    return bytes->items + 4 + 8 * lump;
}

TEST(each_fault_is_named) {
    static const struct {
        size_t lump, offset;
        uint32_t value;
        const char *reason;
    } faults[] = {{PLANES, 0, 0x40000000, "normal of length"},
                  {VERTICES, 12, 0x7FC00000, "vertex 1 has the coordinate nan"},
                  {TEXTURES, 0, 9999999, "too short for its 9999999 textures"},
                  {TEXTURES, 8, 9999999, "texture 1 lies outside"},
                  {NODES, 0, 70000, "node 0 refers to plane 70000"},
                  {NODES, 4, 0, "has a cycle"},
                  {CLIP_NODES, 4, 0, "clip node 0 has a cycle"},
                  {FACES, 4, 0x7FFFFFFF, "face 0 refers to face edge"},
                  {LEAVES, 28 + 20, 0xFFFFFFFF, "leaf 1 refers to leaf face"},
                  {EDGES, 4, 0xFFFFFFFF, "refers to vertex 65535"},
                  {MODELS, 36, 5000, "model 0 refers to node 5000"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Bytes bytes = read_test_map("lab30");
        write_u32(bytes.items + read_u32(lump_entry(&bytes, faults[i].lump)) + faults[i].offset,
                  faults[i].value);
        expect_refusal(&bytes, "bad-map", faults[i].reason);
    }
}

TEST(other_files_are_told_apart) {
    static const char *const cases[][2] = {{"VBSP\x14\0\0", "a Source map"},
                                           {"2PSB\0\0\0", "draft of BSP2"},
                                           {"IBSP&\0\0", "a Quake 2 map"},
                                           {"c\0\0\0\0\0\0", "version 99"},
                                           {"// Game: ", "not yet compiled"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes bytes = {0};
        bytes_add(&bytes, cases[i][0], 8);
        expect_refusal(&bytes, "unknown-map-format", cases[i][1]);
    }
    Bytes bytes = read_test_map("lab29");
    write_u32(lump_entry(&bytes, FACES) + 4, 0);
    expect_refusal(&bytes, "unfinished-map", "no faces");
}

TEST(a_file_cut_anywhere_is_refused) {
    for (size_t size = 8; size < 50000; size = size * 3 / 2) {
        Bytes quake = read_test_map("lab2"), quake3 = make_arena(false, "");
        quake.count = quake3.count = size;
        expect_refusal(&quake, "bad-map", "cut short");
        expect_refusal(&quake3, "bad-map", "cut short");
    }
}

/* This makes a chain of nodes that each lead to the next on both sides, all on one plane. */
static Bytes with_chain(int length) {
    Bytes bytes = read_test_map("lab2");
    write_u32(lump_entry(&bytes, NODES), (uint32_t)bytes.count);
    write_u32(lump_entry(&bytes, NODES) + 4, (uint32_t)length * 44);
    for (int i = 1; i <= length; i++) {
        add_words(&bytes, 3, 0, i < length ? i : -1, i < length ? i : -2);
        bytes_add_zeros(&bytes, 32);
    }
    return bytes;
}

TEST(deep_trees_are_refused_by_their_limit) {
    Bytes bytes = with_chain(200000);
    expect_refusal(&bytes, "bad-map", "limit of 1024 levels");
}

TEST(models_cannot_multiply_a_small_file_without_end) {
    Bytes bytes = read_test_map("lab2");
    uint8_t model[64];
    memcpy(model, bytes.items + read_u32(lump_entry(&bytes, MODELS)), sizeof model);
    write_u32(lump_entry(&bytes, MODELS), (uint32_t)bytes.count);
    write_u32(lump_entry(&bytes, MODELS) + 4, 3000 * sizeof model);
    for (int i = 0; i < 3000; i++)
        bytes_add(&bytes, model, sizeof model);
    expect_refusal(&bytes, "map-limit", "limit of");
}

static void use(const World *world, Random *random) {
    const Map *map = world_map(world);
    bool *visible = NEW_ARRAY(bool, world->leaf_count);
    for (int i = 0; i < 40; i++) {
        Vec3 from = v3_scale(random_in_ball(random), 1000), to = v3_scale(random_in_ball(random), 3000);
        uint32_t model = i % 2 ? 0 : random_below(random, (uint32_t)map->model_count);
        Trace box = map->trace(map, model, from, to, v3_splat((float)(i % 3)), MASK_ANY);
        Trace player = map->trace_player(map, model, from, to, i % 4 == 1);
        assert_true(v3_is_finite(box.end) && v3_is_finite(player.end));
        assert_true(box.texture == NO_TEXTURE || box.texture < map->texture_count);
        assert_true(isfinite(map->liquid(map, model, from, MASK_ANY).level));
        assert_true(v3_is_finite(world_light_at(world, from, NULL).ambient));
        world_visible_leaves(world, world_find_leaf(world, from), visible);
    }
    free(visible);
}

TEST(random_damage_is_safe) {
    static const uint32_t words[] = {0,          1,          3,          0xFFFF,     0x7FFFFFFF,
                                     0xFFFFFFFF, 0xFFFFFFFE, 0x3F800000, 0x7F800000, 0x49000000};
    Scratch *scratch = scratch_create();
    Random random = {1};
    Bytes maps[] = {read_test_map("lab30"), read_test_map("lab2"), make_arena(false, ""),
                    make_arena(true, "")};
    int loaded = 0, refused = 0;
    for (size_t round = 0; round < 600; round++) {
        Bytes *bytes = &maps[round % COUNT_OF(maps)];
        const uint8_t *entry = lump_entry(bytes, random_below(&random, 15)) + (round % 4 < 2 ? 0 : 4);
        uint8_t *word = bytes->items + read_u32(entry) + 4 * random_below(&random, read_u32(entry + 4) / 4);
        uint32_t before = read_u32(word);
        write_u32(word, words[random_below(&random, COUNT_OF(words))]);
        World *world = load_map_bytes(scratch, bytes);
        assert_int_equal(scratch->log.errors, world ? 0 : 1);
        if (world)
            use(world, &random);
        ++*(world ? &loaded : &refused);
        world_free(world);
        write_u32(word, before);
    }
    assert_true(loaded > 50 && refused > 50);
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        ARRAY_FREE(maps[i]);
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(other_files_are_told_apart),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(deep_trees_are_refused_by_their_limit),
        cmocka_unit_test(models_cannot_multiply_a_small_file_without_end),
        cmocka_unit_test(random_damage_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
