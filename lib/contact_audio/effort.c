/* The sounds of a body that is worked on without being hit: rattling when shaken, and creaking under load. */
#include "lib/contact_audio/internal.h"
#include "lib/core/random.h"

#define SHAKE_SPEED 199.99F     /* units/s: 200, less what rounding may take off it */
#define REVERSAL_COSINE (-0.5F) /* A stroke that turns by more than 120 degrees goes back. */
#define SHAKE_SECONDS 1.0       /* within which three reversals are a shake */
#define SHAKE_SOUND_SECONDS 0.2 /* between two rattles */
#define STRAIN_SHARE 0.6F       /* of the breaking load, from which a joint creaks */
#define LEAST_STRAIN_GAIN 0.6F
#define STRAIN_SECONDS 2.5F      /* between creaks, at most; a joint near its limit creaks twice as often */
#define LEAST_CREAK_SPACING 0.8F /* Each wait is a random share of the whole, from this to 1. */

static Effort fresh_effort(uint32_t generation) {
    return (Effort){
        .generation = generation, .reversal_times = {-INFINITY, -INFINITY}, .last_shake_time = -INFINITY};
}

typedef struct Growth {
    ScuffContactAudio *audio;
    uint32_t index;
} Growth;

static void grow(void *argument) {
    const Growth *growth = argument;
    ScuffContactAudio *audio = growth->audio;
    ARRAY_RESERVE(audio->cues, 1);
    ARRAY_RESERVE(audio->efforts, growth->index + 1);
    while (audio->efforts.count <= growth->index)
        ARRAY_PUSH(audio->efforts, fresh_effort(0));
}

/* Checks what both calls take, and makes room for the source's effort and for one cue. */
static ScuffResult begin(ScuffContactAudio *audio, OwnerId id, const BodySummary *body, Vec3 origin,
                         double time) {
    if (id.index >= SCUFF_OWNER_LIMIT || !body_is_sound(body) ||
        body->surface >= surface_count(audio->settings.surfaces) || flaw_of_vector(origin) != 0 ||
        !__builtin_isfinite(time))
        return SCUFF_ERROR_ARGUMENT;
    return id.index < audio->efforts.count ? SCUFF_OK
                                           : heap_run(audio->heap, grow, &(Growth){audio, id.index});
}

static Effort *effort_of(ScuffContactAudio *audio, OwnerId id) {
    Effort *effort = &audio->efforts.items[id.index];
    if (effort->generation != id.generation)
        *effort = fresh_effort(id.generation);
    return effort;
}

static void cue_effort(ScuffContactAudio *audio, ScuffCueKind kind, const BodySummary *body, Vec3 origin,
                       float speed, float gain) {
    const Surface *surface = surface_at(audio->settings.surfaces, body->surface);
    audio->cues.items[audio->cues.count++] =
        (ScuffCue){.size = sizeof(ScuffCue),
                   .kind = kind,
                   .source = body->owner,
                   .sound = surface->sounds[kind == SCUFF_CUE_SHAKE ? SLOT_SHAKE : SLOT_STRAIN],
                   .surface = body->surface,
                   .other = NO_SURFACE,
                   .origin = origin,
                   .speed = speed,
                   .gain = gain,
                   .pitch = size_pitch(audio, body->radius)};
}

/* Notes a fast stroke. True if it is the third reversal in a short time. */
static bool completes_shake(Effort *effort, Vec3 velocity, double time) {
    bool reverses = v3_dot(v3_unit(velocity), v3_unit(effort->stroke)) < REVERSAL_COSINE &&
                    time - effort->stroke_time <= SHAKE_SECONDS;
    effort->stroke = velocity;
    effort->stroke_time = time;
    if (!reverses)
        return false;
    bool is_third = time - effort->reversal_times[0] <= SHAKE_SECONDS;
    effort->reversal_times[0] = effort->reversal_times[1];
    effort->reversal_times[1] = time;
    return is_third;
}

ScuffResult scuff_contact_audio_shake(ScuffContactAudio *audio, const ScuffBody *body, ScuffVec3 origin,
                                      ScuffVec3 velocity, double time) {
    if (!cues_clear(audio) || !body || flaw_of_vector(velocity) != 0)
        return SCUFF_ERROR_ARGUMENT;
    ScuffResult result = begin(audio, body->owner, body, origin, time);
    if (result != SCUFF_OK)
        return result;
    Effort *effort = effort_of(audio, body->owner);
    float speed = v3_length(velocity);
    if (speed >= SHAKE_SPEED && completes_shake(effort, velocity, time) &&
        time - effort->last_shake_time >= SHAKE_SOUND_SECONDS) {
        effort->last_shake_time = time;
        cue_effort(audio, SCUFF_CUE_SHAKE, body, origin, speed, 1);
    }
    return SCUFF_OK;
}

ScuffResult scuff_contact_audio_strain(ScuffContactAudio *audio, ScuffOwner joint, const ScuffBody *bearer,
                                       ScuffVec3 anchor, float share, double time, uint64_t *random) {
    if (!cues_clear(audio) || !bearer || !random || isnan(share))
        return SCUFF_ERROR_ARGUMENT;
    ScuffResult result = begin(audio, joint, bearer, anchor, time);
    if (result != SCUFF_OK)
        return result;
    Effort *effort = effort_of(audio, joint);
    if (share >= STRAIN_SHARE && time >= effort->next_creak_time) {
        float closeness = minf((share - STRAIN_SHARE) / (1 - STRAIN_SHARE), 1);
        cue_effort(audio, SCUFF_CUE_STRAIN, bearer, anchor, 0, lerpf(LEAST_STRAIN_GAIN, 1, closeness));
        Random spacing = {*random};
        effort->next_creak_time =
            time + STRAIN_SECONDS * (1 - closeness / 2) * random_between(&spacing, LEAST_CREAK_SPACING, 1);
        *random = spacing.state;
    }
    return SCUFF_OK;
}
