/* The game's functions, as a module's classes are given them. Each of these fills in its part of the table.
 */
#ifndef SCUFF_GAME_MODS_IMPORT_H
#define SCUFF_GAME_MODS_IMPORT_H

#include "engine/api/classes.h"

void mod_import_add_readers(ModImport *import); /* of keys and of surfaces */
void mod_import_add_queries(ModImport *import); /* of what is where */
void mod_import_add_actions(ModImport *import);

#endif
