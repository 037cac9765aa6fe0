/* One step: checks the contacts, makes room for all that they could cue, and only then changes anything. */
#include "lib/contact_audio/internal.h"
#include "lib/core/sized.h"

/* A contact gives at most an update, a tap of its ground, a start, and the stop of a loop that it ousts. */
enum { MOST_CUES_OF_A_CONTACT = 4, CONTACT_COUNT_LIMIT = 1 << 26 };

typedef struct Step {
    ScuffContactAudio *audio;
    const char *given;
    size_t count, stride;
    double time;
} Step;

/* The caller's array serves as it is, unless its items are of another version, or others were added. */
static ContactReports gather(const Step *step) {
    ScuffContactAudio *audio = step->audio;
    size_t added = audio->added.count;
    if (!added && step->stride == sizeof(ContactReport))
        return (ContactReports){(const void *)step->given, step->count};
    ARRAY_RESERVE(audio->gathered, added + step->count);
    for (size_t i = 0; i < added; i++)
        audio->gathered.items[i] = audio->added.items[i];
    for (size_t i = 0; i < step->count; i++)
        sized_copy(&audio->gathered.items[added + i], sizeof(ContactReport), step->given + i * step->stride,
                   step->stride);
    return (ContactReports){audio->gathered.items, added + step->count};
}

static bool is_sound(const SurfaceTable *table, const ContactReport *report) {
    float flaws = flaw_of_vector(report->point) + flaw_of_vector(report->normal) + flaw_of(report->gap) +
                  flaw_of(report->speed) + flaw_of(report->friction) + flaw_of(report->impulse) +
                  flaw_of(report->load);
    return flaws == 0 && (unsigned)report->kind <= CONTACT_ROLLING && report->speed >= 0 &&
           report->friction >= 0 && side_is_sound(table, &report->sides[0]) &&
           side_is_sound(table, &report->sides[1]);
}

static void make_room(ScuffContactAudio *audio, ContactReports reports) {
    uint32_t highest = 0;
    for (const ContactReport *report = reports.items; report && report < reports.items + reports.count;
         report++) {
        if (!is_sound(audio->settings.surfaces, report))
            heap_fail(SCUFF_ERROR_ARGUMENT);
        for (int side = 0; side < 2; side++)
            if ((!side || report->sides[side].body.kind == BODY_DYNAMIC) &&
                report->sides[side].body.owner.index > highest)
                highest = report->sides[side].body.owner.index;
    }
    ARRAY_RESERVE(audio->sources, highest + 1);
    ARRAY_RESERVE(audio->loops, audio->loops.count + reports.count);
    ARRAY_RESERVE(audio->cues, audio->loops.count + MOST_CUES_OF_A_CONTACT * reports.count);
    ARRAY_RESERVE(audio->next_reports, reports.count);
    ARRAY_RESERVE(audio->first_reports, reports.count);
}

static void run_step(void *argument) {
    const Step *step = argument;
    ScuffContactAudio *audio = step->audio;
    ContactReports reports = gather(step);
    make_room(audio, reports);
    audio->step++;
    audio->added.count = audio->first_reports.count = audio->taps.count = audio->ground_taps = 0;
    size_t first_splash = reports.count;
    for (size_t i = 0; i < reports.count; i++) {
        const ContactReport *report = &reports.items[i];
        if (report->kind == CONTACT_IMPACT)
            impact_cue(audio, report, step->time);
        else if (report->kind != CONTACT_SPLASH)
            loops_note_report(audio, report, (uint32_t)i);
        else if (i < first_splash)
            first_splash = i;
    }
    for (size_t i = first_splash; i < reports.count; i++)
        if (reports.items[i].kind == CONTACT_SPLASH)
            splash_cue(audio, &reports.items[i]);
    loops_cue_sliding(audio, reports.items);
    loops_cue_endings(audio);
    for (size_t i = 0; i < audio->taps.count; i++)
        ARRAY_PUSH(audio->cues, audio->taps.items[i]);
}

ScuffResult scuff_contact_audio_step(ScuffContactAudio *audio, const ScuffContact *contacts, size_t count,
                                     size_t stride, double time) {
    bool is_array = contacts && stride >= offsetof(ScuffContact, load) + sizeof contacts->load &&
                    stride % _Alignof(ScuffContact) == 0 && count < CONTACT_COUNT_LIMIT;
    if (!cues_clear(audio) || (count && !is_array) || !__builtin_isfinite(time))
        return SCUFF_ERROR_ARGUMENT;
    return heap_run(audio->heap, run_step, &(Step){audio, (const char *)contacts, count, stride, time});
}
