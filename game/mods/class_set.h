/* The game's classes once the mods' are among them. */
#ifndef SCUFF_GAME_MODS_CLASS_SET_H
#define SCUFF_GAME_MODS_CLASS_SET_H

#include "engine/bundled/class_host.h"
#include "game/core/class_lists.h"

struct ClassSet {
    ClassLists lists;                   /* The mods' come first, so that they are found first. */
    ARRAY(const EntityClass *) visible; /* This has each name once, for the tools. */
    Arena arena;
};

/* These are as in ClassHost. */
ClassSet *class_set_open(ClassLists bundled, const HandedClass *classes, size_t count,
                         DiagnosticSink diagnostics);
void class_set_close(ClassSet *set);

/* Returns NULL after the last. */
static inline const EntityClass *class_set_at(const ClassSet *set, size_t index) {
    return index < set->visible.count ? set->visible.items[index] : NULL;
}

#endif
