#include "engine/play/demo_path.h"

#include "lib/core/memory.h"
#include "lib/formats/entity_text.h"

#define EYE_ABOVE_ORIGIN 22.0F /* units */

/* Returns whether the entity is of a class that stands where a player could. */
static bool marks_a_place(const EntityKeys *entity) {
    static const char *const prefixes[] = {"info_player_", "info_teleport", "item_",
                                           "weapon_",      "monster_",      "prop_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (str_starts_with(str_of(entity_keys_text(entity, "classname")), prefixes[i]))
            return true;
    return false;
}

DemoPath demo_path_of(const Map *map) {
    Arena arena = {0};
    EntityList list =
        entity_text_parse(&arena, map->entity_text, map->entity_file, ENTITY_LIMIT, (DiagnosticSink){0});
    Vec3 *places = ARENA_NEW(&arena, Vec3, list.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        Vec3 eye;
        if (!marks_a_place(&list.entities[i]) ||
            !str_to_vec3(str_of(entity_keys_text(&list.entities[i], "origin")), &eye))
            continue;
        eye.z += EYE_ABOVE_ORIGIN;
        if (!(map->contents(map, 0, eye) & MASK_SOLID))
            places[count++] = eye;
    }
    if (!count)
        places[count++] = bounds_centre(map->models[0].bounds);
    DemoPath path = {.count = count < DEMO_STOP_LIMIT ? count : DEMO_STOP_LIMIT};
    for (size_t i = 0; i < path.count; i++)
        path.stops[i] = places[i * count / path.count];
    arena_free(&arena);
    return path;
}

Scene demo_path_scene(const DemoPath *path, int frame, int frame_count) {
    double along = (double)frame * (double)path->count / frame_count;
    return (Scene){.eye = path->stops[(size_t)along],
                   .angles = v3(0, 360 * (float)fmod(along, 1), 0),
                   .fov = 90,
                   .time = (double)frame / TICKS_PER_SECOND,
                   .blend = 1};
}
