/* Microsoft's ADPCM, the compressed WAV that Source plays: blocks of 4-bit corrections to a prediction. */
#ifndef SCUFF_AUDIO_ADPCM_H
#define SCUFF_AUDIO_ADPCM_H

#include "engine/audio/pcm.h"

typedef struct Adpcm {
    size_t channels;
    size_t block_size, block_frames;
    const uint8_t *predictors; /* Each predictor is two 16-bit weights, in 256ths. */
    size_t predictor_count;
} Adpcm;

/* Reads a WAV's format chunk of at least 16 bytes. `adpcm` then points into the chunk. */
bool adpcm_read_format(const uint8_t *chunk, size_t size, Adpcm *adpcm, PcmFault *fault);
/* Returns the number of frames in `size` bytes of blocks. The last block may be cut short. */
size_t adpcm_frames(const Adpcm *adpcm, size_t size);
/* Fills the channels from blocks that hold at least as many frames. */
void adpcm_decode(const Adpcm *adpcm, const uint8_t *blocks, Pcm *pcm);

#endif
