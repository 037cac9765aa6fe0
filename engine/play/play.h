/* `scuff play`: the game in a window, with sound. */
#ifndef SCUFF_PLAY_PLAY_H
#define SCUFF_PLAY_PLAY_H

#include "engine/host/options.h"

int play_main(const Options *options);
/* Plays a map or a folder that was dropped on the program. */
int play_dropped(const char *path);

#endif
