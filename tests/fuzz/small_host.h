/* The engine's ModuleHost, with both modules linked in, on any content. Unlike a session it has no command
 * that names a real file: `exec` does nothing, and there is no `map` or `screenshot`. */
#ifndef SCUFF_FUZZ_SMALL_HOST_H
#define SCUFF_FUZZ_SMALL_HOST_H

#include "engine/audio/audio.h"
#include "engine/console/console.h"
#include "engine/render/miptex.h"
#include "tests/fuzz/targets.h"

/* Starts the map and runs the console script, until that ends or for `most_ticks`. Whatever the game hands to
 * the client must be finite. */
void small_host_play(const Content *content, const Map *map, Str script, int most_ticks);

/* Mixes one tick, which must be within -1 to 1. */
void mix_and_check(Audio *audio);
/* Does to a texture what the renderer does before OpenGL has it. */
void decode_miptex(const Content *content, const Miptex *miptex);

#endif
