/* Makes WAV and Ogg files in memory, whole or piece by piece. */
#ifndef SCUFF_TESTS_SOUND_FILES_H
#define SCUFF_TESTS_SOUND_FILES_H

#include "tests/support/byte_array.h"

/* A sine. A second channel, if there is one, is at twice the frequency. */
typedef struct Tone {
    double hertz, seconds, amplitude;
    int rate, channels;
} Tone;

/* At half of full scale, mono, 44.1 kHz. */
Tone tone_of(double hertz, double seconds);
size_t tone_frames(Tone tone);
double tone_at(Tone tone, size_t frame, int channel);

/* "RIFF", a size of 0, as a recorder that was cut off leaves it, and "WAVE". */
Bytes wav_begin(void);
/* With no padding after an odd size. */
void wav_add_chunk(Bytes *wav, const char *id, const void *body, size_t size);
void wav_add_words(Bytes *wav, const char *id, const uint32_t *words, size_t count);
/* The tag is 1 for integers, 3 for floating point; above 0xFFFF, its low half in the extensible layout. */
void wav_add_format(Bytes *wav, Tone tone, int tag, int bits);
void wav_add_data(Bytes *wav, Tone tone, int tag, int bits);
/* 16-bit. */
Bytes wav_of(Tone tone);

/* Adds a whole Vorbis stream. The comment, such as "LOOPSTART=5", may be NULL. */
void ogg_add_stream(Bytes *ogg, Tone tone, const char *comment);

#endif
