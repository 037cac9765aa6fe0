#include "game/hands.h"

#include "game/feedback.h"
#include "game/prop.h"
#include "game/state.h"

#define USE_RANGE 96.0F            /* units */
#define USE_SLACK 6.0F             /* units by which the aim may miss */
#define HEAVIEST_CARRIED 35.0F     /* kg */
#define LARGEST_CARRIED 64.0F      /* units of radius */
#define CARRY_RATE 20.0F           /* 1/s at which it closes on where it is held */
#define FASTEST_CARRY 700.0F       /* units/s */
#define CARRY_ACCELERATION 9000.0F /* units/s^2: it must not ram what is in its way */
#define FASTEST_DROP 200.0F
#define SNAG_DISTANCE 40.0F
#define THROW_MASS 12.0F /* kg: heavier things leave with the energy that this does */
#define SHOT_SECONDS 0.15
#define SHOT_RANGE 16384.0F
#define SHOT_DAMAGE 25.0F
#define SHOT_IMPULSE 1500.0F /* kg units/s */
#define FASTEST_SHOT_PUSH 500.0F
enum { SNAG_TICKS = 30 };

const Body *hands_carried_body(const Game *game) {
    const Entity *carried = entity_get(game, game->player.hands.carried);
    return carried ? carried->body : NULL;
}

static Sweep aim_box(Game *game, float range, float half) {
    Vec3 eye = game->player.eye;
    return physics_sweep(game->physics, eye, v3_along(eye, player_view_direction(&game->player), range),
                         v3_splat(half), MASK_SOLID, NULL);
}

Sweep hands_aim(Game *game, float range) {
    return aim_box(game, range, 0);
}

static bool can_carry(const Game *game, const Body *body) {
    const Entity *under = entity_get(game, game->player.ground);
    return body->kind == BODY_DYNAMIC && body->mass <= HEAVIEST_CARRIED &&
           body->outer_radius <= LARGEST_CARRIED && !(under && prop_body(under) == body);
}

static Entity *find_usable(Game *game) {
    for (int wide = 0; wide < 2; wide++) {
        Sweep sweep = aim_box(game, USE_RANGE, wide ? USE_SLACK : 0);
        Entity *entity = sweep.hit.body ? sweep.hit.body->owner : NULL;
        if (entity && (entity->type->press || can_carry(game, sweep.hit.body)))
            return entity;
    }
    return NULL;
}

bool hands_can_use(Game *game) {
    return find_usable(game) != NULL;
}

static Quat facing(const Game *game) {
    return quat_from_angles(v3(0, game->player.angles.y, 0));
}

static void use(Game *game) {
    Hands *hands = &game->player.hands;
    Entity *entity = find_usable(game);
    if (entity && entity->type->press) {
        entity->type->press(game, entity);
    } else if (entity) {
        hands->carried = entity->ref;
        hands->grip = quat_mul(quat_inverse(facing(game)), entity->body->rotation);
        hands->distance = 2.2F * game->map->player.half_width + entity->body->outer_radius;
        hands->ticks_snagged = 0;
    }
}

static void let_go(Game *game, Body *body, Vec3 relative_velocity) {
    game->player.hands.carried = (EntityRef){0};
    body_set_motion(game->physics, body,
                    (Motion){v3_add(game->player.move.velocity, relative_velocity), body->motion.angular});
}

static void drop(Game *game, Body *body) {
    let_go(game, body, v3_limit(v3_sub(body->motion.linear, game->player.move.velocity), FASTEST_DROP));
}

/* It is steered by its velocity, so it still meets walls and other props as any prop does. */
static void carry(Game *game, Entity *entity) {
    Player *player = &game->player;
    Body *body = entity->body;
    Vec3 hold = v3_along(v3_sub(player->eye, v3(0, 0, 0.4F * body->outer_radius)),
                         player_view_direction(&game->player), player->hands.distance);
    Vec3 error = v3_sub(hold, body->position);
    player->hands.ticks_snagged = v3_length(error) > SNAG_DISTANCE ? player->hands.ticks_snagged + 1 : 0;
    if (player->hands.ticks_snagged > SNAG_TICKS || v3_length(error) > USE_RANGE + 4 * SNAG_DISTANCE) {
        drop(game, body);
        return;
    }
    Vec3 wanted = v3_add(v3_limit(v3_scale(error, CARRY_RATE), FASTEST_CARRY), player->move.velocity);
    Vec3 change = v3_limit(v3_sub(wanted, body->motion.linear), CARRY_ACCELERATION * TICK_SECONDS);
    change.z += game->settings.gravity->value * TICK_SECONDS;
    Quat turn = quat_mul(quat_mul(facing(game), player->hands.grip), quat_inverse(body->rotation));
    Vec3 spin = v3_scale(v3(turn.x, turn.y, turn.z), copysignf(CARRY_RATE, turn.w));
    prop_drive(game, entity, (Motion){v3_add(body->motion.linear, change), spin});
}

/* The shot goes on under water; the surface only splashes. */
static void splash_shot(Game *game, Vec3 from, Vec3 to) {
    Liquid liquid;
    if (game->player.eye_liquid || !physics_liquid_at(game->physics, to, &liquid) || liquid.level >= from.z)
        return;
    const Surface *surface = game_surface(game, liquid.surface);
    Vec3 at = v3_lerp(from, to, (from.z - liquid.level) / (from.z - to.z));
    Event *event =
        emit_sound(game, EVENT_BULLET, game->world, at, liquid.surface, surface->sounds[SLOT_BULLET], 1);
    event->normal = v3(0, 0, 1);
    event->effect = game_intern(game, surface->effect);
}

static void shoot(Game *game) {
    Player *player = &game->player;
    player->hands.next_shot = game->time + SHOT_SECONDS;
    emit_entity_sound(game, player->entity, player->hands.fire_sound);
    Sweep shot = hands_aim(game, SHOT_RANGE);
    splash_shot(game, player->eye, shot.trace.end);
    if (!shot.hit.body || shot.trace.contents & CONTENTS_SKY || shot.trace.all_solid)
        return;
    Entity *target = shot.hit.owner;
    Body *body = shot.hit.body;
    const Surface *surface = game_surface(game, shot.hit.surface);
    Event *event = emit_sound(game, EVENT_BULLET, target, shot.trace.end, shot.hit.surface,
                              surface->sounds[SLOT_BULLET], 1);
    event->normal = shot.trace.normal;
    event->effect = game_intern(game, surface->effect);
    event->decal = game_intern(game, surface->decal);
    event->visual = target == game->world ? 0 : target->ref.serial;
    event->voice.pitch = feedback_size_pitch(game, body);
    Vec3 direction = player_view_direction(&game->player);
    body_push(game->physics, body, v3_scale(direction, minf(SHOT_IMPULSE, body->mass * FASTEST_SHOT_PUSH)),
              shot.trace.end);
    if (target->type->damage)
        target->type->damage(game, target, &(Damage){SHOT_DAMAGE, v3_scale(direction, 120)});
}

void hands_tick(Game *game, uint32_t buttons) {
    Hands *hands = &game->player.hands;
    uint32_t pressed = buttons & ~hands->buttons;
    hands->buttons = buttons;
    hands->attack_spent &= (buttons & BUTTON_ATTACK) != 0;
    Entity *carried = entity_get(game, hands->carried);
    if (!carried || !carried->body || carried->body->kind != BODY_DYNAMIC) {
        hands->carried = (EntityRef){0};
        if (pressed & BUTTON_USE)
            use(game);
        else if (buttons & BUTTON_ATTACK && !hands->attack_spent &&
                 game->time > hands->next_shot - TICK_SECONDS / 2)
            shoot(game);
    } else if (pressed & BUTTON_ATTACK) {
        hands->attack_spent = true;
        let_go(game, carried->body,
               v3_scale(player_view_direction(&game->player),
                        THROW_SPEED * sqrtf(minf(THROW_MASS / carried->body->mass, 1))));
    } else if (pressed & BUTTON_USE || !can_carry(game, carried->body)) {
        drop(game, carried->body);
    } else {
        carry(game, carried);
    }
}
