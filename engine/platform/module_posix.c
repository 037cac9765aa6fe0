#include "engine/platform/module.h"

#include "lib/core/report.h"

#include <dlfcn.h>

Module *module_open(const char *path, const char *entry_name, ModuleFunction **entry,
                    DiagnosticSink diagnostics) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, entry_name) : NULL;
    if (!symbol) {
        const char *why = dlerror();
        report_error(diagnostics, "bad-module", place_in(path), "cannot load this module: %s",
                     why ? why : entry_name);
        module_close(library);
        return NULL;
    }
    memcpy(entry, &symbol, sizeof *entry); /* C has no cast from an object to a function */
    return library;
}

void module_close(Module *module) {
    if (module)
        dlclose(module);
}
