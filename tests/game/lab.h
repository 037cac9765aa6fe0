/* Runs the real game on a test map by console commands, and keeps its events.
 *
 * Coordinates going in and coming out are those of lab.map, even in the turned room. Surfaces named floor,
 * west, east, ramp, climb and wall cover the textures of those names. Surface S asks for the soundDef
 * "S.slot". */
#ifndef SCUFF_TESTS_LAB_H
#define SCUFF_TESTS_LAB_H

#include "engine/host/session.h"
#include "lib/core/printf_like.h"
#include "tests/client/recorder.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define GRAVITY 800.0F
#define CUBIC_INCH 1.6387064e-5

typedef enum Room { ROOM_LAB, ROOM_TURNED, ROOM_COURSE } Room;
enum { ROOM_ON_SCREEN = 8 }; /* With this added to the room, the client draws to the lab's recorder. */
enum { ROOM_COMPILED = 16 }; /* With this, the turned room or the course is played from its build. */

typedef struct Heard {
    Event event;
    const char *entity, *surface, *other, *sound, *effect; /* "" if it has none */
} Heard;

typedef struct Lab {
    Scratch *scratch;
    Options options;
    Session *session;
    Recorder recorder;
    float yaw; /* degrees by which the room is turned */
    ARRAY(Heard) heard;
    bool listens;
    double energy;            /* while it listens: the sum of the squares of all that is mixed */
    ARRAY(float) left, right; /* and the samples themselves */
} Lab;

/* `surfaces` is a surface script; it may be printf-formatted. */
PRINTF_LIKE(2, 3) Lab *lab_open(Room room, const char *surfaces, ...);
/* Plays one of the project's own maps instead, with the bundled surfaces. */
Lab *lab_open_bundled(const char *map, uint64_t seed);
void lab_close(Lab *lab);
void lab_write_surfaces(Lab *lab, const char *surfaces);

/* Runs a script to its end. */
PRINTF_LIKE(2, 3) void lab_run(Lab *lab, const char *script, ...);
/* A point or a direction, in quotes, for a script. */
const char *lab_at(Lab *lab, float x, float y, float z);
/* `keys` are more of spawn's: "shape sphere size 16". It faces along the room's X unless they have angles. */
void lab_prop(Lab *lab, const char *name, const char *surface, Vec3 origin, const char *keys);
void lab_throw(Lab *lab, const char *name, Vec3 velocity);
/* Puts the player there, and waits half a second. */
void lab_stand(Lab *lab, Vec3 feet, float pitch, float yaw);

/* The entity's state now. */
Heard lab_state(Lab *lab, const char *name);
/* The next event of that kind after `after`, or the first for NULL. An entity of NULL is any. */
const Heard *lab_next(const Lab *lab, EventKind kind, const char *entity, const Heard *after);
/* The first; fails the test if there is none. */
const Heard *lab_first(const Lab *lab, EventKind kind, const char *entity);
size_t lab_count(const Lab *lab, EventKind kind, const char *entity);
void lab_forget(Lab *lab);
/* Of the entity's state events since the last lab_forget. */
float lab_highest(const Lab *lab, const char *entity);

#define FOR_EACH_HEARD(name, lab, kind, entity)                                                              \
    for (const Heard *(name) = NULL; ((name) = lab_next(lab, kind, entity, name));)

#endif
