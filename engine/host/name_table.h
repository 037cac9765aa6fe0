/* The strings behind NameIds. A table starts as {0}. */
#ifndef SCUFF_HOST_NAME_TABLE_H
#define SCUFF_HOST_NAME_TABLE_H

#include "engine/api/names.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

typedef struct NameTable {
    ARRAY(const char *) texts; /* The first is the text of ID 1. */
    NameMap ids;
    Arena arena;
} NameTable;

NameImport name_table_import(NameTable *table);
void name_table_free(NameTable *table);

#endif
