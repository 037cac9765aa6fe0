/* Native modules are loaded from shared libraries. */
#ifndef SCUFF_PLATFORM_MODULE_H
#define SCUFF_PLATFORM_MODULE_H

#include "lib/core/diagnostics.h"

#define MODULE_EXTENSION ".so"

typedef struct Module Module;
typedef void ModuleFunction(void);

/* Loads the file and finds its entry point. Returns NULL, with an error, if either fails. */
Module *module_open(const char *path, const char *entry_name, ModuleFunction **entry,
                    DiagnosticSink diagnostics);
void module_close(Module *module);

#endif
