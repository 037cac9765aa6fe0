/* The live materials of sound/recipes, by name. A mod cannot take a bundled one away: where its own is
 * missing, has a mistake or has no `live` block, the bundled one stands in. */
#ifndef SCUFF_SYNTH_LIVE_TABLE_H
#define SCUFF_SYNTH_LIVE_TABLE_H

#include "lib/core/content.h"
#include "lib/core/report.h"
#include "lib/synth/live_material.h"

/* These limit the recipes of all mods together. A block is read again for each one that it is a base of. */
enum { LIVE_TABLE_TEXT_LIMIT = 1 << 20, LIVE_TABLE_BLOCK_LIMIT = 1000 };

typedef struct LiveTable LiveTable;

/* Mistakes in the mods' recipes go to the content's diagnostics. It never returns NULL. The table keeps
 * nothing of the content, and allocates no more. */
LiveTable *live_table_read(const Content *content);
void live_table_free(LiveTable *table);

/* Returns NULL if there is no such material. The result lasts as long as the table. */
const LiveMaterial *live_table_find(LiveTable *table, const char *name);
Suggestion live_table_suggest(const LiveTable *table, const char *name);
/* Returns the dB to which a recipe brings the sample at that path, as sound_set_path gives it, or else 0. */
float live_table_loudness(const LiveTable *table, const char *sample);

#endif
