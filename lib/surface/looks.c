#include "lib/surface/looks.h"

#include "lib/surface/script.h"

/* The images of one folder that are named for surfaces or their bases. */
typedef struct Images {
    SurfaceTable *table;
    Arena *arena;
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
    path = arena_string(images->arena, str_of(path));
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

static Images list_images(SurfaceTable *table, const Content *content, Arena *arena, const char *pattern,
                          const char *plain) {
    Images images = {table, arena, NEW_ARRAY(const char *, table->listed_count),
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

void surface_table_resolve_looks(SurfaceTable *table, const Content *content, Arena *arena) {
    Images skins = list_images(table, content, arena, "textures/props/*.png", "textures/props/default.png");
    Images decals =
        list_images(table, content, arena, "textures/decals/*.png", "textures/decals/default.png");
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
