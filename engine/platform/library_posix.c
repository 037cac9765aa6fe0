#include "engine/platform/library.h"

#include <SDL.h>
#include <string.h>

/* SDL and the system each put "PATH: " before the cause, and the diagnostic names the file already. */
static const char *load_error(const char *path) {
    const char *cause = SDL_GetError();
    size_t length = strlen(path);
    for (const char *named; (named = strstr(cause, path)) && strncmp(named + length, ": ", 2) == 0;)
        cause = named + length + 2;
    return cause;
}

/* SDL binds every symbol at once, and keeps a module's symbols from the modules that follow it. */
Module *library_load(const char *path, const char **cause) {
    Module *module = SDL_LoadObject(path);
    if (!module)
        *cause = load_error(path);
    return module;
}

ModuleFunction *module_find(Module *module, const char *name) {
    void *symbol = SDL_LoadFunction(module, name);
    ModuleFunction *function;
    memcpy(&function, &symbol, sizeof function); /* C has no cast from an object to a function. */
    return function;
}

void module_close(Module *module) {
    if (module)
        SDL_UnloadObject(module);
}
