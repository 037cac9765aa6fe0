/* These are boxes, and things from a fairground. */
#include "tools/modelgen/props.h"
#include "tools/modelgen/shapes.h"
#include "tools/texgen/pattern.h"

static Texel finish_carton(const Spot *spot, Style style) {
    Vec3 at = spot->local, normal = spot->normal;
    Texel card =
        texel(color_hex(style.base), 1 + 0.06F * spot_stains(spot, 120, 1) + 0.02F * sinf(spot->u), 0);
    float x = v3_dot(at, v3(-normal.y, normal.x, 0));
    float print = fabsf(normal.z) < 0.2F ? spot_text(spot, "THIS WAY UP", x, at.z + 110, 36) +
                                               finish_within(12, x) * finish_within(45, at.z + 10) +
                                               (at.z > 30) * ramp(1, -1, fabsf(x) + 0.7F * (at.z - 95))
                                         : 0;
    card = finish_tint(card, style.accent, 0.8F * minf(print, 1));
    card = finish_tint(card, 0xE0C28C, 0.8F * finish_within(30, at.y) * (fabsf(at.z) > 150));
    return finish_relief(card,
                         1 - 0.4F * finish_within(1.5F, at.y) * (fabsf(normal.z) > 0.9F) +
                             0.12F * ramp(8, 0, spot_edge(spot)),
                         0);
}

/* This is a taped box of double-walled board, 50 cm each way, empty. */
void build_carton(Workpiece *work) {
    static const Stock card = {
        "scuff/cardboard", finish_carton, {.base = 0xBC915C, .accent = 0x3A2A1C}, false};
    work_part(work, &card, v3(0, 0, 250), v3(0, 0, 0));
    work_box(work, v3_splat(500), 4);
}

static Texel finish_locker(const Spot *spot, Style style) {
    Texel paint = texel(color_hex(style.base), 1 + 0.08F * spot_stains(spot, 90, 1), 0);
    float word =
        fabsf(spot->normal.x) > 0.9F
            ? spot_text(spot, "TOOLS", copysignf(1, spot->normal.x) * spot->at.y, spot->at.z - 100, 60)
            : 0;
    return finish_chips(spot, finish_tint(paint, style.accent, word),
                        0.2F + 0.6F * ramp(16, 0, spot_edge(spot)), 14);
}

/* Its lid and its catches stand out by so little that one box fits it. */
void build_toolbox(Workpiece *work) {
    static const Stock sheet = {
        "scuff/steel_box", finish_locker, {.base = 0x557550, .accent = 0xE8DFB8}, false};
    static const Stock catches = {
        "scuff/steel_box", finish_metal, {.base = 0xB4B8BA, .accent = 0x6A6258}, false};
    work_part(work, &sheet, v3(0, 0, 115), v3(0, 0, 0));
    work_box(work, v3(290, 490, 230), 8);
    work_part(work, &sheet, v3(0, 0, 260), v3(0, 0, 0));
    work_box(work, v3(300, 500, 80), 14);
    for (int side = -1; side <= 1; side += 2) {
        work_part(work, &catches, v3(0, 160 * (float)side, 215), v3(0, 0, 0));
        work_box(work, v3(308, 36, 70), 3);
    }
}

static Texel finish_monitor(const Spot *spot, Style style) {
    Vec3 at = spot->at;
    Texel shell = texel(color_hex(style.base), 1 + 0.05F * spot_stains(spot, 100, 1), 0);
    if (spot->normal.x < 0.9F)
        return finish_relief(shell,
                             1 - 0.55F * finish_within(70, at.x + 70) * finish_within(60, at.z - 230) *
                                     (fraction(at.x / 20) < 0.4F),
                             0);
    float outside = hypotf(maxf(fabsf(at.y) - 130, 0), maxf(fabsf(at.z - 205) - 90, 0));
    Texel screen = finish_tint(
        texel(color_hex(0x10241A), 1.4F - hypotf(at.y, at.z - 205) / 250, -3), style.accent,
        spot_text(spot, "SCUFF", at.y, at.z - 245, 44) + spot_text(spot, "READY.", at.y, at.z - 175, 30));
    shell = finish_tint(shell, 0x2A2824, finish_within(60, at.y - 80) * finish_within(5, at.z - 45));
    return texel_mix(shell, screen, finish_within(22, outside));
}

/* This is a terminal with a 14-inch tube. */
void build_monitor(Workpiece *work) {
    static const Stock plastic = {
        "scuff/computer", finish_monitor, {.base = 0xD2CBB6, .accent = 0x58F080}, false};
    work_part(work, &plastic, v3(0, 0, 175), v3(0, 0, 0));
    work_box(work, v3(300, 360, 350), 20);
}

static Texel finish_jar(const Spot *spot, Style style) {
    float z = spot->at.z, zigzag = 262 + 60 * (from_whole(10 * spot->turn) - 0.25F);
    Texel clay = texel(color_hex(style.base),
                       1 + 0.1F * spot_stains(spot, 70, 1) + 0.04F * spot_streaks(spot, 400, 6, 2), 0);
    clay = finish_tint(clay, style.accent,
                       finish_within(30, z - 262) + finish_within(4, z - 212) + finish_within(4, z - 60) +
                           finish_within(3, z - 412));
    return finish_tint(clay, 0xEBD8B0, finish_within(5, z - zigzag));
}

/* This is an earthenware jar with its lid on. */
void build_jar(Workpiece *work) {
    static const Stock clay = {
        "scuff/earthenware", finish_jar, {.base = 0xC8703F, .accent = 0x3A2820}, false};
    static const ProfilePoint body[] = {{0, 0},     {105, 0},   {140, 80},  {168, 170},
                                        {175, 250}, {160, 320}, {125, 375}, {104, 395},
                                        {114, 408}, {112, 418}, {60, 438},  {0, 444}};
    work_part(work, &clay, v3(0, 0, 0), v3(0, 0, 0));
    work_lathe(work, (Lathe){.sides = 20}, ALL_OF(body));
}

static Texel finish_skittle(const Spot *spot, Style style) {
    Texel paint = texel(color_hex(style.base), 1 + 0.05F * spot_stains(spot, 40, 1), 0);
    paint = finish_tint(paint, style.accent, finish_within(6, fabsf(spot->at.z - 262) - 14));
    return finish_tint(paint, 0x8A6A44, 0.6F * spot_scratches(spot, 30, 2));
}

/* This has the outline of a tenpin, on a wider foot. */
void build_skittle(Workpiece *work) {
    static const Stock wood = {"scuff/wood", finish_skittle, {.base = 0xF0EADA, .accent = 0xC8302A}, false};
    static const ProfilePoint body[] = {{0, 0},    {36, 0},   {52, 55},  {60, 114}, {54, 165}, {34, 215},
                                        {23, 254}, {25, 290}, {32, 335}, {29, 362}, {17, 377}, {0, 381}};
    work_part(work, &wood, v3(0, 0, 0), v3(0, 0, 0));
    work_lathe(work, (Lathe){.sides = 16}, ALL_OF(body));
}

static Texel finish_handle(const Spot *spot, Style style) {
    return finish_grain(2 * spot->local.z, 3 * spot->local.x + 2 * spot->local.y, spot->part, style);
}

/* It stands on its head, so that it is picked up ready to swing. */
void build_mallet(Workpiece *work) {
    static const Stock beech = {"scuff/wood", finish_board, {.base = 0xC89458, .accent = 0x855428}, false};
    static const Stock ash = {"scuff/wood", finish_handle, {.base = 0xE0C490, .accent = 0xA07C48}, false};
    static const ProfilePoint handle[] = {{0, 90}, {15, 90}, {14, 280}, {18, 400}, {16, 420}, {0, 424}};
    work_part(work, &beech, v3(0, 0, 50), v3(0, 0, 0));
    work_box(work, v3(190, 100, 100), 12);
    work_part(work, &ash, v3(0, 0, 0), v3(0, 0, 0));
    work_lathe(work, (Lathe){.sides = 12}, ALL_OF(handle));
}

/* This is of a heavy mooring chain. It lies along X, and chained links are 254 mm apart. */
void build_link(Workpiece *work) {
    static const Stock steel = {
        "scuff/steel_solid", finish_metal, {.base = 0x6A6E74, .accent = 0x5A4434}, false};
    static const Vec3 path[] = {{0, 40, 12},     {139, 40, 12},  {139, -40, 12},
                                {-139, -40, 12}, {-139, 40, 12}, {2, 40, 12}};
    work_part(work, &steel, v3(0, 0, 0), v3(0, 0, 0));
    work_tube(work, (Tube){8, 12, 38}, ALL_OF(path));
}
