/* Lifts, and platforms that bob or spin. */
#include "game/entities/classes.h"
#include "game/entities/mover.h"

enum { LOW_TRIGGER = 1, PLAT_TOGGLES = 1 };
enum { STARTS_ON = 1, SPINS_ABOUT_X = 4, SPINS_ABOUT_Y = 8, SPINS_UP = 16, SPINNER_NOT_SOLID = 64 };
enum { BOBS_ALONG_X = 1, BOBS_ALONG_Y = 2 };

#define FIELD_MARGIN 25.0F /* units from a lift's edge within which the player does not call it */
#define FIELD_HEIGHT 8.0F
#define HOLD_SECONDS 1.0 /* for which it stays up after the player has left */

typedef struct Plat {
    Shuttle shuttle;
    Bounds field;
    bool is_automatic; /* The player's stepping on it sends it up. */
    bool is_locked;    /* It stays at the top until it is triggered. */
} Plat;

static Bounds plat_field(const Level *level, const Entity *self, float height) {
    Bounds top = entity_bounds(level, self);
    Vec3 size = bounds_size(top);
    Vec3 margin = v3(minf(FIELD_MARGIN, size.x / 2), minf(FIELD_MARGIN, size.y / 2), 0);
    Bounds field = {v3_add(top.min, margin), v3_sub(top.max, margin)};
    bool is_low = level->map->family == MAP_QUAKE3 || has_flag(level, self, LOW_TRIGGER, 0, 0);
    field.min.z = top.max.z - height;
    field.max.z = (is_low ? field.min.z : top.max.z) + FIELD_HEIGHT;
    return field;
}

/* It is built at the top, and rests at the bottom. */
static bool spawn_plat(Level *level, Entity *self) {
    Plat *plat = self->state;
    entity_set_solidity(level, self, SOLID_WALL);
    float lip = level->map->family == MAP_QUAKE3 ? entity_number(level, self, "lip", 8) : 8;
    float height = fabsf(entity_nonzero(level, self, "height", model_extent(level, self, v3(0, 0, 1)) - lip));
    bool toggles = has_flag(level, self, 0, PLAT_TOGGLES, 0), is_quake3 = level->map->family == MAP_QUAKE3;
    plat->field = plat_field(level, self, height);
    plat->is_automatic = !toggles && !(is_quake3 && *self->targetname);
    plat->is_locked = *self->targetname && !is_quake3;
    plat->shuttle =
        (Shuttle){drive_read(level, self, by_family(level, 150, 150, 200), by_family(level, 1, 1, 2), true),
                  v3_sub(self->origin, v3(0, 0, height)),
                  QUAT_IDENTITY,
                  v3(0, 0, 1),
                  .length = height,
                  .wait = toggles ? -1 : by_family(level, 3, 3, 1)};
    if (plat->is_locked)
        shuttle_start_away(level, self, &plat->shuttle);
    else
        entity_place(level, self, plat->shuttle.home, QUAT_IDENTITY);
    self->next_think = 0;
    return true;
}

static void think_plat(Level *level, Entity *self) {
    Plat *plat = self->state;
    Shuttle *shuttle = &plat->shuttle;
    bool is_called = player_is_in(level, plat->field);
    if (shuttle->state == SHUTTLE_HOME && plat->is_automatic && is_called)
        shuttle_send(level, self, shuttle, true);
    if (shuttle->state == SHUTTLE_AWAY && (is_called || player_ground(level_player(level)) == self))
        shuttle->resume = fmax(shuttle->resume, level->time + HOLD_SECONDS);
    shuttle_think(level, self, shuttle);
    self->next_think = 0;
}

static void trigger_plat(Level *level, Entity *self, const Input *input) {
    (void)input;
    Plat *plat = self->state;
    if (plat->is_locked || !plat->is_automatic)
        shuttle_send(level, self, &plat->shuttle, !shuttle_is_out(&plat->shuttle));
    plat->is_locked = false;
}

typedef struct Spinner {
    Drive drive;
    Vec3 axis;
    float angle, rate; /* degrees, and degrees a second */
    float spin_up;     /* seconds to full speed */
    bool is_on;
} Spinner;

static bool spawn_spinner(Level *level, Entity *self) {
    Spinner *spinner = self->state;
    entity_place(level, self, self->origin, quat_from_angles(self->angles));
    entity_set_solidity(level, self, self->spawnflags & SPINNER_NOT_SOLID ? SOLID_NOT : SOLID_WALL);
    spinner->drive = drive_read(level, self, 100, by_family(level, 2, 0, 2), false);
    if (*entity_text(self, "message"))
        spinner->drive.move_sound =
            level_sound(level, entity_text(self, "message"), entity_key_place(self, "message"));
    spinner->axis = v3_scale(turning_axis(self, SPINS_ABOUT_X, SPINS_ABOUT_Y),
                             entity_number(level, self, "speed", 0) < 0 ? -1 : 1);
    spinner->is_on = self->spawnflags & STARTS_ON || level->map->family == MAP_QUAKE3;
    /* GoldSrc adds `fanfriction` percent of the speed ten times a second. */
    spinner->spin_up = self->spawnflags & SPINS_UP
                           ? 10 / clampf(entity_nonzero(level, self, "fanfriction", 100), 1, 100)
                           : TICK_SECONDS;
    self->next_think = 0;
    return true;
}

static void think_spinner(Level *level, Entity *self) {
    Spinner *spinner = self->state;
    float change = spinner->drive.speed * TICK_SECONDS / spinner->spin_up;
    spinner->rate = clampf(spinner->rate + (spinner->is_on ? change : -change), 0, spinner->drive.speed);
    if (spinner->rate == 0) {
        loop_stop(level, self, LOOP_OWN);
        return;
    }
    float angle =
        fmodf(spinner->angle + spinner->rate * TICK_SECONDS, 720); /* That is a quaternion's period. */
    Quat rotation =
        quat_mul(quat_about(spinner->axis, angle * RADIANS_PER_DEGREE), quat_from_angles(self->angles));
    if (!drive_move(level, self, &spinner->drive, self->origin, rotation))
        spinner->angle = angle;
    self->next_think = 0;
}

static void toggle_spinner(Level *level, Entity *self, const Input *input) {
    (void)input;
    (void)level;
    ((Spinner *)self->state)->is_on ^= true;
    self->next_think = 0;
}

typedef struct Bobber {
    Drive drive; /* Its speed is the seconds of one cycle. */
    Vec3 middle, reach;
    float phase; /* 0 to 1 */
} Bobber;

static Vec3 bobber_at(const Bobber *bobber, float phase) {
    return v3_along(bobber->middle, bobber->reach, sinf(2 * PI * phase));
}

static bool spawn_bobber(Level *level, Entity *self) {
    Bobber *bobber = self->state;
    Vec3 axis = self->spawnflags & BOBS_ALONG_X   ? v3(1, 0, 0)
                : self->spawnflags & BOBS_ALONG_Y ? v3(0, 1, 0)
                                                  : v3(0, 0, 1);
    *bobber = (Bobber){drive_read(level, self, 4, 2, false), self->origin,
                       v3_scale(axis, entity_number(level, self, "height", 32)),
                       -entity_number(level, self, "phase", 0)};
    entity_place(level, self, bobber_at(bobber, bobber->phase), QUAT_IDENTITY);
    entity_set_solidity(level, self, SOLID_WALL);
    self->next_think = 0;
    return true;
}

static void think_bobber(Level *level, Entity *self) {
    Bobber *bobber = self->state;
    float phase = fmodf(bobber->phase + TICK_SECONDS / maxf(bobber->drive.speed, TICK_SECONDS), 1);
    if (!drive_move(level, self, &bobber->drive, bobber_at(bobber, phase), QUAT_IDENTITY))
        bobber->phase = phase;
    self->next_think = 0;
}

static const KeyInfo plat_keys[] = {
    {"height", KEY_NUMBER, "0", "Units that it travels; 0 is its own height, less 8", NULL},
    {"speed", KEY_NUMBER, "150", "Units a second", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Moves only when triggered"},
    {0}};
static const KeyInfo spinner_keys[] = {
    {"speed", KEY_NUMBER, "100", "Degrees a second", NULL},
    {"fanfriction", KEY_NUMBER, "100", "Percent of its speed that it gains or loses in a tenth of a second",
     NULL},
    {"spawnflags", KEY_FLAGS, "1", "",
     "1=Starts on|2=Reversed|4=About X|8=About Y|16=Spins up and down|64=Not solid"},
    {0}};
static const KeyInfo bobber_keys[] = {
    {"height", KEY_NUMBER, "32", "Units that it goes each way", NULL},
    {"speed", KEY_NUMBER, "4", "Seconds of one cycle", NULL},
    {"phase", KEY_NUMBER, "0", "The share of a cycle by which it lags", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Along X|2=Along Y"},
    {0}};

const EntityClass plat_classes[] = {
    {.info = {"func_plat",
              "A lift, built at the top. With a name, it stays there until it is triggered",
              true,
              {name_keys, made_of_keys, plat_keys, drive_keys, render_keys}},
     .state_size = sizeof(Plat),
     .spawn = spawn_plat,
     .think = think_plat,
     .trigger = trigger_plat},
    {.info = {"func_rotating",
              "Spins about its origin brush; triggering turns it on and off",
              true,
              {name_keys, made_of_keys, spinner_keys, drive_keys, render_keys}},
     .state_size = sizeof(Spinner),
     .spawn = spawn_spinner,
     .think = think_spinner,
     .trigger = toggle_spinner},
    {.info = {"func_bobbing",
              "Swings to and fro for ever",
              true,
              {name_keys, made_of_keys, bobber_keys, drive_keys, render_keys}},
     .state_size = sizeof(Bobber),
     .spawn = spawn_bobber,
     .think = think_bobber},
    {.info.name = NULL}};
