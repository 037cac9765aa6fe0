/* A surface's values with where each came from: for listings, the inspector and messages, not for ticks. */
#ifndef SCUFF_SURFACE_VALUES_H
#define SCUFF_SURFACE_VALUES_H

#include "lib/surface/keys.h"

typedef enum ValueSource {
    FROM_OWN_ENTRY,
    FROM_BASE,
    FROM_DEFAULT,
    FROM_BUILT_IN,
    FROM_PARTNER,    /* an unset sound takes the other of its pair */
    FROM_LETTER,     /* or the bundled one for the surface's letter */
    FROM_SURFACEPARM /* the letter of a variant */
} ValueSource;

typedef struct SurfaceValue {
    const char *key;
    const char *text; /* NULL for a number, and for a sound or an effect that nothing sets */
    float number;
    ValueSource source;
    const char *owner; /* the entry that it stands in, or NULL */
    Place place;       /* no file if it is built in */
} SurfaceValue;

SurfaceValue surface_value(const SurfaceTable *table, SurfaceId id, SurfaceKey key);
/* The bundled soundDef for when the one named is missing: the letter's or, if that is silent, default's. */
const char *surface_fallback_sound(const SurfaceTable *table, SurfaceId id, SurfaceKey key);
/* "own", "from base wood", "from default", "built in"... */
void surface_value_explain(const SurfaceValue *value, char *words, size_t size);

SurfaceId surface_base(const SurfaceTable *table, SurfaceId id); /* as written, or NO_SURFACE */
Place surface_place(const SurfaceTable *table, SurfaceId id);    /* no file for a `default` never written */
/* Whether its entry is in a bundled file, and no other file amends it. */
bool surface_is_bundled(const SurfaceTable *table, SurfaceId id);

typedef void SurfaceValueVisitor(void *user, const char *other, const SurfaceValue *value);

/* Visits each unknown key that the surface has or inherits, once. `other` is NULL. */
void surface_visit_extras(const SurfaceTable *table, SurfaceId id, SurfaceValueVisitor *visit, void *user);
/* Visits the values of the `against` blocks of the surface's own entry, block by block. */
void surface_visit_against(const SurfaceTable *table, SurfaceId id, SurfaceValueVisitor *visit, void *user);

#endif
