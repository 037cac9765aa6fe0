/* The sounds of things meeting: impacts and splashes. */
#include "lib/contact_audio/internal.h"
#include "lib/surface/pair.h"

#define ONE_IMPACT_SECONDS 0.08 /* A corner and then the face beside it are one landing. */
#define HARDER_IMPACT 1.5F      /* times the last speed, at which an impact sounds however soon it comes */
#define SPLASH_SPEED 20.0F      /* units/s: a slower body slips in without a sound */
#define LEAST_SPLASH_GAIN 0.2F

static bool is_fresh_impact(ScuffContactAudio *audio, OwnerId id, float speed, double time) {
    Source *source = source_of(audio, id);
    if (time - source->last_impact_time < ONE_IMPACT_SECONDS &&
        speed < HARDER_IMPACT * source->last_impact_speed)
        return false;
    source->last_impact_time = time;
    source->last_impact_speed = speed;
    return true;
}

/* Each side sounds as its own surface. What cannot move sounds whenever the body that hit it does. */
void impact_cue(ScuffContactAudio *audio, const ContactReport *impact, double time) {
    const SurfaceTable *table = audio->settings.surfaces;
    const BodySummary *first = &impact->sides[0].body, *second = &impact->sides[1].body;
    if (surface_pair_is_silent(table, impact->sides[0].surface, impact->sides[1].surface))
        return;
    bool both_move = second->kind == BODY_DYNAMIC;
    bool is_fresh[2] = {is_fresh_impact(audio, first->owner, impact->speed, time)};
    is_fresh[1] = both_move ? is_fresh_impact(audio, second->owner, impact->speed, time)
                            : is_fresh[0] && second->kind != BODY_CHARACTER;
    float gain = impact_gain(impact->speed, both_move ? minf(first->mass, second->mass) : first->mass);
    for (uint32_t side = 0; side < 2; side++) {
        const ContactSide *own = &impact->sides[side], *other = &impact->sides[!side];
        if (!is_fresh[side] && (own->body.kind != BODY_DYNAMIC || audio->taps.count == IMPACT_TAP_LIMIT))
            continue;
        ScuffCue cue = {.size = sizeof cue,
                        .kind = SCUFF_CUE_IMPACT,
                        .source = own->body.owner,
                        .sound = surface_impact_sound(table, own->surface, other->surface, impact->speed),
                        .surface = own->surface,
                        .other = other->surface,
                        .origin = impact->point,
                        .normal = side ? impact->normal : v3_neg(impact->normal),
                        .speed = impact->speed,
                        .gain = gain,
                        .pitch = size_pitch(audio, own->body.radius),
                        .contact = impact,
                        .side = side};
        if (is_fresh[side]) {
            ARRAY_PUSH(audio->cues, cue);
        } else {
            cue.phase = SCUFF_CUE_TAP;
            cue.delay = clampf(impact->gap / impact->speed, 0, 1 / audio->settings.steps_per_second);
            audio->taps.items[audio->taps.count++] = cue;
        }
    }
}

/* It is the liquid that sounds, at the pitch of the body that fell in. */
void splash_cue(ScuffContactAudio *audio, const ContactReport *splash) {
    const BodySummary *body = &splash->sides[0].body;
    SurfaceId own = splash->sides[0].surface, liquid = splash->sides[1].surface;
    if (splash->speed < SPLASH_SPEED)
        return;
    ScuffCue cue = {.size = sizeof cue,
                    .kind = SCUFF_CUE_SPLASH,
                    .source = body->owner,
                    .sound = surface_impact_sound(audio->settings.surfaces, liquid, own, splash->speed),
                    .surface = liquid,
                    .other = own,
                    .origin = splash->point,
                    .speed = splash->speed,
                    .gain =
                        minf(splash->speed / FULL_GAIN_SPEED + LEAST_SPLASH_GAIN, 1) * mass_gain(body->mass),
                    .pitch = size_pitch(audio, body->radius),
                    .contact = splash,
                    .side = 1};
    ARRAY_PUSH(audio->cues, cue);
}
