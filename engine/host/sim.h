/* `scuff sim`: the game, client and mixer with no window, as fast as they go. */
#ifndef SCUFF_HOST_SIM_H
#define SCUFF_HOST_SIM_H

#include "engine/host/options.h"

int sim_main(const Options *options);

#endif
