/* Keeps a heap of impacts sounding like one: hits that come together are merged, and of too many, the loudest
 * and nearest play. Nothing that has begun is ever cut off. A crowd starts as {0}. */
#ifndef SCUFF_CLIENT_SOUNDS_CROWD_H
#define SCUFF_CLIENT_SOUNDS_CROWD_H

#include "engine/api/event.h"
#include "lib/core/random.h"

#include <stddef.h>

enum { CROWD_HITS = 24, CROWD_MEMORY = 64 };

/* Hits of one sound, in one place and one tick. The weightiest stands for them all. */
typedef struct Hit {
    SoundId sound;
    SoundPick pick;
    VoiceParams params;
    float weight;
    float energy; /* the sum of all their weights, each squared */
} Hit;

typedef struct Played {
    double time;
    float weight;
} Played;

typedef struct Crowd {
    Hit hits[CROWD_HITS];
    size_t hit_count;
    Played played[CROWD_MEMORY]; /* a ring */
    size_t played_count;
    Random random;
} Crowd;

/* How much a sound matters to a listener there: roughly its amplitude. Finite, and not negative. */
float sound_weight(SoundPick pick, const VoiceParams *params, Vec3 listener);

void crowd_add(Crowd *crowd, const Event *event, Vec3 listener);
/* Starts voices for the best of what was added, and forgets the rest. */
void crowd_play(Crowd *crowd, double time, const VoiceImport *voices);

#endif
