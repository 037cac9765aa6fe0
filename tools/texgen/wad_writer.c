#include "tools/texgen/wad_writer.h"

#include "lib/core/bytes.h"
#include "tools/texgen/color_table.h"

enum { HEADER_SIZE = 12, ENTRY_SIZE = 32, NAME_SIZE = 16, TYPE_TEXTURE = 0x43 };
enum { LEVELS = 4, SIZE_STEP = 16, TEXTURE_HEADER_SIZE = NAME_SIZE + 8 + 4 * LEVELS };

/* Adds zeroed bytes to the end of the file. The pointer to them is valid until the next call. */
static uint8_t *extend(WadWriter *wad, size_t size) {
    ARRAY_RESERVE(wad->bytes, wad->bytes.count + size);
    uint8_t *added = memset(wad->bytes.items + wad->bytes.count, 0, size);
    wad->bytes.count += size;
    return added;
}

static void add_header(WadWriter *wad, const char *name, const Picture *picture) {
    uint8_t *header = extend(wad, TEXTURE_HEADER_SIZE);
    memcpy(header, name, strlen(name) + 1);
    write_u32(header + NAME_SIZE, (uint32_t)picture->width);
    write_u32(header + NAME_SIZE + 4, (uint32_t)picture->height);
    uint32_t offset = TEXTURE_HEADER_SIZE;
    for (int level = 0; level < LEVELS; level++) {
        write_u32(header + NAME_SIZE + 8 + 4 * level, offset);
        offset += (uint32_t)(picture->width * picture->height) >> 2 * level;
    }
}

static void add_levels(WadWriter *wad, const Picture *picture, const ColorTable *palette, int levels) {
    for (int i = 0; i < picture->width * picture->height; i++)
        ARRAY_PUSH(wad->bytes, color_table_index(palette, &picture->texels[i]));
    if (levels == 1)
        return;
    Picture half = picture_halve(picture);
    add_levels(wad, &half, palette, levels - 1);
    picture_free(&half);
}

static void add_entry(WadWriter *wad, const char *name, size_t start) {
    uint8_t entry[ENTRY_SIZE] = {[12] = TYPE_TEXTURE};
    write_u32(entry, (uint32_t)start);
    write_u32(entry + 4, (uint32_t)(wad->bytes.count - start));
    write_u32(entry + 8, (uint32_t)(wad->bytes.count - start));
    memcpy(entry + ENTRY_SIZE - NAME_SIZE, name, strlen(name) + 1);
    for (int i = 0; i < ENTRY_SIZE; i++)
        ARRAY_PUSH(wad->directory, entry[i]);
}

static void make_room_for_header(WadWriter *wad) {
    if (wad->bytes.count == 0)
        extend(wad, HEADER_SIZE);
}

const char *wad_writer_add(WadWriter *wad, const char *name, const Picture *picture) {
    if (strlen(name) >= NAME_SIZE)
        return "its name is longer than 15 characters";
    if (picture->width % SIZE_STEP || picture->height % SIZE_STEP)
        return "its sides are not multiples of 16";
    make_room_for_header(wad);
    size_t start = wad->bytes.count;
    ColorTable palette = color_table_choose(picture);
    add_header(wad, name, picture);
    add_levels(wad, picture, &palette, LEVELS);
    write_u16(extend(wad, 2), COLOR_TABLE_SIZE);
    memcpy(extend(wad, sizeof palette.colors), palette.colors, sizeof palette.colors);
    extend(wad, 2); /* This pads it to a multiple of 4. */
    add_entry(wad, name, start);
    return NULL;
}

void wad_writer_finish(WadWriter *wad) {
    static const uint8_t magic[] = {'W', 'A', 'D', '3'};
    make_room_for_header(wad);
    memcpy(wad->bytes.items, magic, sizeof magic);
    write_u32(wad->bytes.items + 4, (uint32_t)(wad->directory.count / ENTRY_SIZE));
    write_u32(wad->bytes.items + 8, (uint32_t)wad->bytes.count);
    for (size_t i = 0; i < wad->directory.count; i++)
        ARRAY_PUSH(wad->bytes, wad->directory.items[i]);
}

void wad_writer_free(WadWriter *wad) {
    ARRAY_FREE(wad->bytes);
    ARRAY_FREE(wad->directory);
}
