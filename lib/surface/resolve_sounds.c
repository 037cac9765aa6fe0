/* Turns the names that a surface gives, or leaves to its letter, into the caller's sound handles. */
#include "lib/surface/script.h"

/* This caches the last result for a setting, since most surfaces inherit most of their sounds. */
typedef struct Resolved {
    const char *fallback;
    SoundId sound;
} Resolved;

typedef struct Resolver {
    SurfaceTable *table;
    ScuffSoundResolver *resolve;
    void *context;
    Resolved *resolved; /* The index is by SettingId. */
} Resolver;

static SoundId ask(const Resolver *resolver, const SurfaceValue *value, const char *fallback) {
    if (!value->text || !*value->text)
        return NO_SOUND;
    ScuffSoundRequest request = {sizeof request,    value->text,       fallback,
                                 value->place.file, value->place.line, value->place.column};
    Guard *guard = heap_leave();
    SoundId sound = resolver->resolve(resolver->context, &request);
    heap_return(guard);
    return sound;
}

static SoundId resolve_slot(const Resolver *resolver, SurfaceId id, SurfaceKey key) {
    const SurfaceTable *table = resolver->table;
    const char *fallback = surface_fallback_sound(table, id, key);
    SettingId setting = table->script->entries.items[surface_at(table, id)->listed].settings[key];
    setting = script_yields_to_letter(table, id, key) ? NO_SETTING : setting;
    Resolved *last = &resolver->resolved[setting];
    if (!setting || last->fallback != fallback) {
        SurfaceValue value = surface_value(table, id, key);
        *last = (Resolved){fallback, ask(resolver, &value, fallback)};
    }
    return last->sound;
}

static void resolve_sounds(void *argument) {
    Resolver resolver = *(Resolver *)argument;
    SurfaceTable *table = resolver.table;
    SurfaceScript *script = table->script;
    resolver.resolved = NEW_ARRAY(Resolved, script->settings.count);
    for (SurfaceId id = 0; id < table->count; id++) {
        Surface *surface = &table->surfaces[id];
        const SettingId *settings = script_entry_of(table, id)->settings;
        for (SoundSlot slot = 0; slot < SLOT_COUNT; slot++) {
            SurfaceKey key = surface_sound_key(slot), general = surface_key_info(key)->general;
            if (surface_silences(surface, slot))
                surface->sounds[slot] = NO_SOUND;
            else if (general && settings[key] && settings[key] == settings[general])
                surface->sounds[slot] = surface->sounds[general - SURFACE_FIRST_SOUND];
            else
                surface->sounds[slot] = resolve_slot(&resolver, id, key);
        }
    }
    for (size_t i = 0; i < script->against.count; i++) {
        Against *against = &script->against.items[i];
        if (surface_key_info(against->key)->kind != VALUE_SOUND)
            continue;
        SurfaceValue value = script_value(script, against->setting, NULL);
        against->sound = ask(&resolver, &value, surface_fallback_sound(table, against->owner, against->key));
    }
    memory_free(resolver.resolved);
}

ScuffResult scuff_surfaces_resolve_sounds(ScuffSurfaces *surfaces, ScuffSoundResolver *resolve,
                                          void *context) {
    if (!surfaces || !resolve)
        return SCUFF_ERROR_ARGUMENT;
    return heap_run(surfaces->heap, resolve_sounds, &(Resolver){surfaces, resolve, context, NULL});
}
