/* The classes that Quake, GoldSrc and Quake 3 maps are made of, and what they share. */
#ifndef SCUFF_GAME_MAP_CLASSES_H
#define SCUFF_GAME_MAP_CLASSES_H

#include "game/brush.h"
#include "game/state.h"

extern const EntityClass door_classes[], button_classes[], plat_classes[], train_classes[], fixture_classes[],
    trigger_classes[], transport_classes[], relay_classes[], speaker_classes[], light_classes[];

/* Whether the map keeps this entity for another skill level or kind of game than Scuff plays. */
bool map_leaves_out(const Game *game, const EntityKeys *keys);
/* For a monster or a pickup that triggers something, a class that does so in its place; else NULL. */
const EntityClass *stand_in_for(const EntityKeys *keys);
/* Flickers and pulses the light styles that every map has. */
void lights_tick(Game *game);
/* Makes a brush entity an unseen volume that the player touches by being in it. Returns true. */
bool trigger_spawn(Game *game, Entity *self);

static inline float by_family(const Game *game, float quake, float goldsrc, float quake3) {
    return game->map->family == MAP_QUAKE ? quake : game->map->family == MAP_GOLDSRC ? goldsrc : quake3;
}

/* A spawnflag that is a different bit in each family, or 0 where there is none. */
static inline bool has_flag(const Game *game, const Entity *entity, uint32_t quake, uint32_t goldsrc,
                            uint32_t quake3) {
    return entity->spawnflags & (uint32_t)by_family(game, (float)quake, (float)goldsrc, (float)quake3);
}

/* To these games, a key of 0 is one that is not set. */
static inline float entity_nonzero(Game *game, const Entity *entity, const char *key, float otherwise) {
    float number = entity_number(game, entity, key, 0);
    return number != 0 ? number : otherwise;
}

/* Where its angles point; a yaw of -1 is up, and -2 down. */
static inline Vec3 entity_direction(const Entity *entity) {
    float yaw = entity->angles.y;
    return yaw == -1 || yaw == -2 ? v3(0, 0, yaw == -1 ? 1 : -1) : angles_axes(entity->angles).x;
}

/* Its `wait`, give or take its `random`. */
static inline float entity_varied_wait(Game *game, const Entity *entity, float otherwise) {
    float spread = entity_number(game, entity, "random", 0);
    return entity_nonzero(game, entity, "wait", otherwise) +
           (spread != 0 ? random_between(&game->random, -spread, spread) : 0);
}

static inline bool player_is_in(const Game *game, Bounds box) {
    return !game->player.noclip && bounds_overlap(player_bounds(game), box);
}

#endif
