#include "tests/fuzz/memory_content.h"

static const MemoryFile *find(const MemoryContent *memory, const char *path, ContentScope scope) {
    for (size_t i = memory->files.count; i-- > 0;) {
        const MemoryFile *file = &memory->files.items[i];
        if ((scope == CONTENT_ALL || file->bundled) && text_equal(file->path, path))
            return file;
    }
    return NULL;
}

static bool read_file(void *context, const char *path, ContentScope scope, ContentFile *file) {
    const MemoryFile *found = find(context, path, scope);
    *file = (ContentFile){0};
    if (!found)
        return false;
    *file = (ContentFile){memory_new(found->bytes.length + 1, 1), found->bytes.length,
                          memory_copy_string(found->path), found->bundled};
    memcpy(file->bytes, found->bytes.text, file->size);
    return true;
}

static void release(ContentFile *file) {
    free(file->bytes);
    free(file->shown);
    *file = (ContentFile){0};
}

static bool exists(void *context, const char *path, ContentScope scope) {
    return find(context, path, scope);
}

static void list(void *context, const char *pattern, ContentScope scope, ContentVisitor *visit, void *user) {
    const MemoryContent *memory = context;
    for (size_t i = 0; i < memory->files.count; i++) {
        const MemoryFile *file = &memory->files.items[i];
        if (str_matches(str_of(file->path), str_of(pattern)) && find(memory, file->path, scope) == file)
            visit(user, file->path);
    }
}

static uint64_t stamp(void *context, const char *path) {
    return exists(context, path, CONTENT_ALL);
}

void memory_content_init(MemoryContent *memory, DiagnosticSink diagnostics) {
    *memory = (MemoryContent){.content = {memory, diagnostics, read_file, release, exists, list, stamp}};
}

void memory_content_free(MemoryContent *memory) {
    ARRAY_FREE(memory->files);
    arena_free(&memory->arena);
}

void memory_content_add(MemoryContent *memory, const char *path, Str bytes, bool bundled) {
    ARRAY_PUSH(memory->files, (MemoryFile){path, bytes, bundled});
}

/* How many bytes come before the text, or all of them. */
static size_t length_before(Str bytes, const char *text) {
    size_t length = strlen(text);
    const char *end = bytes.text + bytes.length;
    for (const char *at = bytes.text; (at = memchr(at, text[0], (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= length && memcmp(at, text, length) == 0)
            return (size_t)(at - bytes.text);
    return bytes.length;
}

void memory_content_add_sections(MemoryContent *memory, const char *path, Str bytes, bool bundled) {
    static const char marker[] = "\n=== ";
    for (;;) {
        size_t length = memory->files.count < MEMORY_FILE_LIMIT ? length_before(bytes, marker) : bytes.length;
        memory_content_add(memory, path, (Str){bytes.text, length}, bundled);
        if (length == bytes.length)
            return;
        bytes = str_after(bytes, length + strlen(marker));
        length = length_before(bytes, "\n");
        path = arena_string(&memory->arena, (Str){bytes.text, length});
        bytes = str_after(bytes, length + 1);
    }
}
