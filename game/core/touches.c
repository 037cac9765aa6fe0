#include "game/core/touches.h"

#include "game/core/level.h"
#include "lib/contact_audio/touch_forms.h"

/* Among more loops than this, few are heard, and each finds its place only now and then. */
enum { MANY_LOOPS = 64, TICKS_BETWEEN_PLACES = 32 };

#define BULLET_MASS 0.008F     /* kg */
#define BULLET_SPEED 14000.0F  /* units/s */
#define BULLET_RADIUS 0.18F    /* units */
#define BULLET_STIFFNESS 17.0F /* GPa, of lead */
#define HEEL_RADIUS 1.0F
#define HEEL_STIFFNESS 0.1F /* of hard rubber */
#define HEEL_ROUGHNESS 0.6F
#define STEPPED_ON_DAMPING 20.0F /* 1/s */

/* What is pushed. With no entity, it is a slab that belongs to nothing. */
typedef struct Pushed {
    const Entity *owner, *part; /* of the body, and of its collider */
    SurfaceId surface;
    PartPush push;
} Pushed;

static void set_slab(const Level *level, SurfaceId surface, Vec3 point, Vec3 direction, Touch *touch) {
    touch_set_slab(touch, level_surface(level, surface), surface, point, direction);
}

static bool is_plain(const TouchedPart *part) {
    return part->shape != SHAPE_BRUSH && part->shape != SHAPE_MESH;
}

/* The touch of a plain part has its form already. A brush or a mesh gets the one that fits it here. */
static void finish_part(Level *level, const Pushed *pushed, const TouchedPart *part, Touch *touch) {
    touch->mass = part->body.mass;
    touch->part = pushed->part->ref.generation - pushed->owner->ref.generation;
    if (is_plain(part))
        return;
    if (!form_fits_touch(level, pushed->part, pushed->surface, part, touch))
        set_slab(level, pushed->surface, part->point, part->direction, touch);
    else if (part->body.kind == BODY_MODEL)
        touch_build_in(touch, level_surface(level, pushed->surface), pushed->surface, part->point,
                       part->direction, part->shape == SHAPE_BRUSH);
}

static bool has_own_body(const Level *level, const Pushed *pushed) {
    return pushed->owner && pushed->owner != level->world && body_is_set(pushed->owner->body);
}

/* This is for a shot or a step, which has no cue. */
static void set_form(Level *level, const Pushed *pushed, Touch *touch) {
    if (!has_own_body(level, pushed)) {
        set_slab(level, pushed->surface, pushed->push.point, pushed->push.direction, touch);
        return;
    }
    TouchedPart part = physics_touched_part(level->physics, pushed->owner->body, &pushed->push);
    touch->form.stuff = level_surface(level, pushed->surface)->stuff;
    if (is_plain(&part))
        touch_set_shape(touch, part.shape, part.size, part.point, part.direction);
    finish_part(level, pushed, &part, touch);
}

/* The touch must have its kind and its form. */
static void set_ringing_body(Level *level, const Pushed *pushed, VoiceParams *voice) {
    voice->touch.body = pushed->owner ? level->touches.bodies_before + pushed->owner->ref.generation : 0;
    if (has_own_body(level, pushed))
        ringing_note(level, pushed->owner, voice);
}

/* Without a piece it is a slab's. It is empty if the piece's numbers have overflowed. */
static Touch touch_of_cue(const Level *level, const ScuffCue *cue, const ScuffPiece *piece) {
    SCUFF_INIT(ScuffTouch, touch);
    return scuff_contact_audio_touch(level->contact_audio, cue, piece, &touch) == SCUFF_OK
               ? touch_from_public(&touch)
               : (Touch){0};
}

static Touch touch_of_part(Level *level, const ScuffCue *cue, const Pushed *pushed) {
    const ContactSide *own = &cue->contact->sides[cue->side];
    TouchedPart part = physics_touched_part(level->physics, pushed->owner->body, &pushed->push);
    ScuffPiece piece = {.size = sizeof piece,
                        .shape = part.shape,
                        .extents = part.size,
                        .point = part.point,
                        .direction = part.direction};
    /* Only the first part has the body's own axes. */
    if (cue->kind == SCUFF_CUE_ROLL && own->body.shape == SHAPE_CYLINDER &&
        owner_is_same(own->part, own->body.owner)) {
        BodyState body = physics_body_state(level->physics, pushed->owner->body);
        piece.spin = quat_unrotate(body.rotation, body.motion.angular);
    }
    Touch touch = touch_of_cue(level, cue, &piece);
    finish_part(level, pushed, &part, &touch);
    return touch;
}

void touch_from_cue(Level *level, VoiceParams *voice, const ScuffCue *cue) {
    const ContactReport *report = cue->contact;
    const ContactSide *own = &report->sides[cue->side];
    Pushed pushed = {.surface = own->surface,
                     .push = {own->collider, contact_point_on(report, cue->side),
                              contact_push_on(report, cue->side), true}};
    if (report->kind != CONTACT_SPLASH) {
        pushed.owner = entity_at(level, own->body.owner);
        pushed.part = entity_at(level, own->part);
    }
    voice->touch =
        has_own_body(level, &pushed) ? touch_of_part(level, cue, &pushed) : touch_of_cue(level, cue, NULL);
    set_ringing_body(level, &pushed, voice);
}

void touch_follow_cue(Level *level, VoiceParams *voice, const ScuffCue *cue) {
    const ContactReport *report = cue->contact;
    Touch *touch = &voice->touch;
    bool is_past_seam =
        level_surface(level, report->sides[1].surface)->stuff.roughness != touch->other_roughness;
    if (level->loops.states.count <= MANY_LOOPS || is_past_seam ||
        (level->tick + touch->body) % TICKS_BETWEEN_PLACES == 0) {
        touch_from_cue(level, voice, cue);
    } else {
        touch->speed = report->speed;
        touch->load = report->load;
    }
}

static Pushed pushed_by_query(const Level *level, const QueryHit *hit, Vec3 point, Vec3 normal) {
    Pushed pushed = {.surface = hit->surface, .push = {hit->collider, point, v3_neg(normal), false}};
    if (body_is_set(hit->body) && physics_has_body(level->physics, hit->body)) {
        pushed.owner = entity_of_body(level, hit->body);
        pushed.part = entity_at(level, hit->part);
    }
    return pushed;
}

void touch_from_shot(Level *level, VoiceParams *voice, const QueryHit *hit, Vec3 normal) {
    Pushed pushed = pushed_by_query(level, hit, voice->origin, normal);
    voice->touch = (Touch){.kind = TOUCH_SHOT,
                           .other_mass = BULLET_MASS,
                           .other_stiffness = BULLET_STIFFNESS,
                           .radius = BULLET_RADIUS,
                           .speed = BULLET_SPEED,
                           .impulse = BULLET_MASS * BULLET_SPEED};
    set_form(level, &pushed, &voice->touch);
    set_ringing_body(level, &pushed, voice);
}

static Touch touch_of_feet(TouchKind kind, Footfall footfall, float radius) {
    return (Touch){.kind = kind,
                   .other_mass = footfall.mass,
                   .other_stiffness = HEEL_STIFFNESS,
                   .other_roughness = HEEL_ROUGHNESS,
                   .radius = radius,
                   .speed = footfall.speed,
                   .impulse = footfall.mass * footfall.speed};
}

/* A step is heard at the listener, so it has a voice of its own and not the body's. The foot stays, and damps
 * it. */
void touch_from_step(Level *level, VoiceParams *voice, const QueryHit *ground, Footfall footfall) {
    Pushed pushed = pushed_by_query(level, ground, voice->origin, v3(0, 0, 1));
    voice->touch = touch_of_feet(TOUCH_STEP, footfall, HEEL_RADIUS);
    voice->touch.prefers_samples = !level_surface(level, ground->surface)->has_live_steps;
    set_form(level, &pushed, &voice->touch);
    voice->touch.support.damping = STEPPED_ON_DAMPING;
}

void touch_from_plunge(Level *level, VoiceParams *voice, SurfaceId liquid, Footfall footfall) {
    voice->touch = touch_of_feet(TOUCH_BLOW, footfall, level->map->player.half_width);
    set_slab(level, liquid, voice->origin, v3(0, 0, -1), &voice->touch);
}

void touches_end_map(Level *level) {
    level->touches.bodies_before += level->entities.last_generation;
    form_fits_free(&level->touches.fits);
}
