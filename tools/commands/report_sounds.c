#include "tools/commands/report_sounds.h"

#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/sound_defs/sound_defs.h"
#include "lib/sound_defs/sound_file.h"
#include "tools/commands/html.h"

enum {
    SAMPLES_OF_A_SOUND = 8,
    /* Only this many of a soundDef's samples are tried, since every surface may name it. */
    SAMPLES_TRIED = 64,
    EMBEDDED_LIMIT = 64 << 20, /* A page holds at most this many bytes of sound files. */
    READ_LIMIT = 512 << 20     /* The search for files that still fit reads at most this many bytes. */
};

typedef struct Sample {
    const char *path;
    ContentScope scope;
} Sample;

struct ReportSounds {
    const Content *content;
    const SurfaceTable *table;
    SoundDefs *defs;
    ARRAY(Sample) samples;
    NameMap indices[2]; /* For each ContentScope, this maps a name as written to its sample, or to MISSING. */
    Arena arena;
};

#define MISSING (NOT_FOUND - 1)

typedef struct ButtonSound {
    uint32_t samples[SAMPLES_OF_A_SOUND];
    size_t count;
    const SoundDef *def; /* This is NULL for a plain file. */
} ButtonSound;

ReportSounds *report_sounds_create(const Content *content, const SurfaceTable *table) {
    ReportSounds *sounds = NEW(ReportSounds);
    *sounds = (ReportSounds){content, table, .defs = sound_defs_read(content)};
    return sounds;
}

static void add_sample(ReportSounds *sounds, ButtonSound *playable, const char *name, ContentScope scope) {
    uint32_t *index = name_map_slot(&sounds->indices[scope], str_of(name));
    char path[SOUND_PATH_SIZE];
    if (*index == NOT_FOUND && sound_file_find(sounds->content, name, scope, path)) {
        *index = (uint32_t)sounds->samples.count;
        ARRAY_PUSH(sounds->samples, (Sample){arena_string(&sounds->arena, str_of(path)), scope});
    }
    if (*index < MISSING)
        playable->samples[playable->count++] = *index;
    else
        *index = MISSING;
}

static ButtonSound find_playable(ReportSounds *sounds, const char *name, ContentScope scope) {
    ButtonSound playable = {.def = sound_defs_find(sounds->defs, name, scope)};
    const SoundDef *def = playable.def;
    for (size_t i = 0;
         def && i < def->sample_count && i < SAMPLES_TRIED && playable.count < SAMPLES_OF_A_SOUND; i++)
        add_sample(sounds, &playable, def->samples[i].name, scope);
    if (!def && scope == CONTENT_ALL && *name)
        add_sample(sounds, &playable, sound_file_without_prefix(str_of(name)).text, scope);
    return playable;
}

void report_sounds_button(ReportSounds *sounds, FILE *out, SurfaceId id, SurfaceKey key) {
    const char *name = surface_value(sounds->table, id, key).text;
    if (!name || !*name)
        return;
    ButtonSound playable = find_playable(sounds, name, CONTENT_ALL);
    bool is_missing = !playable.count;
    if (!playable.count)
        playable = find_playable(sounds, name, CONTENT_BUNDLED);
    if (!playable.count)
        playable = find_playable(sounds, surface_fallback_sound(sounds->table, id, key), CONTENT_BUNDLED);
    html(out, "<button%s class=\"%s\"", playable.count ? "" : " disabled", is_missing ? "missing" : "");
    html(out, " title=\"%s%s\" data-files=\"", name,
         !is_missing      ? ""
         : playable.count ? " is missing, so a bundled sound plays"
                          : " is missing");
    for (size_t i = 0; i < playable.count; i++)
        html(out, "%s%u", i ? " " : "", playable.samples[i]);
    SoundRange volume = playable.def ? playable.def->volume : (SoundRange){1, 1};
    SoundRange pitch = playable.def ? playable.def->pitch : (SoundRange){1, 1};
    html(out, "\" data-volume=\"%g %g\" data-pitch=\"%g %g\">%s</button> ", volume.low, volume.high,
         pitch.low, pitch.high, surface_key_info(key)->name);
}

void report_sounds_finish(ReportSounds *sounds, FILE *out) {
    const Content *content = sounds->content;
    size_t total = 0, read = 0, left_out = 0;
    for (uint32_t i = 0; i < sounds->samples.count; i++) {
        const Sample *sample = &sounds->samples.items[i];
        ContentFile file;
        left_out += read > READ_LIMIT;
        if (read > READ_LIMIT || !content->read(content->context, sample->path, sample->scope, &file))
            continue;
        read += file.size;
        if (total + file.size <= EMBEDDED_LIMIT) {
            total += file.size;
            html(out, "<script type=\"text/plain\" id=\"f%u\">", i);
            html_base64(out, file.bytes, file.size);
            html(out, "</script>\n");
        } else {
            left_out++;
        }
        content->release(&file);
    }
    if (left_out)
        report_warning(content->diagnostics, "limit", place_in(NULL),
                       "%zu sound files are left out, to keep to the limit of %d MiB of them in a report",
                       left_out, EMBEDDED_LIMIT >> 20);
    scuff_sounds_destroy(sounds->defs);
    ARRAY_FREE(sounds->samples);
    name_map_free(&sounds->indices[CONTENT_ALL]);
    name_map_free(&sounds->indices[CONTENT_BUNDLED]);
    arena_free(&sounds->arena);
    free(sounds);
}
