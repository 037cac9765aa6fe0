/* These painters make cloth, paper, rubber and other made things. */
#include "tools/texgen/painters.h"
#include "tools/texgen/pattern.h"

#include <math.h>

static float pile(float u, float v) {
    return 1 + 0.16F * grit(u, v) + 0.05F * mottle(u, v, 6, 6, 60);
}

/* Paints a trellis with a rosette in each diamond. */
Texel paint_carpet(float u, float v, Style style) {
    Block motif = block_at(u, v, style.columns, style.columns, 0);
    float diamond = fabsf(motif.x) + fabsf(motif.y), radius = hypotf(motif.x, motif.y);
    float petals = 0.15F + 0.045F * cosf(8 * atan2f(motif.y, motif.x));
    Color color = color_hex(style.base);
    if (fabsf(diamond - 0.5F) < 0.025F || (radius < petals && radius > 0.06F) || diamond > 0.92F)
        color = color_hex(style.accent);
    else if (diamond < 0.36F || diamond > 0.76F)
        color = color_mix(color, color_hex(0x1C2547), 0.8F);
    return texel(color, pile(u, v), 0);
}

/* Paints quilted cloth. */
Texel paint_fabric(float u, float v, Style style) {
    float quilts = (float)style.columns;
    float puff = sqrtf(fabsf(sinf(TURN / 2 * (u + v) * quilts) * sinf(TURN / 2 * (u - v) * quilts)));
    return texel(color_mix(color_hex(style.accent), color_hex(style.base), 0.35F + puff), pile(u, v),
                 0.9F * puff);
}

Texel paint_stripes(float u, float v, Style style) {
    bool second = fraction(u * (float)style.columns + 0.25F) < 0.5F;
    return texel(color_hex(second ? style.accent : style.base), 0.6F + 0.4F * pile(u, v), 0);
}

/* Paints flaps, taped shut, with two arrows printed in the accent colour. */
Texel paint_cardboard(float u, float v, Style style) {
    Block box = block_at(u, v, style.columns, style.columns, 0);
    float flutes = sinf(TURN * 48 * u), x = fabsf(fabsf(box.x + 0.27F) - 0.065F), y = box.y - 0.2F;
    bool printed = (y > 0 && y < 0.07F && x < 0.75F * y) || (y > 0.06F && y < 0.16F && x < 0.018F) ||
                   (y > 0.18F && y < 0.2F && x < 0.07F);
    Color color = color_mix(color_hex(style.base), color_hex(style.accent), printed ? 0.8F : 0);
    if (fabsf(box.y) < 0.08F)
        color = color_mix(color, color_hex(0xE0C48C), 0.55F + 0.2F * noise(u, v, 24, 4, 1));
    float crease = fmaxf(ramp(0.012F, 0, box.edge), 0.4F * ramp(0.01F, 0, fabsf(box.y)));
    return texel(color, 1 + 0.05F * mottle(u, v, 4, 4, 61) + 0.03F * grit(u, v) - 0.4F * crease,
                 0.03F * flutes - 0.4F * crease);
}

/* Paints columns of print, a little crumpled. */
Texel paint_paper(float u, float v, Style style) {
    Block line = block_at(u, v, style.columns, style.rows, 0);
    bool ink = fabsf(line.x) < 0.42F && fabsf(line.y) < 0.22F && chance(line.id, 1) > 0.12F &&
               noise(u, 0, 40, 1, line.row) > -0.3F;
    return texel(color_hex(ink ? style.accent : style.base), 1, 1.5F * cell_at(u, v, 4, 1).centre);
}

/* Paints moulded mats with round studs, in squares of both colours. */
Texel paint_studs(float u, float v, Style style) {
    Block stud = block_at(u, v, style.columns, style.columns, 0),
          mat = block_at(u, v, style.rows, style.rows, 0);
    float raised = ramp(0.34F, 0.25F, hypotf(stud.x, stud.y)), seam = ramp(0.005F, 0.001F, mat.edge);
    return texel(color_hex((mat.column + mat.row) % 2 ? style.accent : style.base),
                 1 + 0.14F * raised + 0.04F * mottle(u, v, 5, 5, 62) - 0.4F * seam, 0.6F * raised);
}

/* Paints holes of the accent colour in two sizes, for sponge and cork. */
Texel paint_pores(float u, float v, Style style) {
    Cell large = cell_at(u, v, style.columns, 63), small = cell_at(u, v, 3 * style.columns, 64);
    float pore = fmaxf(ramp(0.1F + 0.35F * chance(large.id, 1), 0.05F, large.centre),
                       0.6F * ramp(0.4F, 0.1F, small.centre));
    return texel(color_mix(color_hex(style.base), color_hex(style.accent), pore),
                 0.92F + 0.14F * chance(small.id, 2), -0.5F * pore);
}

/* Paints a smooth face with slanting streaks of reflected light. `columns` bends them, and `rows` is the
 * percentage of light that it lets through. */
Texel paint_gloss(float u, float v, Style style) {
    float streak = noise(u + v + 0.01F * (float)style.columns * noise(u, v, 4, 4, 65), 0, 7, 1, 66);
    float shine = 0.1F + 0.12F * streak + 0.4F * ramp(0.25F, 0.5F, streak);
    return (Texel){.color = color_mix(color_hex(style.base), color_hex(style.accent), shine),
                   .clear = (1 - shine) * (float)style.rows / 100};
}

/* Paints zigzag bands between lines, which show how a pot or a ball turns. */
Texel paint_banded(float u, float v, Style style) {
    float y = fraction(v * (float)style.rows) - 0.5F, zigzag = from_whole(u * (float)style.columns) - 0.25F;
    bool painted = fabsf(y - 0.36F * zigzag) < 0.06F || fabsf(fabsf(y) - 0.23F) < 0.022F;
    return texel(color_hex(painted ? style.accent : style.base), 1 + 0.05F * mottle(u, v, 3, 12, 67), 0);
}

/* Paints a drink can, which is bare at the rims and has a wave round it. */
Texel paint_can(float u, float v, Style style) {
    if (from_whole(v) < 0.07F)
        return paint_steel(u, v, (Style){.base = 0xC9CDD2, .accent = 0xC9CDD2});
    float wave = v - 0.5F - 0.1F * sinf(2 * TURN * u);
    bool printed = fabsf(wave) < 0.06F + 0.03F * cosf(2 * TURN * u) || fabsf(wave - 0.14F) < 0.012F;
    return texel(color_hex(printed ? style.accent : style.base), 1, 0);
}
