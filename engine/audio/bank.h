/* A bank holds one reading of the scripts: the soundDefs, the files of those that have been requested, and
 * the fallbacks for those that cannot play. A reload builds a second bank beside the first. */
#ifndef SCUFF_AUDIO_BANK_H
#define SCUFF_AUDIO_BANK_H

#include "engine/api/sound.h"
#include "engine/audio/clip.h"
#include "lib/core/arena.h"
#include "lib/core/name_map.h"
#include "lib/core/random.h"
#include "lib/sound_defs/sound_defs.h"

/* This numbers the sample files from 1. A number means the same file in every bank. It starts as {0}. */
typedef struct SampleNames {
    ARRAY(const char *) paths;
    NameMap numbers[2]; /* There is one map for each ContentScope. */
    Arena arena;
} SampleNames;

/* Returns NULL for a number that no sample has. */
const char *sample_names_path(const SampleNames *names, uint32_t sample);
void sample_names_free(SampleNames *names);

/* A soundDef that is only made live is picked with this sample, which has no path and no clip. */
#define SAMPLE_OF_SYNTH UINT32_MAX

/* This is a soundDef with those of its samples that can be played. There is at least one. */
typedef struct Playable {
    const SoundDef *def;
    const LiveMaterial *material; /* It is NULL if it is never made live. */
    uint32_t *samples;
    uint32_t *leadins; /* These are in step with `samples`, with 0 for none. It is NULL if none has one. */
    struct Playable *distant; /* This plays along with a one-shot. It may be NULL. */
    uint32_t count;
    uint32_t last; /* This sample was picked last. */
} Playable;

SoundPick playable_pick(Playable *playable, Random *random);
uint32_t playable_leadin(const Playable *playable, uint32_t sample); /* Returns 0 if it has none. */

typedef struct Bank Bank;

/* Reads the soundDefs. The content and the names must outlast the bank. It keeps the clips of `previous`,
 * which may be NULL, so that an unchanged file is not decoded again. */
Bank *bank_create(const Content *content, SampleNames *names, const Bank *previous);
/* Releases the previous bank's clips that this bank has not reused. */
void bank_drop_inherited(Bank *bank);
/* Has each soundDef remember the sample that it picked last in `previous`, which may be NULL. */
void bank_keep_picks(Bank *bank, const Bank *previous);
void bank_forget_picks(Bank *bank); /* `bank` may be NULL. */
void bank_destroy(Bank *bank);      /* `bank` may be NULL. */

/* Returns what plays for a request, or NULL if nothing can, and reports what is missing. The result lasts as
 * long as the bank. */
Playable *bank_resolve(Bank *bank, const SoundRequest *request);
/* Returns whether the soundDef in force under that name is a bundled one. */
bool bank_is_bundled(const Bank *bank, const char *name);
Clip *bank_clip(const Bank *bank, uint32_t sample); /* Returns NULL if the sample is not loaded. */
/* Queues for decoding the clips that have been loaded since the last call. */
void bank_decode_ahead(Bank *bank, ClipDecoder *decoder);

#endif
