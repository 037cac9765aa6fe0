#include "game/emit.h"

#include "game/brush.h"
#include "game/prop.h"
#include "game/state.h"

enum { OCCLUSION_TICKS = 16 }; /* between looks at what muffles one loop */

Event *emit(Game *game, EventKind kind, const Entity *entity, Vec3 origin, SurfaceId surface) {
    Emitter *emitter = &game->emitter;
    if (emitter->events_taken)
        emitter->events.count = 0;
    emitter->events_taken = false;
    ARRAY_PUSH(emitter->events, (Event){.kind = kind,
                                        .time = game->time,
                                        .entity = entity->name,
                                        .surface = game_surface_name(game, surface),
                                        .origin = origin,
                                        .voice = {.origin = origin, .pitch = 1}});
    return &ARRAY_LAST(emitter->events);
}

Event *emit_sound(Game *game, EventKind kind, const Entity *entity, Vec3 origin, SurfaceId surface,
                  SoundId sound, float gain) {
    Event *event = emit(game, kind, entity, origin, surface);
    event->sound = sound;
    event->voice.gain = gain;
    event->voice.at_listener = entity == game->player.entity;
    event->voice.occlusion =
        sound == NO_SOUND || event->voice.at_listener ? 0 : acoustics_occlusion(game, origin);
    return event;
}

static Event *emit_from_middle(Game *game, const Entity *entity, SoundId sound) {
    return emit_sound(game, EVENT_SOUND, entity, bounds_centre(entity_bounds(game, entity)),
                      entity_main_surface(game, entity), sound, 1);
}

void emit_entity_sound(Game *game, const Entity *entity, SoundId sound) {
    if (sound != NO_SOUND)
        emit_from_middle(game, entity, sound);
}

void emit_message(Game *game, const Entity *entity, const char *text) {
    if (*text)
        emit(game, EVENT_MESSAGE, entity, game->player.move.feet, DEFAULT_SURFACE)->text =
            game_intern(game, text);
}

void emit_state(Game *game, const Entity *entity) {
    const Player *player = &game->player;
    if (entity == player->entity) {
        Event *event = emit(game, EVENT_STATE, entity, player->move.feet, player->ground_surface);
        event->velocity = player->move.velocity;
        event->angles = player->angles;
        event->mass = PLAYER_MASS;
        return;
    }
    const Body *body = prop_body(entity);
    Pose pose = body ? prop_pose(entity) : (Pose){entity->origin, entity->rotation};
    Event *event = emit(game, EVENT_STATE, entity, pose.origin, entity_main_surface(game, entity));
    bool is_moving = entity_has_moved(game, entity);
    event->angles = quat_angles(pose.rotation);
    event->asleep = body ? !body->awake : !is_moving;
    event->mass = body ? body->mass : 0;
    if (body || is_moving)
        event->velocity = body ? body->motion.linear
                               : v3_scale(v3_sub(entity->origin, entity->previous_origin), TICKS_PER_SECOND);
}

Event *emit_take(Emitter *emitter, size_t *count) {
    *count = emitter->events_taken ? 0 : emitter->events.count;
    emitter->events_taken = true;
    return emitter->events.items;
}

void loop_start(Game *game, Entity *entity, LoopSlot slot, Event *event) {
    Emitter *emitter = &game->emitter;
    event->phase = PHASE_START;
    event->loop = ++emitter->last_loop;
    ARRAY_PUSH(emitter->loops, (LoopState){event->loop, event->voice});
    ARRAY_PUSH(emitter->loop_infos,
               (LoopInfo){entity, slot, event->kind, event->sound, event->surface, event->other, game->tick});
    entity->loops[slot] = (uint32_t)emitter->loops.count;
}

const LoopInfo *loop_info(const Game *game, const Entity *entity, LoopSlot slot) {
    return entity->loops[slot] ? &game->emitter.loop_infos.items[entity->loops[slot] - 1] : NULL;
}

void loop_update(Game *game, const Entity *entity, LoopSlot slot, VoiceParams voice) {
    if (!entity->loops[slot])
        return;
    uint32_t index = entity->loops[slot] - 1;
    voice.occlusion = game->emitter.loops.items[index].voice.occlusion;
    game->emitter.loops.items[index].voice = voice;
    game->emitter.loop_infos.items[index].fed_tick = game->tick;
}

void loop_stop(Game *game, Entity *entity, LoopSlot slot) {
    if (!entity->loops[slot])
        return;
    Emitter *emitter = &game->emitter;
    uint32_t index = entity->loops[slot] - 1;
    const LoopInfo *info = &emitter->loop_infos.items[index];
    Event *event = emit(game, info->kind, entity, emitter->loops.items[index].voice.origin, NO_SURFACE);
    event->surface = info->surface;
    event->other = info->other;
    event->sound = info->sound;
    event->phase = PHASE_STOP;
    event->loop = emitter->loops.items[index].loop;

    const LoopInfo *last = &ARRAY_LAST(emitter->loop_infos);
    last->entity->loops[last->slot] = index + 1;
    entity->loops[slot] = 0;
    ARRAY_SWAP_REMOVE(emitter->loops, index);
    ARRAY_SWAP_REMOVE(emitter->loop_infos, index);
}

void loop_set_own(Game *game, Entity *entity, SoundId sound) {
    if (entity->loops[LOOP_OWN] && loop_info(game, entity, LOOP_OWN)->sound == sound)
        return;
    loop_stop(game, entity, LOOP_OWN);
    if (sound != NO_SOUND)
        loop_start(game, entity, LOOP_OWN, emit_from_middle(game, entity, sound));
}

void loops_tick(Game *game) {
    Emitter *emitter = &game->emitter;
    for (size_t i = 0; i < emitter->loops.count; i++) {
        VoiceParams *voice = &emitter->loops.items[i].voice;
        const LoopInfo *info = &emitter->loop_infos.items[i];
        if (info->slot == LOOP_OWN && entity_has_moved(game, info->entity))
            voice->origin = bounds_centre(entity_bounds(game, info->entity));
        if ((game->tick + emitter->loops.items[i].loop) % OCCLUSION_TICKS == 0 && !voice->at_listener &&
            voice->range != INFINITY)
            voice->occlusion = acoustics_occlusion(game, voice->origin);
    }
}

void loops_stop_all(Game *game) {
    while (game->emitter.loop_infos.count) {
        const LoopInfo *last = &ARRAY_LAST(game->emitter.loop_infos);
        loop_stop(game, last->entity, last->slot);
    }
}

void emitter_free(Emitter *emitter) {
    ARRAY_FREE(emitter->events);
    ARRAY_FREE(emitter->loops);
    ARRAY_FREE(emitter->loop_infos);
}
