/* A ScuffSynth: which bodies ring, what drives them, and which get a channel. live_mixer.c renders them. */
#include "lib/core/environment.h"
#include "lib/core/memory.h"
#include "lib/core/random.h"
#include "lib/synth/live_gain.h"
#include "lib/synth/live_mixer.h"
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
    uint64_t key; /* The touches that have this key drive it. */
    ScuffLiveId live;
    uint32_t voice;  /* This is 0 unless it is a body 0 that was struck, which belongs to one voice. */
    uint32_t number; /* This and the next three are from the last touch. */
    Vec3 origin;
    Support support;
    float reach;
    BodyPlan plan;
    float gain;                  /* This is what reaches the listener of its level. */
    float level;                 /* This RMS is the mixer's, or that of a louder touch since. */
    float driven_level;          /* This is the RMS of the touches that the mixer may not have played yet. */
    int waiting;                 /* This many strikes are yet to be finished. */
    uint32_t touch_count;        /* This many have driven it. */
    bool is_held;                /* The channel is in use. */
    uint32_t rubbers[LIVE_RUBS]; /* These voices have its rubs. A free one is 0. */
    bool is_renewed[LIVE_RUBS];
} Body;

struct ScuffSynth {
    Heap *heap;
    LiveMixer *mixer;
    uint32_t bus_count;
    Random random;
    uint32_t serial;
    Touch unpaired; /* This is the last blow, until its other side comes. */
    uint64_t contact_seed;
    /* The index of these three is the channel. */
    Body bodies[SCUFF_SYNTH_SLOTS];
    LiveObject objects[SCUFF_SYNTH_SLOTS];
    LiveRub rubs[SCUFF_SYNTH_SLOTS][LIVE_RUBS];
    size_t end; /* No channel from here on is held. */
    size_t held_count, sounding_count;
    StrikePlan strikes[STRIKE_SLOTS]; /* Those in use come first, in order, and then the free ones. */
    size_t strike_count;
    LiveImpact impacts[STRIKE_SLOTS]; /* The index is the slot. */
};

typedef struct Creation {
    uint32_t bus_count;
    ScuffSynth *synth;
} Creation;

static void create(const Content *content, void *argument) {
    (void)content;
    Creation *creation = argument;
    ScuffSynth *synth = NEW(ScuffSynth);
    synth->heap = heap_current();
    synth->mixer = live_mixer_create(creation->bus_count);
    synth->bus_count = creation->bus_count;
    for (uint32_t i = 0; i < STRIKE_SLOTS; i++)
        synth->strikes[i].slot = i;
    creation->synth = synth;
}

ScuffResult scuff_synth_create(const ScuffEnvironment *environment, uint32_t channels, ScuffSynth **synth) {
    if (!synth)
        return SCUFF_ERROR_ARGUMENT;
    Creation creation = {channels, NULL};
    ScuffResult result = channels && channels <= SCUFF_SYNTH_CHANNELS
                             ? environment_build(environment, create, &creation)
                             : SCUFF_ERROR_ARGUMENT;
    *synth = creation.synth;
    return result;
}

void scuff_synth_destroy(ScuffSynth *synth) {
    if (synth)
        heap_destroy(synth->heap);
}

static bool is_sounding(const Body *body) {
    return body->is_held && !body->plan.is_stopping;
}

static void stop_body(ScuffSynth *synth, Body *body) {
    body->plan.is_stopping = true;
    memset(body->plan.has_rub, 0, sizeof body->plan.has_rub);
    synth->sounding_count--;
    for (size_t i = 0; body->waiting && i < synth->strike_count; i++)
        synth->strikes[i].is_cancelled |= synth->strikes[i].channel == body->plan.channel;
}

ScuffResult scuff_synth_reset(ScuffSynth *synth, uint64_t seed) {
    if (!synth)
        return SCUFF_ERROR_ARGUMENT;
    for (Body *body = synth->bodies; body < synth->bodies + synth->end; body++)
        if (is_sounding(body))
            stop_body(synth, body);
    synth->random = (Random){seed};
    synth->unpaired = (Touch){0};
    return SCUFF_OK;
}

static uint32_t next_serial(ScuffSynth *synth) {
    return synth->serial = synth->serial % UINT32_MAX + 1;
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
static uint64_t key_of(const LivePlay *play) {
    const Touch *touch = &play->touch;
    uint64_t key = seed_of(touch) + (touch->body ? 0 : play->voice);
    key = hash_more(key, &touch->form, sizeof touch->form);
    return hash_more(key, play->material, sizeof *play->material);
}

/* Fades the least audible body out, if that is under `audibility`. One whose blow is still to come stays. */
static bool steal_channel(ScuffSynth *synth, float audibility) {
    Body *weakest = NULL;
    for (Body *body = synth->bodies; body < synth->bodies + synth->end; body++) {
        if (is_sounding(body) && !body->waiting && body->gain * body->level < audibility) {
            weakest = body;
            audibility = body->gain * body->level;
        }
    }
    if (weakest)
        stop_body(synth, weakest);
    return weakest;
}

/* Its remainder is the channel, and it is never 0. */
static ScuffLiveId next_live_id(ScuffLiveId last, uint32_t channel) {
    return (last / SCUFF_SYNTH_SLOTS % (UINT32_MAX / SCUFF_SYNTH_SLOTS) + 1) * SCUFF_SYNTH_SLOTS + channel;
}

static Body *add_body(ScuffSynth *synth, const LivePlay *play, uint64_t key) {
    uint32_t channel = 0;
    while (synth->bodies[channel].is_held)
        channel++;
    const Touch *touch = &play->touch;
    LiveObject *object = &synth->objects[channel];
    live_object_design(object, &touch->form, play->material, play->pitch, seed_of(touch));
    Body *body = &synth->bodies[channel];
    *body = (Body){.key = key,
                   .live = next_live_id(body->live, channel),
                   .voice = touch->body || live_play_is_rub(play) ? 0 : play->voice,
                   .number = touch->body,
                   .plan = {.channel = channel,
                            .serial = next_serial(synth),
                            .object = object,
                            .seed = random_next(&synth->random)},
                   .is_held = true};
    synth->end = channel < synth->end ? synth->end : channel + 1;
    synth->held_count++;
    synth->sounding_count++;
    return body;
}

static Body *find_body(ScuffSynth *synth, uint64_t key) {
    for (Body *body = synth->bodies; body < synth->bodies + synth->end; body++)
        if (body->key == key && is_sounding(body))
            return body;
    return NULL;
}

/* Returns the body that is to be driven. If there is none, `has_room` says whether that is only because it
 * would not be heard. */
static Body *claim_body(ScuffSynth *synth, const LivePlay *play, uint64_t key, bool *has_room) {
    float gain = play->reach, level = gain_from_decibels(play->loudness);
    *has_room = true;
    if (gain * level < INAUDIBLE)
        return NULL;
    Body *body = find_body(synth, key);
    *has_room =
        body || (synth->held_count < SCUFF_SYNTH_SLOTS &&
                 (synth->sounding_count < BODY_LIMIT || steal_channel(synth, gain * level / STEAL_MARGIN)));
    if (!*has_room)
        return NULL;
    body = body ? body : add_body(synth, play, key);
    body->origin = play->origin;
    body->support = play->touch.support;
    body->touch_count++;
    body->gain = body->reach = gain;
    body->level = maxf(body->level, level);
    body->driven_level = maxf(body->driven_level, level);
    return body;
}

/* The two sides of a contact come one after the other, and each has the other's mass. */
static uint64_t contact_seed(ScuffSynth *synth, const Touch *touch) {
    const Touch *last = &synth->unpaired;
    bool is_pair = touch->kind == TOUCH_BLOW && last->kind == TOUCH_BLOW && touch->speed == last->speed &&
                   touch->other_mass == last->mass && touch->body != last->body;
    synth->unpaired = is_pair ? (Touch){0} : *touch;
    if (!is_pair)
        synth->contact_seed = random_next(&synth->random);
    return synth->contact_seed;
}

/* What a blow adds to a body that sounds already cannot be known beforehand. */
static void rehearse(const ScuffSynth *synth, const Body *body, LiveImpact *impact) {
    if (body->touch_count == 1 && impact->blow_count > 0 && synth->strike_count <= REHEARSAL_LIMIT)
        live_rehearse(impact->blows, &body->plan.object->body, body->support, live_mixer_bank(synth->mixer));
}

static Body *strike_body(ScuffSynth *synth, const LivePlay *blow, bool *has_room) {
    *has_room = synth->strike_count < STRIKE_SLOTS;
    Body *body = *has_room ? claim_body(synth, blow, key_of(blow), has_room) : NULL;
    if (!body)
        return NULL;
    StrikePlan *strike = &synth->strikes[synth->strike_count++];
    LiveImpact *impact = &synth->impacts[strike->slot];
    const Touch *touch = &blow->touch;
    live_impact_design(impact, body->plan.object, touch, blow->loudness, contact_seed(synth, touch));
    rehearse(synth, body, impact);
    *strike = (StrikePlan){.slot = strike->slot,
                           .serial = next_serial(synth),
                           .channel = body->plan.channel,
                           .impact = impact,
                           .delay = blow->delay};
    body->waiting++;
    return body;
}

/* Returns the voice's own place among the body's rubs, or else a free one, or else LIVE_RUBS. */
static int rub_slot(const Body *body, uint32_t voice) {
    int slot = LIVE_RUBS;
    for (int i = LIVE_RUBS; i-- > 0;) {
        if (body->rubbers[i] == voice)
            return i;
        slot = body->rubbers[i] ? slot : i;
    }
    return slot;
}

static Body *rub_body(ScuffSynth *synth, const LivePlay *rub, bool *has_room) {
    uint64_t key = key_of(rub);
    Body *body = find_body(synth, key);
    /* Any number of things may slide on one floor. Those that find no place get a copy of it each. */
    key += body && rub_slot(body, rub->voice) == LIVE_RUBS ? rub->voice : 0;
    if (!(body = claim_body(synth, rub, key, has_room)))
        return NULL;
    int slot = rub_slot(body, rub->voice);
    body->rubbers[slot] = rub->voice;
    body->is_renewed[slot] = true;
    live_rub_design(&synth->rubs[body->plan.channel][slot], body->plan.object, &rub->touch, rub->loudness);
    return body;
}

ScuffResult scuff_synth_play(ScuffSynth *synth, const ScuffPlay *play, ScuffLiveId *live) {
    LivePlay known;
    if (live)
        *live = 0;
    if (!synth || !live_play_read(&known, play))
        return SCUFF_ERROR_ARGUMENT;
    bool has_room;
    const Body *body =
        live_play_is_rub(&known) ? rub_body(synth, &known, &has_room) : strike_body(synth, &known, &has_room);
    if (live && body)
        *live = body->live;
    return has_room ? SCUFF_OK : SCUFF_ERROR_FULL;
}

ScuffResult scuff_synth_stop(ScuffSynth *synth, uint32_t voice) {
    if (!synth)
        return SCUFF_ERROR_ARGUMENT;
    for (Body *body = synth->bodies; voice && body < synth->bodies + synth->end; body++) {
        if (body->voice == voice && is_sounding(body))
            stop_body(synth, body);
        for (int i = 0; i < LIVE_RUBS; i++) {
            if (body->rubbers[i] == voice) {
                body->rubbers[i] = 0;
                body->is_renewed[i] = false;
            }
        }
    }
    return SCUFF_OK;
}

static void collect_strikes(ScuffSynth *synth) {
    size_t kept = 0;
    for (size_t i = 0; i < synth->strike_count; i++) {
        StrikePlan strike = synth->strikes[i];
        if (live_mixer_has_struck(synth->mixer, &strike)) {
            synth->bodies[strike.channel].waiting--;
        } else {
            synth->strikes[i] = synth->strikes[kept];
            synth->strikes[kept++] = strike;
        }
    }
    synth->strike_count = kept;
}

/* Returns whether it has any. */
static bool plan_rubs(const ScuffSynth *synth, Body *body, LivePlan *plan) {
    bool is_rubbed = false;
    for (int i = 0; i < LIVE_RUBS; i++) {
        if (body->is_renewed[i])
            plan->rubs[body->plan.channel][i] = synth->rubs[body->plan.channel][i];
        else
            body->rubbers[i] = 0;
        is_rubbed |= body->plan.has_rub[i] = body->is_renewed[i];
        body->is_renewed[i] = false;
    }
    return is_rubbed;
}

static void update_body(ScuffSynth *synth, Body *body, LivePlan *plan) {
    float level = live_mixer_level(synth->mixer, &body->plan);
    bool is_driven = plan_rubs(synth, body, plan) || body->waiting;
    body->level = maxf(level, is_driven ? body->driven_level : 0);
    body->driven_level = body->waiting ? body->driven_level : 0;
    if (!is_driven && level == 0)
        stop_body(synth, body);
}

/* A NaN gives 0. */
static float heard_gain(float gain) {
    return gain > 0 ? minf(gain, LOUDEST_PLACEMENT) : 0;
}

static void place_body(Body *body, ScuffPlacer *place, void *context) {
    ScuffPlacement placement = {.size = sizeof placement,
                                .live = body->live,
                                .body = body->number,
                                .origin = body->origin,
                                .support = {body->support.damping, body->support.submerged},
                                .reach = body->reach};
    for (int i = 0; i < SCUFF_SYNTH_CHANNELS; i++)
        placement.gains[i] = body->reach;
    if (place)
        place(context, &placement);
    for (int i = 0; i < SCUFF_SYNTH_CHANNELS; i++)
        body->plan.gains[i] = heard_gain(placement.gains[i]);
    body->gain = heard_gain(placement.reach);
    body->plan.floor = minf(INAUDIBLE / maxf(body->gain, FLT_MIN), HIGHEST_FLOOR);
    body->plan.support = (Support){placement.support.damping, placement.support.submerged};
}

ScuffResult scuff_synth_update(ScuffSynth *synth, ScuffPlacer *place, void *context) {
    if (!synth)
        return SCUFF_ERROR_ARGUMENT;
    LivePlan *plan = live_mixer_next_plan(synth->mixer);
    collect_strikes(synth);
    plan->strike_count = synth->strike_count;
    memcpy(plan->strikes, synth->strikes, synth->strike_count * sizeof *plan->strikes);
    plan->body_count = 0;
    for (Body *body = synth->bodies; body < synth->bodies + synth->end; body++) {
        if (is_sounding(body)) {
            update_body(synth, body, plan);
        } else if (body->is_held && !body->waiting && live_mixer_has_finished(synth->mixer, &body->plan)) {
            body->is_held = false;
            synth->held_count--;
        }
        if (is_sounding(body))
            place_body(body, place, context);
        if (body->is_held)
            plan->bodies[plan->body_count++] = body->plan;
    }
    while (synth->end && !synth->bodies[synth->end - 1].is_held)
        synth->end--;
    live_mixer_publish(synth->mixer);
    return SCUFF_OK;
}

bool scuff_synth_is_sounding(const ScuffSynth *synth, ScuffLiveId live) {
    const Body *body = synth ? &synth->bodies[live % SCUFF_SYNTH_SLOTS] : NULL;
    return body && body->live == live && is_sounding(body);
}

uint32_t scuff_synth_count(const ScuffSynth *synth) {
    return synth ? (uint32_t)synth->held_count : 0;
}

ScuffResult scuff_synth_render(ScuffSynth *synth, float *const *channels, size_t frames, uint32_t *used) {
    if (!synth || !channels)
        return SCUFF_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < synth->bus_count; i++)
        if (!channels[i])
            return SCUFF_ERROR_ARGUMENT;
    uint32_t bits = live_mixer_mix(synth->mixer, channels, frames);
    if (used)
        *used = bits;
    return SCUFF_OK;
}
