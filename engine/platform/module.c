#include "engine/platform/module.h"

#include "lib/core/report.h"

#include <SDL.h>

/* SDL and the system each put "PATH: " before the cause, and the diagnostic names the file already. */
static const char *load_error(const char *path) {
    const char *cause = SDL_GetError();
    size_t length = strlen(path);
    for (const char *named; (named = strstr(cause, path)) && strncmp(named + length, ": ", 2) == 0;)
        cause = named + length + 2;
    return cause;
}

/* SDL binds every symbol at once, and keeps a module's symbols from the modules that follow it. */
Module *module_open(const char *path, const char *entry_name, ModuleFunction **entry,
                    DiagnosticSink diagnostics) {
    void *library = SDL_LoadObject(path);
    if (!library) {
        report_error(diagnostics, "bad-module", place_in(path), "cannot load this module: %s",
                     load_error(path));
        return NULL;
    }
    void *symbol = SDL_LoadFunction(library, entry_name);
    if (!symbol) {
        report_error(diagnostics, "bad-module", place_in(path),
                     "cannot load this module: it does not export %s", entry_name);
        SDL_UnloadObject(library);
        return NULL;
    }
    memcpy(entry, &symbol, sizeof *entry); /* C has no cast from an object to a function. */
    return library;
}

void module_close(Module *module) {
    if (module)
        SDL_UnloadObject(module);
}
