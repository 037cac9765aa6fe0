/* ID3 tags, which stand before the sound of an MP3. Taggers put them before FLAC too. */
#ifndef SCUFF_AUDIO_ID3_H
#define SCUFF_AUDIO_ID3_H

#include "engine/audio/decoder.h"

/* Returns what follows the tags, and the zeros that taggers leave after them. */
SoundBytes id3_skip(SoundBytes file);

#endif
