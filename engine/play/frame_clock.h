/* Divides real time into fixed ticks. When the machine cannot keep up, time is dropped: the game slows, and
 * frames keep coming. All times are seconds of os_seconds. */
#ifndef SCUFF_PLAY_FRAME_CLOCK_H
#define SCUFF_PLAY_FRAME_CLOCK_H

#include <stdbool.h>

#define LONGEST_FRAME 0.25  /* A longer frame advances the game by only this much. */
#define TICKING_BUDGET 0.05 /* One frame may spend this long on ticks. */

typedef struct FrameClock {
    double frame_start;
    double owed;     /* This much game time has yet to be ticked. */
    double due;      /* Under a frame rate cap, the next frame may start at this time. */
    bool has_ticked; /* A tick has run in this frame. */
} FrameClock;

/* Call this after a load too, so that the game does not try to catch up on the time that it took. */
FrameClock frame_clock_start(double now);
/* Returns the time since the last frame began, up to LONGEST_FRAME. */
double frame_clock_begin_frame(FrameClock *clock, double now);
/* Returns whether to run another tick in this frame. */
bool frame_clock_take_tick(FrameClock *clock, double now);
/* Returns how far real time has run from the last tick towards the next, from 0 to 1. */
float frame_clock_blend(const FrameClock *clock);
/* Call this at a frame's end. Returns how long to sleep so as to keep to a rate, where 0 is no cap. */
double frame_clock_rest(FrameClock *clock, double now, double frames_per_second);

#endif
