#include "lib/synth/live_level.h"

#include "lib/synth/live_phasor.h"

#define WINDOW LIVE_LOUDNESS_SECONDS

/* Each mode's weighted amplitude, its radians a second, and the rate at which it seems to decay. */
typedef struct Partials {
    float amplitudes[LIVE_MODES], turns[LIVE_MODES], decays[LIVE_MODES];
    int count;
} Partials;

static float high_pass(float hertz, float corner) {
    float ratio = hertz * hertz / (corner * corner);
    return ratio * ratio / (1 + ratio * ratio);
}

float live_loudness_weight(float hertz) {
    return high_pass(hertz, 100) * (1 + LIVE_TREBLE_WEIGHT * high_pass(hertz, LIVE_TREBLE_HERTZ));
}

static void add_partial(Partials *partials, float gain, float hertz, float decay, float seeming_decay) {
    float turn = 2 * PI * hertz, ringing = turn * turn / (turn * turn + decay * decay);
    int at = partials->count++;
    /* A quick decay spreads a low mode up to where it weighs more. */
    partials->amplitudes[at] = gain * sqrtf(ringing * live_loudness_weight(hertz / sqrtf(ringing)));
    partials->turns[at] = turn;
    partials->decays[at] = seeming_decay;
}

/* Returns the energy of their sum. Modes that overlap add by amplitude, and may cancel, so every pair counts.
 */
static float energy_of(Partials *partials) {
    for (int i = partials->count; i % LIVE_LANES; i++)
        partials->decays[i] = 1;
    float sums[LIVE_LANES] = {0}, alone = 0, energy = 0;
    for (int i = 0; i < partials->count; i++) {
        float amplitude = partials->amplitudes[i], turn = partials->turns[i], decay = partials->decays[i];
        alone += amplitude * amplitude / (4 * decay);
        /* A pair within one vector is met from both sides, and any other only from its lower side. */
        for (int from = i - i % LIVE_LANES; from < partials->count; from += LIVE_LANES) {
            float weight = from > i ? 2 * amplitude : amplitude;
            for (int lane = 0; lane < LIVE_LANES; lane++) {
                float apart = turn - partials->turns[from + lane],
                      both = decay + partials->decays[from + lane];
                sums[lane] +=
                    weight * partials->amplitudes[from + lane] * both / (both * both + apart * apart);
            }
        }
    }
    for (int lane = 0; lane < LIVE_LANES; lane++)
        energy += sums[lane] / 2;
    return maxf(energy, 0.01F * alone);
}

/* Returns the decay that gives as much energy for ever as this one does within the window. */
static float windowed(float decay) {
    return decay * WINDOW > 3 ? decay : decay / -expm1f(-2 * decay * WINDOW);
}

/* Returns how many times the energy of one hit a burst gives a mode: each hit meets the ring of those before.
 */
static float burst_gain(const LiveBlow *blow, float hertz, float decay) {
    float real = blow->hits[0].strength, imaginary = 0, gain = real * real;
    for (int i = 1; i < blow->hit_count; i++) {
        float gap = (float)(blow->hits[i].frame - blow->hits[i - 1].frame) / LIVE_RATE;
        float left = expf(-minf(decay * gap, 8)), angle = 2 * PI * hertz * gap,
              strength = blow->hits[i].strength;
        float cosine = left * cosf(angle), sine = left * sinf(angle),
              turned = real * cosine - imaginary * sine;
        imaginary = real * sine + imaginary * cosine;
        gain += strength * (strength + 2 * turned);
        real = turned + strength;
    }
    return maxf(gain, 0);
}

static float burst_energy(const LiveBlow *blow) {
    float energy = 0;
    for (int i = 0; i < blow->hit_count; i++)
        energy += blow->hits[i].strength * blow->hits[i].strength;
    return energy;
}

float live_blow_power(const LiveBody *body, const LiveBlow *blow, Support support) {
    support = live_support_limited(support);
    LiveTuning tuning = live_tuning_submerged(&body->tuning, support.submerged);
    Partials partials = {0};
    for (int i = 0; i < tuning.count; i++) {
        float decay = tuning.decays[i] + support.damping, gain = blow->drive.modes[i];
        if (gain != 0)
            add_partial(&partials, gain * sqrtf(burst_gain(blow, tuning.hertz[i], decay)), tuning.hertz[i],
                        decay, windowed(decay));
    }
    float noise = 0;
    for (int i = 0; i < LIVE_BANDS; i++) {
        float decay = tuning.band_decays[i] + support.damping, attack = live_band_attack(i);
        float seconds = 0.5F / windowed(decay) - 2 / (2 * decay + attack) + 0.5F / (decay + attack);
        noise +=
            blow->drive.bands[i] * blow->drive.bands[i] * live_loudness_weight(live_band_hertz(i)) * seconds;
    }
    return (energy_of(&partials) + noise * burst_energy(blow)) / WINDOW;
}

float live_steady_power(const LiveBody *body, const LiveDrive *drive, Support support,
                        const float spectrum[LIVE_BANDS]) {
    support = live_support_limited(support);
    LiveTuning tuning = live_tuning_submerged(&body->tuning, support.submerged);
    Partials partials = {0};
    for (int i = 0; i < tuning.count; i++) {
        float decay = tuning.decays[i] + support.damping, hertz = tuning.hertz[i];
        if (drive->modes[i] != 0)
            add_partial(&partials, drive->modes[i] * sqrtf(live_band_value(spectrum, hertz)), hertz, decay,
                        decay);
    }
    float energy = energy_of(&partials);
    for (int i = 0; i < LIVE_BANDS; i++)
        energy += drive->bands[i] * drive->bands[i] * spectrum[i] * live_loudness_weight(live_band_hertz(i)) /
                  (2 * (tuning.band_decays[i] + support.damping));
    return energy * LIVE_RATE;
}
