#include "game/resume.h"

#include "game/player/player.h"

/* These are in units. */
#define FARTHEST_MOVE 1024.0F
#define DEEPEST_DROP 512.0F

static Trace sweep_down(const Player *player, Vec3 feet, float depth, bool ducked) {
    const PlayerSize *size = &player->level->map->player;
    Vec3 half = {size->half_width, size->half_width, size->height[ducked] / 2};
    return physics_sweep_character(player->level->physics, feet, v3_sub(feet, v3(0, 0, depth)), half, ducked,
                                   (BodyId){0})
        .trace;
}

/* A source need not be sealed, so a place that is free may be outside, over nothing. */
static bool move_clear(const Player *player, Vec3 *feet, bool ducked) {
    static const Vec3 ways[] = {{0, 0, 1}, {1, 0, 0},  {-1, 0, 0}, {0, 1, 0},   {0, -1, 0},
                                {1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}, {0, 0, -1}};
    if (!sweep_down(player, *feet, 0, ducked).start_solid)
        return true;
    for (int distance = 1; (float)distance <= FARTHEST_MOVE; distance += 1 + distance / 8) {
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            Vec3 place = v3_along(*feet, ways[i], (float)distance);
            Trace fall = sweep_down(player, place, DEEPEST_DROP, ducked);
            if (!fall.start_solid && fall.fraction < 1) {
                *feet = place;
                return true;
            }
        }
    }
    return false;
}

void resume_player(Level *level, Vec3 feet, Vec3 angles, bool ducked) {
    Player *player = level_player(level);
    if (!player->noclip && !move_clear(player, &feet, ducked))
        return;
    player->move.ducked = ducked;
    player->eye_height = level->map->player.eye_height[ducked];
    player_look(player, angles);
    player_teleport(player, feet, v3(0, 0, 0));
}
