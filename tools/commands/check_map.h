/* What `scuff check` looks for in a map's texture rules, beyond what loading reports. */
#ifndef SCUFF_COMMANDS_CHECK_MAP_H
#define SCUFF_COMMANDS_CHECK_MAP_H

#include "game/binding/guesses.h"

/* Warns of textures with no rule, of rules that just miss one, and of rules that conflict over one. */
void check_texture_rules(const Map *map, const SurfaceSet *set, DiagnosticSink diagnostics);

#endif
