/* The whole game module. Only the files beside this one see it; entities see the Level. */
#ifndef SCUFF_GAME_GAME_H
#define SCUFF_GAME_GAME_H

#include "game/core/acoustics.h"
#include "game/core/level.h"
#include "game/describe_links.h"
#include "game/inspect.h"
#include "game/palette.h"
#include "game/watch.h"

struct Game {
    Level level;
    SurfaceSet *staged_surfaces; /* between the two halves of a reload */
    bool read_with_guesses;      /* This was sv_materials_guess when the scripts were last read. */
    Palette palette;
    size_t floors_passed; /* `paint_next` has come past so many textures, in order of floor area. */
    bool flies_for_floor; /* It has turned noclip on. */
    RoomProbe room;
    WatchList watched;
    bool was_ducked; /* as the last map ended */

    /* The last snapshot points into these. */
    ARRAY(Visual) visuals;
    ARRAY(ContactInfo) contacts;
    InspectorRows inspection;
    LinkGraph graph;
};

#endif
