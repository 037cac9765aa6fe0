/* Mastering is the last stage, which turns a raw mix into a finished sample. */
#ifndef SCUFF_SYNTH_MASTER_H
#define SCUFF_SYNTH_MASTER_H

#include "lib/synth/signal.h"

/* Removes DC, brings the signal to `loudness` with its peaks soft-clipped under -3 dBFS, and, unless it is a
 * loop, cuts and fades the tail. Returns the signal, which may be shorter. */
Signal master(Signal signal, float loudness);

#endif
