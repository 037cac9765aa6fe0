#include "lib/sound_defs/sound_defs.h"

#include "lib/core/content_environment.h"
#include "lib/core/environment.h"
#include "lib/formats/keyvalues.h"
#include "lib/sound_defs/sound_parser.h"
#include "lib/sound_defs/tables.h"

#define MANIFEST "scripts/game_sounds_manifest.txt"

/* A hint tries this many names on each side of an unknown one, in each of two sorted lists. */
enum { NEIGHBOURS = 8 };

/* This limits the bytes of all scripts together, since many can include one large file. */
enum { SCRIPT_TEXT_LIMIT = 128 << 20 };

/* Only this many unknown materials get a hint, since each takes a search. */
enum { SYNTH_HINT_LIMIT = 200 };

enum { SETTLED = 0 };

typedef struct SoundDefReader {
    SoundDefs *defs;
    const Content *content;
    ContentScope scope;
    bool saw_mod;     /* Some text of the current script came from a mod. */
    size_t text_size; /* This many bytes of mods' scripts have been read. */
    NameMap listed;   /* These are the manifest's paths. */
    ARRAY(SoundFile) manifest;
    Repeats unknown_keys;
    /* While the manifest's files are read, this is the number of the current one, counted from 1. */
    uint32_t listed_file;
    bool in_base;
    /* This maps each name that those files have defined to SETTLED, or, if it came by #base, to the number of
     * the file that may still replace it. */
    NameMap listed_names;
} SoundDefReader;

/* The later of two wins, but a bundled one never hides a mod's. */
static void table_put(SoundTable *table, const SoundDef *def) {
    uint32_t *index = name_map_slot(&table->indices, str_of(def->name));
    if (*index == NOT_FOUND) {
        *index = (uint32_t)table->defs.count;
        ARRAY_PUSH(table->defs, def);
    } else if (!def->bundled || table->defs.items[*index]->bundled) {
        table->defs.items[*index] = def;
    }
}

/* Once the text limit is reached, only bundled scripts are read. */
static bool has_room(const SoundDefReader *reader) {
    return reader->text_size <= SCRIPT_TEXT_LIMIT;
}

/* Among the files of a manifest the first of a name counts, as in Source. */
static bool is_listed_again(SoundDefReader *reader, const SoundDef *def) {
    if (!reader->listed_file || def->bundled)
        return false;
    uint32_t *state = name_map_slot(&reader->listed_names, str_of(def->name));
    if (*state == NOT_FOUND || *state == reader->listed_file) {
        *state = reader->in_base ? reader->listed_file : SETTLED;
        return false;
    }
    Place first = sound_defs_find(reader->defs, def->name, CONTENT_ALL)->place;
    /* Two files may include the same third. */
    if (first.line != def->place.line || first.column != def->place.column ||
        strcmp(first.file, def->place.file) != 0)
        report_warning(
            reader->content->diagnostics, "duplicate-sound", def->place,
            "soundDef '%.200s' is passed over: in a manifest the first counts, and that is at %s:%d",
            def->name, first.file, first.line);
    return true;
}

static void add_def(void *user, const SoundDef *def) {
    SoundDefReader *reader = user;
    if (def->bundled)
        table_put(&reader->defs->bundled, def);
    if ((reader->scope == CONTENT_ALL || !has_room(reader)) && !is_listed_again(reader, def))
        table_put(&reader->defs->in_force, def);
}

static void read_text(void *user, Lexer *lexer, bool is_base) {
    SoundDefReader *reader = user;
    reader->in_base = is_base;
    reader->saw_mod |= !lexer->text.bundled;
    bool had_room = has_room(reader);
    reader->text_size += lexer->text.bundled ? 0 : lexer->text.length;
    if (lexer->text.bundled || has_room(reader))
        sound_parser_read(&reader->defs->arena, lexer, &reader->unknown_keys, add_def, reader);
    else if (had_room)
        report_error(lexer->diagnostics, "sound-script-limit", place_in(lexer->text.file),
                     "the soundDef scripts together pass the limit of %d MiB; the rest are left out",
                     SCRIPT_TEXT_LIMIT >> 20);
}

static bool read_script(SoundDefReader *reader, const char *path) {
    Arena *arena = &reader->defs->arena;
    reader->saw_mod = false;
    reader->scope = has_room(reader) ? CONTENT_ALL : CONTENT_BUNDLED;
    bool found = keyvalues_read(arena, reader->content, path, reader->scope, read_text, reader);
    /* A mod's file hides a bundled one of the same path, whose soundDefs must still be there to stand in. */
    reader->scope = CONTENT_BUNDLED;
    if (reader->saw_mod)
        keyvalues_read(arena, reader->content, path, reader->scope, read_text, reader);
    return found || !has_room(reader);
}

static void read_unlisted(void *user, const char *path) {
    SoundDefReader *reader = user;
    if (!text_equal(path, MANIFEST) && name_map_get(&reader->listed, str_of(path)) == NOT_FOUND)
        read_script(reader, path);
}

static void note_listed(void *user, const char *path, Place place) {
    SoundDefReader *reader = user;
    Arena *arena = &reader->defs->arena;
    if (name_map_get(&reader->listed, str_of(path)) != NOT_FOUND)
        return;
    place.file = arena_string(arena, str_of(place.file));
    ARRAY_PUSH(reader->manifest, (SoundFile){arena_string(arena, str_of(path)), place});
    name_map_set(&reader->listed, str_of(ARRAY_LAST(reader->manifest).name), 0);
}

static int compare_starts(const void *a, const void *b) {
    return str_compare(*(const Str *)a, *(const Str *)b);
}

static int compare_ends(const void *first, const void *second) {
    const Str *a = first, *b = second;
    for (size_t i = 1; i <= a->length && i <= b->length; i++) {
        int difference = ascii_lower(a->text[a->length - i]) - ascii_lower(b->text[b->length - i]);
        if (difference)
            return difference;
    }
    return (a->length > b->length) - (a->length < b->length);
}

static Str *sorted_names(SoundDefs *defs, int (*compare)(const void *, const void *)) {
    Str *names = ARENA_NEW(&defs->arena, Str, sound_defs_count(defs));
    for (size_t i = 0; i < sound_defs_count(defs); i++)
        names[i] = str_of(sound_defs_at(defs, i)->name);
    qsort(names, sound_defs_count(defs), sizeof *names, compare);
    return names;
}

static void check_synth(const SoundDefs *defs, DiagnosticSink diagnostics) {
    for (size_t i = 0, hints = 0; i < sound_defs_count(defs); i++) {
        const SoundDef *def = sound_defs_at(defs, i);
        if (!def->synth || def->bundled || sound_defs_material(defs, def))
            continue;
        Suggestion nearest = hints++ < SYNTH_HINT_LIMIT ? live_table_suggest(defs->materials, def->synth)
                                                        : suggestion_for(str_of(def->synth));
        report_warning(diagnostics, "unknown-synth", def->synth_place,
                       "sound/recipes has no material '%.200s', so soundDef '%.200s' is not made live%s",
                       def->synth, def->name, suggestion_hint(&nearest));
    }
}

static void load(const Content *content, void *loaded) {
    static const char *const patterns[] = {"scripts/sounds/*.txt", "sound/*.sndshd", "decls/sound/*.sndshd",
                                           "scripts/game_sounds*.txt"};
    SoundDefs *defs = NEW(SoundDefs);
    SoundDefReader reader = {.defs = defs, .content = content, .unknown_keys.sink = content->diagnostics};
    keyvalues_read_manifest(content, MANIFEST, CONTENT_ALL, note_listed, &reader);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        content->list(content->context, patterns[i], CONTENT_ALL, read_unlisted, &reader);
    for (size_t i = 0; i < reader.manifest.count; i++) {
        const SoundFile *file = &reader.manifest.items[i];
        reader.listed_file++;
        if (!read_script(&reader, file->name))
            report_warning(content->diagnostics, "missing-script", file->place,
                           "cannot find '%.200s' in the game folders", file->name);
    }
    repeats_finish(&reader.unknown_keys);
    name_map_free(&reader.listed_names);
    name_map_free(&reader.listed);
    ARRAY_FREE(reader.manifest);
    defs->by_start = sorted_names(defs, compare_starts);
    defs->by_end = sorted_names(defs, compare_ends);
    defs->materials = live_table_read(content);
    check_synth(defs, content->diagnostics);
    defs->loudnesses =
        ARENA_NEW(&defs->arena, KnownLoudness, sound_defs_count(defs) + defs->bundled.defs.count);
    defs->heap = heap_current();
    *(SoundDefs **)loaded = defs;
}

ScuffResult scuff_sounds_load(const ScuffEnvironment *environment, ScuffSounds **sounds) {
    if (!sounds)
        return SCUFF_ERROR_ARGUMENT;
    *sounds = NULL;
    return environment_build(environment, load, (void *)sounds);
}

void scuff_sounds_destroy(ScuffSounds *sounds) {
    if (sounds)
        heap_destroy(sounds->heap);
}

SoundDefs *sound_defs_read(const Content *content) {
    SoundDefs *defs;
    require_ok(scuff_sounds_load(ENVIRONMENT_OF(content), &defs));
    return defs;
}

size_t sound_defs_count(const SoundDefs *defs) {
    return defs->in_force.defs.count;
}

const SoundDef *sound_defs_at(const SoundDefs *defs, size_t index) {
    return defs->in_force.defs.items[index];
}

const SoundDef *sound_defs_find(const SoundDefs *defs, const char *name, ContentScope scope) {
    const SoundTable *table = scope == CONTENT_BUNDLED ? &defs->bundled : &defs->in_force;
    uint32_t index = name_map_get(&table->indices, str_of(name));
    return index == NOT_FOUND ? NULL : table->defs.items[index];
}

const LiveMaterial *sound_defs_material(const SoundDefs *defs, const SoundDef *def) {
    return def->synth ? live_table_find(defs->materials, def->synth) : NULL;
}

static void offer_neighbours(Suggestion *suggestion, const Str *names, size_t count,
                             int (*compare)(const void *, const void *)) {
    size_t at = 0;
    for (size_t end = count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (compare(&names[middle], &suggestion->typed) < 0)
            at = middle + 1;
        else
            end = middle;
    }
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        if (at + i < count)
            suggestion_offer(suggestion, names[at + i]);
        if (i < at)
            suggestion_offer(suggestion, names[at - 1 - i]);
    }
}

/* A typo leaves either the start or the end of a name intact. */
Suggestion sound_defs_suggest(const SoundDefs *defs, const char *name) {
    Suggestion suggestion = suggestion_for(str_of(name));
    offer_neighbours(&suggestion, defs->by_start, sound_defs_count(defs), compare_starts);
    offer_neighbours(&suggestion, defs->by_end, sound_defs_count(defs), compare_ends);
    return suggestion;
}

const char *sound_dialect_name(SoundDialect dialect) {
    static const char *const names[] = {[DIALECT_NUCLIDE] = "nuclide",
                                        [DIALECT_SOURCE] = "source",
                                        [DIALECT_DOOM3] = "doom3",
                                        [DIALECT_QUAKE4] = "quake4"};
    return names[dialect];
}
