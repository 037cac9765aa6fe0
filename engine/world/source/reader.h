/* The text of a .map file: read.c reads its entities, and read_shapes.c the brushes and patches in them. */
#ifndef SCUFF_WORLD_SOURCE_READER_H
#define SCUFF_WORLD_SOURCE_READER_H

#include "engine/world/source/source.h"
#include "lib/core/printf_like.h"

typedef struct Reader {
    Source *source;
    Lexer lexer;
    ARRAY(EntityKey) keys;
    int depth; /* This many braces of the current brush or patch are open. */
    /* This is the first thing wrong with the current brush or patch, or is empty. */
    char fault[320];
    Place fault_place;
} Reader;

/* Refuses the whole map, unless it is refused already. */
PRINTF_LIKE(4, 5) void reader_refuse(Reader *reader, const char *code, Place place, const char *format, ...);
/* Passes over the comments that start with a semicolon. Returns the next token. */
const Token *reader_peek(Reader *reader);
/* Reads the brush or patch whose { is the next token. */
void reader_take_shape(Reader *reader);

#endif
