#include "lib/synth/live_rub.h"

#define GRAVITY 9.81F
#define USUAL_SPEED 2.5F     /* m/s */
#define USUAL_RADIUS 1.0F    /* units */
#define HARD_STIFFNESS 30.0F /* GPa, of a stone, and of another side of which nothing is known */
#define GROUND_WEIGHT 0.65F  /* The other side is always new, so its roughness counts for this share. */
#define LEAST_DAMPING 12.0F  /* a second. What rubs a body also damps it. */
#define BAND_WIDTH 0.348F    /* as a share of its middle frequency */
#define MOST_RING 0.8F       /* The contact is always heard, so the body has at most this share. */
#define BAND_GAIN 0.4F
#define SNAG_SECONDS 0.009F /* The usual snag has at most the energy of the whole force over this time. */
#define WAVE_LENGTH 0.05F   /* m */
#define MOST_TURNS 25.0F    /* a second. A faster swell would be heard as a buzz. */
#define SPRINGY_RATIO 1.4F  /* A mode this far above a band does not resonate in it. */
#define LOOSE_GROUND_SHARE 0.5F

/* In kg, N, m, m/s and Pa. */
typedef struct Contact {
    bool is_roll;
    float mass, load, radius, speed;
    float modulus; /* of both sides together */
    float roughness;
    float looseness; /* of the other side, from 0 to 1 */
} Contact;

/* Ground that is rough and yet gives way, though less than a cloth or a foam does, is made of grains. */
static float looseness_of(float stiffness, float roughness) {
    bool gives_way = stiffness > 0.002F && stiffness < 0.25F;
    return gives_way ? clampf((roughness - 0.6F) / 0.4F, 0, 1) : 0;
}

static Contact contact_of(const LiveObject *object, const Touch *touch) {
    const FormModes *form = &object->body.form;
    float other_roughness = clampf(touch->other_roughness, 0, 1);
    float other = touch->other_stiffness > 0 ? clampf(touch->other_stiffness, 1e-6F, 2000) : HARD_STIFFNESS;
    Contact contact = {.is_roll = touch->kind == TOUCH_ROLL,
                       .mass = clampf(touch->mass > 0 ? touch->mass : form->mass, 1e-4F, 1e5F),
                       .radius = clampf(touch->radius > 0 ? touch->radius : USUAL_RADIUS, 0.01F, 1000) *
                                 FORM_METRES_PER_UNIT,
                       .speed = clampf(touch->speed, 2, 4000) * FORM_METRES_PER_UNIT,
                       .roughness = lerpf(form->form.stuff.roughness, other_roughness, GROUND_WEIGHT),
                       .looseness = looseness_of(other, other_roughness)};
    /* A body that hops bears no load for a moment, and is still the same body. */
    float weight = contact.mass * GRAVITY;
    contact.load =
        touch->load > 0 ? clampf(touch->load * FORM_METRES_PER_UNIT, weight / 10, 100 * weight) : weight;
    /* However loose the ground is, each of its stones is hard. */
    other = maxf(other, HARD_STIFFNESS * powf(contact.looseness, 4));
    contact.modulus = 1.1e9F / (1 / form->form.stuff.stiffness + 1 / other);
    return contact;
}

/* Returns the metres over which the profile forgets itself. What rolls bridges each dip that is narrower than
 * its own curve allows. */
static float profile_length(const Contact *contact) {
    float length = 70e-6F * exp2f(3.2F * contact->roughness), height = 1e-6F * exp2f(7 * contact->roughness);
    return contact->is_roll ? length + sqrtf(2 * contact->radius * height) : length;
}

/* A summit takes a time to cross the patch, and a time to be pressed in. What rolls has Hertz's patch. What
 * slides rests on many summits, which grow only slowly with load and softness. */
static float patch_hertz(const Contact *contact) {
    float hardness = powf(contact->modulus / 1e10F, 0.15F);
    float width = contact->is_roll ? 2 * cbrtf(0.75F * contact->load * contact->radius / contact->modulus)
                                   : 1.2e-4F * powf(contact->load / 10, 0.12F) / hardness;
    float pressing =
        (contact->is_roll ? 1700.0F : 4500.0F) * hardness * powf(contact->speed / USUAL_SPEED, 0.2F);
    return 120 + minf(1 / (width / contact->speed + 1 / pressing), 15000);
}

/* The body bounces on Hertz's spring. However soft that is, a light body cannot shake the floor slowly. */
static float bounce_hertz(const Contact *contact) {
    float spring = cbrtf(6 * contact->radius * contact->load) * powf(contact->modulus, 2.0F / 3);
    float slowest = 60 + 140 / cbrtf(contact->mass);
    return minf(maxf(sqrtf(spring / contact->mass) / (2 * PI), slowest), 2000);
}

static LiveReading reading_of(const Contact *contact) {
    float rough = contact->roughness, patch = patch_hertz(contact);
    float snags = contact->speed * (contact->is_roll ? 6 + 30 * rough : 25 + 25 * rough); /* a second */
    float turns = minf(contact->speed / (2 * PI * contact->radius), MOST_TURNS);
    return (LiveReading){.forgetting =
                             maxf(-expm1f(-contact->speed / (profile_length(contact) * LIVE_RATE)), 1e-3F),
                         .patch = live_tangent(patch),
                         .bounce = live_tangent(minf(bounce_hertz(contact), 0.6F * patch)),
                         .snags = snags * LIVE_BLOCK_SECONDS,
                         .snag_share = minf(0.04F + 0.7F * rough * sqrtf(rough), snags * SNAG_SECONDS),
                         .waves = clampf(contact->speed / WAVE_LENGTH * LIVE_BLOCK_SECONDS, 0.08F, 0.5F),
                         .wave_depth = 0.08F + 0.35F * rough,
                         .turns = turns * LIVE_BLOCK_SECONDS,
                         .turn_depth = contact->is_roll ? clampf(0.2F * turns, 0.2F, 0.35F) : 0};
}

/* What grips sticks and slips: it squeals on a smooth floor, and judders on a rough one. */
static void design_slips(LiveReading *reading, const LiveObject *object, const Contact *contact) {
    float hertz = 900 * exp2f(-4 * contact->roughness) * powf(contact->speed / USUAL_SPEED, 0.2F);
    reading->slip_frames = LIVE_RATE / hertz;
    reading->slip_share = contact->is_roll ? 0 : object->material.squeal * (1 - contact->looseness);
}

/* Returns the force's power density for a relief of 1. */
static float density_at(const LiveReading *reading, float hertz) {
    float tangent = live_tangent(hertz), lost = reading->forgetting;
    float profile = 1 / (lost * lost + 4 * (1 - lost) * tangent * tangent / (1 + tangent * tangent));
    return profile * live_filter_power(tangent / reading->patch, LIVE_BUTTERWORTH) *
           live_filter_power(reading->bounce / tangent, LIVE_BOUNCE_DAMPING);
}

/* Returns the force's weighted power in that band. */
static float band_power(const LiveRub *rub, int band) {
    float hertz = live_band_hertz(band);
    return rub->spectrum[band] * live_loudness_weight(hertz) * BAND_WIDTH * hertz * 2 / LIVE_RATE;
}

static void design_spectrum(LiveRub *rub) {
    float power = 0;
    for (int i = 0; i < LIVE_BANDS; i++) {
        rub->spectrum[i] = density_at(&rub->reading, live_band_hertz(i));
        power += band_power(rub, i);
    }
    for (int i = 0; i < LIVE_BANDS; i++)
        rub->spectrum[i] /= power;
    rub->reading.relief = 1 / sqrtf(power);
}

/* Returns the share of the power that the particles have. */
static float design_streams(LiveRub *rub, const LiveObject *object, const Contact *contact) {
    float pace = contact->speed / USUAL_SPEED;
    float brightness = 0.2F * log2f(pace) - (contact->is_roll ? 0.4F : 0);
    float own = contact->is_roll ? 0.6F : 1, ground = LOOSE_GROUND_SHARE * contact->looseness;
    LiveStream *grains = &rub->streams[LIVE_GRAINS], *bubbles = &rub->streams[LIVE_BUBBLES];
    *grains = live_object_grains(object, brightness);
    *bubbles = live_object_bubbles(object, brightness);
    /* What is dragged is stirred more than what is struck. */
    float stirred = contact->is_roll ? own * object->material.grains : sqrtf(object->material.grains);
    grains->power = lerpf(minf(stirred, 1 - object->material.bubbles), 1, ground);
    grains->crunch *= contact->roughness;
    bubbles->power = own * object->material.bubbles * (1 - ground);
    float haste = own * clampf(sqrtf(pace), 0.5F, 2);
    grains->rate *= haste * (1 - 0.7F * contact->looseness);
    bubbles->rate *= haste;
    bubbles->crunch *= contact->roughness;
    return grains->power + bubbles->power;
}

/* Returns the share of the sound that the body makes by ringing, and not by being shaken as a whole. */
static float ring_share(const LiveRub *rub, const LiveBody *body, float power) {
    float shaken = 0;
    for (int i = 0; i < LIVE_BANDS; i++)
        shaken += body->click_energies[i] * rub->spectrum[i] * live_loudness_weight(live_band_hertz(i));
    return power > 1e-20F ? clampf(1 - BAND_GAIN * BAND_GAIN * shaken * LIVE_RATE / power, 0, 1) : 0;
}

/* A random force has no sign. If each mode keeps its own, a glide from place to place does not pass through
 * 0. The rasp is the contact's noise, so less of the body's is wanted than in a blow. */
static void design_drive(LiveDrive *drive, const LiveBody *body, const Touch *touch) {
    live_drive_design(drive, body, touch->place, touch->direction);
    for (int i = 0; i < LIVE_MODES; i++)
        drive->modes[i] = copysignf(drive->modes[i], body->gains[i]);
    for (int i = 0; i < LIVE_BANDS; i++)
        drive->bands[i] *= BAND_GAIN;
}

/* Well below its frequency a mode follows the force as a spring does, and so adds to the rasp or cancels it.
 * A roll's force is nearly all down there. Returns the power of both together. */
static float direct_power(const LiveRub *rub, const LiveTuning *tuning, float gain, float rasp) {
    float power = 0, tangents[LIVE_MODES];
    for (int i = 0; i < tuning->count; i++)
        tangents[i] = live_tangent(tuning->hertz[i]);
    for (int band = 0; band < LIVE_BANDS; band++) {
        float at = live_tangent(live_band_hertz(band)), yield = 0;
        for (int i = 0; i < tuning->count; i++) {
            float own = tangents[i];
            yield += own > SPRINGY_RATIO * at ? rub->drive.modes[i] * own / (own * own - at * at) : 0;
        }
        float response = rasp + gain * yield * (1 + at * at) / 2;
        power += response * response * band_power(rub, band);
    }
    return power;
}

void live_rub_design(LiveRub *rub, const LiveObject *object, const Touch *touch, float loudness) {
    const LiveBody *body = &object->body;
    Contact contact = contact_of(object, touch);
    rub->reading = reading_of(&contact);
    design_slips(&rub->reading, object, &contact);
    rub->reading.level = gain_from_decibels(clampf(loudness, -140, 40));
    rub->support = (Support){maxf(touch->support.damping, LEAST_DAMPING), touch->support.submerged};
    design_spectrum(rub);
    float solid = maxf(1 - design_streams(rub, object, &contact), 0);

    design_drive(&rub->drive, body, touch);
    float power = live_steady_power(body, &rub->drive, rub->support, rub->spectrum);
    float ring = ring_share(rub, body, power) * (object->material.kind == LIVE_SOLID ? MOST_RING : 0.25F);
    ring *= 1 - rub->reading.slip_share; /* A squeal comes from the contact itself. */
    float gain = ring > 0 ? sqrtf(ring / power) : 0, rasp = sqrtf(1 - ring);
    float fit = sqrtf(solid / (ring + direct_power(rub, &body->tuning, gain, rasp)));
    gain *= fit;
    for (int i = 0; i < LIVE_MODES; i++)
        rub->drive.modes[i] *= gain;
    for (int i = 0; i < LIVE_BANDS; i++)
        rub->drive.bands[i] *= gain;
    rub->reading.rasp = fit * rasp;
}
