#include "lib/synth/synth.h"

#include "lib/synth/force.h"
#include "lib/synth/master.h"
#include "lib/synth/measure.h"
#include "lib/synth/modes.h"
#include "lib/synth/noise_grains.h"

#include <math.h>

enum { BUFFER_COUNT = 7 };

/* Silence before the first touch, in which a lossy codec's pre-echo can build up from zero. */
#define LEAD_IN_MILLISECONDS 4.0f

/* How fast the point of contact moves over the body: heel and toe land on different spots. */
#define CONTACT_DRIFT_HERTZ 9.0f

typedef struct Buffers {
    Contact contact;
    Signal effort; /* the energy of the forces, before any softening */
    Signal activity, layer, mix;
} Buffers;

static Signal shape_of(const Recipe *recipe) {
    Signal shape = {.rate = roundf(recipe->rate.low), .loop = recipe->loop.low > 0};
    shape.count = signal_samples_in(shape, recipe->length.high);
    return shape;
}

size_t synth_workspace_size(const Recipe *recipe) {
    return BUFFER_COUNT * (size_t)shape_of(recipe).count;
}

double synth_most_work(const Recipe *recipe) {
    double work = 0;
    for (int i = 0; i < recipe->layer_count; i++)
        if (recipe->layers[i].level.high > LAYER_OFF)
            work += layer_most_work(&recipe->layers[i], shape_of(recipe));
    return work;
}

static Buffers carve(const Recipe *recipe, float *workspace) {
    Buffers all;
    Signal *each[BUFFER_COUNT] = {&all.contact.force,
                                  &all.contact.along,
                                  &all.contact.across,
                                  &all.effort,
                                  &all.activity,
                                  &all.layer,
                                  &all.mix};
    for (int i = 0; i < BUFFER_COUNT; i++) {
        *each[i] = shape_of(recipe);
        each[i]->samples = workspace + (size_t)i * (size_t)each[i]->count;
        signal_clear(*each[i]);
    }
    return all;
}

/* A force's level sets its whole energy, whether that comes in one blow or in a thousand asperities. */
static void apply_force(const Recipe *recipe, const Layer *layer, Random *random, const Buffers *buffers) {
    Signal touches = buffers->layer;
    if (layer->kind == LAYER_HIT)
        force_hit(layer, random, touches);
    else if (layer->kind == LAYER_RUB)
        force_rub(layer, random, touches);
    else
        force_creak(layer, random, touches);

    float energy = 1e-12f;
    for (int i = 0; i < touches.count; i++)
        energy += touches.samples[i] * touches.samples[i];
    signal_scale(touches, gain_from_decibels(chance_in(random, layer->level)) / sqrtf(energy));
    int lead_in = signal_samples_in(touches, LEAD_IN_MILLISECONDS);
    for (int i = 0; i < touches.count; i++)
        signal_add_at(buffers->effort, i + lead_in, touches.samples[i] * touches.samples[i]);

    /* The two sides are springs in series, and a contact lasts as the root of its compliance. */
    float own = chance_in(random, recipe->contact);
    own *= chance_in(random, recipe->yield);
    force_soften(touches, hypotf(own, chance_in(random, layer->contact)));
    for (int i = 0; i < touches.count; i++)
        signal_add_at(buffers->contact.force, i + lead_in, touches.samples[i]);
}

static void place_contact(const Contact *contact, Random *random) {
    Wander place;
    wander_start(&place, random, contact->force, CONTACT_DRIFT_HERTZ);
    for (int i = 0; i < contact->force.count; i++) {
        float angle = 1.5f * wander_at(&place, i);
        contact->along.samples[i] = contact->force.samples[i] * cosf(angle);
        contact->across.samples[i] = contact->force.samples[i] * sinf(angle);
    }
}

/* A response's level sets its loudness, so that changing its pitch or decay leaves the balance alone. */
static void add_response(const Recipe *recipe, const Layer *layer, Random *random, const Buffers *buffers) {
    float level = chance_in(random, layer->level);
    if (layer->kind == LAYER_MODES) {
        modes_render(recipe, layer, &buffers->contact, random, buffers->layer);
    } else {
        level += chance_in(random, recipe->texture);
        layer_follow_activity(layer, buffers->effort, random, buffers->activity);
        if (layer->kind == LAYER_NOISE)
            layer_add_noise(layer, buffers->activity, random, buffers->layer);
        else if (layer->kind == LAYER_GRAINS)
            layer_add_grains(layer, buffers->activity, random, buffers->layer);
        else
            layer_add_bubbles(layer, buffers->activity, random, buffers->layer);
    }
    float loudness = measure_loudness(buffers->layer);
    if (loudness > MEASURE_SILENCE)
        signal_mix(buffers->mix, buffers->layer, gain_from_decibels(level - loudness));
}

/* Each layer draws from a stream of its own, so that editing one leaves the others as they were. */
static void run_layers(const Recipe *recipe, uint64_t seed, bool forces, const Buffers *buffers) {
    for (int i = 0; i < recipe->layer_count; i++) {
        const Layer *layer = &recipe->layers[i];
        if (layer_is_force(layer) != forces || layer->level.high <= LAYER_OFF)
            continue;
        Random random = {chance_seed(seed, layer->label)};
        signal_clear(buffers->layer);
        (forces ? apply_force : add_response)(recipe, layer, &random, buffers);
    }
}

Signal synth_render(const Recipe *recipe, uint64_t seed, float *workspace) {
    Buffers buffers = carve(recipe, workspace);
    Random random = {seed};
    run_layers(recipe, seed, true, &buffers);
    place_contact(&buffers.contact, &random);
    run_layers(recipe, seed, false, &buffers);
    return master(buffers.mix, chance_in(&random, recipe->loudness));
}
