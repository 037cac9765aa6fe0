#include "engine/host/map_file.h"

#include "engine/platform/os.h"
#include "engine/world/world.h"
#include "lib/core/map_path.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

/* A source must be this many seconds newer than its build to count, since copying writes one after the other.
 */
#define COPYING_SECONDS 2.0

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

bool map_file_find(Arena *arena, Files *files, const char *typed, MapNaming naming, MapFile *map) {
    Str text = str_of(typed);
    bool is_bare = !str_ends_with(text, MAP_BUILT) && !str_ends_with(text, MAP_SOURCE);
    if (naming == NAMED_BY_USER && !is_bare && os_status(typed).kind == OS_FILE) {
        *map = (MapFile){arena_string(arena, str_without_extension(str_file_name(text))), typed,
                         .is_real = true};
        return true;
    }
    *map = (MapFile){arena_string(arena, map_path_name(typed)),
                     map_path_find(arena, files_content(files), typed), .is_bare = is_bare};
    if (!map->path)
        report_missing(arena, files_content(files), typed, map->name);
    return map->path;
}

World *map_file_read(const Content *content, MapFile map) {
    ContentFile file;
    if (map.is_real ? !files_read_path(map.path, content->diagnostics, &file)
                    : !content->read(content->context, map.path, CONTENT_ALL, &file))
        return NULL;
    World *world = world_load(content, map.name, &file);
    files_release(&file);
    return world;
}

World *map_file_load(Files *files, const char *typed, MapNaming naming) {
    Arena arena = {0};
    MapFile map;
    World *world =
        map_file_find(&arena, files, typed, naming, &map) ? map_file_read(files_content(files), map) : NULL;
    arena_free(&arena);
    return world;
}

MapFile map_file_twin(Arena *arena, Files *files, MapFile map) {
    const char *extension = str_ends_with(str_of(map.path), MAP_BUILT) ? MAP_SOURCE : MAP_BUILT;
    const char *name = arena_format(arena, "%s%s", map.name, extension);
    map.path = map.is_bare ? map_path_find(arena, files_content(files), name) : NULL;
    return map;
}

static const char *note_on_age(Arena *arena, Files *files, MapFile map) {
    MapFile twin = map_file_twin(arena, files, map);
    bool has_source = twin.path && str_ends_with(str_of(twin.path), MAP_SOURCE);
    char *source = has_source ? files_loose_path(files, twin.path) : NULL;
    const char *build = source ? files_disk_path(files, arena, map.path) : NULL, *note = NULL;
    if (build && os_status(source).written > os_status(build).written + COPYING_SECONDS)
        note = arena_format(arena, "%s.bsp is older than its source; name the map %s.map to use that",
                            map.name, map.name);
    free(source);
    return note;
}

static const char *note_on_folder(Arena *arena, Files *files, MapFile map) {
    char *real = str_ends_with(str_of(map.path), MAP_SOURCE) ? os_real_path(map.path) : NULL;
    Str path = str_of(arena_string(arena, str_of(real ? real : "")));
    free(real);
    Str file = str_file_name(path);
    if (file.length == path.length)
        return NULL;
    Str folder = str_file_name((Str){path.text, path.length - file.length - 1});
    if ((!str_is(folder, "maps") && !str_is(folder, "mapsrc")) || files_stamp(files, folder.text))
        return NULL;
    return arena_format(arena, "for this map's own textures and scripts, add --game %.*s",
                        (int)(folder.text - path.text), path.text);
}

const char *map_file_note(Arena *arena, Files *files, MapFile map) {
    return map.is_real ? note_on_folder(arena, files, map) : note_on_age(arena, files, map);
}
