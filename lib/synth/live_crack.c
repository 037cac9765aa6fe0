/* A crack is a few clicks in each octave, which thin out as the contact settles. It is over too soon to have
 * a pitch. The bands of noise swell and fade too slowly for that: a piece of them has chance partials. */
#include "lib/synth/live_crack.h"

#include "lib/synth/live_filter.h"
#include "lib/synth/live_level.h"

enum { SLOWEST_CLICK = 160 }; /* A click of so many frames fills LIVE_CRACK_BAND and the next. */

#define CLICK_MEAN_SQUARE 0.03694F
#define CRUSH_FRAMES 25.0F /* the time constant of the energy */

/* The air follows the rate of change of the force: a push and then a pull. */
static void add_click(float *out, int frames, float gain) {
    float step = 2 / (float)frames;
    for (int i = 0; i < frames; i++) {
        float at = 1 - step * (float)i;
        out[i] += gain * at * (1 - at * at) * (1 - at * at);
    }
}

/* The clicks of one octave follow each other, so their energies add. Only the first has the given sign. */
static void add_octave(LiveCrack *crack, int frames, float energy, bool is_push, Random *random) {
    float fall = expf(-(float)frames / CRUSH_FRAMES), share = 1 - fall;
    for (int start = 0; start + frames <= LIVE_CRACK_FRAMES; start += frames, share *= fall) {
        float gain = sqrtf(share * energy * LIVE_RATE / (CLICK_MEAN_SQUARE * (float)frames));
        if (gain < LIVE_LEAST)
            return;
        add_click(crack->samples + start, frames, is_push ? gain : -gain);
        is_push = random_below(random, 2);
    }
}

/* Where two octaves meet, the lower is half a cycle late. So their signs alternate, or they would cancel. */
void live_crack_design(LiveCrack *crack, const float energies[LIVE_BANDS], Random *random) {
    *crack = (LiveCrack){0};
    bool is_push = random_below(random, 2);
    for (int band = LIVE_CRACK_BAND, frames = SLOWEST_CLICK; band < LIVE_BANDS; band += 2, frames /= 2) {
        add_octave(crack, frames, energies[band] + energies[band + 1], is_push, random);
        is_push = !is_push;
    }
}

/* Returns the sum of the products of the samples with those that come `lag` frames later. */
static float correlation(const float *samples, int lag) {
    float sum = 0;
    for (int i = lag; i < LIVE_CRACK_FRAMES; i++)
        sum += samples[i] * samples[i - lag];
    return sum;
}

/* The filter is kept astir, so that its tail does not reach the denormal numbers. */
float live_crack_power(const LiveBlow *blow) {
    const float *samples = blow->crack.samples;
    float treble[LIVE_CRACK_FRAMES], energy = 0;
    LiveCutoff cutoff = live_cutoff(live_tangent(LIVE_TREBLE_HERTZ), LIVE_BUTTERWORTH);
    LiveFilter filter = {0};
    for (int i = 0; i < LIVE_CRACK_FRAMES; i++)
        treble[i] = live_filter_step(&filter, cutoff, samples[i] + (i % 2 ? LIVE_LEAST : -LIVE_LEAST)).high;
    float alone = correlation(samples, 0) + LIVE_TREBLE_WEIGHT * correlation(treble, 0);
    for (const LiveHit *hit = blow->hits; hit < blow->hits + blow->hit_count; hit++) {
        energy += hit->strength * hit->strength * alone;
        for (const LiveHit *earlier = blow->hits; earlier < hit; earlier++) {
            int lag = hit->frame - earlier->frame;
            energy += 2 * hit->strength * earlier->strength *
                      (correlation(samples, lag) + LIVE_TREBLE_WEIGHT * correlation(treble, lag));
        }
    }
    return maxf(energy, 0) / (LIVE_RATE * LIVE_LOUDNESS_SECONDS);
}

float live_crack_peak(const LiveCrack *crack) {
    float peak = 0;
    for (int i = 0; i < LIVE_CRACK_FRAMES; i++)
        peak = maxf(peak, fabsf(crack->samples[i]));
    return peak;
}
