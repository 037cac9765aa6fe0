#include "game/physics/internal.h"

static Vec3 within_world(Vec3 point) {
    return v3_min(v3_max(point, v3_splat(-WORLD_LIMIT)), v3_splat(WORLD_LIMIT));
}

void body_update_shape(const Physics *physics, Body *body) {
    Axes axes = quat_axes(body->rotation);
    if (body->kind == BODY_MODEL || body->kind == BODY_LIQUID) {
        body->bounds = bounds_placed(physics->map->models[body->model].bounds, &axes, body->position);
    } else if (body->collider_count == 1 && body->only_collider.axes.x.x == 1 &&
               body->only_collider.axes.y.y == 1) {
        body->only_collider.shape.centre = body->position;
        body->only_collider.shape.axes = axes;
        body->bounds = convex_bounds(&body->only_collider.shape);
    } else {
        body->bounds = (Bounds){body->position, body->position};
        for (Collider *collider = body->colliders; collider < body->colliders + body->collider_count;
             collider++) {
            collider->shape.centre = v3_add(body->position, axes_rotate(&axes, collider->offset));
            collider->shape.axes =
                (Axes){axes_rotate(&axes, collider->axes.x), axes_rotate(&axes, collider->axes.y),
                       axes_rotate(&axes, collider->axes.z)};
            body->bounds = bounds_union(body->bounds, convex_bounds(&collider->shape));
        }
    }
    body->swept = bounds_grown(body->bounds, BASE_SLACK);
}

static Body *new_body(Physics *physics, BodyKind kind, void *owner, Vec3 origin) {
    Body *body = physics->free_bodies.count ? physics->free_bodies.items[--physics->free_bodies.count]
                                            : ARENA_NEW(&physics->arena, Body, 1);
    origin = within_world(origin);
    *body = (Body){.item.bounds = {origin, origin},
                   .bounds = {origin, origin},
                   .kind = kind,
                   .owner = owner,
                   .rotation = QUAT_IDENTITY,
                   .surface = NO_SURFACE,
                   .slack = BASE_SLACK};
    body->colliders = &body->only_collider;
    grid_add(&physics->grid, &body->item);
    return body;
}

Body *body_create(Physics *physics, void *owner, Vec3 origin, Quat rotation) {
    Body *body = new_body(physics, BODY_FIXED, owner, origin);
    body_place(physics, body, origin, rotation);
    return body;
}

static Bodies *list_of_models(Physics *physics, const Body *body) {
    return body->kind == BODY_LIQUID ? &physics->liquids : &physics->walls;
}

Body *body_create_model(Physics *physics, BodyKind kind, void *owner, uint32_t model, Vec3 origin,
                        Quat rotation) {
    Body *body = new_body(physics, kind, owner, origin);
    body->model = model;
    Bodies *list = list_of_models(physics, body);
    body->model_index = (uint32_t)list->count;
    ARRAY_PUSH(*list, body);
    body_place(physics, body, origin, rotation);
    sleep_wake_neighbours(physics, body);
    return body;
}

Body *body_create_player(Physics *physics, void *owner) {
    return new_body(physics, BODY_PLAYER, owner, v3(0, 0, 0));
}

void body_destroy(Physics *physics, Body *body) {
    sleep_wake_neighbours(physics, body);
    sleep_remove_awake(physics, body);
    pairs_drop(physics, body);
    if (body->kind == BODY_MODEL || body->kind == BODY_LIQUID) {
        Bodies *list = list_of_models(physics, body);
        ARRAY_LAST(*list)->model_index = body->model_index;
        ARRAY_SWAP_REMOVE(*list, body->model_index);
    }
    if (body->kind != BODY_PLAYER)
        physics->collider_count -= (size_t)body->collider_count;
    grid_remove(&physics->grid, &body->item);
    solver_drop_proxy(body);
    if (body->colliders != &body->only_collider)
        free(body->colliders);
    ARRAY_PUSH(physics->free_bodies, body);
}

void body_place(Physics *physics, Body *body, Vec3 origin, Quat rotation) {
    sleep_wake_neighbours(physics, body);
    body->rotation = body->previous_rotation = body->next_rotation = quat_unit(rotation);
    body->position = v3_add(within_world(origin), quat_rotate(body->rotation, body->centre));
    body->previous_position = body->next_position = body->position;
    body->with_world = (PairMemory){0};
    body->is_dry = false;
    body_update_shape(physics, body);
    pairs_refit(physics, body, v3(0, 0, 0));
    body_wake(physics, body);
}

void body_move_to(Physics *physics, Body *body, Vec3 origin, Quat rotation) {
    body->next_position = within_world(origin);
    body->next_rotation = quat_unit(rotation);
    Quat turn = quat_mul(body->next_rotation, quat_inverse(body->rotation));
    Vec3 axis = v3_scale(v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    float angle = 2 * atan2f(v3_length(axis), fabsf(turn.w));
    body->motion = (Motion){v3_scale(v3_sub(body->next_position, body->position), TICKS_PER_SECOND),
                            v3_scale(v3_unit(axis), angle * TICKS_PER_SECOND)};
    Axes axes = quat_axes(body->next_rotation);
    Bounds next = bounds_placed(physics->map->models[body->model].bounds, &axes, body->next_position);
    body->swept = bounds_grown(bounds_union(body->bounds, next), BASE_SLACK);
    if (!bounds_contain(body->item.bounds, body->swept))
        pairs_refit(physics, body, v3_scale(body->motion.linear, 8 * TICK_SECONDS));
    sleep_add_awake(physics, body);
}

void body_set_model_surface(Physics *physics, Body *body, SurfaceId surface, Vec3 belt) {
    body->surface = surface;
    body->belt = v3_limit(belt, physics->settings.max_speed);
    sleep_wake_neighbours(physics, body);
}

void body_set_player_box(Physics *physics, Body *body, Bounds box, SurfaceId surface) {
    body->only_collider.surface = surface;
    if (body->collider_count && v3_distance(body->position, bounds_centre(box)) < 1e-3F)
        return;
    for (Pair *pair = body->pairs; pair; pair = pair_next(pair, body))
        if (pair->memory.normal_count)
            body_wake(physics, pair_other(pair, body));
    body->only_collider = (Collider){.shape = convex_primitive(CONVEX_BOX, v3_scale(bounds_size(box), 0.5F)),
                                     .axes = quat_axes(QUAT_IDENTITY),
                                     .surface = surface,
                                     .owner = body->owner};
    body->collider_count = 1;
    body->position = bounds_centre(box);
    body_update_shape(physics, body);
    if (!bounds_contain(body->item.bounds, body->swept))
        pairs_refit(physics, body, v3(0, 0, 0));
}

void body_set_motion(Physics *physics, Body *body, Motion motion) {
    if (body->kind != BODY_DYNAMIC)
        return;
    body_wake(physics, body);
    /* Held to the world's size first, so that the squares in v3_limit cannot overflow. */
    body->motion = (Motion){v3_limit(within_world(motion.linear), physics->settings.max_speed),
                            within_world(motion.angular)};
}

Vec3 body_spin_from(const Body *body, Vec3 moment_per_mass) {
    return quat_rotate(body->rotation,
                       axes_rotate(&body->inverse_inertia, quat_unrotate(body->rotation, moment_per_mass)));
}

void body_push(Physics *physics, Body *body, Vec3 impulse, Vec3 point) {
    if (body->kind != BODY_DYNAMIC)
        return;
    Vec3 change = v3_limit(within_world(v3_scale(impulse, 1 / body->mass)), physics->settings.max_speed);
    Vec3 spin = body_spin_from(body, v3_cross(v3_sub(point, body->position), change));
    body_set_motion(physics, body,
                    (Motion){v3_add(body->motion.linear, change), v3_add(body->motion.angular, spin)});
}
