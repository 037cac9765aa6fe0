/* A compiler gives each name of a light a style of its own, by which the game switches it. */
#ifndef SCUFF_WORLD_LIGHT_STYLES_H
#define SCUFF_WORLD_LIGHT_STYLES_H

#include "engine/api/map.h"
#include "lib/core/name_map.h"
#include "lib/formats/entity_text.h"

/* This starts as {0}, and borrows the entities' names. */
typedef struct LightStyles {
    NameMap names;
} LightStyles;

/* Call this for each entity of a source in turn. Returns the number for its "style" key, or 0 to leave that
 * as it is: for all but a light with a name, and for those that come after the styles have run out. */
int light_styles_give(LightStyles *styles, MapFamily family, const EntityKeys *entity);
void light_styles_free(LightStyles *styles);

#endif
