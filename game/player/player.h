/* The player in the world: what the movement stands on, climbs, swims in, pushes and is pushed by. */
#ifndef SCUFF_GAME_PLAYER_PLAYER_H
#define SCUFF_GAME_PLAYER_PLAYER_H

#include "game/player/state.h"

/* NULL unless the entity is the player. */
Player *player_of(const Entity *entity);

static inline Player *level_player(const Level *level) {
    return level->player->state;
}

/* The first makes the player's entity, before the map's own. Once those exist, the second puts it at the
 * start. */
void player_spawn(Level *level, bool noclip);
void player_start(Player *player);
/* The first comes before the physics steps, and the second after it. */
void player_tick(Player *player, const UserCommand *command);
void player_follow_props(Player *player, ContactReports impacts);
/* Works out afresh what the player stands on and is in. */
void player_survey(Player *player);
/* Takes up a new surface table, in which `new_ids` has the ID for each old one, or NO_SURFACE. */
void player_renumber(Player *player, const SurfaceId *new_ids);

/* Puts the feet there, or at the nearest free place, with that velocity. The view does not glide. */
void player_teleport(Player *player, Vec3 feet, Vec3 velocity);
void player_look(Player *player, Vec3 angles);
/* Sends the player flying, as a jump pad does. */
void player_launch(Player *player, Vec3 velocity);
/* A negative amount heals. With no health left, the player respawns at the end of the tick's move. */
void player_hurt(Player *player, float amount);

/* Carries or pushes the player along with a model that is about to move. False if there is no room. */
bool player_make_way(Player *player, const Entity *mover, Pose to);

#endif
