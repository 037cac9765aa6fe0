/* Checks the files of soundDefs that nothing has asked for yet, as `scuff check` does. */
#ifndef SCUFF_AUDIO_SOUND_CHECK_H
#define SCUFF_AUDIO_SOUND_CHECK_H

#include "lib/sound_defs/sound_defs.h"

/* Decodes every soundDef's files, skipping bundled ones unless `bundled_too` is set. It reports each damaged
 * file, and the missing ones in one warning for each script. */
void sound_defs_check_files(const SoundDefs *defs, const Content *content, bool bundled_too);

#endif
