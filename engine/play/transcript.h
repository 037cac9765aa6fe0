/* The transcript holds all that the game has printed, and the console shows it whole. The latest lines also
 * show over the view for a while, and errors that stopped a reload stay there until they are mended. */
#ifndef SCUFF_PLAY_TRANSCRIPT_H
#define SCUFF_PLAY_TRANSCRIPT_H

#include "lib/core/diagnostics.h"
#include "lib/ui/canvas.h"

enum { TRANSCRIPT_LIMIT = 2048, PROBLEMS_SHOWN = 5 }; /* lines */

typedef struct TranscriptLine {
    char *text;
    Colour colour;
    double shown_until; /* The line shows over the view until this time of os_seconds. */
} TranscriptLine;

/* This keeps the text of the first few errors, and counts them all. */
typedef struct Problems {
    char lines[PROBLEMS_SHOWN][512];
    size_t count; /* This includes the errors whose text was not kept. */
} Problems;

/* It starts as {0}. */
typedef struct Transcript {
    TranscriptLine lines[TRANSCRIPT_LIMIT]; /* This is a ring buffer. */
    size_t total;                           /* This counts all lines ever added. */
    /* New lines do not show over the view, since a load may bring dozens. */
    bool is_quiet;
    Problems recent; /* These are the errors since the owner last cleared them. */
    size_t recent_warnings;
    Problems scripts, map; /* These errors stopped the scripts or the map from reloading. */
} Transcript;

void transcript_add(Transcript *transcript, Colour colour, const char *text);
void transcript_report(Transcript *transcript, const Diagnostic *diagnostic);
/* Returns the line of that age, where 0 is the newest, or NULL past the oldest. */
const TranscriptLine *transcript_line(const Transcript *transcript, size_t age);
/* Shows that many of the latest lines over the view, although they were added quietly. */
void transcript_reveal(Transcript *transcript, size_t count);
/* Takes the latest lines off the view. */
void transcript_dismiss(Transcript *transcript);
void transcript_clear(Transcript *transcript);

/* Draws the latest lines at the bottom left, or at the bottom right to keep clear of a menu. */
void transcript_draw_latest(const Transcript *transcript, const Canvas *canvas, bool on_right);
/* Draws the errors at the top left or the bottom right. The top right belongs to the inspector. */
void transcript_draw_problems(const Transcript *transcript, const Canvas *canvas, bool on_right);

#endif
