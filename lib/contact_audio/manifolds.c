/* Finds the impact, sliding and rolling in a manifold, for a physics engine that does not report them. */
#include "lib/contact_audio/internal.h"
#include "lib/core/sized.h"
#include "lib/surface/pair.h"

#define USUAL_GRAVITY 800.0F /* units/s^2, by which a load is estimated */
#define FARTHEST 1e9F        /* No number of a manifold is larger, so none of their products overflows. */

/* The most that one manifold gives is an impact, and the sliding and the rolling of each side. */
enum { MOST_REPORTS = 5 };

typedef struct Finding {
    ScuffContactAudio *audio;
    ScuffManifold manifold; /* Its normal is of unit length, and its radii are set. */
    ScuffPair pair;
} Finding;

static bool is_near(Vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) <= FARTHEST;
}

static bool is_sound(const SurfaceTable *table, const ScuffManifold *manifold) {
    bool is_good = (manifold->points || !manifold->point_count) && is_near(manifold->normal) &&
                   v3_length_squared(manifold->normal) > 1 / FARTHEST && manifold->impulse >= 0 &&
                   manifold->impulse <= FARTHEST * FARTHEST;
    for (int side = 0; side < 2; side++) {
        const ScuffMotion *motion = &manifold->motions[side];
        const BodySummary *body = &manifold->sides[side].body;
        is_good = is_good && side_is_sound(table, &manifold->sides[side]) && is_near(body->size) &&
                  body->mass <= FARTHEST && (body->kind != BODY_DYNAMIC || body->mass >= 1 / FARTHEST) &&
                  is_near(motion->centre) && is_near(motion->velocity) &&
                  is_near(v3_scale(motion->spin, 1e3F));
    }
    for (uint32_t i = 0; is_good && i < manifold->point_count; i++)
        is_good = is_near(manifold->points[i]);
    return is_good;
}

static float outer_radius(const BodySummary *body) {
    if (body->radius > 0 || (body->kind != BODY_DYNAMIC && body->kind != BODY_FIXED))
        return body->radius;
    if (body->shape == SHAPE_SPHERE || body->shape == SHAPE_CAPSULE)
        return sorted_extents(body->size).z / 2;
    return (body->shape == SHAPE_CYLINDER ? hypotf(body->size.x, body->size.z) : v3_length(body->size)) / 2;
}

static Vec3 velocity_at(const ScuffMotion *motion, Vec3 point) {
    return v3_add(motion->velocity, v3_cross(motion->spin, v3_sub(point, motion->centre)));
}

/* This is the first side's, against the second. */
static Vec3 passing_velocity(const ScuffManifold *manifold, Vec3 point) {
    return v3_sub(velocity_at(&manifold->motions[0], point), velocity_at(&manifold->motions[1], point));
}

/* Returns a report whose first side is that one. */
static ContactReport report_of(const Finding *finding, ContactKind kind, int side) {
    const ScuffManifold *manifold = &finding->manifold;
    return (ContactReport){.kind = kind,
                           .sides = {manifold->sides[side], manifold->sides[!side]},
                           .normal = side ? v3_neg(manifold->normal) : manifold->normal,
                           .friction = finding->pair.friction};
}

static void keep_faster(ContactReport *report, Vec3 point, float speed) {
    if (speed > report->speed) {
        report->point = point;
        report->speed = speed;
    }
}

/* Returns the units/s that an impulse of 1 gives to that point. The body turns as a solid cube would. */
static float mobility_at(const ScuffManifold *manifold, int side, Vec3 point) {
    const BodySummary *body = &manifold->sides[side].body;
    if (body->kind != BODY_DYNAMIC)
        return 0;
    float lever =
        v3_length_squared(v3_cross(v3_sub(point, manifold->motions[side].centre), manifold->normal));
    float gyration = v3_length_squared(body->size) / 18;
    return (1 + (gyration > 0 ? lever / gyration : 0)) / body->mass;
}

/* The points that hit act as one at their middle, so a box that lands on a corner stops less of its mass. */
static void find_impact(const Finding *finding, int side) {
    const ScuffManifold *manifold = &finding->manifold;
    ContactReport report = report_of(finding, CONTACT_IMPACT, side);
    Vec3 sum = {0};
    float total_speed = 0;
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        float speed = -v3_dot(passing_velocity(manifold, manifold->points[i]), manifold->normal);
        if (speed < HIT_SPEED)
            continue;
        keep_faster(&report, manifold->points[i], speed);
        sum = v3_along(sum, v3_sub(manifold->points[i], manifold->points[0]), speed);
        total_speed += speed;
    }
    if (total_speed == 0)
        return;
    Vec3 middle = v3_along(manifold->points[0], sum, 1 / total_speed);
    float stopped = 1 / (mobility_at(manifold, 0, middle) + mobility_at(manifold, 1, middle));
    report.impulse = manifold->impulse > 0
                         ? manifold->impulse
                         : (1 + minf(finding->pair.restitution, 1)) * report.speed * stopped;
    ARRAY_PUSH(finding->audio->added, report);
}

static void find_rubs(const Finding *finding, int side) {
    const ScuffManifold *manifold = &finding->manifold;
    const BodySummary *body = &manifold->sides[side].body;
    bool is_round =
        body->shape == SHAPE_SPHERE || body->shape == SHAPE_CAPSULE || body->shape == SHAPE_CYLINDER;
    Vec3 spin = v3_sub(manifold->motions[side].spin, manifold->motions[!side].spin);
    ContactReport rubs[] = {report_of(finding, CONTACT_SLIDING, side),
                            report_of(finding, CONTACT_ROLLING, side)};
    for (uint32_t i = 0; i < manifold->point_count; i++) {
        Vec3 point = manifold->points[i], arm = v3_sub(point, manifold->motions[side].centre);
        float slip = v3_length(v3_reject(passing_velocity(manifold, point), manifold->normal));
        float rolling = v3_length(v3_reject(v3_cross(spin, arm), manifold->normal));
        keep_faster(&rubs[0], point, contact_slides(slip) ? slip : 0);
        keep_faster(&rubs[1], point, is_round && contact_rolls(slip, rolling) ? rolling : 0);
    }
    for (size_t i = 0; i < COUNT_OF(rubs); i++) {
        rubs[i].load = manifold->impulse > 0 ? manifold->impulse * finding->audio->settings.steps_per_second
                                             : body->mass * USUAL_GRAVITY;
        if (rubs[i].speed > 0)
            ARRAY_PUSH(finding->audio->added, rubs[i]);
    }
}

static void find_splash(const Finding *finding, int side) {
    const ScuffManifold *manifold = &finding->manifold;
    ContactReport report = report_of(finding, CONTACT_SPLASH, side);
    report.point = manifold->points[0];
    report.speed = v3_distance(manifold->motions[0].velocity, manifold->motions[1].velocity);
    report.impulse = report.sides[0].body.mass * report.speed;
    ARRAY_PUSH(finding->audio->added, report);
}

static void find_contacts(void *argument) {
    const Finding *finding = argument;
    const ContactSide *sides = finding->manifold.sides;
    ARRAY_RESERVE(finding->audio->added, finding->audio->added.count + MOST_REPORTS);
    int mover = sides[0].body.kind != BODY_DYNAMIC;
    if (sides[mover].body.kind != BODY_DYNAMIC || !finding->manifold.point_count)
        return;
    if (sides[!mover].body.kind == BODY_LIQUID) {
        find_splash(finding, mover);
        return;
    }
    find_impact(finding, mover);
    for (int side = 0; side < 2; side++)
        if (sides[side].body.kind == BODY_DYNAMIC)
            find_rubs(finding, side);
}

ScuffResult scuff_contact_audio_add(ScuffContactAudio *audio, const ScuffManifold *manifold) {
    Finding finding = {.audio = audio};
    ScuffManifold *known = &finding.manifold;
    if (!audio || !SIZED_READ(known, manifold) || !is_sound(audio->settings.surfaces, known))
        return SCUFF_ERROR_ARGUMENT;
    known->normal = v3_unit(known->normal);
    for (int side = 0; side < 2; side++)
        known->sides[side].body.radius = outer_radius(&known->sides[side].body);
    finding.pair =
        surface_pair(audio->settings.surfaces, known->sides[0].surface, known->sides[1].surface, false);
    return heap_run(audio->heap, find_contacts, &finding);
}
