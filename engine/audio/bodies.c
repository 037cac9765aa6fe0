#include "engine/audio/bodies.h"

#include "engine/audio/audio.h"
#include "lib/core/memory.h"
#include "lib/core/random.h"
#include "lib/synth/live_rehearsal.h"
#include "lib/synth/signal.h"

#include <float.h>
#include <string.h>

/* A touch must be this many times as audible as a body to take its channel, or two scrapes would keep
 * swapping. */
#define STEAL_MARGIN 1.5F
#define HIGHEST_FLOOR 1e3F /* Everything is under this amplitude. */

/* Among more blows at once than this, their errors of loudness even out. */
enum { REHEARSAL_LIMIT = 8 };

typedef struct Body {
    uint64_t key;    /* The touches that have this key drive it. */
    VoiceId voice;   /* This is 0 unless it is a body 0, which belongs to one voice. */
    SoundId sound;   /* This is the last that drove it. */
    Emitter emitter; /* Its touch is the last, too. */
    BodyPlan plan;
    float gain;                 /* This is what reaches the listener of its level. */
    float level;                /* This RMS is the mixer's, or that of a louder touch since. */
    float driven_level;         /* This is the RMS of the touches that the mixer may not have played yet. */
    int waiting;                /* This many strikes are yet to be finished. */
    uint32_t touch_count;       /* This many have driven it. */
    bool is_held;               /* The channel is in use. */
    VoiceId rubbers[LIVE_RUBS]; /* These loops have its rubs. A free one is 0. */
    bool is_renewed[LIVE_RUBS];
} Body;

struct Bodies {
    BodyMixer *mixer;
    const SpatialListener *listener;
    Random random;
    uint32_t serial;
    Touch unpaired; /* This is the last blow, until its other side comes. */
    uint64_t contact_seed;
    /* The index of these three is the channel. */
    Body bodies[BODY_CHANNELS];
    LiveObject objects[BODY_CHANNELS];
    LiveRub rubs[BODY_CHANNELS][LIVE_RUBS];
    size_t end; /* No channel from here on is held. */
    size_t held_count, sounding_count;
    StrikePlan strikes[STRIKE_SLOTS]; /* Those in use come first, in order, and then the free ones. */
    size_t strike_count;
    LiveImpact impacts[STRIKE_SLOTS]; /* The index is the slot. */
};

Bodies *bodies_create(BodyMixer *mixer, const SpatialListener *listener) {
    Bodies *bodies = NEW(Bodies);
    bodies->mixer = mixer;
    bodies->listener = listener;
    for (uint32_t i = 0; i < STRIKE_SLOTS; i++)
        bodies->strikes[i].slot = i;
    return bodies;
}

void bodies_destroy(Bodies *bodies) {
    free(bodies);
}

static bool is_sounding(const Body *body) {
    return body->is_held && !body->plan.is_stopping;
}

static void stop_body(Bodies *bodies, Body *body) {
    body->plan.is_stopping = true;
    memset(body->plan.has_rub, 0, sizeof body->plan.has_rub);
    bodies->sounding_count--;
    for (size_t i = 0; body->waiting && i < bodies->strike_count; i++)
        bodies->strikes[i].is_cancelled |= bodies->strikes[i].channel == body->plan.channel;
}

void bodies_reset(Bodies *bodies, uint64_t seed) {
    for (Body *body = bodies->bodies; body < bodies->bodies + bodies->end; body++)
        if (is_sounding(body))
            stop_body(bodies, body);
    bodies->random = (Random){seed};
    bodies->unpaired = (Touch){0};
}

static uint32_t next_serial(Bodies *bodies) {
    return bodies->serial = bodies->serial % UINT32_MAX + 1;
}

/* The struct must have no padding, and a size that is a multiple of four. */
static uint64_t hash_more(uint64_t hash, const void *plain, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)plain + at, sizeof word);
        hash = random_next(&(Random){hash ^ word});
    }
    return hash;
}

/* A body has the same seed whenever it is heard, whatever a reload does to its material. */
static uint64_t seed_of(const Touch *touch) {
    return hash_more((uint64_t)touch->part << 32 | touch->body, &touch->form.size, sizeof touch->form.size);
}

/* With another form or material it is a new body, and the old one rings out. */
static uint64_t key_of(const Excitation *excitation) {
    const Touch *touch = &excitation->emitter.params.touch;
    uint64_t key = seed_of(touch) + (touch->body ? 0 : excitation->voice);
    key = hash_more(key, &touch->form, sizeof touch->form);
    return hash_more(key, excitation->material, sizeof *excitation->material);
}

static float gain_of(const Bodies *bodies, const Emitter *emitter, float gains[BUS_COUNT]) {
    ChannelPlan plan;
    float gain = spatial_set_gains(emitter, bodies->listener, &plan);
    memcpy(gains, plan.gains, sizeof plan.gains);
    return gain;
}

/* Fades the least audible body out, if that is under `audibility`. One whose blow is still to come stays. */
static bool steal_channel(Bodies *bodies, float audibility) {
    Body *weakest = NULL;
    for (Body *body = bodies->bodies; body < bodies->bodies + bodies->end; body++) {
        if (is_sounding(body) && !body->waiting && body->gain * body->level < audibility) {
            weakest = body;
            audibility = body->gain * body->level;
        }
    }
    if (weakest)
        stop_body(bodies, weakest);
    return weakest;
}

static Body *add_body(Bodies *bodies, const Excitation *excitation, uint64_t key) {
    uint32_t channel = 0;
    while (bodies->bodies[channel].is_held)
        channel++;
    const Touch *touch = &excitation->emitter.params.touch;
    LiveObject *object = &bodies->objects[channel];
    live_object_design(object, &touch->form, excitation->material, excitation->pitch, seed_of(touch));
    Body *body = &bodies->bodies[channel];
    *body = (Body){.key = key,
                   .voice = touch->body ? 0 : excitation->voice,
                   .emitter = excitation->emitter,
                   .plan = {.channel = channel,
                            .serial = next_serial(bodies),
                            .object = object,
                            .seed = random_next(&bodies->random)},
                   .is_held = true};
    bodies->end = channel < bodies->end ? bodies->end : channel + 1;
    bodies->held_count++;
    bodies->sounding_count++;
    return body;
}

static Body *find_body(Bodies *bodies, uint64_t key) {
    for (Body *body = bodies->bodies; body < bodies->bodies + bodies->end; body++)
        if (body->key == key && is_sounding(body))
            return body;
    return NULL;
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

/* Returns the body that is to be driven. If there is none, `has_room` says whether that is only because it
 * would not be heard. */
static Body *claim_body(Bodies *bodies, const Excitation *excitation, uint64_t key, bool *has_room) {
    float gains[BUS_COUNT], gain = gain_of(bodies, &excitation->emitter, gains);
    float level = gain_from_decibels(excitation->loudness);
    *has_room = true;
    if (gain * level < INAUDIBLE)
        return NULL;
    Body *body = find_body(bodies, key);
    *has_room =
        body || (bodies->held_count < BODY_CHANNELS &&
                 (bodies->sounding_count < BODY_LIMIT || steal_channel(bodies, gain * level / STEAL_MARGIN)));
    if (!*has_room)
        return NULL;
    body = body ? body : add_body(bodies, excitation, key);
    take_emitter(body, &excitation->emitter);
    body->sound = excitation->sound;
    body->touch_count++;
    body->gain = gain;
    body->level = maxf(body->level, level);
    body->driven_level = maxf(body->driven_level, level);
    return body;
}

/* The two sides of a contact come one after the other, and each has the other's mass. */
static uint64_t contact_seed(Bodies *bodies, const Touch *touch) {
    const Touch *last = &bodies->unpaired;
    bool is_pair = touch->kind == TOUCH_BLOW && last->kind == TOUCH_BLOW && touch->speed == last->speed &&
                   touch->other_mass == last->mass && touch->body != last->body;
    bodies->unpaired = is_pair ? (Touch){0} : *touch;
    if (!is_pair)
        bodies->contact_seed = random_next(&bodies->random);
    return bodies->contact_seed;
}

/* What a blow adds to a body that sounds already cannot be known beforehand. */
static void rehearse(const Bodies *bodies, const Body *body, LiveImpact *impact) {
    if (body->touch_count == 1 && impact->blow_count > 0 && bodies->strike_count <= REHEARSAL_LIMIT)
        live_rehearse(impact->blows, &body->plan.object->body, body->emitter.params.touch.support,
                      body_mixer_bank(bodies->mixer));
}

bool bodies_strike(Bodies *bodies, const Excitation *blow, float delay_seconds) {
    bool has_room = bodies->strike_count < STRIKE_SLOTS;
    Body *body = has_room ? claim_body(bodies, blow, key_of(blow), &has_room) : NULL;
    if (!body)
        return has_room;
    StrikePlan *strike = &bodies->strikes[bodies->strike_count++];
    LiveImpact *impact = &bodies->impacts[strike->slot];
    const Touch *touch = &blow->emitter.params.touch;
    live_impact_design(impact, body->plan.object, touch, blow->loudness, contact_seed(bodies, touch));
    rehearse(bodies, body, impact);
    *strike = (StrikePlan){.slot = strike->slot,
                           .serial = next_serial(bodies),
                           .channel = body->plan.channel,
                           .impact = impact,
                           .delay = (int32_t)lroundf(delay_seconds * AUDIO_RATE)};
    body->waiting++;
    return true;
}

/* Returns the voice's own place among the body's rubs, or else a free one, or else LIVE_RUBS. */
static int rub_slot(const Body *body, VoiceId voice) {
    int slot = LIVE_RUBS;
    for (int i = LIVE_RUBS; i-- > 0;) {
        if (body->rubbers[i] == voice)
            return i;
        slot = body->rubbers[i] ? slot : i;
    }
    return slot;
}

bool bodies_rub(Bodies *bodies, const Excitation *rub) {
    uint64_t key = key_of(rub);
    Body *body = find_body(bodies, key);
    /* Any number of things may slide on one floor. Those that find no place get a copy of it each. */
    key += body && rub_slot(body, rub->voice) == LIVE_RUBS ? rub->voice : 0;
    bool has_room;
    if (!(body = claim_body(bodies, rub, key, &has_room)))
        return has_room;
    int slot = rub_slot(body, rub->voice);
    body->rubbers[slot] = rub->voice;
    body->is_renewed[slot] = true;
    live_rub_design(&bodies->rubs[body->plan.channel][slot], body->plan.object, &rub->emitter.params.touch,
                    rub->loudness);
    return true;
}

void bodies_release(Bodies *bodies, VoiceId voice) {
    for (Body *body = bodies->bodies; body < bodies->bodies + bodies->end; body++) {
        for (int i = 0; i < LIVE_RUBS; i++) {
            if (body->rubbers[i] == voice) {
                body->rubbers[i] = 0;
                body->is_renewed[i] = false;
            }
        }
    }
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

void bodies_stop(Bodies *bodies, VoiceId voice) {
    for (Body *body = bodies->bodies; voice && body < bodies->bodies + bodies->end; body++)
        if (body->voice == voice && is_sounding(body))
            stop_body(bodies, body);
}

bool bodies_is_playing(const Bodies *bodies, SoundId sound, uint32_t emitter) {
    for (const Body *body = bodies->bodies; emitter && body < bodies->bodies + bodies->end; body++)
        if (is_sounding(body) && body->sound == sound && body->emitter.params.emitter == emitter)
            return true;
    return false;
}

static void collect_strikes(Bodies *bodies) {
    size_t kept = 0;
    for (size_t i = 0; i < bodies->strike_count; i++) {
        StrikePlan strike = bodies->strikes[i];
        if (body_mixer_has_struck(bodies->mixer, &strike)) {
            bodies->bodies[strike.channel].waiting--;
        } else {
            bodies->strikes[i] = bodies->strikes[kept];
            bodies->strikes[kept++] = strike;
        }
    }
    bodies->strike_count = kept;
}

/* Returns whether it has any. */
static bool plan_rubs(const Bodies *bodies, Body *body, LivePlan *plan) {
    bool is_rubbed = false;
    for (int i = 0; i < LIVE_RUBS; i++) {
        if (body->is_renewed[i])
            plan->rubs[body->plan.channel][i] = bodies->rubs[body->plan.channel][i];
        else
            body->rubbers[i] = 0;
        is_rubbed |= body->plan.has_rub[i] = body->is_renewed[i];
        body->is_renewed[i] = false;
    }
    return is_rubbed;
}

static void update_body(Bodies *bodies, Body *body, LivePlan *plan) {
    float level = body_mixer_level(bodies->mixer, &body->plan);
    bool is_driven = plan_rubs(bodies, body, plan) || body->waiting;
    body->level = maxf(level, is_driven ? body->driven_level : 0);
    body->driven_level = body->waiting ? body->driven_level : 0;
    if (!is_driven && level == 0) {
        stop_body(bodies, body);
        return;
    }
    spatial_follow_muffling(&body->emitter, bodies->listener);
    body->gain = gain_of(bodies, &body->emitter, body->plan.gains);
    body->plan.floor = minf(INAUDIBLE / maxf(body->gain, FLT_MIN), HIGHEST_FLOOR);
    body->plan.support = body->emitter.params.touch.support;
}

void bodies_plan(Bodies *bodies, LivePlan *plan) {
    collect_strikes(bodies);
    plan->strike_count = bodies->strike_count;
    memcpy(plan->strikes, bodies->strikes, bodies->strike_count * sizeof *plan->strikes);
    plan->body_count = 0;
    for (Body *body = bodies->bodies; body < bodies->bodies + bodies->end; body++) {
        if (is_sounding(body)) {
            update_body(bodies, body, plan);
        } else if (body->is_held && !body->waiting && body_mixer_has_finished(bodies->mixer, &body->plan)) {
            body->is_held = false;
            bodies->held_count--;
        }
        if (body->is_held)
            plan->bodies[plan->body_count++] = body->plan;
    }
    while (bodies->end && !bodies->bodies[bodies->end - 1].is_held)
        bodies->end--;
}

size_t bodies_count(const Bodies *bodies) {
    return bodies->held_count;
}
