/* What `scuff check` looks for beyond what loading reports. */
#ifndef SCUFF_TOOLS_CHECK_MAP_H
#define SCUFF_TOOLS_CHECK_MAP_H

#include "game/surface/surface_set.h"

/* Whether a texture can be seen and touched, and yet nothing says what it is made of. */
bool texture_lacks_rule(const Map *map, const SurfaceSet *set, uint32_t texture);
/* Warns of textures with no rule, of rules that just miss one, and of rules that conflict over one. */
void check_texture_rules(const Map *map, const SurfaceSet *set, DiagnosticSink diagnostics);
/* Prints a line of materials.txt for each texture with no rule, guessed from its name. */
void suggest_texture_rules(const Content *content, const Map *map, const SurfaceSet *set);

#endif
