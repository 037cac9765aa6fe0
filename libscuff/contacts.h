/* Contact sound: contacts in, cues out. It says which sound a contact makes, how loud, how high, and when it
 * stops. It knows no map, physics engine or mixer. docs/embedding.md walks through it.
 *
 * A unit is an inch, and masses are in kg. After a failure nothing has changed, except that there are no
 * cues.
 */
#ifndef SCUFF_LIBSCUFF_CONTACTS_H
#define SCUFF_LIBSCUFF_CONTACTS_H

#include "surfaces.h"
#include "touch.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Bodies. These structs never grow: what is added goes at the ends of those that hold them. ---- */

#define SCUFF_OWNER_LIMIT 1048576U

/* This is your name for a body or a joint, such as its entity's number. Tables are kept by the index, so it
 * should be small, and must be under the limit. An index may be used again, with another generation. */
typedef struct ScuffOwner {
    uint32_t index, generation;
} ScuffOwner;

typedef enum ScuffBodyKind {
    SCUFF_BODY_DYNAMIC = 0,
    SCUFF_BODY_FIXED = 1,    /* It is a prop that never moves. */
    SCUFF_BODY_MODEL = 2,    /* It is the world, or a map model such as a door. */
    SCUFF_BODY_LIQUID = 3,   /* Things splash into it. */
    SCUFF_BODY_CHARACTER = 4 /* Props bounce off it. It makes no sound, and nothing scrapes along it. */
} ScuffBodyKind;

/* Capsules and cylinders lie along their Z. */
enum {
    SCUFF_SHAPE_BOX = 0,
    SCUFF_SHAPE_SPHERE = 1,
    SCUFF_SHAPE_CAPSULE = 2,
    SCUFF_SHAPE_CYLINDER = 3,
    SCUFF_SHAPE_BRUSH = 4,
    SCUFF_SHAPE_MESH = 5 /* Of its several surfaces, the one that bears most is heard to scrape. */
};

typedef struct ScuffBody {
    ScuffOwner owner;
    ScuffBodyKind kind;
    ScuffSurfaceId surface; /* It stands for the whole body, when that is shaken or strained. */
    uint32_t shape;         /* This is a SCUFF_SHAPE. */
    ScuffVec3 size;         /* units, from side to side; a map may leave it 0 */
    float radius;           /* units from the centre of mass to the farthest point; 0 for a map */
    float mass;             /* It is 0 unless the body is dynamic. */
} ScuffBody;

typedef struct ScuffSide {
    ScuffBody body;
    ScuffOwner part;        /* This is only handed back. It may say whose piece of the body touches. */
    ScuffSurfaceId surface; /* of the piece or face that touches */
    uint32_t collider;      /* This numbers that piece. Pieces ring apart. */
} ScuffSide;

/* ---- Setting up ---- */

typedef struct ScuffContactAudio ScuffContactAudio;

typedef struct ScuffContactSettings {
    uint32_t size;
    float steps_per_second;        /* It runs from 1 to 1,000, and 0 stands for 60. */
    const ScuffSurfaces *surfaces; /* It is borrowed. Resolve its sounds, or the cues will have none. */
    bool ignores_size;             /* Otherwise a bigger body has a lower pitch. */
} ScuffContactSettings;

/* After a failure `*audio` is NULL. */
SCUFF_API ScuffResult scuff_contact_audio_create(const ScuffEnvironment *environment,
                                                 const ScuffContactSettings *settings,
                                                 ScuffContactAudio **audio);
SCUFF_API void scuff_contact_audio_destroy(ScuffContactAudio *audio); /* NULL is allowed. */
/* It may be called between any two steps. With another table, manifolds that wait are dropped. A loop whose
 * sound is now another starts again; the rest go on, with the surface IDs that they started with. */
SCUFF_API ScuffResult scuff_contact_audio_configure(ScuffContactAudio *audio,
                                                    const ScuffContactSettings *settings);

/* ---- Contacts. Give a step manifolds, or contacts if your physics already tells them apart. ---- */

typedef struct ScuffMotion {
    ScuffVec3 centre;   /* of mass */
    ScuffVec3 velocity; /* units/s */
    ScuffVec3 spin;     /* radians/s, about the world's axes */
} ScuffMotion;

/* Where two bodies touch, in either order. A body's radius may be 0 here, and then follows from its size. */
typedef struct ScuffManifold {
    uint32_t size;
    uint32_t point_count;
    const ScuffVec3 *points;
    ScuffSide sides[2];
    ScuffMotion motions[2]; /* These are from before the step's gravity and its solver. */
    ScuffVec3 normal;       /* It pushes the first side. */
    float impulse; /* These kg units/s along the normal are all that the step gave. 0 has it estimated. */
} ScuffManifold;

/* Finds the impact, sliding and rolling in it, and keeps those for the next step. A body at rest gives none.
 * Give a liquid only in the step in which the body enters it. */
SCUFF_API ScuffResult scuff_contact_audio_add(ScuffContactAudio *audio, const ScuffManifold *manifold);

typedef enum ScuffContactKind {
    SCUFF_CONTACT_IMPACT = 0,  /* Two bodies met. Give one for the pair, at its hardest point. */
    SCUFF_CONTACT_SPLASH = 1,  /* A body entered a liquid, which is the second side. */
    SCUFF_CONTACT_SLIDING = 2, /* Give one for each surface that a body slid on, at the fastest point. */
    SCUFF_CONTACT_ROLLING = 3  /* These are chosen as for sliding. */
} ScuffContactKind;

typedef struct ScuffContact {
    ScuffContactKind kind;
    bool fell_asleep;   /* The first body did, at the end of this step. */
    ScuffSide sides[2]; /* The first is dynamic, and is the one that slides or rolls. */
    ScuffVec3 point;    /* It is on the second side, as that lay before the step. */
    float gap;          /* units along the normal from there to the first side, likewise */
    ScuffVec3 normal;   /* It pushes the first side, and is of unit length. */
    float speed;        /* units/s: of the approach, the entry, the sliding or the rolling */
    float friction;     /* the pair's coefficient */
    /* For an impact: the kg units/s along the normal that stop the approach and give the rebound, as if
     * nothing else touched the two bodies. For a splash: the body's momentum. */
    float impulse;
    /* For sliding and rolling: the kg units/s^2 that press the first body on the other surface, over all the
     * points that slide, or roll, on it. */
    float load;
} ScuffContact;

/* Call it after every step of the physics, even one with no contacts. They may come in any order, and must
 * stay as they are while the cues are read. `stride` is sizeof(ScuffContact), and `time` is in seconds. */
SCUFF_API ScuffResult scuff_contact_audio_step(ScuffContactAudio *audio, const ScuffContact *contacts,
                                               size_t count, size_t stride, double time);
/* Forgets a body's loops without a cue, for when you have stopped them yourself. */
SCUFF_API ScuffResult scuff_contact_audio_forget(ScuffContactAudio *audio, ScuffOwner owner);

/* Call it whenever a body's velocity is set by hand. Three quick reversals give a cue. */
SCUFF_API ScuffResult scuff_contact_audio_shake(ScuffContactAudio *audio, const ScuffBody *body,
                                                ScuffVec3 origin, ScuffVec3 velocity, double time);
/* Call it each step for a joint that can break. `share` is its load over the load that breaks it. Near the
 * limit, the body that it holds gives a cue now and then. `random` is any number, which this advances. */
SCUFF_API ScuffResult scuff_contact_audio_strain(ScuffContactAudio *audio, ScuffOwner joint,
                                                 const ScuffBody *bearer, ScuffVec3 anchor, float share,
                                                 double time, uint64_t *random);

/* ---- Cues ---- */

typedef enum ScuffCueKind {
    SCUFF_CUE_IMPACT = 0,
    SCUFF_CUE_SPLASH = 1,
    SCUFF_CUE_SCRAPE = 2,
    SCUFF_CUE_ROLL = 3,
    SCUFF_CUE_SHAKE = 4,
    SCUFF_CUE_STRAIN = 5
} ScuffCueKind;

/* Scrapes and rolls are loops, of which a body has at most one of each kind. The rest play once. */
typedef enum ScuffCuePhase {
    SCUFF_CUE_ONCE = 0,
    SCUFF_CUE_START = 1,  /* It replaces the loop that has this voice, if there is one. */
    SCUFF_CUE_UPDATE = 2, /* The loop has a new origin, gain and pitch. */
    SCUFF_CUE_STOP = 3,
    /* This is only for live sound, since samples would stutter. It is an impact that came too soon after
     * another, or one step of the ground's side of the loop whose cue it follows. */
    SCUFF_CUE_TAP = 4
} ScuffCuePhase;

typedef struct ScuffCue {
    uint32_t size;
    ScuffCueKind kind;
    ScuffCuePhase phase;
    uint32_t voice; /* It names a scrape or a roll from step to step, and is 0 for the rest. */
    ScuffOwner source;
    ScuffSoundId sound;            /* It is SCUFF_NO_SOUND if the surface has none for this. */
    ScuffSurfaceId surface, other; /* what sounds, and what it met or SCUFF_NO_SURFACE */
    ScuffVec3 origin;
    ScuffVec3 normal; /* For an impact it points out of the face that sounds. Otherwise it is zero. */
    float speed;      /* units/s */
    float gain;       /* 0 to 1 */
    float pitch;      /* This is for samples, and 1 is as recorded. A live body has its own. */
    float delay;      /* A tap comes so many seconds into the step. */
    /* This side of this contact sounds. There is no contact for a loop that fades, a shake or a strain. */
    uint32_t side;
    const ScuffContact *contact;
} ScuffCue;

/* Returns a cue of the last step, shake or strain, or NULL after the last. They last until the next of those
 * calls or of scuff_contact_audio_configure. Impacts come first, then splashes, loops and tapped impacts. */
SCUFF_API const ScuffCue *scuff_contact_audio_cue(const ScuffContactAudio *audio, size_t index);

/* The piece of a body that a cue sounds. Its vectors are in its own axes. */
typedef struct ScuffPiece {
    uint32_t size;
    uint32_t shape;      /* A capsule rings as a cylinder, and whatever is not round as a box. */
    ScuffVec3 extents;   /* units, from side to side */
    ScuffVec3 point;     /* This is the cue's origin, from the piece's middle. */
    ScuffVec3 direction; /* This is the contact's normal, turned round for its second side. */
    ScuffVec3 spin;      /* radians/s; it may be zero, and makes a falling disc whirr */
} ScuffPiece;

/* Describes one of the present cues that has a contact, for scuff_synth_play. Without a piece, what sounds is
 * a panel of a floor or a wall, or a liquid. The touch's body is its owner's index plus 1, and a dynamic one
 * is damped as if it lay on the other side. Set `touch->size` first. */
SCUFF_API ScuffResult scuff_contact_audio_touch(const ScuffContactAudio *audio, const ScuffCue *cue,
                                                const ScuffPiece *piece, ScuffTouch *touch);

#ifdef __cplusplus
}
#endif

#endif
