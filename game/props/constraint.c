#include "game/props/constraint.h"

#include "game/core/cues.h"
#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/props/prop.h"
#include "lib/core/report.h"

#define POUND_WEIGHT (0.45359237F * 800) /* kg units/s^2, at the default gravity */

typedef struct Constraint {
    JointId joint;
    BodyId bearer; /* the body whose surface creaks */
    float limit;   /* kg units/s^2; with 0 it never breaks */
    SoundId snap;
} Constraint;

/* False if the key names something that is not there. A brush entity that is no prop counts as the world. */
static bool find_attached(Level *level, const Entity *self, const char *key, BodyId *body) {
    const char *name = entity_text(self, key);
    const Entity *entity = entity_find(level, name, NULL);
    *body = prop_body(entity);
    if (*name && !entity)
        report_warning(level->diagnostics, "bad-joint", entity_key_place(self, key),
                       "this %s is left out: nothing is named '%s'", self->type->info.name, name);
    return entity || !*name;
}

static Vec3 read_axis(Level *level, const Entity *self, const char *key) {
    Vec3 axis = v3_sub(entity_vector(level, self, key, v3_add(self->origin, v3(0, 0, 1))), self->origin);
    if (v3_length(axis) < 1e-3F)
        report_warning(level->diagnostics, "bad-joint", entity_key_place(self, key),
                       "%s is the joint's own origin, which gives no direction; the axis is upright", key);
    return v3_unit_or(axis, v3(0, 0, 1));
}

static void link_constraint(Level *level, Entity *self, JointKind kind) {
    Constraint *constraint = self->state;
    JointDef def = {.kind = kind, .anchor = self->origin, .owner = self->ref};
    def.axis = read_axis(level, self, def.kind == JOINT_SLIDER ? "slideaxis" : "hingeaxis");
    BodyId first, second;
    if (!find_attached(level, self, "attach1", &first) || !find_attached(level, self, "attach2", &second)) {
        entity_remove(level, self);
        return;
    }
    if (body_is_same(first, second)) {
        report_warning(
            level->diagnostics, "bad-joint", self->keys.place,
            "this %s is left out: attach1 and attach2 must be two different props, or a prop and the world",
            self->type->info.name);
        entity_remove(level, self);
        return;
    }
    def.bodies[0] = body_is_set(first) ? first : second;
    def.bodies[1] = body_is_set(first) ? second : NO_BODY;
    constraint->joint = physics_create_joint(level->physics, &def);
    if (!joint_is_set(constraint->joint)) {
        report_error(level->diagnostics, "limit", self->keys.place,
                     "this %s is left out: its prop already has the limit of %d joints",
                     self->type->info.name, BODY_JOINT_LIMIT);
        entity_remove(level, self);
        return;
    }
    constraint->bearer = def.bodies[0];
    constraint->limit = maxf(entity_number(level, self, "forcelimit", 0), 0) * POUND_WEIGHT;
    constraint->snap = level_sound(level, "Joint.Snap", self->keys.place);
    self->next_think = constraint->limit > 0 ? 0 : NEVER;
}

static void link_ball(Level *level, Entity *self) {
    link_constraint(level, self, JOINT_BALL);
}

static void link_hinge(Level *level, Entity *self) {
    link_constraint(level, self, JOINT_HINGE);
}

static void link_slider(Level *level, Entity *self) {
    link_constraint(level, self, JOINT_SLIDER);
}

static void link_weld(Level *level, Entity *self) {
    link_constraint(level, self, JOINT_FIXED);
}

static void remove_constraint(Level *level, Entity *self) {
    const Constraint *constraint = self->state;
    if (joint_is_set(constraint->joint))
        physics_destroy_joint(level->physics, constraint->joint);
}

static void snap(Level *level, Entity *self, const Entity *activator) {
    const Constraint *constraint = self->state;
    if (!joint_is_set(constraint->joint))
        return;
    self->origin = physics_joint_state(level->physics, constraint->joint).anchor;
    emit_entity_sound(level, self, constraint->snap);
    entity_remove(level, self);
    targets_fire(level, self, activator);
}

static void trigger(Level *level, Entity *self, const Input *input) {
    snap(level, self, input->activator);
}

static void bear_load(Level *level, Entity *self) {
    const Constraint *constraint = self->state;
    JointState joint = physics_joint_state(level->physics, constraint->joint);
    BodySummary bearer = physics_body_summary(level->physics, constraint->bearer);
    float share = joint.load / constraint->limit;
    self->next_think = 0;
    if (share > 1)
        snap(level, self, entity_at(level, bearer.owner));
    else
        cues_emit(level, contact_audio_strain(level->contact_audio, self->ref, &bearer, joint.anchor, share,
                                              level->time, &level->random));
}

static const KeyInfo joint_keys[] = {
    {"attach1", KEY_TARGET, "", "The prop that it holds", NULL},
    {"attach2", KEY_TARGET, "", "The prop that it holds it to; with none, the world", NULL},
    {"forcelimit", KEY_NUMBER, "0",
     "The weight in pounds that breaks it; it creaks from 60% of that. With 0, it never breaks", NULL},
    {0}};
static const KeyInfo hinge_keys[] = {
    {"hingeaxis", KEY_VECTOR, "", "A second point on the axis; with none, it is upright", NULL}, {0}};
static const KeyInfo slide_keys[] = {
    {"slideaxis", KEY_VECTOR, "", "A second point on the line; with none, it is upright", NULL}, {0}};

#define CONSTRAINT(linker)                                                                                   \
    .state_size = sizeof(Constraint), .link = (linker), .think = bear_load, .trigger = trigger,              \
    .remove = remove_constraint

const EntityClass constraint_classes[] = {
    {.info = {"phys_ballsocket",
              "A joint that turns freely about its origin. Triggering it breaks it",
              false,
              {name_keys, joint_keys, target_keys}},
     CONSTRAINT(link_ball)},
    {.info = {"phys_hinge",
              "A joint that turns about one axis. Triggering it breaks it",
              false,
              {name_keys, joint_keys, hinge_keys, target_keys}},
     CONSTRAINT(link_hinge)},
    {.info = {"phys_slideconstraint",
              "A joint that slides along one line. Triggering it breaks it",
              false,
              {name_keys, joint_keys, slide_keys, target_keys}},
     CONSTRAINT(link_slider)},
    {.info =
         {"phys_constraint", "A weld. Triggering it breaks it", false, {name_keys, joint_keys, target_keys}},
     CONSTRAINT(link_weld)},
    {.info.name = NULL}};
