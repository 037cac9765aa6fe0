/* Finds the contacts of every awake prop: those that touch, and those that could within the tick. */
#include "lib/physics/collision/mesh_contact.h"
#include "lib/physics/internal.h"
#include "lib/physics/joints/joint.h"

enum { MOST_KNOCKS = 8 }; /* bodies in a row that one blow is followed through in a tick */

static Vec3 travel_of(const Body *body) {
    return v3_scale(body->motion.linear, TICK_SECONDS);
}

/* The fall of one tick, which what holds the body up is going to take back. */
static Vec3 sag_of(const Body *body) {
    return v3(0, 0,
              body->last_touch_count && body->awake
                  ? (body->motion.linear.z - body->at_start.linear.z) * TICK_SECONDS
                  : 0);
}

static ContactPoint *add_contact(Physics *physics, const ManifoldPoint *point, Vec3 normal,
                                 const Collider *collider) {
    ARRAY_RESERVE(physics->contacts, physics->contacts.count + 1);
    ContactPoint *contact = &physics->contacts.items[physics->contacts.count++];
    contact->point = point->at;
    contact->normal = normal;
    contact->gap = point->gap;

    contact->colliders[0] = collider;
    contact->colliders[1] = NULL;
    contact->surfaces[0] = collider_surface(physics, collider, v3_neg(normal));
    return contact;
}

static void add_manifold(Physics *physics, ContactManifold manifold) {
    manifold.count = (uint32_t)physics->contacts.count - manifold.first;
    manifold.a_index = manifold.a->awake_index;
    if (manifold.count)
        ARRAY_PUSH(physics->manifolds, manifold);
    else
        contact_cache_clear(manifold.cache);
}

static void collide_convex(Physics *physics, const Body *a, const Collider *on_a, const Body *b,
                           const Collider *on_b) {
    Vec3 of_a = travel_of(a), of_b = travel_of(b), relative = v3_sub(of_a, of_b);
    float speculative_margin = a->speculative_margin + b->speculative_margin;
    /* Either may be stopped dead by something else, and the other then arrives at its full speed. */
    float reach = speculative_margin + sqrtf(maxf(v3_length_squared(relative),
                                                  maxf(v3_length_squared(of_a), v3_length_squared(of_b))));
    float apart = reach + on_a->shape.outer_radius + on_b->shape.outer_radius;
    if (v3_length_squared(v3_sub(on_a->shape.centre, on_b->shape.centre)) > apart * apart)
        return;
    Manifold found;
    manifold_between(&on_a->shape, &on_b->shape, reach, &found);
    if (!found.count)
        return;
    Vec3 normal = found.normal;
    float gap = manifold_least_gap(&found), closing = -v3_dot(relative, normal);
    reach = speculative_margin + maxf(maxf(closing, 0), maxf(-v3_dot(of_a, normal), v3_dot(of_b, normal)));
    if (gap >= reach)
        return;
    Separation unused;
    Vec3 path = v3_sub(relative, v3_sub(sag_of(a), sag_of(b)));
    bool may_fly_by = -v3_dot(path, normal) > maxf(gap, TOUCH_GAP) && gap > GRAZE && !found.is_face_on;
    if (may_fly_by && convex_sweep(&on_a->shape, &on_b->shape, path, GRAZE, &unused) > 1)
        return;
    if (found.count > MANIFOLD_KEPT)
        manifold_reduce(&found);
    for (int i = 0; i < found.count; i++) {
        if (found.points[i].gap >= reach)
            continue;
        ContactPoint *contact = add_contact(physics, &found.points[i], normal, on_a);
        contact->colliders[1] = on_b;
        contact->surfaces[1] = collider_surface(physics, on_b, normal);
    }
}

static void find_polygons(Physics *physics, Bounds box, MeshQuery *query) {
    const PhysicsMap *map = &physics->map;
    size_t count = 64;
    do {
        ARRAY_RESERVE(physics->polygons, count);
        count = map->find_polygons(map->context, query->model, box, physics->polygons.items,
                                   physics->polygons.capacity);
    } while (count > physics->polygons.capacity);
    query->polygons = physics->polygons.items;
    query->polygon_count = count;
}

/* `axes` is NULL for the world, whose space is everyone's. */
static void add_mesh_contacts(Physics *physics, const MeshQuery *query, const Collider *collider,
                              const Body *model, const Axes *axes) {
    Manifold all[MESH_MANIFOLD_LIMIT];
    int count = mesh_contacts(query, all);
    for (Manifold *found = all; found < all + count; found++) {
        manifold_reduce(found);
        Vec3 normal = axes ? axes_rotate(axes, found->normal) : found->normal;
        for (ManifoldPoint *point = found->points; point < found->points + found->count; point++) {
            point->at = axes ? v3_add(model->position, axes_rotate(axes, point->at)) : point->at;
            add_contact(physics, point, normal, collider)->surfaces[1] =
                model_surface(physics, model, point->texture);
        }
    }
}

static void collide_model(Physics *physics, const Body *body, const Body *model) {
    Axes axes = quat_axes(model->rotation);
    Vec3 arm = v3_sub(body->position, model->position);
    Vec3 relative = v3_scale(v3_sub(body->motion.linear, motion_at(&model->motion, arm)), TICK_SECONDS);
    MeshQuery query = {.map = &physics->map,
                       .model = model->model,
                       .motion = axes_unrotate(&axes, relative),
                       .sag = axes_unrotate(&axes, sag_of(body)),
                       .speculative_margin =
                           body->speculative_margin + LEAST_MARGIN + body->margin_speed * TICK_SECONDS,
                       .anchor = axes_unrotate(&axes, v3_sub(body_anchor(body), model->position))};
    for (const Collider *collider = body->colliders; collider < body->colliders + body->collider_count;
         collider++) {
        Convex shape = collider->shape;
        shape.centre = axes_unrotate(&axes, v3_sub(shape.centre, model->position));
        shape.axes = (Axes){axes_unrotate(&axes, shape.axes.x), axes_unrotate(&axes, shape.axes.y),
                            axes_unrotate(&axes, shape.axes.z)};
        query.shape = &shape;
        find_polygons(physics,
                      bounds_grown(convex_bounds(&shape), query.speculative_margin + v3_length(relative)),
                      &query);
        add_mesh_contacts(physics, &query, collider, model, &axes);
    }
}

/* The world's polygons in the body's loose bounds are kept with the body, if they are few. */
static void find_nearby(Physics *physics, Body *body, Bounds box, MeshQuery *query) {
    const PhysicsMap *map = &physics->map;
    if (!bounds_contain(body->nearby_bounds, box)) {
        body->nearby_bounds = bounds_union(body->item.bounds, box);
        body->nearby_count =
            map->find_polygons(map->context, 0, body->nearby_bounds, body->nearby, NEARBY_POLYGON_CAPACITY);
    }
    query->polygons = body->nearby;
    query->polygon_count = body->nearby_count;
    if (body->nearby_count > NEARBY_POLYGON_CAPACITY)
        find_polygons(physics, box, query);
}

void contacts_with_world(Physics *physics, Body *body) {
    ContactManifold manifold = {.a = body,
                                .b = &physics->world,
                                .cache = &body->with_world,
                                .first = (uint32_t)physics->contacts.count};
    float extra = LEAST_MARGIN + body->margin_speed * TICK_SECONDS;
    MeshQuery query = {.map = &physics->map,
                       .motion = travel_of(body),
                       .sag = sag_of(body),
                       .speculative_margin = body->speculative_margin + extra,
                       .anchor = body_anchor(body)};
    find_nearby(physics, body, bounds_grown(body->swept, extra), &query);
    for (int i = 0; query.polygon_count && i < body->collider_count; i++) {
        query.shape = &body->colliders[i].shape;
        add_mesh_contacts(physics, &query, &body->colliders[i], &physics->world, NULL);
    }
    add_manifold(physics, manifold);
}

/* The world's contacts are found last, and are never left out. */
static bool has_room(Physics *physics) {
    physics->reports.is_overloaded |= physics->contacts.count >= CONTACT_LIMIT;
    return physics->contacts.count < CONTACT_LIMIT;
}

void contacts_of_pair(Physics *physics, Body *a, Pair *pair) {
    Body *b = pair_other(pair, a);
    ContactManifold manifold = {.a = a,
                                .b = b,
                                .cache = &pair->cache,
                                .is_flipped = pair_side(pair, a),
                                .first = (uint32_t)physics->contacts.count};
    bool ignored = b->kind == BODY_LIQUID || (b->kind == BODY_CHARACTER && a->ignores_character) ||
                   (a->joints && joints_link(a, b));
    if (!ignored && bounds_overlap(a->swept, b->swept)) {
        if (b->kind == BODY_MODEL && has_room(physics))
            collide_model(physics, a, b);
        for (int i = 0; i < a->collider_count && has_room(physics); i++)
            for (int j = 0; j < b->collider_count; j++)
                collide_convex(physics, a, &a->colliders[i], b, &b->colliders[j]);
    }
    add_manifold(physics, manifold);
}

/* A body that is about to be struck must look further ahead than its own speed suggests. */
static void widen_margins(const Physics *physics, const ContactManifold *manifold, float knock_speed) {
    Body *a = manifold->a, *b = manifold->b;
    const ContactPoint *contact = &physics->contacts.items[manifold->first];
    float closing = v3_dot(v3_sub(b->motion.linear, a->motion.linear), contact->normal);
    if (knock_speed * TICK_SECONDS > contact->gap)
        b->margin_speed = maxf(b->margin_speed, knock_speed - maxf(contact->gap, 0) * TICKS_PER_SECOND);
    if (closing * TICK_SECONDS < maxf(contact->gap, 1))
        return;
    float share_of_a = b->kind == BODY_DYNAMIC ? b->mass / (a->mass + b->mass) : 1;
    a->margin_speed = maxf(a->margin_speed, closing * share_of_a);
    b->margin_speed = maxf(b->margin_speed, closing * (1 - share_of_a));
}

/* Returns whether the two have contacts. */
static bool collide_pair(Physics *physics, Body *body, Pair *pair, float knock_speed) {
    size_t before = physics->manifolds.count;
    contacts_of_pair(physics, body, pair);
    if (physics->manifolds.count == before)
        return false;
    sleep_wake_if_asleep(physics, ARRAY_LAST(physics->manifolds).b);
    widen_margins(physics, &ARRAY_LAST(physics->manifolds), knock_speed);
    return true;
}

static void collide_with_neighbours(Physics *physics, Body *body) {
    for (Pair *pair = body->pairs; pair; pair = pair_next(pair, body)) {
        /* In a heap, most of the time goes in waiting for the next pair to come from memory. */
        __builtin_prefetch(pair_next(pair, body));
        if (pair->visited_tick != physics->tick) {
            pair->visited_tick = physics->tick;
            pair->has_manifold = collide_pair(physics, body, pair, 0);
        }
    }
}

/* A blow may carry a body further in this tick than it is thick. It then looks again for neighbours, that far
 * in every direction, and passes the warning on to them. Returns whether it did. */
static bool prepare_for_knock(Physics *physics, Body *body) {
    float speed = body->margin_speed, reach = speed * TICK_SECONDS;
    if (body->kind != BODY_DYNAMIC || reach < body->inner_radius + body->speculative_margin)
        return false;
    body->margin_speed = 0;
    body->swept = bounds_grown(body->swept, reach);
    body->speculative_margin += reach;
    if (!bounds_contain(body->item.bounds, body->swept))
        pairs_refit(physics, body, v3(0, 0, 0));
    for (Pair *pair = body->pairs; pair; pair = pair_next(pair, body)) {
        Body *other = pair_other(pair, body);
        if (pair->visited_tick == physics->tick && pair->has_manifold) {
            other->margin_speed = maxf(other->margin_speed, speed);
        } else {
            pair->visited_tick = physics->tick;
            pair->has_manifold = collide_pair(physics, body, pair, speed);
        }
    }
    return true;
}

/* The list of awake bodies grows as they wake others, and those are seen to in the same tick. */
static size_t collide_awake_from(Physics *physics, size_t first) {
    for (size_t i = first; i < physics->awake.count; i++) {
        Body *body = physics->awake.items[i];
        if (body->prepared_tick != physics->tick)
            motion_begin_tick(physics, body);
        sleep_wake_linked(physics, body);
        if (body->kind == BODY_DYNAMIC)
            collide_with_neighbours(physics, body);
    }
    return physics->awake.count;
}

void contacts_find(Physics *physics) {
    physics->contacts.count = physics->manifolds.count = 0;
    size_t done = collide_awake_from(physics, 0);
    bool is_knocked = true;
    for (int round = 0; is_knocked && round < MOST_KNOCKS; round++) {
        is_knocked = false;
        for (size_t i = 0; i < done; i++)
            is_knocked |= prepare_for_knock(physics, physics->awake.items[i]);
        done = collide_awake_from(physics, done);
    }
    for (size_t i = 0; i < physics->awake.count; i++)
        if (physics->awake.items[i]->kind == BODY_DYNAMIC)
            contacts_with_world(physics, physics->awake.items[i]);
}
