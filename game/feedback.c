#include "game/feedback.h"

#include "game/brush.h"
#include "game/debris.h"
#include "game/state.h"
#include "lib/core/report.h"
#include "lib/surface/pair.h"

#define FULL_GAIN_SPEED 500.0F  /* units/s */
#define FULL_GAIN_MASS 30.0F    /* kg */
#define ONE_IMPACT_SECONDS 0.08 /* a corner and then the face beside it are one landing */
#define USUAL_RADIUS 22.0F      /* units around a body whose samples play as recorded */
#define HARMLESS_SPEED 200.0F   /* units/s */
#define DAMAGE_PER_SPEED 0.1F
#define BATTERING_MASS 10.0F                      /* kg that hit as hard as a wall does */
#define RUB_START_SPEED 12.0F                     /* units/s */
#define SPLASH_SPEED 20.0F                        /* units/s */
enum { RUB_START_TICKS = 3, RUB_STOP_TICKS = 6 }; /* so that a bounce starts no loop, and a hop ends none */

float feedback_size_pitch(const Game *game, const Body *body) {
    if (game->settings.size_pitch->value == 0 || !body || !body->collider_count)
        return 1;
    return clampf(sqrtf(sqrtf(USUAL_RADIUS / body->outer_radius)), 0.6F, 1.6F);
}

/* Loudness grows far more slowly than mass: the eighth root keeps a can audible beside a safe. */
static float mass_gain(float mass) {
    return clampf(sqrtf(sqrtf(sqrtf(mass / FULL_GAIN_MASS))), 0.4F, 1);
}

static bool is_fresh_impact(const Game *game, Entity *entity, float speed) {
    if (game->time - entity->last_impact_time < ONE_IMPACT_SECONDS &&
        speed < 1.5F * entity->last_impact_speed)
        return false;
    entity->last_impact_time = game->time;
    entity->last_impact_speed = speed;
    return true;
}

static void sound_hit(Game *game, const Hit *hit) {
    const SurfaceTable *table = game->surfaces->table;
    const Body *first = hit->sides[0].body, *second = hit->sides[1].body;
    if (surface_pair_is_silent(table, hit->sides[0].surface, hit->sides[1].surface))
        return;
    bool both_move = second->kind == BODY_DYNAMIC;
    bool is_fresh[2] = {is_fresh_impact(game, first->owner, hit->speed)};
    is_fresh[1] = both_move ? is_fresh_impact(game, second->owner, hit->speed)
                            : is_fresh[0] && second->kind != BODY_PLAYER;
    if (!is_fresh[0] && !is_fresh[1])
        return;
    float gain = minf(hit->speed / FULL_GAIN_SPEED, 1) *
                 mass_gain(both_move ? minf(first->mass, second->mass) : first->mass);
    float occlusion = acoustics_occlusion(game, hit->point);
    for (int side = 0; side < 2; side++) {
        const Side *own = &hit->sides[side], *other = &hit->sides[!side];
        if (!is_fresh[side])
            continue;
        Event *event = emit(game, EVENT_IMPACT, own->body->owner, hit->point, own->surface);
        event->sound = surface_impact_sound(table, own->surface, other->surface, hit->speed);
        event->other = game_surface_name(game, other->surface);
        event->normal = side ? hit->normal : v3_neg(hit->normal);
        event->speed = hit->speed;
        event->voice.gain = gain;
        event->voice.pitch = feedback_size_pitch(game, own->body);
        event->voice.occlusion = occlusion;
    }
}

/* Reads no body: an earlier hit may have broken it. */
static void damage_by_hit(Game *game, const Hit *hit) {
    for (int side = 0; hit->speed > HARMLESS_SPEED && side < 2; side++) {
        Entity *victim = hit->sides[side].owner;
        const Entity *other = hit->sides[!side].owner;
        if (victim->is_removed || !victim->type->damage || victim == game->player.entity ||
            other->type == &debris_class)
            continue;
        float weight = side ? hit->masses[0] : hit->masses[1];
        float share = weight > 0 ? minf(weight / BATTERING_MASS, 4) : 1;
        Vec3 velocity = v3_scale(hit->normal, (side ? -0.3F : 0.1F) * hit->speed);
        victim->type->damage(game, victim,
                             &(Damage){(hit->speed - HARMLESS_SPEED) * DAMAGE_PER_SPEED * share, velocity});
    }
}

/* A scrape's loudness and pitch follow the friction's power, which goes with friction times speed. */
static VoiceParams rub_voice(const Game *game, const Body *body, const Rub *rub, bool is_roll) {
    float effort = sqrtf(minf(rub->speed * (is_roll ? 1 / 400.0F : rub->friction / 250), 1));
    return (VoiceParams){.origin = rub->point,
                         .gain = effort * mass_gain(body->mass) * minf(rub->speed / 40, 1),
                         .pitch = (is_roll ? 0.7F + 0.5F * effort : 0.8F + 0.3F * effort) *
                                  feedback_size_pitch(game, body)};
}

static void feed_rub(Game *game, const Body *body, const Rub *rub, LoopSlot slot) {
    const SurfaceTable *table = game->surfaces->table;
    Entity *entity = body->owner;
    bool is_roll = slot == LOOP_ROLL;
    uint8_t *ticks = &entity->rub_ticks[is_roll];
    const LoopInfo *sounding = loop_info(game, entity, slot);
    if (rub->speed < (sounding ? RUB_START_SPEED / 2 : RUB_START_SPEED) ||
        surface_pair_is_silent(table, rub->own, rub->other)) {
        *ticks = 0;
        return;
    }
    SoundId sound = is_roll ? surface_at(table, rub->own)->sounds[SLOT_ROLL]
                            : surface_scrape_sound(table, rub->own, rub->other);
    VoiceParams voice = rub_voice(game, body, rub, is_roll);
    if (sounding)
        loop_update(game, entity, slot, voice);
    *ticks = sounding && sounding->sound == sound ? 0 : (uint8_t)(*ticks + 1);
    if (*ticks < RUB_START_TICKS)
        return;
    *ticks = 0;
    loop_stop(game, entity, slot);
    Event *event = emit_sound(game, is_roll ? EVENT_ROLL : EVENT_SCRAPE, entity, rub->point, rub->own, sound,
                              voice.gain);
    event->other = game_surface_name(game, rub->other);
    event->speed = rub->speed;
    event->voice.pitch = voice.pitch;
    loop_start(game, entity, slot, event);
}

static void end_rubs(Game *game, uint64_t unfed_ticks) {
    Emitter *emitter = &game->emitter;
    for (size_t i = emitter->loops.count; i-- > 0;) {
        const LoopInfo *info = &emitter->loop_infos.items[i];
        if (info->slot != LOOP_OWN && game->tick - info->fed_tick >= unfed_ticks)
            loop_stop(game, info->entity, info->slot);
        else if (info->slot != LOOP_OWN && info->fed_tick != game->tick)
            emitter->loops.items[i].voice.gain *= 0.6F;
    }
}

void feedback_stop_rubs(Game *game) {
    end_rubs(game, 0);
}

static void sound_splash(Game *game, const Splash *splash) {
    if (splash->speed < SPLASH_SPEED)
        return;
    const Body *body = splash->body;
    SurfaceId own = entity_main_surface(game, body->owner);
    SoundId sound = surface_impact_sound(game->surfaces->table, splash->liquid, own, splash->speed);
    float gain = minf(splash->speed / FULL_GAIN_SPEED + 0.2F, 1) * mass_gain(body->mass);
    Event *event = emit_sound(game, EVENT_SPLASH, body->owner, splash->point, splash->liquid, sound, gain);
    event->other = game_surface_name(game, own);
    event->speed = splash->speed;
    event->extent = bounds_size(body->bounds);
    event->voice.pitch = feedback_size_pitch(game, body);
}

void feedback_tick(Game *game, const StepResults *results) {
    if (results->is_overloaded)
        report_warning(
            game->diagnostics, "limit", place_in(game->map->entity_file),
            "props pass through each other: they are past the limit of %d contacts or %d neighbours",
            CONTACT_LIMIT, PAIR_LIMIT);
    for (size_t i = 0; i < results->hits.count; i++)
        sound_hit(game, &results->hits.items[i]);
    for (size_t i = 0; i < results->splashes.count; i++)
        sound_splash(game, &results->splashes.items[i]);
    for (size_t i = 0; i < results->rubbing.count; i++) {
        const Body *body = results->rubbing.items[i];
        feed_rub(game, body, &body->scrape, LOOP_SCRAPE);
        feed_rub(game, body, &body->roll, LOOP_ROLL);
    }
    end_rubs(game, RUB_STOP_TICKS);

    /* From here on bodies may be destroyed. */
    for (size_t i = 0; i < results->lost.count; i++)
        entity_remove(game, results->lost.items[i]->owner);
    for (size_t i = 0; i < results->hits.count; i++)
        damage_by_hit(game, &results->hits.items[i]);
}
