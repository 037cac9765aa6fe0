/* What only a whole text shows: whether it is Quake 4's, and whether its braces balance. */
#ifndef SCUFF_SOUND_DEFS_SOUND_SURVEY_H
#define SCUFF_SOUND_DEFS_SOUND_SURVEY_H

#include "lib/core/lexer.h"
#include "lib/core/name_map.h"

typedef struct SoundSurvey {
    bool has_quake4_key;
    bool has_quake4_distances; /* Most of its distances make sense as units, and not as metres. */
    size_t unclosed_blocks;
} SoundSurvey;

/* The lexer stands at the text's start. `key_indices` maps names to places in sound_keys. */
SoundSurvey sound_survey(Lexer lexer, const NameMap *key_indices);

#endif
