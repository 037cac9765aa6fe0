#include "lib/contact_audio/internal.h"
#include "lib/core/environment.h"
#include "lib/core/sized.h"
#include "lib/core/tick.h"

#define MOST_STEPS_PER_SECOND 1000.0F

static bool read_settings(ScuffContactSettings *settings, const ScuffContactSettings *given) {
    if (!SIZED_READ(settings, given) || !settings->surfaces)
        return false;
    if (settings->steps_per_second == 0)
        settings->steps_per_second = TICKS_PER_SECOND;
    return settings->steps_per_second >= 1 && settings->steps_per_second <= MOST_STEPS_PER_SECOND;
}

static void use_settings(ScuffContactAudio *audio, const ScuffContactSettings *settings) {
    if (settings->steps_per_second != audio->settings.steps_per_second)
        audio->timing = loop_timing(settings->steps_per_second);
    audio->settings = *settings;
}

static void create(const Content *content, void *made) {
    (void)content;
    ScuffContactAudio *audio = NEW(ScuffContactAudio);
    audio->heap = heap_current();
    audio->step = 1;
    *(ScuffContactAudio **)made = audio;
}

ScuffResult scuff_contact_audio_create(const ScuffEnvironment *environment,
                                       const ScuffContactSettings *settings, ScuffContactAudio **audio) {
    ScuffContactSettings known;
    if (audio)
        *audio = NULL;
    if (!audio || !read_settings(&known, settings))
        return SCUFF_ERROR_ARGUMENT;
    ScuffResult result = environment_build(environment, create, (void *)audio);
    if (*audio)
        use_settings(*audio, &known);
    return result;
}

void scuff_contact_audio_destroy(ScuffContactAudio *audio) {
    if (audio)
        heap_destroy(audio->heap);
}

ScuffResult scuff_contact_audio_configure(ScuffContactAudio *audio, const ScuffContactSettings *settings) {
    ScuffContactSettings known;
    if (!cues_clear(audio) || !read_settings(&known, settings))
        return SCUFF_ERROR_ARGUMENT;
    /* The IDs of the contacts that wait would mean other surfaces. */
    if (known.surfaces != audio->settings.surfaces)
        audio->added.count = 0;
    use_settings(audio, &known);
    return SCUFF_OK;
}

const ScuffCue *scuff_contact_audio_cue(const ScuffContactAudio *audio, size_t index) {
    return audio && index < audio->cues.count ? &audio->cues.items[index] : NULL;
}

static void renumber(SurfaceId *surface, const SurfaceId *new_ids) {
    if (*surface != NO_SURFACE)
        *surface = new_ids[*surface];
}

void contact_audio_renumber(ScuffContactAudio *audio, const SurfaceId *new_ids) {
    for (size_t i = 0; i < audio->sources.count; i++)
        renumber(&audio->sources.items[i].ground, new_ids);
    for (size_t i = 0; i < audio->loops.count; i++) {
        renumber(&audio->loops.items[i].cue.surface, new_ids);
        renumber(&audio->loops.items[i].cue.other, new_ids);
    }
}

float contact_audio_size_pitch(const ScuffContactAudio *audio, float radius) {
    return size_pitch(audio, radius);
}
