/* A sample's format, and a sample that has been decoded whole. */
#ifndef SCUFF_AUDIO_PCM_H
#define SCUFF_AUDIO_PCM_H

#include "lib/core/printf_like.h"
#include "lib/core/vec.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SAMPLE_FRAME_LIMIT = 1 << 25, /* That is 11 minutes at 48 kHz. */
    SAMPLE_RATE_LIMIT = 768000,
    PCM_PEAK_SPAN = 1024 /* frames */
};

typedef struct PcmFormat {
    uint32_t rate;
    uint32_t frames; /* Until the file is decoded this is what it states, which damage may make wrong. */
    int channels;    /* This is 1 or 2; a file with more is mixed down to 1. */
    /* These are the first frame of the file's loop and the frame after its last. Both are 0 if it has
     * none. */
    uint32_t loop_start, loop_end;
    uint32_t seekable_frames; /* A decoder can begin at any frame up to this one without a long wait. */
    bool is_length_guessed;   /* The file states no length, so `frames` is a guess from its size. */
    bool is_plain;            /* It is not compressed, so decoding it is little more than copying. */
    bool is_ogg;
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

/* The format is told by the bytes, not by the name. */
bool pcm_probe(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault);
/* Returns NULL on a fault. Any thread may call it. */
Pcm *pcm_decode(const uint8_t *bytes, size_t size, PcmFault *fault);
void pcm_free(Pcm *pcm);
/* Returns the highest level that is still to come after that frame, from 0 to 1. */
float pcm_peak_from(const Pcm *pcm, uint32_t frame);

/* Always returns false. */
PRINTF_LIKE(2, 3) bool pcm_refuse(PcmFault *fault, const char *format, ...);

/* Converts a sample to 16 bits. A value beyond -1 or 1 clips, and a NaN becomes silence. */
static inline int16_t pcm_from_float(float value) {
    float scaled = isnan(value) ? 0 : clampf(value * 32768, INT16_MIN, INT16_MAX);
    return (int16_t)(scaled + copysignf(0.5F, scaled));
}

#endif
