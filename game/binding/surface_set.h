/* Everything about surfaces that a map start or a reload reads: the table, and each texture's surface. */
#ifndef SCUFF_GAME_BINDING_SURFACE_SET_H
#define SCUFF_GAME_BINDING_SURFACE_SET_H

#include "engine/api/map.h"
#include "engine/api/sound.h"
#include "lib/surface/texture_rules.h"

/* In order of precedence. */
typedef enum BindingKind {
    BOUND_BY_SURFACEPROP,
    BOUND_BY_RULE,
    BOUND_BY_SURFACEPARM,
    BOUND_AS_LIQUID,
    BOUND_BY_PATTERN,
    BOUND_BY_DEFAULT /* nothing says what it is made of */
} BindingKind;

/* Why a texture has its surface. */
typedef struct TextureBinding {
    BindingKind kind;
    const char *rule; /* in words */
    Place place;      /* no file unless a line of some file decided it */
    RuleMatch match;  /* BOUND_BY_RULE and BOUND_BY_PATTERN */
} TextureBinding;

typedef struct SurfaceSet {
    SurfaceTable *table;
    SurfaceId *texture_surfaces; /* one for each of the map's textures */
    TextureBinding *bindings;    /* likewise */
    size_t texture_count;
    TextureRules rules;
    SurfaceTable *bundled;
    Arena arena;
} SurfaceSet;

/* Never fails: mistakes go to the content's diagnostics, and all else is read. Without `map` there are no
 * textures, and without `sounds` every SoundId is NO_SOUND. `rules_by_prefix` is sv_materials_prefix. The set
 * keeps no pointer to its arguments. */
SurfaceSet *surface_set_load(const Content *content, const Map *map, const SoundImport *sounds,
                             bool rules_by_prefix);
void surface_set_free(SurfaceSet *set); /* NULL is allowed */

/* For CONTENTS_WATER and the like: `water`, `slime` or `lava`; else `water`; else DEFAULT_SURFACE. */
SurfaceId surface_for_liquid(const SurfaceTable *table, uint32_t contents);

/* The surface of a face, given Trace.texture and the like; DEFAULT_SURFACE for NO_TEXTURE. */
static inline SurfaceId surface_of_texture(const SurfaceSet *set, uint32_t texture) {
    return texture < set->texture_count ? set->texture_surfaces[texture] : DEFAULT_SURFACE;
}

#endif
