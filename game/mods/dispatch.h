/* Passes what happens to a mod's entity on to its base class, and then to the module. */
#ifndef SCUFF_GAME_MODS_DISPATCH_H
#define SCUFF_GAME_MODS_DISPATCH_H

#include "game/mods/mod_type.h"

/* Puts these functions into a copy of the base whose `mod` is set. */
void mod_class_take_over(EntityClass *type);
InputHandler mod_input; /* It runs the module's input of that name. */

/* The first comes after the other entities have thought, and the second after the physics' step. */
void mods_think(Level *level);
void mods_feel_impacts(Level *level, ContactReports impacts);

#endif
