/* Finds names in real folders whatever their case, and remembers what was looked at so as to notice changes.
 * A cache starts as {0}. */
#ifndef SCUFF_BASE_FOLDER_CACHE_H
#define SCUFF_BASE_FOLDER_CACHE_H

#include "engine/base/arena.h"
#include "engine/base/memory.h"
#include "engine/base/name_map.h"

typedef struct FolderListing {
    ARRAY(const char *) names; /* sorted without regard to case */
    NameMap indices;
    Arena arena;
    uint64_t stamp;
    bool trusted; /* false if the folder could have changed again without its stamp changing */
} FolderListing;

typedef struct WatchedPath {
    const char *path;
    uint64_t stamp; /* at the last poll */
    FolderListing *listing;
} WatchedPath;

typedef struct FolderCache {
    ARRAY(WatchedPath) paths;
    NameMap indices;
    Arena arena;
} FolderCache;

void folder_cache_free(FolderCache *cache);
/* The folder's entries as they are now; none if it is missing. Valid until the next call on that folder. */
const FolderListing *folder_cache_list(FolderCache *cache, const char *folder);
/* The real spelling of `path` (clean, with /) under `root`, in `real`. False if it is not there. */
bool folder_cache_find(FolderCache *cache, const char *root, const char *path, char *real, size_t size);
void folder_cache_watch(FolderCache *cache, const char *path);
/* Whether any folder listed or path watched has changed since the last poll. */
bool folder_cache_poll(FolderCache *cache);

#endif
