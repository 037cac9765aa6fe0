/* The program's commands, and what each accepts. */
#ifndef SCUFF_APP_COMMANDS_H
#define SCUFF_APP_COMMANDS_H

#include "engine/host/options.h"

typedef struct Command {
    const char *name;
    /* These are the arguments and flags, as --help shows them. Only these flags, and --game, are accepted. */
    const char *usage;
    const char *help;
    const char *example;
    int least, most; /* These bound the number of arguments. A `most` of -1 allows any number. */
    int (*run)(const Options *options);
} Command;

/* Returns NULL after the last command. The first is the one that runs when none is named. */
const Command *command_at(size_t index);

#endif
