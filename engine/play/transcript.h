/* All that the game has said. The console shows it whole; over the view, the latest lines show for a while,
 * and the errors that stopped a reload until they are mended. */
#ifndef SCUFF_PLAY_TRANSCRIPT_H
#define SCUFF_PLAY_TRANSCRIPT_H

#include "lib/core/diagnostics.h"
#include "lib/ui/canvas.h"

enum { TRANSCRIPT_LIMIT = 2048, PROBLEMS_SHOWN = 5 }; /* lines */

typedef struct TranscriptLine {
    char *text;
    Colour colour;
    double shown_until; /* over the view, in seconds of os_seconds */
} TranscriptLine;

/* The first few of some errors. */
typedef struct Problems {
    char lines[PROBLEMS_SHOWN][512];
    size_t count; /* of all */
} Problems;

/* Starts as {0}. */
typedef struct Transcript {
    TranscriptLine lines[TRANSCRIPT_LIMIT]; /* a ring */
    size_t total;                           /* ever added */
    bool is_quiet;                          /* new lines do not show over the view: a load may bring dozens */
    Problems recent;                        /* errors since the owner last cleared them */
    size_t recent_warnings;
    Problems scripts, map; /* why these were not reloaded */
} Transcript;

void transcript_add(Transcript *transcript, Colour colour, const char *text);
void transcript_report(Transcript *transcript, const Diagnostic *diagnostic);
/* 0 is the newest; NULL past the oldest. */
const TranscriptLine *transcript_line(const Transcript *transcript, size_t age);
/* Takes the latest lines off the view. */
void transcript_dismiss(Transcript *transcript);
void transcript_clear(Transcript *transcript);

/* At the bottom: on the left, or on the right to keep clear of a menu. */
void transcript_draw_latest(const Transcript *transcript, const Canvas *canvas, bool on_right);
/* Clear of the inspector, which has the top right: at the top left, or else at the bottom right. */
void transcript_draw_problems(const Transcript *transcript, const Canvas *canvas, bool on_right);

#endif
