/* Entities and their classes. A class is a table of functions; classes.c lists them all. */
#ifndef SCUFF_GAME_ENTITY_H
#define SCUFF_GAME_ENTITY_H

#include "engine/api/game.h"
#include "game/physics/body.h"
#include "lib/formats/entity_text.h"

typedef struct Entity Entity;

/* Names an entity across ticks; {0} is none. A pointer is good only until the tick or the command ends. */
typedef struct EntityRef {
    uint32_t slot, serial;
} EntityRef;

typedef struct Damage {
    float amount;
    Vec3 velocity; /* units/s that it gives to the pieces, if there are any */
} Damage;

/* Any function may be NULL. */
typedef struct EntityClass {
    ClassInfo info;
    size_t state_size;    /* of Entity.state, which starts zeroed */
    const char *material; /* its own, as a value of the `material` key; or NULL */
    /* The common keys have been read. False, with the cause reported if there is one, drops the entity. */
    bool (*spawn)(Game *game, Entity *self);
    /* Once the map's other entities exist too; for one made at the console, straight after `spawn`. */
    void (*link)(Game *game, Entity *self);
    /* ent_set changed a key; NULL is a reload of the scripts. Without it, ent_set spawns it afresh. */
    void (*changed)(Game *game, Entity *self, const char *key);
    void (*think)(Game *game, Entity *self);   /* when Entity.next_think comes */
    void (*trigger)(Game *game, Entity *self); /* something targeted it */
    void (*press)(Game *game, Entity *self);   /* the player's +use */
    /* Each tick that the player walks into it or stands on it, or is inside it if it is a trigger. */
    void (*touch)(Game *game, Entity *self);
    void (*damage)(Game *game, Entity *self, const Damage *damage);
    void (*remove)(Game *game, Entity *self); /* its body and its loops are seen to afterwards */
} EntityClass;

/* What a brush entity's model is to the things that meet it. */
typedef enum Solidity { SOLID_NOT, SOLID_WALL, SOLID_TRIGGER, SOLID_LADDER, SOLID_LIQUID } Solidity;

typedef struct Look {
    bool visible;
    RenderMode mode;
    float alpha;
    Vec3 colour;
    float scroll;
    bool alternate;
} Look;

typedef enum LoopSlot { LOOP_OWN, LOOP_SCRAPE, LOOP_ROLL, LOOP_SLOT_COUNT } LoopSlot;

#define NEVER INFINITY
#define NO_MODEL UINT32_MAX

struct Entity {
    const EntityClass *type;
    EntityRef ref;
    bool is_removed, is_watched;
    Body *body;        /* NULL unless it is solid or liquid */
    NameId name;       /* as events show it */
    SurfaceId surface; /* NO_SURFACE: each face keeps its own */
    uint32_t loops[LOOP_SLOT_COUNT];
    double last_impact_time;
    float last_impact_speed;
    uint8_t rub_ticks[2];

    EntityKeys keys;
    const char *targetname; /* "" if it has none */
    uint32_t spawnflags;
    Vec3 angles; /* the `angles` key, or `angle` as the yaw. To most brush classes it is a direction */
    float health;
    bool is_unbreakable;
    void *state;
    double next_think; /* game seconds; 0 is the next tick. NEVER at spawn, and before each think */

    /* A prop's place is its body's. For others, change these through entity_place and entity_move. */
    Vec3 origin, previous_origin;
    Quat rotation, previous_rotation;
    uint64_t moved_tick;
    uint32_t model; /* NO_MODEL unless it is a brush entity */
    Solidity solidity;
    bool is_listed_volume;
    Look look;
    Vec3 belt;          /* units/s, set through entity_set_belt */
    Vec3 ladder_normal; /* SOLID_LADDER: the way that a climber's back faces; zero goes by its shape */

    const EntityKeys *source;            /* the map's entity that it was made from, or NULL */
    Entity *next_named, *previous_named; /* a ring of those with the same targetname */
    Arena arena;                         /* holds the keys, which move when one is set */
};

/* Keys that many classes share, for ClassInfo.keys. */
extern const KeyInfo name_keys[];    /* targetname */
extern const KeyInfo target_keys[];  /* target, killtarget, delay */
extern const KeyInfo made_of_keys[]; /* surfdata, materialdata, material */
extern const KeyInfo render_keys[];  /* rendermode, renderamt, rendercolor */

/* Copies the keys, and runs the class's `spawn`. NULL if it was dropped. Follow it with entity_link. */
Entity *entity_spawn(Game *game, const EntityClass *type, const EntityKeys *keys);
void entity_link(Game *game, Entity *entity);
/* It is gone at once, though its memory lasts until entities_collect. Removing it again does nothing. */
void entity_remove(Game *game, Entity *entity);
/* Changes a key as `ent_set` does. The entity may be replaced by a new one. */
void entity_set_key(Game *game, Entity *entity, const EntityKey *key);
/* Destroys its body, if it has one, and the joints on that. */
void entity_drop_body(Game *game, Entity *entity);
/* Works out its surface again from its keys. */
void entity_find_surface(Game *game, Entity *entity);

Entity *entity_get(const Game *game, EntityRef ref); /* NULL if it is gone */
/* The next one with that targetname, oldest first; start with NULL. `after` must not have been removed. */
Entity *entity_find(const Game *game, const char *targetname, const Entity *after);
/* The next of all; start with NULL. Any may be removed on the way. */
Entity *entity_next(const Game *game, const Entity *after);

void entities_think(Game *game);
void entities_collect(Game *game);
void entities_clear(Game *game);

/* A key that is missing or empty gives `otherwise`; so does a malformed one, which is reported. Numbers are
 * held to +-1e9. */
float entity_number(Game *game, const Entity *entity, const char *key, float otherwise);
Vec3 entity_vector(Game *game, const Entity *entity, const char *key, Vec3 otherwise);
const char *entity_text(const Entity *entity, const char *key); /* "" if it is missing */
Place entity_key_place(const Entity *entity, const char *key);  /* the entity's own if it is missing */

#endif
