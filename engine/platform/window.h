/* The window, and its OpenGL 3.3 context. */
#ifndef SCUFF_PLATFORM_WINDOW_H
#define SCUFF_PLATFORM_WINDOW_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>

typedef struct Window Window;

typedef struct WindowSize {
    int width, height;
} WindowSize;

typedef struct WindowMode {
    WindowSize size; /* when not full screen, in the desktop's own units */
    bool fullscreen, vsync;
} WindowMode;

/* Its context is current, and it is hidden until the first window_set_mode. NULL, with an error reported, if
 * there is no display or no OpenGL 3.3. */
Window *window_open(DiagnosticSink diagnostics);
void window_close(Window *window);

/* Does nothing about what is the same as at the last call. */
void window_set_mode(Window *window, WindowMode mode);
void window_set_title(Window *window, const char *title);
WindowSize window_pixels(const Window *window);
bool window_is_minimised(const Window *window);
/* Shows what has been drawn. With vsync, it waits for the display. */
void window_swap(Window *window);

#endif
