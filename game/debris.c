#include "game/debris.h"

#include "game/state.h"
#include "lib/core/report.h"

enum { FEWEST_PIECES = 4, MOST_PIECES = 14 };
#define AREA_PER_PIECE 300.0F /* square units of the broken thing's sides */
#define LONGEST_PIECE 16.0F   /* units */
#define SCATTER_SPEED 110.0F  /* units/s */
#define FADE_SECONDS 1.0F

static void fade(Game *game, Entity *self) {
    self->look.alpha -= TICK_SECONDS / FADE_SECONDS;
    self->next_think = 0;
    if (self->look.alpha <= 0)
        entity_remove(game, self);
}

const EntityClass debris_class = {.info = {.name = "debris", .keys = {made_of_keys}},
                                  .state_size = sizeof(Prop),
                                  .spawn = prop_spawn,
                                  .changed = prop_changed,
                                  .think = fade,
                                  .remove = prop_remove};

static void make_room(Game *game) {
    EntityRefs *debris = &game->debris;
    size_t kept = 0;
    for (size_t i = 0; i < debris->count; i++) {
        Entity *piece = entity_get(game, debris->items[i]);
        if (piece && debris->count - i >= DEBRIS_LIMIT)
            entity_remove(game, piece);
        else if (piece)
            debris->items[kept++] = debris->items[i];
    }
    debris->count = kept;
}

static Vec3 random_in_box(Random *random, float low, float high) {
    Vec3 point;
    point.x = random_between(random, low, high);
    point.y = random_between(random, low, high);
    point.z = random_between(random, low, high);
    return point;
}

void debris_scatter(Game *game, SurfaceId surface, Pose middle, Vec3 size, Vec3 velocity) {
    Random *random = &game->random;
    float area = size.x * size.y + size.y * size.z + size.z * size.x;
    int count = (int)clampf(area / AREA_PER_PIECE, FEWEST_PIECES, MOST_PIECES);
    float length = clampf(sqrtf(area / (float)count) * 0.7F, 1.5F, LONGEST_PIECE);
    float thickness = clampf(minf(size.x, minf(size.y, size.z)) / 4, 0.8F, maxf(length / 6, 0.8F));
    for (int i = 0; i < count; i++) {
        Vec3 offset = quat_rotate(middle.rotation, v3_mul(size, random_in_box(random, -0.4F, 0.4F)));
        Vec3 origin = v3_add(middle.origin, offset);
        if (game->map->contents(game->map, 0, origin) & MASK_SOLID)
            continue;
        make_room(game);
        Vec3 extents = v3_mul(v3(length, 0.6F * length, thickness), random_in_box(random, 0.6F, 1));
        Entity *piece =
            prop_make(game, &debris_class, game_surface(game, surface)->name, "box", extents, place_in(NULL));
        if (!piece)
            return;
        body_place(game->physics, piece->body, origin, quat_from_angles(random_in_box(random, 0, 360)));
        Vec3 outward = v3_add(v3_unit(offset), random_in_ball(random));
        body_set_motion(
            game->physics, piece->body,
            (Motion){v3_along(velocity, outward, SCATTER_SPEED / 2), v3_scale(random_in_ball(random), 12)});
        piece->next_think = game->time + random_between(random, 3, 5);
        ARRAY_PUSH(game->debris, piece->ref);
    }
}
