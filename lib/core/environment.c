#include "lib/core/environment.h"

#include "lib/core/game_path.h"
#include "lib/core/memory.h"
#include "lib/core/sized.h"
#include "lib/core/text.h"

typedef struct Caller {
    ScuffEnvironment environment;
    ScuffFiles files[2]; /* The index is a ContentScope. */
    Content content;
    EnvironmentWork *work;
    void *argument;
} Caller;

/* A reply is filled from within the caller's callback, so it allocates under a heap_run of its own, and keeps
 * a failure until the callback has returned. */
struct ScuffReply {
    Heap *heap;
    ScuffResult result;

    const char *path;  /* It is NULL in a listing. */
    ContentFile *file; /* It is NULL if only `is_found` is wanted. */
    ScuffFile given;
    bool is_found;

    const char *folder, *pattern;
    Str name;
    ARRAY(const char *) paths;
    Arena arena;
};

static ScuffResult note(ScuffReply *reply, ScuffResult result) {
    if (reply->result == SCUFF_OK)
        reply->result = result;
    return reply->result;
}

static void copy_file(void *argument) {
    const ScuffReply *reply = argument;
    const ScuffFile *given = &reply->given;
    ContentFile *file = reply->file;
    *file = (ContentFile){NULL, given->length, memory_copy_string(given->shown ? given->shown : reply->path),
                          given->is_stock};
    if (file->size > TEXT_SIZE_LIMIT)
        return;
    file->bytes = memory_resize(NULL, file->size + 1, 1);
    memcpy(file->bytes, file->size ? given->bytes : "", file->size);
    file->bytes[file->size] = '\0';
}

ScuffResult scuff_reply_file(ScuffReply *reply, const ScuffFile *file) {
    if (!reply)
        return SCUFF_ERROR_ARGUMENT;
    if (!reply->path || reply->is_found || !SIZED_READ(&reply->given, file) ||
        (reply->given.length && !reply->given.bytes))
        return note(reply, SCUFF_ERROR_ARGUMENT);
    reply->is_found = true;
    return note(reply, reply->file ? heap_run(reply->heap, copy_file, reply) : SCUFF_OK);
}

static void add_path(void *argument) {
    ScuffReply *reply = argument;
    ARRAY_PUSH(reply->paths, arena_format(&reply->arena, "%s/%s", reply->folder, reply->name.text));
}

ScuffResult scuff_reply_name(ScuffReply *reply, const char *name) {
    if (!reply)
        return SCUFF_ERROR_ARGUMENT;
    if (!reply->folder || !name)
        return note(reply, SCUFF_ERROR_ARGUMENT);
    reply->name = str_file_name(str_of(name));
    bool is_wanted = reply->result == SCUFF_OK && folder_name_matches(reply->name, str_of(reply->pattern));
    return note(reply, is_wanted ? heap_run(reply->heap, add_path, reply) : SCUFF_OK);
}

static void ask(const ScuffFiles *files, ScuffReply *reply) {
    reply->heap = heap_current();
    Guard *guard = heap_leave();
    if (reply->path && files->read)
        note(reply, files->read(files->context, reply->path, reply));
    else if (reply->folder && files->list)
        note(reply, files->list(files->context, reply->folder, reply->pattern, reply));
    heap_return(guard);
    if (reply->result != SCUFF_OK)
        heap_fail(reply->result);
}

static void release(ContentFile *file) {
    memory_free(file->bytes);
    memory_free(file->shown);
}

static bool read_file(void *context, const char *path, ContentScope scope, ContentFile *file) {
    const Caller *caller = context;
    char clean[GAME_PATH_SIZE];
    if (!game_path_clean(path, clean) || !*clean)
        return false;
    ScuffReply reply = {.path = clean, .file = file};
    ask(&caller->files[scope], &reply);
    if (!reply.is_found || !file || text_size_fits(file, caller->content.diagnostics))
        return reply.is_found;
    release(file);
    return false;
}

static bool exists(void *context, const char *path, ContentScope scope) {
    return read_file(context, path, scope, NULL);
}

/* Of names that differ only in case, the same one comes first whatever the caller's order. */
static int compare_paths(const void *first, const void *second) {
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    int order = str_compare(str_of(a), str_of(b));
    return order ? order : strcmp(a, b);
}

static void list(void *context, const char *pattern, ContentScope scope, ContentVisitor *visit, void *user) {
    const Caller *caller = context;
    ScuffReply reply = {.pattern = str_file_name(str_of(pattern)).text};
    reply.folder = arena_string(&reply.arena, (Str){pattern, (size_t)(reply.pattern - pattern) - 1});
    ask(&caller->files[scope], &reply);
    ARRAY_SORT(reply.paths, compare_paths);
    for (size_t i = 0; i < reply.paths.count; i++)
        if (i == 0 || !text_equal(reply.paths.items[i], reply.paths.items[i - 1]))
            visit(user, reply.paths.items[i]);
    ARRAY_FREE(reply.paths);
    arena_free(&reply.arena);
}

static void report(void *context, const Diagnostic *diagnostic) {
    const ScuffEnvironment *environment = context;
    ScuffDiagnostic told = {sizeof told,
                            diagnostic->severity == SEVERITY_ERROR ? SCUFF_SEVERITY_ERROR
                                                                   : SCUFF_SEVERITY_WARNING,
                            diagnostic->code,
                            diagnostic->place.file,
                            diagnostic->place.line,
                            diagnostic->place.column,
                            diagnostic->message};
    Guard *guard = heap_leave();
    environment->report(environment->report_context, &told);
    heap_return(guard);
}

static void run_work(void *argument) {
    Caller *caller = argument;
    caller->work(&caller->content, caller->argument);
}

static bool take_files(ScuffFiles *ours, const ScuffFiles *theirs) {
    return !theirs || (SIZED_READ(ours, theirs) && ours->read);
}

ScuffResult environment_build(const ScuffEnvironment *environment, EnvironmentWork *work, void *argument) {
    Caller caller = {.work = work, .argument = argument};
    ScuffEnvironment *known = &caller.environment;
    if (!SIZED_READ(known, environment) || !take_files(&caller.files[CONTENT_ALL], known->files) ||
        !take_files(&caller.files[CONTENT_BUNDLED], known->stock_files ? known->stock_files : known->files))
        return SCUFF_ERROR_ARGUMENT;
    caller.content = (Content){.context = &caller,
                               .diagnostics = {known, known->report ? report : NULL},
                               .read = read_file,
                               .release = release,
                               .exists = exists,
                               .list = list};
    return heap_build(known->allocator, run_work, &caller);
}
