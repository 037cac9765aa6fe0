/* A solid body as a bank of damped modes. */
#ifndef SCUFF_SYNTH_MODES_H
#define SCUFF_SYNTH_MODES_H

#include "lib/synth/distributions.h"

/* An excitation is the force on a body, and the same force times the cosine and sine of an angle that stands
 * for where it acts. Each mode weighs the three in its own way, so the timbre shifts as the contact moves. */
typedef struct Excitation {
    Signal force, along, across;
} Excitation;

/* Adds the body's response to `out`. Which modes it has depends only on the recipe's body seed and the layer;
 * `random` decides how this variant strikes them. */
void modes_render(const SynthRecipe *recipe, const SynthLayer *layer, const Excitation *excitation,
                  Random *random, Signal out);

#endif
