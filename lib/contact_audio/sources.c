/* The table of what is remembered of each source. */
#include "lib/contact_audio/internal.h"

static Source fresh_source(uint32_t generation) {
    return (Source){.generation = generation, .last_impact_time = -INFINITY};
}

void source_drop_loop(ScuffContactAudio *audio, Source *source, int kind) {
    uint32_t number = source->loops[kind];
    if (!number)
        return;
    const ScuffCue *last = &ARRAY_LAST(audio->loops).cue;
    audio->sources.items[last->source.index].loops[last->kind == SCUFF_CUE_ROLL ? ROLL : SCRAPE] = number;
    source->loops[kind] = 0;
    ARRAY_SWAP_REMOVE(audio->loops, number - 1);
}

void source_stop_loop(ScuffContactAudio *audio, Source *source, int kind) {
    if (!source->loops[kind])
        return;
    ScuffCue cue = audio->loops.items[source->loops[kind] - 1].cue;
    cue.phase = SCUFF_CUE_STOP;
    cue.contact = NULL;
    ARRAY_PUSH(audio->cues, cue);
    source_drop_loop(audio, source, kind);
}

Source *source_of(ScuffContactAudio *audio, OwnerId id) {
    while (audio->sources.count <= id.index)
        ARRAY_PUSH(audio->sources, fresh_source(0));
    Source *source = &audio->sources.items[id.index];
    if (source->generation != id.generation) {
        for (int kind = 0; kind < LOOP_KINDS; kind++)
            source_stop_loop(audio, source, kind);
        *source = fresh_source(id.generation);
    }
    return source;
}

/* Returns NULL if nothing is remembered of it. */
static Source *find_source(ScuffContactAudio *audio, OwnerId id) {
    Source *source = id.index < audio->sources.count ? &audio->sources.items[id.index] : NULL;
    return source && source->generation == id.generation ? source : NULL;
}

ScuffResult scuff_contact_audio_forget(ScuffContactAudio *audio, ScuffOwner owner) {
    if (!audio || owner.index >= SCUFF_OWNER_LIMIT)
        return SCUFF_ERROR_ARGUMENT;
    Source *source = find_source(audio, owner);
    for (int kind = 0; source && kind < LOOP_KINDS; kind++)
        source_drop_loop(audio, source, kind);
    return SCUFF_OK;
}

void contact_audio_drop_ground(ScuffContactAudio *audio, OwnerId source) {
    Source *found = find_source(audio, source);
    if (found)
        found->ground_step = 0;
}
