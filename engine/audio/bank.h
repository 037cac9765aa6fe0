/* One reading of the scripts: the soundDefs, the files of those that have been asked for, and what stands in
 * for the ones that cannot play. A reload builds a second bank beside the first. */
#ifndef SCUFF_AUDIO_BANK_H
#define SCUFF_AUDIO_BANK_H

#include "engine/api/sound.h"
#include "engine/audio/clip.h"
#include "engine/audio/sound_defs.h"
#include "lib/core/arena.h"
#include "lib/core/name_map.h"
#include "lib/core/random.h"

/* Numbers the sample files from 1, for good: a number means the same file in every bank. Starts as {0}. */
typedef struct SampleNames {
    ARRAY(const char *) paths;
    NameMap numbers[2]; /* by ContentScope */
    Arena arena;
} SampleNames;

const char *sample_names_path(const SampleNames *names, uint32_t sample); /* or NULL */
void sample_names_free(SampleNames *names);

/* A soundDef, with those of its samples that can be played: at least one. */
typedef struct Playable {
    const SoundDef *def;
    uint32_t *samples;
    uint32_t count;
    uint32_t last; /* the sample drawn last */
} Playable;

SoundPick playable_pick(Playable *playable, Random *random);

typedef struct Bank Bank;

/* Reads the soundDefs. The content and the names outlast it. It holds on to the clips of `previous`, which
 * may be NULL, so that a file that turns out to be unchanged is not decoded again. */
Bank *bank_create(const Content *content, SampleNames *names, const Bank *previous);
/* Lets go of those of them that it has not taken up. */
void bank_drop_inherited(Bank *bank);
void bank_destroy(Bank *bank); /* takes NULL */

/* What plays for a request, or NULL if nothing can; it lasts as long as the bank. Reports what is amiss. */
Playable *bank_resolve(Bank *bank, const SoundRequest *request);
/* Whether the soundDef in force under that name is a bundled one. */
bool bank_is_bundled(const Bank *bank, const char *name);
Clip *bank_clip(const Bank *bank, uint32_t sample); /* or NULL */
/* Hands over the clips that have been loaded since the last call. */
void bank_decode_ahead(Bank *bank, ClipDecoder *decoder);

#endif
