/* What a surface is to live sound: the values that are its own, and how stiff it is to what hits it. */
#include "lib/surface/script.h"

/* `default` is under every surface, whoever wrote it, so its values say nothing of any one of them. */
static bool is_own(const SurfaceTable *table, SurfaceId id, SurfaceKey key) {
    SettingId setting = script_entry_of(table, id)->settings[key];
    return setting && (surface_at(table, id)->listed == DEFAULT_SURFACE ||
                       setting != table->script->entries.items[DEFAULT_SURFACE].settings[key]);
}

static const char *own_text(const SurfaceTable *table, SurfaceId id, SurfaceKey key) {
    return is_own(table, id, key)
               ? table->script->settings.items[script_entry_of(table, id)->settings[key]].text
               : NULL;
}

static Stuff stuff_of(const SurfaceTable *table, SurfaceId id) {
    const Surface *surface = surface_at(table, id);
    return (Stuff){.density = is_own(table, id, SURFACE_DENSITY) ? surface->density : 0,
                   .stiffness = is_own(table, id, SURFACE_STIFFNESS) ? surface->stiffness : 0,
                   .loss_factor = is_own(table, id, SURFACE_LOSS_FACTOR) ? surface->loss_factor : 0,
                   .thickness = is_own(table, id, SURFACE_THICKNESS) ? surface->thickness : -1,
                   .roughness = minf(surface->roughness, 1)};
}

/* The bundled surfaces lie near this line, from 0.5 MPa for a sponge to 30 GPa for stone. */
static float stiffness_of_hardness(float hardness) {
    return 0.0005F * powf(60000, minf(hardness, 1));
}

/* The first bundled surface that plays a soundDef says what that is the sound of. */
void script_index_impacts(SurfaceTable *table) {
    const SurfaceTable *bundled = table->bundled;
    NameMap *by_sound = &table->script->bundled_by_impact;
    for (SoundSlot slot = SLOT_IMPACT_HARD; slot <= SLOT_IMPACT_SOFT; slot++) {
        for (SurfaceId id = 0; id < bundled->listed_count; id++) {
            const char *sound = own_text(bundled, id, surface_sound_key(slot));
            uint32_t *first = sound && *sound ? name_map_slot(by_sound, str_of(sound)) : NULL;
            if (first && *first == NOT_FOUND)
                *first = id;
        }
    }
}

/* A script that has no stiffness, as Source's have not, still tells what a surface is by its sound or its
 * letter. Failing those, there is its hardness. */
static float guess_stiffness(const SurfaceTable *table, SurfaceId id) {
    const Surface *surface = surface_at(table, id);
    const char *sound = own_text(table, id, surface_sound_key(SLOT_IMPACT_HARD));
    SurfaceId like = sound ? name_map_get(&table->script->bundled_by_impact, str_of(sound)) : NO_SURFACE;
    bool has_own_letter =
        is_own(table, id, SURFACE_GAMEMATERIAL) ||
        (surface->has_letter && !script_entry_of(table, id)->settings[SURFACE_GAMEMATERIAL]);
    if ((like == NO_SURFACE || like == DEFAULT_SURFACE) && has_own_letter)
        like = surface_stand_in(table, surface->gamematerial);
    float known =
        like == NO_SURFACE || like == DEFAULT_SURFACE ? 0 : surface_at(table->bundled, like)->stiffness;
    return known > 0 ? known : stiffness_of_hardness(surface->hardness);
}

static bool names_a_step(const SurfaceTable *table, SurfaceId id) {
    for (SoundSlot slot = SLOT_WALK_LEFT; slot <= SLOT_RUN_RIGHT; slot++)
        if (is_own(table, id, surface_sound_key(slot)))
            return true;
    return false;
}

void script_resolve_stuff(SurfaceTable *table, SurfaceId id) {
    Surface *surface = &table->surfaces[id];
    surface->stuff = stuff_of(table, id);
    bool is_stiff = surface->stuff.stiffness > 0;
    surface->contact_stiffness = is_stiff ? surface->stiffness : guess_stiffness(table, id);
    surface->has_live_steps = is_stiff && !names_a_step(table, id);
}
