/* The game module, game.so: the server side. It exports one function, which trades these two tables. */
#ifndef SCUFF_API_GAME_H
#define SCUFF_API_GAME_H

#include "console.h"
#include "content.h"
#include "entry.h"
#include "event.h"
#include "map.h"
#include "model.h"
#include "names.h"
#include "record.h"
#include "snapshot.h"
#include "sound.h"

enum { GAME_API_VERSION = 2 };

typedef struct GameImport {
    uint32_t version;
    const Content *content;
    const ConsoleImport *console;
    const NameImport *names;
    const SoundImport *sounds;
    void *host;
    /* Asks for another map of the game folders, to be started after this tick. */
    void (*change_map)(void *host, const char *name);
    /* Calls `task` once with each index under `count`, on the engine's threads, and returns when all have
     * returned. A task may call the Map's functions, and nothing else of the engine's. */
    void (*run_tasks)(void *threads, void (*task)(void *user, int index), void *user, int count);
    void *threads;
    const ModelImport *models;
    /* These two take `host`, and the path of a file of texture rules: maps/MAP_materials.txt or
     * sound/materials_NAME.txt. Each returns NULL, or else why that cannot be saved, in words that last until
     * the next call. Only a console command may save, since the scripts are reloaded before it returns.
     * `paint_undo` takes a save back, and calls it by `change`. */
    const char *(*check_rules)(void *host, const char *path);
    const char *(*save_rules)(void *host, const char *path, const void *bytes, size_t size,
                              const char *change);
} GameImport;

typedef enum KeyType {
    KEY_TEXT,
    KEY_NUMBER,
    KEY_VECTOR,
    KEY_NAME,    /* It holds the entity's own targetname. */
    KEY_TARGET,  /* It holds another entity's targetname. */
    KEY_SURFACE, /* It holds a surface's name. */
    KEY_SOUND,
    KEY_CHOICE,
    KEY_FLAGS,
    KEY_MODEL /* It holds the path of a model file. */
} KeyType;

enum { KEY_TYPE_COUNT = KEY_MODEL + 1 };

/* Describes an entity key to map editors. */
typedef struct KeyInfo {
    const char *name; /* NULL ends a list. */
    KeyType type;
    const char *initial;
    const char *help;
    const char *choices; /* KEY_CHOICE and KEY_FLAGS have these, as in "1=Start asleep|8=Never moves". */
} KeyInfo;

enum { CLASS_KEY_LISTS = 6 };

typedef struct ClassInfo {
    const char *name;
    const char *help;
    bool is_brush;
    const KeyInfo *keys[CLASS_KEY_LISTS]; /* Classes may share lists. Unused ones are NULL. */
} ClassInfo;

/* Describes one of a class's inputs or outputs. */
typedef struct PortInfo {
    const char *name;
    /* What an input takes or an output carries, as in "SPEED"; or NULL. Brackets mean that it is optional. */
    const char *parameter;
    const char *help;
} PortInfo;

typedef struct Game Game;

typedef struct GameExport {
    uint32_t version;
    const ApiLayout *layout;                   /* Set this to &api_layout, from layout.h. */
    Game *(*create)(const GameImport *import); /* The import table outlasts the game. */
    void (*destroy)(Game *game);

    /* Drops the running map, reads the scripts and spawns the entities. `map` lasts until the next start. */
    void (*start_map)(Game *game, const Map *map, uint64_t seed);
    /* Stops the map's loops. It comes before every start but the first, so that their events can be taken. */
    void (*end_map)(Game *game);
    void (*place_player)(Game *game, Vec3 feet, Vec3 angles);
    /* A reload is in two halves: read the scripts again, then use them or throw them away. */
    void (*stage_scripts)(Game *game);
    void (*settle_scripts)(Game *game, bool keep);

    void (*tick)(Game *game, const UserCommand *command);
    /* Returns the new events, from ticks and commands. They last until the game's next call. */
    Event *(*take_events)(Game *game, size_t *count);
    void (*describe)(Game *game, uint32_t wants, Snapshot *snapshot);

    /* Returns NULL after the last class. A game with no classes may leave this NULL. */
    const ClassInfo *(*entity_class)(size_t index);
    /* These describe an input or an output of the class with that index, or return false after the last. The
     * strings last as long as the module. Either may be NULL. */
    bool (*class_input)(size_t class_index, size_t index, PortInfo *port);
    bool (*class_output)(size_t class_index, size_t index, PortInfo *port);
    /* Returns whether a variable that the scripts are read by has changed since they last were. The engine
     * then reloads them. It may be NULL. */
    bool (*wants_reload)(const Game *game);
} GameExport;

#define GAME_ENTRY_NAME "scuff_game_module"
/* Returns NULL if the module cannot work with that version of the API. */
typedef const GameExport *GameEntry(uint32_t engine_version);
MODULE_ENTRY GameEntry scuff_game_module;

#endif
