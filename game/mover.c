#include "game/mover.h"

#define BLOW_SECONDS 0.1
#define BEND_SECONDS 1.0

enum { REVERSED = 2, TURNS_ABOUT_X = 64, TURNS_ABOUT_Y = 128 };

const KeyInfo drive_keys[] = {
    {"dmg", KEY_NUMBER, "", "Damage to a player in its way, ten times a second", NULL},
    {"snd_move", KEY_SOUND, "", "The loop while it moves; Door.Move if not set", NULL},
    {"snd_stop", KEY_SOUND, "", "The sound when it stops; Door.Stop if not set", NULL},
    {0}};

/* The games' own sounds are chosen by number, and 0 is silence. */
static SoundId drive_sound(Game *game, const Entity *self, const char *key, const char *number_key,
                           const char *usual) {
    const char *name = entity_text(self, key);
    if (!*name && entity_number(game, self, game->map->family == MAP_GOLDSRC ? number_key : "sounds", 1) != 0)
        name = usual;
    return game_sound(game, name, entity_key_place(self, key));
}

Drive drive_read(Game *game, const Entity *self, float speed, float damage, bool is_audible) {
    Drive drive = {fabsf(entity_nonzero(game, self, "speed", speed)),
                   entity_nonzero(game, self, "dmg", damage), 0, NO_SOUND, NO_SOUND};
    drive.move_sound = drive_sound(game, self, "snd_move", "movesnd", is_audible ? "Door.Move" : "");
    drive.stop_sound = drive_sound(game, self, "snd_stop", "stopsnd", is_audible ? "Door.Stop" : "");
    return drive;
}

Entity *drive_move(Game *game, Entity *self, Drive *drive, Vec3 origin, Quat rotation) {
    loop_set_own(game, self, drive->move_sound);
    Entity *blocker = entity_move(game, self, origin, rotation);
    if (blocker == game->player.entity && game->time >= drive->next_blow) {
        player_hurt(game, drive->damage);
        drive->next_blow = game->time + BLOW_SECONDS - TICK_SECONDS / 2;
    }
    return blocker;
}

void drive_stop(Game *game, Entity *self, const Drive *drive) {
    loop_stop(game, self, LOOP_OWN);
    emit_entity_sound(game, self, drive->stop_sound);
}

Solidity solidity_by_skin(Game *game, const Entity *self, Solidity otherwise) {
    float skin = entity_number(game, self, "skin", 0);
    return skin == -16 ? SOLID_LADDER : skin <= -3 && skin >= -5 ? SOLID_LIQUID : otherwise;
}

Vec3 turning_axis(const Entity *self, uint32_t x_flag, uint32_t y_flag) {
    Vec3 axis = self->spawnflags & x_flag   ? v3(1, 0, 0)
                : self->spawnflags & y_flag ? v3(0, 1, 0)
                                            : v3(0, 0, 1);
    return self->spawnflags & REVERSED ? v3_neg(axis) : axis;
}

static void set_path(const Entity *self, Shuttle *shuttle, Vec3 direction, float length) {
    shuttle->home = self->origin;
    shuttle->home_rotation = self->rotation;
    shuttle->direction = length < 0 ? v3_neg(direction) : direction;
    shuttle->length = fabsf(length);
}

void shuttle_slide(Game *game, Entity *self, Shuttle *shuttle, float lip) {
    Vec3 direction = entity_direction(self);
    set_path(self, shuttle, direction,
             model_extent(game, self, direction) - entity_nonzero(game, self, "lip", lip));
}

void shuttle_turn(Game *game, Entity *self, Shuttle *shuttle) {
    entity_place(game, self, self->origin, quat_from_angles(self->angles));
    set_path(self, shuttle, turning_axis(self, TURNS_ABOUT_X, TURNS_ABOUT_Y),
             entity_nonzero(game, self, "distance", 90));
    shuttle->turns = true;
}

static Vec3 origin_at(const Shuttle *shuttle, float travelled) {
    float first = shuttle->turns ? 0 : shuttle->bend > 0 ? minf(travelled, shuttle->bend) : travelled;
    return v3_along(v3_along(shuttle->home, shuttle->direction, first), shuttle->onward, travelled - first);
}

static Quat rotation_at(const Shuttle *shuttle, float travelled) {
    return quat_mul(quat_about(shuttle->direction, shuttle->turns ? travelled * RADIANS_PER_DEGREE : 0),
                    shuttle->home_rotation);
}

void shuttle_start_away(Game *game, Entity *self, Shuttle *shuttle) {
    entity_place(game, self, origin_at(shuttle, shuttle->length), rotation_at(shuttle, shuttle->length));
    shuttle->travelled = shuttle->length;
    shuttle->state = SHUTTLE_AWAY;
    shuttle->resume = NEVER;
}

void shuttle_swap_ends(Game *game, Entity *self, Shuttle *shuttle) {
    entity_place(game, self, origin_at(shuttle, shuttle->length), rotation_at(shuttle, shuttle->length));
    set_path(self, shuttle, shuttle->direction, -shuttle->length);
}

static void start_wait(const Game *game, Entity *self, Shuttle *shuttle) {
    self->next_think = shuttle->resume = shuttle->wait < 0 ? NEVER : game->time + shuttle->wait;
}

void shuttle_send(Game *game, Entity *self, Shuttle *shuttle, bool away) {
    if (away != shuttle_is_out(shuttle)) {
        shuttle->state = away ? SHUTTLE_LEAVING : SHUTTLE_RETURNING;
        shuttle->resume = 0;
    } else if (shuttle->state == SHUTTLE_AWAY) {
        start_wait(game, self, shuttle);
    }
    self->next_think = 0;
}

/* A prop in the way stops it from closing, but not from opening. */
static ShuttleNews react_to(Game *game, Entity *self, Shuttle *shuttle, const Entity *blocker) {
    if (shuttle->crushes || shuttle->wait < 0 || (shuttle_is_out(shuttle) && blocker != game->player.entity))
        return SHUTTLE_NO_NEWS;
    shuttle_send(game, self, shuttle, !shuttle_is_out(shuttle));
    return SHUTTLE_TURNED_BACK;
}

ShuttleNews shuttle_think(Game *game, Entity *self, Shuttle *shuttle) {
    if (shuttle->state == SHUTTLE_HOME)
        return SHUTTLE_NO_NEWS;
    self->next_think = shuttle->resume;
    if (game->time + TICK_SECONDS / 2 < shuttle->resume)
        return SHUTTLE_NO_NEWS;
    if (shuttle->state == SHUTTLE_AWAY)
        shuttle_send(game, self, shuttle, false);

    bool leaving = shuttle->state == SHUTTLE_LEAVING;
    float from = shuttle->travelled, end = leaving ? shuttle->length : 0,
          step = shuttle->drive.speed * TICK_SECONDS;
    float stop = (from - shuttle->bend) * (end - shuttle->bend) < 0 ? shuttle->bend : end;
    float to = clampf(stop, from - step, from + step);
    const Entity *blocker =
        drive_move(game, self, &shuttle->drive, origin_at(shuttle, to), rotation_at(shuttle, to));
    if (blocker)
        return react_to(game, self, shuttle, blocker);
    shuttle->travelled = to;
    if (to != stop)
        return SHUTTLE_NO_NEWS;
    drive_stop(game, self, &shuttle->drive);
    if (to != end) {
        shuttle->resume = game->time + BEND_SECONDS;
        return SHUTTLE_NO_NEWS;
    }
    shuttle->state = leaving ? SHUTTLE_AWAY : SHUTTLE_HOME;
    if (leaving)
        start_wait(game, self, shuttle);
    return leaving ? SHUTTLE_ARRIVED : SHUTTLE_CAME_HOME;
}
