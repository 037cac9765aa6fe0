/* Entities and their classes, and the questions that can be asked of them. spawn.h makes and removes them. */
#ifndef SCUFF_GAME_CORE_ENTITY_H
#define SCUFF_GAME_CORE_ENTITY_H

#include "engine/api/game.h"
#include "game/binding/propdata.h"
#include "lib/core/memory.h"
#include "lib/core/name_map.h"
#include "lib/formats/entity_text.h"
#include "lib/formats/output_text.h"
#include "lib/physics/physics.h"

typedef struct Level Level;
typedef struct Entity Entity;
typedef struct ModType ModType;

/* Names an entity across ticks; {0} is none. A pointer is good only until the tick or the command ends.
 * The physics and the contact sounds know an entity by this too. No generation is used twice in a map. */
typedef OwnerId EntityRef;

typedef enum DamageKind { DAMAGE_OTHER, DAMAGE_BULLET, DAMAGE_BLAST } DamageKind;

typedef struct Damage {
    float amount;
    Vec3 velocity;    /* units/s that it gives to the pieces, if there are any */
    Entity *attacker; /* NULL if it is gone */
    DamageKind kind;
} Damage;

/* What a Trigger asks of something that is on or off. Only GoldSrc's `triggerstate` asks for one of them. */
typedef enum UseType { USE_TOGGLE, USE_OFF, USE_ON } UseType;

/* A message to an entity. */
typedef struct Input {
    const char *name;
    const char *parameter; /* "" if there is none */
    Entity *activator;     /* It began the chain of events. NULL if nothing did, or if it is gone. */
    Place place;           /* where it was asked for, for reporting a bad parameter */
    Entity *caller;        /* It sent the message. NULL for the console, or if it is gone. */
    UseType use;
    EntityRef sender; /* the caller, even if it is gone */
} Input;

typedef void InputHandler(Level *level, Entity *self, const Input *input);

typedef struct InputDef {
    const char *name;      /* NULL ends a list. */
    const char *parameter; /* what it takes, as in "SURFACE", or "[SURFACE]" if it need not; or NULL */
    InputHandler *run;
    const char *help;
} InputDef;

typedef struct OutputDef {
    const char *name;  /* NULL ends a list. */
    const char *value; /* what the number that it carries is, as in "SPEED"; or NULL */
    const char *help;
} OutputDef;

/* What the inspector and the link view show of an entity's state. */
typedef struct EntityStatus {
    char text[64];  /* It is also a label in the world, so it is short: "42 of 60 kg". */
    float range;    /* the units within which it senses things, or 0 */
    bool is_off;    /* disabled or locked */
    bool is_active; /* pressed, touched, or has just heard something */
} EntityStatus;

enum { CLASS_PORT_LISTS = 4 };

/* Any function may be NULL. */
typedef struct EntityClass {
    ClassInfo info;
    /* Classes that have the same state, or play the same part, name the same base. See entity_is_a. */
    const struct EntityClass *base;
    size_t state_size;    /* of Entity.state, which starts zeroed */
    const char *material; /* its own, as a value of the `material` key; or NULL */
    bool is_solid;        /* It makes a body even without brushes, so the limit on crowding applies. */
    bool may_be_model;    /* It is a brush class whose `model` may name a file instead. */
    const ModType *mod;   /* It is NULL unless a mod added the class. */
    /* An entity that lacks one of these keys is given it, with its default. It may be NULL. */
    const KeyInfo *default_keys;
    /* Those that it has besides the common ones. Classes may share lists. Unused ones are NULL. */
    const InputDef *inputs[CLASS_PORT_LISTS];
    const OutputDef *outputs[CLASS_PORT_LISTS];
    InputHandler *trigger; /* what it does on the common input Trigger, which `target` sends */

    /* The common keys have been read. False, with the cause reported if there is one, drops the entity. */
    bool (*spawn)(Level *level, Entity *self);
    /* Called once the map's other entities exist too; for one made at the console, straight after `spawn`. */
    void (*link)(Level *level, Entity *self);
    /* ent_set changed a key; NULL is a reload of the scripts. Without this, ent_set spawns it afresh. */
    void (*changed)(Level *level, Entity *self, const char *key);
    void (*think)(Level *level, Entity *self); /* Called when Entity.next_think comes. */
    void (*press)(Level *level, Entity *self, Entity *user);
    /* Called each tick that the other walks into it or stands on it, or is inside it if it is a trigger. */
    void (*touch)(Level *level, Entity *self, Entity *other);
    void (*damage)(Level *level, Entity *self, const Damage *damage);
    void (*remove)(Level *level, Entity *self); /* Its body and its loops are seen to afterwards. */
    /* Called as its memory is about to go. No other work is under way then, so it may make and remove others.
     */
    void (*release)(Level *level, Entity *self);
    bool (*is_on)(const Level *level, const Entity *self); /* With this, it can be another's `master`. */
    void (*status)(const Level *level, const Entity *self, EntityStatus *status); /* It starts zeroed. */
} EntityClass;

typedef enum TargetKind {
    TARGET_NONE,
    TARGET_NAME,
    TARGET_PATTERN,
    TARGET_SELF,
    TARGET_ACTIVATOR,
    TARGET_PLAYER,
    TARGET_PICKER, /* what is under the crosshair */
    TARGET_ONE     /* one that has been chosen already */
} TargetKind;

/* Who a key names. targetnames.h makes and reads it. */
typedef struct Target {
    TargetKind kind;
    NameId text;             /* as it was written */
    uint32_t name, pattern;  /* These are indices in the NameTable. */
    const EntityClass *type; /* the class of that name, or NULL */
    EntityRef one;
} Target;

/* One output key, or a key such as `target`. outputs.h makes and fires them. */
typedef struct Connection {
    const OutputDef *output;
    Target target;
    NameId input, parameter;
    float delay; /* seconds */
    int times;   /* that it has left, or OUTPUT_ALWAYS */
    Place place;
} Connection;

/* What a brush entity's model is to the things that meet it. */
typedef enum Solidity { SOLID_NOT, SOLID_WALL, SOLID_TRIGGER, SOLID_LADDER, SOLID_LIQUID } Solidity;

typedef struct RenderStyle {
    bool visible;
    RenderMode mode;
    float alpha;
    Vec3 colour;
    float scroll;
    bool alternate;
    Vec3 shift; /* units by which it is drawn away from where it is */
} RenderStyle;

typedef struct BoundMesh BoundMesh;

/* The model file that an entity shows. models.h fills it in. */
typedef struct EntityMesh {
    const BoundMesh *bound; /* NULL if it has none, or if the file cannot be loaded */
    float scale;
    bool is_given; /* No key names it: it is a shard. */
} EntityMesh;

#define NEVER INFINITY
#define NO_MODEL UINT32_MAX

struct Entity {
    const EntityClass *type;
    EntityRef ref;
    bool is_removed, is_watched;
    BodyId body;       /* NO_BODY unless it is solid or liquid */
    NameId name;       /* as events show it */
    SurfaceId surface; /* With NO_SURFACE, each face or material keeps its own. */

    EntityKeys keys;
    const char *targetname; /* "" if it has none */
    uint32_t spawnflags;
    Vec3 angles; /* the `angles` key, or `angle` as the yaw. To most brush classes it is a direction. */
    float health;
    bool is_unbreakable;
    PropData propdata;
    ARRAY(Connection) connections;
    Target master;
    uint32_t waiting_count, holding_count; /* of its messages that are yet to arrive; see Message.holds */
    void *state;
    double next_think; /* game seconds; 0 is the next tick. It is NEVER at spawn, and before each think. */

    /* If the physics moves its body, that has its true place. Otherwise change these through brush.h. */
    Vec3 origin, previous_origin;
    Quat rotation, previous_rotation;
    uint64_t moved_tick;
    uint32_t model; /* NO_MODEL unless it is a brush entity */
    EntityMesh mesh;
    Solidity solidity;
    bool is_listed_volume;
    RenderStyle render;
    Vec3 belt;          /* units/s, set through entity_set_belt */
    Vec3 ladder_normal; /* For SOLID_LADDER, the side that is climbed; with zero, its shape decides. */

    const EntityKeys *source;            /* the map's entity that it was made from, or NULL */
    Entity *next_named, *previous_named; /* a ring of those with the same targetname */
    uint32_t name_index;                 /* in the NameTable, while it is in a ring */
    Arena arena;                         /* It holds the keys, which move when one is set. */
};

typedef ARRAY(Entity *) Entities;

typedef struct EntityTable {
    Entities slots; /* NULL where one is free */
    ARRAY(uint32_t) free_slots;
    Entities removed;
    Entities thinkers; /* those whose class can think */
    /* Each that entity_set_solidity has ever made a trigger or a ladder, so check its solidity before use. */
    Entities volumes;
    uint32_t last_generation;
} EntityTable;

static inline bool entity_is_a(const Entity *entity, const EntityClass *type) {
    return entity->type == type || entity->type->base == type;
}

static inline EntityStatus entity_status(const Level *level, const Entity *entity) {
    EntityStatus status = {0};
    if (entity->type->status)
        entity->type->status(level, entity, &status);
    return status;
}

/* {0} for NULL. */
static inline EntityRef entity_ref(const Entity *entity) {
    return entity ? entity->ref : (EntityRef){0};
}

Entity *entity_get(const Level *level, EntityRef ref); /* NULL if it is gone */
/* The entity that a report or a query of this tick names. It may have been removed since. */
Entity *entity_at(const Level *level, OwnerId owner);
Entity *entity_of_body(const Level *level, BodyId body);
/* The next one with that targetname, oldest first; start with NULL. `after` must not have been removed. */
Entity *entity_find(const Level *level, const char *targetname, const Entity *after);
/* The next of all; start with NULL. Any may be removed on the way. */
Entity *entity_next(const Level *level, const Entity *after);

/* Whether it moved by itself, as a door does, in the last tick. */
bool entity_has_moved(const Level *level, const Entity *entity);
/* For one that has moved: the degrees/s at which it turned. */
Vec3 entity_spin(const Entity *entity);
/* Where it is in the world: around its model or body, or just its origin. */
Bounds entity_bounds(const Level *level, const Entity *entity);
/* For one that has a mesh. They are scaled, and about the model's own origin. */
Bounds entity_mesh_bounds(const Entity *entity);
/* Whether an upright box is in any of its model's solids, whatever their contents. */
bool entity_overlaps(const Level *level, const Entity *entity, Bounds box);
/* Its own surface, else that of most of its faces. */
SurfaceId entity_main_surface(const Level *level, const Entity *entity);

#endif
