#include "lib/core/arena.h"

#include "lib/core/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

enum { FIRST_BLOCK_SIZE = 1024, LARGEST_BLOCK_SIZE = 256 * 1024 };

struct ArenaBlock {
    ArenaBlock *older;
    /* The next block gets this size. It doubles each time, so that a small arena stays small. */
    size_t usual_size;
    alignas(max_align_t) char bytes[];
};

static char *take_from_new_block(Arena *arena, size_t size) {
    size_t usual = arena->blocks ? arena->blocks->usual_size : FIRST_BLOCK_SIZE;
    /* A large item gets its own block, so the rest of the current block stays in use. Under ASan every item
     * does, since ASan sees an overrun only at a block's end. */
    bool own_block = size > usual / 2 || UNDER_ASAN;
    size_t capacity = own_block ? size : usual;
    size_t total = capacity + sizeof(ArenaBlock);
    ArenaBlock *block = memory_new(1, total < capacity ? SIZE_MAX : total);
    block->older = arena->blocks;
    block->usual_size = usual < LARGEST_BLOCK_SIZE ? 2 * usual : usual;
    arena->blocks = block;
    if (!own_block) {
        arena->next = block->bytes + size;
        arena->left = capacity - size;
    }
    return block->bytes;
}

static char *take(Arena *arena, size_t size, size_t alignment) {
    size_t padding = -(uintptr_t)arena->next & (alignment - 1);
    if (!arena->next || padding > arena->left || size > arena->left - padding)
        return take_from_new_block(arena, size);
    char *memory = arena->next + padding;
    arena->next = memory + size;
    arena->left -= padding + size;
    return memory;
}

void *arena_new(Arena *arena, size_t count, size_t size) {
    return take(arena, size && count > SIZE_MAX / size ? SIZE_MAX : count * size, alignof(max_align_t));
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_new(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_string(Arena *arena, Str str) {
    char *copy = take(arena, str.length + 1, 1);
    return str.length ? memcpy(copy, str.text, str.length) : copy;
}

char *arena_lower(Arena *arena, Str str) {
    char *copy = take(arena, str.length + 1, 1);
    for (size_t i = 0; i < str.length; i++)
        copy[i] = ascii_lower(str.text[i]);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = take(arena, size, 1);
    vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *older; block; block = older) {
        older = block->older;
        memory_free(block);
    }
    *arena = (Arena){0};
}
