#include "engine/audio/voices.h"

#include "engine/api/snapshot.h"
#include "engine/audio/audio.h"
#include "lib/core/random.h"

#define MUFFLING_STEP (TICK_SECONDS / 0.15F) /* Muffling goes from none to full in 0.15 s. */
/* A waiting loop must be this many times as audible as a voice to take its channel. Otherwise the two would
 * keep swapping. */
#define RETURN_MARGIN 1.5F

/* A lease holds a mixer channel and keeps its clip alive. It outlasts its voice while the sound fades. */
typedef struct Lease {
    ChannelPlan plan;
    Clip *clip;
    bool is_published;
} Lease;

typedef struct Voice {
    VoiceId id;   /* The low bits are its slot, and the rest count the slot's uses. */
    size_t order; /* This is its index in Voices.live. */
    SoundId sound;
    SoundPick pick;
    Clip *clip;
    Emitter emitter;
    bool is_live, is_loop;
    Lease *lease; /* This is NULL while a loop waits. */
    float audibility;
} Voice;

struct Voices {
    Mixer *mixer;
    SpatialListener listener;
    Acoustics acoustics;
    Random random;
    Voice slots[VOICE_LIMIT];
    Voice *live[VOICE_LIMIT]; /* The live voices come first, and then the free ones. */
    size_t live_count, sounding_count;
    Lease leases[MIXER_CHANNELS];
    Lease *held[MIXER_CHANNELS]; /* The leases in use come first, and then the free ones. */
    size_t held_count;
    uint32_t serial;
};

Voices *voices_create(Mixer *mixer) {
    Voices *voices = NEW(Voices);
    voices->mixer = mixer;
    voices->listener.left = v3(0, 1, 0);
    for (uint32_t i = 0; i < VOICE_LIMIT; i++) {
        voices->slots[i].id = i;
        voices->live[i] = &voices->slots[i];
    }
    for (uint32_t i = 0; i < MIXER_CHANNELS; i++) {
        voices->leases[i].plan.channel = i;
        voices->held[i] = &voices->leases[i];
    }
    return voices;
}

static void end_lease(Voices *voices, size_t index) {
    Lease *lease = voices->held[index];
    clip_release(lease->clip);
    voices->held[index] = voices->held[--voices->held_count];
    voices->held[voices->held_count] = lease;
}

/* A channel that the mixer has not been told of needs no fade. */
static void silence(Voices *voices, Voice *voice) {
    Lease *lease = voice->lease;
    if (!lease)
        return;
    voice->lease = NULL;
    voices->sounding_count--;
    lease->plan.is_stopping = true;
    for (size_t i = voices->held_count; !lease->is_published && i-- > 0;) {
        if (voices->held[i] == lease) {
            end_lease(voices, i);
            return;
        }
    }
}

static void end_voice(Voices *voices, Voice *voice) {
    silence(voices, voice);
    clip_release(voice->clip);
    voice->is_live = false;
    Voice *last = voices->live[--voices->live_count];
    voices->live[last->order = voice->order] = last;
    voices->live[voices->live_count] = voice;
}

void voices_reset(Voices *voices, uint64_t seed) {
    while (voices->live_count)
        end_voice(voices, voices->live[0]);
    voices->random = (Random){seed};
}

void voices_destroy(Voices *voices) {
    voices_reset(voices, 0);
    while (voices->held_count)
        end_lease(voices, 0);
    free(voices);
}

void voices_listen(Voices *voices, const Listener *listener) {
    voices->listener.origin = listener->origin;
    voices->listener.left = angles_axes(listener->angles).y;
    voices->listener.underwater = listener->acoustics.underwater;
    voices->acoustics = listener->acoustics;
}

/* Works out the gains and the step, and how audible the rest of the voice is. */
static void spatialise(Voices *voices, Voice *voice, ChannelPlan *plan) {
    const Pcm *pcm = plan->pcm;
    float step = voice->pick.pitch * voice->emitter.params.pitch * (float)pcm->format.rate / AUDIO_RATE;
    plan->step = (uint32_t)clampf(step * POSITION_ONE + 0.5F, POSITION_ONE / 256.0F, LONGEST_STEP);
    uint32_t frame = voice->lease && !voice->is_loop ? mixer_frame(voices->mixer, plan) : 0;
    voice->audibility =
        spatial_set_gains(&voice->emitter, &voices->listener, plan) * pcm_peak_from(pcm, frame);
}

/* Takes the channel of the least audible voice, if that is under `audibility`. */
static bool steal_channel(Voices *voices, float audibility) {
    Voice *weakest = NULL;
    for (size_t i = 0; i < voices->live_count; i++) {
        Voice *voice = voices->live[i];
        if (voice->lease && (!weakest || voice->audibility < weakest->audibility))
            weakest = voice;
    }
    if (!weakest || weakest->audibility >= audibility ||
        (weakest->lease->is_published && voices->held_count == MIXER_CHANNELS))
        return false;
    if (weakest->is_loop)
        silence(voices, weakest);
    else
        end_voice(voices, weakest);
    return true;
}

static void choose_beginning(Voices *voices, const Voice *voice, ChannelPlan *plan) {
    const PcmFormat *format = &plan->pcm->format;
    bool is_looping = voice->emitter.flags & SOUND_LOOPING;
    plan->mode = voice->is_loop ? PLAY_LOOP : is_looping || format->loop_end ? PLAY_ONCE_FADED : PLAY_ONCE;
    float frames_a_second = (float)plan->step * ((float)AUDIO_RATE / POSITION_ONE);
    plan->first_frame = -(int32_t)(clampf(voice->emitter.params.delay, 0, 1) * frames_a_second);
    /* A loop starts at a random frame, or two scrapes that began together would comb-filter each other. */
    if (voice->is_loop && is_looping && !format->loop_start)
        plan->first_frame =
            (int32_t)random_below(&voices->random, format->loop_end ? format->loop_end : format->frames);
}

/* Gives the voice a channel if there is one, or if it beats another voice by the margin. A loop that is out
 * of earshot waits, and so is not even decoded. */
static bool sound_voice(Voices *voices, Voice *voice, float margin) {
    ChannelPlan plan = {0};
    if (!voice->clip || (voice->is_loop && spatial_set_gains(&voice->emitter, &voices->listener, &plan) == 0))
        return false;
    if (!(plan.pcm = clip_pcm(voice->clip)))
        return false;
    spatialise(voices, voice, &plan);
    bool is_full = voices->sounding_count == SOUNDING_LIMIT || voices->held_count == MIXER_CHANNELS;
    if (is_full && !steal_channel(voices, voice->audibility / margin))
        return false;
    choose_beginning(voices, voice, &plan);
    voice->lease = voices->held[voices->held_count++];
    voices->sounding_count++;
    plan.channel = voice->lease->plan.channel;
    plan.serial = voices->serial = voices->serial % UINT32_MAX + 1;
    *voice->lease = (Lease){.plan = plan, .clip = clip_retain(voice->clip)};
    return true;
}

static void set_source(Voice *voice, const VoiceSource *source) {
    Clip *old = voice->clip;
    voice->clip = source->clip ? clip_retain(source->clip) : NULL;
    clip_release(old);
    if (!source->clip)
        return;
    const SoundDef *def = source->def;
    voice->pick = source->pick;
    voice->emitter.volume = source->pick.volume;
    voice->emitter.distance = def->distance;
    voice->emitter.flags = def->flags;
    voice->emitter.is_clamped = def->dialect == DIALECT_DOOM3 && !(def->flags & SOUND_UNCLAMPED);
}

VoiceId voices_start(Voices *voices, SoundId sound, const VoiceSource *source, const VoiceParams *params,
                     bool loop) {
    /* Loops that wait must not be able to keep one-shots out. */
    if (!source->clip || voices->live_count >= VOICE_LIMIT - (loop ? SOUNDING_LIMIT + 1 : 0))
        return 0;
    Voice *voice = voices->live[voices->live_count];
    VoiceId id = voice->id + VOICE_LIMIT;
    *voice = (Voice){.id = id < VOICE_LIMIT ? id + VOICE_LIMIT : id,
                     .order = voices->live_count++,
                     .sound = sound,
                     .emitter.params = *params,
                     .is_live = true,
                     .is_loop = loop};
    set_source(voice, source);
    voice->emitter.muffling = spatial_muffling(&voice->emitter, &voices->listener);
    if (sound_voice(voices, voice, 1) || loop)
        return voice->id;
    end_voice(voices, voice);
    return 0;
}

static Voice *find_voice(Voices *voices, VoiceId id) {
    Voice *voice = &voices->slots[id % VOICE_LIMIT];
    return voice->is_live && voice->id == id ? voice : NULL;
}

void voices_change(Voices *voices, VoiceId id, const VoiceParams *params) {
    Voice *voice = find_voice(voices, id);
    if (voice)
        voice->emitter.params = *params;
}

void voices_stop(Voices *voices, VoiceId id) {
    Voice *voice = find_voice(voices, id);
    if (voice)
        end_voice(voices, voice);
}

void voices_rebind_loops(Voices *voices, VoiceRebinder *rebind, void *user) {
    for (size_t i = 0; i < voices->live_count; i++) {
        Voice *voice = voices->live[i];
        if (!voice->is_loop)
            continue;
        VoiceSource source = rebind(user, voice->sound, voice->pick);
        if (source.clip != voice->clip)
            silence(voices, voice);
        set_source(voice, &source);
    }
}

static void collect_finished(Voices *voices) {
    for (size_t i = voices->live_count; i-- > 0;) {
        Voice *voice = voices->live[i];
        if (voice->lease && mixer_has_finished(voices->mixer, &voice->lease->plan))
            end_voice(voices, voice);
    }
    /* This pass frees only leases that have no voice, since another may have finished after the loop
     * above. */
    for (size_t i = voices->held_count; i-- > 0;) {
        const ChannelPlan *plan = &voices->held[i]->plan;
        if (plan->is_stopping && mixer_has_finished(voices->mixer, plan))
            end_lease(voices, i);
    }
}

void voices_publish(Voices *voices, float volume, bool has_reverb) {
    collect_finished(voices);
    voices->listener.has_reverb = has_reverb;
    for (size_t i = 0; i < voices->live_count; i++) {
        Voice *voice = voices->live[i];
        Emitter *emitter = &voice->emitter;
        emitter->muffling = clampf(spatial_muffling(emitter, &voices->listener),
                                   emitter->muffling - MUFFLING_STEP, emitter->muffling + MUFFLING_STEP);
        if (voice->lease)
            spatialise(voices, voice, &voice->lease->plan);
    }
    for (size_t i = 0; i < voices->live_count; i++)
        if (!voices->live[i]->lease)
            sound_voice(voices, voices->live[i], RETURN_MARGIN);
    MixPlan *plan = mixer_next_plan(voices->mixer);
    for (plan->count = 0; plan->count < voices->held_count; plan->count++) {
        plan->channels[plan->count] = voices->held[plan->count]->plan;
        voices->held[plan->count]->is_published = true;
    }
    plan->acoustics = voices->acoustics;
    plan->volume = volume;
    mixer_publish(voices->mixer);
}

size_t voices_count(const Voices *voices) {
    return voices->live_count + voices->held_count - voices->sounding_count;
}
