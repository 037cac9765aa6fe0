#include "engine/files/folder_cache.h"

#include "engine/platform/os.h"

#include <stdio.h>

/* A search for one path opens at most this many folders. Links such as a -> . and A -> . would otherwise
 * double the work for each part of the path. */
enum { SEARCH_LIMIT = 1024 };

struct FolderListing {
    FolderNames now;
    uint64_t stamp;
    bool trusted;      /* This is false if the folder could have changed again without its stamp changing. */
    NameMap asked_for; /* These names and patterns have been looked for. */
    ARRAY(const char *) patterns;
};

static void free_names(FolderNames *folder) {
    ARRAY_FREE(folder->names);
    name_map_free(&folder->indices);
    arena_free(&folder->arena);
}

void folder_cache_free(FolderCache *cache) {
    for (size_t i = 0; i < cache->paths.count; i++) {
        FolderListing *listing = cache->paths.items[i].listing;
        if (listing) {
            free_names(&listing->now);
            name_map_free(&listing->asked_for);
            ARRAY_FREE(listing->patterns);
        }
    }
    ARRAY_FREE(cache->paths);
    name_map_free(&cache->indices);
    arena_free(&cache->arena);
}

static WatchedPath *watched(FolderCache *cache, const char *path) {
    cache->indices.exact = true;
    uint32_t index = name_map_get(&cache->indices, str_of(path));
    if (index == NOT_FOUND) {
        index = (uint32_t)cache->paths.count;
        WatchedPath entry = {.path = arena_string(&cache->arena, str_of(path)),
                             .stamp = os_status(path).stamp};
        ARRAY_PUSH(cache->paths, entry);
        name_map_set(&cache->indices, str_of(entry.path), index);
    }
    return &cache->paths.items[index];
}

void folder_cache_watch(FolderCache *cache, const char *path) {
    watched(cache, path);
}

void folder_cache_await(FolderCache *cache, const char *path) {
    watched(cache, path)->stamp = 0;
}

static void add_name(void *user, const char *name) {
    FolderNames *folder = user;
    ARRAY_PUSH(folder->names, arena_string(&folder->arena, str_of(name)));
}

static int compare_names(const void *a, const void *b) {
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    int order = str_compare(str_of(first), str_of(second));
    return order ? order : strcmp(first, second);
}

static bool was_asked_for(const FolderListing *listing, Str name) {
    for (size_t i = 0; i < listing->patterns.count; i++)
        if (folder_name_matches(name, str_of(listing->patterns.items[i])))
            return true;
    return name_map_get(&listing->asked_for, name) != NOT_FOUND;
}

/* Returns whether `first` has a name that was asked for and that `second` lacks. */
static bool has_more(const FolderListing *listing, const FolderNames *first, const FolderNames *second) {
    for (size_t i = 0; i < first->names.count; i++) {
        Str name = str_of(first->names.items[i]);
        if (name_map_get(&second->indices, name) == NOT_FOUND && was_asked_for(listing, name))
            return true;
    }
    return false;
}

static void refresh(FolderCache *cache, const char *folder, FolderListing *listing) {
    OsStatus status = os_status(folder);
    if (listing->trusted && listing->stamp == status.stamp)
        return;
    listing->stamp = status.stamp;
    listing->trusted = !status.is_fresh;
    FolderNames now = {0};
    os_list_folder(folder, add_name, &now);
    ARRAY_SORT(now.names, compare_names);
    for (size_t i = 0; i < now.names.count; i++)
        name_map_set(&now.indices, str_of(now.names.items[i]), (uint32_t)i);
    cache->names_changed |= has_more(listing, &now, &listing->now) || has_more(listing, &listing->now, &now);
    free_names(&listing->now);
    listing->now = now;
}

static const FolderNames *ask(FolderCache *cache, const char *folder, Str name, bool is_pattern) {
    WatchedPath *entry = watched(cache, folder);
    if (!entry->listing)
        entry->listing = ARENA_NEW(&cache->arena, FolderListing, 1);
    FolderListing *listing = entry->listing;
    refresh(cache, folder, listing);
    if (name_map_get(&listing->asked_for, name) == NOT_FOUND) {
        const char *kept = arena_string(&cache->arena, name);
        name_map_set(&listing->asked_for, str_of(kept), 0);
        if (is_pattern)
            ARRAY_PUSH(listing->patterns, kept);
    }
    return &listing->now;
}

const FolderNames *folder_cache_list(FolderCache *cache, const char *folder, Str pattern) {
    return ask(cache, folder, pattern, true);
}

typedef struct PathSearch {
    FolderCache *cache;
    char *real;
    size_t size;
    int folders_opened;
} PathSearch;

/* Tries each spelling of the first part: a careless unpacking can leave both Sound/ and sound/. */
static bool find_from(PathSearch *search, Str rest, size_t length) {
    Str part;
    if (!str_split(&rest, "/", &part))
        return true;
    if (++search->folders_opened > SEARCH_LIMIT)
        return false;
    const FolderNames *folder = ask(search->cache, search->real, part, false);
    uint32_t last = name_map_get(&folder->indices, part);
    if (last == NOT_FOUND || length + part.length + 2 > search->size)
        return false;
    for (int exact = 1; exact >= 0; exact--) {
        for (size_t i = last + 1; i-- > 0 && str_is(part, folder->names.items[i]);) {
            const char *name = folder->names.items[i];
            if (exact != (memcmp(name, part.text, part.length) == 0))
                continue;
            snprintf(search->real + length, search->size - length, "/%s", name);
            if (find_from(search, rest, length + 1 + part.length))
                return true;
        }
    }
    return false;
}

bool folder_cache_find(FolderCache *cache, const char *root, const char *path, char *real, size_t size) {
    size_t length = (size_t)snprintf(real, size, "%s", root);
    return length < size && find_from(&(PathSearch){cache, real, size, 0}, str_of(path), length);
}

bool folder_cache_poll(FolderCache *cache, size_t most) {
    bool changed = false;
    for (size_t i = 0; i < cache->paths.count && i < most; i++) {
        WatchedPath *entry = &cache->paths.items[cache->next];
        cache->next = (cache->next + 1) % cache->paths.count;
        if (entry->listing) {
            refresh(cache, entry->path, entry->listing);
        } else {
            uint64_t stamp = os_status(entry->path).stamp;
            if (stamp != entry->stamp && !os_is_locked(entry->path)) {
                changed = true;
                entry->stamp = stamp;
            }
        }
    }
    changed |= cache->names_changed;
    cache->names_changed = false;
    return changed;
}
