/* Forces on a surface, as trains of ideal impulses. Each function adds one layer to a silent signal. */
#ifndef SCUFF_SYNTH_FORCE_H
#define SCUFF_SYNTH_FORCE_H

#include "lib/synth/distributions.h"

/* Adds a blow, its micro-contacts and its rebounds. Two of them make a step's heel and toe. */
void force_hit(const SynthLayer *layer, Random *random, Signal impulses);

/* Adds the asperities that a sliding or rolling contact meets. */
void force_rub(const SynthLayer *layer, Random *random, Signal impulses);

/* Adds stick-slip friction: nearly regular impulses whose rate drifts. */
void force_creak(const SynthLayer *layer, Random *random, Signal impulses);

/* Spreads each impulse into a contact pulse of the same area. A pulse of 1 ms passes up to 800 Hz. */
void force_soften(Signal impulses, float milliseconds);

#endif
