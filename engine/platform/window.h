/* This is the window, with its OpenGL 3.3 context. */
#ifndef SCUFF_PLATFORM_WINDOW_H
#define SCUFF_PLATFORM_WINDOW_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>

typedef struct Window Window;

typedef struct WindowSize {
    int width, height;
} WindowSize;

typedef struct WindowMode {
    WindowSize size; /* This holds outside full screen, and is in the desktop's own units. */
    bool fullscreen, vsync;
} WindowMode;

/* The window's context is current, and it is hidden until the first window_set_mode. Returns NULL, with an
 * error, if there is no display or no OpenGL 3.3. */
Window *window_open(DiagnosticSink diagnostics);
void window_close(Window *window);

/* Changes only what differs from the last call. */
void window_set_mode(Window *window, WindowMode mode);
void window_set_title(Window *window, const char *title);
WindowSize window_pixels(const Window *window);
bool window_is_minimised(const Window *window);
/* Shows what has been drawn. With vsync, it waits for the display. */
void window_swap(Window *window);

#endif
