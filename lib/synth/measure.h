/* The levels that mixing and mastering go by. */
#ifndef SCUFF_SYNTH_MEASURE_H
#define SCUFF_SYNTH_MEASURE_H

#include "lib/synth/signal.h"

/* A loudness under this, in dB, is only the trace that filters leave of silence. */
#define MEASURE_SILENCE (-200.0f)

/* Returns the largest magnitude of any sample. */
float measure_peak(Signal signal);

/* Returns the weighted RMS of the loudest 100 ms, or of the whole of a loop, in dBFS. The weighting discounts
 * bass under 100 Hz and adds 4 dB above 1.5 kHz, roughly as hearing does. */
float measure_loudness(Signal signal);

#endif
