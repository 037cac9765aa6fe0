/* What happened in a tick. */
#ifndef SCUFF_API_EVENT_H
#define SCUFF_API_EVENT_H

#include "names.h"
#include "sound.h"
#include "vec.h"

#include <stdalign.h>

typedef enum EventKind {
    EVENT_STEP,
    EVENT_LAND,
    EVENT_IMPACT,
    EVENT_SCRAPE,
    EVENT_ROLL,
    EVENT_BULLET,
    EVENT_BREAK,
    EVENT_SHAKE,
    EVENT_STRAIN,
    EVENT_SPLASH,
    EVENT_SOUND,   /* any other sound: a shot, a door, an ambience, `play` */
    EVENT_MESSAGE, /* `text` is shown to the player */
    EVENT_STATE,   /* from `dump` and `watch` */
    EVENT_KIND_COUNT
} EventKind;

typedef enum Foot { FOOT_NONE, FOOT_LEFT, FOOT_RIGHT } Foot;

/* PHASE_NONE plays once. A loop has a start and a stop, and is listed in each snapshot between them. */
typedef enum Phase { PHASE_NONE, PHASE_START, PHASE_STOP } Phase;

typedef struct Event {
    double time; /* seconds of game time */
    EventKind kind;
    NameId entity; /* a targetname, "player" or "world"; the class of an entity without a name */
    NameId surface, other;
    Vec3 origin;
    Vec3 normal; /* of the face that was hit, or zero */
    Vec3 extent; /* the size of what broke or splashed, or zero */
    float speed; /* units/s */

    SoundId sound;
    SoundPick pick;       /* drawn by the engine, after the game and before the client */
    VoiceParams voice;    /* its gain is the event's */
    alignas(8) Foot foot; /* aligned so that the fields from here on keep their spacing as `voice` grows */
    Phase phase;
    uint32_t loop; /* ties a start to its LoopState and its stop */

    NameId effect;   /* particle effect, "FILE.NAME" */
    NameId decal;    /* image path */
    uint32_t visual; /* the Visual that the decal sticks to; 0 is the world */
    NameId text;

    /* EVENT_STATE only */
    Vec3 velocity, angles;
    float mass; /* kg */
    bool asleep;
} Event;

static inline const char *event_kind_name(EventKind kind) {
    static const char *const names[EVENT_KIND_COUNT] = {"step",   "land",    "impact", "scrape", "roll",
                                                        "bullet", "break",   "shake",  "strain", "splash",
                                                        "sound",  "message", "state"};
    return names[kind];
}

#endif
