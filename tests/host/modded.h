/* A session with game folders that have modules, and a record of what happens in it. */
#ifndef SCUFF_TESTS_HOST_MODDED_H
#define SCUFF_TESTS_HOST_MODDED_H

#include "engine/host/session.h"
#include "tests/support/scratch.h"

typedef struct Modded {
    Scratch *scratch; /* Its log has the diagnostics. */
    Options options;
    Session *session;
    ARRAY(Event) events; /* These are of the last modded_run. */
} Modded;

/* Makes a scratch folder in which the folder `lab` has the map of that name. */
int modded_make_scratch(void **state);
int modded_remove_scratch(void **state);
/* Builds the source into the game module of a folder of the scratch. */
void modded_build(Scratch *scratch, const char *folder, const char *source, const char *flags);

/* Starts the map with the folders, which have spaces between them. The session is NULL if that fails. */
Modded *modded_open(Scratch *scratch, const char *folders, const char *map, uint64_t seed);
void modded_close(Modded *modded);
/* Runs a script to its end. Returns the messages that it showed, each with a | after it. */
const char *modded_run(Modded *modded, const char *script);
/* Returns the state event of the only or last entity of that name. */
Event modded_state(Modded *modded, const char *name);
size_t modded_count(const Modded *modded, EventKind kind);
/* Returns the entity as the link view has it. */
LinkNode modded_node(Modded *modded, const char *name);
/* Returns the diagnostics so far, one to a line, and forgets them. */
const char *modded_take_log(Scratch *scratch);

#endif
