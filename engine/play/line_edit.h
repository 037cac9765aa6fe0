/* The line being typed at the console, and those typed before it. */
#ifndef SCUFF_PLAY_LINE_EDIT_H
#define SCUFF_PLAY_LINE_EDIT_H

#include "engine/platform/input.h"
#include "lib/core/str.h"

enum { LINE_SIZE = 1024, HISTORY_LIMIT = 64 }; /* bytes; lines */

/* Starts as {0}. */
typedef struct LineEdit {
    char text[LINE_SIZE];                   /* UTF-8 */
    size_t cursor;                          /* in bytes, between two characters */
    char history[HISTORY_LIMIT][LINE_SIZE]; /* newest first */
    size_t history_count;
    size_t recalled;       /* how far back in the history the line is from; 0 if it is new */
    char draft[LINE_SIZE]; /* the new line, while an old one shows */
} LineEdit;

/* At the cursor. Line ends become semicolons; what does not fit is left out. */
void line_edit_insert(LineEdit *edit, Str text);
/* Removes the bytes before the cursor. */
void line_edit_erase(LineEdit *edit, size_t bytes);
/* Arrows, Home, End, Backspace and Delete; with Ctrl by words, and A, E, U, K, W and C as in a shell. */
void line_edit_press(LineEdit *edit, const InputEvent *press);
/* Copies the line out and into the history, and starts a new one. */
void line_edit_take(LineEdit *edit, char line[LINE_SIZE]);

#endif
