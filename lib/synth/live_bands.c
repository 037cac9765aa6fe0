#include "lib/synth/live_bands.h"

/* A band hops before it has read its whole loop, so it never repeats. */
enum { SOONEST_HOP = 30, LATEST_HOP = LIVE_NOISE_FRAMES / LIVE_FRAMES };

#define RAMP(frame) ((float)(frame) / LIVE_FRAMES)

static const LiveEnvelope RISE = {
    {RAMP(0), RAMP(1), RAMP(2), RAMP(3), RAMP(4), RAMP(5), RAMP(6), RAMP(7)}, 1, RAMP(LIVE_LANES)};

typedef struct Taps {
    LiveTap items[3 * LIVE_BANDS + LIVE_GROUP];
    int count;
} Taps;

void live_bands_tune(LiveBands *bands, const LiveTuning *tuning) {
    for (int i = 0; i < LIVE_BANDS; i++) {
        bands->bands[i].slow = live_fall(tuning->band_decays[i]);
        bands->bands[i].quick = live_fall(tuning->band_decays[i] + live_band_attack(i));
    }
}

static void tap(Taps *taps, const float *noise, const LiveEnvelope *envelope, float amplitude) {
    if (amplitude != 0)
        taps->items[taps->count++] = (LiveTap){noise, envelope, amplitude};
}

static void play(Taps *taps, const LiveKernels *kernels, float *out, int frames) {
    while (taps->count % LIVE_GROUP)
        taps->items[taps->count++] = (LiveTap){taps->items[0].noise, &RISE, 0};
    kernels->noise(out, frames, taps->items, taps->count);
}

static void render_span(LiveBands *bands, const LiveKernels *kernels, const LiveNoise *noise, int from,
                        int to, float *out) {
    Taps taps;
    taps.count = 0;
    bool is_whole = to - from == LIVE_FRAMES;
    for (int i = 0; i < LIVE_BANDS; i++) {
        LiveBand *band = &bands->bands[i];
        if (band->amplitude == 0)
            continue;
        const float *loop = noise->loops[i] + from;
        tap(&taps, loop + band->place, &band->slow.envelope, band->amplitude);
        tap(&taps, loop + band->place, &band->quick.envelope, -band->lag);
        tap(&taps, loop + band->ghost_place, &band->quick.envelope, band->ghost);
        float quick = is_whole ? band->quick.block : live_fall_at(&band->quick, to - from);
        band->amplitude *= is_whole ? band->slow.block : live_fall_at(&band->slow, to - from);
        band->lag *= quick;
        band->ghost *= quick;
    }
    play(&taps, kernels, out + from, to - from);
}

static void hop(LiveBand *band, Random *random) {
    band->ghost = band->amplitude - band->lag;
    band->ghost_place = band->place;
    band->lag = band->amplitude;
    band->place = (int)random_below(random, LIVE_NOISE_FRAMES / LIVE_LANES) * LIVE_LANES;
    band->blocks_to_hop = SOONEST_HOP + (int)random_below(random, LATEST_HOP - SOONEST_HOP);
}

/* Noise adds by power. Returns how much the amplitude grew. */
static float add_power(LiveBand *band, Random *random, float power) {
    if (power < LIVE_LEAST * LIVE_LEAST)
        return 0;
    if (band->amplitude == 0)
        hop(band, random);
    float before = band->amplitude;
    band->amplitude = sqrtf(before * before + power);
    return band->amplitude - before;
}

static void strike(LiveBands *bands, const LiveBandHit *hit) {
    for (int i = 0; i < LIVE_BANDS; i++) {
        Random random = {hit->seed + (uint64_t)i};
        float amplitude = hit->strength * hit->gains[i];
        float growth = add_power(&bands->bands[i], &random, amplitude * amplitude);
        bands->bands[i].lag += growth;
    }
}

/* The growth is spread over the block, or the bands would buzz at the rate of blocks. */
static void swell(LiveBands *bands, const LiveKernels *kernels, const LiveNoise *noise, const float *powers,
                  float *out) {
    Taps taps;
    taps.count = 0;
    for (int i = 0; i < LIVE_BANDS; i++) {
        LiveBand *band = &bands->bands[i];
        float growth = add_power(band, &bands->random, powers[i] * band->slow.block);
        tap(&taps, noise->loops[i] + band->place, &RISE, growth);
    }
    play(&taps, kernels, out, LIVE_FRAMES);
}

static float above(float amplitude, float floor) {
    return amplitude > floor ? amplitude : 0;
}

static void advance(LiveBands *bands, float fall, float floor) {
    bands->power = 0;
    for (int i = 0; i < LIVE_BANDS; i++) {
        LiveBand *band = &bands->bands[i];
        if (band->amplitude == 0)
            continue;
        band->amplitude = above(band->amplitude * fall, floor);
        /* What is 60 dB under the band's own noise is masked by it. */
        float masked = band->amplitude > 0 ? 1e-3F * band->amplitude : INFINITY;
        band->lag = above(band->lag * fall, masked);
        band->ghost = above(band->ghost * fall, masked);
        band->place = (band->place + LIVE_FRAMES) % LIVE_NOISE_FRAMES;
        band->ghost_place = (band->ghost_place + LIVE_FRAMES) % LIVE_NOISE_FRAMES;
        if (--band->blocks_to_hop <= 0)
            hop(band, &bands->random);
        bands->power += band->amplitude * band->amplitude;
    }
}

void live_bands_render(LiveBands *bands, const LiveKernels *kernels, const LiveNoise *noise,
                       LiveBandForces forces, float fall, float floor, float out[LIVE_FRAMES]) {
    if (bands->power == 0 && forces.hit_count == 0 && !forces.swell)
        return;
    int done = 0;
    for (int i = 0; i < forces.hit_count; i++) {
        int frame = forces.hits[i].frame / LIVE_LANES * LIVE_LANES;
        if (frame > done)
            render_span(bands, kernels, noise, done, frame, out);
        done = frame;
        strike(bands, &forces.hits[i]);
    }
    render_span(bands, kernels, noise, done, LIVE_FRAMES, out);
    if (forces.swell)
        swell(bands, kernels, noise, forces.swell, out);
    advance(bands, fall, forces.swell ? LIVE_LEAST : floor);
}
