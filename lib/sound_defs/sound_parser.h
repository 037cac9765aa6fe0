/* Reads the soundDefs of one text. The dialects share a syntax, and may share a file. */
#ifndef SCUFF_SOUND_DEFS_SOUND_PARSER_H
#define SCUFF_SOUND_DEFS_SOUND_PARSER_H

#include "lib/core/lexer.h"
#include "lib/core/repeats.h"
#include "lib/sound_defs/sound_defs.h"

typedef void SoundDefVisitor(void *user, const SoundDef *def);

/* The soundDefs go into the arena. Mistakes are reported to the lexer's sink, and passed over. Unknown keys
 * go to `unknown_keys`, which all texts share. */
void sound_parser_read(Arena *arena, Lexer *lexer, Repeats *unknown_keys, SoundDefVisitor *visit, void *user);

#endif
