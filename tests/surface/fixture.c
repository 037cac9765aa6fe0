#include "tests/surface/fixture.h"

int surface_fixture_setup(void **state) {
    SurfaceFixture *f = NEW(SurfaceFixture);
    f->scratch = scratch_create();
    f->map = (Map){.name = "room", .file = "room.bsp", .entity_file = "room.bsp", .entity_text = "{ }"};
    *state = f;
    return 0;
}

int surface_fixture_teardown(void **state) {
    SurfaceFixture *f = *state;
    surface_set_free(f->set);
    scratch_destroy(f->scratch);
    ARRAY_FREE(f->requests);
    free(f);
    return 0;
}

static SoundId note_request(void *context, const SoundRequest *request) {
    SurfaceFixture *f = context;
    ARRAY_PUSH(f->requests, *request);
    return (SoundId)f->requests.count;
}

void load_surfaces(SurfaceFixture *f, const char *script) {
    if (script)
        scratch_write(f->scratch, MAIN_SCRIPT, script);
    surface_set_free(f->set);
    f->requests.count = 0;
    f->set =
        surface_set_load(scratch_content(f->scratch, f->with_bundled), f->map.texture_count ? &f->map : NULL,
                         &(SoundImport){f, .resolve = note_request}, !f->no_prefix_rules);
    f->table = f->set->table;
}

SurfaceId id_named(const SurfaceFixture *f, const char *name) {
    SurfaceId id = scuff_surfaces_find(f->table, name);
    require(id != NO_SURFACE, "there is no surface %s", name);
    return id;
}

const Surface *surface_named(const SurfaceFixture *f, const char *name) {
    return surface_at(f->table, id_named(f, name));
}

const char *name_of_sound(const SurfaceFixture *f, SoundId sound) {
    return sound == NO_SOUND ? "" : f->requests.items[sound - 1].name;
}

void expect_told(const SurfaceFixture *f, const char *code, int line, const char *words) {
    const DiagnosticLog *log = &f->scratch->log;
    for (size_t i = 0; i < log->entries.count; i++) {
        const Diagnostic *told = &log->entries.items[i];
        if (strcmp(told->code, code) == 0 && told->place.line == line && strstr(told->message, words))
            return;
    }
    const Diagnostic *first = scratch_expect(f->scratch, code);
    require(false, "no %s on line %d says \"%s\"; line %d: %s", code, line, words, first->place.line,
            first->message);
}
