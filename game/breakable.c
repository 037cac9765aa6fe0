#include "game/breakable.h"

#include "game/brush.h"
#include "game/debris.h"
#include "game/feedback.h"
#include "game/physics/query.h"
#include "game/prop.h"
#include "game/state.h"

enum { ONLY_BY_TRIGGER = 1, BY_TOUCH = 2, BY_PRESSURE = 4 };
#define TOUCH_DAMAGE_PER_SPEED 0.01F    /* as in GoldSrc */
#define PRESSURE_SECONDS 0.1F           /* if it has no `delay` */
#define BLAST_RADIUS_PER_DAMAGE 2.5F    /* units, as in GoldSrc */
#define BLAST_IMPULSE_PER_DAMAGE 150.0F /* kg units/s */
#define FASTEST_BLAST_PUSH 900.0F       /* units/s */
#define BLAST_SECONDS 0.05              /* between one blast and those that it sets off */

static void blast_body(Game *game, Entity *entity, Vec3 centre, float magnitude) {
    Bounds bounds = entity_bounds(game, entity);
    Vec3 nearest = v3_min(v3_max(centre, bounds.min), bounds.max), middle = bounds_centre(bounds);
    float amount = magnitude - v3_distance(nearest, centre) / BLAST_RADIUS_PER_DAMAGE;
    if (amount <= 0 || game->map->trace(game->map, 0, centre, middle, v3(0, 0, 0), MASK_SOLID).fraction < 1)
        return;
    Vec3 away = v3_unit_or(v3_sub(middle, centre), v3(0, 0, 1));
    float impulse = minf(amount * BLAST_IMPULSE_PER_DAMAGE, entity->body->mass * FASTEST_BLAST_PUSH);
    body_push(game->physics, entity->body, v3_scale(away, impulse), v3_lerp(middle, nearest, 0.2F));
    if (entity->type->damage)
        entity->type->damage(game, entity,
                             &(Damage){amount, v3_scale(away, minf(4 * amount, FASTEST_BLAST_PUSH))});
}

static void go_off(Game *game, Entity *self) {
    float magnitude = self->health;
    const Bodies *bodies = physics_bodies_in(
        game->physics, bounds_around(self->origin, v3_splat(magnitude * BLAST_RADIUS_PER_DAMAGE)));
    Entities victims = {0}; /* breaking one would change the list of bodies */
    for (size_t i = 0; i < bodies->count; i++)
        ARRAY_PUSH(victims, bodies->items[i]->owner);
    for (size_t i = 0; i < victims.count; i++)
        if (victims.items[i]->body)
            blast_body(game, victims.items[i], self->origin, magnitude);
    ARRAY_FREE(victims);
    entity_remove(game, self);
}

/* A blast is an entity that waits a moment, so that a row of barrels goes off in turn, not by recursion. */
static const EntityClass blast_class = {.info.name = "blast", .think = go_off};

static void start_blast(Game *game, Vec3 centre, float magnitude) {
    Entity *blast = magnitude > 0 ? entity_spawn(game, &blast_class, &(EntityKeys){0}) : NULL;
    if (blast) {
        blast->origin = centre;
        blast->health = magnitude;
        blast->next_think = game->time + BLAST_SECONDS;
    }
}

static void shatter(Game *game, Entity *self, Vec3 velocity) {
    const Body *body = prop_body(self);
    Bounds bounds = entity_bounds(game, self);
    Pose pose = body ? prop_pose(self) : (Pose){bounds_centre(bounds), QUAT_IDENTITY};
    Vec3 size = body ? ((const Prop *)self->state)->size : bounds_size(bounds);
    SurfaceId surface = entity_main_surface(game, self);
    Event *event = emit_sound(game, EVENT_BREAK, self, pose.origin, surface,
                              game_surface(game, surface)->sounds[SLOT_BREAK], 1);
    event->extent = size;
    event->effect = game_intern(game, game_surface(game, surface)->effect);
    event->voice.pitch = feedback_size_pitch(game, body);
    if (body)
        velocity = v3_along(velocity, body->motion.linear, 0.5F);
    entity_remove(game, self);
    debris_scatter(game, surface, pose, size, velocity);
    start_blast(game, pose.origin, entity_number(game, self, "explodemagnitude", 0));
    targets_fire(game, self);
}

void breakable_hurt(Game *game, Entity *entity, const Damage *damage) {
    if (entity->is_unbreakable)
        return;
    entity->health -= damage->amount;
    if (entity->health <= 0)
        shatter(game, entity, damage->velocity);
}

static bool spawn_breakable(Game *game, Entity *self) {
    entity_set_solidity(game, self, SOLID_WALL);
    return true;
}

static void break_now(Game *game, Entity *self) {
    if (!self->is_unbreakable)
        shatter(game, self, v3(0, 0, 0));
}

static void damage_breakable(Game *game, Entity *self, const Damage *damage) {
    if (!(self->spawnflags & ONLY_BY_TRIGGER))
        breakable_hurt(game, self, damage);
}

static void touch_breakable(Game *game, Entity *self) {
    const Player *player = &game->player;
    if (self->spawnflags & ONLY_BY_TRIGGER)
        return;
    if (self->spawnflags & BY_TOUCH && !self->is_unbreakable &&
        v3_length(player->velocity_before) * TOUCH_DAMAGE_PER_SPEED >= self->health)
        shatter(game, self, v3_scale(player->velocity_before, 0.5F));
    else if (self->spawnflags & BY_PRESSURE && entity_get(game, player->ground) == self &&
             self->next_think == NEVER)
        self->next_think = game->time + maxf(entity_number(game, self, "delay", 0), PRESSURE_SECONDS);
}

static const KeyInfo breakable_keys[] = {
    {"health", KEY_NUMBER, "1", "The damage that breaks it; a shot does 25", NULL},
    {"explodemagnitude", KEY_NUMBER, "0", "The damage of the blast when it breaks", NULL},
    {"spawnflags", KEY_FLAGS, "0", "", "1=Only by trigger|2=By running into it|4=By standing on it"},
    {0}};

const EntityClass breakable_classes[] = {
    {.info = {"func_breakable",
              "A wall that breaks into debris when hurt or triggered. Glass, unless a key says otherwise",
              true,
              {name_keys, made_of_keys, breakable_keys, target_keys, render_keys}},
     .material = "0",
     .spawn = spawn_breakable,
     .think = break_now,
     .trigger = break_now,
     .touch = touch_breakable,
     .damage = damage_breakable},
    {.info.name = NULL}};
