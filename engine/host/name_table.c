#include "engine/host/name_table.h"

static NameId intern(void *context, const char *text) {
    NameTable *table = context;
    if (!text || !*text)
        return NO_NAME;
    NameId id = name_map_get(&table->ids, str_of(text));
    if (id == NOT_FOUND) {
        ARRAY_PUSH(table->texts, arena_string(&table->arena, str_of(text)));
        id = (NameId)table->texts.count;
        name_map_set(&table->ids, str_of(ARRAY_LAST(table->texts)), id);
    }
    return id;
}

static const char *text_of(void *context, NameId name) {
    const NameTable *table = context;
    return name != NO_NAME && name <= table->texts.count ? table->texts.items[name - 1] : "";
}

NameImport name_table_import(NameTable *table) {
    table->ids.exact = true;
    return (NameImport){table, intern, text_of};
}

void name_table_free(NameTable *table) {
    ARRAY_FREE(table->texts);
    name_map_free(&table->ids);
    arena_free(&table->arena);
}
