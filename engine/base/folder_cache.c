#include "engine/base/folder_cache.h"

#include "engine/base/os.h"

#include <stdio.h>

static void clear_listing(FolderListing *listing) {
    ARRAY_FREE(listing->names);
    name_map_free(&listing->indices);
    arena_free(&listing->arena);
}

void folder_cache_free(FolderCache *cache) {
    for (size_t i = 0; i < cache->paths.count; i++)
        if (cache->paths.items[i].listing)
            clear_listing(cache->paths.items[i].listing);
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

static void add_name(void *user, const char *name) {
    FolderListing *listing = user;
    ARRAY_PUSH(listing->names, arena_string(&listing->arena, str_of(name)));
}

static int compare_names(const void *a, const void *b) {
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    int order = str_compare(str_of(first), str_of(second));
    return order ? order : strcmp(first, second);
}

const FolderListing *folder_cache_list(FolderCache *cache, const char *folder) {
    WatchedPath *entry = watched(cache, folder);
    if (!entry->listing)
        entry->listing = ARENA_NEW(&cache->arena, FolderListing, 1);
    FolderListing *listing = entry->listing;
    OsStatus status = os_status(folder);
    if (listing->trusted && listing->stamp == status.stamp)
        return listing;
    clear_listing(listing);
    listing->stamp = status.stamp;
    listing->trusted = !status.is_fresh;
    os_list_folder(folder, add_name, listing);
    ARRAY_SORT(listing->names, compare_names);
    for (size_t i = 0; i < listing->names.count; i++)
        name_map_set(&listing->indices, str_of(listing->names.items[i]), (uint32_t)i);
    return listing;
}

/* Tries each spelling of the first part: a careless unpacking can leave both Sound/ and sound/. */
static bool find_from(FolderCache *cache, Str rest, char *real, size_t length, size_t size) {
    Str part;
    if (!str_split(&rest, "/", &part))
        return true;
    const FolderListing *listing = folder_cache_list(cache, real);
    uint32_t last = name_map_get(&listing->indices, part);
    if (last == NOT_FOUND || length + part.length + 2 > size)
        return false;
    for (int exact = 1; exact >= 0; exact--) {
        for (size_t i = last + 1; i-- > 0 && str_is(part, listing->names.items[i]);) {
            const char *name = listing->names.items[i];
            if (exact != (memcmp(name, part.text, part.length) == 0))
                continue;
            snprintf(real + length, size - length, "/%s", name);
            if (find_from(cache, rest, real, length + 1 + part.length, size))
                return true;
        }
    }
    return false;
}

bool folder_cache_find(FolderCache *cache, const char *root, const char *path, char *real, size_t size) {
    size_t length = (size_t)snprintf(real, size, "%s", root);
    return length < size && find_from(cache, str_of(path), real, length, size);
}

bool folder_cache_poll(FolderCache *cache) {
    bool changed = false;
    for (size_t i = 0; i < cache->paths.count; i++) {
        WatchedPath *entry = &cache->paths.items[i];
        uint64_t stamp = os_status(entry->path).stamp;
        changed |= stamp != entry->stamp;
        entry->stamp = stamp;
    }
    return changed;
}
