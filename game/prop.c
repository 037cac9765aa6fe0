#include "game/prop.h"

#include "game/breakable.h"
#include "game/brush.h"
#include "game/feedback.h"
#include "game/physics/query.h"
#include "game/state.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { PUSHABLE_BREAKS = 128 };
#define USUAL_SIZE 32.0F   /* units */
#define SHAKE_SPEED 200.0F /* units/s */
#define SHAKE_SECONDS 1.0
#define SHAKE_SOUND_SECONDS 0.2

static const char *const shape_names[] = {[SHAPE_BOX] = "box",
                                          [SHAPE_SPHERE] = "sphere",
                                          [SHAPE_CAPSULE] = "capsule",
                                          [SHAPE_CYLINDER] = "cylinder"};

static Prop *prop_of(const Entity *entity) {
    return entity->state;
}

bool entity_is_prop(const Entity *entity) {
    return entity->type->remove == prop_remove;
}

Body *prop_body(const Entity *entity) {
    if (!entity_is_prop(entity))
        return NULL;
    return prop_of(entity)->parent ? prop_of(entity)->parent->body : entity->body;
}

static Pose pose_at(const Entity *entity, Vec3 position, Quat rotation) {
    Pose local = prop_of(entity)->in_parent;
    return (Pose){v3_add(position, quat_rotate(rotation, v3_sub(local.origin, prop_body(entity)->centre))),
                  quat_mul(rotation, local.rotation)};
}

Pose prop_pose(const Entity *entity) {
    const Body *body = prop_body(entity);
    return pose_at(entity, body->position, body->rotation);
}

/* Where a part's model or shape has its own origin. */
static Vec3 shape_origin(const Entity *entity, Pose pose) {
    return v3_sub(pose.origin, quat_rotate(pose.rotation, prop_of(entity)->model_centre));
}

void prop_describe(const Entity *entity, Visual *visual) {
    const Body *body = prop_body(entity);
    Pose now = prop_pose(entity), before = pose_at(entity, body->previous_position, body->previous_rotation);
    visual->shape = prop_of(entity)->shape;
    visual->size = prop_of(entity)->size;
    visual->origin = shape_origin(entity, now);
    visual->rotation = now.rotation;
    visual->previous_origin = shape_origin(entity, before);
    visual->previous_rotation = before.rotation;
    visual->is_prop = true;
    visual->is_asleep = !body->awake;
}

static void rebuild(Game *game, Entity *root) {
    ARRAY(PartDef) parts = {0};
    Body *body = root->body;
    body->never_moves = root->spawnflags & PROP_NEVER_MOVES;
    for (Entity *entity = root; entity; entity = prop_of(entity)->next_child) {
        const Prop *prop = prop_of(entity);
        ARRAY_PUSH(parts,
                   (PartDef){prop->shape, prop->size, entity->model, shape_origin(entity, prop->in_parent),
                             prop->in_parent.rotation, entity->surface, prop->mass_scale, entity});
    }
    body_set_parts(game->physics, body, parts.items, parts.count);
    ARRAY_FREE(parts);
}

static void warn_if_massless(Game *game, const Entity *root) {
    if (root->body->mass == 0 && !root->body->never_moves)
        report_warning(game->diagnostics, "no-mass", root->keys.place,
                       "'%s' has no mass, so it stays put; give its surface a density",
                       game_name(game, root->name));
}

static Shape read_shape(Game *game, const Entity *self) {
    const char *name = entity_text(self, "shape");
    Suggestion suggestion = suggestion_for(str_of(name));
    for (size_t i = 0; i < COUNT_OF(shape_names); i++) {
        if (text_equal(name, shape_names[i]))
            return (Shape)i;
        suggestion_offer(&suggestion, str_of(shape_names[i]));
    }
    if (*name)
        report_error(game->diagnostics, "bad-value", entity_key_place(self, "shape"), "unknown shape '%s'%s",
                     name, suggestion_hint(&suggestion));
    return SHAPE_BOX;
}

static Vec3 read_size(Game *game, const Entity *self, Shape shape) {
    float side;
    Vec3 asked = str_to_float(str_of(entity_text(self, "size")), &side)
                     ? v3_splat(side)
                     : entity_vector(game, self, "size", v3_splat(USUAL_SIZE));
    Vec3 size = shape_size(shape, asked);
    if (v3_distance(size, asked) > 0)
        report_warning(game->diagnostics, "out-of-range", entity_key_place(self, "size"),
                       "a %s cannot have this size, so it is %g %g %g", shape_names[shape], size.x, size.y,
                       size.z);
    return size;
}

static void read_form(Game *game, Entity *self) {
    Prop *prop = prop_of(self);
    prop->mass_scale = entity_number(game, self, "massscale", 0);
    if (prop->mass_scale < 0)
        report_warning(game->diagnostics, "out-of-range", entity_key_place(self, "massscale"),
                       "a negative massscale is read as unset");
    prop->mass_scale = prop->mass_scale > 0 ? prop->mass_scale : 1; /* Source's editors write 0 for unset */
    if (self->model != NO_MODEL) {
        Bounds bounds = game->map->models[self->model].bounds;
        prop->shape = SHAPE_BRUSH;
        prop->size = bounds_size(bounds);
        prop->model_centre = bounds_centre(bounds);
        return;
    }
    prop->shape = read_shape(game, self);
    prop->size = read_size(game, self, prop->shape);
    if (self->surface != NO_SURFACE)
        return;
    self->surface = DEFAULT_SURFACE;
    if (!*entity_text(self, "surfdata"))
        report_warning(game->diagnostics, "no-surface", self->keys.place,
                       "'%s' has no surface, so it is made of 'default'; give it a surfdata key",
                       game_name(game, self->name));
}

/* Contacts push a prop out of a wall only while its middle is in the open. */
static void get_out_of_walls(Game *game, Entity *self) {
    Body *body = self->body;
    Vec3 anchor = body_anchor(body), way;
    if (body->kind != BODY_DYNAMIC || !(game->map->contents(game->map, 0, anchor) & MASK_SOLID))
        return;
    if (physics_way_into_the_open(game->physics, anchor, &way)) {
        body_place(game->physics, body, v3_add(body_origin(body), way), body->rotation);
        return;
    }
    report_warning(game->diagnostics, "outside-world", entity_key_place(self, "origin"),
                   "'%s' is inside a wall or outside the map, so it stays put", game_name(game, self->name));
    self->spawnflags |= PROP_NEVER_MOVES;
    rebuild(game, self);
}

static bool has_colliders_left(Game *game, const Entity *self) {
    size_t count = self->model == NO_MODEL ? 1 : game->map->models[self->model].solid_count;
    if (count <= BODY_COLLIDER_LIMIT && physics_collider_count(game->physics) + count <= COLLIDER_LIMIT)
        return true;
    report_error(game->diagnostics, "limit", self->keys.place,
                 "this %s is left out: the limit is %d colliders in one prop, and %d in all",
                 self->type->info.name, BODY_COLLIDER_LIMIT, COLLIDER_LIMIT);
    return false;
}

bool prop_spawn(Game *game, Entity *self) {
    if (!has_colliders_left(game, self))
        return false;
    Prop *prop = prop_of(self);
    prop->in_parent.rotation = QUAT_IDENTITY;
    prop->shaking = (Shaking){.reversal_times = {-NEVER, -NEVER}, .last_sound_time = -NEVER};
    self->look.visible = true;
    read_form(game, self);
    /* GoldSrc's editors give a pushable angles, which that engine does not turn it by. */
    bool is_turned = self->model == NO_MODEL || !text_equal(self->type->info.name, "func_pushable");
    self->body = body_create(game->physics, self, v3_add(self->origin, prop->model_centre),
                             is_turned ? quat_from_angles(self->angles) : QUAT_IDENTITY);
    rebuild(game, self);
    body_set_motion(game->physics, self->body,
                    (Motion){.linear = entity_vector(game, self, "velocity", v3(0, 0, 0))});
    return true;
}

static Pose relative_pose(const Entity *root, Pose pose) {
    Quat rotation = root->body->rotation;
    return (Pose){quat_unrotate(rotation, v3_sub(pose.origin, body_origin(root->body))),
                  quat_mul(quat_inverse(rotation), pose.rotation)};
}

/* Its own colliders come along, so the tree is always one level deep. */
static void join(Game *game, Entity *self, Entity *root) {
    if (root->body->collider_count + self->body->collider_count > BODY_COLLIDER_LIMIT) {
        report_error(game->diagnostics, "limit", entity_key_place(self, "parentname"),
                     "'%s' would have more than the limit of %d colliders", root->targetname,
                     BODY_COLLIDER_LIMIT);
        return;
    }
    Entity *last = self;
    for (Entity *entity = self; entity; entity = prop_of(entity)->next_child) {
        prop_of(entity)->in_parent = relative_pose(root, prop_pose(entity));
        prop_of(entity)->parent = root;
        last = entity;
    }
    prop_of(last)->next_child = prop_of(root)->next_child;
    prop_of(root)->next_child = self;
    for (LoopSlot slot = 0; slot < LOOP_SLOT_COUNT; slot++)
        loop_stop(game, self, slot);
    entity_drop_body(game, self);
    rebuild(game, root);
}

static void link_to_parent(Game *game, Entity *self) {
    const char *name = entity_text(self, "parentname");
    Entity *parent = entity_find(game, name, NULL);
    Entity *root = parent && prop_body(parent) ? prop_body(parent)->owner : NULL;
    if (root && root != self)
        join(game, self, root);
    else if (*name)
        report_warning(game->diagnostics, "bad-parent", entity_key_place(self, "parentname"),
                       root ? "'%s' is itself a part of this prop, so it cannot be its parent"
                            : "there is no prop named '%s' to be a part of",
                       name);
}

static void leave_parent(Game *game, Entity *self) {
    Prop *prop = prop_of(self);
    Entity *root = prop->parent, **link = &prop_of(root)->next_child;
    while (*link != self)
        link = &prop_of(*link)->next_child;
    *link = prop->next_child;
    prop->parent = prop->next_child = NULL;
    prop->in_parent = (Pose){.rotation = QUAT_IDENTITY};
    if (!root->is_removed)
        rebuild(game, root);
}

static void link_prop(Game *game, Entity *self) {
    if (!prop_of(self)->parent)
        link_to_parent(game, self);
}

void prop_finish(Game *game, Entity *entity) {
    if (!entity_is_prop(entity) || !entity->body)
        return;
    warn_if_massless(game, entity);
    get_out_of_walls(game, entity);
    prop_of(entity)->dormant_position = entity->body->position;
    if (entity->spawnflags & PROP_STARTS_ASLEEP)
        body_sleep(game->physics, entity->body);
}

bool prop_is_dormant(const Entity *entity) {
    return entity_is_prop(entity) && entity->body && entity->spawnflags & PROP_STARTS_ASLEEP &&
           !entity->body->awake &&
           v3_distance(entity->body->position, prop_of(entity)->dormant_position) == 0;
}

void prop_remove(Game *game, Entity *self) {
    Prop *prop = prop_of(self);
    if (prop->parent)
        leave_parent(game, self);
    while (prop->next_child)
        entity_remove(game, prop->next_child);
}

static void note_shaking(Game *game, Entity *root, Vec3 velocity) {
    Shaking *shaking = &prop_of(root)->shaking;
    if (v3_length(velocity) < SHAKE_SPEED - 0.01F)
        return;
    bool reverses = v3_dot(v3_unit(velocity), v3_unit(shaking->stroke)) < -0.5F &&
                    game->time - shaking->stroke_time <= SHAKE_SECONDS;
    shaking->stroke = velocity;
    shaking->stroke_time = game->time;
    if (!reverses)
        return;
    bool is_third = game->time - shaking->reversal_times[0] <= SHAKE_SECONDS;
    shaking->reversal_times[0] = shaking->reversal_times[1];
    shaking->reversal_times[1] = game->time;
    if (!is_third || game->time - shaking->last_sound_time < SHAKE_SOUND_SECONDS)
        return;
    shaking->last_sound_time = game->time;
    SurfaceId surface = entity_main_surface(game, root);
    Event *event = emit_sound(game, EVENT_SHAKE, root, root->body->position, surface,
                              game_surface(game, surface)->sounds[SLOT_SHAKE], 1);
    event->speed = v3_length(velocity);
    event->voice.pitch = feedback_size_pitch(game, root->body);
}

void prop_drive(Game *game, Entity *entity, Motion motion) {
    Body *body = prop_body(entity);
    body_set_motion(game->physics, body, motion);
    note_shaking(game, body->owner, body->motion.linear);
}

static void set_pose(Game *game, Entity *self, Pose pose) {
    Entity *root = prop_of(self)->parent;
    if (root) {
        prop_of(self)->in_parent = relative_pose(root, pose);
        rebuild(game, root);
    } else {
        body_place(game->physics, self->body, pose.origin, pose.rotation);
        get_out_of_walls(game, self);
    }
}

static void change_parent(Game *game, Entity *self) {
    if (prop_of(self)->parent) {
        Pose pose = prop_pose(self);
        leave_parent(game, self);
        self->body = body_create(game->physics, self, pose.origin, pose.rotation);
        rebuild(game, self);
    }
    link_to_parent(game, self);
}

void prop_changed(Game *game, Entity *self, const char *key) {
    Pose pose = prop_pose(self);
    Str name = str_of(key ? key : "");
    read_form(game, self);
    if (str_is(name, "velocity")) {
        prop_drive(game, self,
                   (Motion){entity_vector(game, self, key, v3(0, 0, 0)), prop_body(self)->motion.angular});
    } else if (str_is(name, "origin")) {
        set_pose(game, self,
                 (Pose){v3_limit(entity_vector(game, self, key, pose.origin), WORLD_LIMIT), pose.rotation});
    } else if (str_is(name, "angles") || str_is(name, "angle")) {
        set_pose(game, self, (Pose){pose.origin, quat_from_angles(self->angles)});
    } else if (str_is(name, "parentname")) {
        change_parent(game, self);
    } else if (key || self->body) { /* after a reload, once for all of a body's parts */
        rebuild(game, prop_body(self)->owner);
        warn_if_massless(game, prop_body(self)->owner);
    }
}

static void wake_prop(Game *game, Entity *self) {
    body_wake(game->physics, prop_body(self));
}

static void damage_prop(Game *game, Entity *self, const Damage *damage) {
    if (self->health > 0)
        breakable_hurt(game, self, damage);
}

static void damage_pushable(Game *game, Entity *self, const Damage *damage) {
    if (self->spawnflags & PUSHABLE_BREAKS)
        breakable_hurt(game, self, damage);
}

Entity *prop_make(Game *game, const EntityClass *type, const char *surface, const char *shape, Vec3 size,
                  Place place) {
    char extents[64];
    snprintf(extents, sizeof extents, "%.9g %.9g %.9g", size.x, size.y, size.z);
    const EntityKey keys[] = {
        {"surfdata", surface, place}, {"shape", shape, place}, {"size", extents, place}};
    return entity_spawn(game, type, &(EntityKeys){keys, COUNT_OF(keys), place});
}

static const KeyInfo shape_keys[] = {{"shape", KEY_CHOICE, "box",
                                      "Its shape; a capsule or a cylinder stands along Z",
                                      "box=Box|sphere=Sphere|capsule=Capsule|cylinder=Cylinder"},
                                     {"size", KEY_VECTOR, "32 32 32", "Its whole extents, in units", NULL},
                                     {0}};

static const KeyInfo body_keys[] = {
    {"angles", KEY_VECTOR, "0 0 0", "Pitch, yaw and roll in degrees, about its middle", NULL},
    {"velocity", KEY_VECTOR, "0 0 0", "Units a second, at the start", NULL},
    {"massscale", KEY_NUMBER, "1", "Multiplies the mass that its surface and size give", NULL},
    {"health", KEY_NUMBER, "0", "The damage that breaks it; a shot does 25. With 0, it does not break", NULL},
    {"explodemagnitude", KEY_NUMBER, "0", "The damage of the blast when it breaks", NULL},
    {"parentname", KEY_TARGET, "", "Makes it one more collider of that prop's body", NULL},
    {0}};

static const KeyInfo prop_flags[] = {{"spawnflags", KEY_FLAGS, "0", "", "1=Start asleep|8=Never moves"}, {0}};
static const KeyInfo pushable_flags[] = {
    {"spawnflags", KEY_FLAGS, "0", "", "1=Start asleep|8=Never moves|128=Breakable"}, {0}};

#define PROP_FUNCTIONS                                                                                       \
    .state_size = sizeof(Prop), .spawn = prop_spawn, .link = link_prop, .changed = prop_changed,             \
    .trigger = wake_prop, .remove = prop_remove

const EntityClass prop_classes[] = {
    {.info = {"prop_physics",
              "A box, sphere, capsule or cylinder that tumbles. Triggering it wakes it",
              false,
              {name_keys, made_of_keys, shape_keys, body_keys, target_keys, prop_flags}},
     PROP_FUNCTIONS,
     .damage = damage_prop},
    {.info = {"func_physbox",
              "Brushes that tumble as one body; they may be concave",
              true,
              {name_keys, made_of_keys, body_keys, target_keys, render_keys, prop_flags}},
     PROP_FUNCTIONS,
     .damage = damage_prop},
    {.info = {"func_pushable",
              "GoldSrc's crate: as func_physbox, but it breaks only if it is flagged Breakable",
              true,
              {name_keys, made_of_keys, body_keys, target_keys, render_keys, pushable_flags}},
     PROP_FUNCTIONS,
     .damage = damage_pushable},
    {.info.name = NULL}};
