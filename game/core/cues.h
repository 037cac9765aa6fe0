/* Passes what lib/contact_audio decides on to the client, as events and loops. */
#ifndef SCUFF_GAME_CORE_CUES_H
#define SCUFF_GAME_CORE_CUES_H

#include "game/core/entity.h"
#include "lib/contact_audio/contact_audio.h"

/* Takes the result of the call that gave the cues. */
void cues_emit(Level *level, ScuffResult result);

#endif
