#include "game/core/cues.h"

#include "game/core/acoustics.h"
#include "game/core/level.h"
#include "lib/core/heap.h"

/* The two sides of an impact come one after the other from one place, and share one look for walls. */
typedef struct LastOcclusion {
    Vec3 origin;
    float occlusion;
} LastOcclusion;

/* The floor's side of an impact comes straight after that of the body which hit it, and is that body's doing.
 */
static const Entity *maker_of(const Level *level, const Entity *entity, const ScuffCue *cue,
                              const ScuffCue *before) {
    bool is_struck =
        cue->kind == SCUFF_CUE_IMPACT && before && before->kind == SCUFF_CUE_IMPACT &&
        v3_distance(cue->origin, before->origin) == 0 &&
        !(body_is_set(entity->body) && physics_body_summary(level->physics, entity->body).mass > 0);
    return is_struck ? entity_at(level, before->source) : entity;
}

static Event *emit_cue(Level *level, const ScuffCue *cue, const ScuffCue *before, LastOcclusion *last) {
    const Entity *entity = entity_at(level, cue->source);
    static const EventKind kinds[] = {[SCUFF_CUE_IMPACT] = EVENT_IMPACT, [SCUFF_CUE_SPLASH] = EVENT_SPLASH,
                                      [SCUFF_CUE_SCRAPE] = EVENT_SCRAPE, [SCUFF_CUE_ROLL] = EVENT_ROLL,
                                      [SCUFF_CUE_SHAKE] = EVENT_SHAKE,   [SCUFF_CUE_STRAIN] = EVENT_STRAIN};
    Event *event = emit(level, kinds[cue->kind], entity, cue->origin, cue->surface);
    event->sound = cue->sound;
    event->other = level_surface_name(level, cue->other);
    event->normal = cue->normal;
    event->speed = cue->speed;
    event->voice.gain = cue->gain;
    event->voice.pitch = cue->pitch;
    if (cue->kind == SCUFF_CUE_SPLASH)
        event->extent = bounds_size(entity_bounds(level, entity));
    if (cue->sound == NO_SOUND)
        return event;
    if (v3_length_squared(v3_sub(cue->origin, last->origin)) > 0)
        *last = (LastOcclusion){cue->origin, acoustics_occlusion(level, cue->origin)};
    event->voice.occlusion = last->occlusion;
    if (cue->contact)
        touch_from_cue(level, &event->voice, cue);
    if (level->listeners)
        noise_make(level, NOISE_CONTACT, event, maker_of(level, entity, cue, before));
    return event;
}

/* Returns the loop's voice if a contact drives it live, and otherwise NULL. */
static const VoiceParams *update_loop(Level *level, const ScuffCue *cue, LoopSlot slot) {
    VoiceParams *voice = loop_update(level, cue->source, slot, cue->origin, cue->gain, cue->pitch);
    if (!voice || !cue->contact || voice->touch.kind == TOUCH_NONE)
        return NULL;
    touch_follow_cue(level, voice, cue);
    return voice;
}

static void tap_impact(Level *level, const ScuffCue *cue) {
    Tap *tap = tap_add(level, cue->sound, cue->origin, cue->gain);
    if (!tap)
        return;
    tap->voice.delay = cue->delay;
    tap->voice.occlusion = acoustics_occlusion(level, cue->origin);
    touch_from_cue(level, &tap->voice, cue);
}

/* The map's own loops hide a ground too. */
static void tap_ground(Level *level, const ScuffCue *cue, const VoiceParams *loop) {
    Tap *tap = loop && level->loops.states.count <= FEW_LOOPS
                   ? tap_add(level, cue->sound, cue->origin, cue->gain)
                   : NULL;
    if (!tap)
        return;
    tap->voice.occlusion = loop->occlusion;
    tap->voice.emitter = 2 * loop->emitter + (cue->kind == SCUFF_CUE_ROLL);
    touch_from_cue(level, &tap->voice, cue);
}

void cues_emit(Level *level, ScuffResult result) {
    /* A contact whose numbers have overflowed is refused, which costs only the sounds of one tick. */
    require_ok(result == SCUFF_ERROR_ARGUMENT ? SCUFF_OK : result);
    LastOcclusion last = {v3_splat(INFINITY), 0};
    bool has_endings = false;
    const VoiceParams *updated = NULL;
    const ScuffCue *before = NULL, *cue;
    for (size_t i = 0; (cue = scuff_contact_audio_cue(level->contact_audio, i)); i++, before = cue) {
        LoopSlot slot = cue->kind == SCUFF_CUE_ROLL ? LOOP_ROLL : LOOP_SCRAPE;
        switch (cue->phase) {
        case SCUFF_CUE_ONCE:
            emit_cue(level, cue, before, &last);
            break;
        case SCUFF_CUE_START: {
            const Entity *entity = entity_at(level, cue->source);
            loop_stop(level, entity, slot);
            loop_start(level, entity, slot, emit_cue(level, cue, before, &last));
            break;
        }
        case SCUFF_CUE_UPDATE:
            updated = update_loop(level, cue, slot);
            break;
        case SCUFF_CUE_TAP:
            if (cue->kind == SCUFF_CUE_IMPACT)
                tap_impact(level, cue);
            else
                tap_ground(level, cue, updated);
            break;
        case SCUFF_CUE_STOP:
            loop_mark_ending(level, cue->source, slot);
            has_endings = true;
            break;
        }
    }
    if (has_endings)
        loops_stop_marked(level);
}
