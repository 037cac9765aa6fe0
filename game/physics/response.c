/* What each contact asks of the solver, from the two surfaces that meet there, and what came of it.
 *
 * A contact with a gap lets the bodies close just that gap, so nothing tunnels. They bounce a tick later,
 * from the surface, at the speed that they would truly have hit it with: that keeps a
 * bounce's height exact. */
#include "game/physics/internal.h"
#include "lib/surface/pair.h"

#define HIT_SPEED 40.0F             /* units/s: slower contacts neither sound nor bounce */
#define RESTING_BOUNCE_SPEED 120.0F /* units/s: in a pile, less is the solver's own error */
#define ALLOWED_DEPTH 0.02F         /* units */
#define PUSH_OUT_RATE 12.0F         /* 1/s */
#define FASTEST_PUSH_OUT 60.0F      /* units/s */
#define DEEPEST_IN_WORLD 0.3F       /* units: deeper, and the body is lifted out whatever presses on it */
#define JAMMED_DEPTH 1.5F           /* units */
#define MOST_FRICTION 10.0F         /* above this, the solver jams rather than grips */
#define SAME_DIRECTION 0.95F        /* cosine */
#define SLIP_SPEED 6.0F             /* units/s: slower is rolling or rest */

__attribute__((always_inline)) static inline Vec3 relative_velocity(const Touch *touch, const Motion *of_a,
                                                                    const Motion *of_b, Vec3 point) {
    Vec3 velocity = v3_sub(motion_at(of_a, v3_sub(point, touch->a->position)), touch->b->belt);
    return touch->b->awake ? v3_sub(velocity, motion_at(of_b, v3_sub(point, touch->b->position))) : velocity;
}

static inline bool touched_before(const Touch *touch, Vec3 normal) {
    normal = touch->is_flipped ? v3_neg(normal) : normal;
    for (int i = 0; i < touch->memory->normal_count; i++)
        if (v3_dot(touch->memory->normals[i], normal) > SAME_DIRECTION)
            return true;
    return false;
}

/* Units/s^2 at which gravity draws them together: only a body that nothing holds up falls. */
static float closing_acceleration(const Physics *physics, const Touch *touch, Vec3 normal) {
    float falling = body_is_active(touch->b) ? (float)(!touch->a->is_held - !touch->b->is_held) : 1;
    return physics->settings.gravity * normal.z * falling;
}

/* The parting speed at the tick's end that, with the height gained, has the energy of `rebound`. */
static float parting_speed(float rebound, float acceleration, float gap) {
    float lost = acceleration * TICK_SECONDS;
    return sqrtf(maxf(lost * lost + rebound * rebound - 2 * acceleration * gap, 0)) - lost;
}

static void prepare_collision(const Physics *physics, const Touch *touch, Contact *contact, float restitution,
                              bool closes, PairMemory *next) {
    const PairMemory *memory = touch->memory;
    Body *a = touch->a, *b = touch->b;
    float gap = maxf(contact->gap, 0), acceleration = closing_acceleration(physics, touch, contact->normal);
    float approach =
        -v3_dot(relative_velocity(touch, &a->at_start, &b->at_start, contact->point), contact->normal);
    float speed = approach > 0 ? sqrtf(maxf(approach * approach + 2 * acceleration * gap, 0)) : 0;
    bool is_touching = gap < TOUCH_GAP, is_new = !is_touching || !touched_before(touch, contact->normal);
    if (memory->bounce_due) {
        float earlier = -v3_dot(
            relative_velocity(touch, &a->at_last_start, &b->at_last_start, contact->point), contact->normal);
        /* Round shapes end the closing tick a little apart, having slid along the plane between them. */
        if (earlier > 0 && gap < TOUCH_GAP + 0.1F * earlier * TICK_SECONDS) {
            speed = sqrtf(maxf(earlier * earlier + memory->fall_bonus, 0));
            is_touching = true;
            is_new = false;
            closes = true;
        }
    }
    if (!closes || speed < HIT_SPEED)
        return;
    contact->hit_speed = is_new ? speed : 0;
    float rebound = minf(minf(restitution, 1e6F) * speed, physics->settings.max_speed);
    if (!is_touching) {
        next->fall_bonus =
            next->bounce_due ? minf(next->fall_bonus, 2 * acceleration * gap) : 2 * acceleration * gap;
        next->bounce_due = true;
        a->next_kick = maxf(a->next_kick, rebound);
        b->next_kick = maxf(b->next_kick, rebound);
    } else if (rebound > 1 && (is_new || memory->bounce_due || speed > RESTING_BOUNCE_SPEED)) {
        contact->least_speed = maxf(contact->least_speed, parting_speed(rebound, acceleration, contact->gap));
        contact->bounces = true;
    }
}

static void prepare_touch(Physics *physics, Touch *touch) {
    const PhysicsSettings *settings = &physics->settings;
    PairMemory next = {0};
    SurfacePair pair = {0};
    Contact *first = physics->contacts.items + touch->first;
    for (Contact *contact = first; contact < first + touch->count; contact++) {
        if (contact == first ||
            memcmp(contact->surfaces, contact[-1].surfaces, sizeof contact->surfaces) != 0)
            pair = surface_pair(settings->surfaces->table, contact->surfaces[0], contact->surfaces[1],
                                settings->product_restitution);
        Vec3 velocity = relative_velocity(touch, &touch->a->motion, &touch->b->motion, contact->point);
        float parting = v3_dot(velocity, contact->normal);
        contact->least_speed =
            contact->gap > 0 ? -contact->gap * TICKS_PER_SECOND
                             : clampf((-contact->gap - ALLOWED_DEPTH) * PUSH_OUT_RATE, 0, FASTEST_PUSH_OUT);
        contact->hit_speed = 0;
        contact->bounces = false;
        bool closes = parting < contact->least_speed;
        if (touch->memory->bounce_due || (closes && parting < -HIT_SPEED / 2))
            prepare_collision(physics, touch, contact, pair.restitution, closes, &next);
        touch->is_urgent |= parting < contact->least_speed;

        /* A contact that is only a precaution needs no friction rows. */
        bool may_press = closes || contact->bounces || contact->gap < 2 * TOUCH_GAP;
        contact->friction = may_press ? minf(pair.friction, MOST_FRICTION) : 0;
        contact->rolling_friction = pair.rolling_friction;
        contact->slip = v3_along(velocity, contact->normal, -parting);
        float most_change = contact->friction *
                            (fabsf(contact->least_speed - parting) + fabsf(settings->gravity) * TICK_SECONDS);
        contact->slides_on = v3_length_squared(contact->slip) > 16 * most_change * most_change;
    }
    touch->restitution = minf(pair.restitution, 1);
    touch->memory->bounce_due = next.bounce_due;
    touch->memory->fall_bonus = next.fall_bonus;
}

void response_prepare(Physics *physics) {
    for (size_t i = 0; i < physics->touches.count; i++)
        prepare_touch(physics, &physics->touches.items[i]);
}

static bool can_roll(const Collider *collider, Vec3 normal) {
    ConvexKind kind = collider->shape.kind;
    return kind == CONVEX_SPHERE || kind == CONVEX_CAPSULE ||
           (kind == CONVEX_CYLINDER && fabsf(v3_dot(collider->shape.axes.z, normal)) < 0.999F);
}

/* The surface that a body has been rubbing on keeps its place while any contact is on it, so that a seam
 * gives one change of sound. */
static void offer_rub(Rub *best, SurfaceId last_other, Rub rub) {
    float bias = rub.other == best->other    ? 1
                 : rub.other == last_other   ? 4
                 : best->other == last_other ? 0.25F
                                             : 1;
    if (rub.speed * bias > best->speed)
        *best = rub;
}

static void note_side(const Physics *physics, const Touch *touch, const Contact *contact, int side,
                      float slip) {
    Body *body = side ? touch->b : touch->a;
    const Body *other = side ? touch->a : touch->b;
    if (!body_is_active(body))
        return;
    Vec3 normal = side ? v3_neg(contact->normal) : contact->normal;
    Rub rub = {slip, contact->friction, contact->surfaces[side], contact->surfaces[!side], contact->point};
    body->drag = maxf(body->drag, physics_surface(physics, rub.other)->dampening);
    if (slip > SLIP_SPEED && other->kind != BODY_PLAYER)
        offer_rub(&body->scrape, body->last_scraped, rub);
    if (!can_roll(contact->colliders[side], normal))
        return;
    Vec3 spin = v3_sub(body->motion.angular, other->motion.angular);
    Vec3 arm = v3_sub(contact->point, body->position);
    rub.speed = v3_length(v3_reject(v3_cross(spin, arm), normal));
    if (slip <= SLIP_SPEED + 0.1F * rub.speed)
        offer_rub(&body->roll, body->last_scraped, rub);
    float resistance = contact->rolling_friction * maxf(fabsf(normal.z), 0.25F);
    if (resistance > body->rolling.share_of_gravity)
        body->rolling = (Rolling){resistance, normal, v3_neg(arm), other->motion.angular};
}

/* However heavy the load on a body, and however few the solver's iterations, the map does not give way. */
static void keep_out_of_map(Body *body, const Contact *contact, float parting, float end_gap) {
    float excess =
        -(end_gap + v3_dot(body->shift, contact->normal)) - minf(DEEPEST_IN_WORLD, body->inner_radius / 2);
    if (excess <= 0)
        return;
    body->shift = v3_along(body->shift, contact->normal, minf(excess, 1 - minf(parting, 0) * TICK_SECONDS));
    body->is_deep_in_world = true;
}

static void note_footing(Body *body, Vec3 normal, bool is_still_plane) {
    if (body->footings == 0)
        body->footing = normal;
    bool is_same = is_still_plane && v3_dot(body->footing, normal) > 0.9999F;
    body->footings = is_same && body->footings < 2 ? 1 : 2;
}

static void remember_normal(const Touch *touch, Vec3 normal) {
    PairMemory *memory = touch->memory;
    if (memory->normal_count < REMEMBERED_NORMALS && !touched_before(touch, normal))
        memory->normals[memory->normal_count++] = touch->is_flipped ? v3_neg(normal) : normal;
}

static void add_hit(Physics *physics, const Touch *touch, const Contact *contact) {
    void *other_owner = contact->colliders[1] ? contact->colliders[1]->owner : touch->b->owner;
    ARRAY_PUSH(physics->results.hits,
               (Hit){{{touch->a, contact->colliders[0]->owner, contact->surfaces[0]},
                      {touch->b, other_owner, contact->surfaces[1]}},
                     v3_along(contact->point, contact->normal, -maxf(contact->gap, 0)),
                     contact->normal,
                     contact->hit_speed,
                     {touch->a->mass, touch->b->kind == BODY_DYNAMIC ? touch->b->mass : 0}});
}

static void conclude_touch(Physics *physics, const Touch *touch) {
    Body *a = touch->a, *b = touch->b;
    const Contact *first = physics->contacts.items + touch->first, *hardest = NULL;
    bool b_is_driven = b->kind == BODY_MODEL && (b->awake || v3_length_squared(b->belt) > 0);
    touch->memory->normal_count = 0;
    for (const Contact *contact = first; contact < first + touch->count; contact++) {
        Vec3 velocity = relative_velocity(touch, &a->motion, &b->motion, contact->point);
        float parting = v3_dot(velocity, contact->normal), end_gap = contact->gap + parting * TICK_SECONDS;
        note_footing(a, contact->normal, !b->awake);
        if (b->awake)
            note_footing(b, contact->normal, false);
        if (end_gap >= TOUCH_GAP && !contact->bounces)
            continue;
        if (contact->hit_speed > (hardest ? hardest->hit_speed : 0))
            hardest = contact;
        if (end_gap >= TOUCH_GAP)
            continue;
        remember_normal(touch, contact->normal);
        float slip = v3_length(v3_along(velocity, contact->normal, -parting));
        note_side(physics, touch, contact, 0, slip);
        note_side(physics, touch, contact, 1, slip);
        if (b->kind == BODY_MODEL && !b->awake)
            keep_out_of_map(a, contact, parting, end_gap);
        else if (b->kind == BODY_MODEL && end_gap < -minf(JAMMED_DEPTH, a->inner_radius / 2) && parting < 0)
            b->jammed_tick = physics->tick;
    }
    if (hardest)
        add_hit(physics, touch, hardest);
    if (touch->memory->normal_count) {
        a->touch_count++;
        b->touch_count += b->awake;
        if (b_is_driven)
            a->rest.ticks = a->long_rest.ticks = 0;
    }
}

void response_conclude(Physics *physics) {
    for (size_t i = 0; i < physics->touches.count; i++)
        conclude_touch(physics, &physics->touches.items[i]);
}
