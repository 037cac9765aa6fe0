/* This says what the names of a surface script's keys mean. It is private to this folder. */
#ifndef SCUFF_SURFACE_KEY_WORDS_H
#define SCUFF_SURFACE_KEY_WORDS_H

#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/surface/keys.h"

typedef enum KeyRole { ROLE_VALUE, ROLE_BASE, ROLE_AGAINST, ROLE_UNKNOWN } KeyRole;

/* This is what a key's name means. Unknown names are added as they are met, so that each is examined once. */
typedef struct KeyWord {
    const char *name;
    KeyRole role;
    SurfaceKey first, last; /* With ROLE_VALUE, it sets these keys. */
    const char *meant;      /* With ROLE_UNKNOWN, this is the known key that it is close to, or NULL. */
} KeyWord;

/* This caches recent words as they were spelled. Files repeat a few keys, and this spares hashing each
 * again. */
typedef struct RecentWord {
    char spelling[23];
    uint8_t length;
    uint32_t index;
} RecentWord;

typedef struct KeyWords {
    ARRAY(KeyWord) list; /* The known words come first. */
    size_t known_count;
    NameMap indices;
    RecentWord recent[128];
    Arena *arena; /* It holds the names of unknown keys. */
} KeyWords;

void key_words_begin(KeyWords *words, Arena *arena);
void key_words_free(KeyWords *words);
/* The result is never NULL, and is valid until the next call. */
const KeyWord *key_words_look_up(KeyWords *words, Str name);
bool key_words_know(const KeyWords *words, Str name);

#endif
