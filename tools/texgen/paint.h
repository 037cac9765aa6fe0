/* Before it has pixels, a texture is a function from a place on the tile to a colour and a height. */
#ifndef SCUFF_TEXGEN_PAINT_H
#define SCUFF_TEXGEN_PAINT_H

#include "lib/core/vec.h"

#include <stdint.h>

#define TURN (2 * PI)

/* These are display values, from 0 to 1. */
typedef struct Color {
    float r, g, b;
} Color;

typedef struct Texel {
    Color color;
    /* This is in hundredths of the tile's width. Slopes are shaded as if lit from the upper left. */
    float height;
    float clear; /* 0 is opaque, and 1 is a hole. */
} Texel;

/* A style lets one painter make several textures. Colours are 0xRRGGBB. */
typedef struct Style {
    uint32_t base, accent;
    int columns, rows;
} Style;

/* `u` runs right and `v` down, both from 0 to 1. */
typedef Texel Painter(float u, float v, Style style);

Color color_hex(uint32_t rgb);
Color color_scale(Color color, float factor);
/* Returns the colour that is `share` of the way from `a` to `b`. The share is clamped. */
Color color_mix(Color a, Color b, float share);

/* Returns an opaque texel of a colour scaled by `brightness`. */
Texel texel(Color color, float brightness, float height);
/* Lays `share` of `over` on `under`, clamped. */
Texel texel_mix(Texel under, Texel over, float share);

float saturate(float x);
float fraction(float x);
/* Eases from 0 at `from` to 1 at `to`, which may be the smaller. */
float ramp(float from, float to, float x);
/* Returns how far `x` is from the nearest whole number, from 0 to 0.5. */
float from_whole(float x);

#endif
