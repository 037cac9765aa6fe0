/* Console variables and commands, as modules see them. */
#ifndef SCUFF_API_CONSOLE_H
#define SCUFF_API_CONSOLE_H

#include "diagnostics.h"

#include <stdbool.h>

typedef struct CvarDef {
    const char *name;
    const char *help;
    float initial, min, max;
    const char *words; /* "max product": it is set by word, and its value is the word's index. Else NULL */
    bool saved;        /* kept in the player's config */
} CvarDef;

typedef struct Cvar {
    CvarDef def;
    float value; /* always within the definition's range */
} Cvar;

typedef struct CommandCall {
    int count; /* of words; the first is the command's name */
    const char *const *words;
    Place place; /* for diagnostics */
} CommandCall;

typedef struct CommandDef {
    const char *name;
    const char *arguments; /* "X Y Z" */
    const char *help;
    int least, most; /* arguments, checked before `run`; a `most` of -1 is any number */
    void (*run)(void *user, const CommandCall *call);
} CommandDef;

/* The strings of a definition must last as long as the module: literals, as a rule. */
typedef struct ConsoleImport {
    void *context;
    /* The variable of that name, made if it is new. The pointer stays valid. */
    const Cvar *(*cvar)(void *context, const CvarDef *def);
    void (*add_command)(void *context, const CommandDef *def, void *user);
    /* Runs one command at once. It takes words, not a line, so a name from a file needs no quoting. */
    void (*run)(void *context, const CommandCall *call);
    void (*print)(void *context, const char *line);
} ConsoleImport;

#endif
