/* A touch is a contact as the synthesiser needs it: the body that sounds, and what drives it. contacts.h
 * makes one from a cue, or you may fill one in. A unit is an inch. */
#ifndef SCUFF_LIBSCUFF_TOUCH_H
#define SCUFF_LIBSCUFF_TOUCH_H

#include "base.h"

/* To use your own vectors, define SCUFF_VEC3 as a plain struct of three floats before any of these headers.
 */
#ifdef SCUFF_VEC3
typedef SCUFF_VEC3 ScuffVec3;
#else
typedef struct ScuffVec3 {
    float x, y, z;
} ScuffVec3;
#endif

/* A form's proportions say the rest: a box may be a bar, a plate or a block, and a cylinder a rod or a disc.
 * With a thickness it is hollow. Cylinders lie along their Z. */
typedef enum ScuffFormKind {
    SCUFF_FORM_BOX = 1,
    SCUFF_FORM_CYLINDER = 2,
    SCUFF_FORM_SPHERE = 3,
    SCUFF_FORM_SLAB = 4, /* It is a floor or a wall, which is held at its edges. Z is its depth. */
    SCUFF_FORM_CUP = 5,  /* It is a hollow cylinder that is open at +Z. Y is its base's width. */
    SCUFF_FORM_PIPE = 6  /* It is one that is open at both ends. */
} ScuffFormKind;

/* A body, or the part of one that rings by itself. */
typedef struct ScuffForm {
    ScuffFormKind kind;
    ScuffVec3 extents; /* units, from side to side */
    /* A value of 0 for one of these three is taken from the material. */
    float density;   /* kg/m3 */
    float stiffness; /* GPa */
    float loss_factor;
    float thickness; /* It is in units. 0 is solid, and a negative one is the material's. */
    float roughness; /* 0 to 1 */
} ScuffForm;

/* What a body lies on or in, and so how much sooner it stops ringing. Zeros are free in the air. */
typedef struct ScuffSupport {
    float damping;   /* 1/s: about 2 on a point, 24 flat on concrete, 45 in a hand, and 65 flat on carpet */
    float submerged; /* the share of it that is in a liquid */
} ScuffSupport;

typedef enum ScuffTouchKind {
    SCUFF_TOUCH_BLOW = 1,
    SCUFF_TOUCH_SCRAPE = 2,
    SCUFF_TOUCH_ROLL = 3,
    SCUFF_TOUCH_STEP = 4, /* This and a shot bring their own shoe and bullet. */
    SCUFF_TOUCH_SHOT = 5
} ScuffTouchKind;

typedef struct ScuffTouch {
    uint32_t size;
    ScuffTouchKind kind;
    /* Touches with the same two numbers, form and material drive the same modes. A body of 0 is not touched
     * again. */
    uint32_t body, part;
    ScuffForm form;
    ScuffSupport support;
    float mass;          /* kg of the whole body; 0 if it cannot move */
    ScuffVec3 place;     /* in the form's own axes, from -1 to 1 across each */
    ScuffVec3 direction; /* of the push, in those axes, and of unit length */

    float other_mass;      /* kg; 0 if the other side cannot move */
    float other_stiffness; /* GPa; 0 stands for stone */
    float other_roughness;
    float radius; /* units: the reduced radius of curvature at the contact, or that of what rolls; may be 0 */

    float speed;   /* units/s of the approach, the sliding or the rolling */
    float impulse; /* kg units/s, of a blow, a step or a shot */
    float load;    /* kg units/s^2, of a scrape or a roll */
} ScuffTouch;

#endif
