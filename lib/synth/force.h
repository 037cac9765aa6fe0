/* Forces on a surface, as trains of ideal impulses. Each function adds one layer to a silent signal. */
#ifndef SCUFF_SYNTH_FORCE_H
#define SCUFF_SYNTH_FORCE_H

#include "lib/synth/chance.h"

/* A blow, its micro-contacts and its rebounds. Two of them make a step's heel and toe. */
void force_hit(const Layer *layer, Random *random, Signal touches);

/* The asperities that a sliding or rolling contact meets. */
void force_rub(const Layer *layer, Random *random, Signal touches);

/* Stick and slip: nearly regular impulses whose rate drifts. */
void force_creak(const Layer *layer, Random *random, Signal touches);

/* Spreads each impulse into a contact pulse of the same area. A pulse of 1 ms passes up to 800 Hz. */
void force_soften(Signal touches, float milliseconds);

#endif
