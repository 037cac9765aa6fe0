#include "game/entities/mover.h"

#define BLOW_SECONDS 0.1
#define BEND_SECONDS 1.0

enum { REVERSED = 2, TURNS_ABOUT_X = 64, TURNS_ABOUT_Y = 128 };

const KeyInfo drive_keys[] = {
    {"dmg", KEY_NUMBER, "", "Damage to a player in its way, ten times a second", NULL},
    {"snd_move", KEY_SOUND, "", "The loop while it moves; Door.Move if not set", NULL},
    {"snd_stop", KEY_SOUND, "", "The sound when it stops; Door.Stop if not set", NULL},
    {0}};

Entity *entity_move(Level *level, Entity *entity, Vec3 origin, Quat rotation) {
    Pose to = {v3_limit(origin, WORLD_LIMIT), rotation};
    if (body_is_set(entity->body)) {
        if (physics_is_jammed(level->physics, entity->body))
            return level->world;
        physics_move_model(level->physics, entity->body, to);
        if (entity->solidity == SOLID_WALL && !player_make_way(level_player(level), entity, to)) {
            physics_move_model(level->physics, entity->body, (Pose){entity->origin, entity->rotation});
            return level->player;
        }
    }
    entity_note_move(level, entity, to);
    return NULL;
}

/* The games' own sounds are chosen by number, and 0 is silence. */
static SoundId drive_sound(Level *level, const Entity *self, const char *key, const char *number_key,
                           const char *usual) {
    const char *name = entity_text(self, key);
    if (!*name &&
        entity_number(level, self, level->map->family == MAP_GOLDSRC ? number_key : "sounds", 1) != 0)
        name = usual;
    return level_sound(level, name, entity_key_place(self, key));
}

Drive drive_read(Level *level, const Entity *self, float speed, float damage, bool is_audible) {
    Drive drive = {fabsf(entity_nonzero(level, self, "speed", speed)),
                   entity_nonzero(level, self, "dmg", damage), 0, NO_SOUND, NO_SOUND};
    drive.move_sound = drive_sound(level, self, "snd_move", "movesnd", is_audible ? "Door.Move" : "");
    drive.stop_sound = drive_sound(level, self, "snd_stop", "stopsnd", is_audible ? "Door.Stop" : "");
    return drive;
}

Entity *drive_move(Level *level, Entity *self, Drive *drive, Vec3 origin, Quat rotation) {
    loop_set_own(level, self, drive->move_sound);
    Entity *blocker = entity_move(level, self, origin, rotation);
    Player *player = player_of(blocker);
    if (player && level->time >= drive->next_blow) {
        player_hurt(player, drive->damage);
        drive->next_blow = level->time + BLOW_SECONDS - TICK_SECONDS / 2;
    }
    return blocker;
}

void drive_stop(Level *level, Entity *self, const Drive *drive) {
    loop_stop(level, self, LOOP_OWN);
    emit_entity_sound(level, self, drive->stop_sound);
}

Solidity solidity_by_skin(Level *level, const Entity *self, Solidity otherwise) {
    float skin = entity_number(level, self, "skin", 0);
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

void shuttle_slide(Level *level, Entity *self, Shuttle *shuttle, float lip) {
    Vec3 direction = entity_direction(self);
    set_path(self, shuttle, direction,
             model_extent(level, self, direction) - entity_nonzero(level, self, "lip", lip));
}

void shuttle_turn(Level *level, Entity *self, Shuttle *shuttle) {
    entity_place(level, self, self->origin, quat_from_angles(self->angles));
    set_path(self, shuttle, turning_axis(self, TURNS_ABOUT_X, TURNS_ABOUT_Y),
             entity_nonzero(level, self, "distance", 90));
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

void shuttle_start_away(Level *level, Entity *self, Shuttle *shuttle) {
    entity_place(level, self, origin_at(shuttle, shuttle->length), rotation_at(shuttle, shuttle->length));
    shuttle->travelled = shuttle->length;
    shuttle->state = SHUTTLE_AWAY;
    shuttle->resume = NEVER;
}

void shuttle_swap_ends(Level *level, Entity *self, Shuttle *shuttle) {
    entity_place(level, self, origin_at(shuttle, shuttle->length), rotation_at(shuttle, shuttle->length));
    set_path(self, shuttle, shuttle->direction, -shuttle->length);
}

static void start_wait(const Level *level, Entity *self, Shuttle *shuttle) {
    self->next_think = shuttle->resume = shuttle->wait < 0 ? NEVER : level->time + shuttle->wait;
}

void shuttle_send(Level *level, Entity *self, Shuttle *shuttle, bool away) {
    if (away != shuttle_is_out(shuttle)) {
        shuttle->state = away ? SHUTTLE_LEAVING : SHUTTLE_RETURNING;
        shuttle->resume = 0;
    } else if (shuttle->state == SHUTTLE_AWAY) {
        start_wait(level, self, shuttle);
    }
    self->next_think = 0;
}

/* A prop in the way stops it from closing, but not from opening. */
static ShuttleNews react_to(Level *level, Entity *self, Shuttle *shuttle, const Entity *blocker) {
    if (shuttle->crushes || shuttle->wait < 0 || (shuttle_is_out(shuttle) && blocker != level->player))
        return SHUTTLE_NO_NEWS;
    shuttle_send(level, self, shuttle, !shuttle_is_out(shuttle));
    return SHUTTLE_TURNED_BACK;
}

ShuttleNews shuttle_think(Level *level, Entity *self, Shuttle *shuttle) {
    if (shuttle->state == SHUTTLE_HOME)
        return SHUTTLE_NO_NEWS;
    self->next_think = shuttle->resume;
    if (level->time + TICK_SECONDS / 2 < shuttle->resume)
        return SHUTTLE_NO_NEWS;
    if (shuttle->state == SHUTTLE_AWAY)
        shuttle_send(level, self, shuttle, false);

    bool leaving = shuttle->state == SHUTTLE_LEAVING;
    float from = shuttle->travelled, end = leaving ? shuttle->length : 0,
          step = shuttle->drive.speed * TICK_SECONDS;
    float stop = (from - shuttle->bend) * (end - shuttle->bend) < 0 ? shuttle->bend : end;
    float to = clampf(stop, from - step, from + step);
    const Entity *blocker =
        drive_move(level, self, &shuttle->drive, origin_at(shuttle, to), rotation_at(shuttle, to));
    if (blocker)
        return react_to(level, self, shuttle, blocker);
    shuttle->travelled = to;
    if (to != stop)
        return SHUTTLE_NO_NEWS;
    drive_stop(level, self, &shuttle->drive);
    if (to != end) {
        shuttle->resume = level->time + BEND_SECONDS;
        return SHUTTLE_NO_NEWS;
    }
    shuttle->state = leaving ? SHUTTLE_AWAY : SHUTTLE_HOME;
    if (leaving)
        start_wait(level, self, shuttle);
    return leaving ? SHUTTLE_ARRIVED : SHUTTLE_CAME_HOME;
}
