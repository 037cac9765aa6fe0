#include "game/props/rope_visuals.h"

#include "game/core/level.h"
#include "game/props/constraint.h"

enum { SEGMENTS = 16, SAG_HALVINGS = 16 };
#define THICKNESS 1.2F          /* units */
#define LEAST_SLACK 0.05F       /* units: with less it is drawn straight */
#define ROPE_ID_BIT 0x80000000U /* Entities count their IDs up from 1. */

typedef struct Span {
    Vec3 from, to;
    float slack; /* units */
} Span;

typedef struct Drawing {
    const Level *level;
    Visual style;
    Visual *visuals;
    size_t count;
} Drawing;

static Vec3 point_on(const Span *span, int index, float sag) {
    float share = (float)index / SEGMENTS;
    return v3_along(v3_lerp(span->from, span->to, share), v3(0, 0, -1), 4 * share * (1 - share) * sag);
}

/* The depth of the parabola that is as long as the rope. */
static float find_sag(const Span *span) {
    float length = v3_distance(span->from, span->to) + span->slack, low = 0, high = length;
    for (int halving = 0; halving < SAG_HALVINGS && span->slack > LEAST_SLACK; halving++) {
        float sag = (low + high) / 2, along = 0;
        for (int i = 0; i < SEGMENTS; i++)
            along += v3_distance(point_on(span, i, sag), point_on(span, i + 1, sag));
        *(along > length ? &high : &low) = sag;
    }
    return low;
}

/* What would sag through a floor lies on it. */
static void hang(const Level *level, const Span *span, Vec3 points[SEGMENTS + 1]) {
    float sag = find_sag(span);
    for (int i = 0; i <= SEGMENTS; i++) {
        points[i] = point_on(span, i, sag);
        if (sag == 0 || i == 0 || i == SEGMENTS)
            continue;
        Trace trace = physics_sweep_models(level->physics, point_on(span, i, 0), points[i]).trace;
        if (trace.fraction < 1 && !trace.start_solid)
            points[i] = v3_along(trace.end, trace.normal, THICKNESS / 2);
    }
}

/* The shortest turn that lays Z along the line. A cylinder is the same either way up. */
static Quat laid_along(Vec3 line, bool is_reversed) {
    Vec3 along = v3_unit_or(is_reversed ? v3_neg(line) : line, v3(0, 0, 1));
    return along.z < -0.999F ? (Quat){1, 0, 0, 0} : quat_unit((Quat){-along.y, along.x, 0, 1 + along.z});
}

static void draw_span(Drawing *drawing, Span now, Span before) {
    Vec3 points[SEGMENTS + 1], previous[SEGMENTS + 1];
    hang(drawing->level, &now, points);
    hang(drawing->level, &before, previous);
    for (int i = 0; i < SEGMENTS; i++) {
        Vec3 line = v3_sub(points[i + 1], points[i]);
        Visual *visual = &drawing->visuals[drawing->count];
        *visual = drawing->style;
        visual->id += (uint32_t)drawing->count++;
        visual->size = v3(THICKNESS, THICKNESS, v3_length(line) + THICKNESS / 4);
        visual->origin = v3_lerp(points[i], points[i + 1], 0.5F);
        visual->previous_origin = v3_lerp(previous[i], previous[i + 1], 0.5F);
        visual->rotation = laid_along(line, line.z < 0);
        visual->previous_rotation = laid_along(v3_sub(previous[i + 1], previous[i]), line.z < 0);
    }
}

static Span rope_span(const JointDef *def, Vec3 from, Vec3 to) {
    bool is_rod = def->range.least == def->range.most;
    return (Span){from, to, is_rod ? 0 : def->range.most - v3_distance(from, to)};
}

/* A pulley's slack hangs between its sheaves. */
static Span top_span(const JointDef *def, Vec3 from, Vec3 to) {
    const Vec3 *sheaves = def->pulley.sheaves;
    return (Span){sheaves[0], sheaves[1],
                  def->range.most - v3_distance(from, sheaves[0]) -
                      def->pulley.ratio * v3_distance(to, sheaves[1])};
}

static Visual style_of(const Level *level, const Entity *entity) {
    const Constraint *constraint = entity->state;
    SurfaceId surface = entity->surface != NO_SURFACE
                            ? entity->surface
                            : physics_body_summary(level->physics, constraint->bearer).surface;
    return (Visual){.id = ROPE_ID_BIT | entity->ref.generation * ROPE_VISUAL_LIMIT,
                    .shape = SHAPE_CYLINDER,
                    .model = NO_MODEL,
                    .skin = level->surface_names.skins.items[surface],
                    .surface = surface,
                    .alpha = 1,
                    .is_prop = true,
                    .is_asleep = !physics_body_state(level->physics, constraint->bearer).awake};
}

size_t rope_describe(const Level *level, const Entity *entity, Visual visuals[ROPE_VISUAL_LIMIT]) {
    if (!entity_is_a(entity, &constraint_base))
        return 0;
    const Constraint *constraint = entity->state;
    const JointDef *def = &constraint->def;
    if (def->kind != JOINT_ROPE && def->kind != JOINT_PULLEY)
        return 0;
    JointState joint = physics_joint_state(level->physics, constraint->joint);
    Drawing drawing = {level, style_of(level, entity), visuals, 0};
    if (joint.is_on && def->kind == JOINT_ROPE) {
        draw_span(&drawing, rope_span(def, joint.anchor, joint.far_anchor),
                  rope_span(def, joint.previous_anchor, joint.previous_far_anchor));
    } else if (joint.is_on) {
        const Vec3 *sheaves = def->pulley.sheaves;
        draw_span(&drawing, (Span){joint.anchor, sheaves[0], 0},
                  (Span){joint.previous_anchor, sheaves[0], 0});
        draw_span(&drawing, top_span(def, joint.anchor, joint.far_anchor),
                  top_span(def, joint.previous_anchor, joint.previous_far_anchor));
        draw_span(&drawing, (Span){sheaves[1], joint.far_anchor, 0},
                  (Span){sheaves[1], joint.previous_far_anchor, 0});
    }
    return drawing.count;
}
