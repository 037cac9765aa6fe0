#include "game/core/loops.h"

#include "game/core/acoustics.h"
#include "game/core/level.h"
#include "lib/core/heap.h"

enum { OCCLUSION_TICKS = 16 }; /* between looks at what muffles one loop */

static uint32_t number_of(const LoopTable *table, EntityRef entity, LoopSlot slot) {
    return entity.index < table->by_entity.count ? table->by_entity.items[entity.index].numbers[slot] : 0;
}

static void set_number(LoopTable *table, const Entity *entity, LoopSlot slot, uint32_t number) {
    while (table->by_entity.count <= entity->ref.index)
        ARRAY_PUSH(table->by_entity, (EntityLoops){0});
    table->by_entity.items[entity->ref.index].numbers[slot] = number;
}

void loop_start(Level *level, const Entity *entity, LoopSlot slot, Event *event) {
    LoopTable *table = &level->loops;
    event->phase = PHASE_START;
    event->loop = ++table->last_id;
    ARRAY_PUSH(table->states, (LoopState){event->loop, event->voice});
    ARRAY_PUSH(table->infos, (LoopInfo){entity, slot, event->kind, event->sound, event->surface, event->other,
                                        .is_ending = false});
    set_number(table, entity, slot, (uint32_t)table->states.count);
}

void loop_follow_one_shot(Level *level, const Entity *entity, LoopSlot slot, Event *event) {
    loop_start(level, entity, slot, event);
    event->phase = PHASE_NONE;
    ARRAY_LAST(level->loops.infos).is_one_shot = true;
}

bool loop_is_sounding(const Level *level, EntityRef entity, LoopSlot slot) {
    return number_of(&level->loops, entity, slot) != 0;
}

VoiceParams *loop_update(Level *level, EntityRef entity, LoopSlot slot, Vec3 origin, float gain,
                         float pitch) {
    uint32_t number = number_of(&level->loops, entity, slot);
    if (!number)
        return NULL;
    VoiceParams *voice = &level->loops.states.items[number - 1].voice;
    voice->origin = origin;
    voice->gain = gain;
    voice->pitch = pitch;
    return voice;
}

static void emit_stop(Level *level, const LoopInfo *info, const LoopState *state) {
    Event *event = emit(level, info->kind, info->entity, state->voice.origin, NO_SURFACE);
    event->surface = info->surface;
    event->other = info->other;
    event->sound = info->sound;
    event->phase = PHASE_STOP;
    event->loop = state->loop;
    event->voice.touch = state->voice.touch;
}

void loop_stop(Level *level, const Entity *entity, LoopSlot slot) {
    LoopTable *table = &level->loops;
    uint32_t number = number_of(table, entity->ref, slot);
    if (!number)
        return;
    if (!table->infos.items[number - 1].is_one_shot)
        emit_stop(level, &table->infos.items[number - 1], &table->states.items[number - 1]);
    set_number(table, ARRAY_LAST(table->infos).entity, ARRAY_LAST(table->infos).slot, number);
    set_number(table, entity, slot, 0);
    ARRAY_SWAP_REMOVE(table->states, number - 1);
    ARRAY_SWAP_REMOVE(table->infos, number - 1);
}

void loop_mark_ending(Level *level, EntityRef entity, LoopSlot slot) {
    uint32_t number = number_of(&level->loops, entity, slot);
    if (number)
        level->loops.infos.items[number - 1].is_ending = true;
}

void loops_stop_marked(Level *level) {
    for (size_t i = level->loops.infos.count; i-- > 0;) {
        const LoopInfo *info = &level->loops.infos.items[i];
        if (info->is_ending)
            loop_stop(level, info->entity, info->slot);
    }
}

void loop_set_own(Level *level, const Entity *entity, SoundId sound) {
    uint32_t number = number_of(&level->loops, entity->ref, LOOP_OWN);
    if (number && level->loops.infos.items[number - 1].sound == sound)
        return;
    loop_stop(level, entity, LOOP_OWN);
    if (sound != NO_SOUND)
        loop_start(level, entity, LOOP_OWN, emit_entity_sound(level, entity, sound));
}

void loops_tick(Level *level) {
    LoopTable *table = &level->loops;
    for (size_t i = 0; i < table->states.count; i++) {
        VoiceParams *voice = &table->states.items[i].voice;
        const LoopInfo *info = &table->infos.items[i];
        if (info->slot == LOOP_OWN && entity_has_moved(level, info->entity))
            voice->origin = bounds_centre(entity_bounds(level, info->entity));
        if ((level->tick + table->states.items[i].loop) % OCCLUSION_TICKS == 0 && !voice->at_listener &&
            voice->range != INFINITY)
            voice->occlusion = acoustics_occlusion(level, voice->origin);
    }
}

void loops_stop_of(Level *level, const Entity *entity) {
    for (LoopSlot slot = 0; slot < LOOP_SLOT_COUNT; slot++)
        loop_stop(level, entity, slot);
    require_ok(scuff_contact_audio_forget(level->contact_audio, entity->ref));
}

void loops_stop_all(Level *level) {
    while (level->loops.infos.count)
        loop_stop(level, ARRAY_LAST(level->loops.infos).entity, ARRAY_LAST(level->loops.infos).slot);
}

void loops_free(LoopTable *table) {
    ARRAY_FREE(table->states);
    ARRAY_FREE(table->infos);
    ARRAY_FREE(table->by_entity);
}
