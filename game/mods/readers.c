/* The functions by which a module reads entities' keys and surfaces' values. */
#include "game/binding/naming_keys.h"
#include "game/core/keys.h"
#include "game/mods/call.h"
#include "game/mods/import.h"
#include "lib/core/report.h"
#include "lib/surface/values.h"

/* A key that the class does not list could be set in no editor, and is most likely mistyped. */
static const KeyInfo *listed_key(ModCall *call, const char *function, const char *name) {
    if (!mod_call_has_text(call, function, name))
        return NULL;
    const KeyInfo *key = class_info_find_key(&call->entity->type->info, name);
    if (!key)
        mod_call_fault(call, function,
                       arena_format(&call->arena, "for the key '%s', which the class does not list", name));
    return key;
}

/* The text is copied, since an entity's keys move when one is set. */
static const char *text(ModSelf *self, const char *name) {
    ModCall *call = mod_call_of(self);
    const KeyInfo *key = listed_key(call, "text", name);
    const char *value = key ? entity_text(call->entity, name) : "";
    return *value || !key ? arena_string(&call->arena, str_of(value)) : key->initial;
}

static float number(ModSelf *self, const char *name) {
    ModCall *call = mod_call_of(self);
    const KeyInfo *key = listed_key(call, "number", name);
    float initial;
    if (!key)
        return 0;
    return entity_number(call->level, call->entity, name,
                         str_to_float(str_of(key->initial), &initial) ? initial : 0);
}

static Vec3 vector(ModSelf *self, const char *name) {
    ModCall *call = mod_call_of(self);
    const KeyInfo *key = listed_key(call, "vector", name);
    Vec3 initial;
    if (!key)
        return v3(0, 0, 0);
    return entity_vector(call->level, call->entity, name,
                         str_to_vec3(str_of(key->initial), &initial) ? initial : v3(0, 0, 0));
}

static bool has_flag(ModSelf *self, uint32_t flag) {
    const ModCall *call = mod_call_of(self);
    return (uint32_t)maxf(entity_number(call->level, call->entity, "spawnflags", 0), 0) & flag;
}

static const char *key_of(ModSelf *self, ModEntity handle, const char *name) {
    ModCall *call = mod_call_of(self);
    const Entity *entity = mod_entity(call, handle);
    if (!mod_call_has_text(call, "key_of", name) || !entity)
        return "";
    return text_equal(name, "classname") ? entity->type->info.name
                                         : arena_string(&call->arena, str_of(entity_text(entity, name)));
}

/* A name that is one of the entity's keys is the mapper's mistake, so it is reported there. */
static SurfaceId surface_named(const ModCall *call, const char *function, const char *name) {
    if (!mod_call_has_text(call, function, name) || !*name)
        return NO_SURFACE;
    const SurfaceTable *table = call->level->surfaces->table;
    SurfaceId id = scuff_surfaces_find(table, name);
    if (id != NO_SURFACE)
        return id;
    const EntityKeys *keys = &call->entity->keys;
    Place place = keys->place;
    for (size_t i = 0; i < keys->count; i++)
        place = text_equal(keys->keys[i].value, name) ? keys->keys[i].place : place;
    return surface_find_or_report(table, name, place, call->level->diagnostics);
}

static bool is_based_on(ModSelf *self, const char *surface, const char *base) {
    const ModCall *call = mod_call_of(self);
    SurfaceId id = surface_named(call, "is_based_on", surface);
    SurfaceId base_id = surface_named(call, "is_based_on", base);
    return scuff_surfaces_is_based_on(call->level->surfaces->table, id, base_id);
}

/* Returns NULL if there is no such value. */
static const char *value_text(ModCall *call, const char *function, const char *surface, const char *name) {
    const SurfaceTable *table = call->level->surfaces->table;
    SurfaceId id = surface_named(call, function, surface);
    if (id == NO_SURFACE || !mod_call_has_text(call, function, name))
        return NULL;
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        const SurfaceKeyInfo *info = surface_key_info(key);
        if (text_equal(info->name, name)) {
            SurfaceValue value = surface_value(table, id, key);
            return info->kind == VALUE_NUMBER ? arena_format(&call->arena, "%.9g", value.number) : value.text;
        }
    }
    return scuff_surfaces_extra(table, id, name);
}

static const char *surface_text(ModSelf *self, const char *surface, const char *key) {
    const char *value = value_text(mod_call_of(self), "surface_text", surface, key);
    return value ? value : "";
}

static float surface_number(ModSelf *self, const char *surface, const char *key, float otherwise) {
    ModCall *call = mod_call_of(self);
    const char *value = value_text(call, "surface_number", surface, key);
    float read;
    if (value && str_to_float(str_trim(str_of(value)), &read))
        return read;
    if (value && *value)
        report_error(call->level->diagnostics, "bad-number", call->entity->keys.place,
                     "%s needs a number in %s's %s, not '%.*s'", call->entity->type->info.name, surface, key,
                     STR_ARGS(str_of(value)));
    return otherwise;
}

void mod_import_add_readers(ModImport *import) {
    import->text = text;
    import->number = number;
    import->vector = vector;
    import->has_flag = has_flag;
    import->key_of = key_of;
    import->is_based_on = is_based_on;
    import->surface_text = surface_text;
    import->surface_number = surface_number;
}
