/* Texture rules: which surface each of a map's textures has. docs/texture-rules.md gives the files and their
 * order. Rules never change once they are loaded, so several threads may read them at once. */
#ifndef SCUFF_LIBSCUFF_RULES_H
#define SCUFF_LIBSCUFF_RULES_H

#include "surfaces.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ScuffRules ScuffRules;

typedef enum ScuffLiquid {
    SCUFF_LIQUID_NONE = 0,
    SCUFF_LIQUID_WATER = 1,
    SCUFF_LIQUID_SLIME = 2,
    SCUFF_LIQUID_LAVA = 3
} ScuffLiquid;

/* It is an item of an array, and so grows by the array's stride. */
typedef struct ScuffTexture {
    const char *name;       /* It is as the map has it, such as "+0CRATE" or "textures/base_floor/clang". */
    uint32_t surface_flags; /* They are as a Quake 3 map stores them, and 0 in other families. */
    ScuffLiquid liquid;
} ScuffTexture;

/* A rule no longer covers the names that start with it. This is sv_materials_prefix 0. */
#define SCUFF_RULES_NO_PREFIXES 1U
/* The stock patterns cover what a mod's own rules leave out. This is sv_materials_guess 1. */
#define SCUFF_RULES_GUESS 2U

/* Every field may be left 0. Nothing in it is used after the load. */
typedef struct ScuffRulesDef {
    uint32_t size;
    uint32_t flags;
    const char *map_name;    /* It has no folder or extension, as in "e1m1". It adds the map's own rules. */
    const char *entity_text; /* The map's worldspawn may name a `materials_file`. */
    const char *entity_file; /* Messages call the entity text this. */
    const ScuffTexture *textures;
    size_t texture_count;
    size_t texture_stride; /* This is sizeof(ScuffTexture). Each item holds nothing else. */
} ScuffRulesDef;

/* Reads the rules and the textures' materials, and binds each texture. The table must outlast the rules.
 * `def` may be NULL, for only the rules that hold in all maps. After a failure `*rules` is NULL. */
SCUFF_API ScuffResult scuff_rules_load(const ScuffEnvironment *environment, const ScuffSurfaces *surfaces,
                                       const ScuffRulesDef *def, ScuffRules **rules);
SCUFF_API void scuff_rules_destroy(ScuffRules *rules); /* NULL is allowed. */

/* The first of these that covers a texture gives its surface. A later version may add others. */
typedef enum ScuffBindingKind {
    SCUFF_BOUND_BY_SURFACEPROP = 0,
    SCUFF_BOUND_BY_RULE = 1,
    SCUFF_BOUND_BY_SURFACEPARM = 2,
    SCUFF_BOUND_AS_LIQUID = 3,
    SCUFF_BOUND_BY_PATTERN = 4,
    SCUFF_BOUND_BY_GUESS = 5,
    SCUFF_BOUND_BY_DEFAULT = 6 /* Nothing says what it is made of. */
} ScuffBindingKind;

/* Its strings last as long as the rules. */
typedef struct ScuffBinding {
    uint32_t size;
    ScuffSurfaceId surface;
    ScuffBindingKind kind;
    int32_t line;     /* This line of that file decided it. */
    const char *file; /* It is NULL if none did. */
    /* Surfaceparms may lend the face a letter, or silence its steps. Pass these two to
     * scuff_surfaces_variant.
     */
    const char *gamematerial;
    bool silent_steps;
} ScuffBinding;

/* Gives the binding of the def's texture with that index. Set `binding->size` first. */
SCUFF_API ScuffResult scuff_rules_binding(const ScuffRules *rules, size_t texture, ScuffBinding *binding);
/* Binds any name by the rules alone, as a solid face with no material and no flags. It reads no file, but may
 * run out of memory. Set `binding->size` first. */
SCUFF_API ScuffResult scuff_rules_match(const ScuffRules *rules, const char *texture, ScuffBinding *binding);

#ifdef __cplusplus
}
#endif

#endif
