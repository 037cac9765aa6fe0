#include "lib/synth/live_table.h"

#include "lib/synth/definition.h"
#include "lib/synth/recipe_keys.h"

#include <stdio.h>
#include <string.h>

#define RECIPE_FILES "sound/recipes/*.txt"

enum { ACTION_NAME_SIZE = 256 };

typedef struct Entry {
    LiveMaterial material;
    bool is_read; /* It is read when it is first needed. */
} Entry;

struct LiveTable {
    const Content *content; /* It is NULL once the files have been read. */
    Definitions in_force;
    Definitions bundled; /* These are read only if a mod has recipes. */
    bool has_mod;
    size_t mod_text; /* bytes */
    Entry *entries;  /* These are in step with `in_force`. */
    Arena arena;
};

static void add_file(void *user, const char *path) {
    LiveTable *table = user;
    DiagnosticSink diagnostics = table->content->diagnostics;
    Text text;
    bool is_read = text_load(&table->arena, table->content, path, CONTENT_ALL, &text);
    table->has_mod |= !is_read || !text.bundled;
    if (!is_read)
        return;
    if (!text.bundled && text.length > LIVE_TABLE_TEXT_LIMIT - table->mod_text) {
        report_error(diagnostics, "limit", place_in(text.file),
                     "the recipes together pass the limit of %d MiB; this file is left out",
                     LIVE_TABLE_TEXT_LIMIT >> 20);
        return;
    }
    table->mod_text += text.bundled ? 0 : text.length;
    definitions_add_file(&table->in_force, text, diagnostics);
}

static void add_bundled_file(void *user, const char *path) {
    LiveTable *table = user;
    Text text;
    if (text_load(&table->arena, table->content, path, CONTENT_BUNDLED, &text))
        definitions_add_file(&table->bundled, text, (DiagnosticSink){0});
}

static bool read_live(const Definitions *definitions, const Definition *definition, SoundDraft *draft) {
    *draft = (SoundDraft){.set.action = "", .live = live_material_default()};
    return definition_apply(definitions, definition, draft) && draft->has_live;
}

static const LiveMaterial *material_at(LiveTable *table, size_t index) {
    Entry *entry = &table->entries[index];
    if (entry->is_read)
        return &entry->material;
    const Definition *definition = &table->in_force.all.items[index];
    uint32_t namesake = name_map_get(&table->bundled.materials, definition->name.text);
    SoundDraft draft;
    if (!read_live(&table->in_force, definition, &draft) && namesake != NOT_FOUND)
        read_live(&table->bundled, &table->bundled.all.items[namesake], &draft);
    *entry = (Entry){draft.live, true};
    return &entry->material;
}

/* A mod's materials are read at once, for their mistakes. Those past the limit only have the presets. */
static void read_mod_materials(LiveTable *table) {
    for (size_t i = 0, count = 0; i < table->in_force.all.count; i++) {
        const Definition *definition = &table->in_force.all.items[i];
        if (definition->is_action || definition->body.text.bundled)
            continue;
        if (count == LIVE_TABLE_BLOCK_LIMIT)
            report_error(table->content->diagnostics, "limit",
                         lexer_place(&definition->body, &definition->name),
                         "this is past the limit of %d materials; it and the rest are not read",
                         LIVE_TABLE_BLOCK_LIMIT);
        if (count++ < LIVE_TABLE_BLOCK_LIMIT)
            material_at(table, i);
        else
            table->entries[i] = (Entry){live_material_default(), true};
    }
}

LiveTable *live_table_read(const Content *content) {
    LiveTable *table = NEW(LiveTable);
    table->content = content;
    content->list(content->context, RECIPE_FILES, CONTENT_ALL, add_file, table);
    if (table->has_mod)
        content->list(content->context, RECIPE_FILES, CONTENT_BUNDLED, add_bundled_file, table);
    definitions_fill_gaps(&table->in_force, &table->bundled);
    table->entries = ARENA_NEW(&table->arena, Entry, table->in_force.all.count);
    read_mod_materials(table);
    table->content = NULL;
    for (size_t i = 0; i < table->in_force.all.count; i++)
        table->in_force.all.items[i].body.diagnostics = (DiagnosticSink){0};
    return table;
}

void live_table_free(LiveTable *table) {
    definitions_free(&table->in_force);
    definitions_free(&table->bundled);
    arena_free(&table->arena);
    memory_free(table);
}

const LiveMaterial *live_table_find(LiveTable *table, const char *name) {
    uint32_t index = name_map_get(&table->in_force.materials, str_of(name));
    return index == NOT_FOUND ? NULL : material_at(table, index);
}

float live_table_loudness(const LiveTable *table, const char *sample) {
    Str rest = str_of(sample), folder, material;
    const char *variant = strrchr(sample, '_');
    if (!str_split(&rest, "/", &folder) || !str_is(folder, "library") || !str_split(&rest, "/", &material) ||
        !variant || variant < material.text + material.length)
        return 0;
    const char *file = material.text + material.length + 1;
    char action[ACTION_NAME_SIZE];
    snprintf(action, sizeof action, "%.*s", (int)(variant - file), file);
    const Definitions *all = &table->in_force;
    uint32_t blocks[] = {name_map_get(&all->actions, str_of(action)),
                         name_map_get(&all->materials, material)};
    SoundDraft draft = {.set = {.action = action, .recipe = recipe_default()}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (blocks[i] == NOT_FOUND || !definition_apply(all, &all->all.items[blocks[i]], &draft))
            return 0;
    return (draft.set.recipe.loudness.low + draft.set.recipe.loudness.high) / 2;
}

Suggestion live_table_suggest(const LiveTable *table, const char *name) {
    Suggestion suggestion = suggestion_for(str_of(name));
    for (size_t i = 0; i < table->in_force.all.count; i++)
        if (!table->in_force.all.items[i].is_action)
            suggestion_offer(&suggestion, table->in_force.all.items[i].name.text);
    return suggestion;
}
