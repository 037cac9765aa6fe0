/* The sound path: soundDefs, samples, voices and the mixer. It fills a buffer, and knows no surfaces.
 * Everything but audio_mix is for the main thread. */
#ifndef SCUFF_AUDIO_AUDIO_H
#define SCUFF_AUDIO_AUDIO_H

#include "engine/api/console.h"
#include "engine/api/snapshot.h"
#include "engine/api/sound.h"
#include "lib/core/content.h"

enum { AUDIO_RATE = 48000 }; /* frames a second */
enum { FRAMES_PER_TICK = AUDIO_RATE / TICKS_PER_SECOND };

typedef struct Audio Audio;

/* Registers `volume` and `snd_reverb`. The content outlasts it. It has no soundDefs until some are staged. */
Audio *audio_create(const Content *content, const ConsoleImport *console);
/* Nothing may be mixing: close the device first. */
void audio_destroy(Audio *audio);

/* Reads all soundDefs afresh. From here on `resolve` answers from them, and looks at the files anew. */
void audio_stage_scripts(Audio *audio);
/* Makes the staged soundDefs and samples the ones that play, or throws them away. */
void audio_settle_scripts(Audio *audio, bool keep);
/* Fades all voices out, and seeds the picks. */
void audio_start_map(Audio *audio, uint64_t seed);

SoundImport audio_sound_import(Audio *audio);
VoiceImport audio_voice_import(Audio *audio); /* its context is the Audio */

/* Draws a sample, a volume and a pitch. Of several samples, it never draws the same twice running. */
SoundPick audio_pick(Audio *audio, SoundId sound);
/* As it was asked for; "" for NO_SOUND. */
const char *audio_sound_name(const Audio *audio, SoundId sound);
/* The sample's path in the game folders; NULL for 0. */
const char *audio_sample_path(const Audio *audio, uint32_t sample);

/* Once a tick, after the client: hands the tick's changes to the mixer, and frees what that is done with. */
void audio_update(Audio *audio);
/* Decodes the samples that have been asked for on a second thread, from now on, so that the first playing of
 * each costs the frame nothing. It changes no output. For real-time play; it trades memory for smoothness. */
void audio_decode_ahead(Audio *audio);
/* Voices that have been started and, as of the last audio_update, have not ended. */
size_t audio_voice_count(const Audio *audio);

/* Writes the next frames, left then right, each within -1 to 1. One other thread may call it: it never
 * allocates, reads a file or waits. */
void audio_mix(Audio *audio, float *stereo, size_t frames);

#endif
