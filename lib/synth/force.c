#include "lib/synth/force.h"

#include <math.h>

/* Rough faces meet in many small contacts while they settle. These roughen the force without adding to its
 * sum, so their slow part is taken out: left in, it would cancel the blow's bass in some variants. */
static void add_crush(Signal impulses, int start, int decay_samples, float strength, Random *random) {
    if (decay_samples < 1)
        return;
    float scale = strength * sqrtf(2 / (float)decay_samples);
    Filter filter = {0};
    filter_tune(&filter, impulses.rate / (float)decay_samples, impulses.rate);
    for (int i = 1; i < 6 * decay_samples; i++) {
        float contact = scale * expf(-(float)i / (float)decay_samples) * random_normal(random);
        signal_add_at(impulses, start + i, filter_step(&filter, contact).high);
    }
}

void force_hit(const SynthLayer *layer, Random *random, Signal impulses) {
    float at = random_in_range(random, layer->at);
    float strength = 1;
    for (int left = random_int_in_range(random, layer->count); left > 0; left--) {
        int start = signal_samples_in(impulses, at);
        signal_add_at(impulses, start, strength);
        add_crush(impulses, start, signal_samples_in(impulses, random_in_range(random, layer->crush)),
                  strength, random);
        /* A weaker rebound flies for less time. */
        at += random_in_range(random, layer->gap) * sqrtf(strength);
        strength = fminf(strength * random_in_range(random, layer->bounce), 2);
    }
}

/* The envelope gives the time for which a rub or a creak lasts, and how hard it presses meanwhile. */
typedef struct Envelope {
    int start, count;
    bool endless;
    float flutter;
    SmoothNoise swell;
} Envelope;

static void envelope_start(Envelope *envelope, const SynthLayer *layer, Random *random, Signal impulses) {
    envelope->endless = impulses.loop;
    envelope->start = signal_samples_in(impulses, random_in_range(random, layer->at));
    envelope->count =
        impulses.loop ? impulses.count : signal_samples_in(impulses, random_in_range(random, layer->length));
    envelope->flutter = random_in_range(random, layer->flutter);
    smooth_noise_start(&envelope->swell, random, impulses, random_in_range(random, layer->pace));
}

static float envelope_pressure(const Envelope *envelope, int sample) {
    /* It is already pressing as it starts, so that even a slow creak is heard at once. */
    float progress = lerpf(0.03f, 0.999f, (float)sample / (float)envelope->count);
    float arch = envelope->endless ? 1 : sqrtf(sinf((float)SYNTH_PI * progress));
    return arch * gain_from_decibels(envelope->flutter * smooth_noise_at(&envelope->swell, sample));
}

void force_rub(const SynthLayer *layer, Random *random, Signal impulses) {
    Envelope envelope;
    envelope_start(&envelope, layer, random, impulses);
    float likelihood = random_in_range(random, layer->rate) / impulses.rate;
    float spread = random_in_range(random, layer->spread);
    /* No body is quite round, so a rolling one presses harder once in each turn. */
    float turn =
        2 * (float)SYNTH_PI * (float)random_int_in_range(random, layer->turns) / (float)impulses.count;
    for (int i = 0; i < envelope.count; i++) {
        if (random_between(random, 0, 1) >= likelihood)
            continue;
        float pressure = envelope_pressure(&envelope, i) * (1 + 0.25f * sinf(turn * (float)i));
        signal_add_at(impulses, envelope.start + i, pressure * random_gain(random, spread));
    }
}

void force_creak(const SynthLayer *layer, Random *random, Signal impulses) {
    Envelope envelope;
    envelope_start(&envelope, layer, random, impulses);
    SmoothNoise drift;
    smooth_noise_start(&drift, random, impulses, random_in_range(random, layer->pace) / 2);
    float jitter = random_in_range(random, layer->jitter);
    float spread = random_in_range(random, layer->spread);
    for (double at = 0; at < envelope.count;) {
        int sample = (int)at;
        float strength = envelope_pressure(&envelope, sample) * fabsf(random_gain(random, spread));
        /* Sharing a slip between two samples keeps a fast creak's pitch from stepping. */
        float late = (float)(at - sample);
        signal_add_at(impulses, envelope.start + sample, strength * (1 - late));
        signal_add_at(impulses, envelope.start + sample + 1, strength * late);
        float height = 0.5f + smooth_noise_at(&drift, sample) / 3.4f;
        float slips = layer->rate.low * powf(layer->rate.high / layer->rate.low, height);
        at += fmax(impulses.rate / slips * expf(jitter * random_normal(random)), 1);
    }
}

/* Two poles give a pulse that rises fast and lets go slowly. A half sine, the textbook shape, has gaps in its
 * spectrum that would silence some modes altogether. */
void force_soften(Signal impulses, float milliseconds) {
    signal_smooth(impulses, milliseconds / 5);
    signal_smooth(impulses, milliseconds / 5);
}
