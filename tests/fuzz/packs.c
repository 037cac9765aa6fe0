/* Targets for files that hold other files. */
#include "engine/files/files.h"
#include "engine/platform/os.h"
#include "engine/render/miptex.h"
#include "tests/fuzz/small_host.h"

static void decode_visited(void *content, const Miptex *miptex) {
    decode_miptex(content, miptex);
}

void fuzz_wad(const Trial *trial) {
    ContentFile file;
    PROMISE(trial->content->read(trial->content->context, trial->path, CONTENT_ALL, &file));
    wad_read(&file, trial->content->diagnostics, decode_visited, (void *)trial->content);
    trial->content->release(&file);
}

static void read_listed(void *user, const char *path) {
    const Content *content = user;
    PROMISE(path[0] != '/' && strncmp(path, "../", 3) != 0 && !strstr(path, "/../"));
    ContentFile file;
    if (content->read(content->context, path, CONTENT_ALL, &file))
        content->release(&file);
}

/* Archives are read from the disk, so this one target writes its input to the scratch folder. */
void fuzz_archive(const Trial *trial) {
    static const char *const patterns[] = {"*", "maps/*.bsp", "SOUND\\*", "../*"};
    Arena arena = {0};
    const char *path = arena_format(&arena, "%s/%s", trial->scratch_folder, trial->path);
    PROMISE(os_write_new_file(path, trial->input.text, trial->input.length));
    Files *files = files_create(trial->content->diagnostics);
    PROMISE(files_add_folder(files, trial->scratch_folder, false));
    const Content *content = files_content(files);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        content->list(content->context, patterns[i], CONTENT_ALL, read_listed, (void *)content);
    files_destroy(files);
    PROMISE(os_remove(path));
    arena_free(&arena);
}
