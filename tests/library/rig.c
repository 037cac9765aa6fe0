#include "tests/library/rig.h"

#include "lib/core/heap.h"

#include <stdio.h>

enum { BLOCK_OFFSET = sizeof(size_t) + 1 };

static void enter(Rig *rig) {
    require(!heap_current(), "a callback runs inside the library's heap");
    rig->open_callbacks++;
}

static void *allocate(void *context, size_t bytes) {
    Rig *rig = context;
    require(!heap_current() && bytes,
            "the allocator runs inside the library's heap, or is asked for nothing");
    if (++rig->allocations == rig->failing)
        return NULL;
    char *start = malloc(BLOCK_OFFSET + bytes);
    require(start, "there is no room for %zu bytes", bytes);
    rig->live_blocks++;
    memcpy(start, &bytes, sizeof bytes);
    return memset(start + BLOCK_OFFSET, 0xA5, bytes);
}

static void release(void *context, void *block, size_t bytes) {
    Rig *rig = context;
    char *start = (char *)block - BLOCK_OFFSET;
    require(!heap_current(), "the allocator runs inside the library's heap");
    assert_memory_equal(start, &bytes, sizeof bytes);
    rig->live_blocks--;
    free(start);
}

static ScuffResult read_file(void *context, const char *path, ScuffReply *reply) {
    const RigFolder *folder = context;
    Rig *rig = folder->rig;
    enter(rig);
    size_t used = strlen(rig->asked);
    snprintf(rig->asked + used, sizeof rig->asked - used, "%s\n", path);
    for (const RigFile *own = folder->list; own->path; own++) {
        SCUFF_INIT(ScuffFile, file);
        file.bytes = own->text;
        file.length = own->length ? own->length : strlen(own->text);
        file.is_stock = folder == &rig->stock;
        if (strcmp(own->path, path) == 0)
            scuff_reply_file(reply, &file);
    }
    rig->open_callbacks--;
    return SCUFF_OK;
}

/* It ignores the pattern, as it may. */
static ScuffResult list(void *context, const char *path, const char *pattern, ScuffReply *reply) {
    (void)pattern;
    const RigFolder *folder = context;
    enter(folder->rig);
    size_t length = strlen(path);
    for (const RigFile *own = folder->list; own->path; own++)
        if (strncmp(own->path, path, length) == 0 && strrchr(own->path, '/') == own->path + length)
            scuff_reply_name(reply, own->path + length + 1);
    folder->rig->open_callbacks--;
    return SCUFF_OK;
}

static void report(void *context, const ScuffDiagnostic *told) {
    Rig *rig = context;
    enter(rig);
    size_t used = strlen(rig->log);
    snprintf(rig->log + used, sizeof rig->log - used, "%s:%d:%d: %s %s: %s\n", told->file ? told->file : "",
             told->line, told->column, told->severity == SCUFF_SEVERITY_ERROR ? "error" : "warning",
             told->code, told->message);
    rig->open_callbacks--;
}

static const ScuffFiles *files_of(Rig *rig, RigFolder *folder, const RigFile *files) {
    *folder = (RigFolder){rig, files, {sizeof(ScuffFiles), folder, read_file, list}};
    return files ? &folder->files : NULL;
}

void rig_begin(Rig *rig, const RigFile *game, const RigFile *stock) {
    *rig = (Rig){.allocator = {sizeof(ScuffAllocator), rig, allocate, release}};
    rig->environment = (ScuffEnvironment){.size = sizeof(ScuffEnvironment),
                                          .allocator = &rig->allocator,
                                          .files = files_of(rig, &rig->game, game),
                                          .stock_files = files_of(rig, &rig->stock, stock),
                                          .report = report,
                                          .report_context = rig};
}

void rig_end(const Rig *rig) {
    require(!rig->live_blocks && !rig->open_callbacks && !heap_current(),
            "with allocation %zu failing, %zu blocks and %d callbacks are left", rig->failing,
            rig->live_blocks, rig->open_callbacks);
}

size_t fail_each_allocation(const RigFile *game, const RigFile *stock, RigAttempt *attempt) {
    for (size_t failing = 1;; failing++) {
        Rig rig;
        rig_begin(&rig, game, stock);
        rig.failing = failing;
        ScuffResult result = attempt(&rig);
        rig_end(&rig);
        bool has_failed = rig.allocations >= failing;
        require(result == (has_failed ? SCUFF_ERROR_MEMORY : SCUFF_OK),
                "with allocation %zu of %zu failing, the result is: %s", failing, rig.allocations,
                scuff_result_text(result));
        if (!has_failed)
            return rig.allocations;
    }
}
