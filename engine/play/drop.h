/* Works out what to play when a map or a folder is dropped on the program or on its window. */
#ifndef SCUFF_PLAY_DROP_H
#define SCUFF_PLAY_DROP_H

#include "engine/host/options.h"

typedef struct Drop {
    /* These are as for `scuff play`: the game folders by their real paths, and the map unless there is none.
     * They never allow native code. */
    Options options;
    const char *note; /* This tells the player which folders were taken, or is NULL. */
    Arena arena;
} Drop;

/* Returns NULL, with the cause reported, if the path leads to nothing that can be played. */
Drop *drop_open(const char *path, DiagnosticSink diagnostics);
/* Takes NULL. */
void drop_close(Drop *drop);
/* Returns whether a game that was started with `options` has all the drop's folders already. */
bool drop_is_within(const Drop *drop, const Options *options);
/* Returns whether the drop's map loads, and if not reports why. */
bool drop_map_loads(const Drop *drop, DiagnosticSink diagnostics);

#endif
