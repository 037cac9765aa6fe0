/* Where a tool's sound goes: into a WAV file, or else to the speakers. */
#ifndef SCUFF_COMMANDS_PLAYBACK_H
#define SCUFF_COMMANDS_PLAYBACK_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Playback Playback;

/* `wav` may be NULL. Returns NULL, with an error, if the file cannot be made. A missing audio device is only
 * a warning. */
Playback *playback_open(const char *wav, DiagnosticSink diagnostics);
/* Writes the frames, or queues them and waits until they are all but played. Returns false if they cannot be
 * written. */
bool playback_add(Playback *playback, const float *stereo, size_t frames);
/* Returns false if the file is not whole. */
bool playback_close(Playback *playback);

#endif
