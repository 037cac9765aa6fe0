/* The last stage: from a raw mix to a sample that is fit to ship. */
#ifndef SCUFF_SYNTH_MASTER_H
#define SCUFF_SYNTH_MASTER_H

#include "lib/synth/signal.h"

/* Removes DC, brings the signal to `loudness` with its peaks rounded off under -3 dBFS, and, unless it is a
 * loop, cuts and fades the tail. Returns the signal, which may be shorter. */
Signal master(Signal signal, float loudness);

#endif
