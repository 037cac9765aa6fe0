#include "engine/render/font.h"

#include "engine/platform/font_file.h"
#include "engine/platform/os.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <ft2build.h>
#include FT_FREETYPE_H

enum { SUBPIXELS = 64 }; /* FreeType measures in these parts of a pixel. */
enum { FONT_SIZE_LIMIT = 16 << 20 };

struct Font {
    uint8_t *file;
    FT_Library library;
    FT_Face face;
    FT_Long advance; /* Every character is this wide, in the font's own units. */
};

Font *font_open(FontWeight weight, DiagnosticSink diagnostics) {
    char *path = font_file_find(weight == FONT_BOLD, diagnostics);
    if (!path)
        return NULL;
    Font *font = NEW(Font);
    size_t size = 0;
    font->file = os_read_file(path, FONT_SIZE_LIMIT, &size); /* FreeType cannot open every path on Windows. */
    if (font->file && FT_Init_FreeType(&font->library) == 0 &&
        FT_New_Memory_Face(font->library, font->file, (FT_Long)size, 0, &font->face) == 0 &&
        FT_Load_Char(font->face, 'M', FT_LOAD_NO_SCALE) == 0)
        font->advance = font->face->glyph->advance.x;
    if (font->advance <= 0) {
        report_error(diagnostics, "no-font", place_in(path), "this font cannot be read; install it again");
        font_close(font);
        font = NULL;
    }
    free(path);
    return font;
}

void font_close(Font *font) {
    if (!font)
        return;
    FT_Done_FreeType(font->library); /* This closes the face too. */
    free(font->file);
    free(font);
}

bool font_has(const Font *font, uint32_t code_point) {
    return FT_Get_Char_Index(font->face, code_point) != 0;
}

int font_baseline(const Font *font, int height) {
    return (height * font->face->ascender + font->face->height / 2) / font->face->height;
}

uint8_t *font_rasterise(Font *font, uint32_t code_point, int width, int height) {
    uint8_t *coverage = NEW_ARRAY(uint8_t, (size_t)width * (size_t)height);
    FT_Face face = font->face;
    FT_Size_RequestRec size = {.type = FT_SIZE_REQUEST_TYPE_NOMINAL,
                               .width = SUBPIXELS * width * (FT_Long)face->units_per_EM / font->advance,
                               .height = SUBPIXELS * height * (FT_Long)face->units_per_EM / face->height};
    /* Light hinting sharpens level strokes, and leaves the widths as they are. */
    if (FT_Request_Size(face, &size) != 0 ||
        FT_Load_Char(face, code_point, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0)
        return coverage;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    int left = face->glyph->bitmap_left;
    int top = font_baseline(font, height) - face->glyph->bitmap_top;
    if (top >= height - (int)bitmap->rows && face->glyph->bitmap_top <= 0)
        top = height - (int)bitmap->rows; /* Rounding can push an underscore out of its cell. */
    for (int y = top > 0 ? top : 0; y < height && y - top < (int)bitmap->rows; y++)
        for (int x = left > 0 ? left : 0; x < width && x - left < (int)bitmap->width; x++)
            coverage[y * width + x] = bitmap->buffer[(y - top) * bitmap->pitch + x - left];
    return coverage;
}
