/* The game folders as they would be with one file saved, so that a change can be tried before it is made. */
#ifndef SCUFF_GAME_BINDING_TRIAL_CONTENT_H
#define SCUFF_GAME_BINDING_TRIAL_CONTENT_H

#include "lib/core/arena.h"
#include "lib/core/content.h"

/* It reports nothing. It lasts as long as the arena, which also holds all that is read through it. The file
 * is shown as its path. */
const Content *trial_content(Arena *arena, const Content *real, const char *path, Str bytes);

#endif
