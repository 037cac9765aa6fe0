#include "engine/host/map_watch.h"

#include "engine/platform/os.h"
#include "lib/core/map_path.h"

static uint64_t stamp_of(Files *files, MapFile map) {
    return !map.path ? 0 : map.is_real ? os_status(map.path).stamp : files_stamp(files, map.path);
}

static uint64_t stamp_of_parts(const MapWatch *watch, Files *files) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < watch->parts.count; i++)
        stamp = 3 * stamp + files_stamp(files, watch->parts.items[i]);
    return stamp;
}

/* This stands between a loader and the game folders, and notes what the loader looks for. */
typedef struct Onlooker {
    Files *files;
    MapWatch *watch;
    NameMap noted;
} Onlooker;

/* Scripts and materials are left out: they are reloaded with the props where they are. */
static bool is_part(Str path) {
    static const char *const extensions[] = {".ent", ".lit", ".wad", ".tga", ".png", ".jpg", ".jpeg"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (str_ends_with(path, extensions[i]))
            return true;
    return false;
}

static const Content *look_at(Onlooker *onlooker, const char *path) {
    MapWatch *watch = onlooker->watch;
    if (is_part(str_of(path)) && name_map_get(&onlooker->noted, str_of(path)) == NOT_FOUND) {
        ARRAY_PUSH(watch->parts, arena_string(&watch->arena, str_of(path)));
        name_map_set(&onlooker->noted, str_of(ARRAY_LAST(watch->parts)), 0);
        watch->parts_stamp = 3 * watch->parts_stamp + files_stamp(onlooker->files, path);
    }
    return files_content(onlooker->files);
}

static bool read_noted(void *onlooker, const char *path, ContentScope scope, ContentFile *file) {
    const Content *content = look_at(onlooker, path);
    return content->read(content->context, path, scope, file);
}

static bool exists_noted(void *onlooker, const char *path, ContentScope scope) {
    const Content *content = look_at(onlooker, path);
    return content->exists(content->context, path, scope);
}

static void list_unnoted(void *onlooker, const char *pattern, ContentScope scope, ContentVisitor *visit,
                         void *user) {
    const Content *content = files_content(((Onlooker *)onlooker)->files);
    content->list(content->context, pattern, scope, visit, user);
}

static uint64_t stamp_unnoted(void *onlooker, const char *path) {
    return files_stamp(((Onlooker *)onlooker)->files, path);
}

World *map_watch_load(MapWatch *watch, Files *files, MapFile map) {
    MapWatch next = {.map = map, .stamp = stamp_of(files, map)};
    next.map.name = arena_string(&next.arena, str_of(map.name));
    next.map.path = arena_string(&next.arena, str_of(map.path));
    next.twin_stamp = stamp_of(files, map_file_twin(&next.arena, files, map));
    Onlooker onlooker = {.files = files, .watch = &next};
    Content content = {&onlooker,    files_content(files)->diagnostics,
                       read_noted,   files_release,
                       exists_noted, list_unnoted,
                       stamp_unnoted};
    World *world = map_file_read(&content, map);
    name_map_free(&onlooker.noted);
    map_watch_free(world ? watch : &next);
    if (world)
        *watch = next;
    return world;
}

uint64_t map_watch_stamp(const MapWatch *watch, Files *files) {
    Arena arena = {0};
    uint64_t stamp =
        3 * stamp_of(files, watch->map) + stamp_of(files, map_file_twin(&arena, files, watch->map));
    arena_free(&arena);
    return stamp;
}

static bool was_saved(Files *files, MapFile map, uint64_t stamp) {
    uint64_t now = stamp_of(files, map);
    return now && now != stamp;
}

/* The path is NULL if nothing has changed. */
static MapFile changed_file(const MapWatch *watch, Arena *arena, Files *files) {
    MapFile map = watch->map, twin = map_file_twin(arena, files, map);
    bool is_saved = was_saved(files, map, watch->stamp);
    if (!was_saved(files, twin, watch->twin_stamp))
        return is_saved || stamp_of_parts(watch, files) != watch->parts_stamp ? map : (MapFile){0};
    if (!is_saved)
        return twin;
    return str_ends_with(str_of(map.path), MAP_BUILT) ? map : twin; /* It was saved, and then compiled. */
}

MapChange map_watch_change(const MapWatch *watch, Files *files) {
    Arena arena = {0};
    MapFile map = watch->map.path ? changed_file(watch, &arena, files) : watch->map;
    MapChange change = MAP_UNCHANGED;
    if (map.path) {
        const char *real = map.is_real ? map.path : files_disk_path(files, &arena, map.path);
        change = real && os_is_being_written(real) ? MAP_BEING_SAVED : MAP_SAVED;
    }
    arena_free(&arena);
    return change;
}

MapFile map_watch_take_change(MapWatch *watch, Arena *arena, Files *files) {
    MapFile changed = changed_file(watch, arena, files);
    watch->stamp = stamp_of(files, watch->map);
    watch->twin_stamp = stamp_of(files, map_file_twin(arena, files, watch->map));
    watch->parts_stamp = stamp_of_parts(watch, files);
    return changed.path ? changed : watch->map;
}

void map_watch_free(MapWatch *watch) {
    ARRAY_FREE(watch->parts);
    arena_free(&watch->arena);
    *watch = (MapWatch){0};
}
