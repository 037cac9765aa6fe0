#include "game/props/prop.h"

#include "game/core/cues.h"
#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/props/prop_form.h"
#include "lib/core/report.h"

const OutputDef prop_outputs[] = {
    [ON_PLAYER_PICKUP] = {"OnPlayerPickup", NULL, "The player picked it up"},
    [ON_PHYSGUN_PICKUP] = {"OnPhysGunPickup", NULL, "The same as OnPlayerPickup"},
    [ON_PHYSGUN_DROP] = {"OnPhysGunDrop", NULL, "The player dropped or threw it"},
    [ON_PLAYER_USE] = {"OnPlayerUse", NULL, "The player used it, whether or not it can be picked up"},
    [ON_MOTION_ENABLED] = {"OnMotionEnabled", NULL, "It had been fixed, and is free to move"},
    [ON_AWAKENED] = {"OnAwakened", NULL, "It started asleep, and has woken"},
    [ON_OUT_OF_WORLD] = {"OnOutOfWorld", NULL, "It fell out of the map"},
    {0}};

static void warn_if_massless(Level *level, const Entity *root) {
    if (prop_body_state(level, root).mass == 0 && !prop_never_moves(root))
        report_warning(level->diagnostics, "no-mass", root->keys.place,
                       "'%s' has no mass, so it stays put; give its surface a density",
                       level_name(level, root->name));
}

/* Contacts push a prop out of a wall only while its middle is in the open. */
static void get_out_of_walls(Level *level, Entity *self) {
    BodyState body = prop_body_state(level, self);
    Vec3 way;
    if (body.kind != BODY_DYNAMIC || prop_of(self)->traits.collision == COLLIDES_NEVER ||
        !(level->map->contents(level->map, 0, body.anchor) & MASK_SOLID))
        return;
    if (physics_way_into_the_open(level->physics, body.anchor, &way)) {
        physics_place(level->physics, self->body,
                      (Pose){v3_add(body_state_origin(&body), way), body.rotation});
        return;
    }
    report_warning(level->diagnostics, "outside-world", entity_key_place(self, "origin"),
                   "'%s' is inside a wall or outside the map, so it stays put",
                   level_name(level, self->name));
    prop_of(self)->is_buried = true;
    prop_rebuild(level, self);
}

/* radians/s */
static Vec3 read_spin(Level *level, const Entity *self) {
    return v3_scale(entity_vector(level, self, "angularvelocity", v3(0, 0, 0)), RADIANS_PER_DEGREE);
}

bool prop_spawn(Level *level, Entity *self, Quat rotation) {
    Prop *prop = prop_of(self);
    prop->in_parent.rotation = QUAT_IDENTITY;
    self->render.visible = true;
    prop_read_freezing(level, self);
    prop_read_form(level, self);
    if (!prop_has_colliders_left(level, self, 0, "is left out"))
        return false;
    prop_make_body(level, self, (Pose){v3_add(self->origin, prop->model_centre), rotation});
    prop->is_reshaped = false;
    physics_set_motion(level->physics, self->body,
                       (Motion){entity_vector(level, self, "velocity", v3(0, 0, 0)), read_spin(level, self)});
    return true;
}

static void link_to_parent(Level *level, Entity *self) {
    const char *name = entity_text(self, "parentname");
    Entity *parent = entity_find(level, name, NULL);
    Entity *root = body_is_set(prop_body(parent)) ? prop_root(parent) : NULL;
    if (root && root != self)
        prop_join(level, self, root);
    else if (*name)
        report_warning(level->diagnostics, "bad-parent", entity_key_place(self, "parentname"),
                       root ? "'%s' is itself a part of this prop, so it cannot be its parent"
                            : "there is no prop named '%s' to be a part of",
                       name);
}

void prop_link(Level *level, Entity *self) {
    if (!prop_of(self)->parent)
        link_to_parent(level, self);
}

void prop_finish(Level *level, Entity *entity) {
    if (!entity_is_prop(entity) || !body_is_set(entity->body))
        return;
    warn_if_massless(level, entity);
    get_out_of_walls(level, entity);
    prop_of(entity)->dormant_position = prop_body_state(level, entity).position;
    if (entity->spawnflags & prop_flags(entity)->asleep)
        physics_sleep(level->physics, entity->body);
}

bool prop_is_dormant(const Level *level, const Entity *entity) {
    if (!body_is_set(entity->body) || !(entity->spawnflags & prop_flags(entity)->asleep))
        return false;
    BodyState body = prop_body_state(level, entity);
    return !body.awake && v3_distance(body.position, prop_of(entity)->dormant_position) == 0;
}

void prop_remove(Level *level, Entity *self) {
    Prop *prop = prop_of(self);
    if (prop->parent)
        prop_leave_parent(level, self);
    while (prop->next_child)
        entity_remove(level, prop->next_child);
    ARRAY_FREE(prop->surrounders);
}

void prop_drive(Level *level, const Entity *entity, Motion motion) {
    physics_set_motion(level->physics, prop_body(entity), motion);
    BodyState body = prop_body_state(level, entity);
    BodySummary summary = physics_body_summary(level->physics, prop_body(entity));
    cues_emit(level, scuff_contact_audio_shake(level->contact_audio, &summary, body.position,
                                               body.motion.linear, level->time));
}

static void set_pose(Level *level, Entity *self, Pose pose) {
    if (prop_of(self)->parent) {
        prop_place_part(level, self, pose);
    } else {
        physics_place(level->physics, self->body, pose);
        get_out_of_walls(level, self);
    }
}

void prop_set_frozen(Level *level, Entity *entity, bool is_frozen, const Entity *activator) {
    Entity *root = prop_root(entity);
    Prop *prop = prop_of(root);
    if (prop->is_frozen == is_frozen)
        return;
    prop->is_frozen = is_frozen;
    prop->loose_health = -INFINITY;
    prop->loose_force = 0;
    prop_rebuild(level, root);
    if (!is_frozen) {
        get_out_of_walls(level, root);
        output_fire(level, root, &prop_outputs[ON_MOTION_ENABLED], activator);
    }
}

bool prop_take_force(Level *level, Entity *entity, float impulse) {
    float needed = prop_of(prop_root(entity))->loose_force;
    if (needed <= 0 || impulse < needed)
        return false;
    prop_set_frozen(level, entity, false, entity);
    return true;
}

bool prop_yields_to_damage(Level *level, Entity *entity, float impulse) {
    if (!entity_is_prop(entity))
        return false;
    prop_take_force(level, entity, impulse);
    return !prop_of(prop_root(entity))->ignores_damage_forces;
}

void prop_shift(Level *level, Entity *entity, Vec3 offset) {
    Pose pose = prop_pose(level, entity);
    set_pose(level, entity, (Pose){v3_add(pose.origin, offset), pose.rotation});
}

static void change_parent(Level *level, Entity *self) {
    if (prop_of(self)->parent) {
        Pose pose = prop_pose(level, self);
        prop_leave_parent(level, self);
        prop_make_body(level, self, pose);
    }
    link_to_parent(level, self);
}

void prop_changed(Level *level, Entity *self, const char *key) {
    Pose pose = prop_pose(level, self);
    Str name = str_of(key ? key : "");
    if (key) /* A reload has done this already. */
        prop_read_form(level, self);
    bool is_reshaped = prop_of(self)->is_reshaped;
    prop_of(self)->is_reshaped = false;
    if (key || is_reshaped)
        prop_of(self)->is_buried = false;
    if (str_is(name, "spawnflags") || str_matches(name, str_of("*toenablemotion")))
        prop_read_freezing(level, self);
    if (key && is_reshaped) /* Any key takes up a file that a refused reload has seen to be new. */
        prop_rebuild(level, prop_root(self));
    if (str_is(name, "velocity")) {
        prop_drive(level, self,
                   (Motion){entity_vector(level, self, key, v3(0, 0, 0)),
                            prop_body_state(level, self).motion.angular});
    } else if (str_is(name, "angularvelocity")) {
        physics_set_motion(level->physics, prop_body(self),
                           (Motion){prop_body_state(level, self).motion.linear, read_spin(level, self)});
    } else if (str_is(name, "origin")) {
        set_pose(level, self,
                 (Pose){v3_limit(entity_vector(level, self, key, pose.origin), WORLD_LIMIT), pose.rotation});
    } else if (str_is(name, "angles") || str_is(name, "angle")) {
        set_pose(level, self, (Pose){pose.origin, quat_from_angles(self->angles)});
    } else if (str_is(name, "parentname")) {
        change_parent(level, self);
    } else if (key || body_is_set(self->body)) { /* A reload rebuilds a body once for all its parts. */
        prop_rebuild(level, prop_root(self));
        warn_if_massless(level, prop_root(self));
    }
    if (is_reshaped && body_is_set(self->body))
        get_out_of_walls(level, self);
    if (key)
        physics_wake(level->physics, prop_body(self));
    physics_sense_again(level->physics, prop_body(self));
}
