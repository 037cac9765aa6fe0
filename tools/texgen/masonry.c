/* These painters make stone, clay and glass, as builders lay them. */
#include "tools/texgen/painters.h"
#include "tools/texgen/pattern.h"

#include <math.h>

Texel paint_concrete(float u, float v, Style style) {
    Cell pore = cell_at(u, v, 28, 1);
    float pit = chance(pore.id, 4) < 0.3F ? ramp(0.16F, 0.05F, pore.centre) : 0;
    float stain = mottle(u, v, 3, 3, 2);
    Texel slab = texel(color_hex(style.base), 1 + 0.07F * stain + 0.06F * grit(u, v) - 0.25F * pit,
                       0.08F * mottle(u, v, 16, 16, 3) - 0.2F * pit);
    if (style.columns == 0)
        return slab;
    float joint = ramp(0.008F, 0.002F, block_at(u, v, style.columns, style.rows, 0).edge);
    return texel_mix(slab, texel(color_hex(style.accent), 1, -0.4F), joint);
}

Texel paint_plaster(float u, float v, Style style) {
    Color color =
        color_mix(color_hex(style.base), color_hex(style.accent), 0.3F + 0.4F * mottle(u, v, 3, 3, 7));
    return texel(color, 1 + 0.025F * grit(u, v), 0.14F * mottle(u, v, 10, 14, 8));
}

/* Sets a unit's face in mortar `joint` tiles wide; `edge` is the distance from the middle of the joint. */
static Texel set_in_mortar(Texel face, float u, float v, float edge, float joint, uint32_t mortar) {
    face.height += 0.45F * ramp(0, 2 * joint, edge);
    Texel bed = texel(color_hex(mortar), 1 + 0.12F * grit(u, v), 0);
    return texel_mix(bed, face, ramp(0.3F * joint, 0.8F * joint, edge));
}

Texel paint_bricks(float u, float v, Style style) {
    Block brick = block_at(u, v, style.columns, style.rows, 0.5F);
    Color clay = color_mix(color_hex(style.base), color_hex(0xC98A58), 0.5F * chance(brick.id, 1));
    clay = color_mix(clay, color_hex(0x54383A), chance(brick.id, 2) > 0.86F ? 0.4F : 0);
    float brightness = 0.86F + 0.22F * chance(brick.id, 3) + 0.1F * mottle(u, v, 12, 20, brick.id);
    Texel face = texel(clay, brightness + 0.07F * grit(u, v), 0.1F * noise(u, v, 60, 60, 4));
    return set_in_mortar(face, u, v, brick.edge + 0.0015F * noise(u, v, 40, 40, 5), 0.0055F, style.accent);
}

Texel paint_ashlar(float u, float v, Style style) {
    Block stone = block_at(u, v, style.columns, style.rows, 0.5F);
    Color color = color_mix(color_hex(style.base), color_hex(0xB08E68), 0.22F * chance(stone.id, 6));
    float brightness = 0.93F + 0.12F * chance(stone.id, 7) + 0.06F * mottle(u, v, 4, 9, stone.id);
    Texel face = texel(color, brightness + 0.04F * grit(u, v), 0.13F * mottle(u, v, 12, 12, stone.id));
    return set_in_mortar(face, u, v, stone.edge + 0.001F * noise(u, v, 30, 30, 5), 0.005F, style.accent);
}

Texel paint_rock(float u, float v, Style style) {
    float ridges = fabsf(mottle(u, v, 4, 5, 11));
    Color color = color_mix(color_hex(style.base), color_hex(style.accent), 0.3F + mottle(u, v, 5, 5, 12));
    return texel(color, 0.85F + 0.3F * ridges + 0.12F * grit(u, v), 1.6F * ridges);
}

Texel paint_cobbles(float u, float v, Style style) {
    Cell stone =
        cell_at(u + 0.012F * noise(u, v, 9, 9, 1), v + 0.012F * noise(u, v, 9, 9, 2), style.columns, 3);
    Color color = color_mix(color_hex(style.base), color_hex(0xA89478), chance(stone.id, 1));
    float rough = mottle(u, v, 14, 14, stone.id);
    Texel face = texel(color, 0.8F + 0.3F * chance(stone.id, 2) + 0.08F * rough + 0.08F * grit(u, v),
                       1.1F * ramp(0, 0.4F, stone.edge) + 0.25F * rough);
    return set_in_mortar(face, u, v, stone.edge, 0.09F, style.accent);
}

static Texel glaze(float u, float v, Block tile, Color color, uint32_t grout) {
    float sheen = 0.05F * (-tile.x - tile.y) + 0.02F * noise(u, v, 12, 12, tile.id);
    Texel face = texel(color, 0.93F + 0.1F * chance(tile.id, 1) + sheen, 0);
    return set_in_mortar(face, u, v, tile.edge, 0.0045F, grout);
}

/* Oblong tiles are laid like bricks, square ones in a grid. */
Texel paint_tiles(float u, float v, Style style) {
    Block tile = block_at(u, v, style.columns, style.rows, style.columns == style.rows ? 0 : 0.5F);
    Color color = color_hex(style.base);
    /* Coloured glazes fire unevenly. */
    color.r *= 1 - 0.9F * fabsf(color.b - color.r) * chance(tile.id, 9);
    return glaze(u, v, tile, color, style.accent);
}

static Color veined(float u, float v, uint32_t stone, uint32_t veins, int slab) {
    return color_mix(color_hex(stone), color_hex(veins),
                     0.25F * ramp(0.09F, 0, fabsf(mottle(u, v, 4, 3, slab))));
}

Texel paint_marble(float u, float v, Style style) {
    return texel(veined(u, v, style.base, style.accent, 1), 1, 0);
}

/* Paints marble tiles of both colours. */
Texel paint_chequer(float u, float v, Style style) {
    Block tile = block_at(u, v, style.columns, style.rows, 0);
    uint32_t stone = (tile.column + tile.row) % 2 ? style.accent : style.base;
    return glaze(u, v, tile, veined(u, v, stone, 0x9AA5A3, tile.id), 0x77756E);
}

Texel paint_roof(float u, float v, Style style) {
    Block tile = block_at(u, v, style.columns, style.rows, 0);
    float curve = cosf(tile.x * TURN / 2), shadow = ramp(-0.2F, -0.5F, tile.y + 0.15F * (1 - curve));
    Color color = color_mix(color_hex(style.base), color_hex(style.accent), chance(tile.id, 1));
    return texel(color, (0.62F + 0.42F * curve) * (1 - 0.45F * shadow) + 0.07F * mottle(u, v, 16, 16, 1),
                 1.2F * curve);
}

Texel paint_glass_blocks(float u, float v, Style style) {
    Block block = block_at(u, v, style.columns, style.rows, 0);
    float ripple = noise(u, v, 26, 26, block.id), glint = ramp(0.12F, 0, fabsf(block.x + block.y + 0.25F));
    float rim = ramp(0.03F, 0.012F, block.edge);
    Color color = color_mix(color_hex(style.base), color_hex(0xF0FFFF),
                            0.2F + 0.22F * ripple + 0.4F * glint + 0.35F * rim + 0.25F * block.y);
    return set_in_mortar(texel(color, 1, -0.8F * (1 - rim)), u, v, block.edge, 0.009F, style.accent);
}

/* Paints panes that mirror the sky, between bars of the accent colour. */
Texel paint_window(float u, float v, Style style) {
    Block pane = block_at(u, v, style.columns, style.rows, 0);
    float mirrored = 0.2F + 0.3F * chance(pane.id, 1) + 0.15F * sinf(TURN * 2 * (u + v)) - 0.25F * pane.y;
    Texel glass = texel(color_mix(color_hex(style.base), color_hex(0xA9CBE4), mirrored), 1, 0);
    return texel_mix(glass, texel(color_hex(style.accent), 1, 0.8F), ramp(0.02F, 0.012F, pane.edge));
}

Texel paint_climbing_wall(float u, float v, Style style) {
    static const uint32_t hold_colors[] = {0xE0432F, 0xF2B824, 0x2E86D4, 0x45AE4F, 0xE86FB0};
    Texel wall = paint_concrete(u, v, style);
    Cell hold = cell_at(u, v, 5, 2);
    float reach = hold.centre / (0.17F + 0.08F * chance(hold.id, 1) + 0.08F * noise(u, v, 14, 14, 3));
    wall.color = color_scale(wall.color, 1 - 0.4F * ramp(1.5F, 0.9F, reach));
    Color color = color_hex(hold_colors[(int)(chance(hold.id, 2) * 5)]);
    Texel lump = texel(color, reach < 0.18F ? 0.35F : 1, 2.5F * sqrtf(saturate(1 - reach * reach)));
    return texel_mix(wall, lump, ramp(1, 0.9F, reach));
}
