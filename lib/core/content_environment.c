#include "lib/core/content_environment.h"

#include "lib/core/arena.h"

/* The content reports a file that it cannot read, and the library then goes on without it. */
static ScuffResult read_file(void *context, const char *path, ScuffReply *reply) {
    const ScopedContent *scoped = context;
    ContentFile file;
    if (!scoped->content->read(scoped->content->context, path, scoped->scope, &file))
        return SCUFF_OK;
    scuff_reply_file(reply, &(ScuffFile){sizeof(ScuffFile), file.bytes, file.size, file.shown, file.bundled});
    scoped->content->release(&file);
    return SCUFF_OK;
}

static void add_name(void *reply, const char *path) {
    scuff_reply_name(reply, path);
}

static ScuffResult list(void *context, const char *folder, const char *pattern, ScuffReply *reply) {
    const ScopedContent *scoped = context;
    Arena arena = {0};
    scoped->content->list(scoped->content->context, arena_format(&arena, "%s/%s", folder, pattern),
                          scoped->scope, add_name, reply);
    arena_free(&arena);
    return SCUFF_OK;
}

static void report(void *context, const ScuffDiagnostic *told) {
    const DiagnosticSink *sink = context;
    Severity severity = told->severity == SCUFF_SEVERITY_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING;
    sink->report(sink->context,
                 &(Diagnostic){severity, told->code, {told->file, told->line, told->column}, told->message});
}

static const ScuffFiles *files_of(ScopedContent *scoped, const Content *content, ContentScope scope) {
    *scoped = (ScopedContent){content, scope, {sizeof(ScuffFiles), scoped, read_file, list}};
    return &scoped->files;
}

ScuffEnvironment *content_environment(ContentEnvironment *storage, const Content *content) {
    storage->diagnostics = content->diagnostics;
    storage->environment =
        (ScuffEnvironment){.size = sizeof(ScuffEnvironment),
                           .files = files_of(&storage->all, content, CONTENT_ALL),
                           .stock_files = files_of(&storage->bundled, content, CONTENT_BUNDLED),
                           .report = content->diagnostics.report ? report : NULL,
                           .report_context = &storage->diagnostics};
    return &storage->environment;
}
