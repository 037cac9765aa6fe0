#include "game/player/hands.h"

#include "game/player/carrying.h"
#include "game/player/lowering.h"
#include "game/player/pushing.h"
#include "game/props/pushable.h"
#include "game/props/touchers.h"

#define USE_RANGE 96.0F       /* units */
#define USE_SLACK 6.0F        /* units by which the aim may miss */
#define LARGEST_CARRIED 64.0F /* units of radius */
#define SHOT_SECONDS 0.15
#define SHOT_RANGE 16384.0F
#define SHOT_DAMAGE 25.0F
#define SHOT_IMPULSE 1500.0F /* kg units/s */
#define FASTEST_SHOT_PUSH 500.0F
#define SHOT_DEBRIS_SPEED 120.0F /* units/s */

static SweepResult aim_box(Player *player, float range, float half) {
    Vec3 eye = player->eye;
    return physics_sweep(player->level->physics, eye, v3_along(eye, player_view_direction(player), range),
                         v3_splat(half), MASK_SOLID, NO_BODY);
}

SweepResult hands_aim(Player *player, float range) {
    return aim_box(player, range, 0);
}

/* HANDS_CAN_LIFT, or the reason why not; 0 if it is not a thing to be lifted at all. */
static uint32_t lifting_of(const Player *player, BodyId id) {
    BodyState body = physics_body_state(player->level->physics, id);
    const Entity *entity = entity_at(player->level, body.owner);
    bool comes_free = entity->spawnflags & prop_flags(entity)->freed_by_pickup && body.mass > 0;
    if (!(body.kind == BODY_DYNAMIC || comes_free) || pushable_top_speed(entity) > 0 ||
        entity->spawnflags & prop_flags(entity)->no_pickup ||
        body_is_same(prop_body(player_ground(player)), id))
        return 0;
    if (body.mass > HEAVIEST_CARRIED)
        return HANDS_TOO_HEAVY;
    return body.radius > LARGEST_CARRIED ? HANDS_TOO_LARGE : HANDS_CAN_LIFT;
}

/* The nearest wheel or lever that is not solid, within so many units along the aim. */
static Entity *find_usable_volume(Player *player, float range) {
    const Level *level = player->level;
    Entity *found = NULL;
    for (size_t i = 0; i < level->entities.volumes.count; i++) {
        Entity *volume = level->entities.volumes.items[i];
        if (volume->is_removed || !volume->type->press || volume->solidity != SOLID_TRIGGER)
            continue;
        Vec3 from = quat_unrotate(volume->rotation, v3_sub(player->eye, volume->origin));
        Vec3 to = v3_along(from, quat_unrotate(volume->rotation, player_view_direction(player)), range);
        Trace trace = level->map->trace(level->map, volume->model, from, to, v3_splat(USE_SLACK), MASK_ANY);
        if (trace.fraction < 1 || trace.start_solid) {
            found = volume;
            range *= trace.fraction;
        }
    }
    return found;
}

/* What is aimed at exactly comes before what is nearly aimed at, and both before what cannot be lifted. */
static Reach find_reach(Player *player) {
    Entity *volume = find_usable_volume(player, USE_RANGE * hands_aim(player, USE_RANGE).trace.fraction);
    if (volume)
        return (Reach){.entity = volume, .can_use = true};
    Reach refused = {0};
    for (int wide = 0; wide < 2; wide++) {
        BodyId body = aim_box(player, USE_RANGE, wide ? USE_SLACK : 0).hit.body;
        if (!body_is_set(body))
            continue;
        Entity *entity = entity_of_body(player->level, body);
        if (entity->type->press)
            return (Reach){.entity = entity, .can_use = true};
        uint32_t lifting = lifting_of(player, body);
        float mass = lifting ? physics_body_state(player->level->physics, body).mass : 0;
        if (lifting == HANDS_CAN_LIFT || output_is_connected(entity, &prop_outputs[ON_PLAYER_USE]))
            return (Reach){entity, true, lifting & HANDS_CAN_LIFT, mass};
        if (!wide)
            refused = (Reach){.flags = lifting, .mass = mass};
    }
    return refused;
}

Reach hands_reach(Player *player) {
    if (player->controls.is_offered)
        return (Reach){.can_use = true};
    Reach reach = find_reach(player);
    if (!reach.can_use && pushing_find_handle(player))
        return (Reach){.can_use = true, .flags = HANDS_CAN_PULL};
    return reach;
}

bool hands_are_using(const Player *player, const Entity *entity) {
    return player->hands.buttons & BUTTON_USE &&
           bounds_overlap(entity_bounds(player->level, entity),
                          bounds_around(player->eye, v3_splat(USE_RANGE + USE_SLACK)));
}

static void use(Player *player) {
    Level *level = player->level;
    Reach reach = find_reach(player);
    Entity *entity = reach.entity;
    if (!entity)
        return;
    output_fire(level, entity, &prop_outputs[ON_PLAYER_USE], player->entity);
    if (entity->type->press) {
        entity->type->press(level, entity, player->entity);
    } else if (reach.flags & HANDS_CAN_LIFT) {
        prop_set_frozen(level, entity, false, player->entity);
        output_fire(level, entity, &prop_outputs[ON_PLAYER_PICKUP], player->entity);
        output_fire(level, entity, &prop_outputs[ON_PHYSGUN_PICKUP], player->entity);
        carrying_begin(player, entity);
    }
}

/* The shot goes on under water; the surface only splashes. */
static void splash_shot(Player *player, Vec3 from, Vec3 to) {
    Level *level = player->level;
    Liquid liquid;
    if (player->eye_liquid || !physics_liquid_at(level->physics, to, &liquid) || liquid.level >= from.z)
        return;
    const Surface *surface = level_surface(level, liquid.surface);
    Vec3 at = v3_lerp(from, to, (from.z - liquid.level) / (from.z - to.z));
    Event *event =
        emit_sound(level, EVENT_BULLET, level->world, at, liquid.surface, surface->sounds[SLOT_BULLET], 1);
    event->normal = v3(0, 0, 1);
    touch_from_shot(level, &event->voice, &(QueryHit){.surface = liquid.surface}, event->normal);
    event->effect = level_intern(level, surface->effect);
}

static void push_by_shot(Level *level, const SweepResult *shot, Vec3 direction) {
    float mass = physics_body_summary(level->physics, shot->hit.body).mass;
    physics_push(level->physics, shot->hit.body,
                 v3_scale(direction, minf(SHOT_IMPULSE, mass * FASTEST_SHOT_PUSH)), shot->trace.end);
}

static void shoot(Player *player) {
    Level *level = player->level;
    player->hands.next_shot = level->time + SHOT_SECONDS;
    noise_make(level, NOISE_GUNFIRE, emit_entity_sound(level, player->entity, player->hands.fire_sound),
               player->entity);
    SweepResult shot = hands_aim(player, SHOT_RANGE);
    splash_shot(player, player->eye, shot.trace.end);
    if (!body_is_set(shot.hit.body) || shot.trace.contents & CONTENTS_SKY || shot.trace.all_solid)
        return;
    Entity *target = entity_at(level, shot.hit.part);
    BodySummary body = physics_body_summary(level->physics, shot.hit.body);
    const Surface *surface = level_surface(level, shot.hit.surface);
    Event *event = emit_sound(level, EVENT_BULLET, target, shot.trace.end, shot.hit.surface,
                              surface->sounds[SLOT_BULLET], 1);
    event->normal = shot.trace.normal;
    event->effect = level_intern(level, surface->effect);
    event->decal = level_intern(level, surface->decal);
    event->visual = target == level->world ? 0 : target->ref.generation;
    event->voice.pitch = contact_audio_size_pitch(level->contact_audio, body.radius);
    touch_from_shot(level, &event->voice, &shot.hit, shot.trace.normal);
    Vec3 direction = player_view_direction(player);
    bool is_pushed = prop_yields_to_damage(level, target, SHOT_IMPULSE), was_free = body.kind == BODY_DYNAMIC;
    if (is_pushed && was_free)
        push_by_shot(level, &shot, direction);
    if (target->type->damage)
        target->type->damage(
            level, target,
            &(Damage){SHOT_DAMAGE, v3_scale(direction, SHOT_DEBRIS_SPEED), player->entity, DAMAGE_BULLET});
    if (is_pushed && !was_free && physics_has_body(level->physics, shot.hit.body))
        push_by_shot(level, &shot, direction);
}

void hands_tick(Player *player, uint32_t buttons) {
    Level *level = player->level;
    Hands *hands = &player->hands;
    uint32_t pressed = buttons & ~hands->buttons;
    hands->buttons = buttons;
    hands->lent_speed = player->move.on_ground ? 0 : hands->lent_speed;
    hands->attack_spent &= (buttons & BUTTON_ATTACK) != 0;
    Entity *carried = entity_get(level, hands->carried);
    if (!carried || !body_is_set(carried->body) ||
        physics_body_summary(level->physics, carried->body).kind != BODY_DYNAMIC) {
        hands->carried = (EntityRef){0};
        if (pressed & BUTTON_USE)
            use(player);
        else if (buttons & BUTTON_ATTACK && !hands->attack_spent &&
                 level->time > hands->next_shot - TICK_SECONDS / 2)
            shoot(player);
    } else if (pressed & BUTTON_ATTACK) {
        hands->attack_spent = true;
        carrying_throw(player, carried);
    } else if (pressed & BUTTON_USE || lifting_of(player, carried->body) != HANDS_CAN_LIFT) {
        carrying_put_down(player, carried);
    } else {
        carrying_tick(player, carried);
    }
    lowering_tick(player);
    pushing_tick(player, buttons & BUTTON_USE && !carried && !entity_get(level, hands->carried));
}
