/* The closed form takes a blow's modes, noise and crack as unrelated. In a brief, low blow they last for so
 * few cycles that they add or cancel by chance, by up to 7 dB. Such a blow is therefore played once
 * beforehand. */
#ifndef SCUFF_SYNTH_LIVE_REHEARSAL_H
#define SCUFF_SYNTH_LIVE_REHEARSAL_H

#include "lib/synth/live_voice.h"

/* Brings the blow to the loudness that is due, as it will sound on a silent body. This is for the main
 * thread. It costs nothing for a blow that rings too long to need it. */
void live_rehearse(LiveBlow *blow, const LiveBody *body, Support support, const LiveBank *bank);

#endif
