/* What the solved contacts mean to their bodies: what they touch, stand on, slide on and hit. */
#include "lib/physics/prefetch.h"
#include "lib/physics/solver/response.h"
#include "lib/physics/solver/warm_start.h"

#define DEEPEST_IN_WORLD 0.3F /* units: deeper, and the body is lifted out whatever presses on it */
#define LIFT_PER_TICK 1.0F    /* units that it is then lifted, besides what it sank in the tick */
#define JAMMED_DEPTH 1.5F     /* units */
#define SAME_PLANE 0.9999F    /* cosine between normals that count as one footing */

/* A body keeps one entry for each surface and each way of moving on it, in the order of their points. A mesh
 * also keeps its own surfaces apart. */
__attribute__((always_inline)) static inline void keep_fastest(Reports *reports,
                                                               const ContactManifold *manifold,
                                                               const ContactPoint *contact, int side,
                                                               ContactKind kind, float speed) {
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
    all[index] =
        (SlidingContact){kind, surface, is_on_character, (uint8_t)side, manifold, contact, speed, load, 0};
    *link = index;
}

/* Notes what one touching point means to one of its bodies: drag, sliding and rolling. */
__attribute__((always_inline)) static inline void note_side(Physics *physics, const ContactManifold *manifold,
                                                            const ContactPoint *contact, int side,
                                                            float slip) {
    Body *body = side ? manifold->b : manifold->a;
    const Body *other = side ? manifold->a : manifold->b;
    if (!body_is_active(body))
        return;
    Vec3 normal = side ? v3_neg(contact->normal) : contact->normal;
    body->drag = maxf(body->drag, physics_surface(physics, contact->surfaces[!side])->dampening);
    if (contact_slides(slip))
        keep_fastest(&physics->reports, manifold, contact, side, CONTACT_SLIDING, slip);
    if (!contact->can_roll[side])
        return;
    Vec3 spin = v3_sub(body->motion.angular, other->motion.angular);
    Vec3 arm = v3_sub(contact->point, body->position);
    float speed = v3_length(v3_reject(v3_cross(spin, arm), normal));
    if (contact_rolls(slip, speed))
        keep_fastest(&physics->reports, manifold, contact, side, CONTACT_ROLLING, speed);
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

void contact_results_note(Physics *physics) {
    for (size_t i = 0; i < physics->manifolds.count; i++) {
        prefetch_manifold(physics, i + TURNS_AHEAD);
        conclude_manifold(physics, &physics->manifolds.items[i]);
    }
}
