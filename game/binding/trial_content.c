#include "game/binding/trial_content.h"

#include "lib/core/memory.h"

typedef struct TrialContent {
    Content content;
    const Content *real;
    const char *path;
    Str bytes;
    Arena *arena;
} TrialContent;

typedef struct Listing {
    const char *pending; /* This is the trial file's path until its turn has come, and then NULL. */
    ContentVisitor *visit;
    void *user;
} Listing;

static bool is_on_trial(const TrialContent *trial, const char *path, ContentScope scope) {
    return scope == CONTENT_ALL && text_equal(path, trial->path);
}

static ContentFile copy_file(Arena *arena, Str bytes, const char *shown, bool bundled) {
    return (ContentFile){(uint8_t *)arena_string(arena, bytes), bytes.length,
                         arena_string(arena, str_of(shown)), bundled};
}

static bool read_file(void *context, const char *path, ContentScope scope, ContentFile *file) {
    const TrialContent *trial = context;
    if (is_on_trial(trial, path, scope)) {
        *file = copy_file(trial->arena, trial->bytes, trial->path, false);
        return true;
    }
    ContentFile real;
    if (!trial->real->read(trial->real->context, path, scope, &real))
        return false;
    *file = copy_file(trial->arena, (Str){(const char *)real.bytes, real.size}, real.shown, real.bundled);
    trial->real->release(&real);
    return true;
}

static void release(ContentFile *file) {
    *file = (ContentFile){0};
}

static bool exists(void *context, const char *path, ContentScope scope) {
    const TrialContent *trial = context;
    return is_on_trial(trial, path, scope) || trial->real->exists(trial->real->context, path, scope);
}

static void visit_in_order(void *user, const char *path) {
    Listing *listing = user;
    int order = listing->pending ? str_compare(str_of(listing->pending), str_of(path)) : 1;
    if (order < 0)
        listing->visit(listing->user, listing->pending);
    if (order <= 0)
        listing->pending = NULL;
    listing->visit(listing->user, path);
}

static void list(void *context, const char *pattern, ContentScope scope, ContentVisitor *visit, void *user) {
    const TrialContent *trial = context;
    bool is_listed = scope == CONTENT_ALL && str_matches(str_of(trial->path), str_of(pattern));
    Listing listing = {is_listed ? trial->path : NULL, visit, user};
    trial->real->list(trial->real->context, pattern, scope, visit_in_order, &listing);
    if (listing.pending)
        visit(user, listing.pending);
}

static uint64_t stamp(void *context, const char *path) {
    const Content *real = ((const TrialContent *)context)->real;
    return real->stamp(real->context, path);
}

const Content *trial_content(Arena *arena, const Content *real, const char *path, Str bytes) {
    TrialContent *trial = ARENA_NEW(arena, TrialContent, 1);
    *trial = (TrialContent){{trial, {0}, read_file, release, exists, list, stamp}, real, path, bytes, arena};
    return &trial->content;
}
