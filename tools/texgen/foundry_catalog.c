/* The textures and signs of maps/foundry.wad. */
#include "lib/core/memory.h"
#include "tools/texgen/catalog.h"
#include "tools/texgen/painters.h"

const Recipe foundry_recipes[] = {
    /* These are for walls, floors and roofs. */
    {"brick_soot", USE_WORLD, 256, paint_sooty_bricks, {0x8E5646, 0x7E786E, 6, 16}},
    {"brick_fire", USE_WORLD, 128, paint_sooty_bricks, {0xD8B878, 0x6A5C4A, 4, 8}},
    {"limewash", USE_WORLD, 256, paint_tiles, {0xC9C4B8, 0x98938A, 6, 16}},
    {"glazed", USE_WORLD, 128, paint_tiles, {0x28605A, 0x77817A, 4, 8}},
    {"flags", USE_WORLD, 256, paint_ashlar, {0x85827C, 0x45423E, 3, 4}},
    {"setts", USE_WORLD, 256, paint_cobbles, {0x77787C, 0x3C3832, 10, 0}},
    {"stone", USE_WORLD, 128, paint_ashlar, {0xB0A690, 0x6E675B, 1, 2}},
    {"tread", USE_WORLD, 128, paint_tread, {0x7E838A, 0x6A5646, 8, 0}},
    {"sheet", USE_WORLD, 128, paint_corrugated, {0x767C80, 0x74543C, 12, 0}},
    {"boards", USE_WORLD, 256, paint_planks, {0xAC8352, 0x6A4526, 0, 8}},
    {"carpet", USE_WORLD, 128, paint_carpet, {0xA8282C, 0xCFA55A, 2, 0}},
    {"grating", USE_WORLD, 256, paint_hot_grate, {0x74787C, 0xF06414, 20, 10}},
    {"glazing", USE_WORLD, 128, paint_works_window, {0xD6E8F4, 0x24282A, 4, 3}},

    /* These are for machines. */
    {"oxide", USE_WORLD, 128, paint_plates, {0x84402E, 0x54382C, 2, 2}},
    {"machine", USE_WORLD, 128, paint_plates, {0x38685E, 0x4A4A40, 2, 2}},
    {"boiler", USE_WORLD, 128, paint_plates, {0x55585E, 0x6E4A30, 1, 2}},
    {"iron", USE_WORLD, 64, paint_steel, {0x33363B, 0x45403A, 0, 0}},
    {"brass", USE_WORLD, 64, paint_steel, {0xC89A3C, 0x8A6A2C, 0, 0}},
    {"copper", USE_WORLD, 64, paint_steel, {0xB0683E, 0x5E8A74, 0, 0}},
    {"hazard", USE_WORLD, 64, paint_hazard, {0xE8B820, 0x26262A, 2, 0}},
    {"timber", USE_WORLD, 128, paint_wood, {0x8F6238, 0x52321A, 0, 0}},
    {"rope", USE_WORLD, 32, paint_hazard, {0xC4A46C, 0x94763F, 4, 0}},
    {"grease", USE_WORLD, 64, paint_gloss, {0x4A4636, 0xB7A675, 9, 0}},
    {"buffer", USE_WORLD, 64, paint_fabric, {0x8A7650, 0x4A3C24, 2, 0}},
    {"{grille", USE_WORLD, 128, paint_grille, {0x4A4E54, 0x5A4234, 8, 2}},
    {"{ladder", USE_WORLD, 64, paint_ladder, {0xE8B820, 0x8A6A2C, 0, 3}},
    {"button_red", USE_WORLD, 64, paint_button, {0xE8B820, 0xE0281E, 0, 0}},
    {"button_green", USE_WORLD, 64, paint_button, {0xE8B820, 0x28B048, 0, 0}},

    /* These are heaped, poured or lit. */
    {"sand", USE_WORLD, 128, paint_sand, {0xB89A68, 0x8E7448, 0, 0}},
    {"coal", USE_WORLD, 128, paint_gravel, {0x2C2C30, 0x48484E, 0, 0}},
    {"ice", USE_WORLD, 256, paint_ice, {0x8CC2DE, 0xF0FAFF, 0, 0}},
    {"frost", USE_WORLD, 64, paint_snow, {0xDDE6F0, 0x9CB8D8, 0, 0}},
    {"*water", USE_WORLD, 128, paint_water, {0x1F6470, 0x9CD0D0, 0, 0}},
    {"*lava", USE_WORLD, 128, paint_embers, {0x7A1404, 0xFF7410, 5, 1}},
    {"molten", USE_WORLD, 64, paint_embers, {0xD04008, 0xFF9420, 3, 1}},
    {"embers", USE_WORLD, 128, paint_embers, {0x38100A, 0xFF6410, 9, 0}},
    {"lamp", USE_WORLD, 16, paint_stripes, {0xFFF2C8, 0xFFF2C8, 1, 0}},
    {"lamp_red", USE_WORLD, 32, paint_lamp, {0xFF1408, 0x33363B, 0, 0}},
    {"lamp_green", USE_WORLD, 32, paint_lamp, {0x18F040, 0x33363B, 0, 0}},
    {"lamp_amber", USE_WORLD, 32, paint_lamp, {0xFFA010, 0x33363B, 0, 0}},

    /* This is seen only in the editor. */
    {"sky", USE_WORLD, 16, paint_stripes, {0x6FA8E0, 0x6FA8E0, 1, 0}},
};
const size_t foundry_recipe_count = COUNT_OF(foundry_recipes);

enum { GREEN = 0x1F5A50, RED = 0xA5362B, SLATE = 0x2B333B };

#define BOARD(name, title, body)                                                                             \
    { "sign_" name, 512, 256, GREEN, title, body }
#define LABEL(name, color, text)                                                                             \
    { "tag_" name, 192, 48, color, text, NULL }

const Sign foundry_signs[] = {
    {"sign_works", 512, 96, GREEN, "SCUFF FOUNDRY", NULL},
    {"sign_finish", 384, 96, RED, "THE END", NULL},
    BOARD("yard", "The way in",
          "[W][A][S][D] move   [Space] jump\n[E] picks up, and puts down.\nLeave a crate on the plate.\n"
          "A red button starts a room again."),
    BOARD("lift", "1  The lift",
          "You weigh 85 kg. Fill the tub\nwith more than that, and step\ninto the cage.\n[E] lifts up to 35 "
          "kg."),
    BOARD("ear", "2  The ear",
          "The gate shuts if it hears you.\nKeep to the carpet, or give it\nsomething else to listen to.\n"
          "[Click] throws what you hold."),
    BOARD("dock", "3  The dry dock",
          "What is sealed will float.\nThree drums in the cage below\nwill lift the ramp, and bear you.\n"
          "[E] on the wheel floods the dock."),
    BOARD("ice", "4  The quench",
          "The plate wants the block, and\nthe block slides only on ice.\nWalk into it to push it.\n"
          "Where does the cold pipe go?"),
    BOARD("chain", "5  The chain",
          "The way on is under the boards.\nThe ladle weighs 300 kg, and its\n"
          "chain is rated for 420.\nSend pig iron down the chute."),
    BOARD(
        "bars", "6  The lock",
        "Strike the three bars, from the\nlowest note to the highest.\n[Click] shoots, or throws a mallet.\n"
        "Try the small ones first."),
    BOARD("bridge", "7  The crossing",
          "The ropes will hold.\nKeep to the middle.\n[Shift] walks.\nThe iron below is hot."),
    BOARD("seesaw", "8  The drop hammer",
          "[E] on the green button drops it.\nWatch where the tyre goes.\n"
          "Press it again, and step onto\nthe stripes where the tyre lay."),
    BOARD("end", "Well cast",
          "You are through. Ring the bell!\nWeight, grip and sound did it all.\n[Q] makes new things to play "
          "with.\n"
          "[I] tells what a thing is made of."),
    LABEL("again", RED, "start again"),
    LABEL("cork", SLATE, "cork 4 kg"),
    LABEL("brick", SLATE, "brick 31 kg"),
    LABEL("iron", SLATE, "iron 119 kg"),
    LABEL("tub", SLATE, "the tub"),
    LABEL("scrap", SLATE, "bottle bin"),
    LABEL("drums", SLATE, "drums here"),
    LABEL("flood", GREEN, "flood, drain"),
    LABEL("freeze", GREEN, "freeze"),
    LABEL("block", SLATE, "360 kg"),
    LABEL("chute", SLATE, "pig iron in"),
    LABEL("drop", GREEN, "drop"),
    LABEL("replay", GREEN, "play again"),
    LABEL("showcase", GREEN, "showcase"),
    TOOL_SIGNS,
};
const size_t foundry_sign_count = COUNT_OF(foundry_signs);
