#include "tests/world/maps.h"

#include "tests/support/test.h"

#include <stdio.h>

static void add_word(Bytes *bytes, uint32_t word) {
    bytes_add_zeros(bytes, 4);
    write_u32(bytes->items + bytes->count - 4, word);
}

void add_words(Bytes *bytes, int count, ...) {
    va_list words;
    va_start(words, count);
    while (count--)
        add_word(bytes, (uint32_t)va_arg(words, int));
    va_end(words);
}

void add_floats(Bytes *bytes, int count, ...) {
    va_list numbers;
    va_start(numbers, count);
    while (count--) {
        float number = (float)va_arg(numbers, double);
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        add_word(bytes, bits);
    }
    va_end(numbers);
}

Bytes read_test_map(const char *name) {
    char path[100];
    snprintf(path, sizeof path, "tests/data/%s.bsp", name);
    ContentFile file;
    require(files_read_path(path, (DiagnosticSink){0}, &file), "cannot read %s", path);
    Bytes bytes = {0};
    bytes_add(&bytes, file.bytes, file.size);
    files_release(&file);
    return bytes;
}

World *load_map_bytes(Scratch *scratch, const Bytes *bytes) {
    /* The map is loaded from a copy of the exact size, which is freed at once, so that a sanitizer sees any
     * stray read. */
    ContentFile file = {memory_new(bytes->count + 1, 1), bytes->count, (char[]){"maps/test.bsp"}, false};
    memcpy(file.bytes, bytes->items, bytes->count);
    World *world = world_load(scratch_content(scratch, false), "test", &file);
    free(file.bytes);
    return world;
}

enum {
    ENTITIES,
    SHADERS,
    PLANES,
    NODES,
    LEAVES,
    LEAF_FACES,
    MODELS = 7,
    BRUSHES,
    SIDES,
    VERTICES,
    INDICES,
    FOGS,
    SURFACES,
    PAGES,
    GRID,
    VISIBILITY,
    GRID_INDICES,
    LUMPS
};

typedef struct Writer {
    bool is_fbsp;
    Bytes lumps[LUMPS];
    int planes, sides, vertices;
} Writer;

static void add_shader(Writer *writer, const char *name, int flags, int contents) {
    char field[64] = {0};
    snprintf(field, sizeof field, "textures/test/%s", name);
    bytes_add(&writer->lumps[SHADERS], field, sizeof field);
    add_words(&writer->lumps[SHADERS], 2, flags, contents);
}

static int add_plane(Writer *writer, Vec3 normal, Vec3 through) {
    add_floats(&writer->lumps[PLANES], 4, normal.x, normal.y, normal.z, v3_dot(normal, through));
    return writer->planes++;
}

static void add_side(Writer *writer, Vec3 normal, Vec3 through, int shader) {
    add_words(&writer->lumps[SIDES], writer->is_fbsp ? 3 : 2, add_plane(writer, normal, through), shader, -1);
    writer->sides++;
}

/* A ramp rises towards -x. */
static void add_brush(Writer *writer, Vec3 low, Vec3 high, int shader, bool is_ramp) {
    add_words(&writer->lumps[BRUSHES], 3, writer->sides, 6 + is_ramp, shader);
    for (int axis = 0; axis < 3; axis++) {
        Vec3 normal = v3(axis == 0, axis == 1, axis == 2);
        add_side(writer, v3_neg(normal), low, shader);
        add_side(writer, normal, high, shader);
    }
    if (is_ramp)
        add_side(writer, v3_unit(v3(high.z - low.z, 0, high.x - low.x)), v3(high.x, 0, low.z), shader);
}

static void add_vertex(Writer *writer, Vec3 at) {
    Bytes *lump = &writer->lumps[VERTICES];
    add_floats(lump, 7, at.x, at.y, at.z, at.x / 64, at.y / 64, 0.25, 0.75);
    bytes_add_zeros(lump, writer->is_fbsp ? 24 : 0);
    add_floats(lump, 3, 0.0, 0.0, 1.0);
    bytes_add(lump, (uint8_t[16]){10, 20, 30, 40}, writer->is_fbsp ? 16 : 4);
    writer->vertices++;
}

/* The surface uses the last vertices added: 4 for a flat face, or 9 for a patch. */
static void add_surface(Writer *writer, int shader, int count) {
    Bytes *lump = &writer->lumps[SURFACES];
    add_words(lump, 7, shader, -1, count == 9 ? 2 : 1, writer->vertices - count, count, 0,
              count == 9 ? 0 : 6);
    bytes_add_zeros(lump, writer->is_fbsp ? 112 : 68);
    add_words(lump, 2, 3, 3);
}

static void add_geometry(Writer *writer) {
    static const struct {
        Vec3 low, high;
        int shader;
        bool is_ramp;
    } brushes[] = {{{200, 200, -32}, {300, 300, 0}, ARENA_CAULK, false},
                   {{-512, -512, -64}, {0, 512, 0}, ARENA_STONE, false},
                   {{0, -512, -64}, {512, 512, 0}, ARENA_METAL, false},
                   {{-300, 100, 0}, {-100, 200, 100}, ARENA_STONE, true},
                   {{-300, 200, 0}, {-100, 300, 100}, ARENA_STONE, true},
                   {{-400, -400, 0}, {-200, -200, 64}, ARENA_WATER, false},
                   {{400, 400, 0}, {500, 500, 100}, ARENA_CLIP, false},
                   {{-512, -512, 512}, {512, 512, 528}, ARENA_SKY, false},
                   {{-64, -64, -64}, {64, 64, 64}, ARENA_TRIGGER, false},
                   {{-64, -64, 0}, {64, 64, 16}, ARENA_METAL, false}};
    for (size_t i = 0; i < COUNT_OF(brushes); i++)
        add_brush(writer, brushes[i].low, brushes[i].high, brushes[i].shader, brushes[i].is_ramp);
    for (int i = 0; i < 4; i++)
        add_vertex(writer, v3(i < 2 ? -512 : 0, i == 1 || i == 2 ? 512 : -512, 0));
    add_words(&writer->lumps[INDICES], 6, 0, 1, 2, 0, 2, 3);
    add_surface(writer, ARENA_STONE, 4);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            add_vertex(writer, v3(100 + 100 * (float)column, -300 + 100 * (float)row, column == 1 ? 100 : 0));
    add_surface(writer, ARENA_CURVE, 9);
    for (int model = 0; model < 3; model++) {
        add_floats(&writer->lumps[MODELS], 6, -512.0, -512.0, -64.0, 512.0, 512.0, 528.0);
        add_words(&writer->lumps[MODELS], 4, 0, model ? 0 : 2, model ? 7 + model : 0, model ? 1 : 8);
    }
}

/* Leaf 0 is the void; leaf 1 (x > 0) sees only itself, and leaf 2 both. */
static void add_tree(Writer *writer) {
    add_words(&writer->lumps[NODES], 9, add_plane(writer, v3(0, 0, 1), v3(0, 0, 0)), 1, ~0, 0, 0, 0, 0, 0, 0);
    add_words(&writer->lumps[NODES], 9, add_plane(writer, v3(1, 0, 0), v3(0, 0, 0)), ~1, ~2, 0, 0, 0, 0, 0,
              0);
    for (int leaf = 0; leaf < 3; leaf++)
        add_words(&writer->lumps[LEAVES], 12, leaf - 1, 0, -512, -512, 0, 512, 512, 512, leaf == 2, leaf > 0,
                  0, 0);
    add_words(&writer->lumps[LEAF_FACES], 2, 1, 0);
    add_words(&writer->lumps[VISIBILITY], 4, 2, 4, 1, 3);
}

static void add_light(Writer *writer) {
    enum { ACROSS = 17, POINTS = ACROSS * ACROSS * 5 };
    bytes_add_zeros(&writer->lumps[PAGES], writer->is_fbsp ? 512 * 512 * 3 : 128 * 128 * 3);
    writer->lumps[PAGES].items[0] = 77;
    for (int i = 0; i < (writer->is_fbsp ? ACROSS : POINTS); i++) {
        uint8_t point[30] = {(uint8_t)(10 * (i % ACROSS))};
        point[writer->is_fbsp ? 13 : 4] = 255; /* Green light comes from straight above. */
        bytes_add(&writer->lumps[GRID], point, writer->is_fbsp ? 30 : 8);
    }
    for (int i = 0; i < POINTS; i++)
        bytes_add(&writer->lumps[GRID_INDICES], (uint8_t[2]){(uint8_t)(i % ACROSS)}, 2);
}

Bytes make_arena(bool is_fbsp, const char *entities) {
    Writer writer = {.is_fbsp = is_fbsp};
    bytes_add(&writer.lumps[ENTITIES], entities, strlen(entities) + 1);
    add_shader(&writer, "stone", 0, 1);
    add_shader(&writer, "metal", 0x1000, 1);
    add_shader(&writer, "caulk", 0x80, 1);
    add_shader(&writer, "water", 0x4000, 0x20);
    add_shader(&writer, "clip", 0x4080, 0x10000);
    add_shader(&writer, "sky", 0x4, 1);
    add_shader(&writer, "curve", 0, 1);
    add_shader(&writer, "trigger", 0x80, 0x40000000);
    add_geometry(&writer);
    add_tree(&writer);
    add_light(&writer);
    bytes_add(&writer.lumps[FOGS], (char[64]){"textures/test/water"}, 64);
    add_words(&writer.lumps[FOGS], 2, 5, 5); /* These name the water's brush, and its top. */

    Bytes file = {0};
    size_t count = is_fbsp ? LUMPS : LUMPS - 1, offset = 8 + 8 * count;
    bytes_add(&file, is_fbsp ? "FBSP\1\0\0" : "IBSP.\0\0", 8);
    for (size_t i = 0; i < count; offset += writer.lumps[i++].count)
        add_words(&file, 2, (int)offset, (int)writer.lumps[i].count);
    for (size_t i = 0; i < LUMPS; i++) {
        if (i < count && writer.lumps[i].count)
            bytes_add(&file, writer.lumps[i].items, writer.lumps[i].count);
        ARRAY_FREE(writer.lumps[i]);
    }
    return file;
}
