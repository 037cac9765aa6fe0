/* A ScuffPlay that has been checked, with its defaults filled in. */
#ifndef SCUFF_SYNTH_LIVE_PLAY_H
#define SCUFF_SYNTH_LIVE_PLAY_H

#include "lib/core/public_touch.h"
#include "lib/synth/live_material.h"
#include "libscuff/synth.h"

#define LOUDEST_PLACEMENT 1000.0F /* This is the highest gain at which a body can be heard. */

typedef struct LivePlay {
    Touch touch;
    const LiveMaterial *material;
    uint32_t voice;
    float loudness; /* dB, as measure_loudness gives it, with the gain in it */
    float pitch, reach;
    int32_t delay; /* frames */
    Vec3 origin;
} LivePlay;

/* Returns false if anything in the caller's struct is missing or out of range. */
bool live_play_read(LivePlay *play, const ScuffPlay *given);

static inline bool live_play_is_rub(const LivePlay *play) {
    return play->touch.kind == TOUCH_SCRAPE || play->touch.kind == TOUCH_ROLL;
}

#endif
