/* What a physics step says about the contacts in it. Reports are plain values: they hold no pointers, and
 * stay true after the bodies in them are gone. lib/physics makes them, and lib/contact_audio reads them. They
 * are libscuff's own structs, under the names that the physics has for them. */
#ifndef SCUFF_CORE_CONTACT_REPORT_H
#define SCUFF_CORE_CONTACT_REPORT_H

#include "lib/core/public_touch.h"
#include "lib/core/shape.h"
#include "lib/core/surface_id.h"
#include "libscuff/contacts.h"

typedef ScuffOwner OwnerId; /* {0} is nothing. */

static inline bool owner_is_same(OwnerId a, OwnerId b) {
    return a.index == b.index && a.generation == b.generation;
}

typedef ScuffBodyKind BodyKind;
#define BODY_DYNAMIC SCUFF_BODY_DYNAMIC
#define BODY_FIXED SCUFF_BODY_FIXED         /* Convex parts that never move, by choice or for want of mass. */
#define BODY_MODEL SCUFF_BODY_MODEL         /* A map model moves only where it is told to. */
#define BODY_LIQUID SCUFF_BODY_LIQUID       /* A map model that things float in. */
#define BODY_CHARACTER SCUFF_BODY_CHARACTER /* An upright box that is moved by the caller. */

/* Its shape and size are those of its first part. A map model is a SHAPE_BRUSH, and has NO_SURFACE if its
 * faces keep their own. */
typedef ScuffBody BodySummary;
_Static_assert((int)SCUFF_SHAPE_CYLINDER == SHAPE_CYLINDER && (int)SCUFF_SHAPE_MESH == SHAPE_MESH,
               "the two lists of shapes are alike");

typedef ScuffSide ContactSide;
typedef ScuffContact ContactReport;

typedef ScuffContactKind ContactKind;
#define CONTACT_IMPACT SCUFF_CONTACT_IMPACT
#define CONTACT_SPLASH SCUFF_CONTACT_SPLASH
#define CONTACT_SLIDING SCUFF_CONTACT_SLIDING
#define CONTACT_ROLLING SCUFF_CONTACT_ROLLING

#define HIT_SPEED 40.0F         /* units/s: a slower contact is no impact, and does not bounce */
#define SLIP_SPEED 6.0F         /* units/s: slower is rolling or rest */
#define ROLLING_SLIP_SHARE 0.1F /* of the rolling speed, by which a roll may slip besides */

/* `slip` is the units/s at which the two surfaces pass each other. */
static inline bool contact_slides(float slip) {
    return slip > SLIP_SPEED;
}

static inline bool contact_rolls(float slip, float speed) {
    return speed > 0 && slip <= SLIP_SPEED + ROLLING_SLIP_SHARE * speed;
}

/* These return where, and which way, one side is pushed. */
static inline Vec3 contact_point_on(const ContactReport *report, uint32_t side) {
    return v3_along(report->point, report->normal, side ? 0 : report->gap);
}

static inline Vec3 contact_push_on(const ContactReport *report, uint32_t side) {
    return side ? v3_neg(report->normal) : report->normal;
}

typedef struct ContactReports {
    const ContactReport *items;
    size_t count;
} ContactReports;

/* Something that a body lies on or leans against. */
typedef struct Bearing {
    SurfaceId surface; /* NO_SURFACE for a character's feet */
    float mass;        /* kg; 0 if it cannot move */
    float span, area;  /* units and square units over which they touch; both are 0 at a single point */
} Bearing;

enum { BEARING_LIMIT = 6 };

/* All that holds one body. */
typedef struct BodyHolds {
    BodySummary body;
    Bearing bearings[BEARING_LIMIT];
    int bearing_count;
    /* These count the joints that are on: those that it hangs from, those with an axle or a rail, and welds.
     */
    int hangers, guides, welds;
    float submerged; /* the share of its volume that is in a liquid */
} BodyHolds;

/* All the reports of one step. */
typedef struct StepContacts {
    ContactReports impacts, splashes;
    /* Rolling is here too. The reports of one body lie together. A mesh has them for each of its own
     * surfaces. */
    ContactReports sliding;
    ContactReports all; /* These are the three lists as one. */
} StepContacts;

#endif
