/* The player in the world: what the movement stands on, climbs, swims in, pushes and is pushed by. */
#ifndef SCUFF_GAME_PLAYER_H
#define SCUFF_GAME_PLAYER_H

#include "game/entity.h"
#include "game/player_move.h"

#define PLAYER_MASS 85.0F /* kg */
#define PLAYER_HEALTH 100.0F

typedef struct Hands {
    EntityRef carried;
    Quat grip;      /* its rotation, less the player's yaw */
    float distance; /* units from the eye */
    int ticks_snagged;
    uint32_t buttons;  /* of the last tick */
    bool attack_spent; /* this press threw something, so it does not fire too */
    double next_shot;
    SoundId fire_sound;
} Hands;

typedef struct Stride {
    float travelled; /* units since the last step */
    Foot last_foot;
    bool was_climbing;
} Stride;

typedef struct Player {
    Entity *entity;
    MoveState move;
    Vec3 angles;
    Vec3 eye, previous_eye;
    float eye_height;
    Vec3 velocity_before; /* this tick's move */
    bool noclip;

    EntityRef ground;
    SurfaceId ground_surface; /* NO_SURFACE in the air */
    SurfaceId ladder_surface;
    Vec3 wall_normal; /* of the climbable face that is held, or zero */
    WaterLevel water;
    Liquid liquid;
    uint32_t eye_liquid; /* contents, or 0 */
    double next_burn;
    EntityRef exempt[2]; /* props that pass through the player's box: the one stood on, and the one carried */

    /* An entity's `touch` may set these. They count for the next tick, and are then put back. */
    Vec3 drift;           /* units/s added to the player's own */
    float friction_scale; /* 1 */
    /* This one stays until the player respawns. */
    float gravity_scale;

    Hands hands;
    Stride stride;
} Player;

static inline Vec3 player_view_direction(const Player *player) {
    return angles_axes(player->angles).x;
}

/* Makes the player's entity, before the map's own; and once those exist, puts it at the start. */
void player_spawn(Game *game);
void player_start(Game *game);
/* Before the physics steps, and after it. */
void player_tick(Game *game, const UserCommand *command);
void player_follow_props(Game *game);
/* Works out afresh what the player stands on and is in, as after a reload. */
void player_survey(Game *game);

/* Puts the feet there, or at the nearest free place, with that velocity. The view does not glide. */
void player_teleport(Game *game, Vec3 feet, Vec3 velocity);
void player_look(Game *game, Vec3 angles);
/* Sends the player flying, as a jump pad does. */
void player_launch(Game *game, Vec3 velocity);
/* A negative amount heals. With no health left, the player respawns at the end of the tick's move. */
void player_hurt(Game *game, float amount);
Bounds player_bounds(const Game *game);
/* For entity_move: carries or pushes the player along with a model. False if there is no room. */
bool player_make_way(Game *game, const Entity *mover, Vec3 origin, Quat rotation);

#endif
