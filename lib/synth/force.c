#include "lib/synth/force.h"

#include <math.h>

/* Rough faces meet in many small contacts while they settle. These roughen the force without adding to its
 * sum, so their slow part is taken out: left in, it would cancel the blow's bass in some variants. */
static void add_crush(Signal touches, int start, int decay_samples, float strength, Random *random) {
    if (decay_samples < 1)
        return;
    float scale = strength * sqrtf(2 / (float)decay_samples);
    Filter filter = {0};
    filter_tune(&filter, touches.rate / (float)decay_samples, touches.rate);
    for (int i = 1; i < 6 * decay_samples; i++) {
        float contact = scale * expf(-(float)i / (float)decay_samples) * chance_bell(random);
        signal_add_at(touches, start + i, filter_step(&filter, contact).high);
    }
}

void force_hit(const Layer *layer, Random *random, Signal touches) {
    float at = chance_in(random, layer->at);
    float strength = 1;
    for (int left = chance_whole(random, layer->count); left > 0; left--) {
        int start = signal_samples_in(touches, at);
        signal_add_at(touches, start, strength);
        add_crush(touches, start, signal_samples_in(touches, chance_in(random, layer->crush)), strength,
                  random);
        /* A weaker rebound flies for less time. */
        at += chance_in(random, layer->gap) * sqrtf(strength);
        strength = fminf(strength * chance_in(random, layer->bounce), 2);
    }
}

/* The stretch of time that a rub or a creak lasts, and how hard it presses meanwhile. */
typedef struct Stroke {
    int start, count;
    bool endless;
    float flutter;
    Wander swell;
} Stroke;

static void stroke_start(Stroke *stroke, const Layer *layer, Random *random, Signal touches) {
    stroke->endless = touches.loop;
    stroke->start = signal_samples_in(touches, chance_in(random, layer->at));
    stroke->count =
        touches.loop ? touches.count : signal_samples_in(touches, chance_in(random, layer->length));
    stroke->flutter = chance_in(random, layer->flutter);
    wander_start(&stroke->swell, random, touches, chance_in(random, layer->pace));
}

static float stroke_pressure(const Stroke *stroke, int sample) {
    /* It is already pressing as it starts, so that even a slow creak is heard at once. */
    float progress = lerpf(0.03f, 0.999f, (float)sample / (float)stroke->count);
    float arch = stroke->endless ? 1 : sqrtf(sinf((float)SYNTH_PI * progress));
    return arch * gain_from_decibels(stroke->flutter * wander_at(&stroke->swell, sample));
}

void force_rub(const Layer *layer, Random *random, Signal touches) {
    Stroke stroke;
    stroke_start(&stroke, layer, random, touches);
    float likelihood = chance_in(random, layer->rate) / touches.rate;
    float spread = chance_in(random, layer->spread);
    /* No body is quite round, so a rolling one presses harder once in each turn. */
    float turn = 2 * (float)SYNTH_PI * (float)chance_whole(random, layer->turns) / (float)touches.count;
    for (int i = 0; i < stroke.count; i++) {
        if (random_between(random, 0, 1) >= likelihood)
            continue;
        float pressure = stroke_pressure(&stroke, i) * (1 + 0.25f * sinf(turn * (float)i));
        signal_add_at(touches, stroke.start + i, pressure * chance_strength(random, spread));
    }
}

void force_creak(const Layer *layer, Random *random, Signal touches) {
    Stroke stroke;
    stroke_start(&stroke, layer, random, touches);
    Wander drift;
    wander_start(&drift, random, touches, chance_in(random, layer->pace) / 2);
    float jitter = chance_in(random, layer->jitter);
    float spread = chance_in(random, layer->spread);
    for (double at = 0; at < stroke.count;) {
        int sample = (int)at;
        float strength = stroke_pressure(&stroke, sample) * fabsf(chance_strength(random, spread));
        /* Sharing a slip between two samples keeps a fast creak's pitch from stepping. */
        float late = (float)(at - sample);
        signal_add_at(touches, stroke.start + sample, strength * (1 - late));
        signal_add_at(touches, stroke.start + sample + 1, strength * late);
        float height = 0.5f + wander_at(&drift, sample) / 3.4f;
        float slips = layer->rate.low * powf(layer->rate.high / layer->rate.low, height);
        at += fmax(touches.rate / slips * expf(jitter * chance_bell(random)), 1);
    }
}

/* Two poles give a pulse that rises fast and lets go slowly. A half sine, the textbook shape, has gaps in its
 * spectrum that would silence some modes altogether. */
void force_soften(Signal touches, float milliseconds) {
    signal_smooth(touches, milliseconds / 5);
    signal_smooth(touches, milliseconds / 5);
}
