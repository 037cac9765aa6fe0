#include "tools/commands/check_entities.h"

#include "engine/audio/audio.h"
#include "game/binding/naming_keys.h"
#include "lib/core/map_path.h"
#include "lib/formats/json.h"
#include "lib/formats/output_text.h"
#include "tools/commands/check_links.h"
#include "tools/commands/check_spelling.h"

typedef struct FileSearch {
    Suggestion nearest;
    Arena *arena;
} FileSearch;

static void offer_file(void *user, const char *path) {
    FileSearch *search = user;
    suggestion_offer(&search->nearest, str_of(path));
    if (search->nearest.best.text == path)
        search->nearest.best = str_of(arena_string(search->arena, str_of(path)));
}

/* Looks among the files in the same folder, which is below `root`. */
static void hint_file(const Content *content, Mistakes *mistakes, const char **hint, const char *root,
                      Str name) {
    enum { LISTING_COST = 100000 }; /* A look into a folder counts as this many comparisons. */
    if (!hint || !mistakes_afford(mistakes, LISTING_COST))
        return;
    Arena *arena = &mistakes->arena;
    Str path = str_of(arena_format(arena, "%s%.*s", root, STR_ARGS(name)));
    FileSearch search = {suggestion_for(path), arena};
    Str folder = {path.text, path.length - str_file_name(path).length};
    content->list(content->context, arena_format(arena, "%.*s*", STR_ARGS(folder)), CONTENT_ALL, offer_file,
                  &search);
    search.nearest.best = str_after(search.nearest.best, strlen(root));
    mistake_hint(mistakes, hint, &search.nearest);
}

/* The game tells of a missing model only at the first entity that has it. */
static void check_model(const Content *content, Mistakes *mistakes, const EntityKey *key) {
    Str path = str_of(key->value);
    if (!path.length || path.text[0] == '*' || content->exists(content->context, key->value, CONTENT_ALL))
        return;
    hint_file(content, mistakes, mistake_amend(mistakes, key->place), "", path);
}

/* Some classes ask for a sound only when it is to play. A number is a stock sound, a ! a sentence, and a *
 * the player's own. */
static void check_sound(const Session *session, Mistakes *mistakes, const EntityKey *key) {
    float number;
    if (!*key->value || strchr("!*", key->value[0]) || str_to_float(str_trim(str_of(key->value)), &number))
        return;
    SoundImport sounds = audio_sound_import(session_audio(session));
    if (!mistake_is_told(mistakes, key->place))
        sounds.resolve(sounds.context, &(SoundRequest){.name = key->value, .place = key->place});
    Str name = str_of(key->value);
    if (str_file_name(name).length < name.length) /* A soundDef's nearest name has been given. */
        hint_file(files_content(session_files(session)), mistakes, mistake_amend(mistakes, key->place),
                  str_starts_with(name, "sound/") ? "" : "sound/", name);
}

static void check_files(const Session *session, Mistakes *mistakes, const ClassInfo *info,
                        const EntityKeys *keys) {
    for (size_t i = 0; i < keys->count; i++) {
        const EntityKey *key = &keys->keys[i];
        const KeyInfo *listed = class_info_find_key(info, key->name);
        if (listed && listed->type == KEY_MODEL)
            check_model(files_content(session_files(session)), mistakes, key);
        else if (listed && listed->type == KEY_SOUND)
            check_sound(session, mistakes, key);
    }
}

/* A source plays every output of one name, so the loss would show only after the last compile. */
static void check_repeated_keys(Mistakes *mistakes, const EntityKeys *keys) {
    NameMap seen = {0};
    for (uint32_t i = 0; i < keys->count; i++) {
        const EntityKey *key = &keys->keys[i];
        uint32_t *last = name_map_slot(&seen, str_of(key->name));
        if (*last != NOT_FOUND && strcmp(keys->keys[*last].value, key->value) != 0)
            mistake_add(mistakes, "repeated-key", key->place,
                        "a compiler may keep only the last '%.*s' of this entity; if each should count, name "
                        "them '%.*s#1', '%.*s#2' and so on",
                        STR_ARGS(str_of(key->name)), STR_ARGS(output_key_name(key->name)),
                        STR_ARGS(output_key_name(key->name)));
        *last = i;
    }
    name_map_free(&seen);
}

/* `indices` holds those of this map. */
static void count_unknown(UnknownClasses *unknown, NameMap *indices, const Map *map, const EntityKey *key) {
    uint32_t *index = name_map_slot(indices, str_of(key->value));
    if (*index == NOT_FOUND) {
        *index = (uint32_t)unknown->list.count;
        ARRAY_PUSH(unknown->list,
                   (UnknownClass){arena_string(&unknown->arena, str_of(map->name)),
                                  arena_string(&unknown->arena, str_of(key->value)), 0, key->place.line});
    }
    unknown->list.items[*index].count++;
}

void check_entities(const Session *session, const SurfaceTable *surfaces, DiagnosticLog *log,
                    UnknownClasses *unknown) {
    MapWiring wiring = map_wiring_read(session);
    Mistakes mistakes = mistakes_begin(log, wiring.map->entity_file);
    NameMap unknown_indices = {0};
    /* A game module need not describe its classes, and then nothing can be said. */
    for (size_t i = 0; i < wiring.entities.count && wiring.classes.count; i++) {
        const EntityKeys *keys = &wiring.entities.entities[i];
        const EntityKey *class_key = entity_keys_find(keys, "classname");
        const KnownClass *type = class_key ? map_wiring_class(&wiring, str_of(class_key->value)) : NULL;
        if (type) {
            check_links(&wiring, surfaces, &mistakes, type, keys);
            check_key_spelling(&wiring, &mistakes, type, keys);
            const EntityKey *filtered = entity_keys_find(keys, "filterclass");
            if (filtered)
                check_class_spelling(&wiring, &mistakes, filtered);
            check_files(session, &mistakes, type->info, keys);
            if (str_ends_with(str_of(wiring.map->entity_file), MAP_SOURCE))
                check_repeated_keys(&mistakes, keys);
        } else if (class_key) {
            check_class_spelling(&wiring, &mistakes, class_key);
            count_unknown(unknown, &unknown_indices, wiring.map, class_key);
        }
    }
    mistakes_finish(&mistakes);
    name_map_free(&unknown_indices);
    map_wiring_free(&wiring);
}

void unknown_classes_print_json(const UnknownClasses *unknown) {
    putchar('[');
    for (size_t i = 0; i < unknown->list.count; i++) {
        const UnknownClass *item = &unknown->list.items[i];
        fputs(i ? ", {\"map\": " : "{\"map\": ", stdout);
        json_text(stdout, item->map);
        json_next_key(stdout, "class");
        json_text(stdout, item->name);
        printf(", \"count\": %zu, \"line\": %d}", item->count, item->line);
    }
    putchar(']');
}

void unknown_classes_free(UnknownClasses *unknown) {
    ARRAY_FREE(unknown->list);
    arena_free(&unknown->arena);
}
