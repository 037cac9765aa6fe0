/* Records the mixer's output as a 16-bit stereo WAV file at AUDIO_RATE. */
#ifndef SCUFF_AUDIO_WAV_WRITER_H
#define SCUFF_AUDIO_WAV_WRITER_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct WavWriter WavWriter;

/* Returns NULL, with an error reported, if the file cannot be made. */
WavWriter *wav_writer_open(const char *path, DiagnosticSink diagnostics);
/* Returns false once anything could not be written, which is reported once. Silence stays exactly 0. */
bool wav_writer_add(WavWriter *writer, const float *stereo, size_t frames);
/* Completes the header and frees the writer, which may be NULL. Returns false if the file is not whole. */
bool wav_writer_close(WavWriter *writer);

#endif
