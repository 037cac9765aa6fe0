/* A joint, as the files of this folder see it. */
#ifndef SCUFF_JOINTS_RECORD_H
#define SCUFF_JOINTS_RECORD_H

#include "lib/physics/joints/joint.h"

#define FASTEST_JOINTED_SPIN 400.0F /* radians/s */
enum { MOST_JOINT_ROWS = 8 };

/* Its rest pose is kept in the bodies' own spaces, which stay as they are when a body gets new parts. */
struct Joint {
    JointId id;
    JointDef def;    /* as it was made; the bodies may have left its points behind */
    Body *bodies[2]; /* NULL is the world. */
    Joint *next[2];
    Vec3 anchors[2];
    Vec3 axis; /* in the first body's own space */
    Quat rest; /* the second body's rotation, in the first's space */
    bool is_on, is_driven, has_given;
    float speed;    /* of its drive: radians/s or units/s */
    float position; /* a hinge's angle, which counts whole turns, or a slider's travel */
    float load, torque;
    float row_impulses[MOST_JOINT_ROWS]; /* See joint_rows.h. */
    float swept_pull;                    /* the force that the sweeps have given a pulley in this tick */
};

static inline bool joint_holds_in_place(const Joint *joint) {
    return joint->def.kind <= JOINT_FIXED;
}
static inline bool joint_has_length(const Joint *joint) {
    JointKind kind = joint->def.kind;
    return kind == JOINT_ROPE || kind == JOINT_SPRING || kind == JOINT_PULLEY;
}
static inline float joint_strain(const Joint *joint, float load, float torque) {
    const JointDef *def = &joint->def;
    return maxf(def->most_load > 0 ? load / def->most_load : 0,
                def->most_torque > 0 ? torque / def->most_torque : 0);
}
/* From that side's centre of mass to its anchor, in its own space. That side must have a body. */
static inline Vec3 joint_arm(const Joint *joint, int side) {
    return v3_sub(joint->anchors[side], joint->bodies[side]->centre);
}
/* Of an island's bodies, just one lists each of its joints. */
static inline bool joint_is_listed_by(const Joint *joint, const Body *body) {
    const Body *first = joint->bodies[0];
    return first == body || !first || !body_is_active(first);
}
/* The most force that its drive has, or for a joint that turns the most torque. It is in motors.c. */
float joint_drive_strength(const Joint *joint);
/* Where that side's anchor is in the world. */
Vec3 joint_end(const Joint *joint, int side);

#endif
