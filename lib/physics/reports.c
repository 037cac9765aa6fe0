/* Turns the step's contacts into the reports that the caller reads. */
#include "lib/physics/prefetch.h"

void reports_begin(Reports *reports) {
    reports->impacts.count = reports->splashes.count = reports->sliding.count = 0;
    reports->sliding_bodies.count = reports->lost.count = reports->sliding_contacts.count = 0;
    ARRAY_PUSH(reports->sliding_contacts, (SlidingContact){0});
}

void reports_free(Reports *reports) {
    ARRAY_FREE(reports->impacts);
    ARRAY_FREE(reports->splashes);
    ARRAY_FREE(reports->sliding);
    ARRAY_FREE(reports->sliding_contacts);
    ARRAY_FREE(reports->sliding_bodies);
    ARRAY_FREE(reports->lost);
}

/* The points that hit act as one at their middle, so a box that lands flat meets the floor with its whole
 * mass, and one that lands on a corner with less. */
static float impact_impulse(const Physics *physics, const ContactManifold *manifold,
                            const ContactPoint *hardest) {
    const ContactPoint *first = physics->contacts.items + manifold->first;
    Vec3 sum = {0};
    float total_speed = 0;
    for (const ContactPoint *contact = first; contact < first + manifold->count; contact++) {
        sum = v3_along(sum, v3_sub(contact->point, hardest->point), contact->hit_speed);
        total_speed += contact->hit_speed;
    }
    Vec3 middle = v3_along(hardest->point, sum, 1 / total_speed);
    float inverse_mass = body_inverse_mass_at(manifold->a, middle, hardest->normal) +
                         body_inverse_mass_at(manifold->b, middle, hardest->normal);
    return (1 + manifold->restitution) * hardest->hit_speed / inverse_mass;
}

void reports_add_impact(Physics *physics, const ContactManifold *manifold, const ContactPoint *hardest) {
    ARRAY_PUSH(
        physics->reports.impacts,
        (ContactReport){.kind = CONTACT_IMPACT,
                        .sides = {contact_side(manifold, hardest, 0), contact_side(manifold, hardest, 1)},
                        .point = v3_along(hardest->point, hardest->normal, -maxf(hardest->gap, 0)),
                        .gap = maxf(hardest->gap, 0),
                        .normal = hardest->normal,
                        .speed = hardest->hit_speed,
                        .friction = hardest->friction,
                        .impulse = impact_impulse(physics, manifold, hardest)});
}

void reports_add_splash(Physics *physics, const Body *body, const Body *pool, const Liquid *liquid,
                        Vec3 centre) {
    Vec3 velocity = body->motion.linear;
    ARRAY_PUSH(physics->reports.splashes,
               (ContactReport){.kind = CONTACT_SPLASH,
                               .sides = {{body_summary(body), body->owner, body->surface, 0},
                                         {body_summary(pool), pool->owner, liquid->surface, 0}},
                               .point = v3(centre.x, centre.y, liquid->level),
                               .normal = v3(0, 0, 1),
                               .speed = v3_length(velocity),
                               .impulse = body->mass * v3_length(velocity)});
}

static void add_sliding(Physics *physics, const Body *body, const SlidingContact *sliding) {
    const ContactManifold *manifold = sliding->manifold;
    const ContactPoint *contact = sliding->contact;
    ReportArray *reports = &physics->reports.sliding;
    ContactReport *report = &reports->items[reports->count++];
    report->kind = sliding->kind;
    report->fell_asleep = !body->awake;
    report->sides[0] = contact_side(manifold, contact, sliding->side);
    report->sides[1] = contact_side(manifold, contact, !sliding->side);
    report->point = contact->point;
    report->gap = 0;
    report->normal = sliding->side ? v3_neg(contact->normal) : contact->normal;
    report->speed = sliding->speed;
    report->friction = contact->friction;
    report->impulse = 0;
    report->load = sliding->load;
}

/* Each link on the way from a body to the other side of its contact is asked for a turn before the next. */
PREFETCHER void prefetch_sliding(const Reports *reports, size_t index) {
    Body *const *bodies = reports->sliding_bodies.items + index;
    const SlidingContact *all = reports->sliding_contacts.items;
    if (index + 4 >= reports->sliding_bodies.count)
        return;
    PREFETCH_FIELDS(bodies[4], swept, traits);
    __builtin_prefetch(&all[bodies[3]->first_sliding]);
    __builtin_prefetch(all[bodies[2]->first_sliding].manifold);
    prefetch(all[bodies[2]->first_sliding].contact, 0, sizeof(ContactPoint));
    const SlidingContact *next = &all[bodies[1]->first_sliding];
    PREFETCH_FIELDS(next->side ? next->manifold->a : next->manifold->b, swept, traits);
}

StepReport reports_finish(Physics *physics) {
    Reports *reports = &physics->reports;
    const SlidingContact *all = reports->sliding_contacts.items;
    ARRAY_RESERVE(reports->sliding, reports->sliding_contacts.count);
    for (size_t i = 0; i < reports->sliding_bodies.count; i++) {
        prefetch_sliding(reports, i);
        const Body *body = reports->sliding_bodies.items[i];
        for (uint32_t at = body->first_sliding; at; at = all[at].next)
            add_sliding(physics, body, &all[at]);
    }
    return (StepReport){.lost = reports->lost.items,
                        .lost_count = reports->lost.count,
                        .is_overloaded = reports->is_overloaded};
}
