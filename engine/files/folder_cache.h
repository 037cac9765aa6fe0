/* Finds names in real folders whatever their case, and remembers what was looked at so as to notice changes.
 * A cache starts as {0}. */
#ifndef SCUFF_FILES_FOLDER_CACHE_H
#define SCUFF_FILES_FOLDER_CACHE_H

#include "lib/core/arena.h"
#include "lib/core/game_path.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

typedef struct FolderNames {
    ARRAY(const char *) names; /* They are sorted without regard to case. */
    NameMap indices;
    Arena arena;
} FolderNames;

typedef struct FolderListing FolderListing;

typedef struct WatchedPath {
    const char *path;
    uint64_t stamp;         /* This was its stamp at the last poll. */
    FolderListing *listing; /* This is NULL for a file. */
} WatchedPath;

typedef struct FolderCache {
    ARRAY(WatchedPath) paths;
    NameMap indices;
    size_t next;        /* The next poll begins with this path. */
    bool names_changed; /* Since the last poll, a name that was asked for has come or gone. */
    Arena arena;
} FolderCache;

void folder_cache_free(FolderCache *cache);
/* Returns all the folder's entries as they are now, or none if it is missing. They are valid until the next
 * call on that folder. From now on, polls notice changes among those that match the pattern. */
const FolderNames *folder_cache_list(FolderCache *cache, const char *folder, Str pattern);
/* Writes to `real` the real spelling of `path` under `root`. `path` must be normalised, with forward slashes.
 * Returns false if it is not there. */
bool folder_cache_find(FolderCache *cache, const char *root, const char *path, char *real, size_t size);
void folder_cache_watch(FolderCache *cache, const char *path);
/* The file could not be read, since another program has locked it. Its release will count as a change. */
void folder_cache_await(FolderCache *cache, const char *path);
/* Returns whether, since the last poll, a watched file has changed, or a name that was looked for has come or
 * gone. An editor's backups and a new screenshot are no change, nor is a file while it is locked. It looks at
 * `most` paths, taking them in turn. */
bool folder_cache_poll(FolderCache *cache, size_t most);

#endif
