/* Everything about surfaces that a map start or a reload reads: the table, each texture's surface, and the
 * propdata. */
#ifndef SCUFF_GAME_BINDING_SURFACE_SET_H
#define SCUFF_GAME_BINDING_SURFACE_SET_H

#include "engine/api/map.h"
#include "engine/api/sound.h"
#include "game/binding/face_letters.h"
#include "game/binding/propdata.h"
#include "lib/surface/rules.h"

typedef struct SurfaceSet {
    SurfaceTable *table;
    ScuffRules *rules;
    SurfaceId *texture_surfaces;    /* There is one for each of the map's textures. */
    const TextureBinding *bindings; /* There is one of these for each texture too. */
    size_t texture_count;
    FaceLetters face_letters;
    PropDataSet *propdata;
    Arena arena;
} SurfaceSet;

/* This never fails: mistakes go to the content's diagnostics, and all else is read. Without `map` there are
 * no textures, and without `sounds` every SoundId is NO_SOUND. `rules_by_prefix` is sv_materials_prefix. The
 * set keeps no pointer to its arguments. */
SurfaceSet *surface_set_load(const Content *content, const Map *map, const SoundImport *sounds,
                             bool rules_by_prefix);

typedef struct RuleSettings {
    bool by_prefix, guesses; /* These are sv_materials_prefix and sv_materials_guess. */
} RuleSettings;

SurfaceSet *surface_set_load_with(const Content *content, const Map *map, const SoundImport *sounds,
                                  RuleSettings settings);
void surface_set_free(SurfaceSet *set); /* `set` may be NULL. */

/* Reads the bundled rules, hidden or not, in terms of that table's surfaces. It reports nothing. */
ScuffRules *bundled_rules_load(const Content *content, const SurfaceTable *table);

/* Returns, for each ID of `from`, the ID in `to` of the surface with that name, or NO_SURFACE. A variant
 * that `to` lacks gives its original. The caller frees the array. */
SurfaceId *surface_set_new_ids(const SurfaceSet *from, const SurfaceSet *to);

/* This is surface_of_liquid, for a liquid's contents. */
SurfaceId surface_for_liquid(const SurfaceTable *table, uint32_t contents);

/* Returns the surface of a face, given Trace.texture or the like. NO_TEXTURE gives DEFAULT_SURFACE. */
static inline SurfaceId surface_of_texture(const SurfaceSet *set, uint32_t texture) {
    return texture < set->texture_count ? set->texture_surfaces[texture] : DEFAULT_SURFACE;
}

/* Returns whether an entity of this surface may differ from face to face. */
static inline bool surface_takes_face_letters(const SurfaceSet *set, SurfaceId id) {
    return set->face_letters.on_texture && !surface_at(set->table, id)->has_letter;
}

#endif
