/* Saves the texture rules that the game paints, reloads with them, and undoes them. */
#ifndef SCUFF_HOST_RULE_SAVING_H
#define SCUFF_HOST_RULE_SAVING_H

#include "engine/host/session.h"

/* These are GameImport's check_rules and save_rules, and the command `paint_undo`. Each takes a Session. */
const char *rule_saving_check(void *session, const char *path);
const char *rule_saving_save(void *session, const char *path, const void *bytes, size_t size,
                             const char *change);
void rule_saving_undo(void *session, const CommandCall *call);

#endif
