/* Platforms that follow a path of corners. */
#include "game/mover.h"
#include "lib/core/report.h"

enum { TRAIN_NOT_SOLID = 8, CORNER_WAITS = 1, CORNER_TELEPORTS = 2 };

#define CORNER_CLASS (&train_classes[1])

typedef struct Train {
    Drive drive;
    Vec3 anchor;      /* the point of the model that follows the path */
    EntityRef corner; /* that it is going to */
    bool is_running;
} Train;

static Entity *next_corner(const Game *game, const Entity *from) {
    Entity *found = NULL;
    do
        found = entity_find(game, entity_text(from, "target"), found);
    while (found && found->type != CORNER_CLASS);
    return found;
}

static bool spawn_train(Game *game, Entity *self) {
    Train *train = self->state;
    entity_set_solidity(game, self, has_flag(game, self, 0, TRAIN_NOT_SOLID, 0) ? SOLID_NOT : SOLID_WALL);
    train->drive = drive_read(game, self, 100, 2, game->map->family != MAP_QUAKE3);
    Bounds bounds = game->map->models[self->model].bounds;
    if (game->map->family != MAP_QUAKE3)
        train->anchor = game->map->family == MAP_QUAKE ? bounds.min : bounds_centre(bounds);
    return true;
}

/* Takes up what a corner says, and aims for the next. */
static void reach_corner(Game *game, Entity *self, const Entity *corner) {
    Train *train = self->state;
    const Entity *next = next_corner(game, corner);
    float wait = entity_number(game, corner, "wait", 0);
    train->corner = next ? next->ref : (EntityRef){0};
    train->drive.speed = fabsf(entity_nonzero(game, corner, "speed", train->drive.speed));
    train->is_running = next && wait >= 0 && !has_flag(game, corner, 0, CORNER_WAITS, 0);
    self->next_think = train->is_running ? game->time + wait : NEVER;
}

static void link_train(Game *game, Entity *self) {
    Train *train = self->state;
    const Entity *first = next_corner(game, self);
    if (!first) {
        report_warning(game->diagnostics, "no-target", entity_key_place(self, "target"),
                       "this func_train stays put: there is no path_corner named '%s'",
                       entity_text(self, "target"));
        return;
    }
    entity_place(game, self, v3_sub(first->origin, train->anchor), QUAT_IDENTITY);
    reach_corner(game, self, first);
    train->is_running = !*self->targetname || game->map->family == MAP_QUAKE3;
    self->next_think = train->is_running ? 0 : NEVER;
}

static void think_train(Game *game, Entity *self) {
    Train *train = self->state;
    const Entity *corner = entity_get(game, train->corner);
    if (!corner || !train->is_running) {
        loop_stop(game, self, LOOP_OWN);
        return;
    }
    Vec3 goal = v3_sub(corner->origin, train->anchor), left = v3_sub(goal, self->origin);
    float step = train->drive.speed * TICK_SECONDS;
    bool arrives = v3_length(left) <= step;
    self->next_think = 0;
    if (has_flag(game, corner, 0, CORNER_TELEPORTS, 0))
        entity_place(game, self, goal, QUAT_IDENTITY);
    else if (drive_move(game, self, &train->drive,
                        arrives ? goal : v3_add(self->origin, v3_limit(left, step)), QUAT_IDENTITY) ||
             !arrives)
        return;
    reach_corner(game, self, corner);
    if (self->next_think > game->time)
        drive_stop(game, self, &train->drive);
    if (game->map->family != MAP_QUAKE)
        targets_trigger(game, entity_text(corner, game->map->family == MAP_GOLDSRC ? "message" : "target"),
                        0);
}

/* Only GoldSrc's can be stopped. */
static void trigger_train(Game *game, Entity *self) {
    Train *train = self->state;
    if (train->is_running && game->map->family != MAP_GOLDSRC)
        return;
    train->is_running = !train->is_running;
    self->next_think = 0;
}

static const KeyInfo train_keys[] = {{"target", KEY_TARGET, "", "The path_corner at which it starts", NULL},
                                     {"speed", KEY_NUMBER, "100", "Units a second", NULL},
                                     {"spawnflags", KEY_FLAGS, "0", "", "8=Not solid"},
                                     {0}};
static const KeyInfo corner_keys[] = {
    {"target", KEY_TARGET, "", "The next corner", NULL},
    {"wait", KEY_NUMBER, "0", "Seconds that a train stops here; -1 is until it is triggered", NULL},
    {"speed", KEY_NUMBER, "0", "A train's speed from here on; 0 keeps it", NULL},
    {"message", KEY_TARGET, "", "What a train triggers on arriving", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Waits to be triggered|2=Jumps here"},
    {0}};

const EntityClass train_classes[] = {
    {.info = {"func_train",
              "A platform that follows path_corners. With a name, it waits to be triggered",
              true,
              {name_keys, made_of_keys, train_keys, drive_keys, render_keys}},
     .state_size = sizeof(Train),
     .spawn = spawn_train,
     .link = link_train,
     .think = think_train,
     .trigger = trigger_train},
    {.info = {"path_corner", "A point on a func_train's path", false, {name_keys, corner_keys}}},
    {.info.name = NULL}};
