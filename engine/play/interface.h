/* The interface joins the player's input to a session, and needs no window. It sends each input event to the
 * console, a menu or the key's bind, and draws the view with all of those over it. */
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
    bool skips_text;  /* The last key pressed ran a bind, so the letter that it types is dropped. */
    bool uses_pad;    /* The controller was used last, so hints name its buttons. */
    float pitch, yaw; /* The mouse has turned by these degrees in this frame. */
} Interface;

/* Adds its commands and variables. `interface` must not move afterwards. */
void interface_init(Interface *interface, Session *session, Transcript *transcript);
void interface_free(Interface *interface);
/* Returns whether the key opens something that takes text. */
bool interface_key_starts_typing(const Interface *interface, const char *key);

/* The rest need the session to have a map. */
void interface_handle(Interface *interface, const Canvas *canvas, const InputEvent *event);
/* Call this once a frame, after its events. It passes the mouse and the sticks on to the client. */
void interface_steer(Interface *interface, Stick left, Stick right, float seconds);
/* Returns false while a menu or the console has the input. */
bool interface_is_playing(const Interface *interface);
bool interface_is_typing(const Interface *interface);
void interface_draw(Interface *interface, const Canvas *canvas, float blend);

#endif
