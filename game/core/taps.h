/* Blows that are too small or too close together to be events, and the ground's side of scrapes and rolls.
 * They are heard only as live sound, and no entity hears them. */
#ifndef SCUFF_GAME_CORE_TAPS_H
#define SCUFF_GAME_CORE_TAPS_H

#include "game/core/entity.h"
#include "lib/contact_audio/settling.h"

enum { TAP_LIMIT = 10 }; /* in a tick */

typedef struct Taps {
    Tap items[TAP_LIMIT];
    size_t count;
} Taps;

/* Returns a tap for the caller to finish, or NULL if it is silent or this tick has its limit. */
Tap *tap_add(Level *level, SoundId sound, Vec3 origin, float gain);
/* Sounds one knock of a body that settles. `last` is the touch that it last had. */
void tap_add_knock(Level *level, const Ringing *ringing, const Touch *last, SurfaceId own, SurfaceId ground,
                   const Knock *knock);

#endif
