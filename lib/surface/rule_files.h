/* Reads files of texture rules. It is private to this folder: others call scuff_rules_load. */
#ifndef SCUFF_SURFACE_RULE_FILES_H
#define SCUFF_SURFACE_RULE_FILES_H

#include "lib/surface/texture_rules.h"

/* Reads the rules that hold for all maps, into rules that are {0}. They last as long as the current heap. */
void texture_rules_load(TextureRules *rules, const Content *content, ContentScope scope,
                        const SurfaceTable *table);
/* Reads one more file, whose rules win over the earlier ones. Returns false if there is no such file. */
bool texture_rules_add_file(TextureRules *rules, const Content *content, const SurfaceTable *table,
                            const char *path);

#endif
