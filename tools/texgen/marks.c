/* These painters make pictures that stand alone: targets, buttons, lamps and bullet holes. */
#include "tools/texgen/painters.h"
#include "tools/texgen/pattern.h"

#include <math.h>

/* Returns 0 in the middle, 1 at the middle of each side. */
static float radius_at(float u, float v) {
    return 2 * hypotf(u - 0.5F, v - 0.5F);
}

/* Returns noise that changes only with the direction from the middle. */
static float spokes(float u, float v, int count, int seed) {
    return noise(atan2f(v - 0.5F, u - 0.5F) / TURN, 0.37F, count, 1, seed);
}

Texel paint_rings(float u, float v, Style style) {
    float radius = radius_at(u, v);
    bool ring = radius < 0.92F && fraction(radius * (float)style.columns) < 0.5F;
    return texel(color_hex(ring ? style.accent : style.base), 1 + 0.04F * mottle(u, v, 6, 6, 70), 0);
}

Texel paint_button(float u, float v, Style style) {
    float radius = radius_at(u, v), dome = sqrtf(saturate(1 - radius * radius / 0.42F));
    Texel plate = texel(color_hex(style.base), 1 - 0.8F * ramp(0.8F, 0.75F, radius), 0);
    Color cap = color_mix(color_hex(style.accent), color_hex(0xFFFFFF),
                          0.6F * ramp(0.25F, 0, radius_at(u + 0.11F, v + 0.11F)));
    return texel_mix(plate, texel(cap, 0.7F + 0.3F * dome, 9 * dome), ramp(0.66F, 0.62F, radius));
}

/* Paints a glowing pane in a frame of the accent colour. */
Texel paint_lamp(float u, float v, Style style) {
    Color glow = color_mix(color_hex(0xFFFFF4), color_hex(style.base), radius_at(u, v));
    return texel(block_at(u, v, 1, 1, 0).edge < 0.07F ? color_hex(style.accent) : glow, 1, 0);
}

/* Paints a dark core in a crater of the base colour that reaches `rim`, in a smudge of the accent colour. */
static Texel crater(float u, float v, Style style, float rim) {
    float radius = radius_at(u, v), rough = mottle(u, v, 8, 8, 71);
    Texel smudge = {.color = color_hex(style.accent),
                    .clear = 1 - 0.55F * ramp(0.95F, 0.2F, radius * (1 + 0.3F * fabsf(rough)))};
    Texel bowl = texel(color_hex(style.base), 0.9F + 0.25F * rough, -9 * ramp(rim, 0, radius));
    Texel core = texel(color_hex(style.accent), 0.3F, bowl.height);
    return texel_mix(texel_mix(smudge, bowl, ramp(rim, rim - 0.06F, radius)), core,
                     ramp(0.25F, 0.17F, radius + 0.04F * rough));
}

/* `columns` is how many lobes the crater has; with none it is round. */
Texel paint_hole(float u, float v, Style style) {
    return crater(u, v, style, 0.48F + (style.columns ? 0.18F * spokes(u, v, style.columns, 72) : -0.06F));
}

Texel paint_splintered_hole(float u, float v, Style style) {
    float along_grain = ramp(0.2F, 0, fabsf(v - 0.5F));
    return crater(u, v, style, 0.3F + along_grain * (0.32F + 0.3F * noise(0, v, 1, 24, u > 0.5F)));
}

Texel paint_cracked_hole(float u, float v, Style style) {
    float radius = radius_at(u, v);
    float rays =
        ramp(0.07F, 0.02F, fabsf(spokes(u, v, style.columns, 73)) * radius) * ramp(0.98F, 0.6F, radius);
    float rings =
        ramp(0.12F, 0, from_whole(5 * radius + 0.6F * spokes(u, v, 9, 74))) * ramp(0.7F, 0.4F, radius);
    Texel frost = {.color = color_hex(style.base),
                   .clear = 1 - fmaxf(fmaxf(rays, 0.7F * rings), ramp(0.4F, 0.15F, radius))};
    return texel_mix(frost, texel(color_hex(style.accent), 1, 0), ramp(0.16F, 0.11F, radius));
}
