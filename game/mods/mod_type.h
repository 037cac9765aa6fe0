/* A class that a mod adds, and the state of its entities. */
#ifndef SCUFF_GAME_MODS_MOD_TYPE_H
#define SCUFF_GAME_MODS_MOD_TYPE_H

#include "engine/bundled/class_host.h"
#include "game/core/entity.h"

/* EntityClass.mod points to this. */
struct ModType {
    const ModClass *def;
    const RecordLayout *records; /* These are its module's, by RecordId. */
    const ModImport *import;     /* It is in that layout. */
    const EntityClass *base;
    uint32_t own_flags;  /* The base does not see these spawnflags. */
    size_t state_offset; /* This locates the ModState in Entity.state, after the base's own. */
};

typedef struct ModState {
    bool is_started;         /* The module's `spawn` has succeeded. */
    bool has_missed_reload;  /* It is told in the next tick, when every entity has its new surfaces. */
    Entity *next, *previous; /* These list the started entities, oldest first. */
    bool is_stopped;
    Vec3 last_position; /* It was here when it was removed. */
    max_align_t own[];  /* This is ModSelf.state. */
} ModState;

static inline ModState *mod_state(const Entity *entity) {
    return (ModState *)((char *)entity->state + entity->type->mod->state_offset);
}

#endif
