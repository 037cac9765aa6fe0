/* These are plain lumps of one material. */
#include "tools/modelgen/props.h"
#include "tools/modelgen/shapes.h"
#include "tools/texgen/pattern.h"

static void add_block(Workpiece *work, const Stock *stock, Vec3 size, float bevel) {
    work_part(work, stock, v3(0, 0, size.z / 2), v3(0, 0, 0));
    work_box(work, size, bevel);
}

/* Returns how much a word covers the spot, on each of the four sides of a block. */
static float side_text(const Spot *spot, const char *text, float height) {
    Vec3 normal = spot->local_normal;
    float x = v3_dot(spot->local, v3(-normal.y, normal.x, 0));
    return fabsf(normal.z) < 0.2F ? spot_text(spot, text, x, spot->local.z, height) : 0;
}

static Texel finish_stone(const Spot *spot, Style style) {
    Texel stone =
        texel(color_hex(style.base), 1 + 0.14F * spot_streaks(spot, 3, 3, 1), spot_stains(spot, 30, 2));
    return finish_tint(stone, style.accent, 0.7F * ramp(-0.2F, 0.7F, spot_stains(spot, 60, 3)));
}

static Texel finish_brick(const Spot *spot, Style style) {
    Vec3 at = spot->local;
    float frog = spot->normal.z > 0.9F ? ramp(0, 8, minf(80 - fabsf(at.y), 28 - fabsf(at.x))) : 0;
    frog -= frog * spot_text(spot, "SCUFF", at.y, -at.x, 26);
    return finish_relief(finish_stone(spot, style), 1 - 0.3F * frog, -4 * frog);
}

/* This has the measures of a British brick. */
void build_brick(Workpiece *work) {
    static const Stock clay = {"scuff/brick", finish_brick, {.base = 0xB0583C, .accent = 0x74382A}, false};
    add_block(work, &clay, v3(102.5F, 215, 65), 3);
}

void build_cobble(Workpiece *work) {
    static const Stock granite = {
        "scuff/granite", finish_stone, {.base = 0x9A9894, .accent = 0x625C56}, false};
    add_block(work, &granite, v3(150, 200, 130), 26);
}

static Texel finish_clear(const Spot *spot, Style style) {
    Texel clear = finish_tint(texel(color_hex(style.base), 1, 0), style.accent,
                              0.35F * ramp(-0.3F, 0.8F, spot_streaks(spot, 400, 40, 1)));
    return finish_tint(clear, style.accent, 0.8F * ramp(0.22F * spot->half.z, 0, spot_edge(spot)));
}

static Texel finish_ice(const Spot *spot, Style style) {
    Cell cell = cell_at(spot->u / spot->period, spot->v / spot->period, (int)(spot->period / 220) + 1, 2);
    return finish_tint(finish_clear(spot, style), style.accent,
                       0.7F * ramp(0.04F, 0, cell.edge) + 0.4F * ramp(0, 0.8F, spot_stains(spot, 150, 3)));
}

void build_ice_block(Workpiece *work) {
    static const Stock ice = {"scuff/ice", finish_ice, {.base = 0x8CC4E0, .accent = 0xF0FAFF}, false};
    add_block(work, &ice, v3_splat(500), 22);
}

static Texel finish_rubber(const Spot *spot, Style style) {
    float mark = side_text(spot, "RUBBER", 60) + 0.25F * ramp(14, 0, spot_edge(spot));
    return finish_tint(texel(color_hex(style.base), 1 + 0.12F * spot_stains(spot, 80, 1), mark), style.accent,
                       mark);
}

void build_rubber_block(Workpiece *work) {
    static const Stock rubber = {
        "scuff/rubber", finish_rubber, {.base = 0x36373B, .accent = 0xC8C4B4}, false};
    add_block(work, &rubber, v3_splat(400), 10);
}

static Texel finish_weight(const Spot *spot, Style style) {
    Texel steel = finish_chips(spot, finish_metal(spot, style), 0.5F * ramp(25, 0, spot_edge(spot)), 20);
    return finish_tint(steel, 0xE8B820, side_text(spot, "210 KG", 52));
}

void build_steel_block(Workpiece *work) {
    static const Stock steel = {
        "scuff/steel_solid", finish_weight, {.base = 0x6C7178, .accent = 0x45423F}, false};
    add_block(work, &steel, v3_splat(300), 9);
}

/* This is a metre of 20 cm timber. */
void build_beam(Workpiece *work) {
    static const Stock pine = {"scuff/wood_pine", finish_sawn, {.base = 0xDDB97F, .accent = 0xA0703C}, false};
    work_part(work, &pine, v3(0, 0, 100), v3(0, 90, 0));
    work_box(work, v3(1000, 200, 200), 5);
}

static Texel finish_puck(const Spot *spot, Style style) {
    float ring = spot->normal.z > 0.9F
                     ? finish_within(2, spot->radius - 28) + spot_text(spot, "S", spot->at.y, -spot->at.x, 28)
                     : 0;
    return finish_tint(texel(color_hex(style.base), 1, 0), style.accent, ring);
}

/* This is an ice hockey puck: three inches by one. */
void build_puck(Workpiece *work) {
    static const Stock rubber = {"scuff/rubber", finish_puck, {.base = 0x2C2D30, .accent = 0xE8B820}, false};
    static const ProfilePoint body[] = {{0, 0}, {37, 0}, {38, 1}, {38, 24.4F}, {37, 25.4F}, {0, 25.4F}};
    work_part(work, &rubber, v3(0, 0, 0), v3(0, 0, 0));
    work_lathe(work, (Lathe){.sides = 24}, ALL_OF(body));
}

/* The bars of a chime are all alike but for their material. */
#define BAR(name, material, finish, ...)                                                                     \
    void build_##name(Workpiece *work) {                                                                     \
        static const Stock stock = {material, finish, {__VA_ARGS__}, false};                                 \
        work_part(work, &stock, v3(0, 0, 25), v3(0, 0, 0));                                                  \
        work_box(work, v3(900, 120, 50), 3);                                                                 \
    }

static Texel finish_brushed(const Spot *spot, Style style) {
    Texel metal = finish_relief(finish_metal(spot, style),
                                1 + 0.14F * sinf(spot->local.x / 70 + spot->local.y / 50), 0);
    return finish_relief(metal, 1 + 0.3F * ramp(7, 0, spot_edge(spot)), 0);
}

BAR(bar_bronze, "scuff/bronze", finish_brushed, .base = 0xC08E44, .accent = 0x80602C)
BAR(bar_glass, "scuff/glass", finish_clear, .base = 0x5CB8B0, .accent = 0xE4FAF6)
BAR(bar_steel, "scuff/steel_solid", finish_brushed, .base = 0xAEB4BA, .accent = 0x7C8288)
BAR(bar_wood, "scuff/rosewood", finish_board, .base = 0xA65A34, .accent = 0x5A2A16)
