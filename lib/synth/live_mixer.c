#include "lib/synth/live_mixer.h"

#include "lib/core/memory.h"
#include "lib/core/triple_buffer.h"
#include "lib/synth/live_gain.h"

_Static_assert(LIVE_FRAMES == SCUFF_SYNTH_BLOCK && LIVE_RATE == SCUFF_SYNTH_RATE, "a body renders one block");

/* This is -56 dB. What is dropped leaves a step, whose highs a dull crowd hardly masks. */
#define MASKED 0.0016F

typedef struct BodyChannel {
    /* The main thread reads these three. */
    _Atomic uint32_t started, finished; /* Each holds the serial of a BodyPlan. */
    _Atomic float level;

    uint32_t serial;
    float gains[SCUFF_SYNTH_CHANNELS];
    bool is_resting; /* It was silent after the last block. */
    LiveSound sound;
} BodyChannel;

typedef struct StrikeSlot {
    _Atomic uint32_t finished; /* The main thread reads this serial. */
    uint32_t serial;
    int32_t wait; /* This many frames remain from the start of the next block. */
} StrikeSlot;

/* One block on its way into the buses. */
typedef struct Block {
    _Alignas(32) float mono[LIVE_FRAMES];
    float *const *buses;
    uint32_t used; /* There is a bit for each bus that was added to. */
} Block;

struct LiveMixer {
    LivePlan plans[3];
    TripleBuffer turns;
    const LiveKernels *kernels;
    LiveBank *bank;
    uint32_t bus_count;
    BodyChannel channels[SCUFF_SYNTH_SLOTS];
    StrikeSlot slots[STRIKE_SLOTS];
    /* The end of this block is still to be delivered, after a call for only a part of one. */
    float rest[SCUFF_SYNTH_CHANNELS][LIVE_FRAMES];
    size_t rest_frames;
    uint32_t rest_used;
};

LiveMixer *live_mixer_create(uint32_t bus_count) {
    LiveMixer *mixer = NEW(LiveMixer);
    triple_buffer_start(&mixer->turns);
    mixer->kernels = live_kernels_best();
    mixer->bank = live_bank_create(mixer->kernels);
    mixer->bus_count = bus_count;
    return mixer;
}

LivePlan *live_mixer_next_plan(LiveMixer *mixer) {
    return &mixer->plans[mixer->turns.writing];
}

void live_mixer_publish(LiveMixer *mixer) {
    triple_buffer_publish(&mixer->turns);
}

const LiveBank *live_mixer_bank(const LiveMixer *mixer) {
    return mixer->bank;
}

bool live_mixer_has_finished(const LiveMixer *mixer, const BodyPlan *plan) {
    return atomic_load_explicit(&mixer->channels[plan->channel].finished, memory_order_acquire) ==
           plan->serial;
}

bool live_mixer_has_struck(const LiveMixer *mixer, const StrikePlan *plan) {
    return atomic_load_explicit(&mixer->slots[plan->slot].finished, memory_order_acquire) == plan->serial;
}

float live_mixer_level(const LiveMixer *mixer, const BodyPlan *plan) {
    const BodyChannel *channel = &mixer->channels[plan->channel];
    bool has_started = atomic_load_explicit(&channel->started, memory_order_acquire) == plan->serial;
    return has_started ? atomic_load_explicit(&channel->level, memory_order_relaxed) : 0;
}

static void start_body(BodyChannel *channel, const BodyPlan *plan) {
    channel->serial = plan->serial;
    channel->is_resting = true;
    live_sound_start(&channel->sound, plan->object, plan->seed);
}

static void wait_or_strike(LiveMixer *mixer, const StrikePlan *plan) {
    StrikeSlot *slot = &mixer->slots[plan->slot];
    if (slot->serial != plan->serial) {
        slot->serial = plan->serial;
        slot->wait = plan->delay;
    }
    slot->wait = plan->is_cancelled ? -1 : slot->wait;
    if (slot->wait >= 0 && slot->wait < LIVE_FRAMES)
        live_sound_strike(&mixer->channels[plan->channel].sound, plan->impact, slot->wait);
    slot->wait -= slot->wait >= 0 ? LIVE_FRAMES : 0;
}

/* Returns whether any of it was heard. A body that was at rest has nothing to glide from. */
static bool add_block(const LiveMixer *mixer, BodyChannel *channel, const BodyPlan *plan, Block *block) {
    bool is_audible = false;
    for (uint32_t bus = 0; bus < mixer->bus_count; bus++) {
        float wanted = plan->is_stopping ? 0 : plan->gains[bus];
        float from = channel->is_resting ? wanted : channel->gains[bus], to = glide_gain(from, wanted);
        channel->gains[bus] = to;
        if (maxf(from, to) < INAUDIBLE)
            continue;
        is_audible = true;
        block->used |= 1U << bus;
        mixer->kernels->accumulate(block->buses[bus], block->mono, from, (to - from) * (1.0F / LIVE_FRAMES));
    }
    return is_audible;
}

static void mix_body(LiveMixer *mixer, const BodyPlan *plan, const LiveRub *planned_rubs, Block *block) {
    BodyChannel *channel = &mixer->channels[plan->channel];
    LiveSound *sound = &channel->sound;
    const LiveRub *rubs[LIVE_RUBS];
    bool is_rubbed = false, is_audible = false;
    for (int i = 0; i < LIVE_RUBS; i++) {
        rubs[i] = plan->has_rub[i] ? &planned_rubs[i] : NULL;
        is_rubbed |= plan->has_rub[i];
    }
    if (is_rubbed || !live_sound_is_silent(sound)) {
        live_sound_render(sound, mixer->bank, rubs, block->mono);
        is_audible = add_block(mixer, channel, plan, block);
    }
    channel->is_resting = live_sound_is_silent(sound);
    float level = channel->is_resting ? 0 : maxf(live_sound_level(sound), INAUDIBLE * INAUDIBLE);
    atomic_store_explicit(&channel->level, level, memory_order_relaxed);
    atomic_store_explicit(plan->is_stopping && !is_audible ? &channel->finished : &channel->started,
                          plan->serial, memory_order_release);
}

/* Returns the body's RMS at the listener, as a multiple of INAUDIBLE. */
static float heard_level(const LiveMixer *mixer, const BodyPlan *plan) {
    return plan->is_stopping ? 0 : live_mixer_level(mixer, plan) / plan->floor;
}

/* In a crowd, what lies MASKED under the other bodies is not heard either. */
static float masked_floor(const LiveMixer *mixer, const BodyPlan *plan, double crowd_power) {
    double own = heard_level(mixer, plan), others = crowd_power - own * own;
    return plan->floor * (others * MASKED * MASKED > 1 ? MASKED * sqrtf((float)others) : 1);
}

static uint32_t mix_block(LiveMixer *mixer, float *const *buses) {
    const LivePlan *plan = &mixer->plans[triple_buffer_take(&mixer->turns)];
    Block block = {.buses = buses};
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
        if (!live_mixer_has_finished(mixer, body))
            mix_body(mixer, body, plan->rubs[body->channel], &block);
    /* This comes last, so that the levels have the strikes in them. */
    for (const StrikePlan *strike = plan->strikes; strike < strikes_end; strike++)
        if (mixer->slots[strike->slot].wait < 0)
            atomic_store_explicit(&mixer->slots[strike->slot].finished, strike->serial, memory_order_release);
    return block.used;
}

/* Returns how many of the frames it added. */
static size_t mix_part(LiveMixer *mixer, float *const *buses, size_t frames) {
    if (!mixer->rest_frames) {
        float *rests[SCUFF_SYNTH_CHANNELS];
        for (int bus = 0; bus < SCUFF_SYNTH_CHANNELS; bus++)
            rests[bus] = memset(mixer->rest[bus], 0, sizeof mixer->rest[bus]);
        mixer->rest_used = mix_block(mixer, rests);
        mixer->rest_frames = LIVE_FRAMES;
    }
    size_t count = frames < mixer->rest_frames ? frames : mixer->rest_frames;
    for (uint32_t bus = 0; bus < mixer->bus_count; bus++)
        for (size_t i = 0; i < count; i++)
            buses[bus][i] += mixer->rest[bus][LIVE_FRAMES - mixer->rest_frames + i];
    mixer->rest_frames -= count;
    return count;
}

uint32_t live_mixer_mix(LiveMixer *mixer, float *const *buses, size_t frames) {
    uint32_t used = 0;
    for (size_t done = 0; done < frames;) {
        float *next[SCUFF_SYNTH_CHANNELS] = {0};
        for (uint32_t bus = 0; bus < mixer->bus_count; bus++)
            next[bus] = buses[bus] + done;
        if (mixer->rest_frames || frames - done < LIVE_FRAMES) {
            done += mix_part(mixer, next, frames - done);
            used |= mixer->rest_used;
        } else {
            used |= mix_block(mixer, next);
            done += LIVE_FRAMES;
        }
    }
    return used;
}
