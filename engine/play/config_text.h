/* Changes one setting in the text of a config, and leaves every other character as it is. */
#ifndef SCUFF_PLAY_CONFIG_TEXT_H
#define SCUFF_PLAY_CONFIG_TEXT_H

#include "lib/core/arena.h"

/* `command` is "NAME VALUE", "bind KEY ..." or "unbind KEY". It replaces the last command that affects that
 * setting, or else goes at the end. The text is UTF-8 with \n line ends. */
const char *config_text_set(Arena *arena, const char *text, const char *command);
/* Returns whether any command in the text is about the same setting as `command`. */
bool config_text_mentions(const char *text, const char *command);

#endif
