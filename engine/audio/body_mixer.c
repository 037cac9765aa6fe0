#include "engine/audio/body_mixer.h"

#include "engine/audio/audio.h"
#include "lib/core/memory.h"

#include <stdatomic.h>

_Static_assert((int)LIVE_FRAMES == BLOCK_FRAMES && (int)LIVE_RATE == AUDIO_RATE, "a body renders one block");

/* This is -56 dB. What is dropped leaves a step, whose highs a dull crowd hardly masks. */
#define MASKED 0.0016F

typedef struct BodyChannel {
    /* The main thread reads these three. */
    _Atomic uint32_t started, finished; /* Each holds the serial of a BodyPlan. */
    _Atomic float level;

    uint32_t serial;
    float gains[BUS_COUNT];
    bool is_resting; /* It was silent after the last block. */
    LiveSound sound;
} BodyChannel;

typedef struct StrikeSlot {
    _Atomic uint32_t finished; /* The main thread reads this serial. */
    uint32_t serial;
    int32_t wait; /* This many frames remain from the start of the next block. */
} StrikeSlot;

struct BodyMixer {
    LiveBank *bank;
    BodyChannel channels[BODY_CHANNELS];
    StrikeSlot slots[STRIKE_SLOTS];
};

BodyMixer *body_mixer_create(void) {
    BodyMixer *mixer = NEW(BodyMixer);
    mixer->bank = live_bank_create(live_kernels_best());
    return mixer;
}

void body_mixer_destroy(BodyMixer *mixer) {
    live_bank_destroy(mixer->bank);
    free(mixer);
}

const LiveBank *body_mixer_bank(const BodyMixer *mixer) {
    return mixer->bank;
}

bool body_mixer_has_finished(const BodyMixer *mixer, const BodyPlan *plan) {
    return atomic_load_explicit(&mixer->channels[plan->channel].finished, memory_order_acquire) ==
           plan->serial;
}

bool body_mixer_has_struck(const BodyMixer *mixer, const StrikePlan *plan) {
    return atomic_load_explicit(&mixer->slots[plan->slot].finished, memory_order_acquire) == plan->serial;
}

float body_mixer_level(const BodyMixer *mixer, const BodyPlan *plan) {
    const BodyChannel *channel = &mixer->channels[plan->channel];
    bool has_started = atomic_load_explicit(&channel->started, memory_order_acquire) == plan->serial;
    return has_started ? atomic_load_explicit(&channel->level, memory_order_relaxed) : 0;
}

static void start_body(BodyChannel *channel, const BodyPlan *plan) {
    channel->serial = plan->serial;
    channel->is_resting = true;
    live_sound_start(&channel->sound, plan->object, plan->seed);
}

static void wait_or_strike(BodyMixer *mixer, const StrikePlan *plan) {
    StrikeSlot *slot = &mixer->slots[plan->slot];
    if (slot->serial != plan->serial) {
        slot->serial = plan->serial;
        slot->wait = plan->delay;
    }
    slot->wait = plan->is_cancelled ? -1 : slot->wait;
    if (slot->wait >= 0 && slot->wait < BLOCK_FRAMES)
        live_sound_strike(&mixer->channels[plan->channel].sound, plan->impact, slot->wait);
    slot->wait -= slot->wait >= 0 ? BLOCK_FRAMES : 0;
}

/* Returns whether any of it was heard. A body that was at rest has nothing to glide from. */
static bool add_block(BodyChannel *channel, const BodyPlan *plan, MixBuses *mix) {
    bool is_audible = false;
    for (int bus = 0; bus < BUS_COUNT; bus++) {
        float wanted = plan->is_stopping ? 0 : plan->gains[bus];
        float from = channel->is_resting ? wanted : channel->gains[bus], to = glide_gain(from, wanted);
        channel->gains[bus] = to;
        if (maxf(from, to) < INAUDIBLE)
            continue;
        is_audible = mix->is_used[bus] = true;
        mix->kernels->accumulate(mix->buses[bus], mix->mono, from, (to - from) * (1.0F / BLOCK_FRAMES));
    }
    return is_audible;
}

static void mix_body(BodyMixer *mixer, const BodyPlan *plan, const LiveRub *planned_rubs, MixBuses *mix) {
    BodyChannel *channel = &mixer->channels[plan->channel];
    LiveSound *sound = &channel->sound;
    const LiveRub *rubs[LIVE_RUBS];
    bool is_rubbed = false, is_audible = false;
    for (int i = 0; i < LIVE_RUBS; i++) {
        rubs[i] = plan->has_rub[i] ? &planned_rubs[i] : NULL;
        is_rubbed |= plan->has_rub[i];
    }
    if (is_rubbed || !live_sound_is_silent(sound)) {
        live_sound_render(sound, mixer->bank, rubs, mix->mono);
        is_audible = add_block(channel, plan, mix);
    }
    channel->is_resting = live_sound_is_silent(sound);
    float level = channel->is_resting ? 0 : maxf(live_sound_level(sound), INAUDIBLE * INAUDIBLE);
    atomic_store_explicit(&channel->level, level, memory_order_relaxed);
    atomic_store_explicit(plan->is_stopping && !is_audible ? &channel->finished : &channel->started,
                          plan->serial, memory_order_release);
}

/* Returns the body's RMS at the listener, as a multiple of INAUDIBLE. */
static float heard_level(const BodyMixer *mixer, const BodyPlan *plan) {
    return plan->is_stopping ? 0 : body_mixer_level(mixer, plan) / plan->floor;
}

/* In a crowd, what lies MASKED under the other bodies is not heard either. */
static float masked_floor(const BodyMixer *mixer, const BodyPlan *plan, double crowd_power) {
    double own = heard_level(mixer, plan), others = crowd_power - own * own;
    return plan->floor * (others * MASKED * MASKED > 1 ? MASKED * sqrtf((float)others) : 1);
}

void body_mixer_mix(BodyMixer *mixer, const LivePlan *plan, MixBuses *mix) {
    const BodyPlan *bodies_end = plan->bodies + plan->body_count;
    const StrikePlan *strikes_end = plan->strikes + plan->strike_count;
    double crowd_power = 0;
    for (const BodyPlan *body = plan->bodies; body < bodies_end; body++) {
        double level = heard_level(mixer, body);
        crowd_power += level * level;
    }
    for (const BodyPlan *body = plan->bodies; body < bodies_end; body++) {
        BodyChannel *channel = &mixer->channels[body->channel];
        if (channel->serial != body->serial)
            start_body(channel, body);
        live_sound_support(&channel->sound, body->support);
        live_sound_floor(&channel->sound, masked_floor(mixer, body, crowd_power));
    }
    for (const StrikePlan *strike = plan->strikes; strike < strikes_end; strike++)
        wait_or_strike(mixer, strike);
    for (const BodyPlan *body = plan->bodies; body < bodies_end; body++)
        if (!body_mixer_has_finished(mixer, body))
            mix_body(mixer, body, plan->rubs[body->channel], mix);
    /* This comes last, so that the levels have the strikes in them. */
    for (const StrikePlan *strike = plan->strikes; strike < strikes_end; strike++)
        if (mixer->slots[strike->slot].wait < 0)
            atomic_store_explicit(&mixer->slots[strike->slot].finished, strike->serial, memory_order_release);
}
