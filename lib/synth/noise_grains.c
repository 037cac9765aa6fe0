#include "lib/synth/noise_grains.h"

#include "lib/synth/measure.h"

#include <math.h>

/* Below this activity nothing more is stirred, so that no stray grain keeps a sound from ending. */
#define STILL 1e-3f

void layer_follow_activity(const Layer *layer, Signal effort, Random *random, Signal activity) {
    signal_clear(activity);
    int delay = signal_samples_in(effort, chance_in(random, layer->at));
    for (int i = 0; i < effort.count; i++)
        signal_add_at(activity, i + delay, effort.samples[i]);
    float attack = chance_in(random, layer->attack);
    signal_smooth(activity, attack / 2);
    signal_smooth(activity, attack / 2);
    signal_smooth(activity, chance_in(random, layer->release));
    signal_scale(activity, 1 / fmaxf(measure_peak(activity), 1e-12f));

    Wander swell;
    wander_start(&swell, random, activity, chance_in(random, layer->pace));
    float flutter = chance_in(random, layer->flutter);
    for (int i = 0; i < activity.count; i++)
        activity.samples[i] *= gain_from_decibels(2 * flutter * wander_at(&swell, i));
}

void layer_add_noise(const Layer *layer, Signal activity, Random *random, Signal out) {
    float sweep = chance_in(random, layer->sweep);
    Filter floor = {0}, ceiling = {0};
    filter_tune(&floor, layer->band.low, out.rate);
    Random start = *random;
    for (int pass = signal_passes(out); pass > 0; pass--) {
        *random = start;
        for (int i = 0; i < out.count; i++) {
            float power = activity.samples[i];
            float top = layer->band.high * powf(fminf(power, 1), sweep);
            filter_tune(&ceiling, fmaxf(top, layer->band.low), out.rate);
            float rush = filter_step(&floor, sqrtf(power) * chance_bell(random)).high;
            rush = filter_step(&ceiling, rush).low;
            if (pass == 1)
                out.samples[i] += rush;
        }
    }
}

/* A damped sine whose pitch climbs by `climb` times itself a second. */
typedef struct Ping {
    float hertz, decay, climb, gain;
} Ping;

/* Samples, for 60 dB of decay. */
static int ping_length(Signal out, float decay) {
    return (int)fminf(7 / decay * out.rate, (float)out.count);
}

static void add_ping(Signal out, int start, Ping ping) {
    int count = ping_length(out, ping.decay);
    double step = 2 * SYNTH_PI * ping.hertz / out.rate;
    double step_growth = step * ping.climb / out.rate;
    double keep = exp(-(double)ping.decay / out.rate);
    double phase = 0, gain = ping.gain;
    for (int i = 0; i < count && step < 0.94 * SYNTH_PI; i++) {
        signal_add_at(out, start + i, (float)(gain * sin(phase)));
        phase += step;
        step += step_growth;
        gain *= keep;
    }
}

/* The strength of a grain or bubble that starts at this sample, or 0 if none does. As activity dies down they
 * come both more seldom and more weakly. */
static float stir(const Layer *layer, float per_second, Signal activity, int sample, Random *random) {
    float power = activity.samples[sample];
    if (power < STILL || random_between(random, 0, 1) * activity.rate >= per_second * sqrtf(power))
        return 0;
    return sqrtf(sqrtf(power)) * chance_strength(random, chance_in(random, layer->spread));
}

/* One small hard thing, which rings at the same pitches each time that it bounces. */
static void add_grain(const Layer *layer, int start, float strength, Random *random, Signal out) {
    float hertz = chance_pitch(random, layer->band);
    int touches = chance_whole(random, layer->count);
    float gap = chance_in(random, layer->gap), bounce = chance_in(random, layer->bounce);
    for (int left = chance_whole(random, layer->partials); left > 0; left--) {
        float decay = (float)SYNTH_PI * hertz * chance_in(random, layer->loss);
        decay += chance_in(random, layer->damping);
        float at = 0, share = 1;
        for (int touch = 0; touch < touches; touch++) {
            float gain = strength * share * sqrtf(decay) * chance_strength(random, 2);
            add_ping(out, start + signal_samples_in(out, at), (Ping){hertz, decay, 0, gain});
            at += gap * share;
            share *= fminf(bounce, 1);
        }
        hertz *= chance_in(random, (Span){1.2f, 1.9f});
        strength *= 0.75f;
    }
}

void layer_add_grains(const Layer *layer, Signal activity, Random *random, Signal out) {
    float per_second = chance_in(random, layer->rate);
    for (int i = 0; i < out.count; i++) {
        float strength = stir(layer, per_second, activity, i, random);
        if (strength != 0)
            add_grain(layer, i, strength, random, out);
    }
}

/* In water, from its losses to heat and to radiation. */
static float bubble_decay(float hertz) {
    return (0.043f + 0.0014f * sqrtf(hertz)) * hertz;
}

/* A bubble rings at Minnaert's frequency, 3 Hz m over its radius, and rises in pitch as it
 * nears the surface. */
void layer_add_bubbles(const Layer *layer, Signal activity, Random *random, Signal out) {
    float per_second = chance_in(random, layer->rate);
    for (int i = 0; i < out.count; i++) {
        float strength = stir(layer, per_second, activity, i, random);
        if (strength == 0)
            continue;
        float hertz = chance_pitch(random, layer->band);
        float decay = bubble_decay(hertz) * chance_in(random, layer->viscosity);
        float climb = decay * chance_in(random, layer->sweep);
        add_ping(out, i, (Ping){hertz, decay, climb, strength * sqrtf(sqrtf(decay))});
    }
}

double layer_most_work(const Layer *layer, Signal out) {
    double starts = (double)layer->rate.high * out.count / out.rate;
    if (layer->kind == LAYER_BUBBLES)
        return starts * ping_length(out, bubble_decay(layer->band.low) * layer->viscosity.low);
    if (layer->kind != LAYER_GRAINS)
        return 0;
    return starts * layer->partials.high * layer->count.high *
           ping_length(out, (float)SYNTH_PI * layer->band.low * layer->loss.low + layer->damping.low);
}
