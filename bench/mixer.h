/* The mixer benchmark plays 256 looping voices of the bundled library, each with a pitch and a place that
 * change every tick. They are mixed with cubic resampling to 48 kHz stereo, without reverb. Link with
 * `pkg-config --libs openal` if it is installed. */
#ifndef SCUFF_BENCH_MIXER_H
#define SCUFF_BENCH_MIXER_H

#include "lib/core/content.h"

typedef struct MixerRun {
    double seconds; /* This is the processor time of the updates and the mixing. */
    double rms;     /* This is the output's level, which should be about the same for both mixers. */
} MixerRun;

/* Returns false if it could not be run: the content has no loops, or OpenAL Soft is not there. */
bool mixer_bench_scuff(const Content *content, int ticks, MixerRun *run);
bool mixer_bench_openal(const Content *content, int ticks, MixerRun *run);

#endif
