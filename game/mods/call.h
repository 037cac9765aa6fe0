/* One call of a module's callback, and what the game's functions need while it lasts. */
#ifndef SCUFF_GAME_MODS_CALL_H
#define SCUFF_GAME_MODS_CALL_H

#include "game/core/level.h"
#include "game/mods/mod_type.h"

enum { MOD_CALL_DEPTH_LIMIT = 16 }; /* Callbacks nest when one makes an entity. */

typedef struct ModCall {
    ModSelf self;
    Level *level;
    Entity *entity;
    Arena arena; /* It holds what the module is given. */
    bool only_looks;
    int depth;
    struct ModCall *outer;
} ModCall;

/* The mods' entities in the running map. */
typedef struct ModRun {
    Entity *first, *last;
    ModCall *call; /* This is the innermost one. */
} ModRun;

ModRun *mod_run(Level *level);

/* Returns what to pass to the callback. */
ModSelf *mod_call_begin(ModCall *call, Level *level, Entity *entity);
void mod_call_end(ModCall *call);
ModCall *mod_call_of(const ModSelf *self);

/* Copies records into the layout of a module. A field that the game lacks is zero. */
void *mod_records_copy(Arena *arena, const RecordLayout *layouts, RecordId id, const void *records,
                       size_t count);
/* The same for the module that is being called. */
void *mod_call_give(ModCall *call, RecordId id, const void *records, size_t count);
/* Copies a record that was given back again. The fields that the module lacks stay as they are. */
void mod_call_take(const ModCall *call, RecordId id, void *record, const void *given);

/* Returns where a mod's entity is, as ModBody has it, or else where it was when it was removed. */
Vec3 mod_position(const Level *level, const Entity *entity);

ModEntity mod_handle(const Level *level, const Entity *entity); /* It is 0 for NULL. */
/* Returns NULL if it is gone, or the map is ending. The caller can look at itself once it is removed. */
Entity *mod_entity(const ModCall *call, ModEntity handle);
/* Returns NULL if it is gone or the call may not act. A handle that was stale before this tick is reported.
 */
Entity *mod_entity_to_change(const ModCall *call, const char *function, ModEntity handle);

/* Reports "CLASS called FUNCTION WHAT" as an error, at the entity. */
void mod_call_fault(const ModCall *call, const char *function, const char *what);
/* Each of these returns false, with the cause reported, if the function must do nothing. */
bool mod_call_may_act(const ModCall *call, const char *function);
bool mod_call_has_text(const ModCall *call, const char *function, const char *text);
bool mod_call_is_finite(const ModCall *call, const char *function, Vec3 vector);

static inline bool level_is_ending(const Level *level) {
    return !level->player;
}

/* Holds each component to the limit, so that squares of the result cannot overflow. */
static inline Vec3 v3_held(Vec3 vector, float limit) {
    return v3_min(v3_max(vector, v3_splat(-limit)), v3_splat(limit));
}

#endif
