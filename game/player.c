#include "game/player.h"

#include "game/brush.h"
#include "game/footing.h"
#include "game/footsteps.h"
#include "game/hands.h"
#include "game/prop.h"
#include "game/state.h"
#include "lib/core/report.h"

/* kg units/s^2: enough to start about twice the player's mass */
#define PUSH_FORCE (1.6F * PLAYER_MASS * 800)
#define PUSH_POWER 3.5e6F  /* kg units^2/s^3, about 2.3 kW: heavier things go slower */
#define FALLEN_OUT 1024.0F /* units below the world */
#define EYE_SPEED 200.0F   /* units/s, while ducking or standing up */
#define BURN_SECONDS 0.5
enum { TELEPORT_REACH = 64, MOST_TOUCHED = 16 };

/* What the movement's callbacks need. */
typedef struct Mover {
    Game *game;
    const Body *ignored;
    Entity *touched[MOST_TOUCHED];
    int touched_count;
} Mover;

static Sweep sweep_for(void *context, Vec3 from, Vec3 to, bool ducked) {
    const Mover *mover = context;
    return physics_sweep_player(mover->game->physics, from, to, ducked, mover->ignored);
}

static bool note_touched(Mover *mover, Entity *entity) {
    for (int i = 0; i < mover->touched_count; i++)
        if (mover->touched[i] == entity)
            return false;
    if (mover->touched_count < MOST_TOUCHED)
        mover->touched[mover->touched_count++] = entity;
    return true;
}

/* The push is level and through the centre of mass, so that a crate slides rather than topples. */
static Vec3 bump(void *context, const Sweep *sweep, Vec3 velocity) {
    Mover *mover = context;
    Body *body = sweep->hit.body;
    if (!body || !note_touched(mover, sweep->hit.owner) || body->kind != BODY_DYNAMIC ||
        sweep->trace.normal.z >= STEEPEST_FLOOR)
        return v3(0, 0, 0);
    Vec3 direction = v3_unit(v3(-sweep->trace.normal.x, -sweep->trace.normal.y, 0));
    float own_speed = v3_dot(body->motion.linear, direction),
          closing = v3_dot(velocity, direction) - own_speed;
    if (closing > 0 && body->owner != entity_get(mover->game, mover->game->player.ground)) {
        float force = minf(PUSH_FORCE, PUSH_POWER / maxf(own_speed, 1));
        body_push(mover->game->physics, body,
                  v3_scale(direction, minf(closing * body->mass, force * TICK_SECONDS)), body->position);
    }
    return body->motion.linear;
}

static MoveWorld world_for(Mover *mover, Game *game) {
    *mover = (Mover){.game = game, .ignored = hands_carried_body(game)};
    return (MoveWorld){mover, sweep_for, bump};
}

Bounds player_bounds(const Game *game) {
    const PlayerSize *size = &game->map->player;
    const MoveState *move = &game->player.move;
    return (Bounds){v3_sub(move->feet, v3(size->half_width, size->half_width, 0)),
                    v3_add(move->feet, v3(size->half_width, size->half_width, size->height[move->ducked]))};
}

static void exempt(Game *game, EntityRef ref, bool is_exempt) {
    const Entity *entity = entity_get(game, ref);
    if (entity && prop_body(entity))
        prop_body(entity)->ignores_player = is_exempt;
}

/* Brings the eye, and the box that props meet, to where the feet are. */
static void place_body(Game *game) {
    Player *player = &game->player;
    player->eye = v3_add(player->move.feet, v3(0, 0, player->eye_height));
    player->entity->origin = player->move.feet;
    Bounds box = player->noclip ? bounds_around(v3_splat(WORLD_LIMIT), v3_splat(1)) : player_bounds(game);
    body_set_player_box(game->physics, player->entity->body, box, player->entity->surface);
    for (size_t i = 0; i < COUNT_OF(player->exempt); i++)
        exempt(game, player->exempt[i], false);
    player->exempt[0] = player->ground;
    player->exempt[1] = player->hands.carried;
    for (size_t i = 0; i < COUNT_OF(player->exempt); i++)
        exempt(game, player->exempt[i], true);
}

void player_survey(Game *game) {
    Player *player = &game->player;
    SurfaceId flesh = surface_find(game->surfaces->table, "flesh");
    player->entity->surface = flesh == NO_SURFACE ? DEFAULT_SURFACE : flesh;
    player->move.ground =
        physics_sweep_player(game->physics, player->move.feet, v3_sub(player->move.feet, v3(0, 0, 1)),
                             player->move.ducked, hands_carried_body(game));
    player->move.on_ground &= player->move.ground.hit.body != NULL;
    footing_find_ground(game);
    footing_find_liquid(game);
    place_body(game);
}

void player_teleport(Game *game, Vec3 feet, Vec3 velocity) {
    Player *player = &game->player;
    Mover mover;
    MoveWorld world = world_for(&mover, game);
    player->move.feet = v3_limit(feet, WORLD_LIMIT);
    player_launch(game, velocity);
    if (!player->noclip)
        player_unstick(&player->move, TELEPORT_REACH, &world);
    player_survey(game);
    player->previous_eye = player->eye;
}

void player_look(Game *game, Vec3 angles) {
    game->player.angles =
        v3(clampf(angles.x, -VIEW_PITCH_LIMIT, VIEW_PITCH_LIMIT), remainderf(angles.y, 360), 0);
}

void player_launch(Game *game, Vec3 velocity) {
    game->player.move.velocity = v3_limit(velocity, game->settings.max_velocity->value);
    game->player.move.on_ground = false;
}

void player_hurt(Game *game, float amount) {
    Entity *entity = game->player.entity;
    if (!game->player.noclip)
        entity->health = minf(entity->health - amount, maxf(entity->health, PLAYER_HEALTH));
}

static const Entity *find_start(const Game *game) {
    static const char *const classes[] = {"info_player_start", "info_player_deathmatch"};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        for (const Entity *entity = NULL; (entity = entity_next(game, entity));)
            if (text_equal(entity->type->info.name, classes[i]))
                return entity;
    return NULL;
}

static void respawn(Game *game) {
    Player *player = &game->player;
    const Entity *start = find_start(game);
    Vec3 origin = start ? start->origin : bounds_centre(game->map->models[0].bounds);
    player->entity->health = PLAYER_HEALTH;
    player->gravity_scale = player->friction_scale = 1;
    player->move = (MoveState){0};
    player->hands.carried = (EntityRef){0};
    player->eye_height = game->map->player.eye_height[0];
    player_look(game, start ? start->angles : v3(0, 0, 0));
    player_teleport(game, v3_add(origin, v3(0, 0, 1 - game->map->player.origin_height)), v3(0, 0, 0));
}

static void damage_player(Game *game, Entity *self, const Damage *damage) {
    (void)self;
    player_hurt(game, damage->amount);
}

static void change_player(Game *game, Entity *self, const char *key) {
    Player *player = &game->player;
    if (key && text_equal(key, "velocity"))
        player_launch(game, entity_vector(game, self, key, player->move.velocity));
    else if (key && text_equal(key, "origin"))
        player_teleport(game, entity_vector(game, self, key, player->move.feet), player->move.velocity);
    else if (key && text_equal(key, "angles"))
        player_look(game, self->angles);
    player_survey(game);
}

void player_spawn(Game *game) {
    static const EntityClass player_class = {
        .info.name = "player", .changed = change_player, .damage = damage_player};
    Player *player = &game->player;
    *player = (Player){.noclip = player->noclip};
    player->entity =
        entity_spawn(game, &player_class, &(EntityKeys){&(EntityKey){"targetname", "player", {0}}, 1, {0}});
    player->entity->body = body_create_player(game->physics, player->entity);
    player->hands.fire_sound = game_sound(game, "Weapon.Fire", place_in(NULL));
    respawn(game);
}

void player_start(Game *game) {
    if (!find_start(game))
        report_warning(
            game->diagnostics, "no-start", place_in(game->map->entity_file),
            "the map has no info_player_start, so the player starts in its middle; `noclip` flies");
    respawn(game);
}

static MoveWish make_wish(Game *game, const UserCommand *command) {
    Player *player = &game->player;
    const Surface *ground =
        player->ground_surface == NO_SURFACE ? NULL : game_surface(game, player->ground_surface);
    const Entity *under = entity_get(game, player->ground);
    MoveWish wish = {.command = *command,
                     .angles = player->angles,
                     .size = &game->map->player,
                     .gravity = game->settings.gravity->value * player->gravity_scale,
                     .max_speed = game->settings.max_speed->value,
                     .max_velocity = game->settings.max_velocity->value,
                     .grip = player->friction_scale * (ground ? minf(1, 1.25F * ground->friction) : 1),
                     .jump_factor = ground ? minf(ground->jump_factor, 1000) : 1,
                     .speed_factor = ground ? minf(ground->max_speed_factor, 1000) : 1,
                     .drift = under ? v3_add(player->drift, under->belt) : player->drift,
                     .water = player->water,
                     .noclip = player->noclip};
    wish.drift = v3_limit(wish.drift, wish.max_velocity);
    wish.command.forward = clampf(command->forward, -1, 1);
    wish.command.right = clampf(command->right, -1, 1);
    wish.ladder_normal =
        player->noclip ? v3(0, 0, 0) : footing_find_ladder(game, &wish.command, &wish.ladder_goes_on);
    player->drift = v3(0, 0, 0);
    player->friction_scale = 1;
    return wish;
}

static void touch_things(Game *game, Mover *mover) {
    Entity *under = entity_get(game, game->player.ground);
    if (under)
        note_touched(mover, under);
    for (int i = 0; i < mover->touched_count; i++)
        if (!mover->touched[i]->is_removed && mover->touched[i]->type->touch)
            mover->touched[i]->type->touch(game, mover->touched[i]);
    const Entities *volumes = &game->entities.volumes;
    for (size_t i = 0, count = volumes->count; i < count; i++) {
        Entity *volume = volumes->items[i];
        if (!volume->is_removed && volume->solidity == SOLID_TRIGGER && volume->type->touch &&
            entity_overlaps(game, volume, player_bounds(game)))
            volume->type->touch(game, volume);
    }
}

/* A raft dips and a seesaw tips. Anything else would only be pressed into the floor that it stands on. */
static void weigh_on_ground(Game *game, float gravity) {
    const Entity *under = entity_get(game, game->player.ground);
    Body *body = under ? prop_body(under) : NULL;
    if (body && (body->joints || body->submerged > 0))
        body_push(game->physics, body, v3(0, 0, -minf(PLAYER_MASS, 4 * body->mass) * gravity * TICK_SECONDS),
                  game->player.move.feet);
}

static void suffer_surroundings(Game *game) {
    Player *player = &game->player;
    if (player->water != WATER_NONE && player->liquid.contents & (CONTENTS_LAVA | CONTENTS_SLIME) &&
        game->time >= player->next_burn) {
        player_hurt(game, (player->liquid.contents & CONTENTS_LAVA ? 8.0F : 1.5F) * (float)player->water);
        player->next_burn = game->time + BURN_SECONDS;
    }
    if (player->entity->health <= 0 || player->move.feet.z < game->map->models[0].bounds.min.z - FALLEN_OUT)
        respawn(game);
}

void player_tick(Game *game, const UserCommand *command) {
    Player *player = &game->player;
    if (isfinite(command->pitch) && isfinite(command->yaw))
        player_look(game, v3_add(player->angles, v3(command->pitch, command->yaw, 0)));
    Mover mover;
    MoveWorld world = world_for(&mover, game);
    MoveWish wish = make_wish(game, command);
    WaterLevel water_before = player->water;
    Vec3 feet_before = player->move.feet;
    bool was_ducked = player->move.ducked, was_on_ground = player->move.on_ground;
    player->velocity_before = player->move.velocity;
    player_move(&player->move, &wish, &world);
    player->move.feet = v3_limit(player->move.feet, WORLD_LIMIT);

    /* In the air it is the legs that move, so the eye stays where it was. */
    const PlayerSize *size = &game->map->player;
    if (was_ducked != player->move.ducked && !was_on_ground)
        player->eye_height += (size->height[player->move.ducked] - size->height[was_ducked]) / 2;
    float rise = size->eye_height[player->move.ducked] - player->eye_height;
    player->eye_height += clampf(rise, -EYE_SPEED * TICK_SECONDS, EYE_SPEED * TICK_SECONDS);

    footing_find_ground(game);
    footing_find_liquid(game);
    place_body(game);
    if (!player->noclip) {
        footsteps_tick(game, &wish, v3_distance(feet_before, player->move.feet), water_before);
        weigh_on_ground(game, wish.gravity);
        touch_things(game, &mover);
        suffer_surroundings(game);
    }
    hands_tick(game, command->buttons);
}

/* Where a point that is fixed to something comes to be when that moves. */
static Vec3 carried_to(Vec3 point, Pose from, Pose to) {
    return v3_add(to.origin,
                  quat_rotate(to.rotation, quat_unrotate(from.rotation, v3_sub(point, from.origin))));
}

void player_follow_props(Game *game) {
    Player *player = &game->player;
    if (player->noclip)
        return;
    Mover mover;
    MoveWorld world = world_for(&mover, game);
    const Entity *under = entity_get(game, player->ground);
    const Body *body = under ? prop_body(under) : NULL;
    if (body && body->awake) {
        Vec3 to = carried_to(player->move.feet, (Pose){body->previous_position, body->previous_rotation},
                             (Pose){body->position, body->rotation});
        mover.ignored = body;
        player_shove(&player->move, v3_sub(to, player->move.feet), &world);
        mover.ignored = hands_carried_body(game);
    }
    Vec3 way_out = physics_way_out_of_props(game->physics, player_bounds(game), mover.ignored);
    player_shove(&player->move, v3_limit(way_out, 4), &world);
    place_body(game);
}

static bool is_inside(const Game *game, const Entity *mover, Pose pose) {
    const MoveState *move = &game->player.move;
    Vec3 half_up = v3(0, 0, game->map->player.height[move->ducked] / 2);
    Vec3 feet =
        v3_sub(quat_unrotate(pose.rotation, v3_sub(v3_add(move->feet, half_up), pose.origin)), half_up);
    return game->map->trace_player(game->map, mover->model, feet, feet, move->ducked).start_solid;
}

bool player_make_way(Game *game, const Entity *mover, Vec3 origin, Quat rotation) {
    Player *player = &game->player;
    Pose from = {mover->origin, mover->rotation}, to = {origin, rotation};
    bool rides = entity_get(game, player->ground) == mover;
    if (player->noclip ||
        !bounds_overlap(mover->body->swept, bounds_grown(player_bounds(game), STEP_HEIGHT)) ||
        (!rides && !is_inside(game, mover, to)))
        return true;
    MoveState before = player->move;
    Mover pusher;
    MoveWorld world = world_for(&pusher, game);
    pusher.ignored = mover->body;
    Vec3 middle = bounds_centre(player_bounds(game));
    player_shove(&player->move, v3_sub(carried_to(middle, from, to), middle), &world);
    pusher.ignored = hands_carried_body(game);
    if (is_inside(game, mover, to) && !player_unstick(&player->move, 1, &world)) {
        player->move = before;
        return false;
    }
    if (rides)
        player_look(game, v3_add(player->angles,
                                 v3(0, quat_angles(quat_mul(rotation, quat_inverse(mover->rotation))).y, 0)));
    return true;
}
