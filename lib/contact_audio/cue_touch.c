/* From a cue to the touch that makes it live. */
#include "lib/contact_audio/internal.h"
#include "lib/contact_audio/support.h"
#include "lib/contact_audio/touch_forms.h"
#include "lib/core/sized.h"

static bool is_present(const ScuffContactAudio *audio, const ScuffCue *cue) {
    uintptr_t offset = (uintptr_t)cue - (uintptr_t)audio->cues.items;
    return offset % sizeof *cue == 0 && offset / sizeof *cue < audio->cues.count;
}

static bool is_sound(const ScuffPiece *piece) {
    float flaws = flaw_of_vector(piece->extents) + flaw_of_vector(piece->point) +
                  flaw_of_vector(piece->direction) + flaw_of_vector(piece->spin);
    return flaws == 0 && piece->shape < SHAPE_COUNT;
}

/* A ball lies on a point, what is round one way on a line, and anything else on its largest face. */
static Support support_lying_on(const SurfaceTable *table, const BodySummary *body,
                                const ContactSide *ground) {
    Vec3 size = sorted_extents(body->size);
    bool is_flat =
        body->shape != SHAPE_SPHERE && body->shape != SHAPE_CAPSULE && body->shape != SHAPE_CYLINDER;
    BodyHolds holds = {*body, .bearing_count = 1};
    holds.bearings[0] = (Bearing){ground->surface, ground->body.mass,
                                  body->shape == SHAPE_SPHERE ? 0 : size.z, is_flat ? size.y * size.z : 0};
    return support_of(table, &holds, false);
}

static void set_piece(Touch *touch, const SurfaceTable *table, const ScuffCue *cue, const ScuffPiece *piece) {
    const ContactSide *own = &cue->contact->sides[cue->side];
    touch_set_shape(touch, (Shape)piece->shape, piece->extents, piece->point, piece->direction);
    touch->part = own->collider;
    touch->form.stuff = surface_at(table, own->surface)->stuff;
    touch->support = support_lying_on(table, &own->body, &cue->contact->sides[!cue->side]);
    if (cue->kind == SCUFF_CUE_ROLL && !cue->side && piece->shape == SHAPE_CYLINDER)
        touch->speed = maxf(touch->speed, touch_rim_speed(touch, piece->spin));
}

ScuffResult scuff_contact_audio_touch(const ScuffContactAudio *audio, const ScuffCue *cue,
                                      const ScuffPiece *piece, ScuffTouch *touch) {
    ScuffPiece known;
    if (!audio || !is_present(audio, cue) || !cue->contact ||
        (piece && !(SIZED_READ(&known, piece) && is_sound(&known))))
        return SCUFF_ERROR_ARGUMENT;
    const SurfaceTable *table = audio->settings.surfaces;
    const ContactReport *report = cue->contact;
    const ContactSide *own = &report->sides[cue->side];
    Touch made = {.body = report->kind == CONTACT_SPLASH ? 0 : own->body.owner.index + 1,
                  .mass = own->body.mass};
    touch_set_drive(&made, table, report, (int)cue->side);
    if (piece)
        set_piece(&made, table, cue, &known);
    else
        touch_set_slab(&made, surface_at(table, own->surface), own->surface,
                       contact_point_on(report, cue->side), contact_push_on(report, cue->side));
    ScuffTouch given = touch_to_public(&made);
    return SIZED_WRITE(touch, &given) ? SCUFF_OK : SCUFF_ERROR_ARGUMENT;
}
