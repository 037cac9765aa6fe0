/* Memory that is freed all at once, when its lifetime ends. An arena starts as {0}; nothing in it moves. */
#ifndef SCUFF_CORE_ARENA_H
#define SCUFF_CORE_ARENA_H

#include "lib/core/printf_like.h"
#include "lib/core/str.h"

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct Arena {
    ArenaBlock *blocks;
    char *next;
    size_t left; /* This many bytes are free at `next`. */
} Arena;

/* Returns zeroed memory that is aligned for any type, and never NULL. */
__attribute__((returns_nonnull)) void *arena_new(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
/* These return NUL-terminated copies. */
char *arena_string(Arena *arena, Str str);
char *arena_lower(Arena *arena, Str str);
PRINTF_LIKE(2, 3) char *arena_format(Arena *arena, const char *format, ...);
/* The arena is then empty, and can be used again. */
void arena_free(Arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_new(arena, count, sizeof(type)))

#endif
