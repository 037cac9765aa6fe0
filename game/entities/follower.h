/* `movewith`, the key by which Spirit of Half-Life fixes one brush entity to another. */
#ifndef SCUFF_GAME_ENTITIES_FOLLOWER_H
#define SCUFF_GAME_ENTITIES_FOLLOWER_H

#include "game/core/entity.h"

/* A class that can follow begins its state with this. */
typedef struct Follower {
    EntityRef leader;
    Vec3 offset;   /* in the leader's space */
    Quat turn;     /* likewise */
    SoundId noise; /* a loop that it plays as it goes */
} Follower;

extern const KeyInfo follower_keys[];

/* Fixes it where it is now, to where the map put the leader. */
void follower_attach(Level *level, Entity *self, const Entity *leader, Quat turn);
/* These serve as a class's `link` and `think`. */
void follower_link(Level *level, Entity *self);
void follower_think(Level *level, Entity *self);
/* The same `link` for one that has no brushes, and keeps its own rotation. It takes `parentname` too. */
void follower_link_parent(Level *level, Entity *self);
/* Whether a key says where it is, or what shape it has. NULL is allowed. */
bool follower_is_placed_by(const char *key);

#endif
