/* These painters make metal, bare and painted. */
#include "tools/texgen/painters.h"
#include "tools/texgen/pattern.h"

#include <math.h>

/* Paints brushed steel, with blotches of the accent colour where it is worn or rusty. */
Texel paint_steel(float u, float v, Style style) {
    float wear = ramp(0.3F, 0.9F, mottle(u, v, 14, 14, (int)style.base) + 0.2F * grit(u, v));
    float brightness = 1 + 0.045F * noise(u, v, 3, 130, 51) + 0.07F * noise(u + v, v, 2, 1, 52);
    return texel(color_mix(color_hex(style.base), color_hex(style.accent), 0.6F * wear), brightness, 0);
}

static Texel with_rivet(Texel sheet, float dx, float dy, float radius) {
    float reach = hypotf(dx, dy) / radius;
    sheet.height += 70 * radius * sqrtf(saturate(1 - reach * reach));
    sheet.color = color_scale(sheet.color, reach < 1 ? 1.12F : 1 - 0.3F * ramp(1.6F, 1, reach));
    return sheet;
}

static Texel with_seam(Texel sheet, float edge) {
    return texel(sheet.color, 0.5F + 0.5F * ramp(0.001F, 0.007F, edge),
                 sheet.height + 0.3F * ramp(0, 0.01F, edge));
}

Texel paint_plates(float u, float v, Style style) {
    Block plate = block_at(u, v, style.columns, style.rows, 0);
    Texel sheet = with_seam(paint_steel(u, v, style), plate.edge);
    float pitch = 8 * (float)style.columns, radius = 0.018F / (float)style.columns;
    if (plate.edge * pitch > 1)
        return sheet;
    return with_rivet(sheet, (fraction(u * pitch) - 0.5F) / pitch, (fraction(v * pitch) - 0.5F) / pitch,
                      radius);
}

Texel paint_tread(float u, float v, Style style) {
    Block lug = block_at(u, v, style.columns, style.columns, 0);
    float x = (lug.column + lug.row) % 2 ? lug.x : -lug.x;
    float raised = ramp(1.1F, 0.6F, hypotf((x + lug.y) / 0.8F, (x - lug.y) / 0.2F));
    Texel sheet = with_seam(paint_steel(u, v, style), block_at(u, v, 1, 1, 0).edge);
    return texel(sheet.color, 0.9F + 0.25F * raised, sheet.height + 0.45F * raised);
}

Texel paint_grate(float u, float v, Style style) {
    Block gap = block_at(u, v, style.columns, style.rows, 0);
    float solid = fmaxf(ramp(0.01F, 0.006F, gap.edge), ramp(0.024F, 0.02F, block_at(u, v, 2, 2, 0).edge));
    Texel pit = texel(color_hex(0x1A1C1E), 1 + 1.6F * saturate(gap.x + gap.y), -0.5F);
    return texel_mix(pit, paint_steel(u, v, style), solid);
}

Texel paint_vent(float u, float v, Style style) {
    Block panel = block_at(u, v, style.columns, style.rows, 0);
    Texel sheet = with_seam(paint_steel(u, v, style), panel.edge);
    sheet.color =
        /* Zinc crystallises in patches. */
        color_scale(sheet.color, 0.95F + 0.1F * chance(cell_at(u, v, 30, 1).id, 1));
    if (fmaxf(fabsf(panel.x), fabsf(panel.y)) > 0.375F)
        return with_rivet(sheet, fabsf(panel.x) - 0.435F, fabsf(panel.y) - 0.435F, 0.016F);
    float slat = fraction(panel.y * 8);
    return texel(sheet.color, slat > 0.7F ? 0.2F : 0.75F + 0.6F * slat, 0);
}

/* Paints wire over the accent colour, or over nothing if that is black. */
Texel paint_chainlink(float u, float v, Style style) {
    float meshes = (float)style.columns;
    float rising = from_whole((u + v) * meshes), falling = from_whole((u - v) * meshes);
    float wire = ramp(0.13F, 0.06F, fminf(rising, falling));
    Texel strand = texel(color_hex(style.base), 0.9F + 0.22F * cosf(TURN * (rising - falling)), 0.2F);
    Texel behind = texel(color_hex(style.accent), 1 + 0.3F * mottle(u, v, 5, 5, 1), 0);
    if (style.accent == 0)
        behind = (Texel){.color = strand.color, .clear = 1};
    return texel_mix(behind, strand, wire);
}

/* Paints the side of an oil drum, with its rolling hoops and a band of the accent colour between them. */
Texel paint_drum(float u, float v, Style style) {
    float end = from_whole(v);
    Texel sheet =
        paint_steel(u, v, (Style){.base = end > 0.37F ? style.accent : style.base, .accent = 0x6E4226});
    float hoop = fmaxf(ramp(0.03F, 0, fabsf(end - 0.32F)), ramp(0.035F, 0.01F, end));
    return texel(sheet.color, 1 - 0.15F * hoop, 1.6F * hoop);
}

/* Paints a case with a screen of text in the accent colour, and keys below it. */
Texel paint_computer(float u, float v, Style style) {
    float bezel = fminf(0.38F - fabsf(u - 0.5F), 0.27F - fabsf(v - 0.38F));
    if (bezel > 0) {
        Block letter = block_at(u, v, 28, 16, 0);
        bool lit = bezel > 0.04F && letter.edge > 0.007F && fabsf(letter.y) < 0.25F &&
                   u < 0.3F + 0.6F * chance(letter.row, 1) && chance(letter.id, 2) > 0.2F;
        return texel(color_hex(style.accent), lit ? 1 : 0.1F + 0.3F * bezel, -1);
    }
    bool keys = fabsf(u - 0.5F) < 0.375F && fabsf(v - 0.8125F) < 0.0625F;
    Texel shell = texel(color_hex(style.base), 1 + 0.02F * grit(u, v), 0);
    return with_seam(shell, block_at(u, v, keys ? 16 : 1, keys ? 16 : 1, 0).edge);
}

Texel paint_hazard(float u, float v, Style style) {
    bool second = fraction((u + v) * (float)style.columns + 0.25F) < 0.5F;
    return paint_steel(u, v, (Style){.base = second ? style.accent : style.base, .accent = 0x77736B});
}
