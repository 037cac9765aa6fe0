#include "game/core/cues.h"

#include "game/core/acoustics.h"
#include "game/core/level.h"
#include "lib/contact_audio/touch_forms.h"
#include "lib/surface/pair.h"

/* Among more loops than this, or beside so many other grounds, one would not be heard. */
enum { FEW_LOOPS = 8, RUB_LIMIT = 3 };

#define GROUND_GAIN 0.6F /* of the loop's, which adds about 1 dB */

/* The two sides of an impact come one after the other from one place, and share one look for walls. */
typedef struct LastOcclusion {
    Vec3 origin;
    float occlusion;
} LastOcclusion;

/* The floor's side of an impact comes straight after that of the body which hit it, and is that body's doing.
 */
static const Entity *maker_of(const Level *level, const Entity *entity, const Cue *cue, const Cue *first) {
    bool is_struck =
        cue->kind == CUE_IMPACT && cue > first && cue[-1].kind == CUE_IMPACT &&
        v3_distance(cue->origin, cue[-1].origin) == 0 &&
        !(body_is_set(entity->body) && physics_body_summary(level->physics, entity->body).mass > 0);
    return is_struck ? entity_at(level, cue[-1].source) : entity;
}

static Event *emit_cue(Level *level, const Cue *cue, const Cue *first, LastOcclusion *last) {
    const Entity *entity = entity_at(level, cue->source);
    static const EventKind kinds[] = {
        [CUE_IMPACT] = EVENT_IMPACT, [CUE_SPLASH] = EVENT_SPLASH, [CUE_SCRAPE] = EVENT_SCRAPE,
        [CUE_ROLL] = EVENT_ROLL,     [CUE_SHAKE] = EVENT_SHAKE,   [CUE_STRAIN] = EVENT_STRAIN};
    Event *event = emit(level, kinds[cue->kind], entity, cue->origin, cue->surface);
    event->sound = cue->sound;
    event->other = level_surface_name(level, cue->other);
    event->normal = cue->normal;
    event->speed = cue->speed;
    event->voice.gain = cue->gain;
    event->voice.pitch = cue->pitch;
    if (cue->kind == CUE_SPLASH)
        event->extent = bounds_size(entity_bounds(level, entity));
    if (cue->sound == NO_SOUND)
        return event;
    if (v3_length_squared(v3_sub(cue->origin, last->origin)) > 0)
        *last = (LastOcclusion){cue->origin, acoustics_occlusion(level, cue->origin)};
    event->voice.occlusion = last->occlusion;
    if (cue->report)
        touch_from_report(level, &event->voice, cue->report, cue->side);
    if (level->listeners)
        noise_make(level, NOISE_CONTACT, event, maker_of(level, entity, cue, first));
    return event;
}

/* Sounds what a loop's body slides or rolls on, if that is heard. Where two props slip, each has a scrape of
 * its own. */
static void rub_ground(Level *level, const ContactReport *report, const VoiceParams *loop) {
    if (level->loops.states.count > FEW_LOOPS || level->taps.rub_count == RUB_LIMIT)
        return;
    const ContactSide *ground = &report->sides[1];
    const Surface *surface = level_surface(level, ground->surface);
    bool is_roll = report->kind == CONTACT_ROLLING;
    if (ground->body.kind == BODY_CHARACTER || (ground->body.kind == BODY_DYNAMIC && !is_roll) ||
        !touch_ground_sounds(surface))
        return;
    SoundId sound =
        is_roll ? surface->sounds[SLOT_ROLL]
                : surface_scrape_sound(level->surfaces->table, ground->surface, report->sides[0].surface);
    Tap *tap = tap_add(level, sound, loop->origin, GROUND_GAIN * loop->gain);
    if (!tap)
        return;
    level->taps.rub_count++;
    tap->voice.occlusion = loop->occlusion;
    tap->voice.emitter = 2 * loop->emitter + is_roll;
    touch_from_report(level, &tap->voice, report, 1);
}

static void update_loop(Level *level, const Cue *cue, LoopSlot slot) {
    VoiceParams *voice = loop_update(level, cue->source, slot, cue->origin, cue->gain, cue->pitch);
    if (!voice || !cue->report || voice->touch.kind == TOUCH_NONE)
        return;
    touch_follow_report(level, voice, cue->report);
    rub_ground(level, cue->report, voice);
}

void cues_emit(Level *level, Cues cues) {
    LastOcclusion last = {v3_splat(INFINITY), 0};
    bool has_endings = false;
    for (size_t i = 0; i < cues.count; i++) {
        const Cue *cue = &cues.items[i];
        LoopSlot slot = cue->kind == CUE_ROLL ? LOOP_ROLL : LOOP_SCRAPE;
        switch (cue->phase) {
        case CUE_ONCE:
            emit_cue(level, cue, cues.items, &last);
            break;
        case CUE_START: {
            const Entity *entity = entity_at(level, cue->source);
            loop_stop(level, entity, slot);
            loop_start(level, entity, slot, emit_cue(level, cue, cues.items, &last));
            break;
        }
        case CUE_UPDATE:
            update_loop(level, cue, slot);
            break;
        case CUE_STOP:
            loop_mark_ending(level, cue->source, slot);
            has_endings = true;
            break;
        }
    }
    if (has_endings)
        loops_stop_marked(level);
}

void cues_tap(Level *level, Cues taps) {
    for (size_t i = 0; i < taps.count; i++) {
        const Cue *cue = &taps.items[i];
        Tap *tap = tap_add(level, cue->sound, cue->origin, cue->gain);
        if (!tap)
            continue;
        tap->voice.delay = minf(cue->report->gap / cue->speed, TICK_SECONDS);
        tap->voice.occlusion = acoustics_occlusion(level, cue->origin);
        touch_from_report(level, &tap->voice, cue->report, cue->side);
    }
}
