/* Lets one source build against each set of headers that edit-headers.sh makes. The build defines API1,
 * LONGER or SHORTER to say which. */
#ifndef SCUFF_TESTS_MODULE_VARIANT_H
#define SCUFF_TESTS_MODULE_VARIANT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef API1
#include "engine/api/client.h"
#include "engine/api/game.h"
#define TABLE(import, name) (&(import)->name)
#define LAYOUT
#else
#include "engine/api/layout.h"
#define TABLE(import, name) ((import)->name)
#define LAYOUT .layout = &api_layout
#endif

/* The engine knows nothing of the field `added`: it must give zero there, and ignore what it is given. */
#ifdef LONGER
#define EXPECT_ZERO(record) ((record).added == 0 ? (void)0 : (void)(fputs(#record "\n", stderr), abort()))
#define SET_ADDED(record) ((record).added = -1.1)
#else
#define EXPECT_ZERO(record) ((void)(record))
#define SET_ADDED(record) ((void)(record))
#endif

/* Says something of the last item of each of the map's arrays, and the answer to each kind of question. */
static inline void summarise_map(const Map *map, char *text, size_t size) {
    const MapModel *model = &map->models[map->model_count - 1];
    const MapPolygon *polygon = &map->polygons[model->first_polygon + model->polygon_count - 1];
    const MapSolid *solid = &map->solids[model->first_solid + model->solid_count - 1];
    const MapTexture *texture = &map->textures[map->texture_count - 1];
    EXPECT_ZERO(*map), EXPECT_ZERO(*model), EXPECT_ZERO(*polygon), EXPECT_ZERO(*solid), EXPECT_ZERO(*texture);
    Vec3 above = v3(0, -1000, 64), below = v3(0, -1000, -8);
    Trace ray = map->trace(map, 0, above, below, v3(0, 0, 0), MASK_SOLID);
    snprintf(text, size, "%s: floor at %.0f and %.0f, contents %u, liquid %u, near %d, last %s %u %u",
             map->name, fabsf(ray.end.z), fabsf(map->trace_player(map, 0, above, below, false).end.z),
             map->contents(map, 0, below), map->liquid(map, 0, above, MASK_LIQUID).contents,
             map->is_near(map, 0, bounds_around(below, v3_splat(1)), MASK_SOLID), texture->name,
             polygon->first_vertex, solid->first_plane);
}

#endif
