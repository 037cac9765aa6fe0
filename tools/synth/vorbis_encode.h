/* Ogg Vorbis in memory. One version of libvorbis always gives the same bytes for the same signal. */
#ifndef SCUFF_SYNTH_VORBIS_ENCODE_H
#define SCUFF_SYNTH_VORBIS_ENCODE_H

#include "lib/core/memory.h"
#include "lib/synth/signal.h"

#include <stdint.h>

typedef ARRAY(uint8_t) EncodedBytes;

/* Adds a whole file to `bytes`. Returns false if libvorbis has no mode for the signal's rate. */
bool vorbis_encode(Signal signal, EncodedBytes *bytes);

#endif
