#include "engine/audio/sound_check.h"

#include "engine/audio/pcm.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/sound_defs/sound_file.h"

#include <stdio.h>

enum { NAMED = 3 }; /* A warning names this many missing files, and counts the others. */

typedef struct Missing {
    const SoundFile *first[NAMED];
    size_t count;
} Missing;

typedef struct SoundCheck {
    const Content *content;
    bool bundled_too;
    NameMap names_seen, paths_seen, script_indices;
    Arena arena;
    ARRAY(Missing) scripts;
} SoundCheck;

static void note_missing(SoundCheck *check, const SoundFile *file) {
    uint32_t *index = name_map_slot(&check->script_indices, str_of(file->place.file));
    if (*index == NOT_FOUND) {
        *index = (uint32_t)check->scripts.count;
        ARRAY_PUSH(check->scripts, (Missing){0});
    }
    Missing *missing = &check->scripts.items[*index];
    if (missing->count < NAMED)
        missing->first[missing->count] = file;
    missing->count++;
}

static bool is_new(SoundCheck *check, NameMap *seen, const char *name) {
    if (name_map_get(seen, str_of(name)) != NOT_FOUND)
        return false;
    name_map_set(seen, str_of(arena_string(&check->arena, str_of(name))), 0);
    return true;
}

/* Any number of names can lead to one file. */
static void check_file(SoundCheck *check, const SoundFile *sample) {
    if (!is_new(check, &check->names_seen, sample->name))
        return;
    const Content *content = check->content;
    char path[SOUND_PATH_SIZE];
    ContentFile file;
    if (!sound_file_find(content, sample->name, CONTENT_ALL, path)) {
        note_missing(check, sample);
    } else if (is_new(check, &check->paths_seen, path) &&
               content->read(content->context, path, CONTENT_ALL, &file)) {
        PcmFault fault;
        bool is_trusted = file.bundled && !check->bundled_too;
        Pcm *pcm = is_trusted ? NULL : pcm_decode(file.bytes, file.size, &fault);
        if (!pcm && !is_trusted)
            sound_file_report_fault(content, &file, fault.text);
        pcm_free(pcm);
        content->release(&file);
    }
}

static void report_missing(const Content *content, const Missing *missing) {
    char names[NAMED * 256], more[64] = "";
    int length = 0;
    for (size_t i = 0; i < missing->count && i < NAMED; i++)
        length += snprintf(names + length, sizeof names - (size_t)length, "%s'%.200s'", i ? ", " : "",
                           missing->first[i]->name);
    if (missing->count > NAMED)
        snprintf(more, sizeof more, " and %zu more", missing->count - NAMED);
    report_warning(content->diagnostics, "missing-sample", missing->first[0]->place,
                   "cannot find %zu sound file%s that this script names: %s%s", missing->count,
                   missing->count == 1 ? "" : "s", names, more);
}

static void check_distant(const SoundDefs *defs, const SoundDef *def, DiagnosticSink diagnostics) {
    if (!def->distant || sound_defs_find(defs, def->distant, CONTENT_ALL))
        return;
    Suggestion nearest = sound_defs_suggest(defs, def->distant);
    report_warning(diagnostics, "missing-sound", def->place,
                   "there is no soundDef '%.200s' for the distshader of '%.200s'%s", def->distant, def->name,
                   suggestion_hint(&nearest));
}

static void check_synth_keys(const SoundDef *def, DiagnosticSink diagnostics) {
    if (!def->synth && def->flags & SOUND_SYNTH_ONLY)
        report_warning(diagnostics, "missing-value", def->place,
                       "soundDef '%.200s' has synth_only, but no synth line to name a material", def->name);
}

void sound_defs_check_files(const SoundDefs *defs, const Content *content, bool bundled_too) {
    SoundCheck check = {.content = content, .bundled_too = bundled_too};
    for (size_t i = 0; i < sound_defs_count(defs); i++) {
        const SoundDef *def = sound_defs_at(defs, i);
        for (size_t j = 0; j < def->sample_count; j++)
            check_file(&check, &def->samples[j]);
        for (size_t j = 0; j < def->leadin_count; j++)
            check_file(&check, &def->leadins[j]);
        check_distant(defs, def, content->diagnostics);
        check_synth_keys(def, content->diagnostics);
    }
    for (size_t i = 0; i < check.scripts.count; i++)
        report_missing(content, &check.scripts.items[i]);
    name_map_free(&check.names_seen);
    name_map_free(&check.paths_seen);
    arena_free(&check.arena);
    name_map_free(&check.script_indices);
    ARRAY_FREE(check.scripts);
}
