#include "lib/synth/modes.h"

#include <math.h>

typedef struct Mode {
    double hertz;
    double decay; /* of the amplitude, a second */
    double gain, gain_along, gain_across;
} Mode;

static void ring(const Mode *mode, const Contact *contact, Signal out) {
    double angle = 2 * SYNTH_PI * mode->hertz / out.rate;
    double radius = exp(-mode->decay / out.rate);
    double first = 2 * radius * cos(angle), second = radius * radius, scale = sin(angle);
    double last = 0, before_last = 0;
    for (int pass = signal_passes(out); pass > 0; pass--) {
        for (int i = 0; i < out.count; i++) {
            double drive = mode->gain * contact->force.samples[i] +
                           mode->gain_along * contact->along.samples[i] +
                           mode->gain_across * contact->across.samples[i] + SYNTH_DENORMAL_GUARD;
            double next = scale * drive - second * before_last + first * last;
            before_last = last;
            last = next;
            if (pass == 1)
                out.samples[i] += (float)next;
        }
    }
}

/* Bending modes are evenly spaced in the square root of frequency. `place` runs from 0 to 1. */
static float bending_hertz(Span band, float place) {
    float root = sqrtf(band.low) + place * (sqrtf(band.high) - sqrtf(band.low));
    return root * root;
}

void modes_render(const Recipe *recipe, const Layer *layer, const Contact *contact, Random *random,
                  Signal out) {
    Random body = {chance_seed(recipe->body_seed, layer->label)};
    int count = chance_whole(&body, layer->count);
    float detune = chance_in(random, recipe->detune);
    float peak = chance_in(random, layer->peak);
    float rise = chance_in(random, layer->rise), fall = chance_in(random, layer->fall);
    float held = chance_in(random, recipe->damping);
    for (int i = 0; i < count; i++) {
        float offset = i == 0 ? 0 : chance_in(&body, (Span){-0.45f, 0.45f});
        float hertz = bending_hertz(layer->band, ((float)i + offset) / fmaxf((float)count - 1, 1));
        float octaves = log2f(hertz / peak);
        float decay = (float)SYNTH_PI * hertz * chance_in(&body, layer->loss);
        decay += chance_in(&body, layer->damping) + held;
        /* Scaled so that `rise` and `fall` shape the energy in each octave, however many modes share the
         * octave and however long they ring. */
        float gain = gain_from_decibels(octaves < 0 ? rise * octaves : -fall * octaves);
        gain *= sqrtf(decay / sqrtf(hertz)) * chance_strength(&body, chance_in(&body, layer->spread));
        float node = chance_in(random, (Span){0, 2 * (float)SYNTH_PI});
        Mode mode = {hertz * detune * (1 + 0.004f * chance_bell(random)), decay, gain,
                     0.5f * gain * cosf(node), 0.5f * gain * sinf(node)};
        if (mode.hertz < 0.47 * out.rate)
            ring(&mode, contact, out);
    }
}
