#include "lib/physics/solver/swept.h"

#include "lib/physics/prefetch.h"

#include <string.h>

#define NO_PUSH (-1e9F)               /* units/s: a parting speed that is always met */
#define SCATTERING_STRIDE 2654435761U /* a prime above any count of manifolds, so each is visited once */
enum { OPEN_BATCHES = 64, CLOSED_AT_ONCE = 32 };
enum { KNOT_MANIFOLDS = 32 }; /* for each body: only those that lie within each other have more */

typedef struct SweptBody {
    Vec3 position, diagonal, mixed; /* as in BatchSide */
    float inverse_mass;
    uint32_t first_open; /* as it was when `taken` was set */
    uint64_t taken;      /* a bit for each open batch that has a point of it */
} SweptBody;

typedef struct Place {
    Batch *batch;
    int lane;
} Place;

static SweptBody swept_body(const Body *body) {
    Axes axes = quat_axes(body->rotation);
    Vec3 rows[3] = {
        {axes.x.x, axes.y.x, axes.z.x}, {axes.x.y, axes.y.y, axes.z.y}, {axes.x.z, axes.y.z, axes.z.z}};
    float inverse_mass = 1 / solver_mass(body->mass);
    Vec3 x = axes_rotate(&body->inverse_inertia, v3_scale(rows[0], inverse_mass));
    Vec3 y = axes_rotate(&body->inverse_inertia, v3_scale(rows[1], inverse_mass));
    Vec3 z = axes_rotate(&body->inverse_inertia, v3_scale(rows[2], inverse_mass));
    return (SweptBody){.position = body->position,
                       .diagonal = {v3_dot(rows[0], x), v3_dot(rows[1], y), v3_dot(rows[2], z)},
                       .mixed = {v3_dot(rows[1], z), v3_dot(rows[2], x), v3_dot(rows[0], y)},
                       .inverse_mass = inverse_mass};
}

static void add_bodies(Swept *swept, const Island *island) {
    for (uint32_t i = 0; i < island->body_count; i++) {
        if (i + BODIES_AHEAD < island->body_count) {
            PREFETCH_FIELDS(island->bodies[i + BODIES_AHEAD], swept, next_margin_speed);
            PREFETCH_FIELDS(island->bodies[i + BODIES_AHEAD], rotation, previous_position);
        }
        const Body *body = island->bodies[i];
        swept->numbers.items[body->awake_index] = (uint32_t)swept->bodies.count;
        ARRAY_PUSH(swept->bodies, swept_body(body));
        ARRAY_PUSH(swept->motions,
                   (SweptMotion){quad_of(body->motion.linear), quad_of(body->motion.angular)});
    }
}

/* Makes room for one more batch. */
static void reserve_batch(Swept *swept) {
    size_t size = swept->batch_count * sizeof(Batch);
    if (size + sizeof(Batch) + CACHE_LINE <= swept->memory.capacity)
        return;
    ptrdiff_t start = swept->batches ? (char *)swept->batches - swept->memory.items : 0;
    ARRAY_RESERVE(swept->memory, size + sizeof(Batch) + CACHE_LINE);
    swept->batches = memmove(on_cache_line(swept->memory.items), swept->memory.items + start, size);
}

static void open_batch(Swept *swept) {
    reserve_batch(swept);
    memset(&swept->batches[swept->batch_count++], 0, offsetof(Batch, change));
    if ((swept->batch_count + 2) * sizeof(Batch) < swept->memory.capacity)
        prefetch(&swept->batches[swept->batch_count], 0, sizeof(Batch));
}

static uint64_t taken_by(const Swept *swept, const SweptBody *body) {
    uint32_t closed = swept->first_open - body->first_open;
    return closed < OPEN_BATCHES ? body->taken >> closed : 0;
}

/* The first open batch that has room, and neither body. Points so stay near their neighbours in memory. */
static Place first_fit(Swept *swept, const uint32_t numbers[2]) {
    SweptBody *a = &swept->bodies.items[numbers[0]], *b = &swept->bodies.items[numbers[1]];
    while ((swept->full | taken_by(swept, a) | taken_by(swept, b)) == UINT64_MAX) {
        swept->first_open += CLOSED_AT_ONCE;
        swept->full >>= CLOSED_AT_ONCE;
    }
    int slot = __builtin_ctzll(~(swept->full | taken_by(swept, a) | taken_by(swept, b)));
    uint64_t bit = 1ULL << slot;
    a->taken = taken_by(swept, a) | bit;
    b->taken = taken_by(swept, b) | bit;
    a->first_open = b->first_open = swept->first_open;
    swept->bodies.items[0].taken = 0;
    size_t index = swept->first_open + (size_t)slot;
    uint8_t *used = &swept->used[index % OPEN_BATCHES];
    if (index == swept->batch_count) {
        open_batch(swept);
        *used = 0;
    }
    swept->full |= *used == LANES - 1 ? bit : 0;
    return (Place){&swept->batches[index], (*used)++};
}

static Place in_own_lane(Swept *swept, int lane, size_t index) {
    if (index == swept->batch_count)
        open_batch(swept);
    return (Place){&swept->batches[index], lane};
}

static inline void set_side(const Swept *swept, Place place, int index, uint32_t number, Vec3 point) {
    const SweptBody *body = &swept->bodies.items[number];
    BatchSide *side = &place.batch->sides[index];
    if (!number)
        return;
    side->bodies[place.lane] = number;
    side->inverse_mass.lanes[place.lane] = body->inverse_mass;
    row3_set(&side->arm, place.lane, v3_sub(point, body->position));
    row3_set(&side->diagonal, place.lane, body->diagonal);
    row3_set(&side->mixed, place.lane, body->mixed);
}

static void set_couple(Place place, const ContactPoint *contact, Vec3 ground_spin) {
    BatchCouple *couple = &place.batch->couple;
    if (!place.batch->has_couples)
        *couple = (BatchCouple){0};
    place.batch->has_couples = true;
    couple->roll_arm.lanes[place.lane] = contact->rolling_friction * contact->roll_lever;
    couple->spin_arm.lanes[place.lane] = contact->rolling_friction * contact->spin_lever;
    row3_set(&couple->ground_spin, place.lane, ground_spin);
    row3_set(&couple->impulse, place.lane, v3_scale(contact->couple, contact->load > 0 ? TICK_SECONDS : 0));
}

static void set_point(const Swept *swept, Place place, const uint32_t numbers[2], const Body *second,
                      ContactPoint *contact) {
    Batch *batch = place.batch;
    int lane = place.lane;
    set_side(swept, place, 0, numbers[0], contact->point);
    set_side(swept, place, 1, numbers[1], contact->point);
    Vec3 ground = numbers[1] ? v3(0, 0, 0) : body_velocity_at(second, contact->point);
    bool grips = contact->friction > 0 && contact->load > 0;
    batch->contacts[lane] = contact;
    row3_set(&batch->normal, lane, contact->normal);
    row3_set(&batch->target, lane, v3_along(ground, contact->normal, contact_parting_speed(contact)));
    row3_set(&batch->traction, lane,
             v3_scale(v3_reject(contact->traction, contact->normal), grips ? TICK_SECONDS : 0));
    batch->impulse.lanes[lane] = contact->load * TICK_SECONDS;
    batch->friction.lanes[lane] = contact->friction;
    if (contact_resists_rolling(contact))
        set_couple(place, contact, numbers[1] ? v3(0, 0, 0) : second->motion.angular);
}

/* One body's manifolds lie together. In a knot they are so many that each point would get a batch to itself,
 * so they are taken in a scattered order. */
static const ContactManifold *manifold_in_turn(const Island *island, uint32_t turn) {
    bool is_knot = island->manifold_count > KNOT_MANIFOLDS * island->body_count;
    return island->manifolds[is_knot ? (uint64_t)turn * SCATTERING_STRIDE % island->manifold_count : turn];
}

/* With a lane below 0, the island has them all. */
static void add_points(Swept *swept, Physics *physics, const Island *island, int lane) {
    size_t count = 0;
    for (uint32_t i = 0; i < island->manifold_count; i++) {
        const ContactManifold *manifold = manifold_in_turn(island, i);
        uint32_t numbers[2] = {swept_number(swept, manifold->awake_indices[0]),
                               swept_number(swept, manifold->awake_indices[1])};
        ContactPoint *first = physics->contacts.items + manifold->first;
        for (ContactPoint *contact = first; contact < first + manifold->count; contact++)
            set_point(swept, lane < 0 ? first_fit(swept, numbers) : in_own_lane(swept, lane, count++),
                      numbers, manifold->b, contact);
    }
}

void swept_fill(Swept *swept, Physics *physics, const Group *group) {
    ARRAY_RESERVE(swept->numbers, physics->awake.count);
    swept->bodies.count = swept->motions.count = swept->batch_count = 0;
    swept->full = swept->first_open = 0;
    reserve_batch(swept); /* An island may have rows and no points. */
    ARRAY_PUSH(swept->bodies, (SweptBody){0});
    ARRAY_PUSH(swept->motions, (SweptMotion){0});
    for (int i = 0; i < group->count; i++) {
        add_bodies(swept, group->islands[i]);
        add_points(swept, physics, group->islands[i], group->count > 1 ? i : -1);
    }
}

/* Returns the point's push speed. */
static float take_forces(const Batch *batch, int lane) {
    ContactPoint *contact = batch->contacts[lane];
    contact->load = batch->impulse.lanes[lane] * TICKS_PER_SECOND;
    contact->traction = v3_scale(row3_at(&batch->traction, lane), TICKS_PER_SECOND);
    contact->couple =
        batch->has_couples ? v3_scale(row3_at(&batch->couple.impulse, lane), TICKS_PER_SECOND) : v3(0, 0, 0);
    if (contact->gap >= TOUCH_GAP && contact->load == 0)
        return NO_PUSH;
    return contact->bounces ? 0 : maxf(contact->least_speed, 0);
}

bool swept_take_results(Swept *swept) {
    bool is_too_deep = false;
    const Batch *end = swept->batches + swept->batch_count;
    for (Batch *batch = swept->batches; batch < end; batch++) {
        PREFETCH_ROWS(batch, end, impulse, has_couples);
        PREFETCH_ROWS(batch, end, push_speed, couple.impulse);
        for (int lane = 0; end - batch > 1 && lane < LANES; lane++)
            __builtin_prefetch(batch[1].contacts[lane]);
        for (int lane = 0; lane < LANES; lane++) {
            batch->push_speed.lanes[lane] = batch->contacts[lane] ? take_forces(batch, lane) : 0;
            is_too_deep |= batch->push_speed.lanes[lane] > 0;
        }
        batch->impulse = (Row){0};
    }
    return is_too_deep;
}

void swept_free(Swept *swept) {
    ARRAY_FREE(swept->motions);
    ARRAY_FREE(swept->bodies);
    ARRAY_FREE(swept->numbers);
    ARRAY_FREE(swept->memory);
}
