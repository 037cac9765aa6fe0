/* A contact with a gap lets the bodies close just that gap, so nothing tunnels. They bounce a tick later,
 * from the surface, at the speed that they would truly have hit it with. That keeps a bounce's height exact.
 */
#include "lib/physics/solver/response.h"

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
#define PRESSING_GAP (2 * TOUCH_GAP) /* units: a wider contact that is not closing needs no friction */
#define MOST_FRICTION 10.0F          /* Above this, the solver jams rather than grips. */
#define MOST_ROLLING_FRICTION 1e6F   /* Scripts have no upper bound. */

/* Units/s^2 at which gravity and forces draw them together: only a body that nothing else holds up falls. */
static float closing_acceleration(const Physics *physics, const ContactManifold *manifold, Vec3 normal) {
    int each_other = manifold->cache->normal_count > 0;
    bool a_falls = manifold->a->last_touch_count <= each_other,
         b_falls = manifold->b->last_touch_count <= each_other;
    float falling = body_is_active(manifold->b) ? (float)(a_falls - b_falls) : 1;
    float closing = physics->settings.gravity * normal.z * falling;
    if (physics->forced.count && a_falls)
        closing -= v3_dot(manifold->a->forces.now.linear, normal);
    if (physics->forced.count && b_falls && body_is_active(manifold->b))
        closing += v3_dot(manifold->b->forces.now.linear, normal);
    return closing;
}

/* `parting` has gravity in the speed of each active body, which the solver takes back from one that is held.
 */
static bool ends_touching(const Physics *physics, const ContactManifold *manifold,
                          const ContactPoint *contact, float parting) {
    if (body_is_active(manifold->b))
        parting -= closing_acceleration(physics, manifold, contact->normal) * TICK_SECONDS;
    return contact->gap + parting * TICK_SECONDS < TOUCH_GAP;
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
            is_new = cache->normal_count == 0; /* It was reported if they touched. */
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
        bool is_fast = parting < -HIT_SPEED / 2;
        bool arrives = closes || (is_fast && ends_touching(physics, manifold, contact, parting));
        if (manifold->cache->bounce_due || (arrives && is_fast))
            prepare_collision(physics, manifold, contact, pair.restitution, arrives, &next);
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
