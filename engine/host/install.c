#include "engine/host/install.h"

#include "engine/platform/os.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

/* Finds the first of `folders`, each taken from the program's own, that holds `sign`. Returns its path with
 * `wanted` after it. */
static char *find_near_program(const char *const *folders, size_t count, const char *sign,
                               const char *wanted) {
    char *program = os_program_path(), *found = NULL;
    if (!program)
        return NULL;
    int length = (int)(str_file_name(str_of(program)).text - program);
    Arena arena = {0};
    for (size_t i = 0; !found && i < count; i++) {
        const char *folder = arena_format(&arena, "%.*s%s", length, program, folders[i]);
        if (os_status(arena_format(&arena, "%s/%s", folder, sign)).kind == OS_FILE)
            found = os_real_path(arena_format(&arena, "%s/%s", folder, wanted));
    }
    arena_free(&arena);
    free(program);
    return found;
}

/* The further folders serve test programs and second builds, which lie deeper under build/. */
char *install_content_folder(void) {
    static const char *const folders[] = {"../share/scuff", "..", "../..", "../../..", "../../../.."};
    return find_near_program(folders, COUNT_OF(folders), "scripts/surfaceproperties.txt", ".");
}

char *install_tool_file(const char *path) {
    static const char *const folders[] = {"../share/scuff", "../tools", "../../tools", "../../../tools",
                                          "../../../../tools"};
    return find_near_program(folders, COUNT_OF(folders), path, path);
}

char *install_module_path(const char *file_name) {
    static const char *const folders[] = {".", "../lib/scuff", "..", "../.."};
    return find_near_program(folders, COUNT_OF(folders), file_name, file_name);
}
