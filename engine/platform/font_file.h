/* Finds DejaVu Sans Mono: among the system's fonts, or on Windows in fonts/ beside the program. */
#ifndef SCUFF_PLATFORM_FONT_FILE_H
#define SCUFF_PLATFORM_FONT_FILE_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>

/* Returns a path that the caller frees, or NULL with an error. */
char *font_file_find(bool is_bold, DiagnosticSink diagnostics);

#endif
