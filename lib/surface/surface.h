/* The resolved surface table, which is what a tick reads. It is the inside of libscuff's ScuffSurfaces, and
 * scuff_surfaces_load makes one. */
#ifndef SCUFF_SURFACE_SURFACE_H
#define SCUFF_SURFACE_SURFACE_H

#include "lib/core/heap.h"
#include "lib/core/sound_id.h"
#include "lib/core/str.h"
#include "lib/core/surface_id.h"
#include "lib/core/touch.h"
#include "libscuff/surfaces.h"

typedef enum SoundSlot {
    SLOT_STEP_LEFT = SCUFF_SLOT_STEP_LEFT,
    SLOT_STEP_RIGHT = SCUFF_SLOT_STEP_RIGHT,
    SLOT_BULLET = SCUFF_SLOT_BULLET,
    SLOT_IMPACT_HARD = SCUFF_SLOT_IMPACT_HARD,
    SLOT_IMPACT_SOFT = SCUFF_SLOT_IMPACT_SOFT,
    SLOT_SCRAPE_ROUGH = SCUFF_SLOT_SCRAPE_ROUGH,
    SLOT_SCRAPE_SMOOTH = SCUFF_SLOT_SCRAPE_SMOOTH,
    SLOT_ROLL = SCUFF_SLOT_ROLL,
    SLOT_SHAKE = SCUFF_SLOT_SHAKE,
    SLOT_STRAIN = SCUFF_SLOT_STRAIN,
    SLOT_BREAK = SCUFF_SLOT_BREAK,
    SLOT_WALK_LEFT = SCUFF_SLOT_WALK_LEFT,
    SLOT_WALK_RIGHT = SCUFF_SLOT_WALK_RIGHT,
    SLOT_RUN_LEFT = SCUFF_SLOT_RUN_LEFT,
    SLOT_RUN_RIGHT = SCUFF_SLOT_RUN_RIGHT,
    SLOT_COUNT
} SoundSlot;

/* Numbers are finite, and only the importances can be negative. They have no upper bound. */
typedef struct Surface {
    const char *name; /* It is in lower case. */
    /* A face's surfaceparms can change a surface's letter or silence its steps. The result is a variant: it
     * has the same name, and this is the ID of the original. Otherwise this is the surface's own ID. */
    SurfaceId listed;
    char letter;       /* It is in upper case, or '#' for a gamematerial that is a number or not ASCII. */
    bool has_letter;   /* A script or the face gives its letter, which is not just the built-in C. */
    bool silent_steps; /* The face has `nosteps`, so its step sounds are NO_SOUND. */
    bool has_against, is_named_in_against; /* These count inheritance too. They spare most pairs a search. */

    float friction, elasticity;
    float friction_importance, restitution_importance;
    float rolling_friction; /* share of gravity */
    float dampening;        /* 1/s */
    float density;          /* kg/m3 */
    float liquid_density;   /* It has this many kg/m3 when it is used as a liquid. */
    float thickness;        /* A shell is this many units thick, and 0 means solid. */
    float jump_factor, max_speed_factor;
    float climbable; /* Any value but 0 makes it climbable. */

    float hardness, roughness; /* These choose the sounds of the other side of a contact. */
    float hard_threshold, rough_threshold;
    float hard_min_speed; /* units/s */
    float reflectivity;
    float stiffness, loss_factor; /* Young's modulus is in GPa. Both are 0 if no script gives them. */
    SoundId sounds[SLOT_COUNT];

    /* These are for live sound. */
    Stuff stuff;             /* What it has only from `default` is left to the synth material. */
    float contact_stiffness; /* This is the GPa that the other side of a contact meets. It is never 0. */
    bool has_live_steps;     /* It sets `stiffness`, and names no step. */

    const char *gamematerial; /* This is the letter or number as text. */
    /* looks.h sets the rest. */
    const char *effect;       /* This is "FILE.NAME", or "". */
    const char *skin, *decal; /* These are image paths. */
} Surface;

typedef struct SurfaceScript SurfaceScript;

typedef struct ScuffSurfaces {
    Heap *heap; /* It also holds the bundled table. */
    Surface *surfaces;
    size_t count;        /* This includes the variants, which come last. */
    size_t listed_count; /* This leaves the variants out. */
    /* A ladder volume with no surface of its own has this one, which is DEFAULT_SURFACE if the scripts have
     * none. */
    SurfaceId ladder;
    /* Steps in knee-deep liquid use this, which is NO_SURFACE if the scripts have none. */
    SurfaceId wade;
    SurfaceScript *script;
    /* Fallbacks by letter come from this table. It is NULL in that table itself. */
    const ScuffSurfaces *bundled;
} SurfaceTable;

static inline const Surface *surface_at(const SurfaceTable *table, SurfaceId id) {
    return &table->surfaces[id];
}
static inline size_t surface_count(const SurfaceTable *table) {
    return table->count;
}

/* Each of these gives NO_SURFACE if there is none. Letter case does not count. */
SurfaceId surface_find_str(const SurfaceTable *table, Str name);
/* Reports an error with the nearest known name. */
SurfaceId surface_find_or_report(const SurfaceTable *table, const char *name, Place place,
                                 DiagnosticSink diagnostics);
/* Returns the first surface whose own entry sets that gamematerial, and `default` only if no other does. */
SurfaceId surface_for_letter(const SurfaceTable *table, Str letter);

typedef struct SurfaceHint {
    char text[256];
} SurfaceHint;

/* Returns an ending for a message, as suggestion_hint does. It is "" once a flood of mistakes has used up the
 * table's budget for searching. */
SurfaceHint surface_hint(const SurfaceTable *table, Str typed);

#endif
