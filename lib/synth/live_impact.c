/* An impact is first planned in shares of its energy. The plan's loudest 100 ms then sets the level of all.
 */
#include "lib/synth/live_impact.h"

#include "lib/synth/bubble.h"
#include "lib/synth/live_level.h"

enum { PLAN_BLOCKS = 120, WINDOW_BLOCKS = 30, AIR_MODES = 3 };

#define AIR_SPEED 343.0F   /* m/s */
#define HARD_SPEED 400.0F  /* units/s */
#define USUAL_RADIUS 8.0F  /* units, of what falls into a liquid */
#define BULLET_RADIUS 1.5F /* units, of the cavity that it opens */
#define BLOW_FALL 0.8F     /* About this share of a blow's power is left after a block. */

#define FEWEST 4.0F      /* A burst of fewer particles would be of any loudness. */
#define SOLE_SHARE 0.12F /* of a step's energy: the grit under the sole */

typedef struct PlannedBlow {
    Touch touch;
    float share;
    float thud_share, thud; /* This share of the blow is a thud around so many Hz. */
    float spread;           /* If it is not 0, the hits are spread over this many seconds. */
} PlannedBlow;

typedef struct Plan {
    LiveImpact *impact;
    const LiveObject *object;
    const Touch *touch;
    PlannedBlow blows[LIVE_IMPACT_BLOWS];
    float powers[PLAN_BLOCKS];
    /* No two takes meet the same ground. These move its brightness, and scale its `settle` and its body. */
    float tint, length, weight;
    Random random;
    Random contacts; /* This gives the seeds of the blows, which are the same for both sides. */
} Plan;

/* Times are in seconds: when a burst starts, and the time constants of its energy. */
typedef struct Timing {
    float at, attack, release;
} Timing;

/* One meeting with the material. A step has two. */
typedef struct Press {
    float at, share;
    float brightness;      /* as for live_object_grains */
    float attack, release; /* These are shares of the material's `settle`. */
} Press;

/* Returns a factor that is within so many octaves of 1. */
static float vary(Plan *plan, float octaves) {
    return exp2f(random_between(&plan->random, -octaves, octaves));
}

static void plan_blow(Plan *plan, float at, PlannedBlow blow) {
    LiveImpact *impact = plan->impact;
    if (blow.share < 1e-6F)
        return;
    int delay = impact->delays[impact->blow_count] = (int)(at * LIVE_RATE);
    plan->blows[impact->blow_count++] = blow;
    float power = blow.share * (1 - BLOW_FALL);
    for (int i = delay / LIVE_FRAMES; i < PLAN_BLOCKS; i++, power *= BLOW_FALL)
        plan->powers[i] += power;
}

static void plan_burst(Plan *plan, LiveParticleKind kind, LiveStream stream, float share, Timing timing) {
    if (share < 1e-6F)
        return;
    float release = maxf(timing.release, 0.002F), slow = expf(-LIVE_BLOCK_SECONDS / release);
    float quick = slow * expf(-LIVE_BLOCK_SECONDS / maxf(timing.attack, 0.0005F));
    stream.rate = maxf(stream.rate, FEWEST / release);
    stream.power = share / (slow / (1 - slow) - quick / (1 - quick));
    LiveBurst burst = {kind, stream, (int)(timing.at * LIVE_RATE), 1, 1, slow, .quick_fall = quick};
    plan->impact->bursts[plan->impact->burst_count++] = burst;
    for (int i = burst.wait / LIVE_FRAMES; i < PLAN_BLOCKS && burst.slow > 1e-6F; i++)
        plan->powers[i] += stream.power * live_burst_step(&burst);
}

static float settle_of(const Plan *plan) {
    return plan->length * plan->object->material.settle / 1000;
}

static float body_share(const Plan *plan) {
    return plan->weight * (1 - plan->object->material.grains - plan->object->material.bubbles);
}

static void plan_particles(Plan *plan, Press press) {
    const LiveObject *object = plan->object;
    float settle = settle_of(plan) * vary(plan, 0.2F);
    float brightness = press.brightness + plan->tint + random_between(&plan->random, -0.2F, 0.2F);
    Timing timing = {press.at, press.attack * settle, press.release * settle};
    plan_burst(plan, LIVE_GRAINS, live_object_grains(object, brightness),
               press.share * object->material.grains, timing);
    /* The surface must close over the air before a bubble rings. */
    timing.attack += 0.3F * timing.release;
    timing.release *= 1.3F;
    plan_burst(plan, LIVE_BUBBLES, live_object_bubbles(object, brightness),
               press.share * object->material.bubbles, timing);
}

/* A thing that is loosely put together goes on striking itself. */
static void plan_rattle(Plan *plan, const Touch *touch, float share) {
    float seconds = plan->object->material.rattle / 1000 * vary(plan, 0.3F);
    if (seconds <= 0)
        return;
    PlannedBlow blow = {*touch, 0.5F * share, .thud_share = plan->object->material.kind != LIVE_SOLID,
                        .thud = 2 * plan->object->material.thud, .spread = seconds};
    blow.touch.place = random_in_ball(&plan->random);
    plan_blow(plan, 0.1F * seconds, blow);
}

static void plan_body(Plan *plan, float brightness) {
    const LiveMaterial *material = &plan->object->material;
    float thud = material->thud * exp2f(0.5F * brightness) * vary(plan, 0.2F);
    float thud_share =
        material->kind == LIVE_SOLID ? material->thump * live_flexing(&plan->object->body, plan->touch) : 1;
    plan_blow(plan, 0, (PlannedBlow){*plan->touch, body_share(plan), thud_share, thud, 0});
    plan_rattle(plan, plan->touch, body_share(plan));
}

/* Returns 0 for a touch and 1 for a smash. */
static float violence_of(const Touch *touch) {
    return touch->kind == TOUCH_SHOT ? 1 : sqrtf(clampf(touch->speed / HARD_SPEED, 0, 1));
}

/* The air in a ball rings where ka is a turning point of a spherical Bessel function. The ball's skin holds
 * it from whatever damps the ball, so it is played as bubbles are. */
static void plan_air(Plan *plan) {
    static const float SIZES[AIR_MODES] = {2.082F, 3.342F, 4.514F};
    const Form *form = &plan->object->body.form.form;
    if (form->kind != FORM_SPHERE || form->stuff.thickness <= 0)
        return;
    float radius = (form->size.x / 2 - form->stuff.thickness) * FORM_METRES_PER_UNIT;
    float share = plan->object->material.air;
    for (int i = 0; i < AIR_MODES && radius > 0; i++) {
        float hertz = plan->object->pitch * SIZES[i] * AIR_SPEED / (2 * PI * radius);
        if (hertz > FORM_LOWEST_HERTZ && hertz < FORM_HIGHEST_HERTZ)
            plan_burst(plan, LIVE_BUBBLES, (LiveStream){1, 1500, hertz, hertz, .viscosity = 0.3F}, share,
                       (Timing){0});
        share *= 0.3F;
    }
}

static void plan_hit(Plan *plan) {
    float violence = violence_of(plan->touch), brightness = violence - 0.7F;
    bool is_shot = plan->touch->kind == TOUCH_SHOT;
    plan_body(plan, brightness + (is_shot ? 1.0F : 0));
    plan_particles(plan, (Press){0, 0.85F, brightness + (is_shot ? 0.3F : 0), 0.03F, 0.5F + 0.3F * violence});
    /* What was thrown up comes down again. */
    float flight = settle_of(plan) * (1 + violence);
    plan_particles(plan, (Press){flight, 0.15F * violence, brightness + 0.2F, 0.8F, 1.4F});
    plan_air(plan);
}

/* The slap and its spray come first. The cavity behind the body then closes on a few large bubbles, after a
 * time that goes with the root of its radius. Last, the spray falls back. */
static void plan_splash(Plan *plan) {
    const Touch *touch = plan->touch;
    const LiveMaterial *material = &plan->object->material;
    float radius = touch->kind == TOUCH_SHOT ? BULLET_RADIUS
                   : touch->radius > 0       ? touch->radius
                                             : USUAL_RADIUS;
    float size = clampf(radius / USUAL_RADIUS, 0.05F, 8), violence = violence_of(touch);
    float brightness = 0.6F * (violence - 0.7F) - 0.2F * log2f(size), length = powf(size, 0.3F);
    plan_body(plan, -log2f(size));
    plan_particles(plan, (Press){0, 0.7F, brightness, 0.1F * length, (0.4F + 0.6F * violence) * length});

    float closing = 0.07F * sqrtf(size) * (0.5F + violence) * vary(plan, 0.2F);
    float largest = 0.011F * sqrtf(size) * (0.6F + 0.6F * violence); /* m */
    float hertz = clampf(bubble_hertz(largest), material->bubble_low / 4, material->bubble_high / 2);
    LiveStream gulps = {1, 120, hertz, 2.5F * hertz, 0, material->viscosity, material->sweep};
    plan_burst(plan, LIVE_BUBBLES, gulps, 0.35F * material->bubbles,
               (Timing){closing, 0.005F, 0.35F * settle_of(plan) * length});

    LiveStream drops = live_object_bubbles(plan->object, 0.5F);
    drops.rate *= 0.25F * length;
    plan_burst(plan, LIVE_BUBBLES, drops, 0.2F * violence * material->bubbles,
               (Timing){2 * closing, settle_of(plan), 1.3F * settle_of(plan) * length});
}

/* The shoe's own thud is most of a step on a dead floor, and little of one on a floor that rings. */
static float shoe_share(const Plan *plan) {
    return clampf(0.45F * powf(plan->object->body.form.form.stuff.loss_factor / 0.02F, 0.3F), 0.12F, 0.6F);
}

/* What strikes is the heel or the sole alone: the leg behind it is too soft to follow in that time. */
static PlannedBlow shoe_blow(Plan *plan, float share, float stiffness) {
    const LiveMaterial *material = &plan->object->material;
    bool is_solid = material->kind == LIVE_SOLID;
    PlannedBlow blow = {*plan->touch, share, is_solid ? shoe_share(plan) * vary(plan, 0.6F) : 1,
                        material->thud * vary(plan, 0.35F), 0};
    blow.touch.kind = TOUCH_BLOW;
    blow.touch.place =
        v3_along(blow.touch.place, v3_reject(random_in_ball(&plan->random), blow.touch.direction), 0.15F);
    blow.touch.other_mass = 0.15F;
    blow.touch.other_stiffness = stiffness * exp2f(3 * plan->tint) * vary(plan, 0.5F);
    blow.touch.radius = 1;
    blow.touch.speed = clampf(plan->touch->speed, 20, 300);
    return blow;
}

/* Grit sinks into a soft floor, and cracks on a hard one, most of it as the heel lands. Of loose ground, only
 * what is firm stops the heel so suddenly. */
static void plan_sole(Plan *plan, float toe_at) {
    const LiveMaterial *material = &plan->object->material;
    const Timing at_once = {0};
    LiveStream sole = live_object_grains(plan->object, random_between(&plan->random, -0.3F, 0.4F));
    if (material->kind != LIVE_SOLID) {
        float firmness = 1 - material->grains - material->bubbles;
        plan_burst(plan, LIVE_GRAINS, sole, firmness * firmness * material->grains, at_once);
        return;
    }
    const Stuff *stuff = &plan->object->body.form.form.stuff;
    float hardness = clampf(sqrtf(stuff->stiffness / 11), 0.3F, 3);
    float grit = SOLE_SHARE * hardness * (0.55F + 0.6F * stuff->roughness) * vary(plan, 0.8F);
    plan_burst(plan, LIVE_GRAINS, sole, 0.55F * grit, at_once);
    plan_burst(plan, LIVE_GRAINS, sole, 0.25F * grit, (Timing){0, 0.001F, 0.007F + 0.005F * hardness});
    plan_burst(plan, LIVE_GRAINS, sole, 0.2F * grit, (Timing){0.7F * toe_at, 0.01F, 0.018F});
}

/* A hard floor stops the heel at once, and the toe is faint. Loose ground gives way under both. */
static void plan_step(Plan *plan) {
    const LiveMaterial *material = &plan->object->material;
    float give = material->grains + material->bubbles, body = body_share(plan);
    float toe_at = random_between(&plan->random, 0.035F, 0.08F);
    float toe = lerpf(0.1F, 0.5F, give) * vary(plan, 1);
    PlannedBlow heel = shoe_blow(plan, body, 0.5F);
    plan_blow(plan, 0, heel);
    plan_blow(plan, toe_at, shoe_blow(plan, body * toe, 0.2F));
    plan_rattle(plan, &heel.touch, body);
    plan_particles(plan, (Press){0, 1, 0, 0.7F, 0.85F});
    plan_particles(plan, (Press){toe_at, toe, 0, 0.7F, 0.85F});
    plan_sole(plan, toe_at);
}

static float loudest_energy(const Plan *plan) {
    float window = 0, loudest = 1e-6F;
    for (int i = 0; i < PLAN_BLOCKS; i++) {
        window += plan->powers[i] - (i >= WINDOW_BLOCKS ? plan->powers[i - WINDOW_BLOCKS] : 0);
        loudest = maxf(loudest, window);
    }
    return loudest;
}

/* The hits keep the energy that they had together. */
static void spread_hits(LiveBlow *blow, float seconds, Random *random) {
    float before = 0, after = 0;
    for (int i = 0; i < blow->hit_count; i++)
        before += blow->hits[i].strength * blow->hits[i].strength;
    blow->hit_count = LIVE_HITS;
    for (int i = 0; i < LIVE_HITS; i++) {
        float along = i > 0 ? ((float)i + random_between(random, -0.45F, 0.45F)) / LIVE_HITS : 0;
        float strength = (1 - 0.85F * along) * random_between(random, 0.5F, 1);
        blow->hits[i] = (LiveHit){(int)(along * seconds * LIVE_RATE), strength};
        after += strength * strength;
    }
    for (int i = 0; i < LIVE_HITS; i++)
        blow->hits[i].strength *= sqrtf(before / after);
}

static void add_thud(LiveBlow *blow, Plan *plan, const PlannedBlow *planned, float power, uint64_t seed) {
    float ripple[LIVE_BANDS];
    live_contact_ripple(ripple, seed);
    LiveBlow thud = *blow;
    thud.drive = (LiveDrive){0};
    for (int i = 0; i < LIVE_BANDS; i++)
        thud.drive.bands[i] = live_thud_gain(planned->thud, i) * sqrtf(ripple[i]) * vary(plan, 0.5F);
    float gain = sqrtf(power / live_blow_power(&plan->object->body, &thud, planned->touch.support));
    for (int i = 0; i < LIVE_BANDS; i++) {
        float amplitude = gain * thud.drive.bands[i];
        blow->drive.bands[i] = hypotf(blow->drive.bands[i], amplitude);
        blow->power += amplitude * amplitude;
    }
}

static void design_blow(LiveBlow *blow, Plan *plan, const PlannedBlow *planned, float power) {
    *blow = (LiveBlow){.hits = {{0, 1}}, .hit_count = 1, .noise = random_next(&plan->random)};
    uint64_t seed = random_next(&plan->contacts);
    if (planned->thud_share < 1)
        live_blow_design(blow, &plan->object->body, &planned->touch,
                         10 * log10f(power * (1 - planned->thud_share)), seed);
    if (planned->thud_share > 0)
        add_thud(blow, plan, planned, power * planned->thud_share, seed);
    blow->due = power;
    if (planned->spread > 0)
        spread_hits(blow, planned->spread, &plan->random);
}

void live_impact_design(LiveImpact *impact, const LiveObject *object, const Touch *touch, float loudness,
                        uint64_t seed) {
    impact->blow_count = impact->burst_count = 0;
    Plan plan = {impact, object, touch, .random = {seed ^ object->body.seed}, .contacts = {~seed}};
    plan.tint = random_between(&plan.random, -0.55F, 0.55F);
    plan.length = vary(&plan, 0.35F);
    plan.weight = vary(&plan, 0.8F);
    if (touch->kind == TOUCH_STEP)
        plan_step(&plan);
    else if (object->material.kind == LIVE_LIQUID)
        plan_splash(&plan);
    else
        plan_hit(&plan);
    float power = powf(10, clampf(loudness, -160, 40) / 10) / loudest_energy(&plan);
    for (int i = 0; i < impact->blow_count; i++)
        design_blow(&impact->blows[i], &plan, &plan.blows[i], power * plan.blows[i].share);
    for (int i = 0; i < impact->burst_count; i++)
        impact->bursts[i].stream.power *= power * WINDOW_BLOCKS;
}
