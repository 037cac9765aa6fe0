/* A game.so that adds entity classes to the bundled game, where game.h would replace it. It exports one
 * function, which returns the classes. docs/entity-classes.md walks through one.
 *
 * Lengths are in units (inches), masses in kg, angles in degrees, and Z is up. */
#ifndef SCUFF_API_CLASSES_H
#define SCUFF_API_CLASSES_H

#include "../../lib/core/tick.h"
#include "game.h"

/* Names an entity; 0 is none. It may be kept: once the entity is gone, it names nothing. */
typedef uint64_t ModEntity;

typedef struct ModImport ModImport;

/* What each callback is given, and hands back to the game's functions. It lasts until the callback returns,
 * and so does all else that the callback is given or that those functions return. */
typedef struct ModSelf {
    const ModImport *game;
    ModEntity entity;
    void *state; /* This has ModClass.state_size bytes, which start zeroed. */
    void *host;  /* This is the game's own. */
} ModSelf;

typedef struct ModBody {
    Vec3 position; /* This is a prop's centre of mass, and the middle of anything else. */
    Quat rotation;
    Vec3 velocity, angular_velocity; /* These are units a second, and degrees a second about each axis. */
    Bounds bounds;
    float mass;          /* It is 0 for what no force moves. A part of a prop gives the whole body's. */
    const char *surface; /* It is mostly made of this. */
    bool is_asleep, is_player;
} ModBody;

/* So much of a prop as is of one surface: a shape, a brush, or a material of a model. */
typedef struct ModPart {
    const char *surface;
    float mass;
    Vec3 position; /* This is its centre of mass, in the world. */
} ModPart;

/* What a trace met, or what an entity struck or was struck by. */
typedef struct ModHit {
    ModEntity entity;   /* The map's own brushes are one entity, of the class `world`. */
    Vec3 point, normal; /* The normal points out of that entity. */
    const char *surface;
    float speed; /* An impact had this many units a second. */
} ModHit;

/* An input, as it arrives. */
typedef struct ModMessage {
    const char *parameter;       /* It is "" if there is none. */
    float number;                /* This is the parameter, if the input `takes_number`. */
    ModEntity activator, caller; /* The first began the chain of events, and the second sent this. */
    /* A Trigger that asks for neither, as most do, asks for a toggle. */
    bool asks_on, asks_off;
} ModMessage;

/* What the inspector and the link view show of an entity. */
typedef struct ModStatus {
    char text[64];
    float range; /* It is drawn as a ring of this radius. */
    bool is_off, is_active;
} ModStatus;

/* The game's functions. A mistake in a call is reported, and the call then does nothing. */
struct ModImport {
    /* These read one of the entity's own keys, or else the default that its class gives. */
    const char *(*text)(ModSelf *self, const char *key);
    float (*number)(ModSelf *self, const char *key);
    Vec3 (*vector)(ModSelf *self, const char *key);
    bool (*has_flag)(ModSelf *self, uint32_t flag);
    /* Reads any key of any entity, `classname` too. It gives "" if there is none. */
    const char *(*key_of)(ModSelf *self, ModEntity entity, const char *key);

    /* Takes a name as an output does: a targetname, a pattern with *, a class, or `!player`. */
    const ModEntity *(*find)(ModSelf *self, const char *name, size_t *count);
    /* Finds the props, the solid entities and the player whose bounds are within the radius. The caller is
     * left out, and a prop of several entities is there once. */
    const ModEntity *(*find_within)(ModSelf *self, Vec3 centre, float radius, size_t *count);
    /* Returns NULL if the entity is gone. */
    const ModBody *(*body)(ModSelf *self, ModEntity entity);
    /* Lists the parts of a prop's whole body. Other entities have none. */
    const ModPart *(*parts)(ModSelf *self, ModEntity entity, size_t *count);
    /* Returns the first thing on the line, or NULL. It passes through the caller and the player. */
    const ModHit *(*trace)(ModSelf *self, Vec3 from, Vec3 to);
    /* Returns the kg that bore on the caller in the last tick, if it is solid and is no prop. */
    float (*load)(ModSelf *self);

    /* Surfaces go by name, which a reload does not change. Each is based on itself too. */
    bool (*is_based_on)(ModSelf *self, const char *surface, const char *base);
    /* These read a key of a surface, its own or inherited: one of Scuff's, or one that you made up. The first
     * gives "" if there is none. */
    const char *(*surface_text)(ModSelf *self, const char *surface, const char *key);
    float (*surface_number)(ModSelf *self, const char *surface, const char *key, float otherwise);

    /* Gives a prop or the player a blow, of kg times units a second. It wakes a prop. */
    void (*push)(ModSelf *self, ModEntity entity, Vec3 impulse, Vec3 point);
    /* Presses on one for a tick, with kg times units a second squared; so call it in each `think`. A prop
     * can settle and sleep under a steady force, and wakes when that changes or ends. */
    void (*force)(ModSelf *self, ModEntity entity, Vec3 force, Vec3 point);
    /* Makes an entity. `keys` is NULL, or names and values by turns and then NULL. Returns 0 if it fails. */
    ModEntity (*create)(ModSelf *self, const char *classname, Vec3 origin, const char *const *keys);
    void (*remove)(ModSelf *self, ModEntity entity);

    /* Fires one of the caller's outputs. The value counts if the output lists a parameter. */
    void (*fire)(ModSelf *self, const char *output, ModEntity activator, float value);
    /* Sends an input, which arrives after the callback has returned. The parameter may be NULL. */
    void (*send)(ModSelf *self, ModEntity entity, const char *input, const char *parameter);
    /* These take a soundDef or a file. An entity has one loop, which "" stops. */
    void (*play)(ModSelf *self, const char *sound);
    void (*loop)(ModSelf *self, const char *sound);
    /* The first shows text to the player. The second warns the mapper, at the entity's line of the map. */
    void (*message)(ModSelf *self, const char *text);
    void (*warn)(ModSelf *self, const char *text);

    double (*time)(ModSelf *self);                         /* Returns the seconds since the map started. */
    float (*random)(ModSelf *self, float low, float high); /* It follows the seed. */
    float (*gravity)(ModSelf *self);                       /* Returns units a second squared, downwards. */
};

typedef struct ModInput {
    const char *name;      /* NULL ends a list. */
    const char *parameter; /* This is as in PortInfo. */
    const char *help;
    void (*run)(ModSelf *self, const ModMessage *message);
    bool takes_number; /* Anything else is reported, and does not arrive. */
} ModInput;

/* All but the name may be left out. */
typedef struct ModClass {
    const char *name; /* NULL ends a list. */
    const char *help;
    /* It is this bundled class too, with all its keys, inputs and outputs: "prop_physics", "func_physbox",
     * "prop_dynamic", "func_wall", "func_brush" or "trigger_multiple". With NULL, it is a point. */
    const char *base;
    const KeyInfo *keys; /* Each of these lists ends with {0}. */
    const ModInput *inputs;
    const PortInfo *outputs;
    size_t state_size;

    /* It comes first, once the map's other entities exist. False drops the entity. */
    bool (*spawn)(ModSelf *self);
    /* A key has been set; NULL, before a `think`, is a reload of the scripts. Without this, setting one of
     * the class's own keys spawns the entity afresh. */
    void (*changed)(ModSelf *self, const char *key);
    void (*think)(ModSelf *self); /* It is called in each tick, before the physics. */
    /* It is called in each tick for the player and each prop that touches it, or is in it if it is a trigger.
     */
    void (*touch)(ModSelf *self, ModEntity other);
    void (*impact)(ModSelf *self, const ModHit *hit);
    void (*use)(ModSelf *self, ModEntity user); /* The player has pressed the use key on it. */
    /* It takes the input Trigger, which a `target` sends, in place of the base. */
    void (*trigger)(ModSelf *self, const ModMessage *message);
    /* It is called as frames are drawn, so it must change nothing. The status starts as the base's. */
    void (*status)(ModSelf *self, ModStatus *status);
    /* It comes last, if `spawn` did not fail: at the end of the tick in which the entity went, when `body`
     * still gives its position. If the whole map is ending, the game's functions find nothing and do nothing.
     */
    void (*remove)(ModSelf *self);
} ModClass;

typedef struct ModExport {
    uint32_t version;        /* Set this to GAME_API_VERSION. */
    const ApiLayout *layout; /* Set this to &api_layout, from layout.h. */
    const ModClass *classes; /* They end with {0}. */
} ModExport;

#define CLASSES_ENTRY_NAME "scuff_game_classes"
/* Returns NULL if the module cannot work with that version of the API. */
typedef const ModExport *ClassesEntry(uint32_t engine_version);
MODULE_ENTRY ClassesEntry scuff_game_classes;

#endif
