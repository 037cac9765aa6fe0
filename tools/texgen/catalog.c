#include "tools/texgen/catalog.h"

#include "lib/core/memory.h"
#include "tools/texgen/painters.h"

/* The map shows 256 pixels on 128 units. */
const Recipe texture_recipes[] = {
    /* These are named after their surfaces. */
    {"concrete", USE_BOTH, 256, paint_concrete, {0xA5A39C, 0x5E5C57, 1, 1}},
    {"brick", USE_BOTH, 256, paint_bricks, {0xA5523B, 0xB5AA98, 6, 16}},
    {"gravel", USE_BOTH, 256, paint_gravel, {0x9C9C9E, 0xD2C0A2, 0, 0}},
    {"dirt", USE_BOTH, 256, paint_dirt, {0x6B4E35, 0x927250, 0, 0}},
    {"mud", USE_BOTH, 256, paint_mud, {0x4F3824, 0x57483A, 0, 0}},
    {"sand", USE_BOTH, 256, paint_sand, {0xE0C890, 0xBE9F66, 0, 0}},
    {"grass", USE_BOTH, 256, paint_grass, {0x4C7F2C, 0xA3B752, 0, 0}},
    {"snow", USE_BOTH, 256, paint_snow, {0xDDE2E8, 0xA9BCD8, 0, 0}},
    {"ice", USE_BOTH, 256, paint_ice, {0x7DB9DA, 0xF0FAFF, 0, 0}},
    {"tile", USE_BOTH, 256, paint_chequer, {0xE6E3D8, 0x2C5F66, 4, 4}},
    {"plaster", USE_BOTH, 256, paint_plaster, {0xE8D8B4, 0xD3B98A, 0, 0}},
    {"carpet", USE_BOTH, 256, paint_carpet, {0x94262A, 0xCFA55A, 3, 0}},
    {"wood_plank", USE_WORLD, 256, paint_planks, {0xBC8F5A, 0x7A4F2A, 0, 8}},
    {"wood_panel", USE_BOTH, 256, paint_panelling, {0x8A5830, 0x4E2D16, 4, 2}},
    {"metalgrate", USE_BOTH, 256, paint_grate, {0x9AA0A4, 0x7A5236, 24, 12}},
    {"metalvent", USE_BOTH, 256, paint_vent, {0xB1B8BC, 0x8C9294, 2, 2}},
    {"chainlink", USE_BOTH, 256, paint_chainlink, {0xC4C9CC, 0x2C2924, 14, 0}},
    {"alienflesh", USE_BOTH, 256, paint_veins, {0x8FA83E, 0x6A2468, 6, 0}},
    {"jumppad", USE_BOTH, 128, paint_rings, {0x23283A, 0xFF8A1E, 4, 0}},
    {"climbwall", USE_BOTH, 256, paint_climbing_wall, {0xB9B2A2, 0x6A655C, 2, 2}},
    {"sponge", USE_BOTH, 128, paint_pores, {0xF0CF45, 0x9C741A, 12, 0}},
    {"grease", USE_BOTH, 128, paint_gloss, {0x33290F, 0xB79A45, 9, 0}},

    /* These floors differ from the props of their surface. */
    {"rock", USE_WORLD, 256, paint_cobbles, {0x85878A, 0x4A453C, 7, 0}},
    {"foliage", USE_WORLD, 256, paint_leaves, {0xB8481C, 0xE0B038, 18, 0}},
    {"slosh", USE_WORLD, 256, paint_puddles, {0x3F6684, 0xB5D3E6, 0, 0}},
    {"cardboard", USE_WORLD, 256, paint_cardboard, {0xB58B58, 0x3A2A1C, 2, 0}},
    {"wood", USE_WORLD, 256, paint_parquet, {0xC68B48, 0x85501F, 4, 0}},
    {"metal", USE_WORLD, 256, paint_tread, {0x969CA3, 0x75695E, 16, 0}},
    {"glass", USE_WORLD, 256, paint_glass_blocks, {0x4FA3A5, 0x8C918E, 6, 6}},
    {"plastic", USE_WORLD, 256, paint_studs, {0x2F78D0, 0xF0BE2A, 8, 2}},
    {"rubber", USE_WORLD, 256, paint_studs, {0x3A3B3F, 0x36373A, 16, 2}},
    {"*water", USE_WORLD, 128, paint_water, {0x2A8FB5, 0xD6F5FA, 0, 0}},

    /* These are for buildings and furniture. */
    {"paving", USE_WORLD, 256, paint_ashlar, {0xB5AC9C, 0x6E675B, 3, 4}},
    {"sandstone", USE_WORLD, 256, paint_ashlar, {0xD9C9A6, 0x988A6E, 2, 4}},
    {"trim", USE_WORLD, 256, paint_concrete, {0xDDD3BC, 0x988A6E, 0, 0}},
    {"roof", USE_WORLD, 256, paint_roof, {0xB4593A, 0xD08652, 8, 6}},
    {"window", USE_WORLD, 128, paint_window, {0x1C2C40, 0xE6E0D0, 3, 4}},
    {"hedge", USE_WORLD, 256, paint_leaves, {0x2F6428, 0x6F9C3A, 26, 0}},
    {"flowers", USE_WORLD, 128, paint_flowers, {0xE0487C, 0xF6F0EA, 12, 0}},
    {"flag_red", USE_WORLD, 32, paint_stripes, {0xD03A30, 0xD03A30, 1, 0}},
    {"flag_gold", USE_WORLD, 32, paint_stripes, {0xF0BE2A, 0xF0BE2A, 1, 0}},
    {"flag_blue", USE_WORLD, 32, paint_stripes, {0x2F78D0, 0xF0E8D6, 2, 0}},
    {"timber", USE_WORLD, 256, paint_wood, {0x8F6238, 0x52321A, 0, 0}},
    {"girder", USE_WORLD, 128, paint_plates, {0x2F6660, 0x3B4A44, 2, 2}},
    {"iron", USE_WORLD, 64, paint_steel, {0x33363B, 0x45403A, 0, 0}},
    {"hazard", USE_WORLD, 64, paint_hazard, {0xE8B820, 0x26262A, 2, 0}},
    {"awning", USE_WORLD, 128, paint_stripes, {0xC23A32, 0xF0E8D6, 2, 0}},
    {"tile_wall", USE_WORLD, 256, paint_tiles, {0xE9EDEA, 0x9AA09C, 8, 16}},
    {"tile_green", USE_WORLD, 256, paint_tiles, {0x2E8480, 0xB5C0BA, 8, 16}},
    {"tile_pool", USE_WORLD, 256, paint_tiles, {0x86CBE6, 0xE4EEF0, 12, 12}},
    {"quilt", USE_WORLD, 128, paint_fabric, {0x6F9676, 0x35523E, 3, 0}},
    {"velvet", USE_WORLD, 128, paint_fabric, {0xC08A34, 0x664010, 5, 0}},
    {"books", USE_WORLD, 256, paint_bookshelf, {0x8A5830, 0x4E2D16, 32, 6}},
    {"pane", USE_WORLD, 128, paint_gloss, {0x9CD2DC, 0xFFFFFF, 0, 0}},
    {"target", USE_WORLD, 128, paint_rings, {0xF0E8D6, 0xC23A32, 3, 0}},
    {"button", USE_WORLD, 64, paint_button, {0xE8B820, 0xE0281E, 0, 0}},
    {"lamp", USE_WORLD, 32, paint_lamp, {0xFFCF70, 0x33363B, 0, 0}},
    {"{fence", USE_WORLD, 128, paint_chainlink, {0xB4B9BC, 0, 6, 0}},

    /* This is seen only in the editor. */
    {"sky", USE_WORLD, 16, paint_stripes, {0x6FA8E0, 0x6FA8E0, 1, 0}},

    {"default", USE_PROP, 128, paint_concrete, {0x9E9E9E, 0, 0, 0}},
    {"concrete_block", USE_PROP, 128, paint_ashlar, {0x9C9C98, 0x666662, 2, 4}},
    {"rock", USE_PROP, 128, paint_rock, {0x8C8A86, 0x6B6052, 0, 0}},
    {"foliage", USE_PROP, 128, paint_leaves, {0x2F6428, 0x6F9C3A, 12, 0}},
    {"cardboard", USE_PROP, 128, paint_cardboard, {0xC29762, 0x3A2A1C, 1, 0}},
    {"paper", USE_PROP, 128, paint_paper, {0xEEEADE, 0x77756F, 3, 24}},
    {"wood", USE_PROP, 128, paint_wood, {0xD2A468, 0x95622F, 0, 0}},
    {"wood_plank", USE_PROP, 128, paint_wood, {0xDDB97F, 0xA87840, 0, 0}},
    {"wood_crate", USE_PROP, 256, paint_crate, {0xD0A366, 0x8C5D2E, 0, 0}},
    {"woodladder", USE_PROP, 128, paint_planks, {0xBC8F5A, 0x7A4F2A, 0, 4}},
    {"solidmetal", USE_PROP, 128, paint_steel, {0x6C7178, 0x54504C, 0, 0}},
    {"metal", USE_PROP, 128, paint_steel, {0xA6ACB3, 0x857A70, 0, 0}},
    {"cast_iron", USE_PROP, 128, paint_steel, {0x55565A, 0x6E4E3A, 0, 0}},
    {"bronze", USE_PROP, 128, paint_steel, {0xD09C48, 0x8A6A34, 0, 0}},
    {"metal_box", USE_PROP, 128, paint_plates, {0x62805E, 0x8A8C86, 1, 1}},
    {"metal_barrel", USE_PROP, 256, paint_drum, {0x2A62B0, 0xE4E0D2, 0, 0}},
    {"ladder", USE_PROP, 128, paint_tread, {0x969CA3, 0x75695E, 8, 0}},
    {"popcan", USE_PROP, 128, paint_can, {0xE0661A, 0xFFF4DC, 0, 0}},
    {"computer", USE_PROP, 128, paint_computer, {0xD2CBB6, 0x58F080, 0, 0}},
    {"glass", USE_PROP, 128, paint_gloss, {0x9CD2DC, 0xFFFFFF, 0, 55}},
    {"glassbottle", USE_PROP, 128, paint_gloss, {0x1F7A3C, 0xC8F5D0, 2, 20}},
    {"pottery", USE_PROP, 128, paint_banded, {0xC8703F, 0x3A2820, 6, 1}},
    {"plastic", USE_PROP, 128, paint_gloss, {0x2F78D0, 0x86B8F0, 0, 0}},
    {"rubber", USE_PROP, 128, paint_studs, {0x3A3B3F, 0x3A3B3F, 6, 1}},
    {"rubber_ball", USE_PROP, 128, paint_banded, {0xE0322A, 0xFFE070, 4, 1}},
    {"cork", USE_PROP, 128, paint_pores, {0xCC9F68, 0x6B4524, 18, 0}},
    {"marble", USE_PROP, 128, paint_marble, {0xECEAE4, 0x3A4048, 0, 0}},
    {"porcelain", USE_PROP, 128, paint_banded, {0xF0F2F4, 0x2A4C9C, 6, 1}},
    {"ceiling_tile", USE_PROP, 128, paint_pores, {0xE4E2DA, 0x8C8A84, 20, 0}},
    {"watermelon", USE_PROP, 128, paint_stripes, {0x24602A, 0x7CB048, 6, 0}},
    {"flesh", USE_PROP, 128, paint_veins, {0xC4605C, 0xEBC4B4, 4, 0}},
    {"water", USE_PROP, 128, paint_water, {0x2A8FB5, 0xD6F5FA, 0, 0}},
    {"slime", USE_PROP, 128, paint_water, {0x3F7A1A, 0xC8F04A, 0, 0}},
    {"lava", USE_PROP, 128, paint_veins, {0x3A1C14, 0xFF9A1E, 4, 0}},

    {"default", USE_DECAL, 64, paint_hole, {0x5A5854, 0x1E1D1C, 5, 0}},
    {"concrete", USE_DECAL, 64, paint_hole, {0xB5B1A8, 0x33312E, 9, 0}},
    {"wood", USE_DECAL, 64, paint_splintered_hole, {0xE6C690, 0x38230F, 0, 0}},
    {"metal", USE_DECAL, 64, paint_hole, {0xD0D5DB, 0x24262A, 0, 0}},
    {"glass", USE_DECAL, 64, paint_cracked_hole, {0xF0FAFF, 0x1C2A30, 14, 0}},
    {"dirt", USE_DECAL, 64, paint_hole, {0x4A3624, 0x2A1E14, 12, 0}},
    {"flesh", USE_DECAL, 64, paint_hole, {0x8C1414, 0x5C0A0A, 7, 0}},
};
const size_t texture_recipe_count = COUNT_OF(texture_recipes);

enum { GREEN = 0x1F5A50, RED = 0xA5362B, BLUE = 0x24558C, SLATE = 0x2B333B };

#define BOARD(name, color, title, body)                                                                      \
    { "sign_" name, 512, 256, color, title, body }
#define LABEL(surface)                                                                                       \
    { "tag_" surface, 192, 48, SLATE, surface, NULL }

const Sign showcase_signs[] = {
    {"sign_scuff", 512, 128, GREEN, "S C U F F", NULL},
    BOARD("welcome", GREEN, "Welcome",
          "[W][A][S][D] move   [Space] jump\n[E] use, lift, put down  [R] turn\n[Click] shoot, or "
          "throw\n[F1] all "
          "controls   [Esc] menu"),
    BOARD("path", GREEN, "Twenty-four floors",
          "Hold [W] and listen to your feet.\n[Shift] walks softly, [Ctrl] ducks.\n[G] throws a box at any "
          "floor.\n[I] tells what you look at."),
    BOARD("ramp", RED, "Ramp race",
          "One crate, four slopes.\nWhich gets furthest? Which\nwill not move at all?\n[E] on the button "
          "starts them."),
    BOARD("bounce", RED, "Bounce row",
          "Six balls, one height, one floor.\n[E] on the button drops them.\n[Q] spawns any other shape\nof "
          "any surface."),
    BOARD("pair", RED, "Importance",
          "Rubber bounces and grips, but\nsponge and grease outrank it.\nWatch each pair of twins.\n[E] on "
          "the button lets go."),
    BOARD("pool", BLUE, "Float or sink",
          "[E] on the button drops the row.\n[E] picks a thing up from the\nrim, and [Click] throws it "
          "in.\nWade in. [Space] swims up."),
    BOARD("ice", BLUE, "Ice and mud",
          "Run onto the ice with [W], then\nlet go and try to stop.\nMud holds your feet back.\n[G] throws a "
          "box along either."),
    BOARD("climb", BLUE, "Two ways up",
          "[Space] on the orange pad throws\nyou onto the tower. Or walk\ninto the wall with [W] and "
          "climb.\nThen jump off onto something."),
    BOARD("range", RED, "Shooting range",
          "[Click] shoots. Each thing rings,\nchips and breaks in its own way,\nand so does the wall "
          "behind.\n[E] on the button restocks."),
    BOARD("load", RED, "Hanging load",
          "The hook is near its limit.\n[E] on the button: it creaks,\nthen a steel block lands on "
          "it.\nStand clear."),
    BOARD("can", GREEN, "Shake a can",
          "[E] picks one up.\nSwing the mouse hard from side\nto side, and listen.\n[Click] throws it away."),
    BOARD("barrels", RED, "Barrel run",
          "[E] on the button rolls them\nover planks, steel and gravel.\nOr walk into one with [W]\nand roll "
          "it yourself."),
    BOARD("pile", RED, "Knock it over",
          "[E] on the button builds the pile\nand swings the ball at it.\nOr use [G] and [Click] "
          "yourself.\n[P] shows every contact."),
    BOARD("rooms", BLUE, "Two rooms",
          "Left is tile, right is carpet.\n[Click] or throw a box with [G] in\neach, and hear how long it "
          "rings.\n[O] tints the walls by surface."),
    BOARD("cafe", GREEN, "Model props",
          "Each is just a glTF file. Throw\na chair: its legs clank, and its\nseat knocks. Shoot the "
          "bell.\n[E] on the button tidies up."),
    BOARD("yard", RED, "Delivery yard",
          "Walk into a barrel to roll it.\n[Click] twice on the red drum,\nfrom well back.\n[E] on the "
          "button restocks."),
    BOARD("cradle", RED, "Newton's cradle",
          "[E] on a button swings one ball,\nor two. As many leave the far end.\nOr lift one yourself with "
          "[E],\nstep aside, and let it go."),
    BOARD("chimes", BLUE, "Chimes",
          "[E] takes the mallet. Swing it at\nthe bars. Half the size is an\noctave up, in each "
          "material.\n[E] on the button tidies up."),
    LABEL("concrete"),
    LABEL("wood_plank"),
    LABEL("gravel"),
    LABEL("metal"),
    LABEL("grass"),
    LABEL("tile"),
    LABEL("sand"),
    LABEL("metalgrate"),
    LABEL("carpet"),
    LABEL("snow"),
    LABEL("brick"),
    LABEL("foliage"),
    LABEL("metalvent"),
    LABEL("dirt"),
    LABEL("glass"),
    LABEL("cardboard"),
    LABEL("rock"),
    LABEL("slosh"),
    LABEL("rubber"),
    LABEL("wood"),
    LABEL("plastic"),
    LABEL("chainlink"),
    LABEL("alienflesh"),
    LABEL("ice"),
    LABEL("mud"),
    LABEL("rubber_ball"),
    LABEL("cork"),
    LABEL("solidmetal"),
    LABEL("sponge"),
    LABEL("grease"),
    LABEL("bronze"),
    LABEL("rosewood"),
    LABEL("one"),
    LABEL("two"),
    TOOL_SIGNS,
};
const size_t showcase_sign_count = COUNT_OF(showcase_signs);

Catalog catalog_at(int index) {
    const Catalog catalogs[CATALOG_COUNT] = {
        {"showcase", texture_recipes, texture_recipe_count, showcase_signs, showcase_sign_count},
        {"foundry", foundry_recipes, foundry_recipe_count, foundry_signs, foundry_sign_count}};
    return catalogs[index];
}
