#include "lib/synth/live_play.h"

#include "lib/core/sized.h"
#include "lib/synth/live_body.h"

#include <float.h>

#define LOUDEST_GAIN 64.0F
#define QUIETEST_GAIN 1e-9F
#define LOUDNESS_LIMIT 400.0F /* dB either way */
#define PITCH_LIMIT 16.0F
#define LONGEST_DELAY 3600.0F /* seconds */

/* These are the loudnesses of the bundled samples, in dB. */
static float usual_loudness(TouchKind kind) {
    static const float loudnesses[] = {
        [TOUCH_BLOW] = -19, [TOUCH_SCRAPE] = -23, [TOUCH_ROLL] = -24, [TOUCH_STEP] = -24, [TOUCH_SHOT] = -18};
    return loudnesses[kind];
}

static bool is_within(float number, float low, float high) {
    return number >= low && number <= high;
}

/* The model holds any finite number to its own limits. */
static bool is_sound(const Touch *touch) {
    const Stuff *stuff = &touch->form.stuff;
    float flaws = flaw_of_vector(touch->form.size) + flaw_of(stuff->density) + flaw_of(stuff->stiffness) +
                  flaw_of(stuff->loss_factor) + flaw_of(stuff->thickness) + flaw_of(stuff->roughness) +
                  flaw_of(touch->support.damping) + flaw_of(touch->support.submerged) + flaw_of(touch->mass) +
                  flaw_of_vector(touch->place) + flaw_of_vector(touch->direction) +
                  flaw_of(touch->other_mass) + flaw_of(touch->other_stiffness) +
                  flaw_of(touch->other_roughness) + flaw_of(touch->radius) + flaw_of(touch->speed) +
                  flaw_of(touch->impulse) + flaw_of(touch->load);
    return flaws == 0 && touch->kind >= TOUCH_BLOW && touch->kind <= TOUCH_SHOT &&
           touch->form.kind >= FORM_BOX && touch->form.kind <= FORM_PIPE;
}

static bool has_sound_numbers(const ScuffPlay *play) {
    return is_within(play->gain, 0, FLT_MAX) && is_within(play->loudness, -LOUDNESS_LIMIT, LOUDNESS_LIMIT) &&
           (play->pitch == 0 || is_within(play->pitch, 1 / PITCH_LIMIT, PITCH_LIMIT)) &&
           is_within(play->delay, 0, LONGEST_DELAY) && is_within(play->reach, 0, LOUDEST_PLACEMENT) &&
           flaw_of_vector(play->origin) == 0;
}

bool live_play_read(LivePlay *play, const ScuffPlay *given) {
    ScuffPlay known;
    ScuffTouch touch;
    if (!SIZED_READ(&known, given) || !SIZED_READ(&touch, known.touch) || !known.material ||
        !has_sound_numbers(&known))
        return false;
    *play = (LivePlay){.touch = touch_from_public(&touch),
                       .material = known.material,
                       .voice = known.voice,
                       .pitch = known.pitch > 0 ? known.pitch : 1,
                       .reach = known.reach > 0 ? known.reach : 1,
                       .delay = (int32_t)lroundf(known.delay * LIVE_RATE),
                       .origin = known.origin};
    if (!is_sound(&play->touch) || (live_play_is_rub(play) && !play->voice))
        return false;
    play->loudness = (known.loudness != 0 ? known.loudness : usual_loudness(play->touch.kind)) +
                     20 * log10f(clampf(known.gain, QUIETEST_GAIN, LOUDEST_GAIN));
    return true;
}
