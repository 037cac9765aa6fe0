/* The client module, client.so: input, view, voices, particles and HUD. One function trades two tables. */
#ifndef SCUFF_API_CLIENT_H
#define SCUFF_API_CLIENT_H

#include "console.h"
#include "content.h"
#include "draw.h"
#include "event.h"
#include "map.h"
#include "menu_input.h"
#include "names.h"
#include "snapshot.h"
#include "sound.h"

enum { CLIENT_API_VERSION = 1 };

typedef struct ClientImport {
    uint32_t version;
    Content content;
    ConsoleImport console;
    NameImport names;
    VoiceImport voices;
    const DrawImport *draw; /* NULL with no window */
    /* The soundDef or file that a handle was asked for by. Takes the context of `voices`. */
    const char *(*sound_name)(void *context, SoundId sound);
} ClientImport;

typedef struct ClientFrame {
    float width, height; /* pixels */
    float blend;         /* 0 to 1: how far real time has run from the last tick towards the next */
    bool covered;        /* the engine's menu or console is over the view, so the HUD is left out */
    void *context;
    /* The name of a key that is bound to the command, for hints; NULL if there is none. */
    const char *(*key_for)(void *context, const char *command);
} ClientFrame;

typedef struct Client Client;

typedef struct ClientExport {
    uint32_t version;
    Client *(*create)(const ClientImport *import); /* the table outlasts the client */
    void (*destroy)(Client *client);

    /* Forgets the old map's voices and particles, and reads its scripts. `map` lasts until the next start. */
    void (*start_map)(Client *client, const Map *map, uint64_t seed);
    void (*stage_scripts)(Client *client); /* as in GameExport */
    void (*settle_scripts)(Client *client, bool keep);

    /* Mouse and stick: turns by degrees; holds a movement of -1 to 1 until the next call. */
    void (*steer)(Client *client, float pitch, float yaw, float forward, float right);
    UserCommand (*command)(Client *client); /* once before each tick */
    uint32_t (*wants)(const Client *client);
    void (*receive)(Client *client, const Snapshot *snapshot, const Event *events, size_t event_count);
    void (*draw)(Client *client, const Snapshot *snapshot, const ClientFrame *frame);

    /* While the client shows a menu, the pointer is free and the engine passes menu input on. */
    bool (*has_menu)(const Client *client);
    void (*menu_input)(Client *client, MenuInput input);
} ClientExport;

#define CLIENT_ENTRY_NAME "scuff_client_module"
/* NULL if the module cannot work with an engine of that version. */
typedef const ClientExport *ClientEntry(uint32_t engine_version);
__attribute__((visibility("default"))) ClientEntry scuff_client_module;

#endif
