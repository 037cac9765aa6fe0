/* The props that the tests of carrying pick up. */
#ifndef SCUFF_TESTS_LOADS_H
#define SCUFF_TESTS_LOADS_H

#include "tests/game/lab.h"

#define USE "+use; sleep 0.05; -use; "
#define LOAD_SURFACES                                                                                        \
    "floor {} wall {} wood { density 500 } rubber { density 900 elasticity 0.9 } iron { density 7800 } "

typedef struct Load {
    const char *name, *surface, *keys;
} Load;

static const Load loads[] = {
    {"a ball of 0.5 kg", "rubber", "shape sphere size 4"},
    {"a crate of 35 kg", "wood", "size 28 overridescript mass,34.9"},
    {"a long bar", "iron", "size \"1.5 100 1.5\""},
    {"a chair", "wood", "model models/props/chair.glb"},
    {"a bottle", "wood", "model models/props/bottle.glb"},
};

/* The player stands there, and picks "a" out of the air ahead. The events so far are forgotten. */
static inline void pick_up(Lab *lab, const Load *load, Vec3 feet, float yaw) {
    lab_stand(lab, feet, 0, yaw);
    Vec3 at = v3_along(feet, angles_axes(v3(0, yaw, 0)).x, 56);
    at.z = session_snapshot(lab->session)->view.eye.z - (strstr(load->keys, "chair") ? 18.0F : 0);
    lab_prop(lab, "a", load->surface, at, load->keys);
    lab_run(lab, USE "sleep 1");
    require(session_snapshot(lab->session)->view.carrying, "%s was not picked up", load->name);
    lab_forget(lab);
}

#endif
