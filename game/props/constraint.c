#include "game/props/constraint.h"

#include "game/core/cues.h"
#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/props/prop.h"
#include "lib/core/report.h"

enum { CONSTRAINT_STARTS_OFF = 4 | 16 }; /* Source's 16 leaves it unmade until it is turned on. */

const EntityClass constraint_base = {0};
const OutputDef constraint_outputs[] = {{"OnBreak", NULL, "It broke, by its load or by an input"}, {0}};

/* An entity that is neither a prop nor a solid brush counts as the world. */
static BodyId body_to_hold(const Level *level, const Entity *entity) {
    bool is_wall =
        entity && entity != level->world && entity->solidity == SOLID_WALL && !entity_is_prop(entity);
    return is_wall ? entity->body : prop_body(entity);
}

/* False if the key names something that is not there. */
static bool find_attached(Level *level, const Entity *self, const char *key, const Entity **entity) {
    const char *name = entity_text(self, key);
    *entity = entity_find(level, name, NULL);
    if (*name && !*entity)
        report_warning(level->diagnostics, "bad-joint", entity_key_place(self, key),
                       "this %s is left out: nothing is named '%s'", self->type->info.name, name);
    return *entity || !*name;
}

static bool has_two_ends(JointKind kind) {
    return kind == JOINT_ROPE || kind == JOINT_SPRING || kind == JOINT_PULLEY;
}

bool constraint_begin(Level *level, Entity *self, JointKind kind, JointDef *def) {
    const Entity *first, *second;
    if (!find_attached(level, self, "attach1", &first) || !find_attached(level, self, "attach2", &second)) {
        entity_remove(level, self);
        return false;
    }
    bool first_is_prop = body_is_set(prop_body(first));
    if (body_is_same(prop_body(first), prop_body(second))) {
        report_warning(level->diagnostics, "bad-joint", self->keys.place,
                       "this %s is left out: attach1 and attach2 must be two different props, or a prop and "
                       "the world or a brush entity",
                       self->type->info.name);
        entity_remove(level, self);
        return false;
    }
    /* Angles and speeds are those of the prop, whichever key names it. */
    bool swaps = !first_is_prop && !has_two_ends(kind);
    *def = (JointDef){
        .kind = kind,
        .bodies = {body_to_hold(level, swaps ? second : first), body_to_hold(level, swaps ? first : second)},
        .anchor = self->origin,
        .owner = self->ref,
        .starts_off = self->spawnflags & CONSTRAINT_STARTS_OFF};
    ((Constraint *)self->state)->bearer = prop_body(first_is_prop ? first : second);
    return true;
}

static float read_limit(Level *level, const Entity *self, const char *key, bool can_be_reached) {
    float limit = maxf(entity_number(level, self, key, 0), 0) * POUND_WEIGHT;
    if (limit > 0 && !can_be_reached)
        report_warning(level->diagnostics, "bad-joint", entity_key_place(self, key),
                       "%s will never break this %s, which carries no load of that kind", key,
                       self->type->info.name);
    return limit;
}

bool constraint_finish(Level *level, Entity *self, const JointDef *def) {
    Constraint *constraint = self->state;
    JointKind kind = def->kind;
    constraint->def = *def;
    constraint->def.most_load =
        read_limit(level, self, "forcelimit", kind != JOINT_MOTOR && kind != JOINT_UPRIGHT);
    constraint->def.most_torque =
        read_limit(level, self, "torquelimit", kind != JOINT_BALL && !has_two_ends(kind));
    constraint->joint = physics_create_joint(level->physics, &constraint->def);
    if (!joint_is_set(constraint->joint)) {
        report_error(level->diagnostics, "limit", self->keys.place,
                     "this %s is left out: what it holds already has the limit of %d joints",
                     self->type->info.name, BODY_JOINT_LIMIT);
        entity_remove(level, self);
        return false;
    }

    const char *sound = entity_text(self, "breaksound");
    constraint->snap =
        level_sound(level, *sound ? sound : "Joint.Snap", entity_key_place(self, "breaksound"));
    self->next_think = constraint->def.most_load > 0 || constraint->def.most_torque > 0 ? 0 : NEVER;
    return true;
}

void constraint_remove(Level *level, Entity *self) {
    const Constraint *constraint = self->state;
    if (joint_is_set(constraint->joint))
        physics_destroy_joint(level->physics, constraint->joint);
}

static SoundId snap_sound(const Level *level, const Entity *self) {
    bool is_by_surface = self->surface != NO_SURFACE && !*entity_text(self, "breaksound");
    return is_by_surface ? level_surface(level, self->surface)->sounds[SLOT_BREAK]
                         : ((const Constraint *)self->state)->snap;
}

static void snap(Level *level, Entity *self, const Entity *activator) {
    const Constraint *constraint = self->state;
    if (!joint_is_set(constraint->joint))
        return;
    self->origin = physics_joint_state(level->physics, constraint->joint).anchor;
    emit_entity_sound(level, self, snap_sound(level, self));
    entity_remove(level, self);
    output_fire(level, self, &constraint_outputs[0], activator);
    targets_fire(level, self, activator);
}

void constraint_break(Level *level, Entity *self, const Input *input) {
    snap(level, self, input->activator);
}

void constraint_turn_on(Level *level, Entity *self, const Input *input) {
    (void)input;
    physics_switch_joint(level->physics, ((const Constraint *)self->state)->joint, true);
}

void constraint_turn_off(Level *level, Entity *self, const Input *input) {
    (void)input;
    physics_switch_joint(level->physics, ((const Constraint *)self->state)->joint, false);
}

void constraint_bear_load(Level *level, Entity *self) {
    const Constraint *constraint = self->state;
    JointState joint = physics_joint_state(level->physics, constraint->joint);
    BodySummary bearer = physics_body_summary(level->physics, constraint->bearer);

    if (self->surface != NO_SURFACE)
        bearer.surface = self->surface;
    self->next_think = 0;
    if (joint.has_given)
        snap(level, self, entity_at(level, bearer.owner));
    else
        cues_emit(level, scuff_contact_audio_strain(level->contact_audio, self->ref, &bearer, joint.anchor,
                                                    joint.strain, level->time, &level->random.state));
}
