/* The game's entity classes, for map editors. */
#ifndef SCUFF_TOOLS_ENTITY_DEFS_H
#define SCUFF_TOOLS_ENTITY_DEFS_H

#include "engine/host/options.h"

#include <stdio.h>

typedef enum DefsFormat {
    DEFS_FGD, /* TrenchBroom, J.A.C.K. and Hammer */
    DEFS_DEF  /* Radiant's QUAKED comments */
} DefsFormat;

/* False, with the cause on standard error, if the folders or the game module cannot be had. */
bool entity_defs_write(FILE *out, DefsFormat format, const Options *options);

#endif
