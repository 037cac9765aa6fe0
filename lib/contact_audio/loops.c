/* The sounds that last as long as a contact does: scrapes and rolls. */
#include "lib/contact_audio/internal.h"
#include "lib/contact_audio/touch_forms.h"
#include "lib/core/tick.h"
#include "lib/surface/pair.h"

enum {
    LOOP_START_TICKS = 3, /* Fewer, and a bounce would start a scrape. */
    LOOP_STOP_TICKS = 6,  /* without a contact; fewer, and a small hop would end a scrape */
    LEAST_STEPS = 2,      /* for either, however long a step is */
    GROUND_TAP_LIMIT = 3  /* Beside so many other grounds, one would not be heard. */
};
#define GROUND_GAIN 0.6F         /* of the loop's, which adds about 1 dB */
#define LOOP_START_SPEED 12.0F   /* units/s */
#define LOOP_KEEP_SPEED 6.0F     /* units/s at which one that has started goes on */
#define FADE_IN_SPEED 40.0F      /* units/s under which a loop is quieter in proportion */
#define FULL_ROLL_SPEED 400.0F   /* units/s */
#define FULL_SCRAPE_POWER 250.0F /* friction times units/s */
#define ROLL_PITCH 0.7F          /* at rest */
#define ROLL_PITCH_RISE 0.5F     /* at full effort */
#define SCRAPE_PITCH 0.8F
#define SCRAPE_PITCH_RISE 0.3F
#define FADE_PER_TICK 0.6F /* the share of its gain that a loop keeps with no contact */
/* The surface that a body has been moving on counts as this many times faster than another. So it keeps its
 * place while any contact is on it, and a seam gives one change of sound. */
#define SAME_GROUND_BIAS 4.0F

LoopTiming loop_timing(float steps_per_second) {
    float steps_per_tick = steps_per_second / TICKS_PER_SECOND;
    return (LoopTiming){(uint32_t)maxf(roundf(LOOP_START_TICKS * steps_per_tick), LEAST_STEPS),
                        (uint32_t)maxf(roundf(LOOP_STOP_TICKS * steps_per_tick), LEAST_STEPS),
                        powf(FADE_PER_TICK, 1 / steps_per_tick)};
}

/* A scrape's loudness and pitch follow the friction's power, which goes with friction times speed. */
static void set_voice(const ScuffContactAudio *audio, const ContactReport *report, ScuffCue *cue) {
    const BodySummary *body = &report->sides[0].body;
    bool is_roll = report->kind == CONTACT_ROLLING;
    float effort = sqrtf(
        minf(report->speed * (is_roll ? 1 / FULL_ROLL_SPEED : report->friction / FULL_SCRAPE_POWER), 1));
    cue->contact = report;
    cue->origin = report->point;
    cue->speed = report->speed;
    cue->gain = effort * mass_gain(body->mass) * minf(report->speed / FADE_IN_SPEED, 1);
    cue->pitch =
        (is_roll ? ROLL_PITCH + ROLL_PITCH_RISE * effort : SCRAPE_PITCH + SCRAPE_PITCH_RISE * effort) *
        size_pitch(audio, body->radius);
}

static void start_loop(ScuffContactAudio *audio, Source *source, int kind, const ContactReport *report,
                       SoundId sound) {
    /* The voice after each loop's is its ground's. */
    ContactLoop loop = {{.size = sizeof(ScuffCue),
                         .kind = kind == ROLL ? SCUFF_CUE_ROLL : SCUFF_CUE_SCRAPE,
                         .voice = 2 * (LOOP_KINDS * report->sides[0].body.owner.index + (uint32_t)kind) + 1,
                         .phase = SCUFF_CUE_START,
                         .source = report->sides[0].body.owner,
                         .sound = sound,
                         .surface = report->sides[0].surface,
                         .other = report->sides[1].surface},
                        audio->step};
    set_voice(audio, report, &loop.cue);
    ARRAY_PUSH(audio->cues, loop.cue);
    loop.cue.phase = SCUFF_CUE_UPDATE;
    source_drop_loop(audio, source, kind);
    ARRAY_PUSH(audio->loops, loop);
    source->loops[kind] = (uint32_t)audio->loops.count;
}

/* Sounds what a loop's body slides or rolls on, if that is heard. Where two props slip, each has a scrape of
 * its own. */
static void tap_ground(ScuffContactAudio *audio, const ScuffCue *loop) {
    if (audio->loops.count > FEW_LOOPS || audio->ground_taps == GROUND_TAP_LIMIT || loop->sound == NO_SOUND)
        return;
    const SurfaceTable *table = audio->settings.surfaces;
    const ContactSide *mover = &loop->contact->sides[0], *ground = &loop->contact->sides[1];
    const Surface *surface = surface_at(table, ground->surface);
    bool is_roll = loop->kind == SCUFF_CUE_ROLL;
    if (ground->body.kind == BODY_CHARACTER || (ground->body.kind == BODY_DYNAMIC && !is_roll) ||
        !touch_ground_sounds(surface))
        return;
    ScuffCue tap = *loop;
    tap.phase = SCUFF_CUE_TAP;
    tap.voice++;
    tap.source = ground->body.owner;
    tap.sound =
        is_roll ? surface->sounds[SLOT_ROLL] : surface_scrape_sound(table, ground->surface, mover->surface);
    tap.surface = ground->surface;
    tap.other = mover->surface;
    tap.gain *= GROUND_GAIN;
    tap.side = 1;
    if (tap.sound == NO_SOUND)
        return;
    audio->ground_taps++;
    ARRAY_PUSH(audio->cues, tap);
}

/* `report` is NULL if the body did not move in this way. */
static void feed_loop(ScuffContactAudio *audio, Source *source, int kind, const ContactReport *report) {
    const SurfaceTable *table = audio->settings.surfaces;
    ContactLoop *sounding = source->loops[kind] ? &audio->loops.items[source->loops[kind] - 1] : NULL;
    uint8_t *wanted = &source->steps_wanted[kind];
    if (!report || report->speed < (sounding ? LOOP_KEEP_SPEED : LOOP_START_SPEED) ||
        surface_pair_is_silent(table, report->sides[0].surface, report->sides[1].surface)) {
        *wanted = 0;
        return;
    }
    SurfaceId own = report->sides[0].surface, other = report->sides[1].surface;
    SoundId sound =
        kind == ROLL ? surface_at(table, own)->sounds[SLOT_ROLL] : surface_scrape_sound(table, own, other);
    if (sounding) {
        set_voice(audio, report, &sounding->cue);
        sounding->fed_step = audio->step;
        ARRAY_PUSH(audio->cues, sounding->cue);
        tap_ground(audio, &sounding->cue);
    }
    *wanted = sounding && sounding->cue.sound == sound ? 0 : (uint8_t)(*wanted + 1);
    if (*wanted < audio->timing.start_steps)
        return;
    *wanted = 0;
    start_loop(audio, source, kind, report, sound);
}

/* Of a mesh's parts, which may all slide as fast, the one that bears most is heard. One that bears nothing
 * still beats silence. */
static float part_bias(const ContactReport *report, SurfaceId sounding) {
    if (report->sides[0].body.shape != SHAPE_MESH)
        return 1;
    return (report->load + report->sides[0].body.mass) *
           (report->sides[0].surface == sounding ? SAME_GROUND_BIAS : 1);
}

void loops_note_report(ScuffContactAudio *audio, const ContactReport *report, uint32_t index) {
    Source *source = source_of(audio, report->sides[0].body.owner);
    if (source->listed_step == audio->step)
        audio->next_reports.items[source->last_report] = index;
    else
        ARRAY_PUSH(audio->first_reports, index);
    audio->next_reports.items[index] = 0;
    source->listed_step = audio->step;
    source->last_report = index;
}

static const ContactReport *next_report(const ScuffContactAudio *audio, const ContactReport *reports,
                                        const ContactReport *report) {
    uint32_t next = audio->next_reports.items[report - reports];
    return next ? &reports[next] : NULL;
}

/* Takes the reports of one body. Sliding along a character makes no scrape. */
static void cue_body(ScuffContactAudio *audio, const ContactReport *reports, const ContactReport *first) {
    Source *source = source_of(audio, first->sides[0].body.owner);
    bool goes_on = source->ground_step + 1 == audio->step;
    SurfaceId ground = goes_on ? source->ground : NO_SURFACE, own = goes_on ? source->own : NO_SURFACE;
    const ContactReport *best[LOOP_KINDS] = {0};
    float best_scores[LOOP_KINDS] = {0};
    for (const ContactReport *report = first; report; report = next_report(audio, reports, report)) {
        int kind = report->kind == CONTACT_ROLLING ? ROLL : SCRAPE;
        float score = report->speed * (report->sides[1].surface == ground ? SAME_GROUND_BIAS : 1) *
                      part_bias(report, own);
        if (score > best_scores[kind] && (kind == ROLL || report->sides[1].body.kind != BODY_CHARACTER)) {
            best_scores[kind] = score;
            best[kind] = report;
        }
    }
    const ContactReport *leader = best[SCRAPE] ? best[SCRAPE] : best[ROLL];
    if (!leader)
        return;
    /* A body that has fallen asleep is at rest, whatever speed the solver left it. */
    bool is_moving = !leader->fell_asleep;
    source->ground = leader->sides[1].surface;
    source->own = leader->sides[0].surface;
    source->ground_step = is_moving ? audio->step : 0;
    for (int kind = 0; kind < LOOP_KINDS; kind++)
        feed_loop(audio, source, kind, is_moving ? best[kind] : NULL);
}

void loops_cue_sliding(ScuffContactAudio *audio, const ContactReport *reports) {
    for (size_t i = 0; i < audio->first_reports.count; i++)
        cue_body(audio, reports, &reports[audio->first_reports.items[i]]);
}

void loops_cue_endings(ScuffContactAudio *audio) {
    for (size_t i = audio->loops.count; i-- > 0;) {
        ContactLoop *loop = &audio->loops.items[i];
        loop->cue.contact = NULL;
        if (audio->step - loop->fed_step >= audio->timing.stop_steps) {
            source_stop_loop(audio, source_of(audio, loop->cue.source),
                             loop->cue.kind == SCUFF_CUE_ROLL ? ROLL : SCRAPE);
        } else if (loop->fed_step != audio->step) {
            loop->cue.gain *= audio->timing.fade;
            ARRAY_PUSH(audio->cues, loop->cue);
        }
    }
}
