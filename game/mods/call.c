#include "game/mods/call.h"

#include "engine/api/layout.h"
#include "game/props/prop_body.h"
#include "lib/core/report.h"

/* A handle holds the entity's generation, then its index, then the low bits of the count of maps. */
enum { INDEX_SHIFT = 32, MAP_SHIFT = 48 };
_Static_assert(ENTITY_LIMIT <= 1 << (MAP_SHIFT - INDEX_SHIFT), "an index must fit in a handle");

ModRun *mod_run(Level *level) {
    static const EntityClass key = {.info.name = "mods"};
    return level_shared_state(level, &key, sizeof(ModRun));
}

ModSelf *mod_call_begin(ModCall *call, Level *level, Entity *entity) {
    ModRun *run = mod_run(level);
    *call = (ModCall){
        .self = {entity->type->mod->import, mod_handle(level, entity), mod_state(entity)->own, level},
        .level = level,
        .entity = entity,
        .depth = run->call ? run->call->depth + 1 : 1,
        .outer = run->call};
    run->call = call;
    return &call->self;
}

void mod_call_end(ModCall *call) {
    mod_run(call->level)->call = call->outer;
    arena_free(&call->arena);
}

ModCall *mod_call_of(const ModSelf *self) {
    return mod_run(self->host)->call;
}

/* Each of these records is one run, from its first byte. */
static size_t shared_size(const RecordLayout *layouts, RecordId id) {
    size_t theirs = layouts[id].runs[0].size, ours = api_records[id].runs[0].size;
    return theirs < ours ? theirs : ours;
}

void *mod_records_copy(Arena *arena, const RecordLayout *layouts, RecordId id, const void *records,
                       size_t count) {
    char *copies = arena_new(arena, count, layouts[id].size);
    for (size_t i = 0; i < count; i++)
        memcpy(copies + i * layouts[id].size, (const char *)records + i * api_records[id].size,
               shared_size(layouts, id));
    return copies;
}

void *mod_call_give(ModCall *call, RecordId id, const void *records, size_t count) {
    return mod_records_copy(&call->arena, call->entity->type->mod->records, id, records, count);
}

void mod_call_take(const ModCall *call, RecordId id, void *record, const void *given) {
    memcpy(record, given, shared_size(call->entity->type->mod->records, id));
}

Vec3 mod_position(const Level *level, const Entity *entity) {
    if (mod_state(entity)->is_stopped)
        return mod_state(entity)->last_position;
    return body_is_set(prop_body(entity)) ? prop_body_state(level, entity).position
                                          : bounds_centre(entity_bounds(level, entity));
}

ModEntity mod_handle(const Level *level, const Entity *entity) {
    return entity ? (uint64_t)level->maps_started << MAP_SHIFT | (uint64_t)entity->ref.index << INDEX_SHIFT |
                        entity->ref.generation
                  : 0;
}

/* It finds one that was removed in this tick too. */
static Entity *look_up(const Level *level, ModEntity handle) {
    size_t index = (uint16_t)(handle >> INDEX_SHIFT);
    Entity *entity = index < level->entities.slots.count ? level->entities.slots.items[index] : NULL;
    return mod_handle(level, entity) == handle ? entity : NULL;
}

Entity *mod_entity(const ModCall *call, ModEntity handle) {
    Entity *entity = look_up(call->level, handle);
    return entity && (!entity->is_removed || entity == call->entity) && !level_is_ending(call->level) ? entity
                                                                                                      : NULL;
}

Entity *mod_entity_to_change(const ModCall *call, const char *function, ModEntity handle) {
    if (!mod_call_may_act(call, function))
        return NULL;
    Entity *entity = look_up(call->level, handle);
    if (handle && !entity)
        report_warning(call->level->diagnostics, "stale-entity", call->entity->keys.place,
                       "%s called `%s` for an entity that is gone; `body` tells whether one is still there",
                       call->entity->type->info.name, function);
    return entity && !entity->is_removed ? entity : NULL;
}

void mod_call_fault(const ModCall *call, const char *function, const char *what) {
    report_error(call->level->diagnostics, "bad-call", call->entity->keys.place, "%s called `%s` %s",
                 call->entity->type->info.name, function, what);
}

bool mod_call_may_act(const ModCall *call, const char *function) {
    if (call->only_looks)
        mod_call_fault(call, function, "from `status`, which must change nothing");
    return !call->only_looks && !level_is_ending(call->level);
}

bool mod_call_has_text(const ModCall *call, const char *function, const char *text) {
    if (!text)
        mod_call_fault(call, function, "with NULL for a name or a text");
    return text;
}

bool mod_call_is_finite(const ModCall *call, const char *function, Vec3 vector) {
    if (!v3_is_finite(vector))
        mod_call_fault(call, function, "with a number that is NaN or infinite");
    return v3_is_finite(vector);
}
