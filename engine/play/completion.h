/* Tab at the console: commands and variables, and the maps, keys, surfaces and classes that they take. */
#ifndef SCUFF_PLAY_COMPLETION_H
#define SCUFF_PLAY_COMPLETION_H

#include "engine/host/session.h"
#include "engine/play/line_edit.h"

/* Extends the word before the cursor as far as all its candidates agree. If that leaves a choice and adds
 * nothing, it prints them. The session needs a map. */
void completion_apply(LineEdit *edit, Session *session);

#endif
