/* Entities that show a model which stays put, or rides on a mover. */
#include "game/core/model_inputs.h"
#include "game/core/models.h"
#include "game/entities/classes.h"
#include "game/entities/family.h"
#include "game/entities/follower.h"
#include "game/entities/mover.h"
#include "lib/core/report.h"

#define FARTHEST_DROP 256.0F /* units, as in Quake and GoldSrc */

/* What a class's spawnflags mean in its own engine. 0 is a flag that it lacks. */
typedef struct StaticRules {
    bool is_solid;
    uint32_t solid_flag, not_solid_flag, drop_flag, off_flag;
    bool pitches_up; /* Quake and GoldSrc draw a model with its pitch the other way round. */
} StaticRules;

typedef struct StaticModel {
    Follower follower; /* It comes first, for the functions of follower.h. */
    StaticRules rules;
    bool is_on, collides;
} StaticModel;

/* A body that stays keeps its joints and its contacts. */
static void take_shape(Level *level, Entity *self) {
    const StaticModel *state = self->state;
    self->render.visible = state->is_on && self->mesh.bound;
    Solidity solidity = self->render.visible && state->collides ? SOLID_WALL : SOLID_NOT;
    if (solidity != self->solidity) {
        entity_set_solidity(level, self, solidity);
    } else if (solidity == SOLID_WALL) {
        ModelMesh mesh = entity_model_mesh(self);
        physics_set_model_mesh(level->physics, self->body, &mesh);
        entity_set_belt(level, self, self->belt);
    }
}

static void read_solidity(const Level *level, Entity *self) {
    StaticModel *state = self->state;
    bool usual = state->rules.is_solid || self->spawnflags & state->rules.solid_flag;
    state->collides =
        entity_number(level, self, "solid", usual) != 0 && !(self->spawnflags & state->rules.not_solid_flag);
}

static void place(Level *level, Entity *self) {
    const StaticModel *state = self->state;
    Vec3 angles = entity_vector(level, self, "mangle", self->angles);
    angles.x = state->rules.pitches_up ? -angles.x : angles.x;
    entity_place(level, self, entity_vector(level, self, "origin", v3(0, 0, 0)), quat_from_angles(angles));
}

static void drop_to_floor(Level *level, Entity *self) {
    SweepResult fall =
        physics_sweep(level->physics, v3_add(self->origin, v3(0, 0, 1)),
                      v3_sub(self->origin, v3(0, 0, FARTHEST_DROP)), v3(0, 0, 0), MASK_SOLID, self->body);
    if (fall.trace.fraction < 1 && !fall.trace.start_solid)
        entity_place(level, self, fall.trace.end, self->rotation);
}

static void link_static(Level *level, Entity *self) {
    if (self->spawnflags & ((const StaticModel *)self->state)->rules.drop_flag)
        drop_to_floor(level, self);
    follower_link_parent(level, self);
}

static bool spawn_with(Level *level, Entity *self, StaticRules rules) {
    StaticModel *state = self->state;
    if (!*entity_text(self, "model") && *entity_text(self, "mdl")) { /* This is its name in Quake's mods. */
        entity_store_key(level, self,
                         &(EntityKey){"model", entity_text(self, "mdl"), entity_key_place(self, "mdl")});
        entity_read_mesh(level, self);
    }
    if (!str_trim(str_of(entity_text(self, "model"))).length)
        report_warning(level->diagnostics, "bad-model", self->keys.place,
                       "this %s shows nothing: it has no model", self->type->info.name);
    state->rules = rules;
    state->is_on =
        entity_number(level, self, "StartDisabled", 0) == 0 && !(self->spawnflags & rules.off_flag);
    read_solidity(level, self);
    place(level, self);
    take_shape(level, self);
    return true;
}

static bool spawn_prop_static(Level *level, Entity *self) {
    return spawn_with(level, self, (StaticRules){.is_solid = true});
}

static bool spawn_prop_dynamic(Level *level, Entity *self) {
    return spawn_with(level, self, (StaticRules){.is_solid = true, .not_solid_flag = 256});
}

static bool spawn_misc_model(Level *level, Entity *self) {
    StaticRules quake = {.solid_flag = 2, .drop_flag = 8, .off_flag = 64, .pitches_up = true};
    return spawn_with(level, self, level->map->family == MAP_QUAKE ? quake : (StaticRules){.solid_flag = 2});
}

static bool spawn_env_model(Level *level, Entity *self) {
    return spawn_with(level, self, (StaticRules){.solid_flag = 4, .drop_flag = 2, .pitches_up = true});
}

static bool spawn_cycler(Level *level, Entity *self) {
    return spawn_with(level, self, (StaticRules){.pitches_up = true});
}

static bool is_among(const char *key, const char *const *names) {
    while (key && *names && !text_equal(key, *names))
        names++;
    return key && *names;
}

/* Skins, surfaces and reloads leave it as its inputs and its mover have made it. */
static void static_changed(Level *level, Entity *self, const char *key) {
    static const char *const placing[] = {"origin",     "angles",   "angle", "mangle",
                                          "parentname", "movewith", NULL};
    static const char *const starting[] = {"solid", "spawnflags", "StartDisabled", NULL};
    if (is_among(key, starting)) {
        entity_respawn(level, self);
        return;
    }
    if (is_among(key, placing)) {
        place(level, self);
        link_static(level, self);
    }
    take_shape(level, self);
}

static void switch_static(Level *level, Entity *self, const Input *input) {
    StaticModel *state = self->state;
    state->is_on = input_turns_on(input, state->is_on);
    take_shape(level, self);
}

static void switch_collision(Level *level, Entity *self, const Input *input) {
    ((StaticModel *)self->state)->collides = text_equal(input->name, "EnableCollision");
    take_shape(level, self);
}

static void show_state(const Level *level, const Entity *self, EntityStatus *status) {
    (void)level;
    status->is_off = !((const StaticModel *)self->state)->is_on;
}

static const InputDef static_inputs[] = {
    {"Enable", NULL, switch_static, "Makes it come"},
    {"Disable", NULL, switch_static, "Makes it go"},
    {"TurnOn", NULL, switch_static, "Makes it come"},
    {"TurnOff", NULL, switch_static, "Makes it go"},
    {"Toggle", NULL, switch_static, "Makes it come or go"},
    {"EnableCollision", NULL, switch_collision, "Makes it solid while it is there"},
    {"DisableCollision", NULL, switch_collision, "Lets everything pass through it"},
    {0}};

#define STATIC_KEYS(solid)                                                                                   \
    {"angles", KEY_VECTOR, "0 0 0", "Its pitch, yaw and roll", NULL},                                        \
        {"solid", KEY_CHOICE, solid, "Whether things meet it", "0=No|6=By its triangles"},                   \
        {"parentname", KEY_TARGET, "", "A door, lift or train that it is fixed to", NULL},                   \
        START_DISABLED_KEY

static const KeyInfo prop_static_keys[] = {STATIC_KEYS("6"), {0}};
static const KeyInfo prop_dynamic_keys[] = {
    STATIC_KEYS("6"), {"spawnflags", KEY_FLAGS, "0", "", "256=Starts not solid"}, {0}};
static const KeyInfo misc_model_keys[] = {
    STATIC_KEYS(""),
    {"spawnflags", KEY_FLAGS, "0", "", "2=Solid|8=Drops to the floor (Quake)|64=Starts hidden (Quake)"},
    {0}};
static const KeyInfo env_model_keys[] = {
    STATIC_KEYS(""), {"spawnflags", KEY_FLAGS, "0", "", "2=Drops to the floor|4=Solid"}, {0}};
static const KeyInfo cycler_keys[] = {STATIC_KEYS("0"), {0}};

#define STATIC_MODEL(name, help, keys, spawner)                                                              \
    .info = {name, help, false, {name_keys, model_keys, keys, made_of_keys, follower_keys, render_keys}},    \
    .state_size = sizeof(StaticModel), .inputs = {static_inputs, model_inputs}, .spawn = (spawner),          \
    .link = link_static, .changed = static_changed, .think = follower_think, .status = show_state

const EntityClass static_model_classes[] = {
    {STATIC_MODEL("prop_static", "A solid model that stays put", prop_static_keys, spawn_prop_static)},
    {STATIC_MODEL("prop_dynamic", "A solid model that stays put, or rides on a mover", prop_dynamic_keys,
                  spawn_prop_dynamic)},
    {STATIC_MODEL("misc_model", "Quake's and Quake 3's model that is only for show", misc_model_keys,
                  spawn_misc_model),
     .trigger = switch_static},
    {STATIC_MODEL("env_model", "Spirit of Half-Life's model that is only for show", env_model_keys,
                  spawn_env_model)},
    {STATIC_MODEL("cycler", "GoldSrc's model that is only for show", cycler_keys, spawn_cycler)},
    {.info.name = NULL}};
