/* The ways in which a map's texture or a model's material comes by its surface. */
#ifndef SCUFF_SURFACE_TEXTURE_BINDING_H
#define SCUFF_SURFACE_TEXTURE_BINDING_H

#include "lib/surface/surfaceparm.h"
#include "lib/surface/texture_rules.h"
#include "libscuff/rules.h"

typedef enum BindingKind {
    BOUND_BY_SURFACEPROP = SCUFF_BOUND_BY_SURFACEPROP,
    BOUND_BY_RULE = SCUFF_BOUND_BY_RULE,
    BOUND_BY_SURFACEPARM = SCUFF_BOUND_BY_SURFACEPARM,
    BOUND_AS_LIQUID = SCUFF_BOUND_AS_LIQUID,
    BOUND_BY_PATTERN = SCUFF_BOUND_BY_PATTERN,
    BOUND_BY_GUESS = SCUFF_BOUND_BY_GUESS,
    BOUND_BY_DEFAULT = SCUFF_BOUND_BY_DEFAULT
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
