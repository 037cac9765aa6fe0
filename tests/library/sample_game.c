#include "tests/library/sample_game.h"

#include "lib/core/memory.h"

#define UTF16_SCRIPT                                                                                         \
    "\xFF\xFE"                                                                                               \
    "f\0e\0l\0t\0{\0}\0"

const RigFile sample_game[] = {
    {"scripts/surfaceproperties_manifest.txt", .text = "manifest { \"file\" \"scripts\\source.txt\" }"},
    {"scripts/source.txt", .text =
                               "#base \"common.txt\"\n"
                               "\"Oak\" { \"base\" \"wood\" \"density\" \"750\" \"grain\" \"f\xEFne\" }\n"
                               "\"ice\" { \"friction\" \"0.1\" \"elasticity\" \"0.5\" \"fricton\" \"2\" }\n"},
    {"scripts/common.txt", .text =
                               "default { friction 0.8 }\n"
                               "wood { gamematerial W friction 0.4 elasticity 0.2 burns 1 grain coarse\n"
                               "       stepleft Wood.Left impacthard Wood.Hard fx_bulletimpact wood.chips }\n"
                               "metal { gamematerial M against { wood { friction 0.33 } } }\n"
                               "water { density 1000 }\n"},
    /* These are out of order, and two are not to be read. */
    {"scripts/surfaceproperties/b.txt", .text = "ice { rollingfriction 0.005 }"},
    {"scripts/surfaceproperties/A.txt", .text = "ice { rollingfriction 0.5 }"},
    {"scripts/surfaceproperties/c.bak", .text = "ice { rollingfriction 0.9 }"},
    {"scripts/surfaceproperties/.c.txt", .text = "hidden { }"},
    {"scripts/surfaceproperties/wide.txt", UTF16_SCRIPT, sizeof UTF16_SCRIPT - 1},

    {"decls/typeinfo/hlmat.decl", .text = "typeInfo material { \"K\" \"ice\" }"},
    {"sound/materials.txt", .text = "W CRATE\nK SNOW1\nM *steel*\nQ ODD\noak door only\n"},
    {"sound/materials_more.txt", .text = "felt rug\n"},
    {"sound/yard/own.txt", .text = "ice pond\n"},
    {"maps/yard_materials.txt", .text = "metal crate2\n"},
    {"textures/panel.mat", .text = "{\nsurfaceprop oak\n}"},
    {"scripts/base.shader",
     .text = "textures/base/clang\n{\nsurfaceparm metalsteps\n}\n"
             "textures/rug\n{\nsurfaceparm wood\nsurfaceparm nosteps\nsurfaceparm nonsense\n}\n"},
    {0}};

const RigFile sample_stock[] = {{"scripts/surfaceproperties.txt",
                                 .text =
                                     "default { impacthard Default.Hard }\n"
                                     "wood { gamematerial W impacthard Stock.Wood break Stock.Splinter }\n"},
                                {"sound/materials.txt", .text = "W *plank*\n"},
                                {0}};

static const ScuffTexture textures[] = {{.name = "panel"},
                                        {.name = "+0CRATE"},
                                        {.name = "crate2"},
                                        {.name = "textures/base/clang"},
                                        {.name = "flagged", .surface_flags = 0x1000},
                                        {.name = "*lava1", .liquid = SCUFF_LIQUID_LAVA},
                                        {.name = "old_steel_3"},
                                        {.name = "oldplank"},
                                        {.name = "pond"},
                                        {.name = "snow1"},
                                        {.name = "rug"},
                                        {.name = "caf\xE9"}};

const ScuffRulesDef sample_map = {.size = sizeof sample_map,
                                  .flags = SCUFF_RULES_GUESS,
                                  .map_name = "yard",
                                  .entity_text =
                                      "{ \"classname\" \"worldspawn\" \"materials_file\" \"own.txt\" }",
                                  .textures = textures,
                                  .texture_count = COUNT_OF(textures),
                                  .texture_stride = sizeof *textures};
