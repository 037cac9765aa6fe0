/* All that is known of the player. It is the state of the player's entity. */
#ifndef SCUFF_GAME_PLAYER_STATE_H
#define SCUFF_GAME_PLAYER_STATE_H

#include "game/core/level.h"
#include "game/player/move.h"

#define PLAYER_MASS 85.0F /* kg */
#define PLAYER_HEALTH 100.0F

/* This many kg units/s^2 are enough to start about twice the player's mass moving. */
#define HAND_FORCE (1.6F * PLAYER_MASS * 800)

/* What a held prop may be knocked against. */
typedef struct HandSwing {
    Vec3 velocity;     /* units/s at which the view has lately swung it */
    OwnerId struck[2]; /* It has just hit these, and does not drum on them. */
    bool is_gentle;    /* It hits nothing at all. */
} HandSwing;

/* How the carried prop is held. */
typedef struct Hold {
    Quat grip;      /* its rotation, less the player's yaw */
    float distance; /* units from the eye */
    /* These are as the last tick left them: the eye, the way from there to the prop's place, and its turn. */
    Vec3 eye, arm;
    Quat rotation;
    bool was_on_ground;
    int ticks_free; /* since anything hindered it */
    float lag;      /* units by which the view is above the eye */
    float sink;     /* units by which it is held lower than usual */
    HandSwing swing;
    float firmness; /* as in View */
    int ticks_snagged;
    int ticks_turning; /* since +rotate was pressed */
    float turned;      /* degrees in that time */
} Hold;

/* A prop that is being set down. */
typedef struct Lowering {
    EntityRef prop;
    Vec3 ground_velocity; /* of what it is set on */
    Vec3 last_velocity;
    float lowest; /* the height that the hands reach down to */
    bool has_landed;
    int ticks, ticks_still;
} Lowering;

typedef struct Hands {
    EntityRef carried;
    EntityRef released; /* It was carried, and has not yet come clear of the player. */
    Hold hold;
    Lowering lowering;
    float lent_speed;  /* units/s upward that the player has given to props since leaving the ground */
    uint32_t buttons;  /* of the last tick */
    bool attack_spent; /* This press threw something, so it does not fire too. */
    double next_shot;
    SoundId fire_sound;
    EntityRef pulled, pushed; /* pushables: the one that +use holds, and the last that was walked into */
    uint64_t pushed_tick;
} Hands;

/* While the player stands on a prop, this body has the player's mass, and the feet go where it goes. */
typedef struct Sole {
    BodyId body;
    Vec3 before_step; /* its position */
    bool pushes_off;  /* The player has jumped in this tick. */
} Sole;

/* A train's controls. Its `touch` offers them for the next tick, and acts on what the player did in this one.
 */
typedef struct Controls {
    bool is_offered, is_held, is_just_taken;
    int notches; /* by which the throttle was moved: -1, 0 or 1 */
    int lever;   /* the same for the keys that are down */
    bool was_use_down;
    bool is_use_spent; /* This press took the controls or let go of them, so the hands do not see it. */
} Controls;

typedef struct Stride {
    float travelled; /* units since the last step */
    Foot last_foot;
    bool was_climbing;
} Stride;

typedef struct Player {
    Level *level;
    Entity *entity;
    MoveState move;
    Vec3 angles;
    Vec3 eye, previous_eye;
    float eye_height;
    Vec3 velocity_before; /* before this tick's move */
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
    float friction_scale; /* 1 is the ground's own grip. */
    /* This one stays until the player respawns. */
    float gravity_scale;

    Sole sole;
    float burden; /* kg units/s^2 that the hands bore in the last tick, while the player stood */
    Hands hands;
    Controls controls;
    Stride stride;
} Player;

static inline Vec3 player_view_direction(const Player *player) {
    return angles_axes(player->angles).x;
}

static inline Bounds player_bounds(const Player *player) {
    const PlayerSize *size = &player->level->map->player;
    const MoveState *move = &player->move;
    return (Bounds){v3_sub(move->feet, v3(size->half_width, size->half_width, 0)),
                    v3_add(move->feet, v3(size->half_width, size->half_width, size->height[move->ducked]))};
}

/* What is carried, or has been and still passes through the player. */
static inline EntityRef player_load(const Player *player) {
    const Hands *hands = &player->hands;
    return entity_get(player->level, hands->carried) ? hands->carried : hands->released;
}

/* NO_BODY with empty hands. */
static inline BodyId player_carried_body(const Player *player) {
    const Entity *carried = entity_get(player->level, player_load(player));
    return carried ? carried->body : NO_BODY;
}

/* NULL in the air. */
static inline Entity *player_ground(const Player *player) {
    return entity_get(player->level, player->ground);
}

#endif
