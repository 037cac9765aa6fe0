#include "engine/platform/module.h"

#include "engine/platform/library.h"
#include "lib/core/report.h"

Module *module_open(const char *path, const char *entry_name, ModuleFunction **entry,
                    DiagnosticSink diagnostics) {
    const char *cause = NULL;
    Module *module = library_load(path, &cause);
    if (!module) {
        report_error(diagnostics, "bad-module", place_in(path), "cannot load this module: %s", cause);
        return NULL;
    }
    if (!entry_name)
        return module;
    ModuleFunction *found = module_find(module, entry_name);
    if (!found) {
        report_error(diagnostics, "bad-module", place_in(path),
                     "cannot load this module: it does not export %s", entry_name);
        module_close(module);
        return NULL;
    }
    *entry = found;
    return module;
}
