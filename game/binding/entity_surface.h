/* From an entity's keys to its surface. */
#ifndef SCUFF_GAME_BINDING_ENTITY_SURFACE_H
#define SCUFF_GAME_BINDING_ENTITY_SURFACE_H

#include "lib/formats/entity_text.h"
#include "lib/surface/surface.h"

/* The numbers of the `material` key, as KeyInfo.choices. */
#define MATERIAL_CHOICES                                                                                     \
    "0=Glass|1=Wood|2=Metal|3=Flesh|4=Cinder block|5=Ceiling tile|6=Computer|7=Unbreakable glass|8=Rocks|"   \
    "9=None"

typedef struct EntitySurfaceReason {
    char words[128]; /* "surfdata wood", "material 1 (wood)" */
    Place place;     /* of the key that decided it, else of the entity; it borrows from the keys */
    bool unbreakable;
} EntitySurfaceReason;

/* The first of `surfdata`, `materialdata`, `material` and `class_material` (NULL, or as a value of
 * `material`). One that names no surface is reported and passed over. NO_SURFACE if each of its faces keeps
 * its own. `reason` may be NULL. */
SurfaceId entity_surface(const SurfaceTable *table, const EntityKeys *entity, const char *class_material,
                         DiagnosticSink diagnostics, EntitySurfaceReason *reason);

#endif
