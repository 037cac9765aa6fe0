#include "engine/platform/window.h"

#include "engine/platform/os.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <SDL.h>

#define WITHOUT_A_WINDOW "`scuff sim MAP --wav FILE` runs the game with no window"

struct Window {
    SDL_Window *handle;
    SDL_GLContext context;
    WindowMode mode;
    bool is_shown;
};

static bool start_video(DiagnosticSink diagnostics) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Otherwise Windows would stretch, and so blur, the picture on a display that is scaled. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    /* With no display, SDL falls back unasked on drivers that show nothing. */
    const char *driver = started ? SDL_GetCurrentVideoDriver() : "",
               *asked_for = SDL_getenv("SDL_VIDEODRIVER");
    bool is_blind =
        !(asked_for && *asked_for) &&
        (text_equal(driver, "offscreen") || text_equal(driver, "dummy") || text_equal(driver, "evdev"));
    if (started && !is_blind)
        return true;
    report_error(diagnostics, "no-display", place_in(NULL),
                 "there is no display to open a window on (%s); " WITHOUT_A_WINDOW,
                 started ? "neither DISPLAY nor WAYLAND_DISPLAY leads to one" : SDL_GetError());
    if (started)
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

typedef int XErrorHandler(void *display, void *error);
typedef XErrorHandler *XSetErrorHandler(XErrorHandler *handler);

static int ignore_x_error(void *display, void *error) {
    (void)display, (void)error;
    return 0;
}

/* With no OpenGL driver, SDL's first probe raises an X error, on which Xlib would end the program. */
static void create_without_exit(Window *window) {
    void *xlib = text_equal(SDL_GetCurrentVideoDriver(), "x11") ? SDL_LoadObject("libX11.so.6") : NULL;
    void *symbol = xlib ? SDL_LoadFunction(xlib, "XSetErrorHandler") : NULL;
    XSetErrorHandler *set_handler;
    memcpy(&set_handler, &symbol, sizeof set_handler);
    XErrorHandler *usual = set_handler ? set_handler(ignore_x_error) : NULL;
    window->handle = SDL_CreateWindow("Scuff", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                          SDL_WINDOW_HIDDEN);
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (set_handler)
        set_handler(usual);
    if (xlib)
        SDL_UnloadObject(xlib);
}

Window *window_open(DiagnosticSink diagnostics) {
    if (!start_video(diagnostics))
        return NULL;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    const SDL_GLattr channels[] = {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        SDL_GL_SetAttribute(channels[i], 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);

    Window *window = NEW(Window);
    create_without_exit(window);
    if (!window->context) {
        report_error(
            diagnostics, "no-opengl", place_in(NULL),
            "this display does not offer OpenGL 3.3 (%s); install its graphics driver%s; " WITHOUT_A_WINDOW,
            SDL_GetError(), OS_IS_WINDOWS ? "" : ", or Mesa (libgl1-mesa-dri)");
        window_close(window);
        return NULL;
    }
    SDL_SetWindowMinimumSize(window->handle, 320, 200);
    return window;
}

void window_close(Window *window) {
    if (!window)
        return;
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(0))
        SDL_Quit();
    free(window);
}

static bool same_size(WindowSize a, WindowSize b) {
    return a.width == b.width && a.height == b.height;
}

void window_set_mode(Window *window, WindowMode mode) {
    WindowSize actual;
    SDL_GetWindowSize(window->handle, &actual.width, &actual.height);
    if (!same_size(mode.size, window->mode.size) && !same_size(mode.size, actual)) {
        SDL_SetWindowSize(window->handle, mode.size.width, mode.size.height);
        if (window->is_shown)
            window_swap(window); /* Some drivers resize their buffers only at a swap. */
        else
            SDL_SetWindowPosition(window->handle, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    if (!window->is_shown)
        SDL_ShowWindow(window->handle);
    if (mode.fullscreen != window->mode.fullscreen)
        SDL_SetWindowFullscreen(window->handle, mode.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (mode.vsync != window->mode.vsync || !window->is_shown)
        SDL_GL_SetSwapInterval(mode.vsync);
    window->mode = mode;
    window->is_shown = true;
}

void window_set_title(Window *window, const char *title) {
    SDL_SetWindowTitle(window->handle, title);
}

WindowSize window_pixels(const Window *window) {
    WindowSize size;
    SDL_GL_GetDrawableSize(window->handle, &size.width, &size.height);
    return size;
}

bool window_is_minimised(const Window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED;
}

void window_swap(Window *window) {
    SDL_GL_SwapWindow(window->handle);
}
