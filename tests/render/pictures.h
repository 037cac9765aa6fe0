/* Small image files and textures for tests. */
#ifndef SCUFF_TESTS_RENDER_PICTURES_H
#define SCUFF_TESTS_RENDER_PICTURES_H

#include "engine/render/image_file.h"
#include "tests/world/maps.h"

#define RED ((Pixel){255, 0, 0, 255})
#define GREEN ((Pixel){0, 255, 0, 255})
#define BLUE ((Pixel){0, 0, 255, 255})
#define WHITE ((Pixel){255, 255, 255, 255})
#define BLACK ((Pixel){0, 0, 0, 255})
#define GREY(level) ((Pixel){level, level, level, 255})
#define RGB(r, g, b) ((Pixel){r, g, b, 255})

/* Indices of Quake's palette. */
enum { INDEX_GREY_123 = 8, INDEX_BLUE = 208, INDEX_FULLBRIGHT_RED = 251, INDEX_HOLE = 255 };
enum { MIPTEX_SIDE = 16 };

/* Compares red, green and blue. */
bool pixels_match(Pixel got, Pixel want, int tolerance);

#define assert_pixel(got, want, tolerance)                                                                   \
    do {                                                                                                     \
        Pixel got_ = (got), want_ = (want);                                                                  \
        require(pixels_match(got_, want_, tolerance), "%s is %d %d %d, not %d %d %d", #got, got_.r, got_.g,  \
                got_.b, want_.r, want_.g, want_.b);                                                          \
    } while (0)

/* 16 x 16, in the format of the path's extension: one colour in the top half, another below. */
Bytes make_picture(const char *path, Pixel top, Pixel bottom);
void write_picture(Scratch *scratch, const char *path, Pixel top, Pixel bottom);

/* One index in the left half, another in the right. In its own palette, index i is the colour (i, 0, 255). */
Bytes make_miptex(uint8_t left, uint8_t right, bool has_palette);
/* A WAD of the one texture, after an entry that is no texture. */
Bytes make_wad(const char *name, uint8_t index, bool is_goldsrc);
/* Writes the bytes, and frees them. */
void write_bytes(Scratch *scratch, const char *path, Bytes bytes);

#endif
