/* Where the synthesiser's live bodies are, and how they reach the listener. */
#ifndef SCUFF_AUDIO_BODIES_H
#define SCUFF_AUDIO_BODIES_H

#include "engine/audio/spatial.h"

/* This is a blow, or one tick of a scrape or a roll. */
typedef struct Excitation {
    const LiveMaterial *material; /* No pointer to it is kept. */
    Emitter emitter;              /* It has the touch. Its gains must leave out `gain`. */
    float gain, loudness, pitch;  /* These are as in a ScuffPlay. */
    SoundId sound;
    VoiceId voice;
} Excitation;

typedef struct Bodies Bodies;

/* The synthesiser and the listener must outlast it. */
Bodies *bodies_create(ScuffSynth *synth, const SpatialListener *listener);
void bodies_destroy(Bodies *bodies);
/* Fades all bodies out, and seeds those to come. */
void bodies_reset(Bodies *bodies, uint64_t seed);

/* Returns false if every channel has a more audible body, or the touch is not finite. What is out of earshot
 * needs no channel. A rub goes on for as long as this is called before each bodies_update. */
bool bodies_play(Bodies *bodies, const Excitation *excitation, float delay_seconds);
/* Ends the voice's rub at once, so that another may take over from it in this tick, or fades its body 0. */
void bodies_stop(Bodies *bodies, VoiceId voice);

void bodies_follow(Bodies *bodies, const Ringing *ringing);
/* This is for a blow on body 0, which has no other handle than its voice. */
void bodies_move(Bodies *bodies, VoiceId voice, const VoiceParams *params);
/* Returns whether a body rings from that emitter's playing of the sound. Emitter 0 has none. */
bool bodies_is_playing(const Bodies *bodies, SoundId sound, uint32_t emitter);

void bodies_update(Bodies *bodies);        /* Call this once a tick. */
size_t bodies_count(const Bodies *bodies); /* This includes those that are fading out. */

#endif
