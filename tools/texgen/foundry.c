/* These painters make what a foundry is built of, and its fires. */
#include "tools/texgen/painters.h"
#include "tools/texgen/pattern.h"

#include <math.h>

/* Paints bricks under smudges and streaks of soot. */
Texel paint_sooty_bricks(float u, float v, Style style) {
    Texel wall = paint_bricks(u, v, style);
    float soot = 0.2F + 0.22F * mottle(u, v, 3, 2, 90) + 0.14F * noise(u, v, 14, 2, 91);
    wall.color = color_mix(wall.color, color_hex(0x2A2624), soot);
    return wall;
}

/* Paints lapped sheets with `columns` ridges. */
Texel paint_corrugated(float u, float v, Style style) {
    Texel sheet = paint_steel(v, u, style);
    float ridge = cosf(TURN * u * (float)style.columns), lap = ramp(0.03F, 0, from_whole(v));
    return texel(sheet.color, 0.9F + 0.1F * ridge - 0.25F * lap, 0.6F * ridge);
}

/* Paints dark lumps in a fire of the accent colour, which is palest in the deepest cracks. With `rows` at 1,
 * most of the lumps have melted. */
Texel paint_embers(float u, float v, Style style) {
    Cell lump =
        cell_at(u + 0.03F * noise(u, v, 7, 7, 92), v + 0.03F * noise(u, v, 7, 7, 93), style.columns, 4);
    float heat = ramp(0.6F, 0, lump.edge) * (0.75F - 0.45F * (float)style.rows) + 0.15F +
                 0.42F * (float)style.rows + 0.4F * mottle(u, v, 4, 4, 94);
    Color glow = color_mix(color_hex(style.base), color_hex(style.accent), 1.6F * heat);
    return texel(color_mix(glow, color_hex(0xFFE890), 2.2F * (heat - 0.58F)), 1, 0);
}

/* Paints a grating over coals of the accent colour. */
Texel paint_hot_grate(float u, float v, Style style) {
    Block gap = block_at(u, v, style.columns, style.rows, 0);
    float solid = fmaxf(ramp(0.012F, 0.008F, gap.edge), ramp(0.03F, 0.026F, block_at(u, v, 2, 2, 0).edge));
    Color coals = color_mix(color_hex(0x1A1210), color_hex(style.accent), 0.3F + mottle(u, v, 3, 3, 95));
    Texel bar = paint_steel(u, v, (Style){.base = style.base, .accent = 0x5A4234});
    return texel_mix(texel(coals, 1, -0.5F), bar, solid);
}

static Texel over_nothing(Texel bar, float cover) {
    return texel_mix((Texel){.color = bar.color, .clear = 1}, bar, cover);
}

/* Paints upright bars and the straps that cross them, over nothing. */
Texel paint_grille(float u, float v, Style style) {
    float bar = from_whole(u * (float)style.columns), strap = from_whole(v * (float)style.rows);
    Texel steel = texel(paint_steel(u, v, style).color, strap < 0.07F ? 1 : 1.25F - 4 * bar, 0);
    return over_nothing(steel, (float)(bar < 0.1F || strap < 0.07F));
}

/* Paints two rails and `rows` rungs, over nothing. */
Texel paint_ladder(float u, float v, Style style) {
    bool rail = from_whole(u) < 0.09F, rung = from_whole(v * (float)style.rows + 0.5F) < 0.1F;
    return over_nothing(texel(paint_steel(u, v, style).color, rail ? 1 : 0.85F, 0), (float)(rail || rung));
}

/* Paints grimy panes with daylight behind them, between bars of the accent colour. */
Texel paint_works_window(float u, float v, Style style) {
    Block pane = block_at(u, v, style.columns, style.rows, 0);
    float grime = 0.5F * chance(pane.id, 2) * chance(pane.id, 3) + 0.3F * ramp(0.06F, 0.01F, pane.edge) +
                  0.1F * mottle(u, v, 6, 6, 96);
    Texel glass = texel(color_mix(color_hex(style.base), color_hex(0x8C8866), grime), 1, 0);
    return texel_mix(glass, texel(color_hex(style.accent), 1, 0), ramp(0.022F, 0.012F, pane.edge));
}
