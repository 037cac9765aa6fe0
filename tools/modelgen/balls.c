/* These are balls of one size in several materials, and a melon. */
#include "tools/modelgen/props.h"
#include "tools/modelgen/shapes.h"
#include "tools/texgen/pattern.h"

enum { BALL_RADIUS = 100, BALL_RINGS = 12 };

/* It lies on the floor. `stretch` lengthens it along its part's Z axis. */
static void add_ball(Workpiece *work, const Stock *stock, float radius, float stretch, Vec3 angles) {
    ProfilePoint profile[BALL_RINGS + 1];
    for (int i = 0; i <= BALL_RINGS; i++) {
        float angle = PI * (float)i / BALL_RINGS;
        profile[i] =
            (ProfilePoint){i % BALL_RINGS ? radius * sinf(angle) : 0, -stretch * radius * cosf(angle)};
    }
    work_part(work, stock, v3(0, 0, radius), angles);
    work_lathe(work, (Lathe){.sides = 2 * BALL_RINGS}, ALL_OF(profile));
}

/* Returns how near the spot is to the nearest of some points that are strewn through the solid, in cells. */
static float pore_distance(const Spot *spot, float cell) {
    Vec3 at = v3_add(v3_scale(spot->local, 1 / cell), v3_splat(100));
    int id = (int)at.x + 211 * ((int)at.y + 211 * (int)at.z);
    Vec3 centre = v3(0.3F + 0.4F * chance(id, 1), 0.3F + 0.4F * chance(id, 2), 0.3F + 0.4F * chance(id, 3));
    return v3_distance(v3(fraction(at.x), fraction(at.y), fraction(at.z)), centre);
}

static Texel finish_pores(const Spot *spot, Style style) {
    float pore = ramp(0.36F, 0.2F, pore_distance(spot, (float)style.columns)) +
                 0.6F * ramp(0.4F, 0.2F, pore_distance(spot, 0.45F * (float)style.columns));
    return finish_tint(texel(color_hex(style.base), 1, -pore), style.accent, 0.8F * pore);
}

static Texel finish_play_ball(const Spot *spot, Style style) {
    float z = spot->local.z, star = 30 + 22 * (1 - 2 * from_whole(5 * spot->turn));
    Texel rubber = finish_tint(texel(color_hex(style.base), 1, 0), 0xF4F0E4, finish_within(26, z));
    return finish_tint(rubber, style.accent, finish_within(17, z) + finish_within(star, spot->radius));
}

static Texel finish_gores(const Spot *spot, Style style) {
    Texel plastic = texel(color_hex(fraction(3 * spot->turn) < 0.5F ? style.base : style.accent), 1, 0);
    return finish_tint(plastic, style.base, finish_within(22, spot->radius));
}

static Texel finish_turned(const Spot *spot, Style style) {
    Texel wood =
        finish_grain(2 * spot->local.x, 2 * hypotf(spot->local.y + 40, spot->local.z + 160), 3, style);
    return finish_tint(wood, 0x3A2412, 0.7F * finish_within(1.5F, fabsf(spot->local.z) - 14));
}

/* Nothing is mirrored as the game draws it, so the sky, the horizon and the ground are painted on. */
static Texel finish_polished(const Spot *spot, Style style) {
    float height = spot->normal.z + 0.05F * sinf(5 * TURN * spot->turn);
    Texel steel = finish_tint(texel(color_hex(style.base), 1, 0), style.accent,
                              ramp(0.12F, -0.02F, height) * (0.45F + 0.55F * ramp(-0.7F, -0.1F, height)));
    steel = finish_tint(steel, 0xA9C4E4, 0.5F * ramp(0.3F, 0.9F, height));
    return finish_tint(steel, 0xFFFFFF, ramp(0.94F, 0.99F, v3_dot(spot->normal, v3(-0.37F, -0.64F, 0.67F))));
}

static Texel finish_rind(const Spot *spot, Style style) {
    float stripe = from_whole(9 * spot->turn + 0.16F * spot_streaks(spot, 14, 18, 1));
    Texel rind = finish_tint(texel(color_hex(style.base), 1 + 0.1F * spot_streaks(spot, 5, 5, 2), 0),
                             style.accent, ramp(0.2F, 0.3F, stripe));
    return finish_tint(rind, 0x5A4A20, finish_within(7, spot->radius));
}

#define BALL(name, material, finish, ...)                                                                    \
    void build_##name(Workpiece *work) {                                                                     \
        static const Stock stock = {material, finish, {__VA_ARGS__}, false};                                 \
        add_ball(work, &stock, BALL_RADIUS, 1, v3(0, 0, 0));                                                 \
    }

BALL(ball_cork, "scuff/cork", finish_pores, .base = 0xCC9F68, .accent = 0x6B4524, .columns = 13)
BALL(ball_plastic, "scuff/plastic_solid", finish_gores, .base = 0x2F78D0, .accent = 0xEEF2F6)
BALL(ball_rubber, "scuff/rubber_ball", finish_play_ball, .base = 0xDC3028, .accent = 0xF6C930)
BALL(ball_sponge, "scuff/sponge", finish_pores, .base = 0xF0CF45, .accent = 0x9C741A, .columns = 20)
BALL(ball_steel, "scuff/steel_solid", finish_polished, .base = 0xC6CBD0, .accent = 0x34363A)
BALL(ball_wood, "scuff/wood", finish_turned, .base = 0xD2A468, .accent = 0x8A5828)

void build_melon(Workpiece *work) {
    static const Stock rind = {"scuff/melon", finish_rind, {.base = 0x1F5426, .accent = 0x86B450}, false};
    add_ball(work, &rind, 115, 1.25F, v3(0, 0, 90));
}
