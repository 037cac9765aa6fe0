#include "engine/render/font.h"

#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#define FAMILY "DejaVu Sans Mono"

enum { SUBPIXELS = 64 }; /* FreeType measures in these parts of a pixel. */

struct Font {
    FT_Library library;
    FT_Face face;
    FT_Long advance; /* Every character is this wide, in the font's own units. */
};

/* Returns NULL, or a path that the caller frees. Asked for its best match, fontconfig would give any font at
 * all, so it is asked for a list. */
static char *find_file(FontWeight weight) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, FAMILY, FC_SLANT, FcTypeInteger,
                                       FC_SLANT_ROMAN, FC_WEIGHT, FcTypeInteger,
                                       weight == FONT_BOLD ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR, NULL);
    FcObjectSet *fields = FcObjectSetBuild(FC_FILE, NULL);
    FcFontSet *found = FcFontList(config, wanted, fields);
    FcChar8 *file = NULL;
    if (found && found->nfont > 0)
        FcPatternGetString(found->fonts[0], FC_FILE, 0, &file);
    char *path = file ? memory_copy_string((const char *)file) : NULL;
    if (found)
        FcFontSetDestroy(found);
    FcObjectSetDestroy(fields);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return path;
}

Font *font_open(FontWeight weight, DiagnosticSink diagnostics) {
    char *path = find_file(weight);
    if (!path) {
        report_error(diagnostics, "no-font", place_in(NULL),
                     "the font " FAMILY "%s is not installed; its package is fonts-dejavu-core on Debian and "
                     "Ubuntu, dejavu-sans-mono-fonts on Fedora, and ttf-dejavu on Arch",
                     weight == FONT_BOLD ? " Bold" : "");
        return NULL;
    }
    Font *font = NEW(Font);
    if (FT_Init_FreeType(&font->library) == 0 && FT_New_Face(font->library, path, 0, &font->face) == 0 &&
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
    if (font)
        FT_Done_FreeType(font->library); /* This closes the face too. */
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
