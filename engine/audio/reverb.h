/* The room's reverb is a feedback delay network of sixteen lines, whose settings follow the acoustics
 * smoothly. */
#ifndef SCUFF_AUDIO_REVERB_H
#define SCUFF_AUDIO_REVERB_H

#include "engine/api/sound.h"

typedef struct Reverb Reverb;

Reverb *reverb_create(void);
void reverb_destroy(Reverb *reverb);
/* Adds one block of the reverb of `in` to `left` and `right`. At level 1, each side gets a quarter of the
 * input's energy. Once its tail has died away it adds nothing at all, and costs next to nothing. */
void reverb_process(Reverb *reverb, const Acoustics *acoustics, const float *in, float *left, float *right);

#endif
