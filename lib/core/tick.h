/* The fixed rate at which the game and its physics advance. */
#ifndef SCUFF_CORE_TICK_H
#define SCUFF_CORE_TICK_H

enum { TICKS_PER_SECOND = 60 };
#define TICK_SECONDS (1.0F / TICKS_PER_SECOND)

#endif
