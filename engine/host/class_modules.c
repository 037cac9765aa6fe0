#include "engine/host/class_modules.h"

#include "engine/api/layout.h"
#include "engine/host/adapter.h"
#include "engine/host/handshake.h"
#include "lib/core/report.h"

typedef struct Reader {
    Arena *arena;
    const ModuleLayout *layout;
    const char *file;
    DiagnosticSink diagnostics;
    bool has_failed;
} Reader;

static void refuse(Reader *reader, const char *why) {
    report_error(reader->diagnostics, "bad-module", place_in(reader->file), "%s", why);
    reader->has_failed = true;
}

/* Every record that is listed begins with its name. */
static const char *name_of(const uint8_t *record) {
    const char *name;
    memcpy(&name, record, sizeof name);
    return name;
}

/* Names go into map files and editors' files as they are. */
static bool is_plain(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return length && length <= MOD_NAME_LIMIT && !name[length];
}

/* Says what is wrong with the last of `count` items, or returns NULL. */
static const char *fault_of_last(Arena *arena, const uint8_t *items, size_t count, size_t size) {
    const uint8_t *item = items + (count - 1) * size;
    const char *name = name_of(item);
    if (!name) /* The end of a list is empty. */
        return memcmp(item, item + 1, size - 1) != 0 ? "has no name" : NULL;
    if (count > MOD_LIST_LIMIT)
        return arena_format(arena, "is past the limit of %d; does the list end with {0}?", MOD_LIST_LIMIT);
    if (!is_plain(name))
        return arena_format(arena, "is named '%.*s'; a name is 1 to %d letters, digits and _",
                            STR_ARGS(str_of(name)), MOD_NAME_LIMIT);
    for (const uint8_t *other = items; other < item; other += size)
        if (text_equal(name_of(other), name))
            return arena_format(arena, "is the second that is named '%s'", name);
    return NULL;
}

/* Returns the list in the engine's layout. It is cut short at a mistake, and is empty for NULL. */
static void *read_list(Reader *reader, RecordId id, const void *list, const char *what) {
    size_t size = api_records[id].size, stride = reader->layout->records[id].size, count = 0;
    uint8_t *items = memory_new(MOD_LIST_LIMIT + 1, size);
    for (; list; count++) {
        adapter_read(reader->layout, id, items + count * size, (const uint8_t *)list + count * stride);
        const char *fault = fault_of_last(reader->arena, items, count + 1, size);
        if (fault)
            refuse(reader, arena_format(reader->arena, "%s %zu %s", what, count + 1, fault));
        if (fault || !name_of(items + count * size))
            break;
    }
    void *kept = memcpy(arena_new(reader->arena, count + 1, size), items, count * size);
    free(items);
    return kept;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static void read_class(Reader *reader, ModClass *def) {
    Arena *arena = reader->arena;
    KeyInfo *keys = read_list(reader, RECORD_KEY_INFO, def->keys, arena_format(arena, "%s's key", def->name));
    ModInput *inputs =
        read_list(reader, RECORD_MOD_INPUT, def->inputs, arena_format(arena, "%s's input", def->name));
    PortInfo *outputs =
        read_list(reader, RECORD_PORT_INFO, def->outputs, arena_format(arena, "%s's output", def->name));
    def->help = or_empty(def->help);
    def->keys = keys;
    def->inputs = inputs;
    def->outputs = outputs;
    for (KeyInfo *key = keys; key->name; key++) {
        key->type = (uint32_t)key->type < KEY_TYPE_COUNT ? key->type : KEY_TEXT;
        key->initial = or_empty(key->initial);
        key->help = or_empty(key->help);
    }
    for (ModInput *input = inputs; input->name; input++) {
        input->help = or_empty(input->help);
        if (input->takes_number && !input->parameter)
            input->parameter = "NUMBER";
        if (!input->run)
            refuse(reader, arena_format(arena, "%s's input %s does not set `run`", def->name, input->name));
    }
    for (PortInfo *output = outputs; output->name; output++)
        output->help = or_empty(output->help);
    if (def->state_size > MOD_STATE_LIMIT)
        refuse(reader, arena_format(arena, "%s has %zu bytes of state, and the limit is %d", def->name,
                                    def->state_size, MOD_STATE_LIMIT));
}

static bool is_hidden(const ClassModules *modules, const Reader *reader, const char *name) {
    for (size_t i = 0; i < modules->classes.count; i++) {
        if (text_equal(modules->classes.items[i].def.name, name)) {
            report_warning(reader->diagnostics, "hidden-class", place_in(reader->file),
                           "this module's %s is hidden by the one in %s", name,
                           modules->classes.items[i].file);
            return true;
        }
    }
    return false;
}

bool class_modules_add(ClassModules *modules, ClassesEntry *entry, const char *file,
                       DiagnosticSink diagnostics) {
    const ModExport *stated = entry(GAME_API_VERSION);
    ModuleLayout *layout = ARENA_NEW(&modules->arena, ModuleLayout, 1);
    if (!handshake_check_version(stated ? &stated->version : NULL, GAME_API_VERSION, file, diagnostics) ||
        !stated || !module_layout_read(layout, stated->layout, file, diagnostics))
        return false;
    Reader reader = {&modules->arena, layout, arena_string(&modules->arena, str_of(file)), diagnostics,
                     false};
    ModExport table;
    adapter_read(layout, RECORD_MOD_EXPORT, &table, stated);
    if (!layout->records[RECORD_MOD_STATUS].size || !table.classes) {
        refuse(&reader, "the export table does not set `classes`");
        return false;
    }
    for (ModClass *def = read_list(&reader, RECORD_MOD_CLASS, table.classes, "class"); def->name; def++) {
        read_class(&reader, def);
        if (!is_hidden(modules, &reader, def->name))
            ARRAY_PUSH(modules->classes, (HandedClass){*def, reader.file, layout->records});
    }
    return !reader.has_failed;
}

void class_modules_free(ClassModules *modules) {
    ARRAY_FREE(modules->classes);
    arena_free(&modules->arena);
}
