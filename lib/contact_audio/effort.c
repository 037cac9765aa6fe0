/* The sounds of a body that is worked on without being hit: rattling when shaken, and creaking under load. */
#include "lib/contact_audio/internal.h"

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

static Effort *effort_of(ContactAudio *audio, OwnerId id) {
    while (audio->efforts.count <= id.index)
        ARRAY_PUSH(audio->efforts, fresh_effort(0));
    Effort *effort = &audio->efforts.items[id.index];
    if (effort->generation != id.generation)
        *effort = fresh_effort(id.generation);
    return effort;
}

static void cue_effort(ContactAudio *audio, CueKind kind, const BodySummary *body, Vec3 origin, float speed,
                       float gain) {
    const Surface *surface = surface_at(audio->settings.surfaces, body->surface);
    ARRAY_PUSH(audio->cues, (Cue){.kind = kind,
                                  .source = body->owner,
                                  .sound = surface->sounds[kind == CUE_SHAKE ? SLOT_SHAKE : SLOT_STRAIN],
                                  .surface = body->surface,
                                  .other = NO_SURFACE,
                                  .origin = origin,
                                  .speed = speed,
                                  .gain = gain,
                                  .pitch = size_pitch(audio, body->radius)});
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

Cues contact_audio_shake(ContactAudio *audio, const BodySummary *body, Vec3 origin, Vec3 velocity,
                         double time) {
    audio->cues.count = 0;
    Effort *effort = effort_of(audio, body->owner);
    float speed = v3_length(velocity);
    if (speed >= SHAKE_SPEED && completes_shake(effort, velocity, time) &&
        time - effort->last_shake_time >= SHAKE_SOUND_SECONDS) {
        effort->last_shake_time = time;
        cue_effort(audio, CUE_SHAKE, body, origin, speed, 1);
    }
    return cues_of(audio);
}

Cues contact_audio_strain(ContactAudio *audio, OwnerId joint, const BodySummary *bearer, Vec3 anchor,
                          float share, double time, Random *random) {
    audio->cues.count = 0;
    Effort *effort = effort_of(audio, joint);
    if (share >= STRAIN_SHARE && time >= effort->next_creak_time) {
        float closeness = minf((share - STRAIN_SHARE) / (1 - STRAIN_SHARE), 1);
        cue_effort(audio, CUE_STRAIN, bearer, anchor, 0, lerpf(LEAST_STRAIN_GAIN, 1, closeness));
        effort->next_creak_time =
            time + STRAIN_SECONDS * (1 - closeness / 2) * random_between(random, LEAST_CREAK_SPACING, 1);
    }
    return cues_of(audio);
}
