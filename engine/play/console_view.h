/* The drop-down console. */
#ifndef SCUFF_PLAY_CONSOLE_VIEW_H
#define SCUFF_PLAY_CONSOLE_VIEW_H

#include "engine/host/session.h"
#include "engine/play/line_edit.h"
#include "engine/play/transcript.h"

/* It starts as {0}. */
typedef struct ConsoleView {
    LineEdit edit;
    size_t scrolled; /* This is the number of the last transcript line to show, or 0 to follow the newest. */
} ConsoleView;

/* Takes INPUT_PRESS and INPUT_TEXT. Enter runs the line. */
void console_view_handle(ConsoleView *view, Transcript *transcript, Session *session,
                         const InputEvent *event);
void console_view_draw(const ConsoleView *view, const Transcript *transcript, const Canvas *canvas);

#endif
