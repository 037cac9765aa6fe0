/* A solid body as a bank of damped modes. */
#ifndef SCUFF_SYNTH_MODES_H
#define SCUFF_SYNTH_MODES_H

#include "lib/synth/chance.h"

/* The force on a body, and the same force times the cosine and sine of an angle that stands for where it
 * acts. Each mode weighs the three in its own way, so the timbre shifts as the contact moves. */
typedef struct Contact {
    Signal force, along, across;
} Contact;

/* Adds the body's answer to `out`. Which modes it has depends only on the recipe's body seed and the layer;
 * `random` decides how this variant strikes them. */
void modes_render(const Recipe *recipe, const Layer *layer, const Contact *contact, Random *random,
                  Signal out);

#endif
