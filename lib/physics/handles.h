/* Turns handles into the objects that they name. A table starts as {0}. */
#ifndef SCUFF_PHYSICS_HANDLES_H
#define SCUFF_PHYSICS_HANDLES_H

#include "lib/core/memory.h"

#include <stdint.h>

typedef struct HandleSlot {
    void *object;        /* NULL while the slot is free */
    uint32_t generation; /* of its latest object; the first has 1 */
} HandleSlot;

typedef struct HandleTable {
    ARRAY(HandleSlot) slots;
    ARRAY(uint32_t) free_slots;
} HandleTable;

/* Returns the object's index. Its generation is then in that slot. */
static inline uint32_t handles_add(HandleTable *table, void *object) {
    if (!table->free_slots.count) {
        ARRAY_PUSH(table->free_slots, (uint32_t)table->slots.count);
        ARRAY_PUSH(table->slots, (HandleSlot){0});
    }
    uint32_t index = table->free_slots.items[--table->free_slots.count];
    HandleSlot *slot = &table->slots.items[index];
    *slot = (HandleSlot){object, slot->generation == UINT32_MAX ? 1 : slot->generation + 1};
    return index;
}

static inline void handles_remove(HandleTable *table, uint32_t index) {
    table->slots.items[index].object = NULL;
    ARRAY_PUSH(table->free_slots, index);
}

/* NULL if the object is gone, or never was. */
static inline void *handles_find(const HandleTable *table, uint32_t index, uint32_t generation) {
    return index < table->slots.count && table->slots.items[index].generation == generation
               ? table->slots.items[index].object
               : NULL;
}

static inline void handles_free(HandleTable *table) {
    ARRAY_FREE(table->slots);
    ARRAY_FREE(table->free_slots);
}

#endif
