#include "client/decals.h"

#define FULL_RADIUS 3.0F /* units */
#define LEAST_RADIUS 0.7F
#define PROBE_DEPTH 1.0F /* A face is looked for this many units to either side. */

static const Visual *find_visual(const Snapshot *snapshot, Decal *decal) {
    for (size_t tried = 0; tried < snapshot->visual_count; tried++) {
        /* Removals move the rest down, so the search goes that way. */
        size_t index = (decal->visual_index % snapshot->visual_count + snapshot->visual_count - tried) %
                       snapshot->visual_count;
        if (snapshot->visuals[index].id == decal->visual) {
            decal->visual_index = index;
            return &snapshot->visuals[index];
        }
    }
    return NULL;
}

/* Returns the distance from the skin of a shape that is not a brush. */
static float distance_from_shape(const Visual *visual, Vec3 point) {
    Vec3 half = v3_scale(visual->size, 0.5F), beyond = v3_sub(v3_abs(point), half);
    float from_axis = hypotf(point.x, point.y);
    switch (visual->shape) {
    case SHAPE_BOX:
        return fabsf(maxf(beyond.x, maxf(beyond.y, beyond.z)));
    case SHAPE_CYLINDER:
        return fabsf(maxf(from_axis - half.x, beyond.z));
    case SHAPE_CAPSULE:
        return fabsf(hypotf(from_axis, maxf(beyond.z + half.x, 0)) - half.x);
    default:
        return fabsf(v3_length(point) - half.x);
    }
}

/* Returns how far a point, in the visual's own space, is from lying on it. */
static float distance_from(const Map *map, const Visual *visual, Vec3 point, Vec3 normal) {
    if (visual->shape != SHAPE_BRUSH)
        return distance_from_shape(visual, point);
    Trace trace = map->trace(map, visual->model, v3_along(point, normal, PROBE_DEPTH),
                             v3_along(point, normal, -PROBE_DEPTH), v3_splat(0), MASK_SOLID);
    return fabsf(2 * trace.fraction - 1) * PROBE_DEPTH;
}

static bool lies_flat(const Map *map, const Visual *visual, const Decal *decal, Vec3 normal) {
    const Vec3 reaches[] = {decal->right, v3_neg(decal->right), decal->up, v3_neg(decal->up)};
    for (size_t i = 0; i < COUNT_OF(reaches); i++)
        if (distance_from(map, visual, v3_add(decal->origin, reaches[i]), normal) > PROBE_DEPTH * 0.4F)
            return false;
    return true;
}

/* The shot may have come before the tick's movement or after it: the place that fits better is taken. */
static Vec3 localise(Decal *decal, const Map *map, const Visual *visual, const Event *event) {
    Vec3 before = quat_unrotate(visual->previous_rotation, v3_sub(event->origin, visual->previous_origin));
    Vec3 after = quat_unrotate(visual->rotation, v3_sub(event->origin, visual->origin));
    Vec3 normal_before = quat_unrotate(visual->previous_rotation, event->normal);
    Vec3 normal_after = quat_unrotate(visual->rotation, event->normal);
    bool came_after = distance_from(map, visual, after, normal_after) + 0.1F <
                      distance_from(map, visual, before, normal_before);
    decal->origin = came_after ? after : before;
    return came_after ? normal_after : normal_before;
}

void decals_add(Decals *decals, const Map *map, const Snapshot *snapshot, const Event *event, ImageId image,
                Random *random) {
    const Visual world = {
        .shape = SHAPE_BRUSH, .rotation = QUAT_IDENTITY, .previous_rotation = QUAT_IDENTITY};
    Decal decal = {.image = image, .visual = event->visual};
    const Visual *visual = event->visual ? find_visual(snapshot, &decal) : &world;
    if (!visual || v3_length_squared(event->normal) == 0)
        return;
    decal.visual_size = visual->size;
    Vec3 normal = localise(&decal, map, visual, event);
    Quat turn = quat_about(normal, random_between(random, 0, 2 * PI));
    decal.right = v3_scale(quat_rotate(turn, v3_perpendicular(normal)), FULL_RADIUS);
    decal.up = v3_cross(normal, decal.right);
    while (!lies_flat(map, visual, &decal, normal) && v3_length(decal.right) > LEAST_RADIUS) {
        decal.right = v3_scale(decal.right, 0.7F);
        decal.up = v3_scale(decal.up, 0.7F);
    }
    if (decals->count == DECAL_LIMIT)
        memmove(decals->marks, decals->marks + 1, --decals->count * sizeof decal);
    decals->marks[decals->count++] = decal;
}

/* Moves the sprite from the visual's space to where that is drawn. */
static void follow(Sprite *sprite, const Visual *visual, float blend) {
    Quat rotation = quat_lerp(visual->previous_rotation, visual->rotation, blend);
    sprite->origin = v3_add(v3_lerp(visual->previous_origin, visual->origin, blend),
                            quat_rotate(rotation, sprite->origin));
    sprite->right = quat_rotate(rotation, sprite->right);
    sprite->up = quat_rotate(rotation, sprite->up);
    if (visual->is_prop)
        sprite->colour.a = visual->alpha;
}

void decals_add_sprites(Decals *decals, const Snapshot *snapshot, float blend, Sprites *sprites) {
    size_t kept = 0;
    for (size_t i = 0; i < decals->count; i++) {
        Decal decal = decals->marks[i];
        Sprite sprite = {decal.origin, decal.right, decal.up,    {1, 1, 1, 1},
                         decal.image,  BLEND_ALPHA, .lit = true, .is_decal = true};
        if (decal.visual) {
            const Visual *visual = find_visual(snapshot, &decal);
            if (!visual || v3_distance(visual->size, decal.visual_size) > 0)
                continue;
            follow(&sprite, visual, blend);
        }
        decals->marks[kept++] = decal;
        ARRAY_PUSH(*sprites, sprite);
    }
    decals->count = kept;
}
