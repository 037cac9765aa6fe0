/* How the engine hands mods' classes to the bundled game. The two are always of one release, so this is no
 * part of the module API: it is not installed, and may change. */
#ifndef SCUFF_BUNDLED_CLASS_HOST_H
#define SCUFF_BUNDLED_CLASS_HOST_H

#include "engine/api/classes.h"

/* A class in the engine's layout. Its names are sound, and none of its lists is NULL. */
typedef struct HandedClass {
    ModClass def;
    const char *file;
    const RecordLayout *records; /* These are its module's, by RecordId. */
} HandedClass;

typedef struct ClassSet ClassSet; /* The handed classes, with the bundled ones that they do not hide. */

typedef struct ClassHost {
    /* The classes have different names, and outlast the set. Returns NULL, with an error, if one is refused.
     */
    ClassSet *(*open)(const HandedClass *classes, size_t count, DiagnosticSink diagnostics);
    void (*close)(ClassSet *set);
    /* These take the place of GameExport's. */
    Game *(*create)(const ClassSet *set, const GameImport *import);
    const ClassInfo *(*entity_class)(const ClassSet *set, size_t index);
    bool (*class_input)(const ClassSet *set, size_t class_index, size_t index, PortInfo *port);
    bool (*class_output)(const ClassSet *set, size_t class_index, size_t index, PortInfo *port);
} ClassHost;

#define CLASS_HOST_ENTRY_NAME "scuff_class_host"
typedef const ClassHost *ClassHostEntry(void);
MODULE_ENTRY ClassHostEntry scuff_class_host;

#endif
