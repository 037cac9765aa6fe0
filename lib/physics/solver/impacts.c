#include "lib/physics/solver/impacts.h"

#include "lib/physics/solver/response.h"

/* A larger island is a heap, in which a blow is lost among the bodies anyway. */
enum { MOST_BODIES = 64, MOST_LINKS = 192, MOST_ROUNDS = 64 };

/* Two bodies that touch, taken as one point without friction. */
typedef struct Link {
    const ContactManifold *manifold;
    int bodies[2]; /* indices into Blow.motions; the second is -1 if it cannot move */
    Vec3 point, normal;
    bool bounces, is_struck;
} Link;

typedef struct Blow {
    Motion motions[MOST_BODIES];
    bool is_reached[MOST_BODIES];
    Link links[MOST_LINKS];
    int link_count;
} Blow;

static bool is_touching(const ContactPoint *contact) {
    return contact->bounces || contact->gap < TOUCH_GAP;
}

static int index_in(const Island *island, const Body *body) {
    int index = (int)island->body_count - 1;
    while (index >= 0 && island->bodies[index] != body)
        index--;
    return index;
}

/* Points that push another way than the first that touches are left out. */
static void add_link(Blow *blow, const Physics *physics, const Island *island,
                     const ContactManifold *manifold) {
    Link link = {.manifold = manifold};
    int count = 0;
    const ContactPoint *first = physics->contacts.items + manifold->first;
    for (const ContactPoint *contact = first; contact < first + manifold->count; contact++) {
        if (!is_touching(contact) || (count && v3_dot(contact->normal, link.normal) < SAME_DIRECTION))
            continue;
        link.normal = count ? link.normal : contact->normal;
        link.point = v3_lerp(link.point, contact->point, 1 / (float)++count);
        link.bounces |= contact->bounces;
    }
    if (!count)
        return;
    link.bodies[0] = index_in(island, manifold->a);
    link.bodies[1] = index_in(island, manifold->b);
    blow->links[blow->link_count++] = link;
}

static float parting_of(const Blow *blow, const Link *link) {
    const Body *a = link->manifold->a, *b = link->manifold->b;
    Vec3 of_b = link->bodies[1] < 0
                    ? body_velocity_at(b, link->point)
                    : motion_at(&blow->motions[link->bodies[1]], v3_sub(link->point, b->position));
    return v3_dot(v3_sub(motion_at(&blow->motions[link->bodies[0]], v3_sub(link->point, a->position)), of_b),
                  link->normal);
}

static void strike(Blow *blow, Link *link, float speed) {
    const Body *bodies[2] = {link->manifold->a, link->manifold->b};
    float impulse = (1 + link->manifold->restitution) * speed /
                    (body_inverse_mass_at(bodies[0], link->point, link->normal) +
                     body_inverse_mass_at(bodies[1], link->point, link->normal));
    for (int side = 0; side < 2 && link->bodies[side] >= 0; side++) {
        Motion *motion = &blow->motions[link->bodies[side]];
        Vec3 change = v3_scale(link->normal, (side ? -impulse : impulse) / bodies[side]->mass);
        motion->linear = v3_add(motion->linear, change);
        motion->angular = v3_add(
            motion->angular,
            body_spin_from(bodies[side], v3_cross(v3_sub(link->point, bodies[side]->position), change)));
        blow->is_reached[link->bodies[side]] = true;
    }
    link->is_struck = true;
}

/* Returns how many links were struck; or 0 if the blow runs into the ground, or does not end. A body that
 * lies on the ground is as firm as the ground to what lands on it, and the solver sees to that. */
static int run_course(Blow *blow) {
    int struck = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool is_over = true;
        for (Link *link = blow->links; link < blow->links + blow->link_count; link++) {
            bool is_reached = link->bounces || blow->is_reached[link->bodies[0]] ||
                              (link->bodies[1] >= 0 && blow->is_reached[link->bodies[1]]);
            float speed = is_reached ? -parting_of(blow, link) : 0;
            if (speed < (link->is_struck ? HIT_SPEED / 4 : HIT_SPEED))
                continue;
            if (link->bodies[1] < 0 && !link->bounces)
                return 0;
            struck += !link->is_struck;
            strike(blow, link, speed);
            is_over = false;
        }
        if (is_over)
            return struck;
    }
    return 0;
}

static void ask_of_solver(Physics *physics, const Link *link, float parting) {
    ContactPoint *first = physics->contacts.items + link->manifold->first;
    for (ContactPoint *contact = first; contact < first + link->manifold->count; contact++) {
        if (is_touching(contact) && v3_dot(contact->normal, link->normal) >= SAME_DIRECTION)
            response_bounce(physics, link->manifold, contact,
                            clampf(parting, 0, physics->settings.max_speed));
    }
}

void impacts_pass_on(Physics *physics, const Island *island) {
    if (island->body_count < 2 || island->body_count > MOST_BODIES || island->manifold_count > MOST_LINKS)
        return;
    bool bounces = false, met_last_tick = false;
    for (uint32_t i = 0; i < island->manifold_count; i++) {
        bounces |= island->manifolds[i]->bounces;
        met_last_tick |= island->manifolds[i]->bounces && island->manifolds[i]->met_last_tick;
    }
    if (!bounces)
        return;
    Blow blow;
    blow.link_count = 0;
    for (uint32_t i = 0; i < island->body_count; i++) {
        blow.motions[i] = met_last_tick ? island->bodies[i]->at_last_start : island->bodies[i]->at_start;
        blow.is_reached[i] = false;
    }
    for (uint32_t i = 0; i < island->manifold_count; i++)
        add_link(&blow, physics, island, island->manifolds[i]);
    if (run_course(&blow) < 2)
        return;
    for (const Link *link = blow.links; link < blow.links + blow.link_count; link++)
        if (link->is_struck)
            ask_of_solver(physics, link, parting_of(&blow, link));
}
