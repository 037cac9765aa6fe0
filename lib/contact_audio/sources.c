/* The table of what is remembered of each source. */
#include "lib/contact_audio/internal.h"

static Source fresh_source(uint32_t generation) {
    return (Source){.generation = generation, .last_impact_time = -INFINITY};
}

void source_drop_loop(ContactAudio *audio, Source *source, int kind) {
    uint32_t number = source->loops[kind];
    if (!number)
        return;
    const Cue *last = &ARRAY_LAST(audio->loops).cue;
    audio->sources.items[last->source.index].loops[last->kind == CUE_ROLL ? ROLL : SCRAPE] = number;
    source->loops[kind] = 0;
    ARRAY_SWAP_REMOVE(audio->loops, number - 1);
}

static void drop_loops(ContactAudio *audio, Source *source) {
    source_drop_loop(audio, source, SCRAPE);
    source_drop_loop(audio, source, ROLL);
}

Source *source_of(ContactAudio *audio, OwnerId id) {
    while (audio->sources.count <= id.index)
        ARRAY_PUSH(audio->sources, fresh_source(0));
    Source *source = &audio->sources.items[id.index];
    if (source->generation != id.generation) {
        drop_loops(audio, source);
        *source = fresh_source(id.generation);
    }
    return source;
}

void contact_audio_drop_loops(ContactAudio *audio, OwnerId source) {
    drop_loops(audio, source_of(audio, source));
}

void contact_audio_drop_ground(ContactAudio *audio, OwnerId source) {
    source_of(audio, source)->ground_step = 0;
}
