/* What a caller of libscuff may ask of one surface. These check their arguments, which a tick need not. */
#include "lib/core/sized.h"
#include "lib/surface/script.h"

uint32_t scuff_surfaces_count(const ScuffSurfaces *surfaces) {
    return surfaces ? (uint32_t)surfaces->listed_count : 0;
}

ScuffSurfaceId scuff_surfaces_find(const ScuffSurfaces *surfaces, const char *name) {
    return surfaces && name ? surface_find_str(surfaces, str_of(name)) : NO_SURFACE;
}

ScuffSurfaceId scuff_surfaces_find_letter(const ScuffSurfaces *surfaces, const char *gamematerial) {
    return surfaces && gamematerial ? surface_for_letter(surfaces, str_of(gamematerial)) : NO_SURFACE;
}

bool scuff_surfaces_is_based_on(const ScuffSurfaces *surfaces, ScuffSurfaceId id, ScuffSurfaceId base) {
    if (!surface_exists(surfaces, id) || !surface_exists(surfaces, base))
        return false;
    base = surface_at(surfaces, base)->listed;
    for (id = surface_at(surfaces, id)->listed; id != NO_SURFACE && id != base;)
        id = surfaces->script->entries.items[id].base;
    return id == base || base == DEFAULT_SURFACE;
}

static const char *text_of(const SurfaceTable *table, SurfaceId id, SurfaceKey key) {
    const char *text = surface_value(table, id, key).text;
    return text ? text : "";
}

ScuffResult scuff_surfaces_get(const ScuffSurfaces *surfaces, ScuffSurfaceId id, ScuffSurface *surface) {
    if (!surface_exists(surfaces, id))
        return SCUFF_ERROR_ARGUMENT;
    const Surface *own = surface_at(surfaces, id);
    ScuffSurface values = {.original = own->listed,
                           .base = surface_base(surfaces, id),
                           .name = own->name,
                           .gamematerial = own->gamematerial,
                           .effect = text_of(surfaces, id, SURFACE_EFFECT),
                           .friction = own->friction,
                           .elasticity = own->elasticity,
                           .rolling_friction = own->rolling_friction,
                           .friction_importance = own->friction_importance,
                           .restitution_importance = own->restitution_importance,
                           .dampening = own->dampening,
                           .density = own->density,
                           .liquid_density = own->liquid_density,
                           .thickness = own->thickness,
                           .jump_factor = own->jump_factor,
                           .max_speed_factor = own->max_speed_factor,
                           .hardness = own->hardness,
                           .roughness = own->roughness,
                           .hard_threshold = own->hard_threshold,
                           .rough_threshold = own->rough_threshold,
                           .hard_min_speed = own->hard_min_speed,
                           .reflectivity = own->reflectivity,
                           .stiffness = own->stiffness,
                           .loss_factor = own->loss_factor,
                           .is_climbable = own->climbable != 0,
                           .has_silent_steps = own->silent_steps};
    return SIZED_WRITE(surface, &values) ? SCUFF_OK : SCUFF_ERROR_ARGUMENT;
}

static bool has_slot(const SurfaceTable *table, SurfaceId id, ScuffSoundSlot slot) {
    return surface_exists(table, id) && (unsigned)slot < SLOT_COUNT &&
           !surface_silences(surface_at(table, id), (SoundSlot)slot);
}

const char *scuff_surfaces_sound_name(const ScuffSurfaces *surfaces, ScuffSurfaceId id, ScuffSoundSlot slot) {
    return has_slot(surfaces, id, slot) ? text_of(surfaces, id, surface_sound_key((SoundSlot)slot)) : "";
}

ScuffSoundId scuff_surfaces_sound(const ScuffSurfaces *surfaces, ScuffSurfaceId id, ScuffSoundSlot slot) {
    return has_slot(surfaces, id, slot) ? surface_at(surfaces, id)->sounds[slot] : NO_SOUND;
}

typedef struct ExtraVisit {
    const SurfaceTable *table;
    SurfaceId id;
    ScuffExtraVisitor *visit;
    void *context;
} ExtraVisit;

static void tell_extra(void *user, const char *other, const SurfaceValue *value) {
    (void)other;
    const ExtraVisit *visit = user;
    Guard *guard = heap_leave();
    visit->visit(visit->context, value->key, value->text);
    heap_return(guard);
}

static void visit_extras(void *argument) {
    const ExtraVisit *visit = argument;
    surface_visit_extras(visit->table, visit->id, tell_extra, argument);
}

ScuffResult scuff_surfaces_visit_extras(const ScuffSurfaces *surfaces, ScuffSurfaceId id,
                                        ScuffExtraVisitor *visit, void *context) {
    if (!surface_exists(surfaces, id) || !visit)
        return SCUFF_ERROR_ARGUMENT;
    return heap_run_scratch(surfaces->heap, visit_extras, &(ExtraVisit){surfaces, id, visit, context});
}
