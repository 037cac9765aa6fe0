/* `scuff sounds`: the soundDefs as they are written. */
#include "engine/audio/sound_defs.h"
#include "engine/audio/sound_file.h"
#include "lib/formats/json.h"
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

static void print_json(const SoundDef *def) {
    fputs("{\"name\": ", stdout);
    json_string(stdout, def->name);
    fputs(", \"samples\": [", stdout);
    for (size_t i = 0; i < def->sample_count; i++) {
        fputs(i ? ", " : "", stdout);
        json_string(stdout, def->samples[i].name);
    }
    putchar(']');
    print_json_range("volume", def->volume);
    print_json_range("pitch", def->pitch);
    print_json_range("distance", def->distance);
    fputs(", \"flags\": [", stdout);
    for (int bit = 0, count = 0; bit < SOUND_FLAG_COUNT; bit++)
        if (def->flags >> bit & 1)
            printf("%s\"%s\"", count++ ? ", " : "", sound_flag_name(bit));
    printf("], \"dialect\": \"%s\"", sound_dialect_name(def->dialect));
    json_place(stdout, def->place);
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
    for (size_t i = 0; i < def->sample_count; i++) {
        char path[SOUND_PATH_SIZE];
        bool found = sound_file_find(content, def->samples[i].name, CONTENT_ALL, path);
        COLUMNS_ROW(&columns, "", "sample", found ? path : def->samples[i].name, found ? "" : "(missing)");
    }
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
    sound_defs_free(defs);
    return workspace_close(&workspace, done);
}
