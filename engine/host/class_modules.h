/* The classes that modules add to the bundled game, read into the engine's own structs. */
#ifndef SCUFF_HOST_CLASS_MODULES_H
#define SCUFF_HOST_CLASS_MODULES_H

#include "engine/bundled/class_host.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

enum {
    MOD_LIST_LIMIT = 256, /* A module has at most so many classes, and a class so many of each list. */
    MOD_NAME_LIMIT = 63,
    MOD_STATE_LIMIT = 1 << 20 /* This is in bytes. */
};

/* It starts as {0}. */
typedef struct ClassModules {
    ARRAY(HandedClass) classes;
    Arena arena;
} ClassModules;

/* Adds a module's classes, but for those whose names an earlier module has taken. If the module has a
 * mistake, it reports an error against `file` and returns false. */
bool class_modules_add(ClassModules *modules, ClassesEntry *entry, const char *file,
                       DiagnosticSink diagnostics);
void class_modules_free(ClassModules *modules);

#endif
