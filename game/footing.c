#include "game/footing.h"

#include "game/brush.h"
#include "game/hands.h"
#include "game/state.h"

#define UNDER_THE_SOLE 3.0F /* units */
#define UNDER_A_CLIP 256.0F /* units down to a floor that a clip brush may be standing in for */
#define ARM_REACH 3.0F      /* units from the player's box to a climbable face */
#define KNEE_HEIGHT 16.0F

static Sweep probe_down(Game *game, float half_width, float depth, uint32_t mask) {
    Vec3 from = v3_add(game->player.move.feet, v3(0, 0, 1));
    return physics_sweep(game->physics, from, v3_sub(from, v3(0, 0, depth + 1)),
                         v3(half_width, half_width, half_width > 0 ? 0.25F : 0), mask,
                         hands_carried_body(game));
}

static bool says_what_it_is(const Game *game, const Trace *trace) {
    return trace->texture != NO_TEXTURE && game->surfaces->bindings[trace->texture].kind != BOUND_BY_DEFAULT;
}

/* Clip hulls have no faces, so the face is looked for: under the middle of the feet, else under their edge,
 * else, on a clip brush, wherever the visible floor is. */
static SurfaceId surface_underfoot(Game *game, const Sweep *ground) {
    const Entity *entity = ground->hit.owner;
    bool is_clip = ground->trace.contents & CONTENTS_PLAYER_CLIP;
    if (ground->hit.body->kind != BODY_MODEL || entity->surface != NO_SURFACE ||
        (is_clip && says_what_it_is(game, &ground->trace)))
        return ground->hit.surface;
    float half_width = game->map->player.half_width - 0.1F;
    const float probes[][2] = {
        {0, UNDER_THE_SOLE}, {half_width, UNDER_THE_SOLE}, {0, UNDER_A_CLIP}, {half_width, UNDER_A_CLIP}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        Sweep found = probe_down(game, probes[i][0], probes[i][1], MASK_SOLID);
        if (found.hit.body && !found.trace.all_solid)
            return found.hit.surface;
    }
    return DEFAULT_SURFACE;
}

void footing_find_ground(Game *game) {
    Player *player = &game->player;
    const Sweep *ground = &player->move.ground;
    bool stands = player->move.on_ground;
    player->ground = stands ? ((const Entity *)ground->hit.owner)->ref : (EntityRef){0};
    player->ground_surface = stands ? surface_underfoot(game, ground) : NO_SURFACE;
}

void footing_find_liquid(Game *game) {
    Player *player = &game->player;
    Vec3 feet = player->move.feet;
    float waist = game->map->player.height[player->move.ducked] / 2;
    Liquid at_eye = {0};
    physics_liquid_at(game->physics, v3_add(feet, v3(0, 0, player->eye_height)), &at_eye);
    player->eye_liquid = at_eye.contents;
    player->water = WATER_NONE;
    if (!physics_liquid_at(game->physics, v3_add(feet, v3(0, 0, 1)), &player->liquid))
        return;
    float depth = player->liquid.level - feet.z;
    player->water = at_eye.contents               ? WATER_EYES
                    : depth > waist               ? WATER_WAIST
                    : depth >= KNEE_HEIGHT - 0.1F ? WATER_KNEES
                                                  : WATER_FEET;
}

/* The side of a ladder volume that faces the player. From inside it, the broad side that is nearer. */
static Vec3 ladder_side(const Game *game, const Entity *ladder, Trace *trace) {
    Bounds bounds = entity_bounds(game, ladder);
    Vec3 middle = bounds_centre(bounds), size = bounds_size(bounds),
         from = bounds_centre(player_bounds(game));
    from.z = middle.z = clampf(from.z, bounds.min.z + 1, bounds.max.z - 1);
    *trace = game->map->trace(game->map, ladder->model, v3_sub(from, ladder->origin),
                              v3_sub(middle, ladder->origin), v3(0, 0, 0), MASK_ANY);
    if (v3_length_squared(ladder->ladder_normal) > 0)
        return ladder->ladder_normal;
    if (trace->fraction < 1 && !trace->start_solid && fabsf(trace->normal.z) < STEEPEST_FLOOR)
        return trace->normal;
    Vec3 away = v3_sub(from, middle);
    return size.x < size.y ? v3(copysignf(1, away.x), 0, 0) : v3(0, copysignf(1, away.y), 0);
}

/* A ladder volume is invisible, so without a key it sounds like its own texture, if a rule names that, or
 * like a climbable face behind it. */
static SurfaceId ladder_surface(Game *game, const Entity *ladder, const Trace *on_ladder, Vec3 normal) {
    if (ladder->surface != NO_SURFACE)
        return ladder->surface;
    if (says_what_it_is(game, on_ladder))
        return surface_of_texture(game->surfaces, on_ladder->texture);
    Vec3 from = bounds_centre(player_bounds(game));
    Sweep wall =
        physics_sweep_models(game->physics, from, v3_along(from, normal, -2 * game->map->player.half_width));
    return wall.hit.body && game_surface(game, wall.hit.surface)->climbable != 0
               ? wall.hit.surface
               : game->surfaces->table->ladder;
}

static Vec3 find_climbable_face(Game *game, Vec3 direction) {
    Bounds box = player_bounds(game);
    Vec3 from = bounds_centre(box), half = v3_sub(v3_scale(bounds_size(box), 0.5F), v3_splat(0.25F));
    Sweep wall = physics_sweep(game->physics, from, v3_along(from, direction, ARM_REACH), half, MASK_PLAYER,
                               hands_carried_body(game));
    if (!wall.hit.body || wall.trace.all_solid || fabsf(wall.trace.normal.z) >= STEEPEST_FLOOR ||
        game_surface(game, wall.hit.surface)->climbable == 0)
        return v3(0, 0, 0);
    game->player.ladder_surface = wall.hit.surface;
    return wall.trace.normal;
}

Vec3 footing_find_ladder(Game *game, const UserCommand *command, bool *goes_on) {
    Player *player = &game->player;
    Bounds reach = bounds_grown(player_bounds(game), 0.5F);
    for (size_t i = 0; i < game->entities.volumes.count; i++) {
        const Entity *ladder = game->entities.volumes.items[i];
        if (ladder->is_removed || ladder->solidity != SOLID_LADDER || !entity_overlaps(game, ladder, reach))
            continue;
        Trace trace;
        Vec3 normal = ladder_side(game, ladder, &trace);
        player->ladder_surface = ladder_surface(game, ladder, &trace, normal);
        *goes_on = entity_overlaps(game, ladder, bounds_moved(reach, v3(0, 0, bounds_size(reach).z)));
        return normal;
    }
    /* A face is taken hold of by moving towards it, and then held until the player leaves it. */
    Axes view = angles_axes(v3(0, player->angles.y, 0));
    Vec3 towards = player->move.climbed && v3_length_squared(player->wall_normal) > 0
                       ? v3_neg(player->wall_normal)
                       : v3_unit(v3_along(v3_scale(view.x, command->forward), view.y, -command->right));
    player->wall_normal = v3_length_squared(towards) > 0 ? find_climbable_face(game, towards) : towards;
    return player->wall_normal;
}
