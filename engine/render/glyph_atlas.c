#include "engine/render/glyph_atlas.h"

#include "lib/core/random.h"

#include <string.h>

bool glyph_atlas_open(GlyphAtlas *atlas, DiagnosticSink diagnostics) {
    atlas->font = font_open(FONT_REGULAR, diagnostics);
    if (!atlas->font)
        return false;
    glyph_atlas_clear(atlas);
    glGenTextures(1, &atlas->texture);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, (GLint[]){GL_ONE, GL_ONE, GL_ONE, GL_RED});
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, GLYPH_ATLAS_SIDE, GLYPH_ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    return true;
}

void glyph_atlas_close(GlyphAtlas *atlas) {
    glDeleteTextures(1, &atlas->texture);
    font_close(atlas->font);
}

void glyph_atlas_clear(GlyphAtlas *atlas) {
    memset(atlas->slots, 0, sizeof atlas->slots);
    atlas->count = atlas->x = atlas->y = atlas->row_height = 0;
}

int glyph_width(int line_height) {
    return (line_height * 11 + 10) / 20;
}

/* Returns the glyph's slot, or the free one that it would take. */
static Glyph *find_slot(GlyphAtlas *atlas, uint32_t code_point, int line_height) {
    Random mixer = {(uint64_t)line_height << 32 | code_point};
    for (uint64_t index = random_next(&mixer);; index++) {
        Glyph *slot = &atlas->slots[index % COUNT_OF(atlas->slots)];
        if (!slot->height || (slot->code_point == code_point && slot->height == line_height))
            return slot;
    }
}

static void upload(const GlyphAtlas *atlas, const Glyph *glyph) {
    uint8_t *coverage = font_rasterise(atlas->font, glyph->code_point, glyph->width, glyph->height);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->x, glyph->y, glyph->width, glyph->height, GL_RED,
                    GL_UNSIGNED_BYTE, coverage);
    free(coverage);
}

const Glyph *glyph_atlas_find(GlyphAtlas *atlas, uint32_t code_point, int line_height) {
    Glyph *glyph = find_slot(atlas, code_point, line_height);
    if (glyph->height)
        return glyph;
    int width = glyph_width(line_height);
    if (atlas->x + width > GLYPH_ATLAS_SIDE) {
        atlas->y += atlas->row_height;
        atlas->x = atlas->row_height = 0;
    }
    if (atlas->count == GLYPH_LIMIT || atlas->y + line_height > GLYPH_ATLAS_SIDE)
        return NULL;
    *glyph =
        (Glyph){code_point, (uint16_t)atlas->x, (uint16_t)atlas->y, (uint16_t)width, (uint16_t)line_height};
    upload(atlas, glyph);
    atlas->count++;
    atlas->x += width;
    if (line_height > atlas->row_height)
        atlas->row_height = line_height;
    return glyph;
}
