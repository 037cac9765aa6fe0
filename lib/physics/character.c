/* A character's mass. Its box is moved by the caller, and is as a wall to the solver. So a sole, which is a
 * dynamic body, bears on what it stands on, and a blow to the box is shared out before the step. */
#include "lib/physics/character.h"

#include "lib/physics/mesh_part.h"

#include "lib/physics/collision/distance.h"

#define SOLE_FRICTION 1.0F        /* It holds on any slope of up to 45 degrees. */
#define SOLE_DENSITY 1000.0F      /* kg/m3, as of flesh */
#define SOLE_INERTIA 1e9F         /* units^2, so that it stays level */
#define SOLE_SHARE 0.05F          /* of the character's volume, which is all that a liquid lifts */
#define SLOWEST_PRESSING 1.0F     /* units/s at which a body must itself come on */
#define CLEARANCE (2 * TOUCH_GAP) /* units left after a blow, so that the solver does not meet it again */
#define FLOOR_HEIGHT 0.7F         /* of a normal: what is more nearly vertical presses from above or below */

typedef struct CallersPairs {
    void *context;
    PairValues (*pair)(void *context, SurfaceId a, SurfaceId b);
    SurfaceId sole;
} CallersPairs;

/* Knees give, so a sole never bounces. */
static PairValues pair_or_sole(void *context, SurfaceId a, SurfaceId b) {
    const CallersPairs *callers = context;
    if (a == callers->sole || b == callers->sole)
        return (PairValues){.friction = SOLE_FRICTION};
    return callers->pair(callers->context, a, b);
}

void character_add_sole_surface(Physics *physics, PhysicsSurface *values) {
    PhysicsSurfaces *surfaces = &physics->surfaces;
    CallersPairs *callers = ARENA_NEW(&physics->surface_arena, CallersPairs, 1);
    *callers = (CallersPairs){surfaces->context, surfaces->pair, (SurfaceId)surfaces->count};
    values[surfaces->count++] = (PhysicsSurface){.density = SOLE_DENSITY};
    surfaces->context = callers;
    surfaces->pair = pair_or_sole;
}

static Axes even_tensor(float moment) {
    return (Axes){{moment, 0, 0}, {0, moment, 0}, {0, 0, moment}};
}

BodyId physics_create_sole(Physics *physics, OwnerId owner, Bounds box, float mass) {
    BodyId id =
        physics_create_body(physics, &(BodyDef){.owner = owner, .pose = {bounds_centre(box), QUAT_IDENTITY}});
    Vec3 size = bounds_size(box);
    float volume = mass / (SOLE_DENSITY * CUBIC_METRES_PER_UNIT);
    PartDef part = {.shape = SHAPE_BOX,
                    .size = size,
                    .pose.rotation = QUAT_IDENTITY,
                    .surface = sole_surface(physics),
                    .mass_scale = volume / (size.x * size.y * size.z),
                    .owner = owner};
    physics_set_parts(physics, id, &(PartsDef){&part, 1, part.surface, false});
    Body *body = body_of(physics, id);
    body->inertia = even_tensor(SOLE_INERTIA);
    body->inverse_inertia = even_tensor(1 / SOLE_INERTIA);
    body->only_collider.volume = SOLE_SHARE * volume;
    body->ignores_character = true;
    body->collision = COLLIDES_AS_DEBRIS;
    return id;
}

void character_drop_points_below(NarrowPhase *narrow, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < narrow->points.count; i++)
        if (narrow->points.items[i].normal.z > -FLOOR_HEIGHT)
            narrow->points.items[kept++] = narrow->points.items[i];
    narrow->points.count = kept;
}

/* Returns how many are left. */
static size_t drop_soles(const Physics *physics, ReportArray *reports) {
    size_t kept = 0;
    for (size_t i = 0; i < reports->count; i++) {
        const ContactSide *sides = reports->items[i].sides;
        if (sides[0].surface == sole_surface(physics) || sides[1].surface == sole_surface(physics))
            continue;
        if (kept != i)
            reports->items[kept] = reports->items[i];
        kept++;
    }
    return reports->count = kept;
}

StepReport character_amend_report(Physics *physics, StepReport report) {
    Reports *reports = &physics->reports;
    for (size_t i = 0; i < physics->blows.count; i++)
        ARRAY_PUSH(reports->impacts, physics->blows.items[i]);
    physics->blows.count = 0;
    /* The sliding reports are by far the most, so the others are put after them. */
    ReportArray *all = &reports->sliding;
    size_t sliding = drop_soles(physics, all), impacts = drop_soles(physics, &reports->impacts),
           splashes = drop_soles(physics, &reports->splashes);
    ARRAY_RESERVE(*all, sliding + impacts + splashes);
    for (size_t i = 0; i < impacts + splashes; i++)
        all->items[all->count++] =
            i < impacts ? reports->impacts.items[i] : reports->splashes.items[i - impacts];
    report.contacts = (StepContacts){.impacts = {reports->impacts.items, impacts},
                                     .splashes = {reports->splashes.items, splashes},
                                     .sliding = {all->items, sliding},
                                     .all = {all->items, all->count}};
    return report;
}

/* Where a body will first reach the box in this tick. */
typedef struct Meeting {
    const Collider *collider; /* NULL if it will not */
    Vec3 point, normal;       /* The normal pushes the character. */
    float gap, share;         /* units; share of the tick */
} Meeting;

/* The middle of where a face meets the box, so that a crate that arrives squarely is not set spinning. */
static Vec3 point_of_contact(const Body *character, const Collider *collider, const Separation *separation) {
    Feature feature;
    convex_feature(&collider->shape, separation->normal, &feature);
    if (feature.count < 2)
        return separation->point;
    Vec3 sum = {0};
    for (int i = 0; i < feature.count; i++)
        sum = v3_add(sum, v3_min(v3_max(feature.points[i], character->bounds.min), character->bounds.max));
    return v3_scale(sum, 1 / (float)feature.count);
}

static Meeting find_meeting(const Body *character, const Body *body) {
    const Convex *box = &character->only_collider.shape;
    float reach = (v3_length(body->motion.linear) + v3_length(body->motion.angular) * body->outer_radius) *
                      TICK_SECONDS +
                  TOUCH_GAP;
    Meeting first = {.share = 1};
    for (const Collider *collider = body->colliders; collider < body->colliders + body->collider_count;
         collider++) {
        Separation apart = convex_separation(box, &collider->shape, reach);
        if (apart.gap > reach)
            continue;
        Vec3 velocity = body_velocity_at(body, apart.point);
        float speed = v3_dot(velocity, apart.normal), gap = maxf(apart.gap - TOUCH_GAP, 0);
        if (speed < SLOWEST_PRESSING || gap >= first.share * speed * TICK_SECONDS)
            continue;
        /* One that only passes by is not met. */
        if (gap > 0 && convex_sweep(box, &collider->shape, v3_scale(velocity, -TICK_SECONDS), TOUCH_GAP,
                                    &(Separation){0}) > 1)
            continue;
        first = (Meeting){collider, point_of_contact(character, collider, &apart), apart.normal,
                          maxf(apart.gap, 0), gap / (speed * TICK_SECONDS)};
    }
    return first;
}

static void take_blow(Physics *physics, const Body *character, Body *body, CharacterMotion *motion) {
    Meeting meeting = find_meeting(character, body);
    Vec3 normal = meeting.normal;
    if (!meeting.collider || (motion->stands && fabsf(normal.z) >= FLOOR_HEIGHT))
        return;
    /* The ground takes the vertical part. */
    Vec3 way = motion->stands ? v3(normal.x, normal.y, 0) : normal;
    float inverse_mass =
        body_inverse_mass_at(body, meeting.point, normal) + v3_dot(way, normal) / motion->mass;
    float closing = v3_dot(v3_sub(body_velocity_at(body, meeting.point), motion->velocity), normal);
    SurfaceId surface = collider_surface_at(physics, meeting.collider, meeting.point, normal);
    PairValues pair = physics->surfaces.pair(physics->surfaces.context, surface, character->surface);
    float rebound = closing < HIT_SPEED ? 0 : minf(pair.restitution * closing, physics->settings.max_speed);
    float impulse = maxf(closing + rebound, 0) / inverse_mass;
    Vec3 velocity = v3_along(motion->velocity, way, impulse / motion->mass);
    if (motion->stands && v3_dot(velocity, v3_unit(way)) < motion->held_speed)
        return;
    motion->velocity = velocity;
    physics_push(physics, body->id, v3_scale(normal, -impulse), meeting.point);
    float travel = v3_dot(body_velocity_at(body, meeting.point), normal) * TICK_SECONDS;
    float lacking = travel + CLEARANCE - meeting.gap - v3_dot(motion->way_clear, normal);
    motion->way_clear = v3_along(motion->way_clear, way, maxf(lacking, 0) / v3_dot(way, normal));
    if (closing >= HIT_SPEED)
        ARRAY_PUSH(
            physics->blows,
            (ContactReport){.kind = CONTACT_IMPACT,
                            .sides = {{body_summary(body), meeting.collider->owner, surface,
                                       (uint32_t)(meeting.collider - body->colliders)},
                                      {body_summary(character), character->owner, character->surface, 0}},
                            .point = meeting.point,
                            .normal = v3_neg(normal),
                            .speed = closing,
                            .friction = pair.friction,
                            .impulse = impulse});
}

void physics_strike_character(Physics *physics, BodyId id, CharacterMotion *motion) {
    const Body *character = body_of(physics, id);
    assert(character->kind == BODY_CHARACTER && motion->mass > 0);
    /* A body that has just been thrown is not yet among the box's pairs. */
    BodyList near = physics_bodies_in(
        physics, bounds_grown(character->bounds, physics->settings.max_speed * TICK_SECONDS));
    for (size_t i = 0; i < near.count; i++) {
        Body *body = body_of(physics, near.items[i]);
        if (body_is_active(body) && !body->ignores_character && body->collision == COLLIDES)
            take_blow(physics, character, body, motion);
    }
}
