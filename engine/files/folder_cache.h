/* Finds names in real folders whatever their case, and remembers what was looked at so as to notice changes.
 * A cache starts as {0}. */
#ifndef SCUFF_FILES_FOLDER_CACHE_H
#define SCUFF_FILES_FOLDER_CACHE_H

#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"

typedef struct FolderNames {
    ARRAY(const char *) names; /* sorted without regard to case */
    NameMap indices;
    Arena arena;
} FolderNames;

typedef struct FolderListing FolderListing;

typedef struct WatchedPath {
    const char *path;
    uint64_t stamp;         /* at the last poll */
    FolderListing *listing; /* NULL for a file */
} WatchedPath;

typedef struct FolderCache {
    ARRAY(WatchedPath) paths;
    NameMap indices;
    bool names_changed; /* since the last poll, a name that was asked for has come or gone */
    Arena arena;
} FolderCache;

/* Whether a listing by that pattern takes the name. Dot files are editors' locks and macOS's ._ forks. */
static inline bool folder_name_matches(Str name, Str pattern) {
    return !str_starts_with(name, ".") && str_matches(name, pattern);
}

void folder_cache_free(FolderCache *cache);
/* All the folder's entries as they are now; none if it is missing. Valid until the next call on that folder.
 * From now on, polls notice those that match the pattern. */
const FolderNames *folder_cache_list(FolderCache *cache, const char *folder, Str pattern);
/* The real spelling of `path` (clean, with /) under `root`, in `real`. False if it is not there. */
bool folder_cache_find(FolderCache *cache, const char *root, const char *path, char *real, size_t size);
void folder_cache_watch(FolderCache *cache, const char *path);
/* Whether, since the last poll, a watched file has changed, or a name that was looked for has come or gone.
 * An editor's backups and a new screenshot are no change. */
bool folder_cache_poll(FolderCache *cache);

#endif
