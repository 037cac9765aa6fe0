#include "game/constraint.h"

#include "game/brush.h"
#include "game/feedback.h"
#include "game/physics/joint.h"
#include "game/prop.h"
#include "game/state.h"
#include "lib/core/report.h"

#define POUND_WEIGHT (0.45359237F * 800) /* kg units/s^2, at the default gravity */
#define STRAIN_SHARE 0.6F
#define STRAIN_SECONDS 2.5F /* between creaks, at most; a joint near its limit creaks twice as often */

typedef struct Constraint {
    Joint *joint;
    EntityRef bearer; /* the prop whose surface creaks */
    float limit;      /* kg units/s^2; 0 never breaks */
    double next_creak;
    SoundId snap;
} Constraint;

/* False if the key names something that is not there. A brush entity that is no prop counts as the world. */
static bool find_attached(Game *game, const Entity *self, const char *key, Body **body) {
    const char *name = entity_text(self, key);
    const Entity *entity = entity_find(game, name, NULL);
    *body = entity ? prop_body(entity) : NULL;
    if (*name && !entity)
        report_warning(game->diagnostics, "bad-joint", entity_key_place(self, key),
                       "this %s is left out: nothing is named '%s'", self->type->info.name, name);
    return entity || !*name;
}

static Vec3 read_axis(Game *game, const Entity *self, const char *key) {
    Vec3 axis = v3_sub(entity_vector(game, self, key, v3_add(self->origin, v3(0, 0, 1))), self->origin);
    if (v3_length(axis) < 1e-3F)
        report_warning(game->diagnostics, "bad-joint", entity_key_place(self, key),
                       "%s is the joint's own origin, which gives no direction; the axis is upright", key);
    return v3_unit_or(axis, v3(0, 0, 1));
}

static void link_constraint(Game *game, Entity *self) {
    Constraint *constraint = self->state;
    JointDef def = {
        .kind = (JointKind)(self->type - constraint_classes), .anchor = self->origin, .owner = self};
    def.axis = read_axis(game, self, def.kind == JOINT_SLIDER ? "slideaxis" : "hingeaxis");
    Body *first, *second;
    if (!find_attached(game, self, "attach1", &first) || !find_attached(game, self, "attach2", &second)) {
        entity_remove(game, self);
        return;
    }
    if (first == second) {
        report_warning(
            game->diagnostics, "bad-joint", self->keys.place,
            "this %s is left out: attach1 and attach2 must be two different props, or a prop and the world",
            self->type->info.name);
        entity_remove(game, self);
        return;
    }
    def.bodies[0] = first ? first : second;
    def.bodies[1] = first ? second : NULL;
    constraint->joint = joint_create(game->physics, &def);
    if (!constraint->joint) {
        report_error(game->diagnostics, "limit", self->keys.place,
                     "this %s is left out: its prop already has the limit of %d joints",
                     self->type->info.name, BODY_JOINT_LIMIT);
        entity_remove(game, self);
        return;
    }
    constraint->bearer = ((Entity *)def.bodies[0]->owner)->ref;
    constraint->limit = maxf(entity_number(game, self, "forcelimit", 0), 0) * POUND_WEIGHT;
    constraint->snap = game_sound(game, "Joint.Snap", self->keys.place);
    self->next_think = constraint->limit > 0 ? 0 : NEVER;
}

static void remove_constraint(Game *game, Entity *self) {
    Constraint *constraint = self->state;
    if (constraint->joint)
        joint_destroy(game->physics, constraint->joint);
}

static void snap(Game *game, Entity *self) {
    const Constraint *constraint = self->state;
    if (!constraint->joint)
        return;
    self->origin = joint_anchor(constraint->joint);
    emit_entity_sound(game, self, constraint->snap);
    entity_remove(game, self);
    targets_fire(game, self);
}

static void bear_load(Game *game, Entity *self) {
    Constraint *constraint = self->state;
    float share = joint_load(constraint->joint) / constraint->limit;
    const Entity *bearer = entity_get(game, constraint->bearer);
    self->next_think = 0;
    if (share > 1) {
        snap(game, self);
    } else if (bearer && share >= STRAIN_SHARE && game->time >= constraint->next_creak) {
        float closeness = (share - STRAIN_SHARE) / (1 - STRAIN_SHARE);
        SurfaceId surface = entity_main_surface(game, bearer);
        emit_sound(game, EVENT_STRAIN, bearer, joint_anchor(constraint->joint), surface,
                   game_surface(game, surface)->sounds[SLOT_STRAIN], lerpf(0.6F, 1, closeness))
            ->voice.pitch = feedback_size_pitch(game, bearer->body);
        constraint->next_creak =
            game->time + STRAIN_SECONDS * (1 - closeness / 2) * random_between(&game->random, 0.8F, 1);
    }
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

#define CONSTRAINT_FUNCTIONS                                                                                 \
    .state_size = sizeof(Constraint), .link = link_constraint, .think = bear_load, .trigger = snap,          \
    .remove = remove_constraint

const EntityClass constraint_classes[] = {
    [JOINT_BALL] = {.info = {"phys_ballsocket",
                             "A joint that turns freely about its origin. Triggering it breaks it",
                             false,
                             {name_keys, joint_keys, target_keys}},
                    CONSTRAINT_FUNCTIONS},
    [JOINT_HINGE] = {.info = {"phys_hinge",
                              "A joint that turns about one axis. Triggering it breaks it",
                              false,
                              {name_keys, joint_keys, hinge_keys, target_keys}},
                     CONSTRAINT_FUNCTIONS},
    [JOINT_SLIDER] = {.info = {"phys_slideconstraint",
                               "A joint that slides along one line. Triggering it breaks it",
                               false,
                               {name_keys, joint_keys, slide_keys, target_keys}},
                      CONSTRAINT_FUNCTIONS},
    [JOINT_FIXED] = {.info = {"phys_constraint",
                              "A weld. Triggering it breaks it",
                              false,
                              {name_keys, joint_keys, target_keys}},
                     CONSTRAINT_FUNCTIONS},
    {.info.name = NULL}};
