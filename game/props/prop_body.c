#include "game/props/prop_body.h"

#include "game/core/keys.h"
#include "game/core/level.h"
#include "lib/core/report.h"

const EntityClass prop_base = {.info.name = "prop"};

BodyId prop_body(const Entity *entity) {
    if (!entity || !entity_is_prop(entity))
        return NO_BODY;
    return prop_of(entity)->parent ? prop_of(entity)->parent->body : entity->body;
}

BodyState prop_body_state(const Level *level, const Entity *entity) {
    return physics_body_state(level->physics, prop_body(entity));
}

static Pose pose_at(const Entity *entity, Vec3 centre, Vec3 position, Quat rotation) {
    Pose local = prop_of(entity)->in_parent;
    return (Pose){v3_add(position, quat_rotate(rotation, v3_sub(local.origin, centre))),
                  quat_mul(rotation, local.rotation)};
}

Pose prop_pose(const Level *level, const Entity *entity) {
    BodyState body = prop_body_state(level, entity);
    return pose_at(entity, body.centre, body.position, body.rotation);
}

Pose prop_middle(const Level *level, const Entity *entity) {
    Pose pose = prop_pose(level, entity);
    if (entity->mesh.bound)
        pose.origin =
            v3_add(pose.origin, quat_rotate(pose.rotation, bounds_centre(entity_mesh_bounds(entity))));
    return pose;
}

Vec3 prop_size(const Entity *entity) {
    return prop_of(entity)->size;
}

/* Where a part's model or shape has its own origin. */
static Vec3 shape_origin(const Entity *entity, Pose pose) {
    return v3_sub(pose.origin, quat_rotate(pose.rotation, prop_of(entity)->model_centre));
}

void prop_describe(const Level *level, const Entity *entity, Visual *visual) {
    BodyState body = prop_body_state(level, entity);
    Pose now = pose_at(entity, body.centre, body.position, body.rotation);
    Pose before = pose_at(entity, body.centre, body.previous_position, body.previous_rotation);
    visual->shape = prop_of(entity)->shape;
    visual->size = prop_of(entity)->size;
    visual->origin = shape_origin(entity, now);
    visual->rotation = now.rotation;
    visual->previous_origin = shape_origin(entity, before);
    visual->previous_rotation = before.rotation;
    visual->is_prop = true;
    visual->is_asleep = !body.awake;
}

static PartDef part_of(const Level *level, const Entity *entity) {
    const Prop *prop = prop_of(entity);
    const BoundMesh *bound = entity->mesh.bound;
    PartDef part = {.shape = prop->shape,
                    .size = prop->size,
                    .model = entity->model,
                    .pose = {shape_origin(entity, prop->in_parent), prop->in_parent.rotation},
                    .surface = entity->surface,
                    .mass_scale = 1,
                    .owner = entity->ref,
                    .mesh = bound ? bound->mesh : NULL,
                    .scale = entity->mesh.scale,
                    .mesh_surfaces = bound ? bound->binding.surfaces : NULL};
    float natural = prop->own_mass > 0 ? physics_part_mass(level->physics, &part) : 0;
    part.mass_scale = prop->mass_scale * (natural > 0 ? clampf(prop->own_mass / natural, 1e-9F, 1e9F) : 1);
    return part;
}

static float whole_fit(const Entity *root) {
    return prop_of(root)->given_mass > 0 ? prop_of(root)->mass_fit : 1;
}

float prop_mass_factor(const Level *level, const Entity *entity) {
    return part_of(level, entity).mass_scale *
           whole_fit(prop_of(entity)->parent ? prop_of(entity)->parent : entity);
}

MassShares prop_mass_shares(const Level *level, const Entity *entity) {
    PartDef part = part_of(level, entity);
    part.mass_scale = prop_mass_factor(level, entity);
    return physics_part_shares(level->physics, &part);
}

static void set_parts(Level *level, Entity *root) {
    ARRAY(PartDef) parts = {0};
    for (const Entity *entity = root; entity; entity = prop_of(entity)->next_child) {
        PartDef part = part_of(level, entity);
        part.mass_scale *= whole_fit(root);
        ARRAY_PUSH(parts, part);
    }
    PartsDef def = {parts.items, parts.count, entity_main_surface(level, root), prop_never_moves(root)};
    physics_set_traits(level->physics, root->body, prop_of(root)->traits);
    if (physics_set_parts(level->physics, root->body, &def))
        contact_audio_drop_ground(level->contact_audio, root->ref);
    ARRAY_FREE(parts);
}

void prop_rebuild(Level *level, Entity *root) {
    Prop *prop = prop_of(root);
    set_parts(level, root);
    float mass = prop->given_mass > 0 ? prop_body_state(level, root).mass : 0;
    if (mass > 0 && fabsf(mass / prop->given_mass - 1) > 1e-4F) {
        prop->mass_fit = clampf(prop->mass_fit * (prop->given_mass / mass), 1e-9F, 1e9F);
        set_parts(level, root);
    }
}

void prop_make_body(Level *level, Entity *self, Pose pose) {
    self->body = physics_create_body(level->physics,
                                     &(BodyDef){.kind = BODY_DYNAMIC, .owner = self->ref, .pose = pose});
    prop_rebuild(level, self);
}

static Pose relative_pose(const Level *level, const Entity *root, Pose pose) {
    BodyState body = prop_body_state(level, root);
    return (Pose){quat_unrotate(body.rotation, v3_sub(pose.origin, body_state_origin(&body))),
                  quat_mul(quat_inverse(body.rotation), pose.rotation)};
}

/* Its own colliders come along, so the tree is always one level deep. */
void prop_join(Level *level, Entity *self, Entity *root) {
    if (prop_body_state(level, root).collider_count + prop_body_state(level, self).collider_count >
        BODY_COLLIDER_LIMIT) {
        report_error(level->diagnostics, "limit", entity_key_place(self, "parentname"),
                     "'%s' would have more than the limit of %d colliders", root->targetname,
                     BODY_COLLIDER_LIMIT);
        return;
    }
    Entity *last = self;
    for (Entity *entity = self; entity; entity = prop_of(entity)->next_child) {
        prop_of(entity)->in_parent = relative_pose(level, root, prop_pose(level, entity));
        prop_of(entity)->parent = root;
        last = entity;
    }
    prop_of(last)->next_child = prop_of(root)->next_child;
    prop_of(root)->next_child = self;
    loops_stop_of(level, self);
    entity_drop_body(level, self);
    prop_rebuild(level, root);
}

void prop_leave_parent(Level *level, Entity *self) {
    Prop *prop = prop_of(self);
    Entity *root = prop->parent, **link = &prop_of(root)->next_child;
    while (*link != self)
        link = &prop_of(*link)->next_child;
    *link = prop->next_child;
    prop->parent = prop->next_child = NULL;
    prop->in_parent = (Pose){.rotation = QUAT_IDENTITY};
    if (!root->is_removed)
        prop_rebuild(level, root);
}

void prop_place_part(Level *level, Entity *self, Pose pose) {
    Entity *root = prop_of(self)->parent;
    prop_of(self)->in_parent = relative_pose(level, root, pose);
    prop_rebuild(level, root);
}

bool prop_has_colliders_left(Level *level, const Entity *self, size_t held, const char *outcome) {
    size_t count = prop_of(self)->collider_count;
    size_t in_body = held ? (size_t)prop_body_state(level, self).collider_count : 0;
    if (in_body + count <= BODY_COLLIDER_LIMIT + held &&
        physics_collider_count(level->physics) + count <= COLLIDER_LIMIT + held)
        return true;
    report_error(level->diagnostics, "limit", self->keys.place,
                 "this %s %s: the limit is %d colliders in one prop, and %d in all", self->type->info.name,
                 outcome, BODY_COLLIDER_LIMIT, COLLIDER_LIMIT);
    return false;
}
