#include "game/props/prop_classes.h"

#include "game/core/keys.h"
#include "game/core/level.h"
#include "game/props/breaking.h"
#include "game/props/prop.h"

enum { PUSHABLE_BREAKS = 128 };

/* GoldSrc's editors give a pushable angles, which that engine does not turn it by. */
static bool spawn_pushable(Level *level, Entity *self) {
    return prop_spawn_turned(level, self, QUAT_IDENTITY);
}

static void wake(Level *level, Entity *self, const Input *input) {
    (void)input;
    physics_wake(level->physics, prop_body(self));
}

static void damage_prop(Level *level, Entity *self, const Damage *damage) {
    if (self->health > 0)
        breaking_hurt(level, self, damage);
}

static void damage_pushable(Level *level, Entity *self, const Damage *damage) {
    if (self->spawnflags & PUSHABLE_BREAKS)
        breaking_hurt(level, self, damage);
}

static const KeyInfo shape_keys[] = {{"shape", KEY_CHOICE, "box",
                                      "Its shape; a capsule or a cylinder stands along Z",
                                      "box=Box|sphere=Sphere|capsule=Capsule|cylinder=Cylinder"},
                                     {"size", KEY_VECTOR, "32 32 32", "Its whole extents, in units", NULL},
                                     {0}};

static const KeyInfo body_keys[] = {
    {"angles", KEY_VECTOR, "0 0 0", "Pitch, yaw and roll in degrees, about its middle", NULL},
    {"velocity", KEY_VECTOR, "0 0 0", "Units a second, at the start", NULL},
    {"angularvelocity", KEY_VECTOR, "0 0 0", "Degrees a second about the world's X, Y and Z, at the start",
     NULL},
    {"massscale", KEY_NUMBER, "1", "Multiplies the mass that its surface and size give", NULL},
    {"health", KEY_NUMBER, "0", "The damage that breaks it; a shot does 25. With 0, it does not break", NULL},
    {"explodemagnitude", KEY_NUMBER, "0", "The damage of the blast when it breaks", NULL},
    {"parentname", KEY_TARGET, "", "Makes it one more collider of that prop's body", NULL},
    {0}};

static const KeyInfo prop_flags[] = {{"spawnflags", KEY_FLAGS, "0", "", "1=Start asleep|8=Never moves"}, {0}};
static const KeyInfo pushable_flags[] = {
    {"spawnflags", KEY_FLAGS, "0", "", "1=Start asleep|8=Never moves|128=Breakable"}, {0}};

static const InputDef prop_inputs[] = {{"Wake", NULL, wake}, {"Break", NULL, breaking_input}, {0}};

#define PROP_FUNCTIONS PROP_CLASS, .link = prop_link, .inputs = prop_inputs, .trigger = wake

const EntityClass prop_classes[] = {
    {.info = {"prop_physics",
              "A box, sphere, capsule or cylinder that tumbles. Triggering it wakes it",
              false,
              {name_keys, made_of_keys, shape_keys, body_keys, target_keys, prop_flags}},
     PROP_FUNCTIONS,
     .spawn = prop_spawn,
     .damage = damage_prop},
    {.info = {"func_physbox",
              "Brushes that tumble as one body; they may be concave",
              true,
              {name_keys, made_of_keys, body_keys, target_keys, render_keys, prop_flags}},
     PROP_FUNCTIONS,
     .spawn = prop_spawn,
     .damage = damage_prop},
    {.info = {"func_pushable",
              "GoldSrc's crate: as func_physbox, but it breaks only if it is flagged Breakable",
              true,
              {name_keys, made_of_keys, body_keys, target_keys, render_keys, pushable_flags}},
     PROP_FUNCTIONS,
     .spawn = spawn_pushable,
     .damage = damage_pushable},
    {.info.name = NULL}};
