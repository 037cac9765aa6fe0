#include "engine/host/modules.h"

#include "engine/host/install.h"
#include "engine/platform/os.h"
#include "lib/core/report.h"

#include <stdio.h>

#define GAME_FILE "game" MODULE_EXTENSION
#define CLIENT_FILE "client" MODULE_EXTENSION

static DiagnosticSink sink_of(Files *files) {
    return files_content(files)->diagnostics;
}

static Module *open_library(Modules *modules, Files *files, const char *path) {
    Module *library = module_open(path, NULL, NULL, sink_of(files));
    if (library)
        ARRAY_PUSH(modules->libraries, library);
    return library;
}

/* It is told only to one who wants native code, since Half-Life's mods are full of DLLs. */
static void warn_of_foreign(Files *files, const char *file_name) {
    char foreign[32];
    snprintf(foreign, sizeof foreign, "%.*s" FOREIGN_MODULE_EXTENSION,
             STR_ARGS(str_without_extension(str_of(file_name))));
    size_t cursor = 0;
    for (char *path; (path = files_next_loose_path(files, foreign, &cursor)); free(path)) {
        Arena arena = {0};
        int folder_length = (int)(str_file_name(str_of(path)).text - path);
        if (os_status(arena_format(&arena, "%.*s%s", folder_length, path, file_name)).kind != OS_FILE)
            report_warning(sink_of(files), "native-code", place_in(path),
                           "this module is built for another system, so it does not run; the mod needs a %s",
                           file_name);
        arena_free(&arena);
    }
}

/* Returns whether the game folders have a file of that name which may run. */
static bool has_own(Files *files, bool allow_native, const char *file_name) {
    if (allow_native)
        warn_of_foreign(files, file_name);
    char *path = files_loose_path(files, file_name);
    bool is_there = path;
    if (is_there && !allow_native)
        report_warning(
            sink_of(files), "native-code", place_in(path),
            "this is native code, so the bundled one runs instead; if you trust it, give --allow-native");
    free(path);
    return is_there && allow_native;
}

static ModuleFunction *open_entry(Modules *modules, Files *files, char *path, const char *file_name,
                                  const char *entry_name) {
    if (!path)
        report_error(sink_of(files), "bad-module", place_in(NULL),
                     "cannot find %s beside the program or in ../lib/scuff", file_name);
    Module *library = path ? open_library(modules, files, path) : NULL;
    ModuleFunction *entry = library ? module_find(library, entry_name) : NULL;
    if (library && !entry)
        report_error(sink_of(files), "bad-module", place_in(path),
                     "cannot load this module: it does not export %s", entry_name);
    free(path);
    return entry;
}

/* A folder that is given twice has one library. */
static bool is_open_twice(const Modules *modules) {
    for (size_t i = 0; i + 1 < modules->libraries.count; i++)
        if (modules->libraries.items[i] == ARRAY_LAST(modules->libraries))
            return true;
    return false;
}

/* Takes the classes of a game folder's module. If the highest is a whole game, that is put in `whole`. */
static bool take_game_file(Modules *modules, Files *files, const char *path, GameEntry **whole) {
    bool is_highest = !modules->libraries.count;
    Module *library = open_library(modules, files, path);
    if (!library || is_open_twice(modules))
        return library;
    GameEntry *game = (GameEntry *)module_find(library, GAME_ENTRY_NAME);
    ClassesEntry *classes = (ClassesEntry *)module_find(library, CLASSES_ENTRY_NAME);
    if (game && is_highest)
        *whole = game;
    else if (game)
        report_warning(sink_of(files), "hidden-module", place_in(path),
                       "this whole game does not run, since a higher folder adds classes to the bundled one");
    else if (!classes)
        report_error(sink_of(files), "bad-module", place_in(path),
                     "cannot load this module: it does not export %s or %s", GAME_ENTRY_NAME,
                     CLASSES_ENTRY_NAME);
    return game || (classes && class_modules_add(&modules->added, classes, path, sink_of(files)));
}

static bool load_game(Modules *modules, Files *files, bool allow_native) {
    GameEntry *entry = NULL;
    bool has_files = has_own(files, allow_native, GAME_FILE);
    size_t cursor = 0;
    for (char *path; has_files && !entry && (path = files_next_loose_path(files, GAME_FILE, &cursor));) {
        bool is_taken = take_game_file(modules, files, path, &entry);
        free(path);
        if (!is_taken)
            return false;
    }
    if (!entry)
        entry = (GameEntry *)open_entry(modules, files, install_module_path(GAME_FILE), GAME_FILE,
                                        GAME_ENTRY_NAME);
    if (!entry || !game_module_open(&modules->game, entry, GAME_FILE, sink_of(files)))
        return false;
    if (!modules->added.classes.count)
        return true;
    ClassHostEntry *host =
        (ClassHostEntry *)module_find(ARRAY_LAST(modules->libraries), CLASS_HOST_ENTRY_NAME);
    if (!host)
        report_error(sink_of(files), "bad-module", place_in(GAME_FILE),
                     "the installed game is not the one that came with this Scuff, and takes no classes");
    return host && game_module_add_classes(&modules->game, host(), &modules->added, sink_of(files));
}

static bool load_client(Modules *modules, Files *files, bool allow_native) {
    char *path = has_own(files, allow_native, CLIENT_FILE) ? files_loose_path(files, CLIENT_FILE)
                                                           : install_module_path(CLIENT_FILE);
    ClientEntry *entry = (ClientEntry *)open_entry(modules, files, path, CLIENT_FILE, CLIENT_ENTRY_NAME);
    return entry && client_module_open(&modules->client, entry, CLIENT_FILE, sink_of(files));
}

bool modules_load(Modules *modules, Files *files, bool allow_native) {
    *modules = (Modules){0};
    bool has_game = load_game(modules, files, allow_native);
    return load_client(modules, files, allow_native) && has_game;
}

void modules_unload(Modules *modules) {
    client_module_close(&modules->client);
    game_module_close(&modules->game);
    class_modules_free(&modules->added);
    while (modules->libraries.count)
        module_close(modules->libraries.items[--modules->libraries.count]);
    ARRAY_FREE(modules->libraries);
    *modules = (Modules){0};
}
