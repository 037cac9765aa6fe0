#include "engine/audio/mixer.h"

#include "engine/audio/audio.h"
#include "engine/audio/channel.h"
#include "engine/audio/reverb.h"
#include "lib/core/heap.h"
#include "lib/core/memory.h"
#include "lib/core/triple_buffer.h"

#include <stdatomic.h>
#include <string.h>

#define MUFFLE_HERTZ 1000.0F
/* Each block, the limiter's gain recovers by this share. That is a time constant of 0.22 s. */
#define LIMITER_RELEASE 0.015F
#define VOLUME_GLIDE 0.3F

/* The limiter looks one block ahead, so the gain is already down when a peak comes and nothing is clipped. */
typedef struct Limiter {
    float held[2][BLOCK_FRAMES];
    float held_peak, gain;
} Limiter;

/* The audio thread reports each channel's progress to the main thread through this. */
typedef struct Progress {
    _Atomic uint32_t started, finished; /* Each holds the serial of a ChannelPlan. */
    _Atomic int64_t frame;
} Progress;

struct Mixer {
    MixPlan plans[3];
    TripleBuffer turns;
    Progress progress[MIXER_CHANNELS];
    ScuffSynth *synth;

    /* Only the audio thread uses the rest. */
    Channel channels[MIXER_CHANNELS];
    MixBuses *mix;
    void *mix_memory;
    float muffle_state[BUS_MUFFLED][2];
    Reverb *reverb;
    Limiter limiter;
    float volume;
    float out[2 * BLOCK_FRAMES];
    size_t frames_left; /* This many frames at the end of `out` are still to be delivered. */
};

Mixer *mixer_create(const Kernels *kernels) {
    Mixer *mixer = NEW(Mixer);
    triple_buffer_start(&mixer->turns);
    char *memory = mixer->mix_memory = memory_new(1, sizeof(MixBuses) + _Alignof(MixBuses));
    mixer->mix = (void *)(memory + -(uintptr_t)memory % _Alignof(MixBuses));
    mixer->mix->kernels = kernels;
    require_ok(
        scuff_synth_create(&(ScuffEnvironment){.size = sizeof(ScuffEnvironment)}, BUS_COUNT, &mixer->synth));
    mixer->reverb = reverb_create();
    mixer->limiter.gain = 1;
    return mixer;
}

void mixer_destroy(Mixer *mixer) {
    scuff_synth_destroy(mixer->synth);
    reverb_destroy(mixer->reverb);
    free(mixer->mix_memory);
    free(mixer);
}

MixPlan *mixer_next_plan(Mixer *mixer) {
    return &mixer->plans[mixer->turns.writing];
}

ScuffSynth *mixer_synth(Mixer *mixer) {
    return mixer->synth;
}

void mixer_publish(Mixer *mixer) {
    triple_buffer_publish(&mixer->turns);
}

bool mixer_has_finished(const Mixer *mixer, const ChannelPlan *plan) {
    return atomic_load_explicit(&mixer->progress[plan->channel].finished, memory_order_acquire) ==
           plan->serial;
}

int64_t mixer_frame(const Mixer *mixer, const ChannelPlan *plan) {
    const Progress *progress = &mixer->progress[plan->channel];
    bool has_started = atomic_load_explicit(&progress->started, memory_order_acquire) == plan->serial;
    return has_started ? atomic_load_explicit(&progress->frame, memory_order_acquire) : 0;
}

static void mix_channel(Mixer *mixer, const ChannelPlan *plan) {
    if (mixer_has_finished(mixer, plan))
        return; /* Its sample may have been freed. */
    Channel *channel = &mixer->channels[plan->channel];
    if (channel->serial != plan->serial)
        *channel = channel_start(plan);
    bool goes_on = channel_mix(channel, plan, mixer->mix);
    Progress *progress = &mixer->progress[plan->channel];
    int64_t frame = channel->position > 0 ? channel->position / POSITION_ONE : 0;
    atomic_store_explicit(&progress->frame, frame, memory_order_release);
    atomic_store_explicit(goes_on ? &progress->started : &progress->finished, plan->serial,
                          memory_order_release);
}

/* Two one-pole filters in a row give 12 dB an octave with no resonance. */
static void add_muffled(float state[2], const float *in, float *out) {
    const float share = 1 - expf(-2 * PI * MUFFLE_HERTZ / AUDIO_RATE);
    float first = state[0], second = state[1];
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        first = first * (1 - share) + in[i] * share;
        second = second * (1 - share) + first * share;
        out[i] += second;
    }
    bool has_died = fabsf(first) + fabsf(second) < 1e-9F;
    state[0] = has_died ? 0 : first;
    state[1] = has_died ? 0 : second;
}

static float peak_of(const float *left, const float *right) {
    enum { LANES = 4 };
    float peaks[LANES] = {0};
    for (int i = 0; i < BLOCK_FRAMES; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            peaks[lane] = maxf(peaks[lane], maxf(fabsf(left[i + lane]), fabsf(right[i + lane])));
    return maxf(maxf(peaks[0], peaks[1]), maxf(peaks[2], peaks[3]));
}

/* Outputs the delayed block, and delays the new one. The volume is applied last, so that it changes how loud
 * the mix is and nothing else. */
static void limit(Mixer *mixer, float wanted_volume) {
    Limiter *limiter = &mixer->limiter;
    const float *left = mixer->mix->buses[BUS_LEFT], *right = mixer->mix->buses[BUS_RIGHT];
    float peak = peak_of(left, right), highest = maxf(maxf(peak, limiter->held_peak), MIXER_CEILING);
    float gain = minf(limiter->gain + LIMITER_RELEASE * (1 - limiter->gain), MIXER_CEILING / highest);
    bool can_jump = limiter->held_peak == 0 || fabsf(wanted_volume - mixer->volume) < 1e-4F;
    float volume = can_jump ? wanted_volume : lerpf(mixer->volume, wanted_volume, VOLUME_GLIDE);
    float from = limiter->gain * mixer->volume, slope = (gain * volume - from) / BLOCK_FRAMES;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        mixer->out[2 * i] = limiter->held[0][i] * (from + (float)i * slope);
        mixer->out[2 * i + 1] = limiter->held[1][i] * (from + (float)i * slope);
    }
    memcpy(limiter->held[0], left, sizeof limiter->held[0]);
    memcpy(limiter->held[1], right, sizeof limiter->held[1]);
    limiter->held_peak = peak;
    limiter->gain = gain;
    mixer->volume = volume;
}

static void mix_bodies(ScuffSynth *synth, MixBuses *mix) {
    float *buses[BUS_COUNT];
    for (int bus = 0; bus < BUS_COUNT; bus++)
        buses[bus] = mix->buses[bus];
    uint32_t used;
    require_ok(scuff_synth_render(synth, buses, BLOCK_FRAMES, &used));
    for (int bus = 0; bus < BUS_COUNT; bus++)
        mix->is_used[bus] |= used >> bus & 1;
}

static void mix_block(Mixer *mixer) {
    const MixPlan *plan = &mixer->plans[triple_buffer_take(&mixer->turns)];
    MixBuses *mix = mixer->mix;
    memset(mix->buses, 0, sizeof mix->buses);
    memset(mix->is_used, 0, sizeof mix->is_used);
    for (size_t i = 0; i < plan->count; i++)
        mix_channel(mixer, &plan->channels[i]);
    mix_bodies(mixer->synth, mix);
    for (int bus = 0; bus < BUS_MUFFLED; bus++)
        if (mix->is_used[BUS_MUFFLED + bus] || mixer->muffle_state[bus][1] != 0)
            add_muffled(mixer->muffle_state[bus], mix->buses[BUS_MUFFLED + bus], mix->buses[bus]);
    reverb_process(mixer->reverb, &plan->acoustics, mix->buses[BUS_REVERB], mix->buses[BUS_LEFT],
                   mix->buses[BUS_RIGHT]);
    limit(mixer, plan->volume);
}

void mixer_mix(Mixer *mixer, float *stereo, size_t frames) {
    while (frames) {
        if (!mixer->frames_left) {
            mix_block(mixer);
            mixer->frames_left = BLOCK_FRAMES;
        }
        size_t count = frames < mixer->frames_left ? frames : mixer->frames_left;
        memcpy(stereo, mixer->out + 2 * (BLOCK_FRAMES - mixer->frames_left), 2 * count * sizeof *stereo);
        stereo += 2 * count;
        frames -= count;
        mixer->frames_left -= count;
    }
}
