/* A map's entity text: blocks of keys and values. */
#ifndef SCUFF_FORMATS_ENTITY_TEXT_H
#define SCUFF_FORMATS_ENTITY_TEXT_H

#include "lib/core/lexer.h"

/* These limit the entities in a map, and the keys in an entity. */
enum { ENTITY_LIMIT = 65536, ENTITY_KEY_LIMIT = 1024 };

typedef struct EntityKey {
    const char *name, *value;
    Place place; /* This is where the value stands. */
} EntityKey;

typedef struct EntityKeys {
    const EntityKey *keys;
    size_t count;
    Place place;
} EntityKeys;

typedef struct EntityList {
    const EntityKeys *entities; /* The first is the worldspawn, as a rule. */
    size_t count;
} EntityList;

/* Reads up to `most` entities from UTF-8 text into the arena. Mistakes are reported, and passed over. */
EntityList entity_text_parse(Arena *arena, const char *text, const char *file, size_t most,
                             DiagnosticSink diagnostics);
/* Takes a name and its value off a lexer that has LEX_LONG_STRINGS. A name alone is reported, and gives
 * false. */
bool entity_text_take_key(Arena *arena, Lexer *lexer, EntityKey *key);
/* Returns the last key of that name, or NULL. */
const EntityKey *entity_keys_find(const EntityKeys *entity, const char *name);
/* Returns the key's value, or "". */
const char *entity_keys_text(const EntityKeys *entity, const char *name);
/* The copy has its own names and values, and the values have no spaces around them. */
EntityKeys entity_keys_copy(Arena *arena, const EntityKeys *keys);

#endif
