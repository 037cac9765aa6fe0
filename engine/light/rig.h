/* A rig is all of a map's lights, in terms that are the same for every compiler. Light is counted as that
 * compiler counts it; `range` and `gamma` turn it into samples from 0 to 255. */
#ifndef SCUFF_LIGHT_RIG_H
#define SCUFF_LIGHT_RIG_H

#include "engine/light/survey.h"
#include "lib/core/memory.h"

#define GOLDEN_ANGLE 2.3999632F /* Turns of this many radians spread points evenly over a disc. */

/* At a distance d, a lamp gives: */
typedef enum Falloff {
    FALLOFF_LINEAR,  /* power - fade * d */
    FALLOFF_INVERSE, /* power / d */
    FALLOFF_SQUARE,  /* power / ((d + offset)^2 + softening) */
    FALLOFF_NONE     /* power */
} Falloff;

/* These are the ways in which a light adds to a sample. */
typedef enum Effect {
    EFFECT_ADD,
    EFFECT_ADD_DIRTY, /* It is dimmed in corners. */
    EFFECT_RAISE,     /* It is the least that the sample gets. */
    EFFECT_SUBTRACT,  /* It is taken away last of all. */
    EFFECT_COUNT
} Effect;

/* This is what lamps and suns have in common. */
typedef struct Glow {
    Vec3 colour;
    float power;
    float angle_share; /* This share of it goes with the cosine of its angle to the surface. */
    Effect effect;
    uint8_t style;
} Glow;

typedef struct Lamp {
    Glow glow;
    Vec3 origin;
    Falloff falloff;
    float fade, offset, softening;
    float nearest; /* Nothing counts as nearer than this many units. */
    /* A lamp with an aim fades out between two cones about it, whose half angles have these cosines. */
    Vec3 aim;
    float inner, outer;
    bool is_flat; /* It also dims with the cosine of the angle from its aim, as a shining face does. */
    float spread; /* It lies anywhere within this many units each way, which softens its shadows. */
} Lamp;

typedef struct Sun {
    Glow glow;
    Vec3 direction; /* It points towards the sun. */
    bool is_part;   /* It is one of many, which stand for a sky or a wide sun. */
} Sun;

typedef enum Compiler { COMPILER_ERICW, COMPILER_HLRAD, COMPILER_Q3MAP2 } Compiler;

/* Dirt is ambient occlusion, by ericw-tools' name. */
typedef struct Dirt {
    float depth; /* units; it is 0 if no light is dirty */
    float scale, gain, angle;
    bool dims_least;
} Dirt;

typedef struct Rig {
    const Survey *survey;
    DiagnosticSink diagnostics;
    Compiler compiler;
    ARRAY(Lamp) lamps;
    ARRAY(Sun) suns;
    Vec3 ambient;      /* This is added everywhere. */
    Vec3 *own_light;   /* This is added to the faces of each texture. It may be NULL. */
    Vec3 least;        /* No sample gets less. */
    Vec3 least_colour; /* An entity's own least light has this colour, unless it gives one. */
    float most;        /* Nor more, unless this is 0. */
    float range, gamma;
    Dirt dirt;
    /* A surface gives back this share of its light, and of that, this share has the texture's colour. */
    float bounce, bounce_colour;
    size_t patterns; /* This many lights with `_surface` have been read. */
    bool is_full;    /* A limit has been reported. */
} Rig;

void rig_read(Rig *rig, const Survey *survey, const LightBakeDef *def);
void rig_free(Rig *rig);
bool rig_is_dark(const Rig *rig);

/* This is what a face's own entity says of its light. */
typedef struct FaceRules {
    Vec3 ambient, least;
    bool takes_dirt, takes_light;
} FaceRules;

FaceRules rig_face_rules(const Rig *rig, uint32_t face);

/* ---- For the readers of each compiler's lights ---- */

void rig_read_ericw(Rig *rig);
void rig_read_hlrad(Rig *rig, const Content *content);
void rig_read_q3map2(Rig *rig, LightColours colours);

LightKeys rig_worldspawn(const Rig *rig);
/* Finds the next entity whose class starts with "light". `next` starts at 0. */
bool rig_next_light(const Rig *rig, size_t *next, LightKeys *light);
uint8_t rig_style(LightKeys light);

/* Returns whether the count is under the limit, and reports the first time that one is not. */
bool rig_has_room(Rig *rig, size_t count, size_t limit);
void rig_add_lamp(Rig *rig, Lamp lamp);
/* Its shadows are soft if it has a radius, in degrees. */
void rig_add_sun(Rig *rig, Glow glow, Vec3 towards, float radius);
/* Shares the light among directions over half of the sky. `up` is 1, or -1 for the lower half. */
void rig_add_sky(Rig *rig, Glow glow, float up);

/* This is a part of a face, in the world's space. */
typedef struct FacePiece {
    Vec3 centre, normal;
    float area;
    uint32_t face;
} FacePiece;

typedef ARRAY(FacePiece) FacePieces;

/* Cuts up the faces of the chosen textures, into pieces of about `size` units a side, or larger if there
 * would be more than a few thousand. Free the array afterwards. */
FacePieces rig_cut_faces(const Rig *rig, const bool *is_chosen, float size);
/* Returns a lamp for a piece of an evenly shining face, which gives the glow's power to what touches it. */
Lamp lamp_of_piece(Glow glow, const FacePiece *piece);

#endif
