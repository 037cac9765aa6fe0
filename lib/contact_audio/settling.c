#include "lib/contact_audio/settling.h"

#include "lib/contact_audio/internal.h"
#include "lib/core/tick.h"

enum { TICKS_OFF_LIMIT = 5 }; /* for which the physics may lift it without ending its rattle */

#define THICKEST 0.25F   /* of its width */
#define FLAT_AREA 0.1F   /* of its face, over which it must bear */
#define LEAST_SWING 6.0F /* units/s */
#define SWING_KEPT 0.93F /* from tick to tick */
#define BLOW_SWING 0.3F  /* of a blow's speed, since nothing lands quite flat */
#define MOST_TILT 0.1F   /* radians: the physics shows what is larger */
#define LEAST_TILT 0.001F
#define LONGEST_TURN 0.1F /* seconds, so that a large thing is not heard long after it is seen to stop */
#define SHORTEST_TURN (TICK_SECONDS / KNOCK_LIMIT)
/* These shares of the tilt are left after each turn, between hard things. Rolling takes a little more. */
#define DISC_KEEPS 0.92F
#define PLATE_KEEPS 0.55F
#define GROUND_AWAY 0.2F /* A plate keeps this much less if it and the ground are rough. */
#define TILT_ROLLED_AWAY 0.0006F
#define AIR_FILM 100.0F /* kg/m4: air's density, over 12 times a gap of 1 mm */
#define SQUARE_METRES (0.0254F * 0.0254F)
#define RIM_CREEP 0.7F /* radians between knocks */

bool settling_applies(const BodySummary *body) {
    Vec3 size = sorted_extents(body->size);
    return body->kind == BODY_DYNAMIC && size.x < THICKEST * size.y;
}

/* Returns NULL unless it lies on its face, and is free to rock. */
static const Bearing *flat_bearing(const BodyHolds *holds) {
    const Bearing *bearing = holds->bearings;
    if (holds->bearing_count != 1 || holds->guides || holds->welds || holds->submerged > 0 ||
        bearing->surface == NO_SURFACE)
        return NULL;
    Vec3 size = sorted_extents(holds->body.size);
    return bearing->area > maxf(FLAT_AREA * size.y * size.z, bearing->span * size.x) ? bearing : NULL;
}

void settling_note_blow(Settling *settling, const BodyHolds *holds, float speed) {
    if (!flat_bearing(holds))
        settling->swing = maxf(settling->swing, BLOW_SWING * speed);
}

/* The corners of a rough plate grind on rough ground. */
static float share_kept(const Surface *own, const Surface *ground, bool is_round) {
    if (minf(own->contact_stiffness, ground->contact_stiffness) < LEAST_RINGING_STIFFNESS)
        return 0;
    float grinding = GROUND_AWAY * clampf(minf(own->stuff.roughness, ground->stuff.roughness), 0, 1);
    return (is_round ? DISC_KEEPS : PLATE_KEEPS - grinding) *
           sqrtf(sqrtf(minf(minf(own->hardness, ground->hardness), 1)));
}

/* A plate must drive the air out from under it, and loses to that air a share of its energy. So a wide, light
 * sheet lands on a cushion. Returns the share that is left. A disc on its rim leaves the air a way out. */
static float past_air(const BodySummary *body, bool is_round) {
    Vec3 size = sorted_extents(body->size);
    float air = AIR_FILM * (size.y * size.z * SQUARE_METRES) * (size.y * size.y * SQUARE_METRES);
    return is_round ? 1 : body->mass / (body->mass + air);
}

static float turn_seconds(float radius, float tilt, float gravity) {
    return PI * sqrtf(radius * tilt / gravity);
}

/* The far edge falls at 4 sqrt(g R a), which gives the tilt that a swing is worth. */
static void spend_swing(Settling *settling, float radius, float gravity) {
    float longest = LONGEST_TURN / PI;
    float tilt = minf(settling->swing * settling->swing / (16 * gravity * radius),
                      minf(MOST_TILT, longest * longest * gravity / radius));
    if (settling->swing > LEAST_SWING && tilt > settling->tilt) {
        settling->tilt = tilt;
        settling->wait = turn_seconds(radius, tilt, gravity);
    }
    settling->swing = 0;
}

static Knock knock(Settling *settling, const Settler *settler, float radius, float kept) {
    float speed = 4 * sqrtf(settler->gravity * radius * settling->tilt);
    settling->turn += settler->is_round ? RIM_CREEP : PI - RIM_CREEP;
    Knock knock = {settling->wait, speed, impact_gain(speed, settler->holds->body.mass), settling->turn};
    float tilt = maxf(kept * settling->tilt - TILT_ROLLED_AWAY, 0),
          seconds = turn_seconds(radius, tilt, settler->gravity);
    settling->tilt = tilt > LEAST_TILT && seconds > SHORTEST_TURN ? tilt : 0;
    settling->wait += seconds;
    return knock;
}

Knocks settling_step(Settling *settling, const SurfaceTable *table, const Settler *settler) {
    const BodySummary *body = &settler->holds->body;
    const Bearing *bearing = settler->gravity > 0 ? flat_bearing(settler->holds) : NULL;
    float radius = sorted_extents(body->size).y / 2;
    if (!bearing) {
        settling->swing = maxf(SWING_KEPT * settling->swing, 2 * radius * settler->spin);
        settling->tilt = ++settling->ticks_off > TICKS_OFF_LIMIT ? 0 : settling->tilt;
        return (Knocks){0};
    }
    float kept =
        share_kept(surface_at(table, body->surface), surface_at(table, bearing->surface), settler->is_round);
    float cushion = past_air(body, settler->is_round);
    kept *= cushion;
    settling->swing *= sqrtf(cushion);
    spend_swing(settling, radius, settler->gravity);
    settling->ticks_off = 0;
    settling->tilt = kept > 0 ? settling->tilt : 0;
    Knocks knocks = {.ground = bearing->surface};
    while (settling->tilt > 0 && settling->wait < TICK_SECONDS && knocks.count < KNOCK_LIMIT)
        knocks.items[knocks.count++] = knock(settling, settler, radius, kept);
    settling->wait = maxf(settling->wait - TICK_SECONDS, 0);
    return knocks;
}
