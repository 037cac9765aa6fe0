/* The client module, client.so: input, view, voices, particles and HUD. One function trades two tables. */
#ifndef SCUFF_API_CLIENT_H
#define SCUFF_API_CLIENT_H

#include "console.h"
#include "content.h"
#include "draw.h"
#include "entry.h"
#include "event.h"
#include "map.h"
#include "menu_input.h"
#include "model.h"
#include "names.h"
#include "record.h"
#include "snapshot.h"
#include "sound.h"

enum { CLIENT_API_VERSION = 2 };

typedef struct ClientImport {
    uint32_t version;
    const Content *content;
    const ConsoleImport *console;
    const NameImport *names;
    const VoiceImport *voices;
    const DrawImport *draw; /* It is NULL if there is no window. */
    /* Returns the soundDef or file that a handle was asked for by. It takes the context of `voices`. */
    const char *(*sound_name)(void *context, SoundId sound);
    const ModelImport *models;
} ClientImport;

typedef struct ClientFrame {
    float width, height; /* pixels */
    float blend;  /* Real time has run this share, 0 to 1, of the way from the last tick to the next. */
    bool covered; /* The engine's menu or console is over the view, so the HUD is left out. */
    void *context;
    /* Returns the name of a key that is bound to the command, for hints, or NULL if there is none. */
    const char *(*key_for)(void *context, const char *command);
} ClientFrame;

typedef struct Client Client;

typedef struct ClientExport {
    uint32_t version;
    const ApiLayout *layout;                       /* Set this to &api_layout, from layout.h. */
    Client *(*create)(const ClientImport *import); /* The import table outlasts the client. */
    void (*destroy)(Client *client);

    /* Forgets the old map's voices and particles, and reads its scripts. `map` lasts until the next start. */
    void (*start_map)(Client *client, const Map *map, uint64_t seed);
    void (*stage_scripts)(Client *client); /* A reload goes as in GameExport. */
    void (*settle_scripts)(Client *client, bool keep);

    /* Passes on the mouse and sticks. The turn is in degrees; the movement, -1 to 1, holds until the next
     * call. */
    void (*steer)(Client *client, float pitch, float yaw, float forward, float right);
    /* Fills in the zeroed command, once before each tick. */
    void (*command)(Client *client, UserCommand *command);
    uint32_t (*wants)(const Client *client);
    void (*receive)(Client *client, const Snapshot *snapshot, const Event *events, size_t event_count);
    void (*draw)(Client *client, const Snapshot *snapshot, const ClientFrame *frame);

    /* While the client shows a menu, the pointer is free and the engine passes menu input on. A client with
     * no menu may leave both of these NULL. */
    bool (*has_menu)(const Client *client);
    void (*menu_input)(Client *client, MenuInput input);
    /* While its menu takes text, letters neither move in it nor run binds. They come to `menu_text` as UTF-8,
     * and Backspace as "\b". Both may be NULL. */
    bool (*takes_text)(const Client *client);
    void (*menu_text)(Client *client, const char *text);
} ClientExport;

#define CLIENT_ENTRY_NAME "scuff_client_module"
/* Returns NULL if the module cannot work with that version of the API. */
typedef const ClientExport *ClientEntry(uint32_t engine_version);
MODULE_ENTRY ClientEntry scuff_client_module;

#endif
