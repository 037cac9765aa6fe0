/* Describes contacts for live sound: which body rings, in what form, and what drives it. Each function fills
 * in the touch of a voice that already has its origin and its occlusion. */
#ifndef SCUFF_GAME_CORE_TOUCHES_H
#define SCUFF_GAME_CORE_TOUCHES_H

#include "game/core/form_fits.h"

typedef struct Touches {
    FormFits fits;
    uint32_t bodies_before; /* Earlier maps used this many numbers, and their sounds may not have ended. */
} Touches;

/* What comes down on the ground, or into a liquid. */
typedef struct Footfall {
    float mass;  /* kg */
    float speed; /* units/s */
} Footfall;

/* For a cue of this tick that has a contact. */
void touch_from_cue(Level *level, VoiceParams *voice, const ScuffCue *cue);
/* Keeps the touch of a scrape or a roll up to date. */
void touch_follow_cue(Level *level, VoiceParams *voice, const ScuffCue *cue);
/* A hit with no body, and only a surface, is on a liquid or on something that has no shape. */
void touch_from_shot(Level *level, VoiceParams *voice, const QueryHit *hit, Vec3 normal);
void touch_from_step(Level *level, VoiceParams *voice, const QueryHit *ground, Footfall footfall);
void touch_from_plunge(Level *level, VoiceParams *voice, SurfaceId liquid, Footfall footfall);
void touches_end_map(Level *level);

#endif
