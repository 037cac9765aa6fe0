/* Deals real time out as fixed ticks. When the machine cannot keep up, time is dropped: the game slows, and
 * frames keep coming. All times are seconds of os_seconds. */
#ifndef SCUFF_PLAY_FRAME_CLOCK_H
#define SCUFF_PLAY_FRAME_CLOCK_H

#include <stdbool.h>

#define LONGEST_FRAME 0.25  /* of a longer one, only this much is made up for */
#define TICKING_BUDGET 0.05 /* that one frame may spend on ticks */

typedef struct FrameClock {
    double frame_start;
    double owed;     /* game time that has yet to be ticked */
    double due;      /* when the next frame may start, under a cap */
    bool has_ticked; /* in this frame */
} FrameClock;

/* Also after a load, whose time is not owed. */
FrameClock frame_clock_start(double now);
/* Returns the time since the last frame began, up to LONGEST_FRAME. */
double frame_clock_begin_frame(FrameClock *clock, double now);
/* Whether to run another tick in this frame. */
bool frame_clock_take_tick(FrameClock *clock, double now);
/* 0 to 1: how far real time has run from the last tick towards the next. */
float frame_clock_blend(const FrameClock *clock);
/* At a frame's end: how long to sleep so as to keep to a rate. A rate of 0 is no cap. */
double frame_clock_rest(FrameClock *clock, double now, double frames_per_second);

#endif
