/* The part of `scuff report` that is about a map. */
#ifndef SCUFF_COMMANDS_REPORT_PLAN_H
#define SCUFF_COMMANDS_REPORT_PLAN_H

#include "game/binding/surface_set.h"

#include <stdio.h>

/* Writes a plan of the floors, coloured by surface, with a legend, and then each texture's surface. */
void report_map(FILE *out, const Map *map, const SurfaceSet *set);

#endif
