/* The leaves of a source's tree, and the way of a winding down to them. */
#ifndef SCUFF_WORLD_SOURCE_LEAVES_H
#define SCUFF_WORLD_SOURCE_LEAVES_H

#include "engine/world/source/source.h"

/* All that is filled by a sealing brush is one leaf, and all the void another. */
enum { WALL_LEAF, VOID_LEAF, FIRST_OPEN_LEAF };

#define TOUCHING 0.005 /* units */

typedef struct Walk Walk;
struct Walk {
    MapLoader *loader;
    const TreeNode *nodes;
    Vec3 facing; /* A winding that lies on a plane goes to the side that it faces. */
    /* Returns true to end the walk. It is not called for WALL_LEAF or VOID_LEAF. */
    bool (*visit)(const Walk *walk, uint32_t leaf, const Winding *part);
    void *context;
};

/* Visits the open leaves below a child that the winding lies in. Returns whether the visitor ended the walk.
 */
bool leaves_walk(const Walk *walk, int32_t at, const Winding *winding);
/* Returns whether any of a winding of model 0 faces open space that is not the void. */
bool leaves_show(MapLoader *loader, const Winding *winding, Vec3 normal);

#endif
