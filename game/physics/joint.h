/* Joints between two props, or between a prop and the world. */
#ifndef SCUFF_PHYSICS_JOINT_H
#define SCUFF_PHYSICS_JOINT_H

#include "game/physics/body.h"

enum { BODY_JOINT_LIMIT = 1024 }; /* a body's joints are a list, here and in ODE */

typedef enum JointKind { JOINT_BALL, JOINT_HINGE, JOINT_SLIDER, JOINT_FIXED } JointKind;

typedef struct JointDef {
    JointKind kind;
    Body *bodies[2]; /* props, and not the same one; the second may be NULL for the world */
    Vec3 anchor;
    Vec3 axis; /* of unit length */
    void *owner;
} JointDef;

/* It holds the bodies as they now are, and they no longer collide. NULL if either has its limit. */
Joint *joint_create(Physics *physics, const JointDef *def);
void joint_destroy(Physics *physics, Joint *joint);
/* The force that it carried when last awake, in kg units/s^2. */
float joint_load(const Joint *joint);
Vec3 joint_anchor(const Joint *joint);
void *joint_owner(const Joint *joint);

#endif
