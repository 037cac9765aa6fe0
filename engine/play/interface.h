/* Everything between the player's hands and a session, less the window itself: it sends each input event to
 * the console, a menu or the key's bind, and draws the view with all of those over it. */
#ifndef SCUFF_PLAY_INTERFACE_H
#define SCUFF_PLAY_INTERFACE_H

#include "engine/play/binds.h"
#include "engine/play/console_view.h"
#include "engine/play/main_menu.h"
#include "engine/play/settings.h"

typedef struct Interface {
    Session *session;
    Transcript *transcript;
    Settings settings;
    Binds binds;
    MainMenu menu;
    ConsoleView console;
    bool console_is_open;
    bool skips_text;  /* the last key pressed was a bind's, so the letter that it types is not wanted */
    bool uses_pad;    /* hints name its buttons */
    float pitch, yaw; /* degrees that the mouse has turned in this frame */
} Interface;

/* Adds its commands and variables. `interface` must stay where it is. */
void interface_init(Interface *interface, Session *session, Transcript *transcript);
void interface_free(Interface *interface);
bool interface_is_console_key(const Interface *interface, const char *key);

/* The rest need the session to have a map. */
void interface_handle(Interface *interface, const Canvas *canvas, const InputEvent *event);
/* Once a frame, after its events: passes the mouse and the sticks on to the client. */
void interface_steer(Interface *interface, Stick left, Stick right, float seconds);
/* False while a menu or the console has the input. */
bool interface_is_playing(const Interface *interface);
void interface_draw(Interface *interface, const Canvas *canvas, float blend);

#endif
