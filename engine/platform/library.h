/* Each system has this, with module_find and module_close, for module.c. */
#ifndef SCUFF_PLATFORM_LIBRARY_H
#define SCUFF_PLATFORM_LIBRARY_H

#include "engine/platform/module.h"

/* On failure it returns NULL, and sets `cause` to words that last until the next call. */
Module *library_load(const char *path, const char **cause);

#endif
