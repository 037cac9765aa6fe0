#include "lib/core/map_path.h"

#include "lib/core/memory.h"

/* The first that has the map wins. */
static const struct {
    const char *folder, *extension;
} places[] = {{"maps", MAP_BUILT}, {"maps", MAP_SOURCE}, {"mapsrc", MAP_SOURCE}};

/* The folder and the extension are NULL if they were not typed. */
typedef struct TypedMap {
    const char *folder, *extension;
    Str name;
} TypedMap;

static TypedMap take_apart(const char *typed) {
    TypedMap map = {.name = str_of(typed)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        size_t length = strlen(places[i].folder);
        if (!map.folder && str_starts_with(map.name, places[i].folder) &&
            (typed[length] == '/' || typed[length] == '\\')) {
            map.folder = places[i].folder;
            map.name = str_after(map.name, length + 1);
        }
        if (!map.extension && str_ends_with(map.name, places[i].extension)) {
            map.extension = places[i].extension;
            map.name.length -= strlen(map.extension);
        }
    }
    return map;
}

Str map_path_name(const char *typed) {
    return take_apart(typed).name;
}

const char *map_path_find(Arena *arena, const Content *content, const char *typed) {
    TypedMap map = take_apart(typed);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if ((map.folder && !text_equal(map.folder, places[i].folder)) ||
            (map.extension && !text_equal(map.extension, places[i].extension)))
            continue;
        const char *path =
            arena_format(arena, "%s/%.*s%s", places[i].folder, STR_ARGS(map.name), places[i].extension);
        if (content->exists(content->context, path, CONTENT_ALL))
            return path;
    }
    return NULL;
}

typedef struct MapNames {
    const Content *content;
    ARRAY(const char *) names;
    Arena arena;
} MapNames;

static void add_name(void *user, const char *path) {
    MapNames *list = user;
    const char *names[] = {arena_string(&list->arena, map_path_name(path)),
                           arena_string(&list->arena, str_file_name(str_of(path)))};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *meant = map_path_find(&list->arena, list->content, names[i]);
        if (meant && text_equal(meant, path)) {
            ARRAY_PUSH(list->names, names[i]);
            return;
        }
    }
}

static int compare_names(const void *a, const void *b) {
    return str_compare(str_of(*(const char *const *)a), str_of(*(const char *const *)b));
}

void map_path_list(const Content *content, ContentVisitor *visit, void *user) {
    MapNames list = {.content = content};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *pattern = arena_format(&list.arena, "%s/*%s", places[i].folder, places[i].extension);
        content->list(content->context, pattern, CONTENT_ALL, add_name, &list);
    }
    ARRAY_SORT(list.names, compare_names);
    for (size_t i = 0; i < list.names.count; i++)
        visit(user, list.names.items[i]);
    ARRAY_FREE(list.names);
    arena_free(&list.arena);
}
