/* Energies here are integrals of the squared sound over seconds, after a unit impulse. They leave out the
 * body's area over its squared mass, which all share: a blow's loudness is set afterwards. */
#include "lib/synth/live_body.h"

#include "lib/synth/distributions.h"

#include <string.h>

#define AIR_SPEED 343.0F      /* m/s */
#define WATER_DENSITY 1000.0F /* kg/m3 */
#define WATER_LOSS 0.04F      /* Water adds this loss factor. */
#define BAND_WIDTH 0.348F     /* as a share of its middle frequency */
#define LOWEST_HERTZ 20.0F
#define RUMBLE_HERTZ 60.0F        /* Few loudspeakers play what is lower, and it would use up the headroom. */
#define LOWEST_NOISE 200.0F       /* Hz. What is crushed or rattled is too small to radiate what is lower. */
#define BRIEF_DECAY 75.0F         /* of the noise that follows a crack, at 1 kHz */
#define CRUMBLING_DECAY 36.0F     /* The same, where it comes from what was crushed and is still settling. */
#define HIGHEST_STAND_IN 12000.0F /* Hz. Above it, noise alone stands for the modes that are not listed. */
#define WOOD_LOSS 0.02F           /* With this, a blow makes as much noise as ring. */
#define BUILDING_LAW 485.0F       /* A floor loses its kg/m2, over this many times the root of the Hz. */
#define HEAVIEST_FLOOR 800.0F     /* kg/m2. That law holds up to this. */
#define FLAW 0.002F               /* No two bodies are alike: each mode is off by up to this share. */

typedef struct Design {
    LiveBody *body;
    float pitch;
    /* A surface that rings far better than its synth material, or is far lighter, only borrows that. This is
     * then near 0, and it takes none of that material's roughness of sound, nor its bedding: a floor of
     * bronze is heard as bronze. */
    float likeness;
    Random random;
    float ring_energies[LIVE_BANDS]; /* of the modes in each band */
} Design;

float live_band_hertz(int band) {
    return (band % 2 ? 113.137F : 80) * (float)(1 << band / 2);
}

float live_band_value(const float values[LIVE_BANDS], float hertz) {
    float place = clampf(2 * log2f(hertz / live_band_hertz(0)), 0, LIVE_BANDS);
    int below = (int)minf(place, LIVE_BANDS - 2);
    float low = maxf(values[below], 1e-30F);
    return low * powf(values[below + 1] / low, place - (float)below);
}

float live_band_attack(int band) {
    return minf(4 * live_band_hertz(band), LIVE_FASTEST_DECAY);
}

static int band_of(float hertz) {
    return (int)clampf(2 * log2f(hertz / live_band_hertz(0)) + 0.5F, 0, LIVE_BANDS - 1);
}

/* A floor or a wall loses energy into the rest of the building, by the law of EN 12354-1, and a heavy one
 * loses more that way than any stone does by itself. So a tiled floor does not ring as a loose tile does. */
static float loss_at(const Design *design, float hertz) {
    const FormModes *form = &design->body->form;
    const Stuff *stuff = &form->form.stuff;
    if (form->form.kind != FORM_SLAB)
        return stuff->loss_factor;
    float to_building = minf(stuff->density * form->wall, HEAVIEST_FLOOR) / (BUILDING_LAW * sqrtf(hertz));
    return stuff->loss_factor + design->likeness * to_building;
}

static float decay_at(const Design *design, float hertz) {
    return minf(PI * hertz * loss_at(design, hertz), LIVE_FASTEST_DECAY);
}

static float mode_energy(float gain, float decay) {
    return gain * gain / (4 * (decay + LIVE_USUAL_DAMPING));
}

/* The efficiency is that of the far field. A listener is near, and what a body touches radiates for it too,
 * so a poor radiator is heard better than that says. */
static float heard_share(float radiation) {
    return powf(maxf(radiation, 0), 0.45F);
}

static float above(float hertz, float corner) {
    return hertz * hertz / (hertz * hertz + corner * corner);
}

static void add_mode(Design *design, float hertz, float power) {
    LiveTuning *tuning = &design->body->tuning;
    hertz *= design->pitch * (1 + random_between(&design->random, -FLAW, FLAW));
    bool is_heard = hertz >= LOWEST_HERTZ && hertz <= FORM_HIGHEST_HERTZ;
    hertz = clampf(hertz, LOWEST_HERTZ, FORM_HIGHEST_HERTZ);
    /* Which lobe of a mode faces the listener is a matter of chance. */
    float gain = is_heard ? sqrtf(power) * above(hertz, RUMBLE_HERTZ) *
                                (random_below(&design->random, 2) ? 1.0F : -1.0F)
                          : 0;
    int mode = tuning->count++;
    tuning->hertz[mode] = hertz;
    tuning->decays[mode] = decay_at(design, hertz);
    design->body->gains[mode] = gain;
    design->ring_energies[band_of(hertz)] += mode_energy(gain, tuning->decays[mode]);
}

/* Returns the share of the unlisted modes' energy that is heard as partials. It falls as the modes overlap.
 */
static float tonal_share(const Design *design, float hertz, FormBand band) {
    float overlap = band.modes_per_hertz * loss_at(design, hertz) * hertz;
    return hertz < HIGHEST_STAND_IN ? 0.8F / (1 + overlap) : 0;
}

static void add_stand_ins(Design *design) {
    const FormModes *form = &design->body->form;
    float low = maxf(form->listed_to, FORM_LOWEST_HERTZ);
    if (low >= HIGHEST_STAND_IN)
        return;
    int count = LIVE_MODES - form->count;
    float ratio = powf(HIGHEST_STAND_IN / low, 1 / (float)count);
    for (int i = 0; i < count; i++, low *= ratio) {
        float hertz = random_between(&design->random, low, low * ratio);
        FormBand band = form_band(form, hertz);
        float modes = band.modes_per_hertz * low * (ratio - 1) * tonal_share(design, hertz, band);
        add_mode(design, hertz, modes * heard_share(band.radiation));
    }
}

static float dense_energy(const Design *design, int index) {
    const FormModes *form = &design->body->form;
    float hertz = live_band_hertz(index) / design->pitch, width = BAND_WIDTH * hertz;
    float unlisted = minf(hertz + 0.54F * width - form->listed_to, width);
    if (unlisted <= 0)
        return 0;
    FormBand band = form_band(form, minf(hertz, FORM_HIGHEST_HERTZ));
    float modes = band.modes_per_hertz * unlisted * (1 - tonal_share(design, hertz, band));
    return modes * heard_share(band.radiation) * mode_energy(1, decay_at(design, live_band_hertz(index)));
}

/* A body that is stopped radiates as a shaken sphere of its area does. A slab does not move as a whole, but
 * dents where it is struck, and that radiates all frequencies alike. */
static float click_energy(const Design *design, int index) {
    const FormModes *form = &design->body->form;
    float hertz = live_band_hertz(index) / design->pitch, turn = 2 * PI * hertz, width = BAND_WIDTH * hertz;
    if (form->form.kind == FORM_SLAB)
        return width * form->area / (PI * AIR_SPEED * AIR_SPEED);
    float size = turn * turn * form->area / (4 * PI * AIR_SPEED * AIR_SPEED); /* (ka)^2 */
    return 2 * width * heard_share(size * size / (4 + size * size)) / (3 * turn * turn);
}

/* Lets each band's energy leak into its neighbours. */
static void smear(float energies[LIVE_BANDS]) {
    const float leak = 0.5F;
    for (int i = 1; i < LIVE_BANDS; i++)
        energies[i] = lerpf(energies[i], energies[i - 1], leak);
    for (int i = LIVE_BANDS - 2; i >= 0; i--)
        energies[i] = lerpf(energies[i], energies[i + 1], leak);
}

/* A band holds the modes that are too dense to list, which decay as modes do. It also holds the noise of the
 * blow, from crushing and rattling, which is brief in any material and louder in a lossy one. */
static void design_bands(Design *design, float noise_gain) {
    LiveBody *body = design->body;
    float lossiness = minf(powf(loss_at(design, 8000) / WOOD_LOSS, 1.5F), 2);
    smear(design->ring_energies);
    for (int i = 0; i < LIVE_BANDS; i++) {
        float hertz = live_band_hertz(i), dense = dense_energy(design, i);
        body->click_energies[i] = click_energy(design, i);
        float crushed = noise_gain * lossiness * design->ring_energies[i] * above(hertz, LOWEST_NOISE);
        float brief = crushed + body->click_energies[i], haste = clampf(sqrtf(hertz / 1000), 0.4F, 1.6F);
        float crumbling = minf(noise_gain * lossiness, 1) * crushed / maxf(brief, 1e-30F);
        float dense_decay = minf(decay_at(design, hertz), 1.5F * haste * BRIEF_DECAY);
        body->brief_shares[i] = brief / maxf(dense + brief, 1e-30F);
        float decay =
            lerpf(dense_decay, haste * lerpf(BRIEF_DECAY, CRUMBLING_DECAY, crumbling), body->brief_shares[i]);
        body->tuning.band_decays[i] = decay;
        body->band_gains[i] = sqrtf((dense + brief) * 2 * (decay + LIVE_USUAL_DAMPING));
    }
}

/* The water that moves with a wall is about a third as deep as the wall is wide. */
static float water_load(const FormModes *form) {
    Vec3 size = v3_abs(form->form.size);
    float middle = maxf(minf(size.x, size.y), minf(maxf(size.x, size.y), size.z)) * FORM_METRES_PER_UNIT;
    float depth = 0.3F * middle + 0.5F * form->wall;
    return minf(WATER_DENSITY * depth / (form->form.stuff.density * form->wall), 8);
}

/* The largest gain becomes 1, so that LIVE_LEAST means the same for every body. */
static void scale_gains(LiveBody *body) {
    float largest = 1e-15F;
    for (int i = 0; i < LIVE_MODES; i++)
        largest = maxf(fabsf(body->gains[i]), largest);
    for (int i = 0; i < LIVE_BANDS; i++)
        largest = maxf(body->band_gains[i], largest);
    for (int i = 0; i < LIVE_MODES; i++)
        body->gains[i] /= largest;
    for (int i = 0; i < LIVE_BANDS; i++) {
        body->band_gains[i] /= largest;
        body->click_energies[i] /= largest * largest;
    }
}

void live_body_design(LiveBody *body, const Form *form, const LiveMaterial *material, float pitch,
                      uint64_t seed) {
    Form whole = *form;
    whole.size = v3_min(v3_max(v3_abs(form->size), v3_splat(0.001F)), v3_splat(1e5F));
    whole.stuff = live_material_fill(material, form->stuff);
    memset(body, 0, sizeof *body);
    body->seed = seed;
    float heft = whole.stuff.density / material->density;
    float likeness = minf(minf(2 * whole.stuff.loss_factor / material->loss_factor, 3 * heft * heft), 1);
    body->grit = powf(10, likeness * material->grit / 10);
    form_modes(&body->form, &whole);
    Design design = {body, clampf(pitch, 0.05F, 20), likeness, .random = {seed}};
    for (int i = 0; i < body->form.count; i++)
        add_mode(&design, body->form.modes[i].hertz, heard_share(body->form.modes[i].radiation));
    add_stand_ins(&design);
    design_bands(&design, powf(10, likeness * material->noise / 10));
    scale_gains(body);
    body->tuning.water_load = water_load(&body->form);
}

/* A stand-in has no known shape, so it is given that of a wave in a random direction. */
void live_drive_design(LiveDrive *drive, const LiveBody *body, Vec3 place, Vec3 direction) {
    memset(drive->modes, 0, sizeof drive->modes);
    place = v3_min(v3_max(place, v3_splat(-1)), v3_splat(1));
    form_drive(&body->form, place, v3_unit_or(direction, v3(0, 0, -1)), drive->modes);
    Random random = {~body->seed};
    for (int i = body->form.count; i < body->tuning.count; i++) {
        uint64_t bits = random_next(&random);
        Vec3 wave =
            v3((float)(bits & 255) - 128, (float)(bits >> 8 & 255) - 128, (float)(bits >> 16 & 255) - 128);
        drive->modes[i] = sqrtf(2) * cosf(0.1F * v3_dot(wave, place) + (float)(bits >> 24 & 255));
    }
    for (int i = 0; i < LIVE_MODES; i++)
        drive->modes[i] *= body->gains[i];
    memcpy(drive->bands, body->band_gains, sizeof drive->bands);
}

Support live_support_limited(Support support) {
    return (Support){clampf(support.damping, 0, 1000), clampf(support.submerged, 0, 1)};
}

LiveTuning live_tuning_submerged(const LiveTuning *tuning, float submerged) {
    LiveTuning wet = *tuning;
    if (submerged <= 0)
        return wet;
    float lower = 1 / sqrtf(1 + tuning->water_load * submerged), loss = PI * WATER_LOSS * submerged;
    for (int i = 0; i < wet.count; i++) {
        wet.hertz[i] = maxf(wet.hertz[i] * lower, LOWEST_HERTZ);
        wet.decays[i] = minf(wet.decays[i] * lower + loss * wet.hertz[i], LIVE_FASTEST_DECAY);
    }
    for (int i = 0; i < LIVE_BANDS; i++)
        wet.band_decays[i] += minf(loss * live_band_hertz(i), 100 * submerged);
    return wet;
}
