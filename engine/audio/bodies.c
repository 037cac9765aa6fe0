#include "engine/audio/bodies.h"

#include "lib/core/heap.h"
#include "lib/core/memory.h"

#include <float.h>
#include <string.h>

typedef struct Body {
    ScuffLiveId live; /* It may have ended. */
    VoiceId voice;    /* This is 0 unless it is a body 0, which belongs to one voice. */
    SoundId sound;    /* This is the last that drove it. */
    Emitter emitter;  /* Its touch is the last, too. */
} Body;

struct Bodies {
    ScuffSynth *synth;
    const SpatialListener *listener;
    Body bodies[SCUFF_SYNTH_SLOTS];
    size_t end; /* No slot from here on has sounded since the last update. */
};

Bodies *bodies_create(ScuffSynth *synth, const SpatialListener *listener) {
    Bodies *bodies = NEW(Bodies);
    bodies->synth = synth;
    bodies->listener = listener;
    return bodies;
}

void bodies_destroy(Bodies *bodies) {
    free(bodies);
}

void bodies_reset(Bodies *bodies, uint64_t seed) {
    require_ok(scuff_synth_reset(bodies->synth, seed));
}

static Body *body_of(Bodies *bodies, ScuffLiveId live) {
    size_t slot = live % SCUFF_SYNTH_SLOTS;
    bodies->end = slot < bodies->end ? bodies->end : slot + 1;
    return &bodies->bodies[slot];
}

/* What still rings from a far-reaching sound, such as a shot, is not cut off by a nearer one. */
static void take_emitter(Body *body, const Emitter *emitter) {
    Emitter old = body->emitter;
    body->emitter = *emitter;
    body->emitter.muffling = old.muffling;
    if (spatial_range(&old) > spatial_range(emitter)) {
        body->emitter.distance = old.distance;
        body->emitter.params.range = old.params.range;
    }
}

bool bodies_play(Bodies *bodies, const Excitation *excitation, float delay_seconds) {
    const Emitter *emitter = &excitation->emitter;
    ScuffTouch touch = touch_to_public(&emitter->params.touch);
    ChannelPlan plan;
    ScuffPlay play = {.size = sizeof play,
                      .voice = excitation->voice,
                      .touch = &touch,
                      .material = excitation->material,
                      .gain = excitation->gain,
                      .loudness = excitation->loudness,
                      .pitch = excitation->pitch,
                      .delay = delay_seconds,
                      .reach = maxf(spatial_set_gains(emitter, bodies->listener, &plan), FLT_MIN)};
    ScuffLiveId live;
    ScuffResult result = scuff_synth_play(bodies->synth, &play, &live);
    if (!live)
        return result == SCUFF_OK;
    Body *body = body_of(bodies, live);
    if (body->live == live)
        take_emitter(body, emitter);
    else
        *body = (Body){.live = live, .voice = touch.body ? 0 : excitation->voice, .emitter = *emitter};
    body->sound = excitation->sound;
    return true;
}

void bodies_stop(Bodies *bodies, VoiceId voice) {
    require_ok(scuff_synth_stop(bodies->synth, voice));
}

void bodies_follow(Bodies *bodies, const Ringing *ringing) {
    for (Body *body = bodies->bodies; ringing->body && body < bodies->bodies + bodies->end; body++) {
        VoiceParams *params = &body->emitter.params;
        if (params->touch.body != ringing->body)
            continue;
        params->origin = ringing->origin;
        params->occlusion = ringing->occlusion;
        params->touch.support = ringing->support;
    }
}

void bodies_move(Bodies *bodies, VoiceId voice, const VoiceParams *params) {
    for (Body *body = bodies->bodies; voice && body < bodies->bodies + bodies->end; body++) {
        if (body->voice == voice) {
            body->emitter.params.origin = params->origin;
            body->emitter.params.occlusion = params->occlusion;
        }
    }
}

bool bodies_is_playing(const Bodies *bodies, SoundId sound, uint32_t emitter) {
    for (const Body *body = bodies->bodies; emitter && body < bodies->bodies + bodies->end; body++)
        if (body->sound == sound && body->emitter.params.emitter == emitter &&
            scuff_synth_is_sounding(bodies->synth, body->live))
            return true;
    return false;
}

static void place_body(void *context, ScuffPlacement *placement) {
    Bodies *bodies = context;
    Emitter *emitter = &body_of(bodies, placement->live)->emitter;
    Support support = emitter->params.touch.support;
    ChannelPlan plan;
    spatial_follow_muffling(emitter, bodies->listener);
    placement->reach = spatial_set_gains(emitter, bodies->listener, &plan);
    placement->support = (ScuffSupport){support.damping, support.submerged};
    memcpy(placement->gains, plan.gains, sizeof plan.gains);
}

void bodies_update(Bodies *bodies) {
    bodies->end = 0;
    require_ok(scuff_synth_update(bodies->synth, place_body, bodies));
}

size_t bodies_count(const Bodies *bodies) {
    return scuff_synth_count(bodies->synth);
}
