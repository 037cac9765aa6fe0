/* The line being typed at the console, and those typed before it. */
#ifndef SCUFF_PLAY_LINE_EDIT_H
#define SCUFF_PLAY_LINE_EDIT_H

#include "engine/platform/input.h"
#include "lib/core/str.h"

/* A line's size is in bytes, and the history's limit in lines. */
enum { LINE_SIZE = 1024, HISTORY_LIMIT = 64 };

/* It starts as {0}. */
typedef struct LineEdit {
    char text[LINE_SIZE];                   /* UTF-8 */
    size_t cursor;                          /* This is a byte offset, and lies between two characters. */
    char history[HISTORY_LIMIT][LINE_SIZE]; /* The newest line comes first. */
    size_t history_count;
    size_t recalled;       /* The line came from this far back in the history, or is new if this is 0. */
    char draft[LINE_SIZE]; /* This keeps the new line while an old one shows. */
} LineEdit;

/* Inserts text at the cursor. Line ends become semicolons, and what does not fit is left out. */
void line_edit_insert(LineEdit *edit, Str text);
/* Removes the bytes before the cursor. */
void line_edit_erase(LineEdit *edit, size_t bytes);
/* Handles the arrows, Home, End, Backspace and Delete, which go by words with Ctrl. Ctrl with A, E, U, K, W
 * or C acts as in a shell. */
void line_edit_press(LineEdit *edit, const InputEvent *press);
/* Copies the line out and into the history, and starts a new one. */
void line_edit_take(LineEdit *edit, char line[LINE_SIZE]);

#endif
