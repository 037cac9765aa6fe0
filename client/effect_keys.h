/* The keys of an r_part block. */
#ifndef SCUFF_CLIENT_EFFECT_KEYS_H
#define SCUFF_CLIENT_EFFECT_KEYS_H

#include "client/effect_script.h"
#include "lib/core/lexer.h"

enum { EFFECT_LINE_WORDS = 8 }; /* No key takes as many words as this. */

/* Holds a layer while it is read, with the keys whose meaning depends on others that may follow. */
typedef struct LayerDraft {
    EffectLayer layer;
    float scale_extra, alpha_extra, life_cut;
    float fade; /* A particle loses this share of its alpha in its life, unless a rate is given. */
    bool has_type, clips, uses_atlas;
} LayerDraft;

LayerDraft layer_draft_begin(void);
/* Applies a key and its values; `count` is at least 1. Mistakes are reported, and leave the draft alone. */
void layer_draft_apply(LayerDraft *draft, Arena *arena, const Lexer *lexer, const Token *words, size_t count);
EffectLayer layer_draft_finish(const LayerDraft *draft, DiagnosticSink diagnostics, Place place);
/* Returns the name of each key that has an effect, and NULL after the last. */
const char *effect_key_name(size_t index);

#endif
