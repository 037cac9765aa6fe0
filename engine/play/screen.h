/* The window and its renderer, and each kind of frame that they show. */
#ifndef SCUFF_PLAY_SCREEN_H
#define SCUFF_PLAY_SCREEN_H

#include "engine/platform/window.h"
#include "engine/play/interface.h"
#include "engine/render/render.h"

typedef struct Screen {
    Window *window;
    Renderer *renderer;
    Interface *interface;
    const char *user_folder; /* Screenshots go here, or into the working folder if this is NULL. */
    double next_progress;    /* A load's progress may next be drawn at this time. */
    double counted_since;    /* The frame rate is that of the last half second. */
    int counted_frames;
    double frame_rate;
} Screen;

/* Returns false, with an error reported, if there is no display or OpenGL. Close it either way. */
bool screen_open(Screen *screen, DiagnosticSink diagnostics);
/* Forgets all that came from the game folders. Returns false, with an error, if it can draw no more. */
bool screen_reset(Screen *screen, DiagnosticSink diagnostics);
void screen_close(Screen *screen);
/* Adds `screenshot` and `timedemo`. The calls below need this one first. */
void screen_attach(Screen *screen, Interface *interface, const char *user_folder);

Canvas screen_canvas(const Screen *screen);
void screen_show_game(Screen *screen, float blend);
/* This may be called at any rate; it draws a few times a second. */
void screen_show_progress(Screen *screen, const char *doing, float share);

#endif
