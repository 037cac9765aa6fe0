#include "app/commands.h"

#include "engine/host/sim.h"
#include "engine/play/play.h"

static const Command commands[] = {
    {"play", "[MAP] [--exec FILE] [--seed N] [--allow-native]",
     "Plays in a window; with no map, the showcase", 0, 1, play_main},
    {"sim", "MAP [--exec FILE|-] [--seconds S] [--seed N] [--wav FILE] [--allow-native]",
     "Runs the game with no window, and prints its events as JSON Lines", 1, 1, sim_main},
};

const Command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? &commands[index] : NULL;
}
