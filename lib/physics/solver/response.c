/* What each contact asks of the solver, from the two surfaces that meet there, and what came of it.
 *
 * A contact with a gap lets the bodies close just that gap, so nothing tunnels. They bounce a tick later,
 * from the surface, at the speed that they would truly have hit it with. That keeps a bounce's height exact.
 */
#include "lib/physics/prefetch.h"
#include "lib/physics/solver/warm_start.h"

#define RESTING_BOUNCE_SPEED 120.0F /* units/s: in a pile, less is the solver's own error */
#define LEAST_REBOUND 1.0F          /* units/s: a slower rebound is none */
#define MOST_RESTITUTION 1e6F       /* Scripts have no upper bound, and the product must stay finite. */
/* Round shapes end the closing tick a little apart, having slid along the plane between them. They still
 * bounce if the gap is under this share of that tick's travel. */
#define ROUND_GAP_SHARE 0.1F
#define ALLOWED_DEPTH 0.02F          /* units */
#define PUSH_OUT_RATE 12.0F          /* 1/s */
#define FASTEST_PUSH_OUT 60.0F       /* units/s */
#define DEEPEST_IN_WORLD 0.3F        /* units: deeper, and the body is lifted out whatever presses on it */
#define LIFT_PER_TICK 1.0F           /* units that it is then lifted, besides what it sank in the tick */
#define JAMMED_DEPTH 1.5F            /* units */
#define PRESSING_GAP (2 * TOUCH_GAP) /* units: a wider contact that is not closing needs no friction */
#define MOST_FRICTION 10.0F          /* Above this, the solver jams rather than grips. */
#define MOST_ROLLING_FRICTION 1e6F   /* Scripts have no upper bound. */
#define SAME_PLANE 0.9999F           /* cosine between normals that count as one footing */
#define SLIP_SPEED 6.0F              /* units/s: slower is rolling or rest */
#define ROLLING_SLIP_SHARE 0.1F      /* of the rolling speed, by which a roll may slip besides */

__attribute__((always_inline)) static inline Vec3
relative_velocity(const ContactManifold *manifold, const Motion *of_a, const Motion *of_b, Vec3 point) {
    Vec3 velocity = v3_sub(motion_at(of_a, v3_sub(point, manifold->a->position)), manifold->b->belt);
    return manifold->b->awake ? v3_sub(velocity, motion_at(of_b, v3_sub(point, manifold->b->position)))
                              : velocity;
}

static inline bool touched_before(const ContactManifold *manifold, Vec3 normal) {
    normal = manifold->is_flipped ? v3_neg(normal) : normal;
    for (int i = 0; i < manifold->cache->normal_count; i++)
        if (v3_dot(manifold->cache->normals[i], normal) > SAME_DIRECTION)
            return true;
    return false;
}

/* Units/s^2 at which gravity draws them together: only a body that nothing else holds up falls. */
static float closing_acceleration(const Physics *physics, const ContactManifold *manifold, Vec3 normal) {
    int each_other = manifold->cache->normal_count > 0;
    bool a_falls = manifold->a->last_touch_count <= each_other,
         b_falls = manifold->b->last_touch_count <= each_other;
    float falling = body_is_active(manifold->b) ? (float)(a_falls - b_falls) : 1;
    return physics->settings.gravity * normal.z * falling;
}

/* The parting speed at the tick's end that, with the height gained, has the energy of `rebound`. */
static float parting_speed(float rebound, float acceleration, float gap) {
    float lost = acceleration * TICK_SECONDS;
    return sqrtf(maxf(lost * lost + rebound * rebound - 2 * acceleration * gap, 0)) - lost;
}

/* A gap may be closed within the tick, and an overlap is undone little by little. */
static float least_speed_at(float gap) {
    return gap > 0 ? -gap * TICKS_PER_SECOND
                   : clampf((-gap - ALLOWED_DEPTH) * PUSH_OUT_RATE, 0, FASTEST_PUSH_OUT);
}

void response_bounce(const Physics *physics, const ContactManifold *manifold, ContactPoint *contact,
                     float rebound) {
    float acceleration = closing_acceleration(physics, manifold, contact->normal);
    contact->least_speed =
        maxf(least_speed_at(contact->gap), parting_speed(rebound, acceleration, contact->gap));
    contact->bounces = true;
}

static void prepare_collision(const Physics *physics, const ContactManifold *manifold, ContactPoint *contact,
                              float restitution, bool closes, ContactCache *next) {
    const ContactCache *cache = manifold->cache;
    Body *a = manifold->a, *b = manifold->b;
    float gap = maxf(contact->gap, 0),
          acceleration = closing_acceleration(physics, manifold, contact->normal);
    float approach =
        -v3_dot(relative_velocity(manifold, &a->at_start, &b->at_start, contact->point), contact->normal);
    float speed = approach > 0 ? sqrtf(maxf(approach * approach + 2 * acceleration * gap, 0)) : 0;
    bool is_touching = gap < TOUCH_GAP, is_new = !is_touching || !touched_before(manifold, contact->normal);
    if (cache->bounce_due) {
        float earlier =
            -v3_dot(relative_velocity(manifold, &a->at_last_start, &b->at_last_start, contact->point),
                    contact->normal);
        if (earlier > 0 && gap < TOUCH_GAP + ROUND_GAP_SHARE * earlier * TICK_SECONDS) {
            speed = sqrtf(maxf(earlier * earlier + cache->fall_bonus, 0));
            is_touching = true;
            is_new = false;
            closes = true;
        }
    }
    if (!closes || speed < HIT_SPEED)
        return;
    contact->hit_speed = is_new ? speed : 0;
    float rebound = minf(minf(restitution, MOST_RESTITUTION) * speed, physics->settings.max_speed);
    if (!is_touching) {
        next->fall_bonus =
            next->bounce_due ? minf(next->fall_bonus, 2 * acceleration * gap) : 2 * acceleration * gap;
        next->bounce_due = true;
        a->next_margin_speed = maxf(a->next_margin_speed, rebound);
        b->next_margin_speed = maxf(b->next_margin_speed, rebound);
    } else if (rebound > LEAST_REBOUND && (is_new || cache->bounce_due || speed > RESTING_BOUNCE_SPEED)) {
        response_bounce(physics, manifold, contact, rebound);
    }
}

static void prepare_manifold(Physics *physics, ContactManifold *manifold) {
    ContactCache next = {0};
    PairValues pair = {0};
    ContactPoint *first = physics->contacts.items + manifold->first;
    for (ContactPoint *contact = first; contact < first + manifold->count; contact++) {
        if (contact == first || contact->surfaces[0] != contact[-1].surfaces[0] ||
            contact->surfaces[1] != contact[-1].surfaces[1])
            pair =
                physics->surfaces.pair(physics->surfaces.context, contact->surfaces[0], contact->surfaces[1]);
        Vec3 velocity =
            relative_velocity(manifold, &manifold->a->motion, &manifold->b->motion, contact->point);
        float parting = v3_dot(velocity, contact->normal);
        contact->least_speed = least_speed_at(contact->gap);
        contact->hit_speed = 0;
        contact->bounces = false;
        bool closes = parting < contact->least_speed;
        if (manifold->cache->bounce_due || (closes && parting < -HIT_SPEED / 2))
            prepare_collision(physics, manifold, contact, pair.restitution, closes, &next);
        manifold->is_urgent |= parting < contact->least_speed;
        manifold->bounces |= contact->bounces;

        bool may_press = closes || contact->bounces || contact->gap < PRESSING_GAP;
        contact->friction = may_press ? minf(pair.friction, MOST_FRICTION) : 0;
        contact->rolling_friction =
            contact->friction > 0 ? minf(pair.rolling_friction, MOST_ROLLING_FRICTION) : 0;
        contact->slip = v3_along(velocity, contact->normal, -parting);
    }
    warm_start_recall(manifold, first);
    manifold->restitution = minf(pair.restitution, 1);
    manifold->met_last_tick = manifold->cache->bounce_due;
    manifold->cache->bounce_due = next.bounce_due;
    manifold->cache->fall_bonus = next.fall_bonus;
}

void response_prepare(Physics *physics) {
    for (size_t i = 0; i < physics->manifolds.count; i++) {
        prefetch_manifold(physics, i + TURNS_AHEAD);
        prepare_manifold(physics, &physics->manifolds.items[i]);
    }
}

/* A body keeps one entry for each surface and each way of moving on it, in the order of their points. A mesh
 * also keeps its own surfaces apart. */
__attribute__((always_inline)) static inline void keep_fastest(Reports *reports,
                                                               const ContactManifold *manifold,
                                                               const ContactPoint *contact, int side,
                                                               ContactKind kind, float speed, float slip) {
    ARRAY_RESERVE(reports->sliding_contacts, reports->sliding_contacts.count + 1);
    SlidingContact *all = reports->sliding_contacts.items;
    SurfaceId surface = contact->surfaces[!side];
    bool is_on_character = !side && manifold->b->kind == BODY_CHARACTER;
    Body *body = side ? manifold->b : manifold->a;
    uint32_t *link = &body->first_sliding;
    while (*link && (all[*link].kind != kind || all[*link].other_surface != surface ||
                     all[*link].is_on_character != is_on_character ||
                     (contact->colliders[side]->mesh_part &&
                      all[*link].contact->surfaces[all[*link].side] != contact->surfaces[side])))
        link = &all[*link].next;
    uint32_t index = *link;
    float load = contact->load;
    if (index) {
        load = all[index].load += load;
        if (speed <= all[index].speed)
            return;
        for (*link = all[index].next; *link;)
            link = &all[*link].next;
    } else {
        index = (uint32_t)reports->sliding_contacts.count++;
    }
    all[index] = (SlidingContact){
        kind, surface, is_on_character, (uint8_t)side, manifold, contact, speed, slip, load, 0};
    *link = index;
}

/* Notes what one touching point means to one of its bodies: drag, sliding, rolling and its resistance. */
__attribute__((always_inline)) static inline void note_side(Physics *physics, const ContactManifold *manifold,
                                                            const ContactPoint *contact, int side,
                                                            float slip) {
    Body *body = side ? manifold->b : manifold->a;
    const Body *other = side ? manifold->a : manifold->b;
    if (!body_is_active(body))
        return;
    Vec3 normal = side ? v3_neg(contact->normal) : contact->normal;
    body->drag = maxf(body->drag, physics_surface(physics, contact->surfaces[!side])->dampening);
    if (slip > SLIP_SPEED)
        keep_fastest(&physics->reports, manifold, contact, side, CONTACT_SLIDING, slip, slip);
    if (!contact->can_roll[side])
        return;
    Vec3 spin = v3_sub(body->motion.angular, other->motion.angular);
    Vec3 arm = v3_sub(contact->point, body->position);
    float speed = v3_length(v3_reject(v3_cross(spin, arm), normal));
    if (speed > 0 && slip <= SLIP_SPEED + ROLLING_SLIP_SHARE * speed)
        keep_fastest(&physics->reports, manifold, contact, side, CONTACT_ROLLING, speed, slip);
}

/* However heavy the load on a body, and however few the solver's iterations, the map does not give way. */
static void keep_out_of_map(Body *body, const ContactPoint *contact, float parting, float end_gap) {
    float excess =
        -(end_gap + v3_dot(body->shift, contact->normal)) - minf(DEEPEST_IN_WORLD, body->inner_radius / 2);
    if (excess <= 0)
        return;
    body->shift =
        v3_along(body->shift, contact->normal, minf(excess, LIFT_PER_TICK - minf(parting, 0) * TICK_SECONDS));
    body->is_deep_in_world = true;
}

static void note_footing(Body *body, Vec3 normal, bool is_still_plane) {
    if (body->footings == 0)
        body->footing = normal;
    bool is_same = is_still_plane && v3_dot(body->footing, normal) > SAME_PLANE;
    body->footings = is_same && body->footings < 2 ? 1 : 2;
}

static void remember_normal(const ContactManifold *manifold, Vec3 normal) {
    ContactCache *cache = manifold->cache;
    if (cache->normal_count < CACHED_NORMALS && !touched_before(manifold, normal))
        cache->normals[cache->normal_count++] = manifold->is_flipped ? v3_neg(normal) : normal;
}

static void conclude_manifold(Physics *physics, const ContactManifold *manifold) {
    Body *a = manifold->a, *b = manifold->b;
    const ContactPoint *first = physics->contacts.items + manifold->first, *hardest = NULL;
    bool b_is_driven = b->kind == BODY_MODEL && (b->awake || v3_length_squared(b->belt) > 0);
    warm_start_keep(manifold, first);
    manifold->cache->normal_count = 0;
    for (const ContactPoint *contact = first; contact < first + manifold->count; contact++) {
        Vec3 velocity = relative_velocity(manifold, &a->motion, &b->motion, contact->point);
        float parting = v3_dot(velocity, contact->normal), end_gap = contact->gap + parting * TICK_SECONDS;
        /* In sub-steps the velocity changes within the tick, so it does not tell whether the gap closed. */
        if (contact->load > 0 && a->jointed.stepped_tick == physics->tick && !contact->bounces)
            end_gap = minf(end_gap, 0);
        note_footing(a, contact->normal, !b->awake);
        if (b->awake)
            note_footing(b, contact->normal, false);
        if (end_gap >= TOUCH_GAP && !contact->bounces)
            continue;
        if (contact->hit_speed > (hardest ? hardest->hit_speed : 0))
            hardest = contact;
        if (end_gap >= TOUCH_GAP)
            continue;
        remember_normal(manifold, contact->normal);
        float slip = v3_length(v3_along(velocity, contact->normal, -parting));
        note_side(physics, manifold, contact, 0, slip);
        note_side(physics, manifold, contact, 1, slip);
        if (b->kind == BODY_MODEL && !b->awake)
            keep_out_of_map(a, contact, parting, end_gap);
        else if (b->kind == BODY_MODEL && end_gap < -minf(JAMMED_DEPTH, a->inner_radius / 2) && parting < 0)
            b->jammed_tick = physics->tick;
    }
    if (hardest)
        reports_add_impact(physics, manifold, hardest);
    if (manifold->cache->normal_count) {
        a->touch_count++;
        b->touch_count += b->awake;
        if (b_is_driven)
            a->rest.ticks = a->long_rest.ticks = 0;
    }
}

void response_conclude(Physics *physics) {
    for (size_t i = 0; i < physics->manifolds.count; i++) {
        prefetch_manifold(physics, i + TURNS_AHEAD);
        conclude_manifold(physics, &physics->manifolds.items[i]);
    }
}
