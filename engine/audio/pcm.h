/* A decoded sample, and the one interface that each file format stands behind. */
#ifndef SCUFF_AUDIO_PCM_H
#define SCUFF_AUDIO_PCM_H

#include "lib/core/vec.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SAMPLE_FRAME_LIMIT = 1 << 25, /* That is 11 minutes at 48 kHz. */
    SAMPLE_RATE_LIMIT = 768000,
    PCM_PEAK_SPAN = 1024 /* frames */
};

typedef struct PcmFormat {
    uint32_t rate, frames;
    int channels; /* This is 1 or 2; a file with more is mixed down to 1. */
    /* These are the first frame of the file's loop and the frame after its last. Both are 0 if it has
     * none. */
    uint32_t loop_start, loop_end;
} PcmFormat;

/* It is never changed once it is decoded, so any thread may read it. */
typedef struct Pcm {
    PcmFormat format;
    int16_t *channels[2];
    float *peaks; /* For each span, this is the peak from there to the end, from 0 to 1. */
} Pcm;

/* This says why a file cannot be played, in the style of a diagnostic. */
typedef struct PcmFault {
    char text[160];
} PcmFault;

typedef struct Codec {
    const char *magic; /* The file starts with these four bytes. */
    /* Fills in a zeroed format, without decoding. `frames` may be too many, but not too few. */
    bool (*probe)(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault);
    /* Call this after a successful probe. It fills the channels, and returns the true number of frames. */
    uint32_t (*decode)(const uint8_t *bytes, size_t size, Pcm *pcm);
} Codec;

extern const Codec wav_codec, vorbis_codec;

/* The format is told by the bytes, not by the name. */
bool pcm_probe(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault);
/* Returns NULL on a fault. Any thread may call it. */
Pcm *pcm_decode(const uint8_t *bytes, size_t size, PcmFault *fault);
void pcm_free(Pcm *pcm);
/* Returns the highest level that is still to come after that frame, from 0 to 1. */
float pcm_peak_from(const Pcm *pcm, uint32_t frame);

/* These are for codecs. pcm_refuse always returns false, and pcm_set_format does so if the format is past a
 * limit. */
__attribute__((format(printf, 2, 3))) bool pcm_refuse(PcmFault *fault, const char *format, ...);
bool pcm_set_format(PcmFormat *format, int64_t rate, int channels, double frames, PcmFault *fault);

/* Converts a sample to 16 bits. A value beyond -1 or 1 clips, and a NaN becomes silence. */
static inline int16_t pcm_from_float(float value) {
    float scaled = isnan(value) ? 0 : clampf(value * 32768, INT16_MIN, INT16_MAX);
    return (int16_t)(scaled + copysignf(0.5F, scaled));
}

#endif
