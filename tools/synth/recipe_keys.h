/* The numeric keys of a recipe, with their defaults and limits. */
#ifndef SCUFF_SYNTH_RECIPE_KEYS_H
#define SCUFF_SYNTH_RECIPE_KEYS_H

#include "lib/synth/recipe.h"

#include <stddef.h>

typedef struct RecipeKey {
    const char *name;
    size_t offset;   /* of its Span, in a Recipe or in a Layer */
    unsigned owners; /* the KEY_OWNER bits of the layer kinds that use it, or KEY_OF_RECIPE */
    SynthRange preset;
    SynthRange limits;
    bool is_whole; /* it takes one whole number, not a range */
} RecipeKey;

#define KEY_OWNER(kind) (1u << (kind))
#define KEY_OF_RECIPE KEY_OWNER(LAYER_KIND_COUNT)

/* Key number `index`, or NULL after the last. */
const RecipeKey *recipe_key(int index);

/* The key's place in `holder`, which is a Recipe for KEY_OF_RECIPE and otherwise a Layer. */
SynthRange *recipe_key_value(const RecipeKey *key, void *holder);

/* The word that opens a layer of this kind. */
const char *layer_kind_name(LayerKind kind);

/* A recipe with no layers, and a layer with no label; every key has its default. */
SynthRecipe recipe_default(void);
SynthLayer layer_default(LayerKind kind);

#endif
