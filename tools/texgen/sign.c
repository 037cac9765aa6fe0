#include "tools/texgen/sign.h"

#include "tools/texgen/lettering.h"

#include <math.h>
#include <string.h>

enum { INK = 0x22282E, PAPER = 0xF3ECDA, MAX_LINES = 4 };
/* In pixels. */
enum { MARGIN = 22, BAND = 68, LINE_PITCH = 42, BODY_SIZE = 20, KEY_PADDING = 7 };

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
static float draw_key(Picture *picture, float x, float baseline, const char *name, size_t length) {
    Pen pen = {0.85F * BODY_SIZE, 0.16F, color_hex(PAPER)};
    float right = x + lettering_width(pen, name, length) + 2 * KEY_PADDING;
    fill_rounded(picture, x, baseline - BODY_SIZE - KEY_PADDING, right, baseline + KEY_PADDING, 6,
                 color_hex(INK));
    lettering_draw(picture, pen, x + KEY_PADDING, baseline - (BODY_SIZE - pen.size) / 2, name, length);
    return right + 2;
}

static const char *draw_body(Picture *picture, const char *text) {
    Pen pen = {BODY_SIZE, 0.145F, color_hex(INK)};
    float x = MARGIN;
    for (int line = 1; *text;) {
        bool key = *text == '[';
        text += key;
        size_t length = strcspn(text, key ? "]" : "[\n");
        float baseline = (float)(BAND + line * LINE_PITCH - 6);
        if (line > MAX_LINES)
            return "it has more than four lines";
        if (!lettering_covers(text, length))
            return "the font lacks a character of its text";
        if (key) {
            x = draw_key(picture, x, baseline, text, length);
        } else {
            lettering_draw(picture, pen, x, baseline, text, length);
            x += lettering_width(pen, text, length);
        }
        if (x > (float)picture->width - MARGIN / 2.0F)
            return "a line is too long";
        text += length;
        if (*text == '\n') {
            x = MARGIN;
            line++;
        }
        text += *text == '\n' || *text == ']';
    }
    return NULL;
}

/* Centres the title in the top `height` pixels, smaller if it must be. */
static void draw_title(Picture *picture, const char *title, float height) {
    Pen pen = {0.44F * height, 0.17F, color_hex(PAPER)};
    size_t length = strlen(title);
    pen.size *= fminf(1, ((float)picture->width - 0.5F * height) / lettering_width(pen, title, length));
    lettering_draw(picture, pen, ((float)picture->width - lettering_width(pen, title, length)) / 2,
                   (height + pen.size) / 2, title, length);
}

const char *sign_draw(const Sign *sign, Picture *picture) {
    float width = (float)sign->width, height = (float)sign->height;
    Color color = color_hex(sign->color);
    *picture = picture_create(sign->width, sign->height, color);
    if (!lettering_covers(sign->title, strlen(sign->title)))
        return "the font lacks a character of its title";
    if (sign->body) {
        fill_rounded(picture, 7, BAND, width - 7, height - 7, 8, color_hex(PAPER));
        draw_title(picture, sign->title, BAND);
        return draw_body(picture, sign->body);
    }
    float inset = height / 20, border = 1.6F * inset;
    fill_rounded(picture, inset, inset, width - inset, height - inset, 2 * inset, color_hex(PAPER));
    fill_rounded(picture, border, border, width - border, height - border, 1.4F * inset, color);
    draw_title(picture, sign->title, height);
    return NULL;
}
