/* The rules that `scuff check --suggest` proposes, as lines of materials.txt. They are guesses from names. */
#ifndef SCUFF_COMMANDS_CHECK_SUGGEST_H
#define SCUFF_COMMANDS_CHECK_SUGGEST_H

#include "tools/commands/check_map.h"

typedef struct Suggester {
    Guesser guesser;
    NameMap printed;
    Arena arena;
} Suggester;

Suggester suggester_begin(const Content *content, const SurfaceSet *set);
void suggester_end(Suggester *suggester);
/* Prints a rule, unless one has been printed for that name. With NO_SURFACE it is a comment. */
void suggester_print(Suggester *suggester, SurfaceId surface, Str name);

/* Prints one for each of the map's textures that has none. */
void suggest_texture_rules(Suggester *suggester, const Map *map);

#endif
