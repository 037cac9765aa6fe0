/* Turns the names that a surface gives, or leaves to its letter, into sound handles and image paths. */
#include "lib/surface/script.h"

/* This caches the last result for a setting, since most surfaces inherit most of their sounds. */
typedef struct Resolved {
    const char *fallback;
    SoundId sound;
} Resolved;

typedef struct Resolver {
    SurfaceTable *table;
    SoundResolver sounds;
    Resolved *resolved; /* The index is by SettingId. */
} Resolver;

static SoundId resolve(const Resolver *resolver, const SurfaceValue *value, const char *fallback) {
    if (!value->text || !*value->text)
        return NO_SOUND;
    SoundRequest request = {.name = value->text, .fallback = fallback, .place = value->place};
    return resolver->sounds.resolve(resolver->sounds.context, &request);
}

static SoundId resolve_slot(const Resolver *resolver, SurfaceId id, SurfaceKey key) {
    const SurfaceTable *table = resolver->table;
    const char *fallback = surface_fallback_sound(table, id, key);
    SettingId setting = table->script->entries.items[surface_at(table, id)->listed].settings[key];
    setting = script_yields_to_letter(table, id, key) ? NO_SETTING : setting;
    Resolved *last = &resolver->resolved[setting];
    if (!setting || last->fallback != fallback) {
        SurfaceValue value = surface_value(table, id, key);
        *last = (Resolved){fallback, resolve(resolver, &value, fallback)};
    }
    return last->sound;
}

static void resolve_sounds(SurfaceTable *table, SoundResolver sounds) {
    SurfaceScript *script = table->script;
    Resolver resolver = {table, sounds, NEW_ARRAY(Resolved, script->settings.count)};
    for (SurfaceId id = 0; id < table->count; id++) {
        Surface *surface = &table->surfaces[id];
        const SettingId *settings = script_entry_of(table, id)->settings;
        for (SoundSlot slot = 0; slot < SLOT_COUNT; slot++) {
            SurfaceKey key = surface_sound_key(slot), general = surface_key_info(key)->general;
            if (surface->silent_steps && (general || slot == SLOT_STEP_LEFT || slot == SLOT_STEP_RIGHT))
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
        against->sound =
            resolve(&resolver, &value, surface_fallback_sound(table, against->owner, against->key));
    }
    memory_free(resolver.resolved);
}

/* The images of one folder that are named for surfaces or their bases. */
typedef struct Images {
    SurfaceTable *table;
    const char **own, **bundled; /* The index is a SurfaceId, of the table and of the bundled table. */
    const char *plain;
} Images;

/* The image of `default` is skipped, or surfaces based on it would never get their letter's image. */
static void offer_image(const SurfaceTable *table, const char **paths, const char *path) {
    SurfaceId id = surface_find_str(table, str_without_extension(str_file_name(str_of(path))));
    if (id != NO_SURFACE && id != DEFAULT_SURFACE)
        paths[id] = path;
}

static void note_image(void *user, const char *path) {
    const Images *images = user;
    path = arena_string(&images->table->script->arena, str_of(path));
    offer_image(images->table, images->own, path);
    offer_image(images->table->bundled, images->bundled, path);
}

/* Skins and decals are inherited in one pass, so that a large table's entries are read from memory only
 * once. */
static void inherit_images(const SurfaceScript *script, const char **skins, const char **decals) {
    for (size_t i = 0; i < script->entries.count; i++) {
        SurfaceId id = script->order[i], base = script->entries.items[id].base;
        if (base != NO_SURFACE) {
            skins[id] = skins[id] ? skins[id] : skins[base];
            decals[id] = decals[id] ? decals[id] : decals[base];
        }
    }
}

static Images list_images(SurfaceTable *table, const Content *content, const char *pattern,
                          const char *plain) {
    Images images = {table, NEW_ARRAY(const char *, table->listed_count),
                     NEW_ARRAY(const char *, table->bundled->listed_count), plain};
    content->list(content->context, pattern, CONTENT_ALL, note_image, &images);
    return images;
}

static const char *image_of(const Images *images, SurfaceId listed, SurfaceId stand_in) {
    const char *path =
        images->own[listed] || listed == DEFAULT_SURFACE ? images->own[listed] : images->bundled[stand_in];
    return path ? path : images->plain;
}

static const char *effect_of(const SurfaceTable *table, SurfaceId listed) {
    return table->script->settings.items[table->script->entries.items[listed].settings[SURFACE_EFFECT]].text;
}

void surface_table_resolve_assets(SurfaceTable *table, const Content *content, SoundResolver sounds) {
    if (sounds.resolve)
        resolve_sounds(table, sounds);
    script_resolve_stuff(table);
    Images skins = list_images(table, content, "textures/props/*.png", "textures/props/default.png");
    Images decals = list_images(table, content, "textures/decals/*.png", "textures/decals/default.png");
    inherit_images(table->script, skins.own, decals.own);
    inherit_images(table->bundled->script, skins.bundled, decals.bundled);
    for (SurfaceId id = 0; id < table->count; id++) {
        Surface *surface = &table->surfaces[id];
        SurfaceId stand_in = surface_stand_in(table, surface->gamematerial);
        const char *effect = effect_of(table, surface->listed);
        effect = effect ? effect : effect_of(table->bundled, stand_in);
        surface->effect = effect ? effect : "";
        surface->skin = image_of(&skins, surface->listed, stand_in);
        surface->decal = image_of(&decals, surface->listed, stand_in);
    }
    memory_free(skins.own);
    memory_free(skins.bundled);
    memory_free(decals.own);
    memory_free(decals.bundled);
}
