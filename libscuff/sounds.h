/* soundDefs: what the sound names of a surface stand for. Each gives samples for your own mixer, or a
 * material for the synthesiser, or both. docs/sounds.md gives the scripts' keys. */
#ifndef SCUFF_LIBSCUFF_SOUNDS_H
#define SCUFF_LIBSCUFF_SOUNDS_H

#include "surfaces.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ScuffSounds ScuffSounds;
typedef struct ScuffMaterial ScuffMaterial; /* This is the `live` block of a recipe. */

/* Reads the soundDef scripts, and the materials in sound/recipes. It opens no sample. After a failure
 * `*sounds` is NULL. */
SCUFF_API ScuffResult scuff_sounds_load(const ScuffEnvironment *environment, ScuffSounds **sounds);
SCUFF_API void scuff_sounds_destroy(ScuffSounds *sounds); /* NULL is allowed. */

/* Returns SCUFF_NO_SOUND if there is no such soundDef. Letter case does not count. */
SCUFF_API ScuffSoundId scuff_sounds_find(const ScuffSounds *sounds, const char *name);
/* Pass this and your ScuffSounds to scuff_surfaces_resolve_sounds, and cues will carry these IDs. Where no
 * soundDef has the name, it gives the stock one of that name, or else the request's fallback. */
SCUFF_API ScuffSoundId scuff_sounds_resolver(void *sounds, const ScuffSoundRequest *request);

/* Its pointers last as long as the ScuffSounds. */
typedef struct ScuffSound {
    uint32_t size;
    uint32_t sample_count;
    const char *name;
    const ScuffMaterial *material; /* It is NULL if the sound is never made live. */
    float loudness;                /* These are the dB of samples that a recipe made, and otherwise 0. */
    /* Draw a linear gain and a rate of playing from these each time. */
    float volume_low, volume_high, pitch_low, pitch_high;
    /* The volume falls in a straight line between these, in units. The second may be infinite. */
    float full_distance, silent_distance;
    bool is_layered; /* Its samples are to be played along with its live sound, and not only in its place. */
} ScuffSound;

/* Set `sound->size` first. It never allocates, but works a sound out when first asked, so keep it to one
 * thread at a time. */
SCUFF_API ScuffResult scuff_sounds_get(ScuffSounds *sounds, ScuffSoundId id, ScuffSound *sound);
/* Returns a file's name as the script has it, which is usually from the folder sound/, or NULL after the
 * last.
 */
SCUFF_API const char *scuff_sounds_sample(const ScuffSounds *sounds, ScuffSoundId id, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
