#include "game/props/debris.h"

#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/props/prop.h"
#include "lib/core/report.h"

enum { FEWEST_PIECES = 4, MOST_PIECES = 14 };
#define AREA_PER_PIECE 300.0F /* square units of the broken thing's sides */
#define LONGEST_PIECE 16.0F   /* units */
#define SCATTER_SPEED 110.0F  /* units/s */
#define FADE_SECONDS 1.0F

static void fade(Level *level, Entity *self) {
    self->render.alpha -= TICK_SECONDS / FADE_SECONDS;
    self->next_think = 0;
    if (self->render.alpha <= 0)
        entity_remove(level, self);
}

const EntityClass debris_class = {
    .info = {.name = "debris", .keys = {made_of_keys}}, PROP_CLASS, .spawn = prop_spawn, .think = fade};

/* The pieces that have been made, oldest first. Some may be gone. */
typedef struct DebrisList {
    EntityRef pieces[DEBRIS_LIMIT];
    size_t count;
} DebrisList;

static void make_room(Level *level, DebrisList *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        Entity *piece = entity_get(level, list->pieces[i]);
        if (piece && list->count - i >= DEBRIS_LIMIT)
            entity_remove(level, piece);
        else if (piece)
            list->pieces[kept++] = list->pieces[i];
    }
    list->count = kept;
}

static Vec3 random_in_box(Random *random, float low, float high) {
    Vec3 point;
    point.x = random_between(random, low, high);
    point.y = random_between(random, low, high);
    point.z = random_between(random, low, high);
    return point;
}

void debris_scatter(Level *level, SurfaceId surface, Pose middle, Vec3 size, Vec3 velocity) {
    DebrisList *list = level_shared_state(level, &debris_class, sizeof *list);
    Random *random = &level->random;
    float area = size.x * size.y + size.y * size.z + size.z * size.x;
    int count = (int)clampf(area / AREA_PER_PIECE, FEWEST_PIECES, MOST_PIECES);
    float length = clampf(sqrtf(area / (float)count) * 0.7F, 1.5F, LONGEST_PIECE);
    float thickness = clampf(minf(size.x, minf(size.y, size.z)) / 4, 0.8F, maxf(length / 6, 0.8F));
    for (int i = 0; i < count; i++) {
        Vec3 offset = quat_rotate(middle.rotation, v3_mul(size, random_in_box(random, -0.4F, 0.4F)));
        Vec3 origin = v3_add(middle.origin, offset);
        if (level->map->contents(level->map, 0, origin) & MASK_SOLID)
            continue;
        make_room(level, list);
        Vec3 extents = v3_mul(v3(length, 0.6F * length, thickness), random_in_box(random, 0.6F, 1));
        Entity *piece = prop_make(level, &debris_class, level_surface(level, surface)->name, "box", extents,
                                  place_in(NULL));
        if (!piece)
            return;
        physics_place(level->physics, piece->body,
                      (Pose){origin, quat_from_angles(random_in_box(random, 0, 360))});
        Vec3 outward = v3_add(v3_unit(offset), random_in_ball(random));
        physics_set_motion(
            level->physics, piece->body,
            (Motion){v3_along(velocity, outward, SCATTER_SPEED / 2), v3_scale(random_in_ball(random), 12)});
        piece->next_think = level->time + random_between(random, 3, 5);
        list->pieces[list->count++] = piece->ref;
    }
}
