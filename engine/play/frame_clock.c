#include "engine/play/frame_clock.h"

#include "engine/api/snapshot.h"

#define TICK (1.0 / TICKS_PER_SECOND)

FrameClock frame_clock_start(double now) {
    return (FrameClock){.frame_start = now, .due = now};
}

double frame_clock_begin_frame(FrameClock *clock, double now) {
    double elapsed = fmin(now - clock->frame_start, LONGEST_FRAME);
    clock->frame_start = now;
    clock->owed += elapsed;
    clock->has_ticked = false;
    return elapsed;
}

bool frame_clock_take_tick(FrameClock *clock, double now) {
    if (clock->has_ticked && now - clock->frame_start > TICKING_BUDGET)
        clock->owed = fmod(clock->owed, TICK);
    if (clock->owed < TICK)
        return false;
    clock->owed -= TICK;
    clock->has_ticked = true;
    return true;
}

float frame_clock_blend(const FrameClock *clock) {
    return (float)fmin(clock->owed / TICK, 1);
}

double frame_clock_rest(FrameClock *clock, double now, double frames_per_second) {
    /* This counts from when the last frame was due, so that oversleeping does not lower the rate. */
    clock->due = fmax(clock->due + (frames_per_second > 0 ? 1 / frames_per_second : 0), now);
    return clock->due - now;
}
