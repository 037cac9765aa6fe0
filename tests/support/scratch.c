#include "tests/support/scratch.h"

#include "engine/host/install.h"
#include "engine/platform/os.h"
#include "engine/platform/process.h"
#include "tests/support/test.h"

Scratch *scratch_create(void) {
    Scratch *scratch = NEW(Scratch);
    scratch->folder = os_make_temporary_folder();
    require(scratch->folder, "cannot make a temporary folder");
    return scratch;
}

void scratch_destroy(Scratch *scratch) {
    files_destroy(scratch->files);
    /* Wine cannot remove the shell's pipes, or its links to folders. */
    if (OS_IS_WINDOWS && !os_remove_tree(scratch->folder))
        system_shell(arena_format(&scratch->arena, "find '%s' -type l,p -delete",
                                  system_shell_path(&scratch->arena, scratch->folder)));
    assert_true(os_remove_tree(scratch->folder) || os_status(scratch->folder).kind == OS_MISSING);
    diagnostic_log_free(&scratch->log);
    arena_free(&scratch->arena);
    free(scratch->folder);
    free(scratch);
}

const char *scratch_path(Scratch *scratch, const char *path) {
    return arena_format(&scratch->arena, "%s/%s", scratch->folder, path);
}

void scratch_write_bytes(Scratch *scratch, const char *path, const void *bytes, size_t size) {
    const char *real = scratch_path(scratch, path);
    Str folder = {real, (size_t)(str_file_name(str_of(real)).text - real)};
    assert_true(os_make_folders(arena_string(&scratch->arena, folder)));
    const char *beside =
        scratch_path(scratch, ".writing"); /* renamed into place, so that the stamp changes */
    assert_true(os_write_new_file(beside, bytes, size));
    assert_true(system_move(beside, real));
}

void scratch_write(Scratch *scratch, const char *path, const char *text) {
    scratch_write_bytes(scratch, path, text, strlen(text));
}

void scratch_copy(Scratch *scratch, const char *path, const char *source) {
    ContentFile file;
    require(files_read_path(source, diagnostic_printer(stderr), &file), "cannot copy %s", source);
    scratch_write_bytes(scratch, path, file.bytes, file.size);
    files_release(&file);
}

const Content *scratch_content(Scratch *scratch, bool with_bundled) {
    files_destroy(scratch->files);
    diagnostic_log_free(&scratch->log);
    scratch->files = files_create(diagnostic_log_sink(&scratch->log));
    if (with_bundled)
        assert_true(files_add_folder(scratch->files, ".", true));
    assert_true(files_add_folder(scratch->files, scratch->folder, false));
    return files_content(scratch->files);
}

static void list_log(const Scratch *scratch) {
    DiagnosticSink printer = diagnostic_printer(stderr);
    for (size_t i = 0; i < scratch->log.entries.count; i++)
        printer.report(printer.context, &scratch->log.entries.items[i]);
}

const Diagnostic *scratch_find(const Scratch *scratch, const char *code) {
    for (size_t i = 0; i < scratch->log.entries.count; i++)
        if (strcmp(scratch->log.entries.items[i].code, code) == 0)
            return &scratch->log.entries.items[i];
    return NULL;
}

const Diagnostic *scratch_expect(const Scratch *scratch, const char *code) {
    const Diagnostic *found = scratch_find(scratch, code);
    if (!found)
        list_log(scratch);
    require(found, "nothing was reported as %s", code);
    return found;
}

void scratch_expect_clean(const Scratch *scratch) {
    list_log(scratch);
    assert_int_equal(scratch->log.entries.count, 0);
}

const char *scratch_program(Scratch *scratch) {
    char *path = install_module_path("scuff" PROGRAM_EXTENSION);
    require(path, "the scuff program is not built");
    const char *kept = arena_string(&scratch->arena, str_of(path));
    free(path);
    return kept;
}

static const char *take_output(Scratch *scratch, const char *name) {
    ContentFile file;
    require(files_read_path(scratch_path(scratch, name), diagnostic_printer(stderr), &file), "no output");
    const char *text = arena_string(&scratch->arena, (Str){(const char *)file.bytes, file.size});
    files_release(&file);
    return text;
}

Ran scratch_run(Scratch *scratch, const char *format, ...) {
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    require(length < (int)sizeof command, "the command is too long: %s", command);
    Arena *arena = &scratch->arena;
    const char *folder = system_shell_path(arena, scratch->folder);
    int status = system_shell(
        arena_format(arena,
                     "export SCUFF='%s' GAME='%s'; %s\n"
                     "(%s\n) >\"$GAME/.out\" 2>\"$GAME/.err\" </dev/null",
                     system_shell_scuff(arena, scratch_program(scratch)), folder,
                     system_shell_settings(arena, arena_format(arena, "%s/.config", folder)), command));
    return (Ran){status, take_output(scratch, ".out"), take_output(scratch, ".err")};
}
