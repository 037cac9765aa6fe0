#include "tools/app/commands.h"

#include "engine/host/sim.h"
#include "engine/platform/os.h"
#include "engine/play/play.h"
#include "tools/commands/tools.h"

static const Command commands[] = {
    {"play", "[MAP] [--exec FILE] [--seed N] [--allow-native]",
     "Plays in a window; with no map, the showcase", "e1m1 --game id1 --game mymod", 0, 1, play_main},
    {"sim", "MAP [--exec FILE|-] [--seconds S] [--seed N] [--wav FILE] [--allow-native]",
     "Runs the game with no window, and prints its events as JSON Lines",
     "showcase --exec scripts/tour.cfg --wav tour.wav", 1, 1, sim_main},
    {"surfaces", "[NAME [OTHER]] [--json] [--format script]",
     "Lists the surfaces; for one, each value and its line; for two, what the pair does", "rubber ice", 0, 2,
     tool_surfaces},
    {"sounds", "[NAME] [--json]", "Lists the soundDefs, or shows one", "Wood.StepLeft", 0, 1, tool_sounds},
    {"textures", "MAP [--json]", "Gives each texture's surface, and the rule that chose it", "showcase", 1, 1,
     tool_textures},
    {"models", "[NAME]... [--json]", "Lists the models; for those named, each material's surface and mass",
     "models/props/chair.glb", 0, -1, tool_models},
    {"check", "[MAP|MODEL]... [--json] [--strict] [--suggest] [--allow-native]",
     "Finds mistakes in scripts, maps and models; --suggest proposes rules where there are none",
     "showcase --strict", 0, -1, tool_check},
    {"audition",
     "SURFACE|MODEL [GROUND] [--shape SHAPE] [--size SIZE] [--speed V] [--wav FILE] [--json] [--seed N] "
     "[--allow-native]",
     "Walks on GROUND, and drops, slides, rolls, shoots and floats a surface or a model, aloud",
     "wood_crate gravel --wav crate.wav", 1, 2, tool_audition},
    {"synth", "DIR [MATERIAL]", "Bakes the recipes in DIR/sound/recipes into samples and soundDefs there",
     "mymod bamboo", 1, 2, tool_synth},
    {"report", "[MAP] -o FILE.html",
     "Writes one page with every surface, its sounds, all pairs, the models and a plan of the map",
     "showcase -o showcase.html", 0, 1, tool_report},
    {"fgd", "[--format fgd|def|source|markdown] [--allow-native]",
     "Prints entity definitions for a map editor, with the surfaces as a drop-down", "> scuff.fgd", 0, 0,
     tool_fgd},
    {"editor", "trenchbroom DIR [--allow-native]",
     "Writes TrenchBroom's game configuration into DIR; it overwrites nothing",
     OS_IS_WINDOWS ? "trenchbroom \"%APPDATA%\\TrenchBroom\\games\\Scuff\""
                   : "trenchbroom ~/.TrenchBroom/games/Scuff",
     2, 2, tool_editor},
    {"new", "DIR", "Makes a small working mod in DIR; it overwrites nothing", "mymod", 1, 1, tool_new},
};

const Command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}
