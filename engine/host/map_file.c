#include "engine/host/map_file.h"

#include "engine/platform/os.h"
#include "engine/world/world.h"
#include "lib/core/map_path.h"
#include "lib/core/report.h"

typedef struct MapPath {
    const char *name; /* It has no folder or extension, as in "e1m1". */
    const char *path; /* It is NULL if there is no such map. */
    bool is_real;     /* The path is the system's, not one within the game folders. */
} MapPath;

static bool has_extension(Str typed) {
    return str_ends_with(typed, MAP_BUILT) || str_ends_with(typed, MAP_SOURCE);
}

static MapPath locate(Arena *arena, Files *files, const char *typed, MapNaming naming) {
    if (naming == NAMED_BY_USER && has_extension(str_of(typed)) && os_status(typed).kind == OS_FILE)
        return (MapPath){arena_string(arena, str_without_extension(str_file_name(str_of(typed)))), typed,
                         true};
    return (MapPath){arena_string(arena, map_path_name(typed)),
                     map_path_find(arena, files_content(files), typed), false};
}

typedef struct NearestMap {
    Suggestion suggestion;
    Arena *arena;
} NearestMap;

static void offer_map(void *user, const char *name) {
    NearestMap *nearest = user;
    suggestion_offer(&nearest->suggestion, str_of(arena_string(nearest->arena, str_of(name))));
}

static void report_missing(Arena *arena, const Content *content, const char *typed, const char *name) {
    bool is_source = str_ends_with(str_of(typed), MAP_SOURCE);
    Place place = place_in(arena_format(arena, "maps/%s%s", name, is_source ? MAP_SOURCE : MAP_BUILT));
    const char *other = map_path_find(arena, content, name);
    if (other) {
        report_error(content->diagnostics, "missing-map", place,
                     "there is no such map in the game folders, but there is %s", other);
        return;
    }
    NearestMap nearest = {suggestion_for(str_of(name)), arena};
    map_path_list(content, offer_map, &nearest);
    report_error(content->diagnostics, "missing-map", place,
                 "there is no such map in the game folders (name its folder with --game)%s",
                 suggestion_hint(&nearest.suggestion));
}

static bool read_map(const Content *content, MapPath map, ContentFile *file) {
    return map.is_real ? files_read_path(map.path, content->diagnostics, file)
                       : content->read(content->context, map.path, CONTENT_ALL, file);
}

World *map_file_load(Files *files, const char *name, MapNaming naming) {
    Arena arena = {0};
    MapPath map = locate(&arena, files, name, naming);
    World *world = NULL;
    ContentFile file;
    if (!map.path) {
        report_missing(&arena, files_content(files), name, map.name);
    } else if (read_map(files_content(files), map, &file)) {
        world = world_load(files_content(files), map.name, &file);
        files_release(&file);
    }
    arena_free(&arena);
    return world;
}

uint64_t map_file_stamp(Files *files, const char *name, MapNaming naming) {
    Arena arena = {0};
    MapPath map = locate(&arena, files, name, naming);
    uint64_t stamp = map.is_real ? os_status(map.path).stamp : map.path ? files_stamp(files, map.path) : 0;
    stamp = 3 * stamp + files_stamp(files, arena_format(&arena, "maps/%s.ent", map.name));
    stamp = 3 * stamp + files_stamp(files, arena_format(&arena, "maps/%s.lit", map.name));
    arena_free(&arena);
    return stamp;
}
