#include "game/player/player.h"

#include "game/core/keys.h"
#include "game/player/carrying.h"
#include "game/player/controls.h"
#include "game/player/footing.h"
#include "game/player/footsteps.h"
#include "game/player/hands.h"
#include "game/player/pushing.h"
#include "game/player/start.h"
#include "game/player/weight.h"
#include "game/props/breaking.h"
#include "game/props/prop.h"
#include "lib/core/report.h"

#define FALLEN_OUT 1024.0F /* units below the world */
#define EYE_SPEED 200.0F   /* units/s, while ducking or standing up */
#define BURN_SECONDS 0.5
enum { TELEPORT_REACH = 64, MOST_TOUCHED = 16 };

#define GRIP_PER_FRICTION 1.25F /* A ground with a friction of 0.8 gives the whole grip. */
#define LARGEST_FACTOR 1000.0F  /* for a ground's jumpfactor and maxspeedfactor */
#define LAVA_DAMAGE 8.0F        /* at each burn, for each level of depth */
#define SLIME_DAMAGE 1.5F
#define THROWN_GAP 0.5F     /* units that open under the feet in one tick, if the player is thrown */
#define FARTHEST_SHOVE 4.0F /* units a tick by which a prop pushes the player out of itself */

/* What the movement's callbacks need. */
typedef struct MoveContext {
    Player *player;
    BodyId ignored;
    Entity *touched[MOST_TOUCHED];
    int touched_count;
} MoveContext;

static SweepResult sweep_box(const Player *player, Vec3 from, Vec3 to, bool ducked, BodyId ignored) {
    const PlayerSize *size = &player->level->map->player;
    Vec3 half = {size->half_width, size->half_width, size->height[ducked] / 2};
    return physics_sweep_character(player->level->physics, from, to, half, ducked, ignored);
}

static SweepResult sweep_for(void *context, Vec3 from, Vec3 to, bool ducked) {
    const MoveContext *move = context;
    return sweep_box(move->player, from, to, ducked, move->ignored);
}

static bool note_touched(MoveContext *context, Entity *entity) {
    for (int i = 0; i < context->touched_count; i++)
        if (context->touched[i] == entity)
            return false;
    if (context->touched_count < MOST_TOUCHED)
        context->touched[context->touched_count++] = entity;
    return true;
}

static Vec3 bump(void *context, const SweepResult *sweep, Vec3 velocity) {
    MoveContext *move = context;
    const Level *level = move->player->level;
    if (!body_is_set(sweep->hit.body) || !note_touched(move, entity_at(level, sweep->hit.part)))
        return v3(0, 0, 0);
    return pushing_bump(move->player, sweep, velocity);
}

static MoveWorld world_for(MoveContext *context, Player *player) {
    *context = (MoveContext){.player = player, .ignored = player_carried_body(player)};
    return (MoveWorld){context, sweep_for, bump};
}

static void exempt(const Level *level, EntityRef ref, bool is_exempt) {
    BodyId body = prop_body(entity_get(level, ref));
    if (body_is_set(body))
        physics_set_ignores_character(level->physics, body, is_exempt);
}

/* Brings the eye, and the box that props meet, to where the feet are. */
static void place_body(Player *player) {
    Level *level = player->level;
    player->eye = v3_add(player->move.feet, v3(0, 0, player->eye_height));
    level->ears.origin = player->eye;
    player->entity->origin = player->move.feet;
    Bounds box = player->noclip ? bounds_around(v3_splat(WORLD_LIMIT), v3_splat(1)) : player_bounds(player);
    if (body_is_set(player->sole.body))
        box.min.z += SOLE_HEIGHT;
    physics_set_character_box(level->physics, player->entity->body, box, player->entity->surface);
    for (size_t i = 0; i < COUNT_OF(player->exempt); i++)
        exempt(level, player->exempt[i], false);
    player->exempt[0] = player->ground;
    player->exempt[1] = player_load(player);
    for (size_t i = 0; i < COUNT_OF(player->exempt); i++)
        exempt(level, player->exempt[i], true);
}

static void find_flesh(Player *player) {
    const char *own = entity_text(player->entity, "surfdata");
    SurfaceId flesh = scuff_surfaces_find(player->level->surfaces->table, *own ? own : "flesh");
    player->entity->surface = flesh == NO_SURFACE ? DEFAULT_SURFACE : flesh;
}

void player_renumber(Player *player, const SurfaceId *new_ids) {
    SurfaceId *held[] = {&player->ground_surface, &player->ladder_surface, &player->liquid.surface,
                         &player->move.ground.hit.surface};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        if (*held[i] != NO_SURFACE)
            *held[i] = new_ids[*held[i]] != NO_SURFACE ? new_ids[*held[i]] : DEFAULT_SURFACE;
    find_flesh(player);
    place_body(player);
}

void player_survey(Player *player) {
    find_flesh(player);
    player->move.ground = sweep_box(player, player->move.feet, v3_sub(player->move.feet, v3(0, 0, 1)),
                                    player->move.ducked, player_carried_body(player));
    player->move.on_ground &= body_is_set(player->move.ground.hit.body);
    footing_find_ground(player);
    footing_find_liquid(player);
    place_body(player);
}

void player_teleport(Player *player, Vec3 feet, Vec3 velocity) {
    MoveContext context;
    MoveWorld world = world_for(&context, player);
    player->move.feet = v3_limit(feet, WORLD_LIMIT);
    player_launch(player, velocity);
    if (!player->noclip)
        player_unstick(&player->move, TELEPORT_REACH, &world);
    player_survey(player);
    player->previous_eye = player->eye;
}

void player_look(Player *player, Vec3 angles) {
    player->angles = v3(clampf(angles.x, -VIEW_PITCH_LIMIT, VIEW_PITCH_LIMIT), remainderf(angles.y, 360), 0);
}

void player_launch(Player *player, Vec3 velocity) {
    weight_lift(player);
    player->move.velocity = v3_limit(velocity, level_player_speed_cap(player->level));
    player->move.on_ground = false;
}

void player_hurt(Player *player, float amount) {
    Entity *entity = player->entity;
    if (!player->noclip)
        entity->health = minf(entity->health - amount, maxf(entity->health, PLAYER_HEALTH));
}

static void respawn(Player *player) {
    Level *level = player->level;
    const Entity *start = start_find(level);
    Vec3 origin = start ? start->origin : bounds_centre(level->map->models[0].bounds);
    player->entity->health = PLAYER_HEALTH;
    player->gravity_scale = player->friction_scale = 1;
    player->move = (MoveState){0};
    player->hands.carried = (EntityRef){0};
    player->eye_height = level->map->player.eye_height[0];
    player_look(player, start ? start->angles : v3(0, 0, 0));
    player_teleport(player, v3_add(origin, v3(0, 0, 1 - level->map->player.origin_height)), v3(0, 0, 0));
}

static void damage_player(Level *level, Entity *self, const Damage *damage) {
    (void)level;
    player_hurt(self->state, damage->amount);
}

static void change_player(Level *level, Entity *self, const char *key) {
    Player *player = self->state;
    if (key && text_equal(key, "velocity"))
        player_launch(player, entity_vector(level, self, key, player->move.velocity));
    else if (key && text_equal(key, "origin"))
        player_teleport(player, entity_vector(level, self, key, player->move.feet), player->move.velocity);
    else if (key && text_equal(key, "angles"))
        player_look(player, self->angles);
    player_survey(player);
}

static const EntityClass player_class = {
    .info.name = "player", .state_size = sizeof(Player), .changed = change_player, .damage = damage_player};

Player *player_of(const Entity *entity) {
    return entity && entity_is_a(entity, &player_class) ? entity->state : NULL;
}

void player_spawn(Level *level, bool noclip) {
    Entity *entity =
        entity_spawn(level, &player_class, &(EntityKeys){&(EntityKey){"targetname", "player", {0}}, 1, {0}});
    Player *player = entity->state;
    *player = (Player){.level = level, .entity = entity, .noclip = noclip};
    level->player = entity;
    entity->body =
        physics_create_body(level->physics, &(BodyDef){.kind = BODY_CHARACTER, .owner = entity->ref});
    player->hands.fire_sound = level_sound(level, "Weapon.Fire", place_in(NULL));
    respawn(player);
}

void player_start(Player *player) {
    Level *level = player->level;
    if (!start_find(level))
        report_warning(level->diagnostics, "no-start", place_in(level->map->entity_file),
                       "the map has no info_player_start or other spawn point, so the player starts in its "
                       "middle; `noclip` flies");
    respawn(player);
}

static MoveWish make_wish(Player *player, const UserCommand *command) {
    Level *level = player->level;
    const Surface *ground =
        player->ground_surface == NO_SURFACE ? NULL : level_surface(level, player->ground_surface);
    const Entity *under = player_ground(player);
    MoveWish wish = {.command = *command,
                     .angles = player->angles,
                     .size = &level->map->player,
                     .gravity = level_gravity(level) * player->gravity_scale,
                     .max_speed = minf(level->cvars.max_speed->value, pushing_top_speed(player)),
                     .max_velocity = level_player_speed_cap(level),
                     .grip = player->friction_scale *
                             (ground ? minf(1, GRIP_PER_FRICTION * ground->friction) : 1),
                     .jump_factor = ground ? minf(ground->jump_factor, LARGEST_FACTOR) : 1,
                     .speed_factor = ground ? minf(ground->max_speed_factor, LARGEST_FACTOR) : 1,
                     .drift = under ? v3_add(player->drift, under->belt) : player->drift,
                     .water = player->water,
                     .noclip = player->noclip,
                     .is_quake3 = level->map->family == MAP_QUAKE3};
    wish.drift = v3_limit(wish.drift, wish.max_velocity);
    wish.command.forward = clampf(command->forward, -1, 1);
    wish.command.right = clampf(command->right, -1, 1);
    wish.ladder_normal =
        player->noclip ? v3(0, 0, 0) : footing_find_ladder(player, &wish.command, &wish.ladder_goes_on);
    player->drift = v3(0, 0, 0);
    player->friction_scale = 1;
    return wish;
}

/* A move that is longer than the player is wide could pass right through a trigger, so it is swept. */
static bool has_met(const Player *player, const Entity *volume, Vec3 moved) {
    const Level *level = player->level;
    Bounds box = player_bounds(player);
    if (entity_overlaps(level, volume, box))
        return true;
    if (volume->model == NO_MODEL || v3_length(moved) <= 2 * level->map->player.half_width)
        return false;
    Vec3 end = quat_unrotate(volume->rotation, v3_sub(bounds_centre(box), volume->origin));
    Vec3 start = v3_sub(end, quat_unrotate(volume->rotation, moved));
    Trace trace =
        level->map->trace(level->map, volume->model, start, end, v3_scale(bounds_size(box), 0.5F), MASK_ANY);
    return !trace.start_solid && trace.fraction < 1;
}

static void touch_prop(Player *player, Entity *prop, bool stands_on_it) {
    Vec3 velocity = player->velocity_before;
    if (!(prop->spawnflags & prop_flags(prop)->not_freed_by_player))
        prop_take_force(player->level, prop,
                        PLAYER_MASS * (stands_on_it ? fabsf(velocity.z) : v3_length(velocity)));
    breaking_touch(player->level, prop, &(Toucher){player->entity, velocity, stands_on_it});
}

static void touch_volume(Player *player, Entity *volume, Vec3 from, Vec3 to) {
    bool is_teleported = v3_distance(player->move.feet, to) > 0;
    if (!volume->is_removed && (volume->solidity == SOLID_TRIGGER || volume->solidity == SOLID_LADDER) &&
        volume->type->touch && has_met(player, volume, is_teleported ? v3(0, 0, 0) : v3_sub(to, from)))
        volume->type->touch(player->level, volume, player->entity);
}

static void touch_things(Player *player, MoveContext *context, Vec3 feet_before) {
    Vec3 feet = player->move.feet;
    Level *level = player->level;
    Entity *under = player_ground(player);
    if (under)
        note_touched(context, under);
    for (int i = 0; i < context->touched_count; i++) {
        Entity *entity = context->touched[i];
        if (!entity->is_removed && entity->type->touch)
            entity->type->touch(level, entity, player->entity);
        if (!entity->is_removed && entity_is_prop(entity))
            touch_prop(player, entity, entity == under);
    }
    Bounds box = player_bounds(player);
    OwnerList near = physics_sensors_in(
        level->physics, bounds_grown(bounds_union(box, bounds_moved(box, v3_sub(feet_before, feet))), 1));
    for (size_t i = 0; i < near.count; i++) {
        Entity *volume = entity_at(level, near.items[i]);
        if (!volume->is_listed_volume)
            touch_volume(player, volume, feet_before, feet);
    }
    const Entities *moving = &level->entities.volumes;
    for (size_t i = 0, count = moving->count; i < count; i++)
        touch_volume(player, moving->items[i], feet_before, feet);
}

static void shove(Player *player, Vec3 offset, BodyId ignored) {
    MoveContext context;
    MoveWorld world = world_for(&context, player);
    context.ignored = ignored;
    player_shove(&player->move, offset, &world);
}

static void meet_props(Player *player) {
    Vec3 way_clear = weight_take_blows(player);
    if (v3_length_squared(way_clear) == 0)
        return;
    shove(player, way_clear, player_carried_body(player));
    place_body(player);
}

static void suffer_surroundings(Player *player) {
    Level *level = player->level;
    if (player->water != WATER_NONE && player->liquid.contents & (CONTENTS_LAVA | CONTENTS_SLIME) &&
        level->time >= player->next_burn) {
        player_hurt(player, (player->liquid.contents & CONTENTS_LAVA ? LAVA_DAMAGE : SLIME_DAMAGE) *
                                (float)player->water);
        player->next_burn = level->time + BURN_SECONDS;
    }
    if (player->entity->health <= 0 || player->move.feet.z < level->map->models[0].bounds.min.z - FALLEN_OUT)
        respawn(player);
}

void player_tick(Player *player, const UserCommand *command) {
    UserCommand left = controls_tick(player, command);
    player_look(player, v3_add(player->angles, carrying_turn(player, &left)));
    MoveContext context;
    MoveWorld world = world_for(&context, player);
    MoveWish wish = make_wish(player, &left);
    WaterLevel water_before = player->water;
    Vec3 feet_before = player->move.feet;
    bool was_ducked = player->move.ducked, was_on_ground = player->move.on_ground;
    player->velocity_before = player->move.velocity;
    player_move(&player->move, &wish, &world);
    player->move.feet = v3_limit(player->move.feet, WORLD_LIMIT);

    /* In the air it is the legs that move, so the eye stays where it was. */
    const PlayerSize *size = &player->level->map->player;
    if (was_ducked != player->move.ducked && !was_on_ground)
        player->eye_height += (size->height[player->move.ducked] - size->height[was_ducked]) / 2;
    float rise = size->eye_height[player->move.ducked] - player->eye_height;
    player->eye_height += clampf(rise, -EYE_SPEED * TICK_SECONDS, EYE_SPEED * TICK_SECONDS);

    footing_find_ground(player);
    footing_find_liquid(player);
    weight_set_down(player);
    place_body(player);
    if (!player->noclip) {
        footsteps_tick(player, &wish, v3_distance(feet_before, player->move.feet), water_before);
        touch_things(player, &context, feet_before);
        suffer_surroundings(player);
    }
    hands_tick(player, left.buttons);
    if (!player->noclip)
        meet_props(player);
}

/* Where a point that is fixed to something comes to be when that moves. */
static Vec3 carried_to(Vec3 point, Pose from, Pose to) {
    return v3_add(to.origin,
                  quat_rotate(to.rotation, quat_unrotate(from.rotation, v3_sub(point, from.origin))));
}

/* The feet go with the sole. If that has left the ground, the player flies on as it did. */
static void ride_sole(Player *player) {
    BodyId under = prop_body(player_ground(player)), carried = player_carried_body(player);
    shove(player, weight_follow(player), body_is_set(under) ? under : carried);
    if (!body_is_set(player->sole.body))
        return;
    Vec3 feet = player->move.feet;
    if (sweep_box(player, feet, v3_sub(feet, v3(0, 0, THROWN_GAP)), player->move.ducked, carried)
            .trace.fraction < 1)
        return;
    player_launch(player, v3_add(player->move.velocity, weight_lift(player)));
    footing_find_ground(player);
}

void player_follow_props(Player *player, ContactReports impacts) {
    carrying_feel(player, impacts);
    if (player->noclip)
        return;
    player_hurt(player, weight_damage(player, impacts));
    if (body_is_set(player->sole.body))
        ride_sole(player);
    BodyId carried = player_carried_body(player);
    Vec3 way_out = physics_way_out_of_parts(player->level->physics, player_bounds(player), carried);
    shove(player, v3_limit(way_out, FARTHEST_SHOVE), carried);
    place_body(player);
}

static bool is_inside(const Player *player, const Entity *mover, Pose pose) {
    Level *level = player->level;
    if (mover->mesh.bound)
        return physics_model_mesh_meets(level->physics, mover->body, pose, player_bounds(player));
    const MoveState *move = &player->move;
    Vec3 half_up = v3(0, 0, level->map->player.height[move->ducked] / 2);
    Vec3 feet =
        v3_sub(quat_unrotate(pose.rotation, v3_sub(v3_add(move->feet, half_up), pose.origin)), half_up);
    return level->map->trace_player(level->map, mover->model, feet, feet, move->ducked).start_solid;
}

bool player_make_way(Player *player, const Entity *mover, Pose to) {
    Pose from = {mover->origin, mover->rotation};
    bool rides = player_ground(player) == mover;
    if (player->noclip ||
        !bounds_overlap(physics_body_state(player->level->physics, mover->body).swept,
                        bounds_grown(player_bounds(player), STEP_HEIGHT)) ||
        (!rides && !is_inside(player, mover, to)))
        return true;
    MoveState before = player->move;
    MoveContext pusher;
    MoveWorld world = world_for(&pusher, player);
    pusher.ignored = mover->body;
    Vec3 middle = bounds_centre(player_bounds(player));
    player_shove(&player->move, v3_sub(carried_to(middle, from, to), middle), &world);
    pusher.ignored = player_carried_body(player);
    if (is_inside(player, mover, to) && !player_unstick(&player->move, 1, &world)) {
        player->move = before;
        return false;
    }
    player->entity->origin = player->move.feet;
    if (rides)
        player_look(player,
                    v3_add(player->angles,
                           v3(0, quat_angles(quat_mul(to.rotation, quat_inverse(mover->rotation))).y, 0)));
    return true;
}
