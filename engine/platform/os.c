/* These parts of os.h are the same on every system. */
#include "engine/platform/os.h"

#include "lib/core/arena.h"
#include "lib/core/memory.h"

#include <errno.h>

uint8_t *os_read_file(const char *path, size_t limit, size_t *size) {
    OsStatus status = os_status(path);
    if (status.kind != OS_MISSING)
        errno = status.kind == OS_FILE ? EFBIG : EINVAL;
    FILE *stream = status.kind == OS_FILE && status.size <= limit ? os_open_to_read(path) : NULL;
    if (!stream)
        return NULL;
    uint8_t *bytes = memory_resize(NULL, status.size + 1, 1);
    *size = fread(bytes, 1, status.size, stream);
    bytes[*size] = 0;
    bool has_failed = ferror(stream);
    fclose(stream);
    if (!has_failed)
        return bytes;
    free(bytes);
    errno = EIO;
    return NULL;
}

char *os_find_near_program(const char *const *folders, size_t count, const char *sign, const char *wanted) {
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
