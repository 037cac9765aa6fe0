#include "tests/tools/tool_test.h"

Ran scuff(SurfaceFixture *f, int status, const char *arguments) {
    Ran ran = scratch_run(f->scratch, "cd \"$GAME\" && SDL_AUDIODRIVER=none \"$SCUFF\" %s", arguments);
    require(ran.status == status, "scuff %s ended with %d, not %d:\n%.2000s", arguments, ran.status, status,
            ran.err);
    return ran;
}

double json_figure(const char *json, const char *key) {
    Arena arena = {0};
    const char *at = strstr(json, arena_format(&arena, "\"%s\": ", key));
    arena_free(&arena);
    require(at, "there is no %s in: %s", key, json);
    return strtod(at + strlen(key) + strlen("\"\": "), NULL);
}

size_t times_in(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
