/* Teleports, jump pads and wind. */
#include "game/entities/classes.h"
#include "game/entities/mover.h"
#include "game/entities/stock_sounds.h"
#include "game/entities/volume.h"
#include "game/player/carrying.h"
#include "game/props/prop.h"
#include "lib/core/report.h"

enum {
    NO_HUM = 2,
    BOUNCES = 1,
    ONLY_SPECTATORS = 1,
    PUSHES_ONCE = 1,
    STARTS_OFF = 2,
    SOURCE_PUSHES_ONCE = 128
};

/* The spawnflags that choose who sets each off. */
#define TELEPORT_FLAGS UINT32_MAX
#define PUSH_FLAGS (~(uint32_t)(PUSHES_ONCE | STARTS_OFF))

#define OPEN_SECONDS 0.2   /* for which a Quake teleport with a name works, once triggered */
#define WHOOSH_SECONDS 1.5 /* between two sounds of one push */
#define FASTEST_THROW_SHARE 0.95F

typedef struct Transport {
    Volume volume;
    SoundId sound, enter_sound, exit_sound, hum;
    double open_until, next_sound;
    bool is_once;
} Transport;

static const Entity *destination(const Level *level, const Entity *self) {
    return target_first(level, entity_target(self));
}

static void check_destination(Level *level, Entity *self) {
    if (!destination(level, self))
        report_warning(level->diagnostics, "no-target", entity_key_place(self, "target"),
                       "this %s leads nowhere: there is no destination named '%s'", self->type->info.name,
                       entity_text(self, "target"));
}

static bool spawn_teleporter(Level *level, Entity *self) {
    Transport *transport = self->state;
    MapFamily family = level->map->family;
    const char *file = family == MAP_QUAKE    ? "misc/r_tele1.wav"
                       : family == MAP_QUAKE3 ? "world/telein.wav"
                                              : NULL;
    bool is_silent = entity_number(level, self, "sounds", 1) == 0 && family == MAP_GOLDSRC;
    transport->sound = entity_sound(level, self, "snd_teleport",
                                    is_silent ? NO_SOUND : stock_sound(level, self, file, "Teleport.Arrive"));
    transport->enter_sound = entity_sound(level, self, "snd_teleport_enter", NO_SOUND);
    transport->exit_sound = entity_sound(level, self, "snd_teleport_exit", NO_SOUND);
    if (family == MAP_QUAKE && self->model != NO_MODEL && !(self->spawnflags & NO_HUM)) {
        transport->hum = stock_sound(level, self, "ambience/hum1.wav", "");
        self->next_think = 0;
    }
    transport->open_until = level->map->family == MAP_QUAKE && *self->targetname ? -1 : NEVER;
    return true;
}

static void start_hum(Level *level, Entity *self) {
    stock_start_hum(level, self, ((const Transport *)self->state)->hum);
}

static void open_teleport(Level *level, Entity *self, const Input *input) {
    (void)input;
    Transport *transport = self->state;
    transport->open_until = fmax(transport->open_until, level->time + OPEN_SECONDS);
}

static const Entity *pick_destination(Level *level, const Entity *self) {
    return level->map->family == MAP_QUAKE3 ? entity_pick_target(level, self) : destination(level, self);
}

/* A destination marks the feet in GoldSrc, and the middle in Quake 3. Quake lifts it by 27. */
static Vec3 feet_at(const Level *level, const Entity *to) {
    float lift =
        by_family(level, 27, 1 + level->map->player.origin_height, 1) - level->map->player.origin_height;
    return v3_add(to->origin, v3(0, 0, lift));
}

static Vec3 velocity_at(const Level *level, const Entity *to) {
    return v3_scale(angles_axes(to->angles).x, by_family(level, 300, 0, 400));
}

static void announce_arrival(Level *level, Entity *self, const Entity *to, const Entity *traveller) {
    const Transport *transport = self->state;
    emit_entity_sound(level, self, transport->enter_sound);
    emit_entity_sound(level, to, transport->exit_sound);
    emit_entity_sound(level, traveller == level->player ? traveller : to, transport->sound);
    volume_fire(level, self, traveller);
    targets_fire(level, self, traveller);
}

/* What the player carries comes too, if it could have gone through by itself. */
static void teleport_player(Level *level, Entity *self) {
    Player *player = level_player(level);
    const Entity *to = pick_destination(level, self);
    Entity *carried = entity_get(level, player->hands.carried);
    if (!to)
        return;
    player_look(player, to->angles);
    player_teleport(player, feet_at(level, to), velocity_at(level, to));
    if (carried && touchers_admit(level, &((Transport *)self->state)->volume.touchers, carried))
        carrying_bring_along(player);
    announce_arrival(level, self, to, level->player);
}

static void trigger_teleporter(Level *level, Entity *self, const Input *input) {
    (void)input;
    teleport_player(level, self);
}

static void touch_teleport(Level *level, Entity *self) {
    if (level->time <= ((Transport *)self->state)->open_until)
        teleport_player(level, self);
}

/* Its underside goes where the player's feet would. One that is held, or cannot move, waits. */
static double teleport_prop(Level *level, Entity *self, Entity *prop) {
    const Transport *transport = self->state;
    BodyState body = physics_body_state(level->physics, prop->body);
    bool waits_for_player = transport->volume.touchers.kinds & BY_PLAYER &&
                            owner_is_same(level_player(level)->hands.carried, prop->ref);
    if (level->time > transport->open_until || body.kind != BODY_DYNAMIC || body.has_joints ||
        waits_for_player)
        return level->time;
    const Entity *to = pick_destination(level, self);
    if (!to)
        return level->time;
    Vec3 middle = bounds_centre(body.bounds);
    prop_shift(level, prop, v3_sub(feet_at(level, to), v3(middle.x, middle.y, body.bounds.min.z)));
    physics_set_motion(level->physics, prop->body, (Motion){.linear = velocity_at(level, to)});
    announce_arrival(level, self, to, prop);
    return NEVER;
}

static bool spawn_teleport(Level *level, Entity *self) {
    static const VolumeRules rules = {touch_teleport, teleport_prop, .fires_on_trigger = true};
    uint32_t kinds = volume_kinds(level, self, TELEPORT_FLAGS);
    bool is_for_spectators =
        has_flag(level, self, 0, 0, ONLY_SPECTATORS) && !volume_has_source_flags(self, TELEPORT_FLAGS);
    spawn_teleporter(level, self);
    /* One that can be enabled needs its name for that. */
    if (*entity_text(self, "StartDisabled"))
        ((Transport *)self->state)->open_until = NEVER;
    return volume_spawn(level, self, &rules, is_for_spectators ? 0 : kinds);
}

static void link_teleport(Level *level, Entity *self) {
    check_destination(level, self);
    volume_link(level, self);
}

/* Finds the throw from a point whose highest point is the entity's target. False if it has none above that.
 */
static bool aim_from(const Level *level, const Entity *self, Vec3 from, float speed_cap, Vec3 *velocity) {
    const Entity *apex = destination(level, self);
    Vec3 way = apex ? v3_sub(apex->origin, from) : v3(0, 0, 0);
    float gravity = level_gravity(level);
    if (way.z < 0.01F || gravity < 0.01F)
        return false;
    /* Where that would pass sv_maxvelocity, a higher arc still goes through the target. */
    float least = hypotf(way.x, way.y) / maxf(FASTEST_THROW_SHARE * speed_cap, 1);
    float seconds = maxf(sqrtf(2 * way.z / gravity), least);
    *velocity = v3(way.x / seconds, way.y / seconds, way.z / seconds + gravity * seconds / 2);
    return true;
}

/* The player is thrown as from the entity's middle. */
static bool aim_at_target(const Level *level, const Entity *self, Vec3 *velocity) {
    return aim_from(level, self, bounds_centre(entity_bounds(level, self)), level_player_speed_cap(level),
                    velocity);
}

static void whoosh(Level *level, Entity *self, const Entity *at) {
    Transport *transport = self->state;
    if (level->time < transport->next_sound)
        return;
    transport->next_sound = level->time + WHOOSH_SECONDS;
    emit_entity_sound(level, at, transport->sound);
}

static bool spawn_thrower(Level *level, Entity *self) {
    ((Transport *)self->state)->sound =
        stock_sound(level, self, self->spawnflags & BOUNCES ? "world/jumppad.wav" : "misc/windfly.wav", "");
    return true;
}

static void throw_player(Level *level, Entity *self, const Input *input) {
    (void)input;
    Vec3 velocity = v3_scale(entity_direction(self), entity_nonzero(level, self, "speed", 1000));
    aim_at_target(level, self, &velocity);
    player_launch(level_player(level), velocity);
    whoosh(level, self, level->player);
}

static void toggle_push(Level *level, Entity *self, const Input *input) {
    if (level->map->family != MAP_QUAKE)
        volume_toggle(level, self, input);
}

static Vec3 wind(const Level *level, const Entity *self) {
    return v3_scale(entity_direction_by(level, self, "pushdir"), entity_nonzero(level, self, "speed", 100));
}

/* GoldSrc's wind carries the player sideways, but upwards it is an acceleration. */
static void blow(Level *level, Entity *self, Player *player) {
    Vec3 speed = wind(level, self);
    player->drift = v3_add(player->drift, v3(speed.x, speed.y, 0));
    if (!player->move.on_ground || speed.z > level_gravity(level) * player->gravity_scale)
        player_launch(player, v3_add(player->move.velocity, v3(0, 0, speed.z * TICK_SECONDS)));
    self->next_think = level->time + 2 * TICK_SECONDS;
}

/* The player who has left the wind keeps its speed. */
static void end_wind(Level *level, Entity *self) {
    Vec3 speed = wind(level, self);
    Player *player = level_player(level);
    MoveState *move = &player->move;
    if (v3_length_squared(player->drift) == 0 &&
        player_is_in(level, bounds_grown(entity_bounds(level, self), 128)))
        move->velocity =
            v3_limit(v3_add(move->velocity, v3(speed.x, speed.y, 0)), level_player_speed_cap(level));
}

static Vec3 quake_throw(const Level *level, const Entity *self) {
    return v3_scale(entity_direction(self), 10 * entity_nonzero(level, self, "speed", 1000));
}

static void finish_push(Level *level, Entity *self, const Entity *heard_at) {
    whoosh(level, self, heard_at);
    if (((const Transport *)self->state)->is_once)
        entity_remove(level, self);
}

static void push_player(Level *level, Entity *self) {
    Player *player = level_player(level);
    Vec3 velocity;
    if (aim_at_target(level, self, &velocity))
        player_launch(player, velocity);
    else if (level->map->family == MAP_QUAKE)
        player_launch(player, quake_throw(level, self));
    else if (((const Transport *)self->state)->is_once)
        player_launch(player, v3_add(player->move.velocity, wind(level, self)));
    else
        blow(level, self, player);
    finish_push(level, self, level->player);
}

static bool is_wind(const Level *level, const Entity *self) {
    return level->map->family != MAP_QUAKE && !((const Transport *)self->state)->is_once &&
           !aim_at_target(level, self, &(Vec3){0});
}

static void blow_props(Level *level, const Entity *self, Surroundings *surroundings) {
    if (is_wind(level, self))
        surroundings->wind = v3_add(surroundings->wind, wind(level, self));
}

/* A prop is aimed from where it is, so that it goes through the target from any part of the pad. */
static double throw_prop(Level *level, Entity *self, Entity *prop) {
    if (is_wind(level, self))
        return NEVER;
    BodyState body = physics_body_state(level->physics, prop->body);
    Vec3 *velocity = &body.motion.linear;
    if (body.kind != BODY_DYNAMIC)
        return NEVER;
    if (aim_at_target(level, self, &(Vec3){0}))
        aim_from(level, self, body.position, level->cvars.max_velocity->value, velocity);
    else
        *velocity =
            level->map->family == MAP_QUAKE ? quake_throw(level, self) : v3_add(*velocity, wind(level, self));
    physics_set_motion(level->physics, prop->body, body.motion);
    finish_push(level, self, self);
    return level->time;
}

static bool spawn_push(Level *level, Entity *self) {
    static const VolumeRules rules = {push_player, throw_prop, .surround = blow_props};
    Transport *transport = self->state;
    bool is_source = volume_has_source_flags(self, PUSH_FLAGS);
    volume_spawn(level, self, &rules, volume_kinds(level, self, PUSH_FLAGS));
    transport->volume.is_enabled &= is_source || !has_flag(level, self, 0, STARTS_OFF, 0);
    transport->is_once = is_source ? self->spawnflags & SOURCE_PUSHES_ONCE
                                   : has_flag(level, self, PUSHES_ONCE, PUSHES_ONCE, 0);
    if (level->map->family != MAP_GOLDSRC)
        transport->sound = stock_sound(
            level, self, level->map->family == MAP_QUAKE ? "ambience/windfly.wav" : "world/jumppad.wav", "");
    return true;
}

static const KeyInfo teleport_keys[] = {
    {"target", KEY_TARGET, "", "Its destination", NULL},
    {"snd_teleport", KEY_SOUND, "", "What the player hears; Teleport.Arrive if not set", NULL},
    {"sounds", KEY_CHOICE, "1", "Whether it has a sound, in a GoldSrc map", "0=No|1=Yes"},
    {"snd_teleport_enter", KEY_SOUND, "", "A sound at the teleport", NULL},
    {"snd_teleport_exit", KEY_SOUND, "", "A sound at its destination", NULL},
    {0}};
static const KeyInfo gate_keys[] = {{"spawnflags", KEY_FLAGS, "0", "", "2=Not the player|4=Props too"}, {0}};
static const KeyInfo place_keys[] = {
    {"angles", KEY_VECTOR, "0 0 0", "Where a player who arrives here looks", NULL}, {0}};
static const KeyInfo throw_keys[] = {
    {"target", KEY_TARGET, "", "If set, it throws things in an arc whose top is there", NULL},
    {"angles", KEY_VECTOR, "0 0 0", "Otherwise, the way that it pushes", NULL},
    {"speed", KEY_NUMBER, "", "Units a second", NULL},
    {0}};
static const KeyInfo push_keys[] = {
    {"spawnflags", KEY_FLAGS, "0", "", "1=Only once|2=Starts off|4=Props too"}, {0}};

#define PLACE(name, help)                                                                                    \
    {                                                                                                        \
        .info = { name, help, false, {name_keys, place_keys} }                                               \
    }

const EntityClass transport_classes[] = {
    {.info = {"trigger_teleport",
              "Sends what enters it to its target",
              true,
              {name_keys, teleport_keys, volume_keys, gate_keys}},
     VOLUME_BASE,
     .inputs = {volume_inputs},
     .outputs = {volume_outputs},
     .state_size = sizeof(Transport),
     .spawn = spawn_teleport,
     .link = link_teleport,
     .think = start_hum,
     .trigger = open_teleport},
    {.info = {"target_teleporter",
              "When triggered, sends the player to its target",
              false,
              {name_keys, teleport_keys}},
     .state_size = sizeof(Transport),
     .spawn = spawn_teleporter,
     .trigger = trigger_teleporter},
    {.info = {"trigger_push",
              "A wind, or with a target a jump pad; triggering turns it on and off",
              true,
              {name_keys, throw_keys, volume_keys, push_keys}},
     VOLUME_CLASS,
     .state_size = sizeof(Transport),
     .spawn = spawn_push,
     .think = end_wind,
     .trigger = toggle_push},
    {.info = {"target_push", "When triggered, throws the player", false, {name_keys, throw_keys}},
     .state_size = sizeof(Transport),
     .spawn = spawn_thrower,
     .trigger = throw_player},
    PLACE("info_teleport_destination", "Where a teleport leads"),
    PLACE("misc_teleporter_dest", "Where a Quake 3 teleport leads"),
    PLACE("info_target", "A place for others to aim at"),
    PLACE("target_position", "Quake 3's name for an info_target"),
    PLACE("info_notnull", "Quake's name for an info_target"),
    PLACE("info_null", "A place for the compiler's spotlights to aim at"),
    {.info.name = NULL}};
