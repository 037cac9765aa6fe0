/* Making events, and keeping track of the loops that are sounding. */
#ifndef SCUFF_GAME_EMIT_H
#define SCUFF_GAME_EMIT_H

#include "game/entity.h"
#include "lib/core/memory.h"

typedef struct LoopInfo {
    Entity *entity;
    LoopSlot slot;
    EventKind kind;
    SoundId sound;
    NameId surface, other;
    uint64_t fed_tick; /* the last in which it was given a voice */
} LoopInfo;

typedef struct Emitter {
    ARRAY(Event) events;
    bool events_taken;
    ARRAY(LoopState) loops;
    ARRAY(LoopInfo) loop_infos; /* in step with `loops` */
    uint32_t last_loop;
} Emitter;

/* Adds an event for the caller to finish; the pointer lasts until the next. NO_SURFACE is none. */
Event *emit(Game *game, EventKind kind, const Entity *entity, Vec3 origin, SurfaceId surface);
/* The same with a sound, which walls between it and the player muffle. */
Event *emit_sound(Game *game, EventKind kind, const Entity *entity, Vec3 origin, SurfaceId surface,
                  SoundId sound, float gain);
/* An EVENT_SOUND from the middle of the entity. NO_SOUND does nothing. */
void emit_entity_sound(Game *game, const Entity *entity, SoundId sound);
void emit_message(Game *game, const Entity *entity, const char *text);
void emit_state(Game *game, const Entity *entity);
Event *emit_take(Emitter *emitter, size_t *count);

/* Makes the event just emitted the start of one of the entity's loops. That slot must not be sounding. */
void loop_start(Game *game, Entity *entity, LoopSlot slot, Event *event);
/* Both do nothing if the loop is not sounding. The voice's occlusion is worked out here. */
void loop_update(Game *game, const Entity *entity, LoopSlot slot, VoiceParams voice);
void loop_stop(Game *game, Entity *entity, LoopSlot slot);
const LoopInfo *loop_info(const Game *game, const Entity *entity,
                          LoopSlot slot); /* NULL if it is not sounding */

/* Starts or stops the entity's LOOP_OWN at full gain, as a door's. It follows a brush entity by itself. */
void loop_set_own(Game *game, Entity *entity, SoundId sound);
/* Moves loops with their brush entities, and now and then looks again at what muffles each. */
void loops_tick(Game *game);
void loops_stop_all(Game *game);
void emitter_free(Emitter *emitter);

#endif
