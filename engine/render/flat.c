#include "engine/render/flat.h"

#include "engine/render/frame.h"
#include "lib/core/text.h"

#include <cglm/cam.h>

#define SMALLEST_FONT 6.0F /* pixels a line */
#define LARGEST_FONT 256.0F

bool flat_open(Flat *flat, Batch *batch, DiagnosticSink diagnostics) {
    flat->batch = batch;
    return glyph_atlas_open(&flat->glyphs, diagnostics);
}

void flat_close(Flat *flat) {
    glyph_atlas_close(&flat->glyphs);
}

void flat_begin(Flat *flat, int width, int height) {
    flat->draw = draw_plain();
    flat->draw.blending = BLENDING_ALPHA;
    flat->draw.depth_test = DEPTH_IGNORED;
    mat4 projection;
    glm_ortho(0, (float)width, (float)height, 0, -1, 1, projection);
    memcpy(flat->draw.uniforms.view_projection, projection, sizeof projection);
}

void flat_flush(Flat *flat) {
    batch_draw(flat->batch, flat->draw);
}

static void use_image(Flat *flat, GLuint image) {
    if (image != flat->draw.image)
        flat_flush(flat);
    flat->draw.image = image;
}

/* The glyph says which part of the atlas shows, if that is the image in use. */
static void add_rectangle(Flat *flat, Bounds area, Glyph glyph, Pixel colour) {
    float left = (float)glyph.x / GLYPH_ATLAS_SIDE, right = (float)(glyph.x + glyph.width) / GLYPH_ATLAS_SIDE;
    float top = (float)glyph.y / GLYPH_ATLAS_SIDE,
          bottom = (float)(glyph.y + glyph.height) / GLYPH_ATLAS_SIDE;
    BatchVertex corners[] = {{area.min, left, top, colour},
                             {{area.min.x, area.max.y, 0}, left, bottom, colour},
                             {area.max, right, bottom, colour},
                             {{area.max.x, area.min.y, 0}, right, top, colour}};
    batch_add(flat->batch, corners, COUNT_OF(corners));
}

void flat_rectangle(Flat *flat, float x, float y, float width, float height, Colour colour) {
    use_image(flat, 0);
    add_rectangle(flat, (Bounds){{x, y, 0}, {x + width, y + height, 0}}, (Glyph){0}, pixel_of_colour(colour));
}

static int font_size(float line_height) {
    return (int)roundf(clampf(line_height, SMALLEST_FONT, LARGEST_FONT));
}

static Glyph find_glyph(Flat *flat, uint32_t code_point, int size) {
    const Glyph *glyph = glyph_atlas_find(&flat->glyphs, code_point, size);
    if (glyph)
        return *glyph;
    flat_flush(flat);
    glyph_atlas_clear(&flat->glyphs);
    return *glyph_atlas_find(&flat->glyphs, code_point, size);
}

float flat_character_width(float line_height) {
    return (float)glyph_width(font_size(line_height));
}

void flat_text(Flat *flat, float x, float y, float line_height, Colour colour, const char *utf8) {
    int size = font_size(line_height);
    use_image(flat, flat->glyphs.texture);
    Vec3 at = v3(roundf(x), roundf(y), 0), cell = v3((float)glyph_width(size), (float)size, 0);
    for (Str rest = str_of(utf8); rest.length > 0;) {
        uint32_t code_point = REPLACEMENT_CHARACTER;
        size_t length = utf8_read(rest.text, rest.length, &code_point);
        rest = str_after(rest, length ? length : 1);
        if (code_point != ' ' && !is_control_character(code_point))
            add_rectangle(flat, (Bounds){at, v3_add(at, cell)}, find_glyph(flat, code_point, size),
                          pixel_of_colour(colour));
        at = code_point == '\n' ? v3(roundf(x), at.y + cell.y, 0) : v3(at.x + cell.x, at.y, 0);
    }
}
