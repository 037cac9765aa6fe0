/* Native modules are loaded from shared libraries. */
#ifndef SCUFF_PLATFORM_MODULE_H
#define SCUFF_PLATFORM_MODULE_H

#include "lib/core/diagnostics.h"

/* A module that is built for the other system ends in FOREIGN_MODULE_EXTENSION. */
#ifdef _WIN32
#define MODULE_EXTENSION ".dll"
#define FOREIGN_MODULE_EXTENSION ".so"
#else
#define MODULE_EXTENSION ".so"
#define FOREIGN_MODULE_EXTENSION ".dll"
#endif

typedef struct Module Module;
typedef void ModuleFunction(void);

/* Loads the file and finds its entry point. Returns NULL, with an error, if either fails. With no
 * `entry_name`, it only loads. */
Module *module_open(const char *path, const char *entry_name, ModuleFunction **entry,
                    DiagnosticSink diagnostics);
/* Returns NULL if the module does not export it. */
ModuleFunction *module_find(Module *module, const char *name);
void module_close(Module *module);

#endif
