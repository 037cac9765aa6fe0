/* The main thread's half of live sound: from a form and a material to a body, and from a touch to a blow.
 * All that it makes is plain data, to be copied to the audio thread. Nothing here allocates. */
#ifndef SCUFF_SYNTH_LIVE_BODY_H
#define SCUFF_SYNTH_LIVE_BODY_H

#include "lib/synth/form_modes.h"
#include "lib/synth/live_material.h"

enum {
    LIVE_RATE = 48000,
    LIVE_FRAMES = 160, /* in a block */
    LIVE_MODES = 64,   /* These are the form's listed modes, and then some that stand for the rest. */
    LIVE_BANDS = 16,   /* Each is half an octave of noise. */
    LIVE_HITS = 6,     /* A blow is a burst of up to this many collisions. */
    LIVE_CRACK_FRAMES = 160
};

/* measure_loudness adds this much of the power above this frequency. */
#define LIVE_TREBLE_WEIGHT 1.5F
#define LIVE_TREBLE_HERTZ 1500.0F

/* Smaller gains and forces count as 0, and faster decays as this one, so no number becomes denormal. */
#define LIVE_LEAST 1e-10F
#define LIVE_FASTEST_DECAY 4000.0F
#define LIVE_USUAL_DAMPING 20.0F /* Noise is weighed against modes as on a support that gives this. */
#define LIVE_LEAST_KNEE 0.6F     /* No peak under this is rounded off. */

/* This is all of a body that the audio thread needs. Decays are of amplitude, a second, when it is free. */
typedef struct LiveTuning {
    int count;
    float hertz[LIVE_MODES], decays[LIVE_MODES];
    float band_decays[LIVE_BANDS];
    float water_load; /* Under water it moves this many times its own mass besides. */
} LiveTuning;

typedef struct LiveBody {
    LiveTuning tuning;
    FormModes form;
    /* These are the amplitudes that a unit impulse gives, where a mode's shape is 1. */
    float gains[LIVE_MODES], band_gains[LIVE_BANDS];
    float click_energies[LIVE_BANDS]; /* A unit impulse gives these by moving the body as a whole. */
    float brief_shares[LIVE_BANDS];   /* So much of each band is the blow's own noise, and not dense modes. */
    float grit;                       /* the material's, as a ratio of powers */
    uint64_t seed;
} LiveBody;

/* How a force at one place reaches a body. A single sample of 1 starts each mode with this amplitude, and
 * each band with this RMS. The scale is arbitrary: live_steady_power says how loud it is. */
typedef struct LiveDrive {
    float modes[LIVE_MODES], bands[LIVE_BANDS];
} LiveDrive;

typedef struct LiveHit {
    int frame; /* from the start of the blow */
    float strength;
} LiveHit;

/* This is the sound with which each hit begins. */
typedef struct LiveCrack {
    float samples[LIVE_CRACK_FRAMES];
} LiveCrack;

typedef struct LiveBlow {
    LiveDrive drive; /* The contact's spectrum and the loudness are in it. */
    LiveHit hits[LIVE_HITS];
    int hit_count;
    LiveCrack crack;
    uint64_t noise; /* This seeds the bands that it finds silent. */
    float due;      /* the weighted mean square that its loudness stands for */
    float power;    /* the mean square with which it starts */
    float knee;     /* Peaks above this are rounded off. */
    /* Its loudness was set for this damping, which the voice therefore keeps near for so many frames. */
    float damping;
    int hold_frames;
} LiveBlow;

/* `pitch` scales every frequency, and is 1 for the body as it is. The seed fixes what the closed forms leave
 * open, so keep it the same for one body. */
void live_body_design(LiveBody *body, const Form *form, const LiveMaterial *material, float pitch,
                      uint64_t seed);

/* Designs a TOUCH_BLOW, TOUCH_SHOT or one blow of a TOUCH_STEP. Alone, on the touch's support, it will have
 * this loudness, in dB as measure_loudness gives it: so add the event's gain to that. Two bodies that are
 * given one seed get the same contact. */
void live_blow_design(LiveBlow *blow, const LiveBody *body, const Touch *touch, float loudness,
                      uint64_t seed);

/* Scales the amplitude of its modes and bands, and that of its crack. */
void live_blow_scale(LiveBlow *blow, float gain, float crack_gain);

/* A rough contact's force has no smooth spectrum. Writes the ratio by which that of the blow with this seed
 * has more power in each band. */
void live_contact_ripple(float ripple[LIVE_BANDS], uint64_t seed);

/* Returns how many seconds the touch's contact lasts, by Hertz's law. */
float live_contact_time(const LiveBody *body, const Touch *touch);

/* Returns how far the touch flexes the whole body, from 0 to 1. A light striker does not, nor does a chip
 * flex. */
float live_flexing(const LiveBody *body, const Touch *touch);

/* Returns a blow on a body of everyday size, for a sound that has no contact behind it. */
Touch live_usual_touch(void);

/* Returns the support within its limits, and the tuning of a body that is so far under water. */
Support live_support_limited(Support support);
LiveTuning live_tuning_submerged(const LiveTuning *tuning, float submerged);

/* These are for forces that go on. */
void live_drive_design(LiveDrive *drive, const LiveBody *body, Vec3 place, Vec3 direction);
float live_band_hertz(int band);
/* Returns a power at any frequency, on a straight line in dB through those of the nearest bands. */
float live_band_value(const float values[LIVE_BANDS], float hertz);
/* Returns the rate, a second, at which a band swells after a hit. */
float live_band_attack(int band);
/* Returns the weight that measure_loudness gives to power at this frequency. */
float live_loudness_weight(float hertz);
/* Returns the weighted mean square of the sound under a steady random force, so 10 log10 of it is its
 * loudness. `spectrum` is the force's power density at each band, with 1 for white noise of variance 1. */
float live_steady_power(const LiveBody *body, const LiveDrive *drive, Support support,
                        const float spectrum[LIVE_BANDS]);

#endif
