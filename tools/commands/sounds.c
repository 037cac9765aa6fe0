/* `scuff sounds`: the soundDefs as they are written. */
#include "lib/formats/json.h"
#include "lib/sound_defs/sound_defs.h"
#include "lib/sound_defs/sound_file.h"
#include "tools/commands/output.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

static void print_json_range(const char *key, SoundRange range) {
    printf(", \"%s\": [", key);
    json_number(stdout, range.low);
    fputs(", ", stdout);
    json_number(stdout, range.high);
    putchar(']');
}

static void print_json_files(const char *key, const SoundFile *files, size_t count) {
    printf(", \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", stdout);
        json_text(stdout, files[i].name);
    }
    putchar(']');
}

/* These fields are left out of a soundDef that does not use them. */
static void print_json_extras(const SoundDef *def) {
    if (def->leadin_count)
        print_json_files("leadins", def->leadins, def->leadin_count);
    const struct {
        const char *key;
        float value;
    } numbers[] = {{"leadin_volume", def->leadin_volume}, {"delay", def->delay}, {"offset", def->offset}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].value > 0) {
            json_next_key(stdout, numbers[i].key);
            json_number(stdout, numbers[i].value);
        }
    }
    if (def->synth) {
        json_next_key(stdout, "synth");
        json_text(stdout, def->synth);
    }
    if (def->distant) {
        json_next_key(stdout, "distshader");
        json_text(stdout, def->distant);
    }
}

static void print_json(const SoundDef *def) {
    fputs("{\"name\": ", stdout);
    json_text(stdout, def->name);
    print_json_files("samples", def->samples, def->sample_count);
    print_json_range("volume", def->volume);
    print_json_range("pitch", def->pitch);
    print_json_range("distance", def->distance);
    fputs(", \"flags\": [", stdout);
    for (int bit = 0, count = 0; bit < SOUND_FLAG_COUNT; bit++)
        if (def->flags >> bit & 1)
            printf("%s\"%s\"", count++ ? ", " : "", sound_flag_name(bit));
    printf("], \"dialect\": \"%s\"", sound_dialect_name(def->dialect));
    json_place(stdout, def->place);
    print_json_extras(def);
    putchar('}');
}

static const char *range_text(Arena *arena, SoundRange range) {
    if (range.low == range.high)
        return arena_format(arena, "%.4g", range.low);
    return isinf(range.high) ? "unlimited" : arena_format(arena, "%.4g to %.4g", range.low, range.high);
}

static void list_all(const SoundDefs *defs) {
    Columns columns = {0};
    Arena *arena = &columns.arena;
    COLUMNS_ROW(&columns, "name", "samples", "volume", "pitch", "written at");
    for (size_t i = 0; i < sound_defs_count(defs); i++) {
        const SoundDef *def = sound_defs_at(defs, i);
        COLUMNS_ROW(&columns, def->name, arena_format(arena, "%zu", def->sample_count),
                    range_text(arena, def->volume), range_text(arena, def->pitch),
                    place_text(arena, def->place));
    }
    columns_finish(&columns);
}

static void list_files(Columns *columns, const Content *content, const char *kind, const SoundFile *files,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        char path[SOUND_PATH_SIZE];
        bool found = sound_file_find(content, files[i].name, CONTENT_ALL, path);
        COLUMNS_ROW(columns, "", kind, found ? path : files[i].name, found ? "" : "(missing)");
    }
}

static void list_one(const SoundDef *def, const Content *content) {
    Columns columns = {0};
    Arena *arena = &columns.arena;
    COLUMNS_ROW(&columns, def->name);
    COLUMNS_ROW(&columns, "", "written at", place_text(arena, def->place));
    COLUMNS_ROW(&columns, "", "dialect", sound_dialect_name(def->dialect));
    COLUMNS_ROW(&columns, "", "volume", range_text(arena, def->volume));
    COLUMNS_ROW(&columns, "", "pitch", range_text(arena, def->pitch));
    COLUMNS_ROW(&columns, "", "distance", range_text(arena, def->distance));
    for (int bit = 0; bit < SOUND_FLAG_COUNT; bit++)
        if (def->flags >> bit & 1)
            COLUMNS_ROW(&columns, "", "flag", sound_flag_name(bit));
    if (def->delay > 0)
        COLUMNS_ROW(&columns, "", "delay", arena_format(arena, "%.4g s", def->delay));
    if (def->offset > 0)
        COLUMNS_ROW(&columns, "", "offset", arena_format(arena, "%.4g s", def->offset));
    if (def->synth)
        COLUMNS_ROW(&columns, "", "synth", def->synth);
    if (def->distant)
        COLUMNS_ROW(&columns, "", "distshader", def->distant);
    if (def->leadin_volume > 0)
        COLUMNS_ROW(&columns, "", "lead-in volume", arena_format(arena, "%.4g", def->leadin_volume));
    list_files(&columns, content, "lead-in", def->leadins, def->leadin_count);
    list_files(&columns, content, "sample", def->samples, def->sample_count);
    for (int bit = 0; sound_ignored_key_name(bit); bit++)
        if (def->ignored_keys >> bit & 1)
            COLUMNS_ROW(&columns, "", "no effect", sound_ignored_key_name(bit));
    columns_finish(&columns);
}

int tool_sounds(const Options *options) {
    Workspace workspace;
    if (!workspace_open_folders(&workspace, options))
        return workspace_close(&workspace, false);
    SoundDefs *defs = sound_defs_read(workspace.content);
    const char *name = options->arguments.count ? options->arguments.items[0] : NULL;
    const SoundDef *only = name ? sound_defs_find(defs, name, CONTENT_ALL) : NULL;
    if (name && !only) {
        Suggestion nearest = sound_defs_suggest(defs, name);
        report_error(workspace.content->diagnostics, "missing-sound", place_in(NULL),
                     "unknown soundDef '%s'%s", name, suggestion_hint(&nearest));
    } else if (options->json) {
        fputs("{\"sounds\": [", stdout);
        for (size_t i = 0; i < (only ? 1 : sound_defs_count(defs)); i++) {
            json_next_line(stdout, i);
            print_json(only ? only : sound_defs_at(defs, i));
        }
        puts("\n]}");
    } else if (only) {
        list_one(only, workspace.content);
    } else {
        list_all(defs);
    }
    bool done = !name || only;
    scuff_sounds_destroy(defs);
    return workspace_close(&workspace, done);
}
