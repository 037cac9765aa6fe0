#include "engine/render/shadows.h"

#define DARKEST 0.6F
#define DEEPEST 96.0F       /* A shadow has faded away this many units below its prop. */
#define SPREAD 1.6F         /* The image has a soft edge, so it is this many times as wide as the prop. */
#define STEEPEST_FLOOR 0.3F /* A floor's normal has at least this z. */
#define LEAST_PIXELS 2.0F   /* A shadow is drawn if half its width is this many pixels. */

enum { POLYGONS_PER_SHADOW = 64, CORNER_CAPACITY = MAP_POLYGON_MAX_VERTICES + 8 };

typedef struct Shadow {
    Bounds reach;
    Vec3 centre;
    /* These are level. Dotted with an offset from the centre, they give -1 to 1 over the image. */
    Vec3 u, v;
    float bottom; /* This is the height of the prop's lowest point. */
    float darkness;
} Shadow;

typedef struct Corners {
    Vec3 points[CORNER_CAPACITY];
    size_t count;
} Corners;

/* Keeps the part where dot(point - centre, axis) is at most 1. */
static void cut(Corners *corners, Vec3 centre, Vec3 axis) {
    Corners kept;
    kept.count = 0;
    for (size_t i = 0; i < corners->count && kept.count + 2 <= CORNER_CAPACITY; i++) {
        Vec3 from = corners->points[i], to = corners->points[i + 1 < corners->count ? i + 1 : 0];
        float over = v3_dot(v3_sub(from, centre), axis) - 1, next_over = v3_dot(v3_sub(to, centre), axis) - 1;
        if (over <= 0)
            kept.points[kept.count++] = from;
        if ((over <= 0) != (next_over <= 0))
            kept.points[kept.count++] = v3_lerp(from, to, over / (over - next_over));
    }
    *corners = kept;
}

static void cast_on_polygon(const Frame *frame, const Shadow *shadow, Corners *corners) {
    const Vec3 sides[] = {shadow->u, v3_neg(shadow->u), shadow->v, v3_neg(shadow->v)};
    for (size_t i = 0; i < COUNT_OF(sides) && corners->count > 0; i++)
        cut(corners, shadow->centre, sides[i]);
    BatchVertex vertices[CORNER_CAPACITY];
    for (size_t i = 0; i < corners->count; i++) {
        Vec3 point = corners->points[i], offset = v3_sub(point, shadow->centre);
        float near = clampf(1 - (shadow->bottom - point.z) / DEEPEST, 0, 1);
        vertices[i] =
            (BatchVertex){point, (1 + v3_dot(offset, shadow->u)) / 2, (1 + v3_dot(offset, shadow->v)) / 2,
                          pixel_of(v3_splat(shadow->darkness * near * near), 1)};
    }
    batch_add(frame->batch, vertices, corners->count);
}

static void cast_on(const Frame *frame, const Map *map, const Shadow *shadow, const Receiver *receiver) {
    const Placement *pose = &receiver->pose;
    Axes inverse = {axes_unrotate(&pose->axes, v3(1, 0, 0)), axes_unrotate(&pose->axes, v3(0, 1, 0)),
                    axes_unrotate(&pose->axes, v3(0, 0, 1))};
    Bounds local = bounds_placed(bounds_moved(shadow->reach, v3_neg(pose->origin)), &inverse, v3_splat(0));
    Vec3 caster = axes_unrotate(&pose->axes, v3_sub(shadow->centre, pose->origin));
    uint32_t found[POLYGONS_PER_SHADOW];
    size_t count = map->find_polygons(map, receiver->model, local, found, POLYGONS_PER_SHADOW);
    for (size_t i = 0; i < count && i < POLYGONS_PER_SHADOW; i++) {
        const MapPolygon *polygon = &map->polygons[found[i]];
        if (v3_dot(polygon->plane.normal, inverse.z) < STEEPEST_FLOOR ||
            plane_height(polygon->plane, caster) < 0)
            continue;
        if (polygon->texture != NO_TEXTURE && map->textures[polygon->texture].contents == CONTENTS_SKY)
            continue;
        Corners corners;
        corners.count = polygon->vertex_count;
        for (size_t k = 0; k < corners.count; k++)
            corners.points[k] =
                v3_add(pose->origin, axes_rotate(&pose->axes, map->vertices[polygon->first_vertex + k]));
        cast_on_polygon(frame, shadow, &corners);
    }
}

/* Returns how far the prop reaches from its centre in a direction. */
static float reach_towards(Shape shape, const Axes *axes, Vec3 half, Vec3 direction) {
    Vec3 local = v3_abs(axes_unrotate(axes, direction));
    if (shape == SHAPE_CYLINDER)
        return half.z * local.z + half.x * hypotf(local.x, local.y);
    if (shape == SHAPE_SPHERE || shape == SHAPE_CAPSULE)
        return half.x + maxf(half.z - half.x, 0) * local.z;
    return v3_dot(half, local);
}

/* Returns the level direction in which the prop is longest. */
static Vec3 long_direction(Shape shape, const Axes *axes, Vec3 half) {
    const Vec3 up = {0, 0, 1}, edges[] = {v3_scale(axes->x, half.x), v3_scale(axes->y, half.y)};
    Vec3 longest = v3_reject(v3_scale(axes->z, half.z), up);
    for (size_t i = 0; i < COUNT_OF(edges) && (shape == SHAPE_BOX || shape == SHAPE_BRUSH); i++)
        if (v3_length_squared(v3_reject(edges[i], up)) > 1.01F * v3_length_squared(longest))
            longest = v3_reject(edges[i], up);
    return v3_unit_or(longest, v3(1, 0, 0));
}

static bool is_round_from_above(const Visual *visual) {
    bool stands = fabsf(quat_rotate(visual->rotation, v3(0, 0, 1)).z) > 0.7F;
    return visual->shape == SHAPE_SPHERE || visual->shape == SHAPE_CAPSULE ||
           (visual->shape == SHAPE_CYLINDER && stands);
}

static void cast(const Shadows *shadows, const Frame *frame, const Map *map, const Visual *visual) {
    Placement pose = frame_pose(frame, visual);
    Vec3 half = v3_scale(visual->size, 0.5F), centre = pose.origin;
    if (visual->shape == SHAPE_BRUSH) {
        Bounds bounds = map->models[visual->model].bounds;
        half = v3_scale(bounds_size(bounds), 0.5F);
        centre = v3_add(centre, axes_rotate(&pose.axes, bounds_centre(bounds)));
    }
    Vec3 along = long_direction(visual->shape, &pose.axes, half), across = v3(-along.y, along.x, 0);
    float length = SPREAD * reach_towards(visual->shape, &pose.axes, half, along) + 1;
    float width = SPREAD * reach_towards(visual->shape, &pose.axes, half, across) + 1;
    Shadow shadow = {
        .reach = bounds_around(centre, v3_along(v3_scale(v3_abs(along), length), v3_abs(across), width)),
        .centre = centre,
        .u = v3_scale(along, 1 / length),
        .v = v3_scale(across, 1 / width),
        .bottom = centre.z - reach_towards(visual->shape, &pose.axes, half, v3(0, 0, 1)),
        .darkness = DARKEST * minf(visual->alpha, 1)};
    shadow.reach.min.z = shadow.bottom - DEEPEST;
    if (!(length > LEAST_PIXELS * frame->pixel_slope * v3_distance(centre, frame->scene->eye)) ||
        !box_is_visible(frame->visibility, shadow.reach))
        return;
    for (size_t i = 0; i < shadows->receivers.count; i++)
        if (bounds_overlap(shadows->receivers.items[i].bounds, shadow.reach))
            cast_on(frame, map, &shadow, &shadows->receivers.items[i]);
}

static void find_receivers(Shadows *shadows, const Frame *frame, const Map *map) {
    const Snapshot *snapshot = frame->scene->snapshot;
    shadows->receivers.count = 0;
    ARRAY_PUSH(shadows->receivers, (Receiver){0, {.axes = quat_axes(QUAT_IDENTITY)}, map->models[0].bounds});
    for (size_t i = 0; i < snapshot->visual_count; i++) {
        const Visual *visual = &snapshot->visuals[i];
        if (visual->shape != SHAPE_BRUSH || visual->is_prop || visual->model >= map->model_count ||
            visual->alpha < 1)
            continue;
        Receiver receiver = {.model = visual->model, .pose = frame_pose(frame, visual)};
        receiver.bounds =
            bounds_placed(map->models[visual->model].bounds, &receiver.pose.axes, receiver.pose.origin);
        if (box_in_frustum(frame->visibility, receiver.bounds))
            ARRAY_PUSH(shadows->receivers, receiver);
    }
}

void shadows_draw(Shadows *shadows, const Frame *frame, const Map *map) {
    const Snapshot *snapshot = frame->scene->snapshot;
    find_receivers(shadows, frame, map);
    DrawState draw = frame->draw;
    draw.blending = (Blending){FACTOR_ZERO, FACTOR_ONE_MINUS_SRC_COLOUR};
    draw.is_decal = true;
    draw.clamped = true;
    for (int is_round = 0; is_round < 2; is_round++) {
        for (size_t i = 0; i < snapshot->visual_count; i++) {
            const Visual *visual = &snapshot->visuals[i];
            bool has_shape = visual->shape != SHAPE_BRUSH || visual->model < map->model_count;
            if (visual->is_prop && has_shape && visual->alpha > 0 && is_round_from_above(visual) == is_round)
                cast(shadows, frame, map, visual);
        }
        draw.image = is_round ? frame->builtins->round_shadow.name : frame->builtins->square_shadow.name;
        batch_draw(frame->batch, draw);
    }
}

void shadows_free(Shadows *shadows) {
    ARRAY_FREE(shadows->receivers);
}
