/* What a name suggests that a thing is made of, for `scuff check --suggest` and for painting. */
#ifndef SCUFF_GAME_BINDING_GUESSES_H
#define SCUFF_GAME_BINDING_GUESSES_H

#include "game/binding/surface_set.h"

typedef struct NearMisses {
    const TextureRules *rules;
    bool *is_used; /* There is one for each rule. The caller sets them, and frees them. */
    size_t budget;
} NearMisses;

NearMisses near_misses_begin(const TextureRules *rules);
/* Returns how many rules may be looked through for one texture, and takes that from the budget. */
size_t near_misses_afford(NearMisses *misses);
/* Returns a rule that is not used and that is a typo away from this name, or NULL. */
const TextureRule *near_miss_of(NearMisses *misses, Str name);

typedef struct Guesser {
    const SurfaceSet *set;
    /* A mod's own materials.txt hides the bundled patterns, but they still make good guesses. */
    ScuffRules *patterns;
    NearMisses near_misses;
} Guesser;

typedef struct Guess {
    SurfaceId surface;       /* It is NO_SURFACE if this kind of clue is lacking. */
    const TextureRule *rule; /* This is the clue, or NULL if the name has the surface's own in it. */
} Guess;

enum { GUESSES_PER_NAME = 3 };

Guesser guesser_begin(const Content *content, const SurfaceSet *set);
void guesser_end(Guesser *guesser);
/* Gives, best first: a surface that the name names, a rule that nearly covers it, and a bundled pattern. */
void guess_all(Guesser *guesser, const char *name, Guess guesses[GUESSES_PER_NAME]);
/* Returns the best of those, or NO_SURFACE. */
SurfaceId guess_surface(Guesser *guesser, const char *name);
/* The same, by what a thing of that name, such as a bottle, is usually made of. */
SurfaceId guess_thing(const Guesser *guesser, Str name);

#endif
