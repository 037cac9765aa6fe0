#include "lib/synth/live_object.h"

#include <string.h>

#define USUAL_SIZE 14.0F /* units. A material's `thud` is that of a body so long, or of the ground. */
#define THUD_DECAY 30.0F /* a second, at 200 Hz */
#define LOWEST_HERTZ 60.0F
#define HIGHEST_HERTZ 14000.0F

float live_thud_gain(float hertz, int band) {
    float ratio = live_band_hertz(band) / hertz, square = ratio * ratio;
    return 2 * ratio * sqrtf(ratio) / (1 + square * sqrtf(ratio) * (1 + square / 400));
}

static void make_dull(LiveBody *body, float thud) {
    body->tuning.count = body->form.count = 0;
    memset(body->gains, 0, sizeof body->gains);
    memset(body->click_energies, 0, sizeof body->click_energies);
    memset(body->brief_shares, 0, sizeof body->brief_shares);
    for (int i = 0; i < LIVE_BANDS; i++) {
        body->band_gains[i] = live_thud_gain(thud, i);
        body->tuning.band_decays[i] = THUD_DECAY * powf(live_band_hertz(i) / 200, 0.3F);
    }
}

/* A large body flexes too slowly to be heard, so its thud is that of its nearer parts. */
static float thud_pitch(const Form *form) {
    float longest = maxf(form->size.x, maxf(form->size.y, form->size.z));
    return form->kind == FORM_SLAB ? 1 : clampf(powf(USUAL_SIZE / longest, 0.2F), 0.8F, 2.5F);
}

static float audible(float hertz) {
    return clampf(hertz, LOWEST_HERTZ, HIGHEST_HERTZ);
}

static void scale_band(float *low, float *high, float pitch) {
    float least = minf(*low, *high);
    *high = audible(maxf(*low, *high) * pitch);
    *low = audible(least * pitch);
}

void live_object_design(LiveObject *object, const Form *form, const LiveMaterial *material, float pitch,
                        uint64_t seed) {
    live_body_design(&object->body, form, material, pitch, seed);
    LiveMaterial *own = &object->material;
    *own = *material;
    object->pitch = pitch;
    float shares = maxf(own->grains + own->bubbles, 1);
    own->grains /= shares;
    own->bubbles /= shares;
    own->thud = audible(own->thud * pitch * thud_pitch(&object->body.form.form));
    scale_band(&own->grain_low, &own->grain_high, pitch);
    scale_band(&own->bubble_low, &own->bubble_high, pitch);
    object->particles = live_particles_tuning(own->grain_low, own->grain_high);
    if (own->kind != LIVE_SOLID)
        make_dull(&object->body, own->thud);
}

LiveStream live_object_grains(const LiveObject *object, float brightness) {
    float shift = 0.4F * clampf(brightness, -1, 1);
    return (LiveStream){1, object->material.grain_rate, shift - 0.15F, shift + 1.15F,
                        .crunch = object->material.crunch};
}

LiveStream live_object_bubbles(const LiveObject *object, float brightness) {
    const LiveMaterial *material = &object->material;
    float pitch = exp2f(clampf(brightness, -1, 1));
    return (LiveStream){1,
                        material->bubble_rate,
                        audible(material->bubble_low * pitch),
                        audible(material->bubble_high * pitch),
                        material->crunch,
                        material->viscosity,
                        material->sweep};
}
