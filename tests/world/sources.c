#include "tests/world/sources.h"

int source_setup(void **state) {
    *state = scratch_create();
    return 0;
}

int source_teardown(void **state) {
    scratch_destroy(*state);
    return 0;
}

const char *turned_brush(Scratch *scratch, Bounds box, Vec3 angles, const char *rest) {
    /* A corner's bits say which of x, y and z are at their highest. */
    static const int sides[6][3] = {{0, 2, 4}, {1, 5, 3}, {0, 4, 1}, {2, 3, 6}, {0, 1, 2}, {4, 6, 5}};
    Axes axes = angles_axes(angles);
    const char *text = "{\n";
    for (int side = 0; side < 6; side++) {
        for (int i = 0; i < 3; i++) {
            int bits = sides[side][i];
            Vec3 at =
                axes_rotate(&axes, v3((bits & 1 ? box.max : box.min).x, (bits & 2 ? box.max : box.min).y,
                                      (bits & 4 ? box.max : box.min).z));
            text = TEXT(scratch, "%s( %.9g %.9g %.9g ) ", text, at.x, at.y, at.z);
        }
        text = TEXT(scratch, "%s%s\n", text, rest);
    }
    return TEXT(scratch, "%s}\n", text);
}

const char *brush(Scratch *scratch, Bounds box, const char *texture) {
    return turned_brush(scratch, box, v3(0, 0, 0), TEXT(scratch, "%s 0 0 0 1 1", texture));
}

const char *room_around(Scratch *scratch, Bounds box, const char *texture) {
    const char *text = "";
    for (int axis = 0; axis < 3; axis++) {
        Vec3 along = v3(axis == 0, axis == 1, axis == 2), across = v3_mul(along, bounds_size(box));
        Bounds low = {v3_along(box.min, along, -16), v3_sub(box.max, across)};
        Bounds high = {v3_add(box.min, across), v3_along(box.max, along, 16)};
        text = TEXT(scratch, "%s%s%s", text, brush(scratch, low, texture), brush(scratch, high, texture));
    }
    return text;
}

const char *entity(Scratch *scratch, const char *classname, const char *body) {
    return TEXT(scratch, "{\n\"classname\" \"%s\"\n%s}\n", classname, body);
}

World *try_source(Scratch *scratch, const char *bytes, size_t size) {
    /* The copy has the exact size and is freed at once, so that a sanitizer sees any stray read. */
    ContentFile file = {memcpy(memory_new(size + 1, 1), bytes, size), size, (char[]){"maps/test.map"}, false};
    World *world = world_load(scratch_content(scratch, false), "test", &file);
    free(file.bytes);
    return world;
}

World *load_source(Scratch *scratch, const char *text) {
    World *world = try_source(scratch, text, strlen(text));
    scratch_expect_clean(scratch);
    assert_non_null(world);
    return world;
}

void expect_box(Bounds found, Bounds wanted) {
    assert_near(v3_distance(found.min, wanted.min) + v3_distance(found.max, wanted.max), 0, 0);
}

uint32_t texture_named(const World *world, const char *name) {
    uint32_t i = 0;
    while (i < world->map.texture_count && !text_equal(world->map.textures[i].name, name))
        i++;
    require(i < world->map.texture_count, "the map has no texture %s", name);
    return i;
}

float area_of(const World *world, const char *texture) {
    return world->map.textures[texture_named(world, texture)].area;
}

float floor_area_of(const World *world, const char *texture) {
    return world->map.textures[texture_named(world, texture)].floor_area;
}

uint32_t contents_of(const World *world, Vec3 point) {
    return world->map.contents(&world->map, 0, point);
}

const char *texture_under(const World *world, Vec3 point) {
    const Map *map = &world->map;
    Trace trace = map->trace(map, 0, point, v3_add(point, v3(0, 0, -1000)), v3(0, 0, 0), MASK_SOLID);
    return trace.texture == NO_TEXTURE ? "" : map->textures[trace.texture].name;
}
