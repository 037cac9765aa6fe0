/* What `make textures` and `make maps` left in the repository, against their sources. */
#include "engine/render/miptex.h"
#include "engine/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tools/texgen/catalog.h"

#include <stdio.h>

static ContentFile read_map_file(const Content *content, const char *map, const char *ending) {
    char path[64];
    snprintf(path, sizeof path, "maps/%s.%s", map, ending);
    ContentFile file;
    require(content->read(content->context, path, CONTENT_BUNDLED, &file), "%s is missing", path);
    return file;
}

typedef struct Shelf {
    Scratch *scratch;
    NameMap names;
} Shelf;

static void shelve(void *user, const Miptex *miptex) {
    Shelf *shelf = user;
    Image image = miptex_decode(miptex, &(Palette){0}, diagnostic_log_sink(&shelf->scratch->log));
    name_map_set(&shelf->names, str_of(arena_format(&shelf->scratch->arena, "%s", miptex->name)), 1);
    image_free(&image);
}

static void expect_shelved(const Shelf *shelf, const char *name) {
    require(name_map_get(&shelf->names, str_of(name)) != NOT_FOUND, "the WAD lacks %s", name);
}

static World *load_compiled(const Content *content, const char *map) {
    ContentFile file = read_map_file(content, map, "bsp");
    World *world = world_load(content, map, &file);
    content->release(&file);
    require(world, "%s does not load", map);
    return world;
}

static void check_wad(Catalog catalog) {
    Shelf shelf = {.scratch = scratch_create()};
    const Content *content = scratch_content(shelf.scratch, true);
    ContentFile wad = read_map_file(content, catalog.map, "wad");
    wad_read(&wad, content->diagnostics, shelve, &shelf);
    content->release(&wad);

    for (size_t i = 0; i < catalog.recipe_count; i++)
        if (catalog.recipes[i].uses & USE_WORLD)
            expect_shelved(&shelf, catalog.recipes[i].name);
    for (size_t i = 0; i < catalog.sign_count; i++)
        expect_shelved(&shelf, catalog.signs[i].name);
    World *world = load_compiled(content, catalog.map);
    assert_true(world->is_lit && world->map.family == MAP_GOLDSRC);
    for (size_t i = 0; i < world->map.texture_count; i++)
        expect_shelved(&shelf, world->map.textures[i].name);

    scratch_expect_clean(shelf.scratch);
    world_free(world);
    name_map_free(&shelf.names);
    scratch_destroy(shelf.scratch);
}

TEST(the_wad_has_all_that_the_generator_paints_and_the_map_uses) {
    for (int i = 0; i < CATALOG_COUNT; i++)
        check_wad(catalog_at(i));
}

TEST(every_skin_and_decal_is_there_and_named_after_a_surface) {
    Scratch *scratch = scratch_create();
    const Content *content = scratch_content(scratch, true);
    const char *surfaces = scratch_run(scratch, "$SCUFF surfaces --json").out;
    for (const Recipe *recipe = texture_recipes; recipe < texture_recipes + texture_recipe_count; recipe++) {
        if (recipe->uses == USE_WORLD)
            continue;
        bool decal = recipe->uses == USE_DECAL;
        const char *path =
            arena_format(&scratch->arena, "textures/%s/%s.png", decal ? "decals" : "props", recipe->name);
        Image image = image_load(content, path);
        require(image.pixels && (!decal || image_has_alpha(&image)), "%s is missing or has no alpha", path);
        require(strstr(surfaces, arena_format(&scratch->arena, "\"name\": \"%s\"", recipe->name)),
                "%s is for no surface", path);
        image_free(&image);
    }
    scratch_destroy(scratch);
}

static void check_origins(const char *map) {
    Scratch *scratch = scratch_create();
    const Content *content = scratch_content(scratch, true);
    World *world = load_compiled(content, map);
    ContentFile source = read_map_file(content, map, "map");
    int origins = 0;
    for (char *line = strtok((char *)source.bytes, "\r\n"); line; line = strtok(NULL, "\r\n"))
        if (str_starts_with(str_of(line), "\"origin\"")) {
            require(strstr(world->map.entity_text, line), "%s.bsp lacks %s: run make maps", map, line);
            origins++;
        }
    assert_true(origins > 100);
    content->release(&source);
    world_free(world);
    scratch_destroy(scratch);
}

TEST(every_prop_is_a_model) {
    Scratch *scratch = scratch_create();
    World *world = load_compiled(scratch_content(scratch, true), "showcase");
    assert_non_null(strstr(world->map.entity_text, "\"model\" \"models/props/"));
    assert_null(strstr(world->map.entity_text, "\"shape\""));
    world_free(world);
    scratch_destroy(scratch);
}

TEST(the_compiled_map_has_its_entities_where_the_source_does) {
    for (int i = 0; i < CATALOG_COUNT; i++)
        check_origins(catalog_at(i).map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wad_has_all_that_the_generator_paints_and_the_map_uses),
        cmocka_unit_test(every_skin_and_decal_is_there_and_named_after_a_surface),
        cmocka_unit_test(the_compiled_map_has_its_entities_where_the_source_does),
        cmocka_unit_test(every_prop_is_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
