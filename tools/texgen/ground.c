/* These painters make what lies out of doors: soils, plants, and water in its states. */
#include "tools/texgen/painters.h"
#include "tools/texgen/pattern.h"

#include <math.h>

/* Strews layers of ellipses, each lower one darker; returns the first that is hit and how much
 * light it gets. */
static Fleck strew(float u, float v, int across, float slimness, int layers, float *light) {
    for (int layer = 0; layer < layers; layer++) {
        Fleck fleck = fleck_at(u, v, across, slimness, layer + 1);
        *light = 1 - 0.5F * (float)layer / (float)layers;
        if (fleck.hit)
            return fleck;
    }
    *light = 0.45F;
    return (Fleck){0};
}

static Color either(Style style, float share) {
    return color_mix(color_hex(style.base), color_hex(style.accent), share);
}

Texel paint_gravel(float u, float v, Style style) {
    float light;
    Fleck pebble = strew(u, v, 40, 0.62F, 2, &light);
    float brightness = light * (0.7F + 0.45F * chance(pebble.id, 5)) * (0.7F + 0.35F * pebble.dome);
    return texel(either(style, chance(pebble.id, 4)), brightness + 0.06F * grit(u, v), 0.5F * pebble.dome);
}

Texel paint_dirt(float u, float v, Style style) {
    float lumps = mottle(u, v, 14, 14, 21);
    Texel soil = texel(either(style, 0.4F + 0.6F * mottle(u, v, 4, 4, 20)),
                       1 + 0.1F * lumps + 0.14F * grit(u, v), 0.5F * lumps);
    Fleck stone = fleck_at(u, v, 56, 0.7F, 1);
    if (!stone.hit || chance(stone.id, 4) > 0.05F)
        return soil;
    return texel(color_hex(0xA0907A), 0.7F + 0.4F * chance(stone.id, 5), soil.height + 0.5F * stone.dome);
}

Texel paint_mud(float u, float v, Style style) {
    float ruts = mottle(u + 0.03F * noise(u, v, 4, 4, 1), v, 7, 4, 23), wet = ramp(-0.1F, -0.3F, ruts);
    float shine =
        ramp(0.22F, 0.42F, ruts - mottle(u + 0.03F * noise(u, v, 4, 4, 1) - 0.008F, v - 0.008F, 7, 4, 23));
    Texel clay = texel(color_mix(color_hex(style.base), color_hex(0xD8CDBA), 0.4F * shine), 1 + 0.25F * ruts,
                       1.7F * ruts);
    return texel_mix(clay, texel(color_hex(style.accent), 1 + 0.12F * noise(u, v, 5, 9, 2), -0.4F), wet);
}

/* Paints cobbles under a film of water with rings on it. */
Texel paint_puddles(float u, float v, Style style) {
    Texel stones = paint_cobbles(u, v, (Style){0x6B7075, 0x30363A, 7, 7});
    Cell drop = cell_at(u, v, 3, 8);
    float rings = sinf(drop.centre * 55) * ramp(0.5F, 0.1F, drop.centre) * ramp(0, 0.15F, drop.edge);
    Texel water = texel(either(style, 0.35F + 0.4F * noise(u, v, 3, 5, 9) + 0.35F * rings), 1, 0.15F * rings);
    return texel_mix(stones, water, 0.68F + 0.2F * noise(u, v, 4, 4, 3));
}

Texel paint_sand(float u, float v, Style style) {
    float ripple = sinf(TURN * (11 * v + u + 0.8F * noise(u, v, 3, 3, 25) + 0.15F * noise(u, v, 9, 9, 26)));
    return texel(either(style, 0.3F - 0.2F * ripple + 0.3F * mottle(u, v, 4, 4, 27)), 1 + 0.09F * grit(u, v),
                 0.32F * ripple);
}

Texel paint_grass(float u, float v, Style style) {
    float light;
    Fleck blade = strew(u, v, 36, 0.14F, 7, &light);
    Color color = either(style, 0.1F + 0.55F * chance(blade.id, 4) + 0.22F * mottle(u, v, 5, 5, 28));
    return texel(color, light * (1.05F + 0.2F * blade.along), 0);
}

Texel paint_leaves(float u, float v, Style style) {
    float light;
    Fleck leaf = strew(u, v, style.columns, 0.42F, 4, &light);
    float rib = ramp(0.2F, 0, fabsf(leaf.across)), side = leaf.across > 0 ? 1 : 0.86F;
    float brightness = light * side * (0.65F + 0.45F * leaf.dome) * (0.8F + 0.4F * chance(leaf.id, 5));
    return texel(either(style, chance(leaf.id, 4)), brightness + 0.08F * rib + 0.08F * noise(u, v, 6, 6, 1),
                 0.2F * leaf.dome);
}

/* Paints blossoms of both colours among green leaves. */
Texel paint_flowers(float u, float v, Style style) {
    Texel leaves = paint_leaves(u, v, (Style){0x2F6428, 0x6F9C3A, style.columns, 0});
    Fleck bloom = fleck_at(u, v, 2 * style.columns, 1, 9);
    float radius = hypotf(bloom.along, bloom.across);
    if (!bloom.hit || chance(bloom.id, 4) > 0.35F ||
        radius > 0.8F + 0.2F * cosf(5 * atan2f(bloom.across, bloom.along)))
        return leaves;
    Color petal = color_hex(chance(bloom.id, 5) < 0.65F ? style.base : style.accent);
    return texel(radius < 0.25F ? color_hex(0xF2C428) : petal, 0.8F + 0.25F * radius, leaves.height);
}

Texel paint_snow(float u, float v, Style style) {
    float drift = mottle(u, v, 4, 5, 30);
    return texel(either(style, 0.3F - 0.45F * drift), 1 + 0.035F * grit(u, v), 0.75F * drift);
}

Texel paint_ice(float u, float v, Style style) {
    float bend = 0.008F * mottle(u, v, 8, 8, 1);
    Cell floe = cell_at(u + bend, v - bend, 3, 33), shard = cell_at(u - bend, v + bend, 8, 34);
    float crack = 0.8F * ramp(0.025F, 0, floe.edge) + 0.25F * ramp(0.16F, 0, floe.edge);
    float hairline = 0.35F * ramp(0.05F, 0, shard.edge) * ramp(-0.1F, 0.4F, noise(u, v, 4, 4, 2));
    float frost = 0.2F + 0.25F * mottle(u, v, 3, 3, 35) + 0.15F * chance(floe.id, 1);
    float scratch = 0.3F * ramp(0.6F, 0.9F, noise(u + v, v, 90, 3, 36));
    return texel(either(style, frost + crack + hairline + scratch), 1, 0);
}

static Cell warped_cell(float u, float v, int across) {
    return cell_at(u + 0.035F * noise(u, v, 6, 6, 40), v + 0.035F * noise(u, v, 6, 6, 41), across, 42);
}

Texel paint_water(float u, float v, Style style) {
    Cell cell = warped_cell(u, v, 5);
    float caustic = 0.4F * ramp(0.14F, 0, cell.edge) + 0.4F * cell.centre * cell.centre;
    return texel(either(style, caustic + 0.1F * mottle(u, v, 3, 3, 43)), 1, 0);
}

/* Paints swollen cells with the accent colour between them, for flesh or the crust on lava. */
Texel paint_veins(float u, float v, Style style) {
    Cell cell = warped_cell(u, v, style.columns);
    float lumps = mottle(u, v, 12, 12, 44), swell = ramp(0, 0.6F, cell.edge);
    return texel(either(style, ramp(0.2F, 0, cell.edge + 0.07F * lumps)),
                 0.85F + 0.25F * swell + 0.1F * lumps, 1.8F * swell + 0.2F * lumps);
}
