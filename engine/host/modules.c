#include "engine/host/modules.h"

#include "engine/host/install.h"
#include "lib/core/report.h"

#include <stdlib.h>

static Module *open_module(Files *files, bool allow_native, const char *file_name, const char *entry_name,
                           ModuleFunction **entry) {
    DiagnosticSink diagnostics = files_content(files)->diagnostics;
    char *path = files_loose_path(files, file_name);
    if (path && !allow_native) {
        report_warning(
            diagnostics, "native-code", place_in(path),
            "this is native code, so the bundled one runs instead; if you trust it, give --allow-native");
        free(path);
        path = NULL;
    }
    path = path ? path : install_module_path(file_name);
    if (!path) {
        report_error(diagnostics, "bad-module", place_in(NULL),
                     "cannot find %s beside the program or in ../lib/scuff", file_name);
        return NULL;
    }
    Module *module = module_open(path, entry_name, entry, diagnostics);
    free(path);
    return module;
}

bool modules_load(Modules *modules, Files *files, bool allow_native) {
    const char *game_file = "game" MODULE_EXTENSION, *client_file = "client" MODULE_EXTENSION;
    ModuleFunction *game_entry = NULL, *client_entry = NULL;
    *modules = (Modules){0};
    modules->game_library = open_module(files, allow_native, game_file, GAME_ENTRY_NAME, &game_entry);
    modules->client_library = open_module(files, allow_native, client_file, CLIENT_ENTRY_NAME, &client_entry);
    if (!game_entry || !client_entry)
        return false;
    DiagnosticSink diagnostics = files_content(files)->diagnostics;
    return game_module_open(&modules->game, (GameEntry *)game_entry, game_file, diagnostics) &&
           client_module_open(&modules->client, (ClientEntry *)client_entry, client_file, diagnostics);
}

void modules_unload(Modules *modules) {
    client_module_close(&modules->client);
    game_module_close(&modules->game);
    module_close(modules->client_library);
    module_close(modules->game_library);
    *modules = (Modules){0};
}
