#include "tools/texgen/lettering.h"

#include <math.h>
#include <stdlib.h>

/* In the units of the shapes below, whose baseline is 0 and whose small letters are 10 high. */
enum { CAPITAL = 14, DESCENT = 4, SPACE = 3 };
enum { CURVE_STEPS = 6, MAX_STROKES = 64, CHARACTERS = 128 };
#define GAP 1.7F

/* Each step is a letter and a point: M moves, L draws a line, H and V draw a quarter of an ellipse
 * that sets off horizontally or vertically. */
#define BOWL "M4 10H8 5V4 0H0 5V4 10"
#define RING "M5.5 14H11 7V5.5 0H0 7V5.5 14"
#define LOOP "M0 0L0 14L5 14H9 10V5 6L0 6"
#define ARCH "M0 6V4 10H7.5 6.5L7.5 0"
static const char *const shapes[CHARACTERS] = {
    ['A'] = "M0 0L5.5 14L11 0M1.8 4L9.2 4",
    ['B'] = "M0 0L0 14L4.5 14H8 10.7V4.5 7.4L0 7.4M4.5 7.4H9 3.7V5 0L0 0",
    ['C'] = "M10 13L9 13.6L7 14L6 14H0 7V6 0L7 0L9 .4L10 1",
    ['D'] = "M0 0L0 14L4 14H10 7V4 0L0 0",
    ['E'] = "M8 0L0 0L0 14L8 14M0 7.3L7 7.3",
    ['F'] = "M0 0L0 14L8 14M0 7L7 7",
    ['G'] = "M9.5 13.2L8 13.8L6 14H0 7V6 0L8 .2L10 1L10 6.5L6.5 6.5",
    ['H'] = "M0 0L0 14M9.5 0L9.5 14M0 7.3L9.5 7.3",
    ['I'] = "M0 0L4 0M2 0L2 14M0 14L4 14",
    ['J'] = "M6 14L6 4V2 0L0 .3",
    ['K'] = "M0 0L0 14M8.5 14L0 5M3.3 8.3L9 0",
    ['L'] = "M0 14L0 0L7.5 0",
    ['M'] = "M0 0L0 14L6 3L12 14L12 0",
    ['N'] = "M0 0L0 14L9.5 0L9.5 14",
    ['O'] = RING,
    ['P'] = LOOP,
    ['Q'] = (RING "M6.5 4L11 -1.5"),
    ['R'] = (LOOP "M4.5 6L9 0"),
    ['S'] = "M8 13.1L6.3 13.8L4.2 14H.2 10.6V4.2 7.2H8.5 3.6V4 0L1.8 .3L0 1.1",
    ['T'] = "M0 14L10 14M5 14L5 0",
    ['U'] = "M0 14L0 5V4.7 0H9.4 5L9.4 14",
    ['V'] = "M0 14L5.3 0L10.6 14",
    ['W'] = "M0 14L3.7 0L7.5 13L11.3 0L15 14",
    ['X'] = "M0 0L10 14M0 14L10 0",
    ['Y'] = "M0 14L5 6L10 14M5 6L5 0",
    ['Z'] = "M0 14L9 14L0 0L9 0",
    ['a'] = "M.8 9.4L3.7 10H7 6.7L7 0M7 5.7L3.4 5.7H0 2.8V3 0H7 3.8",
    ['b'] = (BOWL "M0 14.5L0 0"),
    ['c'] = "M6.8 9.4L4.5 10H0 5V4.5 0L6.8 .6",
    ['d'] = (BOWL "M8 14.5L8 0"),
    ['e'] = "M0 5.2L7.8 5.2V4 10H0 5V4.5 0L7.1 .6",
    ['f'] = "M2 0L2 11.5V5.5 14.5M0 10L5.2 10",
    ['g'] = (BOWL "M8 10L8 0V4 -4L1.2 -3.5"),
    ['h'] = (ARCH "M0 14.5L0 0"),
    ['i'] = "M0 0L0 10M0 14L0 14.3",
    ['j'] = "M2.5 10L2.5 -1.5V0 -4M2.5 14L2.5 14.3",
    ['k'] = "M0 0L0 14.5M6.5 10L0 3.6M2.6 6L7 0",
    ['l'] = "M0 14.5L0 2V2 0",
    ['m'] = "M0 0L0 10M0 6.5V3.2 10H6 7L6 0M6 6.5V9.2 10H12 7L12 0",
    ['n'] = (ARCH "M0 10L0 0"),
    ['o'] = BOWL,
    ['p'] = (BOWL "M0 10L0 -4"),
    ['q'] = (BOWL "M8 10L8 -4"),
    ['r'] = "M0 0L0 10M0 5.5V4.8 10",
    ['s'] = "M6.1 9.4L3.2 10H.2 7.6V3.2 5.1H6.5 2.6V3 0L0 .7",
    ['t'] = "M1.8 13L1.8 2.8V5.2 0M0 10L5.2 10",
    ['u'] = "M0 10L0 3.5V3.5 0H7.5 4M7.5 10L7.5 0",
    ['v'] = "M0 10L4 0L8 10",
    ['w'] = "M0 10L3 0L6 9.5L9 0L12 10",
    ['x'] = "M0 0L7.5 10M0 10L7.5 0",
    ['y'] = "M0 10L4.1 0M8 10L3.3 -2.3L2.3 -3.6L.7 -4",
    ['z'] = "M0 10L7 10L0 0L7 0",
    ['0'] = "M4 14H8 7V4 0H0 7V4 14",
    ['1'] = "M0 11.5L4 14L4 0",
    ['2'] = "M.2 10.8V4 14H7.8 10.4L7 7.8L0 0L8 0",
    ['3'] = "M.6 13.2L4 14H7.5 10.7V3 7.4H8 3.7V3.7 0L0 .9",
    ['4'] = "M6.8 0L6.8 14L0 4L9 4",
    ['5'] = "M7.3 14L1 14L.6 8.3L3.5 8.7H8 4.4V3.4 0L0 .8",
    ['6'] = "M7 13.7L5 14H0 7L0 4.4V4 0H8 4.4V4 8.8H0 4.4",
    ['7'] = "M0 14L8 14L2.6 0",
    ['8'] = "M4 14H7.5 10.7V4 7.4H8 3.7V4 0H0 3.7V4 7.4H.5 10.7V4 14",
    ['9'] = "M1 .3L3 0H8 7L8 9.6V4 14H0 9.6V4 5.2H8 9.6",
    ['.'] = "M0 0L0 .4",
    [','] = "M.8 .5L0 -2.5",
    [':'] = "M0 0L0 .4M0 9L0 9.4",
    ['!'] = "M0 0L0 .4M0 5L0 14",
    ['?'] = "M0 11V3.3 14H6.6 10.8L5.8 8.6L3 6L3 4.5M3 0L3 .4",
    ['\''] = "M.4 14.5L0 11",
    ['`'] = "M0 14L3 10.5",
    ['-'] = "M0 5.5L4.5 5.5",
    ['_'] = "M0 -2L7 -2",
    [' '] = "",
};

typedef struct Stroke {
    float x0, y0, x1, y1;
} Stroke;

typedef struct Glyph {
    Stroke strokes[MAX_STROKES];
    int count;
    float x, y; /* where the pen is */
    float width;
} Glyph;

static const char *shape_of(char character) {
    return (unsigned char)character < CHARACTERS ? shapes[(unsigned char)character] : NULL;
}

static void pen_to(Glyph *glyph, float x, float y, bool down) {
    if (down && glyph->count < MAX_STROKES)
        glyph->strokes[glyph->count++] = (Stroke){glyph->x, glyph->y, x, y};
    glyph->x = x;
    glyph->y = y;
    glyph->width = fmaxf(glyph->width, x);
}

static void curve_to(Glyph *glyph, float x, float y, bool horizontal_first) {
    float from_x = glyph->x, from_y = glyph->y;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        float angle = TURN / 4 * (float)step / CURVE_STEPS, early = sinf(angle), late = 1 - cosf(angle);
        pen_to(glyph, from_x + (x - from_x) * (horizontal_first ? early : late),
               from_y + (y - from_y) * (horizontal_first ? late : early), true);
    }
}

static Glyph trace(char character) {
    Glyph glyph = {.width = character == ' ' ? SPACE : 0};
    for (const char *step = shape_of(character); step && *step;) {
        char kind = *step, *rest;
        float x = strtof(step + 1, &rest), y = strtof(rest, &rest);
        if (kind == 'H' || kind == 'V')
            curve_to(&glyph, x, y, kind == 'H');
        else
            pen_to(&glyph, x, y, kind == 'L');
        step = rest;
    }
    return glyph;
}

static float distance_to(const Glyph *glyph, float x, float y) {
    float least = INFINITY;
    for (const Stroke *stroke = glyph->strokes; stroke < glyph->strokes + glyph->count; stroke++) {
        float dx = stroke->x1 - stroke->x0, dy = stroke->y1 - stroke->y0, px = x - stroke->x0,
              py = y - stroke->y0;
        float along = saturate((px * dx + py * dy) / (dx * dx + dy * dy));
        least = fminf(least, hypotf(px - along * dx, py - along * dy));
    }
    return least;
}

static float advance(Pen pen, const Glyph *glyph) {
    return pen.size * ((glyph->width + GAP) / CAPITAL + pen.weight);
}

bool lettering_covers(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!shape_of(text[i]))
            return false;
    return true;
}

float lettering_width(Pen pen, const char *text, size_t length) {
    float width = 0;
    for (size_t i = 0; i < length; i++) {
        Glyph glyph = trace(text[i]);
        width += advance(pen, &glyph);
    }
    return width;
}

static void draw_glyph(Picture *picture, Pen pen, float x, float y, const Glyph *glyph) {
    float unit = pen.size / CAPITAL, radius = pen.size * pen.weight / 2, left = x + radius + unit * GAP / 2;
    int top = (int)fmaxf(0, y - (CAPITAL + 1) * unit - radius - 1);
    int bottom = (int)fminf((float)picture->height, y + DESCENT * unit + radius + 2);
    int right = (int)fminf((float)picture->width, x + advance(pen, glyph) + 1);
    for (int row = top; row < bottom; row++)
        for (int column = (int)fmaxf(0, x); column < right; column++) {
            float distance = unit * distance_to(glyph, ((float)column + 0.5F - left) / unit,
                                                (y - (float)row - 0.5F) / unit);
            Texel *inked = picture_at(picture, column, row);
            inked->color = color_mix(inked->color, pen.color, radius + 0.5F - distance);
        }
}

void lettering_draw(Picture *picture, Pen pen, float x, float y, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        Glyph glyph = trace(text[i]);
        draw_glyph(picture, pen, x, y, &glyph);
        x += advance(pen, &glyph);
    }
}
