#include "tools/synth/publish.h"

#include "engine/files/files.h"
#include "engine/platform/os.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/report.h"
#include "lib/core/text.h"
#include "lib/synth/measure.h"
#include "lib/synth/synth.h"
#include "tools/synth/sounddefs.h"
#include "tools/synth/vorbis_encode.h"

typedef struct Publishing {
    const char *folder;
    DiagnosticSink diagnostics;
    Arena arena;
    bool keeps_sounds;
    int sound_count;
} Publishing;

static bool write_file(Publishing *publishing, const char *path, const void *bytes, size_t size) {
    Str folder = {path, strlen(path) - str_file_name(str_of(path)).length};
    if (os_make_folders(arena_string(&publishing->arena, folder)) && os_replace_file(path, bytes, size))
        return true;
    report_error(publishing->diagnostics, "cannot-write", place_in(path), "cannot write: %s", os_error());
    return false;
}

static const char *real_path(Publishing *publishing, const SoundSet *set, int variant) {
    Arena *arena = &publishing->arena;
    return arena_format(arena, "%s/sound/%s", publishing->folder, sound_set_path(arena, set, variant));
}

static bool write_sound(Publishing *publishing, const SoundSet *set, int variant) {
    const char *path = real_path(publishing, set, variant);
    if (publishing->keeps_sounds && os_status(path).kind != OS_MISSING) {
        publishing->sound_count++;
        return true;
    }
    float *workspace = NEW_ARRAY(float, synth_workspace_size(&set->recipe));
    Signal signal = synth_render(&set->recipe, sound_set_seed(set, variant), workspace);
    EncodedBytes bytes = {0};
    bool written = false;
    if (measure_loudness(signal) < MEASURE_SILENCE)
        report_error(
            publishing->diagnostics, "silent", place_in(path),
            "it came out silent; do its layers start within its length, and lie under half its rate?");
    else if (!vorbis_encode(signal, &bytes))
        report_error(publishing->diagnostics, "bad-rate", place_in(path), "Vorbis cannot encode %g Hz",
                     signal.rate);
    else
        written = write_file(publishing, path, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
    free(workspace);
    publishing->sound_count += written;
    return written;
}

static void report_in_the_way(const Publishing *publishing, const char *path) {
    report_error(publishing->diagnostics, "in-the-way", place_in(path),
                 "synth does not know this file as its own, and will not overwrite it; move it away, or "
                 "rename the material");
}

/* Returns the script that an earlier run left, or "" if there is none. Returns NULL, with an error, if a
 * person wrote it. */
static const char *earlier_script(Publishing *publishing, const char *path) {
    ContentFile file;
    if (os_status(path).kind == OS_MISSING)
        return "";
    if (!files_read_path(path, publishing->diagnostics, &file))
        return NULL;
    const char *script = text_decode(&publishing->arena, file.bytes, file.size, path).characters;
    files_release(&file);
    if (str_starts_with(str_of(script), SOUNDDEFS_HEADER))
        return script;
    report_in_the_way(publishing, path);
    return NULL;
}

/* A sound file is synth's own if its earlier script names it. */
static bool may_write_sounds(Publishing *publishing, const SoundSet *set, const char *earlier) {
    for (int variant = 0; variant < sound_set_variants(set); variant++) {
        const char *path = real_path(publishing, set, variant);
        if (os_status(path).kind != OS_MISSING &&
            !strstr(earlier, sound_set_path(&publishing->arena, set, variant))) {
            report_in_the_way(publishing, path);
            return false;
        }
    }
    return true;
}

/* The script goes first, so that after a run that is cut short it names every file that was written. */
static bool write_material(Publishing *publishing, const SoundSet *sets, size_t count) {
    const char *path =
        arena_format(&publishing->arena, "%s/scripts/sounds/%s.txt", publishing->folder, sets->material);
    const char *earlier = earlier_script(publishing, path);
    bool ok = earlier;
    for (size_t i = 0; ok && i < count; i++)
        ok = may_write_sounds(publishing, &sets[i], earlier);
    const char *script = sounddefs_script(&publishing->arena, sets, count);
    ok = ok && write_file(publishing, path, script, strlen(script));
    for (size_t i = 0; i < count; i++)
        for (int variant = 0; ok && variant < sound_set_variants(&sets[i]); variant++)
            ok = write_sound(publishing, &sets[i], variant);
    return ok;
}

static int write_all(const Catalog *catalog, const char *only, Publishing publishing) {
    const SoundSet *sets = catalog->sets.items;
    bool ok = true;
    for (size_t first = 0, count; ok && first < catalog->sets.count; first += count) {
        count = catalog_material_size(catalog, first);
        if (!only || text_equal(only, sets[first].material))
            ok = write_material(&publishing, &sets[first], count);
    }
    arena_free(&publishing.arena);
    return ok ? publishing.sound_count : -1;
}

int publish(const Catalog *catalog, const char *folder, const char *only, DiagnosticSink diagnostics) {
    return write_all(catalog, only, (Publishing){.folder = folder, .diagnostics = diagnostics});
}

int publish_scripts(const Catalog *catalog, const char *folder, const char *only,
                    DiagnosticSink diagnostics) {
    return write_all(catalog, only,
                     (Publishing){.folder = folder, .diagnostics = diagnostics, .keeps_sounds = true});
}

bool publish_folder(const char *const *folders, size_t count, const char *only, bool only_scripts) {
    DiagnosticLog log = {0};
    DiagnosticSink diagnostics = diagnostic_log_sink(&log);
    Files *files = files_create(diagnostics);
    const char *folder = folders[count - 1];
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= files_add_folder(files, folders[i], i + 1 < count);
    Catalog catalog = {0};
    ok = ok && catalog_read(&catalog, files_content(files)) && log.errors == 0;
    int written = ok ? (only_scripts ? publish_scripts : publish)(&catalog, folder, only, diagnostics) : -1;
    diagnostic_log_show(&log, diagnostic_printer(stderr));
    if (written == 0)
        fprintf(stderr, "synth: %s/sound/recipes has no material %s to make\n", folder,
                only ? only : "with anything");
    if (written > 0)
        printf(only_scripts ? "Wrote the soundDefs of %d sounds to %s/scripts/sounds.\n"
                            : "Wrote %d sounds to %s/sound/library.\n",
               written, folder);
    catalog_free(&catalog);
    files_destroy(files);
    diagnostic_log_free(&log);
    return written > 0;
}
