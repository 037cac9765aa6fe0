/* Brush entities that move by themselves. A Drive makes one move; a Shuttle takes it between two places. */
#ifndef SCUFF_GAME_MOVER_H
#define SCUFF_GAME_MOVER_H

#include "game/map_classes.h"

typedef struct Drive {
    float speed;  /* units or degrees a second */
    float damage; /* to a player in its way, at each blow */
    double next_blow;
    SoundId move_sound, stop_sound;
} Drive;

extern const KeyInfo drive_keys[];

/* The arguments are for keys that are not set. */
Drive drive_read(Game *game, const Entity *self, float speed, float damage, bool is_audible);
/* entity_move, with the sound of moving, hurting a player who is in the way. Returns what blocked it. */
Entity *drive_move(Game *game, Entity *self, Drive *drive, Vec3 origin, Quat rotation);
void drive_stop(Game *game, Entity *self, const Drive *drive);
/* GoldSrc's `skin` can make a brush entity a liquid or a ladder. */
Solidity solidity_by_skin(Game *game, const Entity *self, Solidity otherwise);
/* The axis that the spawnflags choose: X, Y or else Z; with flag 2, the other way round. */
Vec3 turning_axis(const Entity *self, uint32_t x_flag, uint32_t y_flag);

typedef enum ShuttleState { SHUTTLE_HOME, SHUTTLE_LEAVING, SHUTTLE_AWAY, SHUTTLE_RETURNING } ShuttleState;

typedef struct Shuttle {
    Drive drive;
    Vec3 home;
    Quat home_rotation;
    Vec3 direction; /* or the axis, if it turns */
    bool turns;
    float length, travelled; /* units or degrees */
    float bend;              /* if above 0, it pauses after this far, and goes on along `onward` */
    Vec3 onward;
    float wait;   /* seconds before it returns; negative is never */
    bool crushes; /* it does not turn back when blocked */
    ShuttleState state;
    double resume; /* when its pause or its wait ends */
} Shuttle;

typedef enum ShuttleNews {
    SHUTTLE_NO_NEWS,
    SHUTTLE_ARRIVED,
    SHUTTLE_CAME_HOME,
    SHUTTLE_TURNED_BACK
} ShuttleNews;

/* These two lay its path from where it is: its own length, less the `lip`; or `distance` degrees. */
void shuttle_slide(Game *game, Entity *self, Shuttle *shuttle, float lip);
void shuttle_turn(Game *game, Entity *self, Shuttle *shuttle);
/* Puts it at the far end at once, to stay until it is sent home. */
void shuttle_start_away(Game *game, Entity *self, Shuttle *shuttle);
/* Makes the far end its home, and puts it there. */
void shuttle_swap_ends(Game *game, Entity *self, Shuttle *shuttle);
/* Sending it away when it is there already starts its wait afresh. */
void shuttle_send(Game *game, Entity *self, Shuttle *shuttle, bool away);
/* From the class's `think`, which it schedules. */
ShuttleNews shuttle_think(Game *game, Entity *self, Shuttle *shuttle);

static inline bool shuttle_is_out(const Shuttle *shuttle) {
    return shuttle->state == SHUTTLE_LEAVING || shuttle->state == SHUTTLE_AWAY;
}

/* How long the model is along a direction. */
static inline float model_extent(const Game *game, const Entity *self, Vec3 direction) {
    return v3_dot(v3_abs(direction), bounds_size(game->map->models[self->model].bounds));
}

#endif
