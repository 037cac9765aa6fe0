#include "engine/files/rule_files.h"

#include "engine/files/folder_cache.h"
#include "engine/platform/os.h"
#include "lib/core/text.h"

#include <stdio.h>

enum { REAL_PATH_SIZE = 4096 };

/* This is where a file of the game folders is, or would be, on the disk. */
typedef struct Destination {
    char file[REAL_PATH_SIZE], folder[REAL_PATH_SIZE];
    bool has_file, has_folder;
} Destination;

void rule_files_free(RuleFiles *rules) {
    for (size_t i = 0; i < rules->saves.count; i++)
        arena_free(&rules->saves.items[i].arena);
    ARRAY_FREE(rules->saves);
    arena_free(&rules->words);
}

static bool is_rule_path(const char *path) {
    Str whole = str_of(path);
    return (str_matches(whole, str_of("maps/*_materials.txt")) ||
            str_matches(whole, str_of("sound/materials_*.txt"))) &&
           !strpbrk(strchr(path, '/') + 1, "/\\:");
}

/* A file or a folder that is there already keeps its own spelling. */
static Destination locate(Arena *arena, const char *top, const char *path) {
    Destination to;
    FolderCache cache = {0};
    const char *folder = arena_string(arena, (Str){path, strcspn(path, "/")});
    to.has_folder = folder_cache_find(&cache, top, folder, to.folder, sizeof to.folder);
    to.has_file = folder_cache_find(&cache, top, path, to.file, sizeof to.file);
    folder_cache_free(&cache);
    if (!to.has_folder)
        snprintf(to.folder, sizeof to.folder, "%s/%s", top, folder);
    if (!to.has_file)
        snprintf(to.file, sizeof to.file, "%s", arena_format(arena, "%s%s", to.folder, strchr(path, '/')));
    return to;
}

static const char *check_writable(RuleFiles *rules, const char *path) {
    if (!files_is_in_users_folders(rules->files, path))
        return arena_format(&rules->words, "%s leads out of your game folders, or into the bundled content",
                            path);
    return os_is_writable(path) ? NULL
                                : arena_format(&rules->words, "cannot write to %s: %s", path, os_error());
}

/* A link is written through, so one in a downloaded mod must not lead to a map or a module. */
static const char *check_file(RuleFiles *rules, const char *file) {
    char *real = os_status(file).kind == OS_FILE ? os_real_path(file) : NULL;
    Str target = str_of(arena_string(&rules->words, str_of(real ? real : "")));
    free(real);
    if (!str_ends_with(target, ".txt") && !str_ends_with(target, ".mat"))
        return arena_format(&rules->words, "%s is not a text file, nor a link to one", file);
    const char *fault = check_writable(rules, file);
    target.length -= str_file_name(target).length + 1;
    return fault ? fault : check_writable(rules, arena_string(&rules->words, target));
}

static const char *find_destination(RuleFiles *rules, const char *path, Destination *to) {
    arena_free(&rules->words);
    *to = (Destination){0};
    const char *top = files_top_folder(rules->files);
    if (!is_rule_path(path))
        return arena_format(&rules->words, "'%s' is no name for a file of texture rules", path);
    if (!top)
        return "there is no mod to write to; start with --game DIR, which may be an empty folder";
    *to = locate(&rules->words, top, path);
    const char *fault =
        to->has_file ? check_file(rules, to->file) : check_writable(rules, to->has_folder ? to->folder : top);
    return fault && !os_is_writable(top)
               ? arena_format(&rules->words, "%s; add a folder of your own with another --game", fault)
               : fault;
}

const char *rule_files_check(RuleFiles *rules, const char *path) {
    Destination to;
    return find_destination(rules, path, &to);
}

/* The result has no text if the file cannot be read. */
static Str read_bytes(Arena *arena, const char *file) {
    size_t size = 0;
    uint8_t *bytes = os_read_file(file, TEXT_SIZE_LIMIT, &size);
    Str kept = {bytes ? arena_string(arena, (Str){(const char *)bytes, size}) : NULL, size};
    free(bytes);
    return kept;
}

static void forget(RuleFiles *rules, size_t index) {
    RuleSave *save = &rules->saves.items[index];
    arena_free(&save->arena);
    memmove(save, save + 1, (--rules->saves.count - index) * sizeof *save);
}

static void remember(RuleFiles *rules, const RuleSave *save) {
    size_t size = 0;
    for (size_t i = rules->saves.count; i-- > 0;) {
        size += rules->saves.items[i].before.length + rules->saves.items[i].after.length;
        if (size > UNDO_SIZE_LIMIT)
            forget(rules, i);
    }
    ARRAY_PUSH(rules->saves, *save);
}

static const char *write_fault(RuleFiles *rules, const char *file) {
    return arena_format(&rules->words, "cannot write %s: %s", file, os_error());
}

const char *rule_files_save(RuleFiles *rules, const char *path, Str bytes, const char *change) {
    Destination to;
    const char *fault = find_destination(rules, path, &to);
    if (fault)
        return fault;
    RuleSave save = {.made_folder = !to.has_folder};
    save.path = arena_string(&save.arena, str_of(path));
    save.change = arena_string(&save.arena, str_of(change));
    save.after = (Str){arena_string(&save.arena, bytes), bytes.length};
    if (to.has_file)
        save.before = read_bytes(&save.arena, to.file);
    if ((to.has_file ? save.before.text != NULL : os_make_folders(to.folder)) &&
        os_replace_file(to.file, bytes.text, bytes.length)) {
        remember(rules, &save);
        return NULL;
    }
    fault = write_fault(rules, to.file);
    if (save.made_folder)
        os_remove(to.folder);
    arena_free(&save.arena);
    return fault;
}

const char *rule_files_undo(RuleFiles *rules) {
    const RuleSave *save = &ARRAY_LAST(rules->saves);
    Destination to;
    const char *fault = find_destination(rules, save->path, &to);
    if (fault)
        return fault;
    Str now = read_bytes(&rules->words, to.file);
    if (!now.text || now.length != save->after.length ||
        memcmp(now.text, save->after.text, now.length) != 0) {
        const char *path = arena_string(&rules->words, str_of(save->path));
        for (size_t i = rules->saves.count; i-- > 0;)
            if (text_equal(rules->saves.items[i].path, path))
                forget(rules, i);
        return arena_format(&rules->words, "%s has been edited since, and stays as it is", to.file);
    }
    if (save->before.text ? !os_replace_file(to.file, save->before.text, save->before.length)
                          : !os_remove(to.file))
        return write_fault(rules, to.file);
    if (save->made_folder)
        os_remove(to.folder); /* It fails, rightly, if something else has been put there. */
    forget(rules, rules->saves.count - 1);
    return NULL;
}
