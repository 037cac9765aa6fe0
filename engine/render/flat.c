#include "engine/render/flat.h"

#include "engine/render/font.h"
#include "engine/render/frame.h"
#include "lib/core/text.h"

#include <cglm/cam.h>

#define SMALLEST_FONT 6.0F /* pixels a line */
#define LARGEST_FONT 256.0F

void flat_free(Flat *flat) {
    for (size_t i = 0; i < FLAT_FONT_SIZES; i++)
        texture_free(&flat->fonts[i]);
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

/* Shows one cell of a font's sheet, if there is an image. */
static void add_rectangle(Flat *flat, Bounds area, int cell, Pixel colour) {
    int column = cell % FONT_COLUMNS, row = cell / FONT_COLUMNS;
    float left = (float)column / FONT_COLUMNS, right = (float)(column + 1) / FONT_COLUMNS;
    float top = (float)row / FONT_ROWS, bottom = (float)(row + 1) / FONT_ROWS;
    BatchVertex corners[] = {{area.min, left, top, colour},
                             {{area.min.x, area.max.y, 0}, left, bottom, colour},
                             {area.max, right, bottom, colour},
                             {{area.max.x, area.min.y, 0}, right, top, colour}};
    batch_add(flat->batch, corners, COUNT_OF(corners));
}

void flat_rectangle(Flat *flat, float x, float y, float width, float height, Colour colour) {
    use_image(flat, 0);
    add_rectangle(flat, (Bounds){{x, y, 0}, {x + width, y + height, 0}}, 0, pixel_of_colour(colour));
}

static int font_size(float line_height) {
    return (int)roundf(clampf(line_height, SMALLEST_FONT, LARGEST_FONT));
}

static GLuint find_font(Flat *flat, int size) {
    for (size_t i = 0; i < FLAT_FONT_SIZES; i++)
        if (flat->fonts[i].height == size * FONT_ROWS)
            return flat->fonts[i].name;
    flat_flush(flat); /* what waits may need the sheet that is about to go */
    Texture *font = &flat->fonts[flat->fonts_made++ % FLAT_FONT_SIZES];
    texture_upload(flat->batch->gpu, font, font_sheet(size), false);
    return font->name;
}

float flat_character_width(float line_height) {
    return (float)font_width(font_size(line_height));
}

void flat_text(Flat *flat, float x, float y, float line_height, Colour colour, const char *utf8) {
    int size = font_size(line_height);
    use_image(flat, find_font(flat, size));
    Vec3 at = v3(roundf(x), roundf(y), 0), cell = v3((float)font_width(size), (float)size, 0);
    for (Str rest = str_of(utf8); rest.length > 0;) {
        uint32_t code_point = 0;
        size_t length = utf8_read(rest.text, rest.length, &code_point);
        rest = str_after(rest, length ? length : 1);
        int index = font_cell(length ? code_point : 0xFFFD);
        if (index > 0)
            add_rectangle(flat, (Bounds){at, v3_add(at, cell)}, index, pixel_of_colour(colour));
        at = code_point == '\n' ? v3(roundf(x), at.y + cell.y, 0) : v3(at.x + cell.x, at.y, 0);
    }
}
