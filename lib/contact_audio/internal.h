/* What the library's files share. */
#ifndef SCUFF_CONTACT_AUDIO_INTERNAL_H
#define SCUFF_CONTACT_AUDIO_INTERNAL_H

#include "lib/contact_audio/contact_audio.h"
#include "lib/core/heap.h"
#include "lib/core/memory.h"

enum { SCRAPE, ROLL, LOOP_KINDS };
enum { IMPACT_TAP_LIMIT = 4 }; /* in a step */

/* What is remembered of a source from step to step. */
typedef struct Source {
    uint32_t generation; /* of its OwnerId */
    float last_impact_speed;
    double last_impact_time;
    uint64_t ground_step;             /* the step in which it last slid or rolled on `ground`; 0 is none */
    SurfaceId ground, own;            /* The second is that of the part which did. */
    uint64_t listed_step;             /* the last in which it had a report of sliding or rolling */
    uint32_t last_report;             /* the index of the last of those */
    uint32_t loops[LOOP_KINDS];       /* 1 more than an index into ScuffContactAudio.loops; 0 is silent */
    uint8_t steps_wanted[LOOP_KINDS]; /* for which it has asked for a loop that is not sounding */
} Source;

typedef struct ContactLoop {
    ScuffCue cue; /* It keeps the sound and surfaces of its start, and the latest place, gain and pitch. */
    uint64_t fed_step; /* the last in which a contact drove it */
} ContactLoop;

/* What is remembered of a body that is shaken, or a joint that is strained. Few sources are either. */
typedef struct Effort {
    uint32_t generation; /* of its OwnerId */
    Vec3 stroke;         /* the velocity of the last fast stroke */
    double stroke_time, reversal_times[2], last_shake_time;
    double next_creak_time;
} Effort;

typedef struct LoopTiming {
    uint32_t start_steps, stop_steps;
    float fade; /* the share of its gain that a loop keeps in a step with no contact */
} LoopTiming;

struct ScuffContactAudio {
    Heap *heap;
    ScuffContactSettings settings;
    LoopTiming timing;
    uint64_t step;
    ARRAY(Source) sources; /* Both of these are by OwnerId.index. */
    ARRAY(Effort) efforts;
    ARRAY(ContactLoop) loops;
    ARRAY(ContactReport) added;    /* These are from manifolds, and wait for the next step. */
    ARRAY(ContactReport) gathered; /* These are all of the last step's, if they had to be copied. */
    /* These chain the indices of each source's reports of sliding and rolling. A next of 0 is the end. */
    ARRAY(uint32_t) first_reports, next_reports;
    ARRAY(ScuffCue) cues;
    struct {
        ScuffCue items[IMPACT_TAP_LIMIT];
        size_t count;
    } taps;
    size_t ground_taps;
};

/* sources.c. A source starts afresh when its index is used again, and its loops get a cue to stop. The
 * pointer lasts until the next call. */
Source *source_of(ScuffContactAudio *audio, OwnerId id);
void source_drop_loop(ScuffContactAudio *audio, Source *source, int kind);
void source_stop_loop(ScuffContactAudio *audio, Source *source, int kind);

/* impacts.c */
void impact_cue(ScuffContactAudio *audio, const ContactReport *impact, double time);
void splash_cue(ScuffContactAudio *audio, const ContactReport *splash);

/* loops.c. Note each report of sliding or rolling, with its index, and then cue them all. */
LoopTiming loop_timing(float steps_per_second);
void loops_note_report(ScuffContactAudio *audio, const ContactReport *report, uint32_t index);
void loops_cue_sliding(ScuffContactAudio *audio, const ContactReport *reports);
/* Fades the loops that no contact drove in this step, and stops those that have gone several without. */
void loops_cue_endings(ScuffContactAudio *audio);

/* Every call that gives cues begins with this. It returns false for NULL. */
static inline bool cues_clear(ScuffContactAudio *audio) {
    if (audio)
        audio->cues.count = 0;
    return audio;
}

static inline bool body_is_sound(const BodySummary *body) {
    return flaw_of_vector(body->size) + flaw_of(body->radius) + flaw_of(body->mass) == 0 && body->mass >= 0 &&
           body->owner.index < SCUFF_OWNER_LIMIT && (unsigned)body->kind <= BODY_CHARACTER &&
           body->shape < SHAPE_COUNT;
}

static inline bool side_is_sound(const SurfaceTable *table, const ContactSide *side) {
    return side->surface < surface_count(table) && body_is_sound(&side->body);
}

#define FULL_GAIN_MASS 30.0F /* kg */
#define LEAST_MASS_GAIN 0.4F

/* Loudness grows far more slowly than mass: the eighth root keeps a can audible beside a safe. */
static inline float mass_gain(float mass) {
    return clampf(sqrtf(sqrtf(sqrtf(mass / FULL_GAIN_MASS))), LEAST_MASS_GAIN, 1);
}

#define LEAST_RINGING_STIFFNESS 0.5F /* GPa: carpet and rubber neither ring nor rattle */
#define FULL_GAIN_SPEED 500.0F       /* units/s */

static inline float impact_gain(float speed, float mass) {
    return minf(speed / FULL_GAIN_SPEED, 1) * mass_gain(mass);
}

#define USUAL_RADIUS 22.0F /* units around a body whose samples play as recorded */
#define LOWEST_SIZE_PITCH 0.6F
#define HIGHEST_SIZE_PITCH 1.6F

static inline float size_pitch(const ScuffContactAudio *audio, float radius) {
    return !audio->settings.ignores_size && radius > 0
               ? clampf(sqrtf(sqrtf(USUAL_RADIUS / radius)), LOWEST_SIZE_PITCH, HIGHEST_SIZE_PITCH)
               : 1;
}

/* X is the least, and Z the most. */
static inline Vec3 sorted_extents(Vec3 size) {
    float low = minf(size.x, size.y), high = maxf(size.x, size.y);
    return v3(minf(low, size.z), clampf(size.z, low, high), maxf(high, size.z));
}

#endif
