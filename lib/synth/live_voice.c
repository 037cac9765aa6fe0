/* The support damps every frequency alike. So a block is made as if the body were free, from forces that
 * rise by that damping, and then made to fall by it. A change of support then retunes nothing. */
#include "lib/synth/live_voice.h"

#include "lib/core/memory.h"

#include <string.h>

#define USUAL_FLOOR 1e-5F
#define SETTLING 0.4F    /* 1/s of damping, a block */
#define HEADROOM 0.6F    /* A peak is rounded off to this share above the knee. */
#define WATER_STEP 0.03F /* A smaller change of depth does not retune the modes. */

struct LiveBank {
    _Alignas(32) LiveNoise noise; /* No vector of it straddles two lines of the cache. */
    const LiveKernels *kernels;
    void *memory;
};

typedef struct BandHits {
    LiveBandHit items[LIVE_STRIKES * LIVE_HITS];
    int count;
} BandHits;

LiveBank *live_bank_create(const LiveKernels *kernels) {
    char *memory = memory_new(1, sizeof(LiveBank) + _Alignof(LiveBank));
    LiveBank *bank = (void *)(memory + -(uintptr_t)memory % _Alignof(LiveBank));
    bank->memory = memory;
    bank->kernels = kernels;
    live_noise_make(&bank->noise);
    return bank;
}

void live_bank_destroy(LiveBank *bank) {
    memory_free(bank->memory);
}

static void tune(LiveVoice *voice) {
    LiveTuning tuning = live_tuning_submerged(&voice->tuning, voice->support.submerged);
    live_modes_tune(&voice->modes, &tuning);
    live_bands_tune(&voice->bands, &tuning);
}

void live_voice_start(LiveVoice *voice, const LiveTuning *tuning, uint64_t seed) {
    memset(voice, 0, sizeof *voice);
    voice->tuning = *tuning;
    voice->bands.random.state = seed;
    voice->fall = voice->rise = live_fall(0);
    voice->floor = USUAL_FLOOR;
    voice->knee = LIVE_LEAST_KNEE;
    tune(voice);
}

static float waiting_power(const LiveStrike *strike) {
    return strike->frame <= 0 ? strike->blow.power : 0;
}

/* With no room left, the weakest of the blows that have not begun is dropped. */
void live_voice_strike(LiveVoice *voice, const LiveBlow *blow, int delay) {
    LiveStrike *slot = voice->strike_count < LIVE_STRIKES ? &voice->strikes[voice->strike_count++] : NULL;
    float weakest = slot ? 0 : blow->power;
    for (int i = 0; i < voice->strike_count; i++) {
        LiveStrike *strike = &voice->strikes[i];
        if (weakest > 0 && strike->frame <= 0 && strike->blow.power < weakest) {
            weakest = strike->blow.power;
            slot = strike;
        }
    }
    if (!slot)
        return;
    *slot = (LiveStrike){*blow, delay > 0 ? -delay : 0};
    voice->knee = maxf(voice->knee, blow->knee);
    if (blow->hold_frames > 0)
        voice->hold = (LiveHold){blow->hold_frames - slot->frame, blow->damping, 0};
}

void live_voice_support(LiveVoice *voice, Support support) {
    support = live_support_limited(support);
    voice->support.damping = support.damping;
    float change = fabsf(support.submerged - voice->support.submerged);
    if (change > WATER_STEP || (change > 0 && support.submerged == 0)) {
        voice->support.submerged = support.submerged;
        tune(voice);
    }
}

void live_voice_floor(LiveVoice *voice, float amplitude) {
    voice->floor = maxf(amplitude, LIVE_LEAST);
}

/* A force that goes on was levelled for the support as it is, so that ends the hold. */
static void settle(LiveVoice *voice, bool is_fed) {
    LiveHold *hold = &voice->hold;
    float damping = voice->support.damping;
    if (hold->frames > 0 && !is_fed) {
        hold->frames -= LIVE_FRAMES;
        hold->slack += SETTLING;
        damping = clampf(damping, hold->damping - hold->slack, hold->damping + hold->slack);
    } else {
        hold->frames = 0;
    }
    if (damping == voice->damping)
        return;
    voice->damping = damping;
    voice->fall = live_fall(damping);
    voice->rise = live_fall(-damping);
}

static void insert_hit(BandHits *hits, LiveBandHit hit) {
    int at = hits->count++;
    for (; at > 0 && hits->items[at - 1].frame > hit.frame; at--)
        hits->items[at] = hits->items[at - 1];
    hits->items[at] = hit;
}

static void drive_by_strike(LiveVoice *voice, const LiveBank *bank, const LiveStrike *strike, BandHits *hits,
                            float *out) {
    const LiveBlow *blow = &strike->blow;
    float force[LIVE_FRAMES] = {0};
    int before = hits->count;
    for (int i = 0; i < blow->hit_count; i++) {
        int frame = blow->hits[i].frame - strike->frame;
        if (frame < 0 || frame >= LIVE_FRAMES)
            continue;
        float strength = blow->hits[i].strength * live_fall_at(&voice->rise, frame);
        force[frame] += strength;
        insert_hit(hits, (LiveBandHit){frame, strength, blow->drive.bands, blow->noise});
    }
    if (hits->count > before)
        live_modes_drive(&voice->modes, bank->kernels, blow->drive.modes, force, out);
}

static float unless_tiny(float value) {
    return fabsf(value) > LIVE_LEAST ? value : 0;
}

static void drive_by_feed(LiveVoice *voice, const LiveBank *bank, const LiveFeed *feed, float *swell,
                          float *out) {
    float force[LIVE_FRAMES], gains[LIVE_MODES];
    memcpy(force, feed->force, sizeof force);
    memcpy(gains, feed->drive->modes, sizeof gains);
    for (int i = 0; i < LIVE_FRAMES; i++)
        force[i] = unless_tiny(force[i]);
    for (int i = 0; i < LIVE_MODES; i++)
        gains[i] = unless_tiny(gains[i]);
    bank->kernels->shape(force, &voice->rise.envelope);
    live_modes_drive(&voice->modes, bank->kernels, gains, force, out);
    for (int i = 0; feed->spectrum && i < LIVE_BANDS; i++) {
        float gain = unless_tiny(feed->drive->bands[i]);
        double power = (double)gain * gain * feed->spectrum[i] * LIVE_FRAMES * voice->rise.block;
        swell[i] += power > LIVE_LEAST * LIVE_LEAST ? (float)power : 0;
    }
}

static void add_cracks(const LiveStrike *strike, float *restrict out) {
    const LiveBlow *blow = &strike->blow;
    for (int i = 0; i < blow->hit_count; i++) {
        int start = blow->hits[i].frame - strike->frame, end = start + LIVE_CRACK_FRAMES;
        for (int frame = start > 0 ? start : 0; frame < end && frame < LIVE_FRAMES; frame++)
            out[frame] += blow->hits[i].strength * blow->crack.samples[frame - start];
    }
}

static void advance_strikes(LiveVoice *voice, float *out) {
    for (int i = voice->strike_count - 1; i >= 0; i--) {
        LiveStrike *strike = &voice->strikes[i];
        add_cracks(strike, out);
        strike->frame += LIVE_FRAMES;
        if (strike->frame > strike->blow.hits[strike->blow.hit_count - 1].frame + LIVE_CRACK_FRAMES)
            *strike = voice->strikes[--voice->strike_count];
    }
}

/* The samples are rounded off too. A lone peak would otherwise make the limiter duck the whole mix. */
static void round_off(float *out, float knee) {
    float room = HEADROOM * knee;
    for (int i = 0; i < LIVE_FRAMES; i++) {
        float excess = fabsf(out[i]) - knee;
        if (excess > 0)
            out[i] = copysignf(knee + room * excess / sqrtf(room * room + excess * excess), out[i]);
    }
}

void live_voice_render(LiveVoice *voice, const LiveBank *bank, const LiveFeed *feeds, int feed_count,
                       float out[LIVE_FRAMES]) {
    memset(out, 0, LIVE_FRAMES * sizeof *out);
    settle(voice, feed_count > 0);
    BandHits hits;
    hits.count = 0;
    float swell[LIVE_BANDS] = {0};
    for (int i = 0; i < voice->strike_count; i++)
        drive_by_strike(voice, bank, &voice->strikes[i], &hits, out);
    for (int i = 0; i < feed_count; i++)
        drive_by_feed(voice, bank, &feeds[i], swell, out);
    live_modes_finish(&voice->modes, bank->kernels, voice->fall.block, voice->floor, out);
    LiveBandForces forces = {hits.items, hits.count, feed_count > 0 ? swell : NULL};
    live_bands_render(&voice->bands, bank->kernels, &bank->noise, forces, voice->fall.block, voice->floor,
                      out);
    float peak = bank->kernels->shape(out, &voice->fall.envelope);
    bool may_crack = voice->strike_count > 0;
    advance_strikes(voice, out);
    if (may_crack || peak > voice->knee)
        round_off(out, voice->knee);
}

float live_voice_level(const LiveVoice *voice) {
    float power = voice->modes.power + voice->bands.power;
    for (int i = 0; i < voice->strike_count; i++)
        power += waiting_power(&voice->strikes[i]);
    return sqrtf(power);
}

bool live_voice_is_silent(const LiveVoice *voice) {
    return voice->strike_count == 0 && voice->modes.ringing_count == 0 && voice->bands.power == 0;
}
