#include "tools/texgen/sign.h"

#include "tools/texgen/lettering.h"

#include <math.h>
#include <string.h>

enum { INK = 0x22282E, PAPER = 0xF3ECDA, MAX_LINES = 4 };
/* These are in pixels. */
enum { MARGIN = 22, BAND = 68, LINE_PITCH = 42, BODY_SIZE = 20, BODY_ADVANCE = 14, KEY_PADDING = 7 };

#define TITLE_ADVANCE 0.82F /* A character of a title is this wide, as a share of a capital's height. */

static void fill_rounded(Picture *picture, float left, float top, float right, float bottom, float radius,
                         Color color) {
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            float beyond_x = fmaxf(left + radius - (float)x - 0.5F, (float)x + 0.5F - right + radius);
            float beyond_y = fmaxf(top + radius - (float)y - 0.5F, (float)y + 0.5F - bottom + radius);
            Texel *filled = picture_at(picture, x, y);
            filled->color = color_mix(filled->color, color,
                                      radius + 0.5F - hypotf(fmaxf(beyond_x, 0), fmaxf(beyond_y, 0)));
        }
}

/* Returns where the next thing on the line starts. */
static float draw_key(Picture *picture, Font *font, float x, float baseline, Str name) {
    Pen pen = {font, 0.85F * BODY_SIZE, BODY_ADVANCE - 1, color_hex(PAPER)};
    float right = x + lettering_width(pen, name) + 2 * KEY_PADDING;
    fill_rounded(picture, x, baseline - BODY_SIZE - KEY_PADDING, right, baseline + KEY_PADDING, 6,
                 color_hex(INK));
    lettering_draw(picture, pen, x + KEY_PADDING, baseline - (BODY_SIZE - pen.size) / 2, name);
    return right + 2;
}

static const char *draw_body(Picture *picture, Font *font, const char *text) {
    Pen pen = {font, BODY_SIZE, BODY_ADVANCE, color_hex(INK)};
    float x = MARGIN;
    for (int line = 1; *text;) {
        bool key = *text == '[';
        text += key;
        Str run = {text, strcspn(text, key ? "]" : "[\n")};
        float baseline = (float)(BAND + line * LINE_PITCH - 6);
        if (line > MAX_LINES)
            return "it has more than four lines";
        if (!lettering_covers(font, run))
            return "the font lacks a character of its text";
        if (key) {
            x = draw_key(picture, font, x, baseline, run);
        } else {
            lettering_draw(picture, pen, x, baseline, run);
            x += lettering_width(pen, run);
        }
        if (x > (float)picture->width - MARGIN / 2.0F)
            return "a line is too long";
        text += run.length;
        if (*text == '\n') {
            x = MARGIN;
            line++;
        }
        text += *text == '\n' || *text == ']';
    }
    return NULL;
}

/* Centres the title in the top `height` pixels. A long one is narrowed, and then made smaller too. */
static void draw_title(Picture *picture, Font *font, Str title, float height) {
    Pen pen = {font, 0.48F * height, 1, color_hex(PAPER)};
    float widest = ((float)picture->width - 0.5F * height) / fmaxf(lettering_width(pen, title), 1);
    pen.advance = (int)fmaxf(fminf(TITLE_ADVANCE * pen.size, widest), 1);
    pen.size = fminf(pen.size, (float)pen.advance * BODY_SIZE / BODY_ADVANCE);
    lettering_draw(picture, pen, ((float)picture->width - lettering_width(pen, title)) / 2,
                   (height + pen.size) / 2, title);
}

const char *sign_draw(const Sign *sign, Font *font, Picture *picture) {
    float width = (float)sign->width, height = (float)sign->height;
    Color color = color_hex(sign->color);
    *picture = picture_create(sign->width, sign->height, color);
    if (!lettering_covers(font, str_of(sign->title)))
        return "the font lacks a character of its title";
    if (sign->body) {
        fill_rounded(picture, 7, BAND, width - 7, height - 7, 8, color_hex(PAPER));
        draw_title(picture, font, str_of(sign->title), BAND);
        return draw_body(picture, font, sign->body);
    }
    float inset = height / 20, border = 1.6F * inset;
    fill_rounded(picture, inset, inset, width - inset, height - inset, 2 * inset, color_hex(PAPER));
    fill_rounded(picture, border, border, width - border, height - border, 1.4F * inset, color);
    draw_title(picture, font, str_of(sign->title), height);
    return NULL;
}
