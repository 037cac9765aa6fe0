/* The `action` and `material` blocks of recipe files, and how their lines change a sound. */
#ifndef SCUFF_SYNTH_DEFINITION_H
#define SCUFF_SYNTH_DEFINITION_H

#include "lib/core/lexer.h"
#include "lib/core/name_map.h"
#include "tools/synth/catalog.h"

enum { DEFINITION_BASE_LIMIT = 16 }; /* bases in a chain */

/* A block is kept as text, and read again for each sound that it has a part in. */
typedef struct Definition {
    bool is_action;
    Token name;
    Lexer body; /* just after its { */
} Definition;

typedef struct Definitions {
    ARRAY(Definition) all;
    NameMap actions, materials; /* to indices in `all` */
} Definitions;

/* A sound in the making. */
typedef struct SoundDraft {
    SoundSet set;
    Str make; /* the actions that the material asks for */
} SoundDraft;

/* Adds a file's blocks. The text must outlast the definitions. False, reported, on a mistake. */
bool definitions_add_file(Definitions *definitions, Text text, DiagnosticSink diagnostics);
void definitions_free(Definitions *definitions);

/* Lays the block, after its bases, over the draft. Of its `on` blocks, those for draft->set.action count and
 * the rest are only checked. False, reported, on a mistake. */
bool definition_apply(const Definitions *definitions, const Definition *definition, SoundDraft *draft);

#endif
