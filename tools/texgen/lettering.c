#include "tools/texgen/lettering.h"

#include "lib/core/text.h"

#include <math.h>
#include <stdlib.h>

/* A byte that is not UTF-8 gives 0, which no font has. */
static uint32_t take_character(Str *text) {
    uint32_t code_point = 0;
    size_t length = utf8_read(text->text, text->length, &code_point);
    *text = str_after(*text, length ? length : 1);
    return code_point;
}

bool lettering_covers(const Font *font, Str text) {
    while (text.length > 0)
        if (!font_has(font, take_character(&text)))
            return false;
    return true;
}

float lettering_width(Pen pen, Str text) {
    int count = 0;
    for (; text.length > 0; count++)
        take_character(&text);
    return (float)(count * pen.advance);
}

void lettering_draw(Picture *picture, Pen pen, float x, float y, Str text) {
    int height = (int)roundf(pen.size / FONT_CAPITAL_HEIGHT);
    int top = (int)roundf(y) - font_baseline(pen.font, height);
    for (int left = (int)roundf(x); text.length > 0; left += pen.advance) {
        uint8_t *coverage = font_rasterise(pen.font, take_character(&text), pen.advance, height);
        for (int i = 0; i < pen.advance * height; i++) {
            int column = left + i % pen.advance, row = top + i / pen.advance;
            if (column < 0 || column >= picture->width || row < 0 || row >= picture->height)
                continue;
            Texel *inked = picture_at(picture, column, row);
            inked->color = color_mix(inked->color, pen.color, (float)coverage[i] / 255);
        }
        free(coverage);
    }
}
