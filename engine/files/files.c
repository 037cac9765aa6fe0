#include "engine/files/files.h"

#include "engine/files/archive.h"
#include "engine/files/folder_cache.h"
#include "engine/platform/os.h"
#include "lib/core/game_path.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { REAL_PATH_SIZE = 4096 };

/* A mount is a folder, a .pk3dir or an archive. */
typedef struct Mount {
    const char *path;
    const char *real_path; /* For a folder, this is its path with links resolved. */
    bool bundled;
    Archive *archive;
    NameMap entry_indices;
    /* These are normalised. A path that tries to leave the archive is NULL. */
    ARRAY(const char *) entry_paths;
} Mount;

struct Files {
    Content content;
    ARRAY(Mount) mounts;                      /* Later mounts hide earlier ones. */
    FolderCache own_folders, bundled_folders; /* They are apart, so that the user's get the more looks. */
    Arena arena;
};

typedef struct Found {
    const Mount *mount;
    const ArchiveEntry *entry; /* This is NULL for a loose file. */
    char shown[REAL_PATH_SIZE];
} Found;

static FolderCache *cache_of(Files *files, const Mount *mount) {
    return mount->bundled ? &files->bundled_folders : &files->own_folders;
}

static bool find_in_mount(Files *files, const Mount *mount, const char *clean, Found *found) {
    found->mount = mount;
    found->entry = NULL;
    if (!mount->archive)
        return folder_cache_find(cache_of(files, mount), mount->path, clean, found->shown,
                                 sizeof found->shown) &&
               os_status(found->shown).kind == OS_FILE;
    uint32_t index = name_map_get(&mount->entry_indices, str_of(clean));
    if (index == NOT_FOUND)
        return false;
    found->entry = &archive_entries(mount->archive, &(size_t){0})[index];
    snprintf(found->shown, sizeof found->shown, "%s/%s", mount->path, mount->entry_paths.items[index]);
    return true;
}

static bool find(Files *files, const char *path, ContentScope scope, Found *found) {
    char clean[GAME_PATH_SIZE];
    if (!game_path_clean(path, clean))
        return false;
    for (size_t i = files->mounts.count; i-- > 0;) {
        const Mount *mount = &files->mounts.items[i];
        if ((scope == CONTENT_ALL || mount->bundled) && find_in_mount(files, mount, clean, found))
            return true;
    }
    return false;
}

/* Returns the innermost game folder that holds what the path leads to, or NULL. */
static const Mount *folder_holding(const Files *files, const char *path) {
    char *real = os_real_path(path);
    const Mount *holder = NULL;
    for (size_t i = 0; real && i < files->mounts.count; i++) {
        const char *root = files->mounts.items[i].real_path;
        size_t length = root ? strlen(root) : 0;
        if (root && strncmp(real, root, length) == 0 &&
            (real[length] == '/' || !real[length] || root[length - 1] == '/') &&
            (!holder || length > strlen(holder->real_path)))
            holder = &files->mounts.items[i];
    }
    free(real);
    return holder;
}

/* A link in a downloaded folder could otherwise lead to any of the user's files. */
static bool stays_in_game_folders(const Files *files, const char *path) {
    return folder_holding(files, path);
}

bool files_is_in_users_folders(const Files *files, const char *path) {
    const Mount *holder = folder_holding(files, path);
    return holder && !holder->bundled;
}

const char *files_top_folder(const Files *files) {
    return files->mounts.count && !ARRAY_LAST(files->mounts).bundled ? ARRAY_LAST(files->mounts).path : NULL;
}

void files_release(ContentFile *file) {
    free(file->bytes);
    free(file->shown);
    *file = (ContentFile){0};
}

static bool begin_file(const char *shown, uint64_t size, DiagnosticSink diagnostics, ContentFile *file) {
    *file = (ContentFile){0};
    if (size > FILE_SIZE_LIMIT) {
        report_error(diagnostics, "limit", place_in(shown), "the file is above the limit of %d MiB",
                     FILE_SIZE_LIMIT >> 20);
        return false;
    }
    *file = (ContentFile){.bytes = memory_new(size + 1, 1), .size = size, .shown = memory_copy_string(shown)};
    return true;
}

static bool end_file(const char *fault, DiagnosticSink diagnostics, ContentFile *file) {
    if (fault) {
        report_error(diagnostics, "unreadable-file", place_in(file->shown), "cannot read this file: %s",
                     fault);
        files_release(file);
    }
    return !fault;
}

bool files_read_path(const char *path, DiagnosticSink diagnostics, ContentFile *file) {
    OsStatus status = os_status(path);
    if (!begin_file(path, status.size, diagnostics, file))
        return false;
    if (status.kind == OS_FOLDER || status.kind == OS_OTHER)
        return end_file(OS_IS_WINDOWS && status.kind == OS_OTHER ? "Windows keeps that name for a device"
                                                                 : "it is not a plain file",
                        diagnostics, file);
    FILE *stream = os_open_to_read(path);
    if (!stream)
        return end_file(os_error(), diagnostics, file);
    /* The file may have shrunk, if it is being saved. */
    file->size = fread(file->bytes, 1, file->size, stream);
    const char *fault = ferror(stream) ? os_error() : NULL;
    fclose(stream);
    return end_file(fault, diagnostics, file);
}

static bool read_found(Files *files, const Found *found, ContentFile *file) {
    DiagnosticSink diagnostics = files->content.diagnostics;
    bool done = false;
    const char *on_disk = found->entry ? found->mount->path : found->shown;
    if (!stays_in_game_folders(files, on_disk)) {
        report_error(diagnostics, "outside-game-folders", place_in(on_disk),
                     "this link leads out of the game folders; name the folder that it leads to with --game");
    } else if (found->entry) {
        done = begin_file(found->shown, found->entry->size, diagnostics, file) &&
               end_file(archive_read(found->mount->archive, found->entry, file->bytes), diagnostics, file);
    } else {
        folder_cache_watch(cache_of(files, found->mount), found->shown);
        done = files_read_path(found->shown, diagnostics, file);
        if (!done && os_is_locked(found->shown))
            folder_cache_await(cache_of(files, found->mount), found->shown);
    }
    file->bundled = found->mount->bundled;
    return done;
}

static bool read_content(void *context, const char *path, ContentScope scope, ContentFile *file) {
    Found found;
    *file = (ContentFile){0};
    return find(context, path, scope, &found) && read_found(context, &found, file);
}

static bool content_exists(void *context, const char *path, ContentScope scope) {
    Found found;
    return find(context, path, scope, &found);
}

typedef struct Matches {
    Str folder, pattern; /* The folder is empty, or ends in /. */
    bool is_deep;        /* The folders below it count too. */
    NameMap entered;     /* These are the real paths of a mount's folders, so that links make no circle. */
    ARRAY(const char *) paths;
    NameMap seen;
    Arena arena;
} Matches;

/* Of the spellings of one path, the first is kept. */
static void add_match(Matches *matches, const char *path) {
    if (name_map_get(&matches->seen, str_of(path)) != NOT_FOUND)
        return;
    name_map_set(&matches->seen, str_of(path), 0);
    ARRAY_PUSH(matches->paths, path);
}

static bool enter_folder(const Files *files, Matches *matches, const char *path) {
    char *real = stays_in_game_folders(files, path) ? os_real_path(path) : NULL;
    bool is_new = real && name_map_get(&matches->entered, str_of(real)) == NOT_FOUND;
    if (is_new)
        name_map_set(&matches->entered, str_of(arena_string(&matches->arena, str_of(real))), 0);
    free(real);
    return is_new;
}

static void match_in_folder(Files *files, const Mount *mount, Matches *matches) {
    Arena *arena = &matches->arena;
    ARRAY(const char *) folders = {0};
    ARRAY_PUSH(folders, arena_string(arena, matches->folder));
    matches->entered = (NameMap){.exact = true};
    for (size_t next = 0; next < folders.count; next++) {
        char real[REAL_PATH_SIZE];
        const char *folder = folders.items[next];
        if (!folder_cache_find(cache_of(files, mount), mount->path, folder, real, sizeof real) ||
            (matches->is_deep && !enter_folder(files, matches, real)))
            continue;
        const FolderNames *listing = folder_cache_list(cache_of(files, mount), real, matches->pattern);
        for (size_t i = 0; i < listing->names.count; i++) {
            const char *name = listing->names.items[i];
            bool is_match = folder_name_matches(str_of(name), matches->pattern);
            OsKind kind = is_match || (matches->is_deep && name[0] != '.')
                              ? os_status(arena_format(arena, "%s/%s", real, name)).kind
                              : OS_MISSING;
            if (kind == OS_FILE && is_match)
                add_match(matches, arena_format(arena, "%s%s", folder, name));
            else if (kind == OS_FOLDER && matches->is_deep)
                ARRAY_PUSH(folders, arena_format(arena, "%s%s/", folder, name));
        }
    }
    name_map_free(&matches->entered);
    ARRAY_FREE(folders);
}

static void match_in_archive(const Mount *mount, Matches *matches) {
    for (size_t i = 0; i < mount->entry_paths.count; i++) {
        const char *path = mount->entry_paths.items[i];
        Str name = str_file_name(str_of(path ? path : ""));
        if (!path || !folder_name_matches(name, matches->pattern))
            continue;
        Str folder = {path, (size_t)(name.text - path)};
        if (matches->is_deep && folder.length > matches->folder.length)
            folder.length = matches->folder.length;
        if (str_equal(folder, matches->folder))
            add_match(matches, path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return str_compare(str_of(*(const char *const *)a), str_of(*(const char *const *)b));
}

static void list_content(void *context, const char *pattern, ContentScope scope, ContentVisitor *visit,
                         void *user) {
    Files *files = context;
    char clean[GAME_PATH_SIZE];
    if (!game_path_clean(pattern, clean))
        return;
    Matches matches = {.pattern = str_file_name(str_of(clean))};
    matches.folder = (Str){clean, (size_t)(matches.pattern.text - clean)};
    matches.is_deep = str_is(matches.folder, "**/") || str_ends_with(matches.folder, "/**/");
    matches.folder.length -= matches.is_deep ? strlen("**/") : 0;
    for (size_t i = 0; i < files->mounts.count; i++) {
        const Mount *mount = &files->mounts.items[i];
        if (scope == CONTENT_BUNDLED && !mount->bundled)
            continue;
        if (mount->archive)
            match_in_archive(mount, &matches);
        else
            match_in_folder(files, mount, &matches);
    }
    ARRAY_SORT(matches.paths, compare_paths);
    for (size_t i = 0; i < matches.paths.count; i++)
        visit(user, matches.paths.items[i]);
    name_map_free(&matches.seen);
    ARRAY_FREE(matches.paths);
    arena_free(&matches.arena);
}

static uint64_t content_stamp(void *context, const char *path) {
    return files_stamp(context, path);
}

Files *files_create(DiagnosticSink diagnostics) {
    Files *files = NEW(Files);
    files->content = (Content){files,          diagnostics,  read_content, files_release,
                               content_exists, list_content, content_stamp};
    return files;
}

void files_destroy(Files *files) {
    if (!files)
        return;
    for (size_t i = 0; i < files->mounts.count; i++) {
        Mount *mount = &files->mounts.items[i];
        archive_close(mount->archive);
        name_map_free(&mount->entry_indices);
        ARRAY_FREE(mount->entry_paths);
    }
    ARRAY_FREE(files->mounts);
    folder_cache_free(&files->own_folders);
    folder_cache_free(&files->bundled_folders);
    arena_free(&files->arena);
    free(files);
}

const Content *files_content(const Files *files) {
    return &files->content;
}

static void add_archive(Files *files, const char *path, bool bundled) {
    Mount mount = {
        .path = path, .bundled = bundled, .archive = archive_open(path, files->content.diagnostics)};
    if (!mount.archive)
        return;
    size_t count;
    const ArchiveEntry *entries = archive_entries(mount.archive, &count);
    for (size_t i = 0; i < count; i++) {
        char clean[GAME_PATH_SIZE];
        const char *kept =
            game_path_clean(entries[i].path, clean) ? arena_string(&files->arena, str_of(clean)) : NULL;
        ARRAY_PUSH(mount.entry_paths, kept);
        if (kept)
            name_map_set(&mount.entry_indices, str_of(kept), (uint32_t)i);
    }
    ARRAY_PUSH(files->mounts, mount);
}

bool files_add_folder(Files *files, const char *folder, bool bundled) {
    char *real = os_status(folder).kind == OS_FOLDER ? os_real_path(folder) : NULL;
    if (!real) {
        report_error(files->content.diagnostics, "missing-folder", place_in(folder),
                     "there is no such game folder");
        return false;
    }
    char *name = arena_string(&files->arena, str_of(folder));
    os_use_slashes(name);
    for (size_t length = strlen(name); length > 1 && name[length - 1] == '/';)
        name[--length] = 0;
    Mount loose = {.path = name, .real_path = arena_string(&files->arena, str_of(real)), .bundled = bundled};
    free(real);
    /* Archives are opened only here, so a new one is not watched for. */
    const FolderNames *listing = folder_cache_list(cache_of(files, &loose), loose.path, str_of(""));
    for (size_t i = 0; i < listing->names.count; i++) {
        Str entry = str_of(listing->names.items[i]);
        const char *path = arena_format(&files->arena, "%s/%s", loose.path, entry.text);
        if (entry.text[0] == '.')
            continue;
        if (str_ends_with(entry, ".pk3dir") && os_status(path).kind == OS_FOLDER)
            ARRAY_PUSH(files->mounts, (Mount){.path = path, .bundled = bundled});
        else if ((str_ends_with(entry, ".pak") || str_ends_with(entry, ".pk3")) &&
                 os_status(path).kind == OS_FILE)
            add_archive(files, path, bundled);
    }
    ARRAY_PUSH(files->mounts, loose);
    return true;
}

char *files_loose_path(Files *files, const char *path) {
    Found found;
    bool is_loose = find(files, path, CONTENT_ALL, &found) && !found.entry && !found.mount->bundled;
    return is_loose ? memory_copy_string(found.shown) : NULL;
}

char *files_next_loose_path(Files *files, const char *path, size_t *cursor) {
    char clean[GAME_PATH_SIZE];
    Found found;
    while (game_path_clean(path, clean) && *cursor < files->mounts.count) {
        const Mount *mount = &files->mounts.items[files->mounts.count - ++*cursor];
        if (!mount->bundled && !mount->archive && find_in_mount(files, mount, clean, &found))
            return memory_copy_string(found.shown);
    }
    return NULL;
}

const char *files_disk_path(Files *files, Arena *arena, const char *path) {
    Found found;
    if (!find(files, path, CONTENT_ALL, &found))
        return NULL;
    return found.entry ? found.mount->path : arena_string(arena, str_of(found.shown));
}

bool files_read_shown(Files *files, const char *shown, ContentFile *file) {
    *file = (ContentFile){0};
    for (size_t i = 0; i < files->mounts.count; i++) {
        const Mount *mount = &files->mounts.items[i];
        size_t length = strlen(mount->path);
        char clean[GAME_PATH_SIZE];
        Found found;
        if (strncmp(shown, mount->path, length) == 0 && shown[length] == '/' &&
            game_path_clean(shown + length, clean) && find_in_mount(files, mount, clean, &found))
            return read_found(files, &found, file);
    }
    return false;
}

static bool poll_changes(Files *files, size_t most) {
    bool has_changed = folder_cache_poll(&files->own_folders, most);
    return folder_cache_poll(&files->bundled_folders, most) || has_changed;
}

bool files_poll_changes(Files *files) {
    return poll_changes(files, SIZE_MAX);
}

bool files_glance_for_changes(Files *files) {
    return poll_changes(files, OS_STATUSES_IN_A_FRAME / 2);
}

uint64_t files_stamp(Files *files, const char *path) {
    Found found;
    return find(files, path, CONTENT_ALL, &found)
               ? os_status(found.entry ? found.mount->path : found.shown).stamp
               : 0;
}
