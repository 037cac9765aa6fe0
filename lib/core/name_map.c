#include "lib/core/name_map.h"

#include "lib/core/memory.h"

struct NameSlot {
    Str name; /* The slot is free if this has no text. */
    uint32_t hash, value;
};

/* Hashes eight bytes at a time. It sets the bit that tells ASCII's cases apart, so that both hash alike. */
static uint32_t hash_name(Str name) {
    const uint64_t multiplier = 0x9E3779B97F4A7C15U, fold = 0x2020202020202020U;
    uint64_t hash = name.length, word;
    size_t at = 0;
    for (; at + 8 <= name.length; at += 8) {
        memcpy(&word, name.text + at, 8);
        hash = (hash ^ (word | fold)) * multiplier;
        hash ^= hash >> 32;
    }
    for (word = 0; at < name.length; at++)
        word = word << 8 | (uint8_t)name.text[at];
    hash = (hash ^ (word | fold)) * multiplier;
    return (uint32_t)(((hash ^ hash >> 32) * multiplier) >> 32);
}

static bool same_name(const NameMap *map, Str a, Str b) {
    if (a.length != b.length)
        return false;
    return a.length == 0 || memcmp(a.text, b.text, a.length) == 0 || (!map->exact && str_equal(a, b));
}

static NameSlot *probe(const NameMap *map, Str name, uint32_t hash) {
    for (size_t i = hash;; i++) {
        NameSlot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->name.text || (slot->hash == hash && same_name(map, slot->name, name)))
            return slot;
    }
}

static void grow(NameMap *map) {
    NameMap old = *map;
    size_t capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = NEW_ARRAY(NameSlot, capacity);
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name.text)
            *probe(map, old.slots[i].name, old.slots[i].hash) = old.slots[i];
    memory_free(old.slots);
}

uint32_t name_map_get(const NameMap *map, Str name) {
    if (!map->count)
        return NOT_FOUND;
    const NameSlot *slot = probe(map, name, hash_name(name));
    return slot->name.text ? slot->value : NOT_FOUND;
}

uint32_t *name_map_slot(NameMap *map, Str name) {
    if (2 * map->count >= map->capacity)
        grow(map);
    uint32_t hash = hash_name(name);
    NameSlot *slot = probe(map, name, hash);
    if (!slot->name.text) {
        *slot = (NameSlot){name.text ? name : str_of(""), hash, NOT_FOUND};
        map->count++;
    }
    return &slot->value;
}

void name_map_set(NameMap *map, Str name, uint32_t value) {
    *name_map_slot(map, name) = value;
}

void name_map_free(NameMap *map) {
    memory_free(map->slots);
    *map = (NameMap){.exact = map->exact};
}
