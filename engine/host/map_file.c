#include "engine/host/map_file.h"

#include "engine/platform/os.h"
#include "engine/world/world.h"
#include "lib/core/arena.h"
#include "lib/core/report.h"

typedef struct MapPath {
    const char *name; /* It has no folder or extension, as in "e1m1". */
    const char *path;
    bool is_real; /* The path is the system's, not one within the game folders. */
} MapPath;

static MapPath locate(Arena *arena, const char *typed, MapNaming naming) {
    Str name = str_of(typed);
    if (str_ends_with(name, ".bsp")) {
        name.length -= strlen(".bsp");
        if (naming == NAMED_BY_USER && os_status(typed).kind == OS_FILE)
            return (MapPath){arena_string(arena, str_file_name(name)), typed, true};
    }
    if (str_starts_with(name, "maps/") || str_starts_with(name, "maps\\"))
        name = str_after(name, strlen("maps/"));
    const char *plain = arena_string(arena, name);
    return (MapPath){plain, arena_format(arena, "maps/%s.bsp", plain), false};
}

typedef struct NearestMap {
    Suggestion suggestion;
    Arena *arena;
} NearestMap;

static void offer_map(void *user, const char *path) {
    NearestMap *nearest = user;
    Str name = str_without_extension(str_file_name(str_of(path)));
    suggestion_offer(&nearest->suggestion, str_of(arena_string(nearest->arena, name)));
}

static bool read_map(Arena *arena, const Content *content, MapPath map, ContentFile *file) {
    if (map.is_real)
        return files_read_path(map.path, content->diagnostics, file);
    if (content->exists(content->context, map.path, CONTENT_ALL))
        return content->read(content->context, map.path, CONTENT_ALL, file);
    NearestMap nearest = {suggestion_for(str_of(map.name)), arena};
    content->list(content->context, "maps/*.bsp", CONTENT_ALL, offer_map, &nearest);
    report_error(content->diagnostics, "missing-map", place_in(map.path),
                 "there is no such map in the game folders (name its folder with --game)%s",
                 suggestion_hint(&nearest.suggestion));
    return false;
}

World *map_file_load(Files *files, const char *name, MapNaming naming) {
    Arena arena = {0};
    MapPath map = locate(&arena, name, naming);
    World *world = NULL;
    ContentFile file;
    if (read_map(&arena, files_content(files), map, &file)) {
        world = world_load(files_content(files), map.name, &file);
        files_release(&file);
    }
    arena_free(&arena);
    return world;
}

uint64_t map_file_stamp(Files *files, const char *name, MapNaming naming) {
    Arena arena = {0};
    MapPath map = locate(&arena, name, naming);
    uint64_t stamp = map.is_real ? os_status(map.path).stamp : files_stamp(files, map.path);
    stamp = 3 * stamp + files_stamp(files, arena_format(&arena, "maps/%s.ent", map.name));
    stamp = 3 * stamp + files_stamp(files, arena_format(&arena, "maps/%s.lit", map.name));
    arena_free(&arena);
    return stamp;
}
