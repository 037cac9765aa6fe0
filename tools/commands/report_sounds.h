/* The sounds of `scuff report`: buttons that play them, and the files behind those, each once. */
#ifndef SCUFF_COMMANDS_REPORT_SOUNDS_H
#define SCUFF_COMMANDS_REPORT_SOUNDS_H

#include "lib/core/content.h"
#include "lib/surface/values.h"

#include <stdio.h>

typedef struct ReportSounds ReportSounds;

ReportSounds *report_sounds_create(const Content *content, const SurfaceTable *table);
/* Writes a button for what the game plays for that key, which is a bundled sound if the one named is
 * missing. */
void report_sounds_button(ReportSounds *sounds, FILE *out, SurfaceId id, SurfaceKey key);
/* Writes the files that the buttons need, and frees `sounds`. */
void report_sounds_finish(ReportSounds *sounds, FILE *out);

#endif
