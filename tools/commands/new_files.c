#include "tools/commands/new_files.h"

#include "engine/files/files.h"
#include "engine/host/install.h"
#include "engine/platform/os.h"
#include "lib/core/report.h"

#include <stdio.h>

static Str keep_file(NewFiles *set, const char *path, bool is_read, const ContentFile *file) {
    if (is_read)
        return (Str){arena_string(&set->arena, (Str){(const char *)file->bytes, file->size}), file->size};
    report_error(set->content->diagnostics, "missing-file", place_in(path),
                 "this file should have come with Scuff; install it again");
    set->is_incomplete = true;
    return str_of("");
}

Str new_files_template(NewFiles *set, const char *path) {
    char *found = install_tool_file(path);
    ContentFile file;
    bool is_read = found && files_read_path(found, set->content->diagnostics, &file);
    Str bytes = keep_file(set, path, is_read, &file);
    if (is_read)
        files_release(&file);
    free(found);
    return bytes;
}

Str new_files_bundled(NewFiles *set, const char *path) {
    const Content *content = set->content;
    ContentFile file;
    bool is_read = content->read(content->context, path, CONTENT_BUNDLED, &file);
    Str bytes = keep_file(set, path, is_read, &file);
    if (is_read)
        content->release(&file);
    return bytes;
}

void new_files_add(NewFiles *set, const char *path, Str bytes) {
    ARRAY_PUSH(set->files, (NewFile){path, bytes});
}

static bool has_bytes(const char *path, Str bytes) {
    OsStatus status = os_status(path);
    ContentFile file;
    if (status.kind != OS_FILE || status.size != bytes.length ||
        !files_read_path(path, (DiagnosticSink){0}, &file))
        return false;
    bool is_same = file.size == bytes.length && memcmp(file.bytes, bytes.text, file.size) == 0;
    files_release(&file);
    return is_same;
}

static bool write_file(NewFiles *set, const char *path, Str bytes) {
    if (has_bytes(path, bytes)) {
        printf("kept   %s\n", path);
        return true;
    }
    const char *folder = arena_string(&set->arena, (Str){path, (size_t)(strrchr(path, '/') - path)});
    if (!os_make_folders(folder) || !os_write_new_file(path, bytes.text, bytes.length)) {
        report_error(set->content->diagnostics, "write-failed", place_in(path), "cannot write it: %s",
                     os_error());
        return false;
    }
    printf("wrote  %s\n", path);
    return true;
}

bool new_files_finish(NewFiles *set, const char *folder) {
    bool fine = !set->is_incomplete;
    char *start = arena_string(&set->arena, str_of(folder));
    os_use_slashes(start);
    for (size_t i = 0; !set->is_incomplete && i < set->files.count; i++) {
        NewFile *file = &set->files.items[i];
        file->path = arena_format(&set->arena, "%s%s%s", *start ? start : ".",
                                  str_ends_with(str_of(start), "/") ? "" : "/", file->path);
        if (os_status(file->path).kind != OS_MISSING && !has_bytes(file->path, file->bytes)) {
            report_error(
                set->content->diagnostics, "file-exists", place_in(file->path),
                "this file is already there, so nothing was written; move it away, or name another folder");
            fine = false;
        }
    }
    for (size_t i = 0; fine && i < set->files.count; i++)
        fine = write_file(set, set->files.items[i].path, set->files.items[i].bytes);
    ARRAY_FREE(set->files);
    arena_free(&set->arena);
    return fine;
}
