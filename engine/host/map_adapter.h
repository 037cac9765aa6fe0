/* A Map and its arrays in the layout of one module. */
#ifndef SCUFF_HOST_MAP_ADAPTER_H
#define SCUFF_HOST_MAP_ADAPTER_H

#include "engine/api/map.h"
#include "engine/host/adapter.h"

typedef struct MapAdapter MapAdapter;

/* Returns the map to give to the module. Sets `*made` to what holds that map, or to NULL if the layouts agree
 * and it is `map` itself. */
const Map *map_adapt(const Map *map, const ModuleLayout *layout, MapAdapter **made);
void map_adapter_free(MapAdapter *adapter); /* It may be NULL. */

#endif
