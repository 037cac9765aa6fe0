#include "engine/audio/playing.h"

#include "lib/sound_defs/sound_values.h"

/* This is all that is needed to make a sound live. It points into no bank, since a reload frees those. */
typedef struct Part {
    VoiceId voice; /* In a loop's, this is 0 once it has ended. */
    SoundId sound;
    SoundPick pick;
    Emitter emitter;
    LiveMaterial material;
    bool is_loop, has_material, has_samples;
    bool has_loudness; /* It takes the place of a sample, whose loudness is known. */
    float loudness;
} Part;

/* This names a playing that could have been live and was not. A body of 0 stands for any. */
typedef struct Fallback {
    SoundId sound;
    SoundPick pick;
    uint32_t body;
} Fallback;

struct Playing {
    Voices *voices;
    Bodies *bodies;
    const Cvar *synth;
    ARRAY(Part) loops; /* The index is the voice's slot. */
    ARRAY(Fallback) fallbacks;
};

Playing *playing_create(Voices *voices, Bodies *bodies, const Cvar *synth) {
    Playing *playing = NEW(Playing);
    *playing = (Playing){.voices = voices, .bodies = bodies, .synth = synth};
    return playing;
}

void playing_destroy(Playing *playing) {
    ARRAY_FREE(playing->loops);
    ARRAY_FREE(playing->fallbacks);
    free(playing);
}

void playing_reset(Playing *playing, uint64_t seed) {
    playing->loops.count = 0;
    voices_reset(playing->voices, seed);
    bodies_reset(playing->bodies, ~seed);
}

static bool has_touch(const VoiceParams *params, bool loop) {
    TouchKind kind = params->touch.kind;
    return params->touch.form.kind != FORM_NONE &&
           (loop ? kind == TOUCH_SCRAPE || kind == TOUCH_ROLL
                 : kind == TOUCH_BLOW || kind == TOUCH_STEP || kind == TOUCH_SHOT);
}

static void set_source(Part *part, const VoiceSource *source) {
    part->has_material = source->material;
    part->pick = source->def ? source->pick : part->pick;
    if (!source->material)
        return;
    part->material = *source->material;
    part->has_samples = source->clip;
    spatial_set_sound(&part->emitter, source->def, source->pick.volume);
}

/* This decodes the sample, so it is left until it is known that the sound has a touch. */
static void measure_sample(Part *part, const VoiceSource *source) {
    part->has_loudness = source->material && source->clip && source->def->flags & SOUND_SYNTH_ONLY &&
                         has_touch(&part->emitter.params, part->is_loop) &&
                         clip_loudness(source->clip, part->is_loop, &part->loudness);
}

static Part part_of(SoundId sound, const VoiceSource *source, const VoiceParams *params, bool loop) {
    Part part = {.sound = sound, .emitter.params = *params, .is_loop = loop};
    set_source(&part, source);
    return part;
}

static bool wants_touch(const Playing *playing, const Part *part) {
    const Emitter *emitter = &part->emitter;
    return playing->synth->value > 0 && has_touch(&emitter->params, part->is_loop) &&
           !(emitter->params.touch.prefers_samples && emitter->flags & SOUND_SYNTH_ONLY);
}

static bool may_be_live(const Playing *playing, const Part *part) {
    return part->has_material && (!part->has_samples || wants_touch(playing, part));
}

/* A soundDef that has no samples must be heard even where no contact is described, as by `play`. */
static Touch usual_touch(bool is_loop) {
    Touch touch = live_usual_touch();
    if (is_loop) {
        touch.kind = TOUCH_SCRAPE;
        touch.form.stuff.roughness = touch.other_roughness = 0.6F;
        touch.speed = 100;
        touch.load = 800 * touch.other_mass;
    }
    return touch;
}

/* The volume and the gain go into the touch, so that they leave alone what rings from earlier ones. */
static Excitation excitation_of(const Playing *playing, const Part *part) {
    Excitation excitation = {&part->material, part->emitter, .pitch = 1, .sound = part->sound,
                             .voice = part->voice};
    Emitter *emitter = &excitation.emitter;
    VoiceParams *params = &emitter->params;
    if (!has_touch(params, part->is_loop)) {
        params->touch = usual_touch(part->is_loop);
        excitation.pitch = clampf(part->pick.pitch * params->pitch, 1 / SOUND_PITCH_LIMIT, SOUND_PITCH_LIMIT);
    }
    float volume = emitter->is_clamped ? minf(emitter->volume, 1) : emitter->volume;
    excitation.gain = clampf(volume * params->gain, 0, SOUND_VOLUME_LIMIT);
    excitation.loudness = part->has_loudness ? part->loudness : 0;
    emitter->volume = emitter->is_clamped ? maxf(emitter->volume, 1) : 1;
    params->gain = 1;
    emitter->muffling = spatial_muffling(emitter, voices_listener(playing->voices));
    return excitation;
}

static void note_fallback(Playing *playing, const Part *part) {
    if (part->has_material)
        ARRAY_PUSH(playing->fallbacks, (Fallback){part->sound, part->pick, part->emitter.params.touch.body});
}

static VoiceId start_once(Playing *playing, Part *part, const VoiceSource *source) {
    const VoiceParams *params = &part->emitter.params;
    bool is_live = may_be_live(playing, part);
    bool is_layered = !is_live || !(source->def->flags & SOUND_SYNTH_ONLY);
    VoiceId samples = is_layered ? voices_start(playing->voices, part->sound, source, params, false) : 0;
    if (is_live) {
        part->voice = samples ? samples : voices_spare_id(playing->voices);
        measure_sample(part, source);
        Excitation blow = excitation_of(playing, part);
        if (bodies_play(playing->bodies, &blow, clampf(params->delay, 0, 1) + source->def->delay))
            return part->voice;
    }
    note_fallback(playing, part);
    return is_layered ? samples : voices_start(playing->voices, part->sound, source, params, false);
}

void playing_tap(Playing *playing, SoundId sound, const VoiceSource *source, const VoiceParams *params) {
    Part part = part_of(sound, source, params, has_touch(params, true));
    if (!may_be_live(playing, &part))
        return;
    /* A rub keeps its place on the body by its voice, so that must be the same from tick to tick. */
    part.voice = part.is_loop ? ~params->emitter : voices_spare_id(playing->voices);
    measure_sample(&part, source);
    Excitation tap = excitation_of(playing, &part);
    bodies_play(playing->bodies, &tap, clampf(params->delay, 0, 1) + source->def->delay);
}

/* Returns whether it is live for this tick. */
static bool drive_loop(Playing *playing, const Part *loop) {
    bool is_live = may_be_live(playing, loop);
    if (is_live) {
        Excitation rub = excitation_of(playing, loop);
        is_live = bodies_play(playing->bodies, &rub, 0);
    }
    voices_hold(playing->voices, loop->voice, is_live && loop->emitter.flags & SOUND_SYNTH_ONLY);
    return is_live;
}

static VoiceId start_loop(Playing *playing, Part *part, const VoiceSource *source) {
    part->voice = voices_start(playing->voices, part->sound, source, &part->emitter.params, true);
    if (!part->voice)
        return 0;
    measure_sample(part, source);
    if (!drive_loop(playing, part))
        note_fallback(playing, part);
    while (playing->loops.count <= part->voice % VOICE_LIMIT)
        ARRAY_PUSH(playing->loops, (Part){0});
    playing->loops.items[part->voice % VOICE_LIMIT] = *part;
    return part->voice;
}

VoiceId playing_start(Playing *playing, SoundId sound, const VoiceSource *source, const VoiceParams *params,
                      bool loop) {
    Part part = part_of(sound, source, params, loop);
    return loop ? start_loop(playing, &part, source) : start_once(playing, &part, source);
}

static Part *find_loop(Playing *playing, VoiceId id) {
    size_t slot = id % VOICE_LIMIT;
    return id && slot < playing->loops.count && playing->loops.items[slot].voice == id
               ? &playing->loops.items[slot]
               : NULL;
}

void playing_change(Playing *playing, VoiceId id, const VoiceParams *params) {
    voices_change(playing->voices, id, params);
    Part *loop = find_loop(playing, id);
    if (loop)
        loop->emitter.params = *params;
    else
        bodies_move(playing->bodies, id, params);
}

/* A loop's body rings on. */
void playing_stop(Playing *playing, VoiceId id) {
    voices_stop(playing->voices, id);
    Part *loop = find_loop(playing, id);
    if (loop)
        loop->voice = 0;
    bodies_stop(playing->bodies, id);
}

void playing_rebind_loops(Playing *playing, VoiceRebinder *rebind, void *user) {
    voices_rebind_loops(playing->voices, rebind, user);
    for (size_t i = 0; i < playing->loops.count; i++) {
        Part *loop = &playing->loops.items[i];
        if (!loop->voice)
            continue;
        VoiceSource source = rebind(user, loop->sound, loop->pick);
        set_source(loop, &source);
        measure_sample(loop, &source);
    }
}

bool playing_is_live(const Playing *playing, SoundId sound, const VoiceSource *source,
                     const VoiceParams *params, bool loop) {
    for (size_t i = 0; i < playing->fallbacks.count; i++) {
        const Fallback *fallback = &playing->fallbacks.items[i];
        if (fallback->sound == sound && fallback->pick.sample == source->pick.sample &&
            fallback->pick.pitch == source->pick.pitch &&
            (!fallback->body || fallback->body == params->touch.body))
            return false;
    }
    Part part = part_of(sound, source, params, loop);
    return may_be_live(playing, &part);
}

void playing_update(Playing *playing) {
    playing->fallbacks.count = 0;
    for (size_t i = 0; i < playing->loops.count; i++)
        if (playing->loops.items[i].voice)
            drive_loop(playing, &playing->loops.items[i]);
}
