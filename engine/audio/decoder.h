/* A decoder reads a sound file in memory from some frame on. Each file format stands behind one Codec. */
#ifndef SCUFF_AUDIO_DECODER_H
#define SCUFF_AUDIO_DECODER_H

#include "engine/audio/pcm.h"

typedef struct SoundBytes {
    const uint8_t *bytes;
    size_t size;
} SoundBytes;

typedef struct Codec {
    /* Fills in a zeroed format, and decodes only enough to see that there is sound. */
    bool (*probe)(SoundBytes file, PcmFormat *format, PcmFault *fault);
    /* Opens a file that has been probed, at or before `*frame`, which it sets to where it is. */
    void *(*open)(SoundBytes file, const PcmFormat *format, uint32_t *frame);
    /* Writes up to `count` frames to each of the format's channels. Returns how many; 0 is the end. */
    uint32_t (*read)(void *state, int16_t *const channels[2], uint32_t count);
    void (*close)(void *state);
} Codec;

extern const Codec mp3_codec, sndfile_codec, vorbis_codec;
bool mp3_is_in(SoundBytes file);

/* A decoder of {0} is closed, and reads nothing. */
typedef struct Decoder {
    const Codec *codec;
    void *state;
    uint32_t frame; /* This is the next frame that it will read. */
} Decoder;

/* The format is pcm_probe's for these bytes, which must outlast the decoder. */
Decoder decoder_open(SoundBytes file, const PcmFormat *format, uint32_t first_frame);
/* Writes up to `count` frames to the channels from `offset` on. Returns how many; 0 is the end. */
uint32_t decoder_read(Decoder *decoder, int16_t *const channels[2], size_t offset, uint32_t count);
void decoder_close(Decoder *decoder);

/* The rest is for codecs. */

enum { SKIPPABLE_FRAMES = 1 << 16 }; /* One that cannot seek decodes and drops these in a few milliseconds. */

bool sound_has_text_at(SoundBytes file, size_t at, const char *text);
bool pcm_refuse_as_empty(PcmFault *fault); /* It is for a file with headers and no sound. */
/* Returns the likely length of a compressed file that states none. */
double pcm_guess_frames(SoundBytes file);
/* Returns false if the format is past a limit. */
bool pcm_set_format(PcmFormat *format, int64_t rate, int channels, double frames, PcmFault *fault);

#endif
