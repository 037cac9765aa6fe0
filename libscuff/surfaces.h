/* The surface table: what the surface scripts say that each surface is, and what two of them do when they
 * meet. docs/surfaces.md gives the scripts' keys. A unit is an inch.
 *
 * A function that takes a const table may be called from several threads at once. Strings last as long as
 * the table. */
#ifndef SCUFF_LIBSCUFF_SURFACES_H
#define SCUFF_LIBSCUFF_SURFACES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ScuffSurfaces ScuffSurfaces;

/* An index into one table. Another load may number the surfaces otherwise, so store their names. */
typedef uint32_t ScuffSurfaceId;
#define SCUFF_DEFAULT_SURFACE 0U /* Every table has `default`. */
#define SCUFF_NO_SURFACE 0xFFFFFFFFU

/* Reads the files that scripts/surfaceproperties_manifest.txt lists, or else scripts/surfaceproperties.txt,
 * and then the .txt files of scripts/surfaceproperties. With no files, the table has only `default`. After a
 * failure `*surfaces` is NULL. */
SCUFF_API ScuffResult scuff_surfaces_load(const ScuffEnvironment *environment, ScuffSurfaces **surfaces);
/* Destroy first whatever was made with the table. NULL is allowed. */
SCUFF_API void scuff_surfaces_destroy(ScuffSurfaces *surfaces);

/* The scripts' surfaces have the IDs below this count. Variants come after them. */
SCUFF_API uint32_t scuff_surfaces_count(const ScuffSurfaces *surfaces);
/* These return SCUFF_NO_SURFACE if there is none. Letter case does not count. A gamematerial, such as "M",
 * gives the first surface whose own entry sets it. */
SCUFF_API ScuffSurfaceId scuff_surfaces_find(const ScuffSurfaces *surfaces, const char *name);
SCUFF_API ScuffSurfaceId scuff_surfaces_find_letter(const ScuffSurfaces *surfaces, const char *gamematerial);
/* Returns whether it is that surface, or has it in its chain of bases. All are based on `default`. */
SCUFF_API bool scuff_surfaces_is_based_on(const ScuffSurfaces *surfaces, ScuffSurfaceId id,
                                          ScuffSurfaceId base);

/* ---- Values ---- */

/* These are a surface's own, inherited or built-in values. Numbers are finite, and only the importances can
 * be negative. They have no upper bound. */
typedef struct ScuffSurface {
    uint32_t size;
    ScuffSurfaceId original;  /* This is the ID that was asked for, unless that is a variant's. */
    ScuffSurfaceId base;      /* It is SCUFF_NO_SURFACE if the script names none. */
    const char *name;         /* It is in lower case. */
    const char *gamematerial; /* This is a letter in upper case, or a number. */
    const char *effect;       /* This is fx_bulletimpact, or "". */

    /* For a contact, use those of scuff_surfaces_pair. */
    float friction, elasticity, rolling_friction;
    float friction_importance, restitution_importance;

    float dampening;      /* 1/s */
    float density;        /* kg/m3 */
    float liquid_density; /* It has this many kg/m3 when it is used as a liquid. */
    float thickness;      /* A shell is this many units thick, and 0 means solid. */
    float jump_factor, max_speed_factor;

    float hardness, roughness; /* These choose the sounds of the other side of a contact. */
    float hard_threshold, rough_threshold;
    float hard_min_speed; /* units/s */
    float reflectivity;
    float stiffness, loss_factor; /* Young's modulus is in GPa. Both are 0 if no script gives them. */

    bool is_climbable;
    bool has_silent_steps; /* Only a variant has. */
} ScuffSurface;

/* Set `surface->size` first. */
SCUFF_API ScuffResult scuff_surfaces_get(const ScuffSurfaces *surfaces, ScuffSurfaceId id,
                                         ScuffSurface *surface);

/* Keys that Scuff does not know are kept and inherited, for your own code. This returns the value of one, or
 * NULL. It searches, so do not call it every tick. */
SCUFF_API const char *scuff_surfaces_extra(const ScuffSurfaces *surfaces, ScuffSurfaceId id, const char *key);

typedef void ScuffExtraVisitor(void *context, const char *key, const char *value);

/* Visits each such key of a surface once. It allocates, and may run out of memory after some of them. */
SCUFF_API ScuffResult scuff_surfaces_visit_extras(const ScuffSurfaces *surfaces, ScuffSurfaceId id,
                                                  ScuffExtraVisitor *visit, void *context);

/* Gives the surface as it is on a face that lends a letter or silences steps, as a ScuffBinding tells.
 * `gamematerial` may be NULL, and applies only to a surface that sets none. If nothing differs, `*variant` is
 * `id`. Otherwise it is a new ID, or the one that was made before, and has its original's sounds until
 * scuff_surfaces_resolve_sounds is next called. After a failure `*variant` is `id`, and the table is as it
 * was. */
SCUFF_API ScuffResult scuff_surfaces_variant(ScuffSurfaces *surfaces, ScuffSurfaceId id,
                                             const char *gamematerial, bool silent_steps,
                                             ScuffSurfaceId *variant);

/* ---- Pairs ---- */

typedef struct ScuffPair {
    uint32_t size;
    float friction;         /* Coulomb's coefficient */
    float restitution;      /* A script may set it above 1. */
    float rolling_friction; /* A rolling body slows by this share of gravity. */
} ScuffPair;

/* Two elasticities give their product, at most 1, as in Source. Without this they give the larger. */
#define SCUFF_PAIR_PRODUCT_RESTITUTION 1U

/* Gives what two surfaces do when they meet, by their `against` blocks, their importances, or a blend. The
 * order of the two does not matter. It never allocates, and is cheap enough for every contact. Set
 * `pair->size` first. */
SCUFF_API ScuffResult scuff_surfaces_pair(const ScuffSurfaces *surfaces, ScuffSurfaceId a, ScuffSurfaceId b,
                                          uint32_t flags, ScuffPair *pair);

/* ---- Sounds ---- */

typedef enum ScuffSoundSlot {
    SCUFF_SLOT_STEP_LEFT = 0,
    SCUFF_SLOT_STEP_RIGHT = 1,
    SCUFF_SLOT_BULLET = 2,
    SCUFF_SLOT_IMPACT_HARD = 3,
    SCUFF_SLOT_IMPACT_SOFT = 4,
    SCUFF_SLOT_SCRAPE_ROUGH = 5,
    SCUFF_SLOT_SCRAPE_SMOOTH = 6,
    SCUFF_SLOT_ROLL = 7,
    SCUFF_SLOT_SHAKE = 8,
    SCUFF_SLOT_STRAIN = 9,
    SCUFF_SLOT_BREAK = 10,
    SCUFF_SLOT_WALK_LEFT =
        11, /* These four are the steps to play. `stepleft` and `stepright` set them too. */
    SCUFF_SLOT_WALK_RIGHT = 12,
    SCUFF_SLOT_RUN_LEFT = 13,
    SCUFF_SLOT_RUN_RIGHT = 14
} ScuffSoundSlot;

/* Returns the name of a soundDef or a sound file. It is "" for silence, and for a bad argument. */
SCUFF_API const char *scuff_surfaces_sound_name(const ScuffSurfaces *surfaces, ScuffSurfaceId id,
                                                ScuffSoundSlot slot);

/* This is your own handle for a sound. The library only passes it on. */
typedef uint32_t ScuffSoundId;
#define SCUFF_NO_SOUND 0U

typedef struct ScuffSoundRequest {
    uint32_t size;
    const char *name;     /* It names a soundDef or a sound file. */
    const char *fallback; /* This stock soundDef suits the surface, if you lack that one. It may be "". */
    const char *file;     /* The script names it here. */
    int32_t line, column;
} ScuffSoundRequest;

typedef ScuffSoundId ScuffSoundResolver(void *context, const ScuffSoundRequest *request);

/* Asks for a handle for every sound that the table names, some of them more than once. After a failure the
 * table is as it was. */
SCUFF_API ScuffResult scuff_surfaces_resolve_sounds(ScuffSurfaces *surfaces, ScuffSoundResolver *resolve,
                                                    void *context);
/* Returns that handle. It is SCUFF_NO_SOUND for silence, for a bad argument, and until they are resolved. */
SCUFF_API ScuffSoundId scuff_surfaces_sound(const ScuffSurfaces *surfaces, ScuffSurfaceId id,
                                            ScuffSoundSlot slot);

#ifdef __cplusplus
}
#endif

#endif
