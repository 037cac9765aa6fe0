/* The joints of a body, which are a list that starts at Body.joints. */
#ifndef SCUFF_JOINTS_JOINT_H
#define SCUFF_JOINTS_JOINT_H

#include "lib/physics/body.h"

Joint *joint_next(const Joint *joint, const Body *body);
/* NULL for the world. It may be a fixed body or a map model, which has its own list of joints. */
Body *joint_other(const Joint *joint, const Body *body);
/* Whether a running motor or a moving map model works on the body through a joint. It must then stay awake.
 */
bool joints_drive(const Body *body);
bool joints_are_on(const Body *body); /* Any of its joints is. */
bool joints_hang_on_pulley(const Body *body);
/* Whether a joint keeps the two from colliding. */
bool joints_link(const Body *a, const Body *b);
/* Wakes all that is joined to the body. */
void joints_wake(Physics *physics, const Body *body);
void joints_destroy_all(Physics *physics);
/* As physics_validate. */
const char *joints_validate(const Physics *physics);

#endif
