/* Finds a file's sound within a WAV's chunks, and behind ID3 tags, which taggers put before FLAC too. */
#ifndef SCUFF_AUDIO_UNWRAP_H
#define SCUFF_AUDIO_UNWRAP_H

#include "engine/audio/wav_chunks.h"

/* If the layout has no header, its data is a whole file of any format. A WAV's loop goes into `loop`. */
bool sound_unwrap(SoundBytes file, WavLayout *layout, PcmFormat *loop, PcmFault *fault);

#endif
