#include "engine/render/draw2d.h"

#include "engine/render/frame.h"
#include "lib/core/text.h"

#include <cglm/cam.h>

#define SMALLEST_FONT 6.0F /* These are line heights, in pixels. */
#define LARGEST_FONT 256.0F

bool draw2d_open(Draw2d *draw2d, Batch *batch, DiagnosticSink diagnostics) {
    draw2d->batch = batch;
    return glyph_atlas_open(&draw2d->glyphs, diagnostics);
}

void draw2d_close(Draw2d *draw2d) {
    glyph_atlas_close(&draw2d->glyphs);
}

void draw2d_begin(Draw2d *draw2d, int width, int height) {
    draw2d->draw = draw_state_default();
    draw2d->draw.blending = BLENDING_ALPHA;
    draw2d->draw.depth_test = DEPTH_OFF;
    mat4 projection;
    glm_ortho(0, (float)width, (float)height, 0, -1, 1, projection);
    memcpy(draw2d->draw.uniforms.view_projection, projection, sizeof projection);
}

void draw2d_flush(Draw2d *draw2d) {
    batch_draw(draw2d->batch, draw2d->draw);
}

static void use_image(Draw2d *draw2d, GLuint image) {
    if (image != draw2d->draw.image)
        draw2d_flush(draw2d);
    draw2d->draw.image = image;
}

/* The glyph says which part of the atlas shows, if that is the image in use. */
static void add_rectangle(Draw2d *draw2d, Bounds area, Glyph glyph, Pixel colour) {
    float left = (float)glyph.x / GLYPH_ATLAS_SIDE, right = (float)(glyph.x + glyph.width) / GLYPH_ATLAS_SIDE;
    float top = (float)glyph.y / GLYPH_ATLAS_SIDE,
          bottom = (float)(glyph.y + glyph.height) / GLYPH_ATLAS_SIDE;
    BatchVertex corners[] = {{area.min, left, top, colour},
                             {{area.min.x, area.max.y, 0}, left, bottom, colour},
                             {area.max, right, bottom, colour},
                             {{area.max.x, area.min.y, 0}, right, top, colour}};
    batch_add(draw2d->batch, corners, COUNT_OF(corners));
}

void draw2d_rectangle(Draw2d *draw2d, float x, float y, float width, float height, Colour colour) {
    use_image(draw2d, 0);
    add_rectangle(draw2d, (Bounds){{x, y, 0}, {x + width, y + height, 0}}, (Glyph){0},
                  pixel_of_colour(colour));
}

static int font_size(float line_height) {
    return (int)roundf(clampf(line_height, SMALLEST_FONT, LARGEST_FONT));
}

static Glyph find_glyph(Draw2d *draw2d, uint32_t code_point, int size) {
    const Glyph *glyph = glyph_atlas_find(&draw2d->glyphs, code_point, size);
    if (glyph)
        return *glyph;
    draw2d_flush(draw2d);
    glyph_atlas_clear(&draw2d->glyphs);
    return *glyph_atlas_find(&draw2d->glyphs, code_point, size);
}

float draw2d_character_width(float line_height) {
    return (float)glyph_width(font_size(line_height));
}

void draw2d_text(Draw2d *draw2d, float x, float y, float line_height, Colour colour, const char *utf8) {
    int size = font_size(line_height);
    use_image(draw2d, draw2d->glyphs.texture);
    Vec3 at = v3(roundf(x), roundf(y), 0), cell = v3((float)glyph_width(size), (float)size, 0);
    for (Str rest = str_of(utf8); rest.length > 0;) {
        uint32_t code_point = REPLACEMENT_CHARACTER;
        size_t length = utf8_read(rest.text, rest.length, &code_point);
        rest = str_after(rest, length ? length : 1);
        if (code_point != ' ' && !is_control_character(code_point))
            add_rectangle(draw2d, (Bounds){at, v3_add(at, cell)}, find_glyph(draw2d, code_point, size),
                          pixel_of_colour(colour));
        at = code_point == '\n' ? v3(roundf(x), at.y + cell.y, 0) : v3(at.x + cell.x, at.y, 0);
    }
}
