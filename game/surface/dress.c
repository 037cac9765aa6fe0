/* Turns the names that a surface gives, or leaves to its letter, into sound handles and image paths. */
#include "game/surface/script.h"

/* The last answer for a setting: most surfaces inherit most of their sounds. */
typedef struct Resolved {
    const char *fallback;
    SoundId sound;
} Resolved;

typedef struct Dresser {
    SurfaceTable *table;
    const SoundImport *import;
    Resolved *resolved; /* by SettingId */
} Dresser;

static SoundId resolve(const Dresser *dresser, const SurfaceValue *value, const char *fallback) {
    if (!value->text || !*value->text)
        return NO_SOUND;
    SoundRequest request = {.name = value->text, .fallback = fallback, .place = value->place};
    return dresser->import->resolve(dresser->import->context, &request);
}

static SoundId resolve_slot(const Dresser *dresser, SurfaceId id, SurfaceKey key) {
    const SurfaceTable *table = dresser->table;
    const char *fallback = surface_fallback_sound(table, id, key);
    SettingId setting = table->script->entries.items[surface_at(table, id)->listed].settings[key];
    Resolved *last = &dresser->resolved[setting];
    if (!setting || last->fallback != fallback) {
        SurfaceValue value = surface_value(table, id, key);
        *last = (Resolved){fallback, resolve(dresser, &value, fallback)};
    }
    return last->sound;
}

static void resolve_sounds(SurfaceTable *table, const SoundImport *import) {
    SurfaceScript *script = table->script;
    Dresser dresser = {table, import, NEW_ARRAY(Resolved, script->settings.count)};
    for (SurfaceId id = 0; id < table->count; id++) {
        Surface *surface = &table->surfaces[id];
        for (SoundSlot slot = 0; slot < SLOT_COUNT; slot++)
            surface->sounds[slot] = resolve_slot(&dresser, id, surface_sound_key(slot));
        if (surface->silent_steps)
            surface->sounds[SLOT_STEP_LEFT] = surface->sounds[SLOT_STEP_RIGHT] = NO_SOUND;
    }
    for (size_t i = 0; i < script->against.count; i++) {
        Against *against = &script->against.items[i];
        if (surface_key_info(against->key)->kind != VALUE_SOUND)
            continue;
        SurfaceValue value = script_value(script, against->setting, NULL);
        against->sound =
            resolve(&dresser, &value, surface_fallback_sound(table, against->owner, against->key));
    }
    free(dresser.resolved);
}

/* The images of one folder that are named for a surface of a table. */
typedef struct Images {
    const SurfaceTable *table;
    Arena *arena;
    const char **paths; /* by SurfaceId */
} Images;

static void note_image(void *user, const char *path) {
    Images *both = user;
    for (Images *images = both; images < both + 2; images++) {
        SurfaceId id = surface_find_str(images->table, str_without_extension(str_file_name(str_of(path))));
        /* Not default's, which would hide the letter's from all that is based on it. */
        if (id != NO_SURFACE && id != DEFAULT_SURFACE)
            images->paths[id] = arena_string(images->arena, str_of(path));
    }
}

static void inherit_images(const Images *images) {
    const SurfaceScript *script = images->table->script;
    for (size_t i = 0; i < script->entries.count; i++) {
        SurfaceId id = script->order[i], base = script->entries.items[id].base;
        if (!images->paths[id] && base != NO_SURFACE)
            images->paths[id] = images->paths[base];
    }
}

/* `offset` is of the Surface field to set. */
static void choose_images(SurfaceTable *table, const Content *content, const char *folder, size_t offset) {
    Arena *arena = &table->script->arena;
    Images images[2] = {{table, arena, NEW_ARRAY(const char *, table->listed_count)},
                        {table->bundled, arena, NEW_ARRAY(const char *, table->bundled->listed_count)}};
    content->list(content->context, arena_format(arena, "%s/*.png", folder), CONTENT_ALL, note_image, images);
    inherit_images(&images[0]);
    inherit_images(&images[1]);
    const char *plain = arena_format(arena, "%s/default.png", folder);
    for (SurfaceId id = 0; id < table->count; id++) {
        Surface *surface = &table->surfaces[id];
        const char *path = images[0].paths[surface->listed];
        if (!path && id != DEFAULT_SURFACE)
            path = images[1].paths[surface_stand_in(table, surface->gamematerial)];
        memcpy((char *)surface + offset, path ? &path : &plain, sizeof path);
    }
    free(images[0].paths);
    free(images[1].paths);
}

void surface_table_dress(SurfaceTable *table, const Content *content, const SoundImport *sounds) {
    if (sounds)
        resolve_sounds(table, sounds);
    for (SurfaceId id = 0; id < table->count; id++) {
        const char *effect = surface_value(table, id, SURFACE_EFFECT).text;
        table->surfaces[id].effect = effect ? effect : "";
    }
    choose_images(table, content, "textures/props", offsetof(Surface, skin));
    choose_images(table, content, "textures/decals", offsetof(Surface, decal));
}
