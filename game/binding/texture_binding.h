/* The ways in which a map's texture or a model's material comes by its surface. */
#ifndef SCUFF_GAME_BINDING_TEXTURE_BINDING_H
#define SCUFF_GAME_BINDING_TEXTURE_BINDING_H

#include "game/binding/surfaceparm.h"
#include "lib/surface/texture_rules.h"

/* These are in order of precedence. */
typedef enum BindingKind {
    BOUND_BY_SURFACEPROP,
    BOUND_BY_RULE,
    BOUND_BY_SURFACEPARM,
    BOUND_AS_LIQUID,
    BOUND_BY_PATTERN,
    BOUND_BY_GUESS,  /* A bundled pattern covers what a game's own rules leave out. */
    BOUND_BY_DEFAULT /* Nothing says what it is made of. */
} BindingKind;

/* This says why a texture has its surface. */
typedef struct TextureBinding {
    BindingKind kind;
    const char *rule; /* This describes the rule for a person to read. */
    Place place;      /* It has no file unless a line of some file decided it. */
    RuleMatch match;  /* This is set for BOUND_BY_RULE and BOUND_BY_PATTERN. */
} TextureBinding;

/* Each of these returns the surface, and fills in the binding with words from the arena. */
SurfaceId bind_by_rule(Arena *arena, RuleMatch match, TextureBinding *binding);
SurfaceId bind_by_guess(Arena *arena, RuleMatch match, TextureBinding *binding);
SurfaceId bind_by_surfaceparm(Arena *arena, const FaceTraits *traits, TextureBinding *binding);
/* An unknown surface is reported, and gives NO_SURFACE. */
SurfaceId bind_by_surfaceprop(Arena *arena, const SurfaceTable *table, const MaterialLine *line,
                              DiagnosticSink diagnostics, TextureBinding *binding);

#endif
