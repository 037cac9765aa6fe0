/* A hash table from names to numbers. It starts as {0}, and borrows its keys: they must outlast it. */
#ifndef SCUFF_CORE_NAME_MAP_H
#define SCUFF_CORE_NAME_MAP_H

#include "lib/core/str.h"

#include <stdint.h>

#define NOT_FOUND UINT32_MAX

typedef struct NameSlot NameSlot;

typedef struct NameMap {
    NameSlot *slots;
    size_t count, capacity;
    bool exact; /* Letter case counts. Set this before the first entry. */
} NameMap;

uint32_t name_map_get(const NameMap *map, Str name); /* Returns the name's value, or NOT_FOUND. */
/* Adds the name, or gives it a new value. */
void name_map_set(NameMap *map, Str name, uint32_t value);
/* Returns a pointer to the name's value, which is valid until the next addition. A new name is added with
 * NOT_FOUND. */
uint32_t *name_map_slot(NameMap *map, Str name);
void name_map_free(NameMap *map);

#endif
