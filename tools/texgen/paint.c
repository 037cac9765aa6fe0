#include "tools/texgen/paint.h"

#include <math.h>

Color color_hex(uint32_t rgb) {
    return (Color){(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255};
}

Color color_scale(Color color, float factor) {
    return (Color){color.r * factor, color.g * factor, color.b * factor};
}

static float blend(float a, float b, float share) {
    return lerpf(a, b, saturate(share));
}

Color color_mix(Color a, Color b, float share) {
    return (Color){blend(a.r, b.r, share), blend(a.g, b.g, share), blend(a.b, b.b, share)};
}

Texel texel(Color color, float brightness, float height) {
    return (Texel){.color = color_scale(color, brightness), .height = height};
}

Texel texel_mix(Texel under, Texel over, float share) {
    return (Texel){color_mix(under.color, over.color, share), blend(under.height, over.height, share),
                   blend(under.clear, over.clear, share)};
}

float saturate(float x) {
    return clampf(x, 0, 1);
}

float fraction(float x) {
    return x - floorf(x);
}

float ramp(float from, float to, float x) {
    float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

float from_whole(float x) {
    return 0.5F - fabsf(fraction(x) - 0.5F);
}
