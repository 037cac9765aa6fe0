#include "tests/render/pictures.h"

enum { SIDE = 16 };

bool pixels_match(Pixel got, Pixel want, int tolerance) {
    return abs(got.r - want.r) <= tolerance && abs(got.g - want.g) <= tolerance &&
           abs(got.b - want.b) <= tolerance;
}

/* Each row is one run, and the bottom row comes first, as is usual in a TGA. */
static Bytes make_tga(Pixel top, Pixel bottom) {
    Bytes tga = {0};
    bytes_add(&tga, (uint8_t[18]){[2] = 10, [12] = SIDE, [14] = SIDE, [16] = 32, [17] = 8}, 18);
    for (int row = 0; row < SIDE; row++) {
        Pixel pixel = row < SIDE / 2 ? bottom : top;
        bytes_add(&tga, (uint8_t[]){127 + SIDE, pixel.b, pixel.g, pixel.r, pixel.a}, 5);
    }
    return tga;
}

Bytes make_picture(const char *path, Pixel top, Pixel bottom) {
    if (str_ends_with(str_of(path), ".tga"))
        return make_tga(top, bottom);
    Pixel pixels[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = i < COUNT_OF(pixels) / 2 ? top : bottom;
    Image image = {.pixels = pixels, .width = SIDE, .height = SIDE};
    EncodedImage encoded =
        str_ends_with(str_of(path), ".jpg") ? image_encode_jpeg(&image, 100) : image_encode_png(&image, true);
    return (Bytes){encoded.bytes, encoded.size, encoded.size};
}

void write_bytes(Scratch *scratch, const char *path, Bytes bytes) {
    scratch_write_bytes(scratch, path, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

void write_picture(Scratch *scratch, const char *path, Pixel top, Pixel bottom) {
    write_bytes(scratch, path, make_picture(path, top, bottom));
}

Bytes make_miptex(uint8_t left, uint8_t right, bool has_palette) {
    Bytes bytes = {0};
    bytes_add_zeros(&bytes, 16);
    add_words(&bytes, 6, MIPTEX_SIDE, MIPTEX_SIDE, 40, 40 + 256, 40 + 256 + 64, 40 + 256 + 64 + 16);
    for (int i = 0; i < 256 + 64 + 16 + 4; i++)
        ARRAY_PUSH(bytes, i % MIPTEX_SIDE < MIPTEX_SIDE / 2 ? left : right);
    if (has_palette) {
        bytes_add(&bytes, (uint8_t[]){0, 1}, 2);
        for (int i = 0; i < 256; i++)
            bytes_add(&bytes, (uint8_t[]){(uint8_t)i, 0, 255}, 3);
    }
    return bytes;
}

Bytes make_wad(const char *name, uint8_t index, bool is_goldsrc) {
    Bytes wad = {0}, miptex = make_miptex(index, index, is_goldsrc);
    int size = (int)miptex.count;
    bytes_add(&wad, is_goldsrc ? "WAD3" : "WAD2", 4);
    add_words(&wad, 2, 2, 12 + size);
    bytes_add(&wad, miptex.items, miptex.count);
    char field[17] = "palette";
    add_words(&wad, 4, 12, size, size, 0x40);
    bytes_add(&wad, field, 16);
    snprintf(field, sizeof field, "%s", name);
    add_words(&wad, 4, 12, size, size, is_goldsrc ? 0x43 : 0x44);
    bytes_add(&wad, field, 16);
    ARRAY_FREE(miptex);
    return wad;
}
