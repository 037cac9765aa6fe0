/* A blow strikes the modes with impulses, and the contact's spectrum is put into their gains. So a soft blow
 * costs no more than a hard one, and the loudness of either is known beforehand. */
#include "lib/synth/distributions.h"
#include "lib/synth/live_crack.h"
#include "lib/synth/live_level.h"

#define POISSON 0.3F
#define HARD_STIFFNESS 30.0F /* GPa, for another side of which nothing is known */
#define USUAL_RADIUS 0.5F    /* units */
#define SHORTEST_CONTACT 1e-5F
#define LONGEST_CONTACT 0.05F
#define LONGEST_HEARD 0.0017F
#define GRIT_HASTE 6.0F
#define GRIT_SHARE 0.02F        /* of the power, at GRIT_SPEED */
#define GRIT_SPEED 400.0F       /* units/s */
#define CRACKING_STIFFNESS 8.0F /* GPa */
#define FLEXING_SIZE 6.0F       /* units */
#define BURST_SECONDS 0.015F
#define FIRST_REBOUND 0.22F /* of the first hit's strength */
#define REBOUND_FALL 0.6F
#define WALL_REACH 100.0F /* thicknesses of a wall that move with the place that is struck */
#define RIPPLE 1.7F       /* octaves of power. Takes then differ about as much as recorded ones do. */
#define ROUGH_CYCLES 0.4F /* Ripple is whole where a contact lasts this many cycles, and this long. */
#define ROUGH_SECONDS 0.0003F
#define CRACK_SHARE 0.86F  /* of a blow's own noise */
#define SMASH_SPEED 400.0F /* units/s. By this speed a burst has all its hits. */
/* A crack's peak is at most this many times the RMS that the loudness asks for, and is not over the knee. */
#define CRACK_CREST 16.0F
#define KNEE_CREST 5.4F

/* Who meets the body, in kg, GPa, m and m/s. */
typedef struct Striker {
    float mass, stiffness, radius, speed;
} Striker;

/* The asperities that meet first are stopped GRIT_HASTE times as soon as the whole body is. */
typedef struct Contact {
    float seconds;
    float grit;               /* their share of the power */
    float ripple[LIVE_BANDS]; /* as from live_contact_ripple */
} Contact;

static const Striker BULLET = {0.008F, 16, 0.0045F, 350};

Touch live_usual_touch(void) {
    return (Touch){.kind = TOUCH_BLOW,
                   .form = {FORM_BOX, {16, 11, 7}, {.thickness = -1}},
                   .support = {20, 0},
                   .place = {0.6F, 0.45F, 1},
                   .direction = {0, 0, -1},
                   .other_mass = 2,
                   .speed = 200};
}

static float inverse_or_zero(float mass) {
    return mass > 0 ? 1 / mass : 0;
}

static Striker striker_of(const LiveBody *body, const Touch *touch) {
    if (touch->kind == TOUCH_SHOT)
        return BULLET;
    float mobility = inverse_or_zero(touch->mass) + inverse_or_zero(touch->other_mass);
    return (Striker){mobility > 0 ? 1 / mobility : body->form.mass,
                     touch->other_stiffness > 0 ? touch->other_stiffness : HARD_STIFFNESS,
                     (touch->radius > 0 ? touch->radius : USUAL_RADIUS) * FORM_METRES_PER_UNIT,
                     maxf(touch->speed, 1) * FORM_METRES_PER_UNIT};
}

/* Returns the kg that the contact must stop at once. A body that lands on a corner turns, as its impulse
 * shows. A thin wall is stopped where it is struck, long before the rest of the body knows of it. */
static float first_stopped(const LiveBody *body, const Touch *touch, float mass) {
    if (touch->kind == TOUCH_BLOW && touch->impulse > 0 && touch->speed > 0)
        mass = minf(mass, touch->impulse / touch->speed);
    float wall = body->form.wall, reach = WALL_REACH * wall;
    return minf(mass, body->form.form.stuff.density * wall * reach * reach);
}

float live_contact_time(const LiveBody *body, const Touch *touch) {
    Striker striker = striker_of(body, touch);
    float compliance =
        (1 - POISSON * POISSON) * 1e-9F * (1 / body->form.form.stuff.stiffness + 1 / striker.stiffness);
    float time = 2.87F * powf(first_stopped(body, touch, striker.mass) * compliance /
                                  sqrtf(striker.radius * striker.speed),
                              0.4F);
    return clampf(time, SHORTEST_CONTACT, LONGEST_CONTACT);
}

float live_flexing(const LiveBody *body, const Touch *touch) {
    float own = touch->mass > 0 ? touch->mass : body->form.mass;
    float stopped = clampf(striker_of(body, touch).mass / own, 0, 1);
    float size = minf(v3_length(body->form.form.size) / FLEXING_SIZE, 1);
    return stopped * size * size;
}

/* This follows a half sine's power spectrum, but for its nulls, which no real contact is clean enough to
 * have. */
static float pulse_power(float hertz, float seconds) {
    float cycles = hertz * seconds / 0.6F;
    return 1 / (1 + cycles * cycles * cycles * cycles);
}

static float contact_power(const Contact *contact, float hertz) {
    return live_band_value(contact->ripple, hertz) *
           (pulse_power(hertz, contact->seconds) +
            contact->grit * pulse_power(hertz, contact->seconds / GRIT_HASTE));
}

void live_contact_ripple(float ripple[LIVE_BANDS], uint64_t seed) {
    Random random = {~seed};
    float draws[LIVE_BANDS + 2];
    for (int i = 0; i < LIVE_BANDS + 2; i++)
        draws[i] = random_between(&random, -1, 1);
    for (int i = 0; i < LIVE_BANDS; i++)
        ripple[i] = exp2f(RIPPLE * (draws[i] + draws[i + 1] + draws[i + 2]));
}

/* A brief contact meets one asperity, so its force is smooth. Far under the inverse of its time, any force is
 * as one impulse. So a mallet gets the same note from a bar each time. */
static void smooth_ripple(Contact *contact) {
    float roughness = minf(contact->seconds / ROUGH_SECONDS, 1);
    for (int i = 0; i < LIVE_BANDS; i++) {
        float cycles = live_band_hertz(i) * contact->seconds;
        contact->ripple[i] = powf(contact->ripple[i], minf(cycles / ROUGH_CYCLES, roughness));
    }
}

/* No two blows meet on the same curve. A very long contact would be felt and not heard, so what sounds of it
 * is its first slap. */
static void design_contact(Contact *contact, const LiveBody *body, const Touch *touch, Random *random) {
    float seconds = live_contact_time(body, touch);
    float pace = touch->kind == TOUCH_SHOT ? 1 : clampf(touch->speed / GRIT_SPEED, 0, 4);
    /* A gritty material cracks only against something about as hard as stone. */
    float hardness = minf(striker_of(body, touch).stiffness / CRACKING_STIFFNESS, 1);
    float grit = minf(lerpf(1, body->grit, hardness * hardness), body->grit);
    contact->seconds = minf(seconds, LONGEST_HEARD) * exp2f(random_between(random, -0.5F, 0.5F));
    smooth_ripple(contact);
    contact->grit = GRIT_SHARE * grit * pace * sqrtf(pace) * exp2f(random_between(random, -1.5F, 1.5F));
}

/* No two faces meet flat, so a hard hit rocks and strikes again, ever more weakly. */
static void design_burst(LiveBlow *blow, const Touch *touch, float contact, Random *random) {
    float violence = touch->kind == TOUCH_SHOT ? 1 : clampf(touch->speed / SMASH_SPEED, 0, 1);
    int wanted = 1 + (int)(sqrtf(violence) * (LIVE_HITS - 1) * random_between(random, 0.5F, 1.1F));
    float at = 0, strength = 1, rebound = FIRST_REBOUND;
    for (blow->hit_count = 0;
         blow->hit_count < wanted && blow->hit_count < LIVE_HITS && at < BURST_SECONDS;) {
        blow->hits[blow->hit_count++] = (LiveHit){(int)(at * LIVE_RATE), strength};
        at += contact + random_between(random, 0.0005F, 0.004F);
        strength = rebound * random_between(random, 0.5F, 1.5F);
        rebound *= REBOUND_FALL;
    }
}

static void design_drive(LiveDrive *drive, const LiveBody *body, const Touch *touch, const Contact *contact,
                         Random *random) {
    Vec3 place = v3_along(touch->place, random_in_ball(random), 0.02F);
    live_drive_design(drive, body, place, touch->direction);
    for (int i = 0; i < body->tuning.count; i++) {
        /* The higher a mode, the more lobes it has, and the more it matters how the body lies. */
        float spread = minf(0.1F * (float)(i + 1), 0.5F);
        drive->modes[i] *= sqrtf(contact_power(contact, body->tuning.hertz[i])) *
                           random_between(random, 1 - spread, 1 + spread);
    }
    for (int i = 0; i < LIVE_BANDS; i++)
        drive->bands[i] *=
            sqrtf(contact_power(contact, live_band_hertz(i))) * exp2f(random_between(random, -1.5F, 0.9F));
}

/* Most of the blow's own noise comes at once, in the crack. The bands keep the rest. */
static void design_crack(LiveBlow *blow, const LiveBody *body, Random *random) {
    float energies[LIVE_BANDS] = {0};
    for (int i = LIVE_CRACK_BAND; i < LIVE_BANDS; i++) {
        float share = CRACK_SHARE * body->brief_shares[i], *gain = &blow->drive.bands[i];
        energies[i] = share * *gain * *gain / (2 * (body->tuning.band_decays[i] + LIVE_USUAL_DAMPING));
        *gain *= sqrtf(1 - share);
    }
    live_crack_design(&blow->crack, energies, random);
}

static float scaled(float value, float gain) {
    return fabsf(value * gain) > LIVE_LEAST ? value * gain : 0;
}

void live_blow_scale(LiveBlow *blow, float gain, float crack_gain) {
    for (int i = 0; i < LIVE_CRACK_FRAMES; i++)
        blow->crack.samples[i] = scaled(blow->crack.samples[i], crack_gain);
    blow->power = 0;
    for (int i = 0; i < LIVE_MODES; i++) {
        blow->drive.modes[i] = scaled(blow->drive.modes[i], gain);
        blow->power += blow->drive.modes[i] * blow->drive.modes[i] / 2;
    }
    for (int i = 0; i < LIVE_BANDS; i++) {
        blow->drive.bands[i] = scaled(blow->drive.bands[i], gain);
        blow->power += blow->drive.bands[i] * blow->drive.bands[i];
    }
}

/* A loud crack would need a huge peak, so the ring and the noise make up for what it cannot carry. */
static void set_loudness(LiveBlow *blow, const LiveBody *body, Support support, float loudness) {
    float rms = gain_from_decibels(clampf(loudness, -200, 40));
    float ring = maxf(live_blow_power(body, blow, support), 1e-30F);
    float crack = live_crack_power(blow);
    blow->knee = maxf(KNEE_CREST * rms, LIVE_LEAST_KNEE);
    float highest = minf(CRACK_CREST * rms, blow->knee);
    float gain = minf(rms / sqrtf(ring + crack), highest / maxf(live_crack_peak(&blow->crack), 1e-15F));
    live_blow_scale(blow, sqrtf(maxf(rms * rms - gain * crack * gain, 0)) / sqrtf(ring), gain);
    blow->due = rms * rms;
    blow->damping = live_support_limited(support).damping;
    blow->hold_frames = (int)(LIVE_LOUDNESS_SECONDS * LIVE_RATE);
}

void live_blow_design(LiveBlow *blow, const LiveBody *body, const Touch *touch, float loudness,
                      uint64_t seed) {
    Random shared = {seed}, own = {seed ^ ~body->seed};
    Contact contact;
    live_contact_ripple(contact.ripple, seed);
    design_contact(&contact, body, touch, &shared);
    *blow = (LiveBlow){.noise = random_next(&own)};
    design_burst(blow, touch, contact.seconds, &shared);
    design_drive(&blow->drive, body, touch, &contact, &own);
    design_crack(blow, body, &own);
    set_loudness(blow, body, touch->support, loudness);
}
