/* Every entity class that a map or the console can name. */
#ifndef SCUFF_GAME_CLASSES_H
#define SCUFF_GAME_CLASSES_H

#include "game/entity.h"

const EntityClass *class_at(size_t index); /* NULL after the last */
const EntityClass *class_find(const char *name);

#endif
