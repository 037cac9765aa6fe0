/* `scuff surfaces`: the whole table, one surface, or a pair. */
#include "lib/core/report.h"
#include "lib/formats/json.h"
#include "lib/surface/pair.h"
#include "tools/commands/output.h"
#include "tools/commands/surface_print.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

enum { BASES_SHOWN = 16, MOST_PAIR_SOUNDS = 6 };

static void list_table(const SurfaceTable *table) {
    Columns columns = {0};
    Arena *arena = &columns.arena;
    COLUMNS_ROW(&columns, "name", "letter", "density", "friction", "elasticity", "base", "written at");
    for (SurfaceId id = 0; id < table->listed_count; id++) {
        const Surface *surface = surface_at(table, id);
        SurfaceId base = surface_base(table, id);
        COLUMNS_ROW(&columns, surface->name, surface->gamematerial,
                    arena_format(arena, "%g", surface->density), arena_format(arena, "%g", surface->friction),
                    arena_format(arena, "%g", surface->elasticity),
                    base == NO_SURFACE ? "" : surface_at(table, base)->name,
                    place_text(arena, surface_place(table, id)));
    }
    columns_finish(&columns);
}

static void add_value_row(Columns *columns, const char *label, const char *text, const SurfaceValue *value) {
    COLUMNS_ROW(columns, "", label, text, surface_source_text(&columns->arena, value),
                place_text(&columns->arena, value->place));
}

static void add_extra_row(void *user, const char *other, const SurfaceValue *value) {
    (void)other;
    Columns *columns = user;
    add_value_row(columns, arena_format(&columns->arena, "%s (for game code)", value->key), value->text,
                  value);
}

typedef struct AgainstRows {
    Columns *columns;
    ValueSource source;
} AgainstRows;

static void add_against_row(void *user, const char *other, const SurfaceValue *value) {
    const AgainstRows *rows = user;
    Arena *arena = &rows->columns->arena;
    SurfaceValue shown = *value;
    shown.source = rows->source;
    add_value_row(rows->columns, arena_format(arena, "against %s: %s", other, value->key),
                  value->text ? value->text : arena_format(arena, "%g", value->number), &shown);
}

static void list_surface(const SurfaceTable *table, SurfaceId id) {
    Columns columns = {0};
    const char *title = surface_at(table, id)->name;
    int depth = 0;
    for (SurfaceId base = id; (base = surface_base(table, base)) != NO_SURFACE && depth <= BASES_SHOWN;)
        title = arena_format(&columns.arena, "%s < %s", title,
                             depth++ < BASES_SHOWN ? surface_at(table, base)->name : "...");
    COLUMNS_ROW(&columns, title);
    for (SurfaceKey key = 0; key < SURFACE_KEY_COUNT; key++) {
        SurfaceValue value = surface_value(table, id, key);
        if (!surface_value_repeats_general(table, id, key))
            add_value_row(&columns, value.key, surface_value_text(&columns.arena, table, id, key), &value);
    }
    surface_visit_extras(table, id, add_extra_row, &columns);
    bool met_default = false;
    for (SurfaceId at = id; at != NO_SURFACE; at = surface_base(table, at)) {
        surface_visit_against(table, at, add_against_row,
                              &(AgainstRows){&columns, at == id ? FROM_OWN_ENTRY : FROM_BASE});
        met_default |= at == DEFAULT_SURFACE;
    }
    if (!met_default)
        surface_visit_against(table, DEFAULT_SURFACE, add_against_row,
                              &(AgainstRows){&columns, FROM_DEFAULT});
    columns_finish(&columns);
}

typedef struct PairSound {
    const char *surface, *event;
    SoundExplanation sound;
} PairSound;

static size_t find_pair_sounds(const SurfaceTable *table, const SurfaceId ids[2], PairSound *sounds) {
    size_t count = 0;
    for (int side = 0; side < (ids[0] == ids[1] ? 1 : 2); side++) {
        SurfaceId own = ids[side], other = ids[!side];
        const char *name = surface_at(table, own)->name;
        SoundExplanation fast = surface_impact_explain(table, own, other, INFINITY);
        SoundExplanation slow = surface_impact_explain(table, own, other, 0);
        sounds[count++] = (PairSound){name, "impact", fast};
        if (slow.slot != fast.slot && !surface_pair_is_silent(table, own, other))
            sounds[count++] = (PairSound){name, "slow impact", slow};
        sounds[count++] = (PairSound){name, "scrape", surface_scrape_explain(table, own, other)};
    }
    return count;
}

static const char *slot_name(SoundSlot slot) {
    return surface_key_info(surface_sound_key(slot))->name;
}

static void add_number_row(Columns *columns, const char *label, float number, const PairReason *reason) {
    COLUMNS_ROW(columns, "", label, arena_format(&columns->arena, "%.4g", number), reason->words,
                place_text(&columns->arena, reason->place));
}

static void list_pair(const SurfaceTable *table, const SurfaceId ids[2]) {
    PairExplanation why = surface_pair_explain(table, ids[0], ids[1], false);
    Columns columns = {0};
    Arena *arena = &columns.arena;
    COLUMNS_ROW(&columns, arena_format(arena, "%s against %s", surface_at(table, ids[0])->name,
                                       surface_at(table, ids[1])->name));
    add_number_row(&columns, "friction", why.pair.friction, &why.friction);
    add_number_row(&columns, "restitution", why.pair.restitution, &why.restitution);
    add_number_row(&columns, "rolling friction", why.pair.rolling_friction, &why.rolling_friction);
    PairSound sounds[MOST_PAIR_SOUNDS];
    for (size_t i = 0, count = find_pair_sounds(table, ids, sounds); i < count; i++) {
        const SoundExplanation *sound = &sounds[i].sound;
        COLUMNS_ROW(&columns, "", arena_format(arena, "%s's %s", sounds[i].surface, sounds[i].event),
                    *sound->name ? sound->name : "(silence)",
                    arena_format(arena, "%s: %s", slot_name(sound->slot), sound->reason.words),
                    place_text(arena, sound->reason.place));
    }
    columns_finish(&columns);
}

static void finish_json_reason(const PairReason *reason) {
    json_next_key(stdout, "rule");
    json_text(stdout, reason->words);
    json_place(stdout, reason->place);
    putchar('}');
}

static void print_json_number(const char *key, float number, const PairReason *reason) {
    printf(",\n  \"%s\": {\"value\": ", key);
    json_number(stdout, number);
    finish_json_reason(reason);
}

static void print_json_pair(const SurfaceTable *table, const SurfaceId ids[2]) {
    PairExplanation why = surface_pair_explain(table, ids[0], ids[1], false);
    for (int side = 0; side < 2; side++) {
        fputs(side ? ", " : "{\"pair\": [", stdout);
        json_text(stdout, surface_at(table, ids[side])->name);
    }
    putchar(']');
    print_json_number("friction", why.pair.friction, &why.friction);
    print_json_number("restitution", why.pair.restitution, &why.restitution);
    print_json_number("rollingfriction", why.pair.rolling_friction, &why.rolling_friction);
    fputs(",\n  \"sounds\": [", stdout);
    PairSound sounds[MOST_PAIR_SOUNDS];
    for (size_t i = 0, count = find_pair_sounds(table, ids, sounds); i < count; i++) {
        json_next_line(stdout, i);
        fputs("{\"surface\": ", stdout);
        json_text(stdout, sounds[i].surface);
        printf(", \"event\": \"%s\", \"key\": \"%s\", \"sound\": ", sounds[i].event,
               slot_name(sounds[i].sound.slot));
        json_text(stdout, sounds[i].sound.name);
        finish_json_reason(&sounds[i].sound.reason);
    }
    puts("\n]}");
}

/* `only` is NO_SURFACE for the whole table. That can be very long, so a closed pipe ends it. */
static void print_surfaces(const SurfaceTable *table, SurfaceId only, const Options *options) {
    bool all = only == NO_SURFACE;
    SurfaceId first = all ? 0 : only, end = all ? (SurfaceId)table->listed_count : only + 1;
    if (options->json) {
        fputs("{\"surfaces\": [", stdout);
        for (SurfaceId id = first; id < end && !ferror(stdout); id++) {
            json_next_line(stdout, id - first);
            surface_print_json(stdout, table, id, !all);
        }
        puts("\n]}");
    } else if (options->format) {
        for (SurfaceId id = first; id < end && !ferror(stdout); id++)
            surface_print_script(stdout, table, id);
    } else if (all) {
        list_table(table);
    } else {
        list_surface(table, only);
    }
}

int tool_surfaces(const Options *options) {
    size_t count = options->arguments.count;
    if (options->format && (strcmp(options->format, "script") != 0 || options->json || count > 1))
        return usage_error("the one --format is `script`, and it goes with neither --json nor a pair");
    Workspace workspace;
    if (!workspace_open(&workspace, options, NULL))
        return workspace_close(&workspace, false);
    const SurfaceTable *table = workspace.surfaces->table;
    SurfaceId ids[2] = {NO_SURFACE, NO_SURFACE};
    bool found = true;
    for (size_t i = 0; i < count && i < COUNT_OF(ids); i++) {
        ids[i] = surface_find_or_report(table, options->arguments.items[i], place_in(NULL),
                                        workspace.content->diagnostics);
        found &= ids[i] != NO_SURFACE;
    }
    if (found && count == 2)
        (options->json ? print_json_pair : list_pair)(table, ids);
    else if (found)
        print_surfaces(table, ids[0], options);
    return workspace_close(&workspace, found);
}
