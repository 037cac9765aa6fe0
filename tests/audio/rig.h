/* An Audio over two throw-away folders, a mod's above a stand-in for the bundled one, and a tape of all that
 * it has put out. */
#ifndef SCUFF_TESTS_RIG_H
#define SCUFF_TESTS_RIG_H

#include "engine/audio/audio.h"
#include "engine/console/console.h"
#include "tests/audio/sound_files.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { LEFT, RIGHT };

typedef struct Rig {
    Scratch *scratch; /* Its folders are mod/ and bundled/. */
    Console *console;
    Audio *audio;
    VoiceImport voices;
    ARRAY(float) tape;
} Rig;

/* Creates a rig with `script` as the mod's sound/test.sndshd, and with tone.wav, which is 1 kHz for half a
 * second. The reverb is on, but the listener is in the open, at the origin, facing along X. */
Rig *rig_create(const char *script);
void rig_destroy(Rig *rig);

/* The path starts with mod/ or bundled/. This frees the bytes. */
void rig_write(Rig *rig, const char *path, Bytes bytes);
void rig_reload(Rig *rig);
void rig_set(Rig *rig, const char *cvar, const char *value);
SoundId rig_resolve(Rig *rig, const char *name, const char *fallback);

/* The gain and the pitch are 1. */
VoiceParams params_at(float x, float y, float z);
VoiceId rig_play(Rig *rig, const char *name, VoiceParams params, bool loop);
/* Updates and mixes, tick by tick. */
void rig_run(Rig *rig, double seconds);

/* These measure the tape between two times, in seconds. */
/* Returns the amplitude of the tone at that frequency. */
double rig_level(const Rig *rig, double hertz, double from, double to, int side);
double rig_peak(const Rig *rig, double from, double to);
double rig_rms(const Rig *rig, double from, double to, int side);
/* Returns the largest second difference on the left, which a click makes far larger than a low tone does. */
double rig_roughness(const Rig *rig, double from, double to);

#endif
