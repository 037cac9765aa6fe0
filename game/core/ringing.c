#include "game/core/ringing.h"

#include "game/core/acoustics.h"
#include "game/core/level.h"
#include "lib/contact_audio/support.h"

enum { OCCLUSION_TICKS = 16 }; /* between looks at what muffles one body */

#define AUDIBLE_NEPERS 8.0F /* 70 dB */
#define LEAST_DECAY 0.25F   /* 1/s that even a bell loses by itself */
#define GONE_DAMPING 80.0F  /* 1/s at which the sound of a removed body fades */

static bool is_carried(const Level *level, const Entity *entity) {
    return owner_is_same(entity->ref, level->ringing.carried);
}

static bool is_round(const Touch *touch) {
    return touch->form.kind == FORM_CYLINDER || touch->form.kind == FORM_CUP || touch->form.kind == FORM_PIPE;
}

/* A disc that rattles rolls on a point of its rim, although the physics has it flat. A plate with corners
 * slaps down on its face at each turn, and so is damped as it lies. */
static Support support_now(const Level *level, const Entity *entity, const RingingBody *ringer,
                           BodyHolds *holds) {
    if (ringer->settling.tilt > 0 && is_round(&ringer->touch))
        holds->bearings[0].span = holds->bearings[0].area = 0;
    return support_of(level->surfaces->table, holds, is_carried(level, entity));
}

/* Returns RINGING_LIMIT if there is no room. Scrapes and rolls leave half of it for blows. */
static size_t index_for(RingingBodies *ringing, EntityRef entity, bool is_loop) {
    while (ringing->numbers.count <= entity.index)
        ARRAY_PUSH(ringing->numbers, 0);
    uint8_t *number = &ringing->numbers.items[entity.index];
    if (*number && owner_is_same(ringing->bodies[*number - 1].entity, entity))
        return *number - 1U;
    if (ringing->count >= (is_loop ? RINGING_LIMIT / 2 : RINGING_LIMIT))
        return RINGING_LIMIT;
    ringing->bodies[ringing->count] = (RingingBody){.entity = entity};
    *number = (uint8_t)++ringing->count;
    return *number - 1U;
}

void ringing_note(Level *level, const Entity *entity, VoiceParams *voice) {
    RingingBodies *ringing = &level->ringing;
    Touch *touch = &voice->touch;
    size_t index = index_for(ringing, entity->ref, touch->kind == TOUCH_SCRAPE || touch->kind == TOUCH_ROLL);
    if (index == RINGING_LIMIT) {
        /* It will not be seen to land, so it is damped as if it had. */
        touch->support = (Support){LYING_DAMPING, 0};
        return;
    }
    RingingBody *ringer = &ringing->bodies[index];
    BodyState body = physics_body_state(level->physics, entity->body);
    BodyHolds holds;
    physics_holds(level->physics, entity->body, &holds);
    touch->support = support_now(level, entity, ringer, &holds);
    if (touch->kind == TOUCH_BLOW)
        settling_note_blow(&ringer->settling, &holds, touch->speed);
    Vec3 arm = v3_sub(voice->origin, body.position);
    ringer->spot = quat_unrotate(body.rotation, body.radius > 0 ? v3_limit(arm, body.radius) : arm);
    ringer->left = AUDIBLE_NEPERS;
    ringer->touch = *touch;
    ringing->states[index] = (Ringing){touch->body, voice->origin, voice->occlusion, touch->support};
}

static Knocks settle(const Level *level, RingingBody *ringer, const BodyHolds *holds, Vec3 spin) {
    Settler settler = {holds, is_round(&ringer->touch), hypotf(spin.x, spin.y), level->ringing.gravity};
    return settling_step(&ringer->settling, level->surfaces->table, &settler);
}

static void follow(Level *level, RingingBody *ringer, Ringing *state) {
    const Entity *entity = entity_get(level, ringer->entity);
    if (!entity || !body_is_set(entity->body)) {
        state->support.damping = GONE_DAMPING;
        return;
    }
    BodyState body = physics_body_state(level->physics, entity->body);
    BodyHolds holds;
    physics_holds(level->physics, entity->body, &holds);
    Knocks knocks = {0};
    if (settling_applies(&holds.body) && !is_carried(level, entity))
        knocks = settle(level, ringer, &holds, body.motion.angular);
    else
        ringer->settling = (Settling){0};
    state->origin = v3_add(body.position, quat_rotate(body.rotation, ringer->spot));
    state->support = support_now(level, entity, ringer, &holds);
    if ((level->tick + state->body) % OCCLUSION_TICKS == 0)
        state->occlusion = acoustics_occlusion(level, state->origin);
    for (int i = 0; i < knocks.count; i++) {
        tap_add_knock(level, state, &ringer->touch, holds.body.surface, knocks.ground, &knocks.items[i]);
        ringer->left = AUDIBLE_NEPERS;
    }
}

static void renumber(RingingBodies *ringing, size_t from, size_t number) {
    uint8_t *slot = &ringing->numbers.items[ringing->bodies[from].entity.index];
    if (*slot == from + 1)
        *slot = (uint8_t)number;
}

static void forget(RingingBodies *ringing, size_t index) {
    size_t last = --ringing->count;
    renumber(ringing, index, 0);
    renumber(ringing, last, index + 1);
    ringing->states[index] = ringing->states[last];
    ringing->bodies[index] = ringing->bodies[last];
}

void ringing_tick(Level *level, EntityRef carried, float gravity) {
    RingingBodies *ringing = &level->ringing;
    ringing->carried = carried;
    ringing->gravity = gravity;
    for (size_t i = ringing->count; i-- > 0;) {
        RingingBody *ringer = &ringing->bodies[i];
        ringer->left -= (LEAST_DECAY + ringing->states[i].support.damping) * TICK_SECONDS;
        if (ringer->left > 0)
            follow(level, ringer, &ringing->states[i]);
        else
            forget(ringing, i);
    }
}

void ringing_clear(RingingBodies *ringing) {
    ARRAY_FREE(ringing->numbers);
    ringing->count = 0;
    ringing->carried = (EntityRef){0};
}
