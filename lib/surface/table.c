/* Makes a surface table, and adds variants to it. */
#include "lib/core/environment.h"
#include "lib/surface/script.h"

/* All the hints of one table may compare this many names. Without a budget, many mistakes among many surfaces
 * would take quadratic time. */
enum { HINT_BUDGET = 2000000 };

static SurfaceTable *read_table(const Content *content, ContentScope scope) {
    SurfaceTable *table = NEW(SurfaceTable);
    table->heap = heap_current();
    table->script = NEW(SurfaceScript);
    table->script->hint_budget = HINT_BUDGET;
    script_read(table->script, content, scope);
    script_resolve(table, content->diagnostics);
    table->script->surface_capacity = table->count;
    table->wade = scuff_surfaces_find(table, "wade");
    table->ladder = surface_or(scuff_surfaces_find(table, "ladder"),
                               surface_or(scuff_surfaces_find(table, "gs_material_ladder"), DEFAULT_SURFACE));
    return table;
}

static void load(const Content *content, void *loaded) {
    Content quiet = *content; /* If the bundled script is in use, its mistakes are reported once, below. */
    quiet.diagnostics = (DiagnosticSink){0};
    const SurfaceTable *bundled = read_table(&quiet, CONTENT_BUNDLED);
    SurfaceTable *table = read_table(content, CONTENT_ALL);
    table->bundled = bundled;
    script_index_impacts(table);
    for (SurfaceId id = 0; id < table->count; id++)
        script_resolve_stuff(table, id);
    *(SurfaceTable **)loaded = table;
}

ScuffResult scuff_surfaces_load(const ScuffEnvironment *environment, ScuffSurfaces **surfaces) {
    if (!surfaces)
        return SCUFF_ERROR_ARGUMENT;
    *surfaces = NULL;
    return environment_build(environment, load, surfaces);
}

void scuff_surfaces_destroy(ScuffSurfaces *surfaces) {
    if (surfaces)
        heap_destroy(surfaces->heap);
}

typedef struct Varying {
    SurfaceTable *table;
    SurfaceId id;
    const char *gamematerial; /* It is NULL unless the surface takes it. */
    bool silent_steps;
} Varying;

/* Returns the ID of the variant with that key. All that can fail comes before the table changes. */
static SurfaceId add_variant(const Varying *varying, const char *key, size_t letter_at) {
    SurfaceTable *table = varying->table;
    SurfaceScript *script = table->script;
    Surface variant = *surface_at(table, varying->id);
    key = arena_string(&script->arena, str_of(key));
    variant.has_letter = key[letter_at] != '\0';
    variant.gamematerial = variant.has_letter ? key + letter_at : variant.gamematerial;
    variant.letter = script_letter(variant.gamematerial);
    variant.silent_steps = varying->silent_steps;
    table->surfaces =
        memory_reserve(table->surfaces, &script->surface_capacity, table->count + 1, sizeof variant);
    SurfaceId id = (SurfaceId)table->count;
    name_map_set(&script->variants, str_of(key), id);
    table->surfaces[table->count++] = variant;
    script_resolve_stuff(table, id);
    return id;
}

static void vary(void *argument) {
    Varying *varying = argument;
    const Surface *surface = surface_at(varying->table, varying->id);
    const char *letter = varying->gamematerial ? varying->gamematerial
                         : surface->has_letter ? surface->gamematerial
                                               : "";
    Arena arena = {0};
    char *key = arena_format(&arena, "%u %d %s", surface->listed, varying->silent_steps, letter);
    size_t letter_at = strlen(key) - strlen(letter);
    key[letter_at] = ascii_upper(key[letter_at]);
    uint32_t known = name_map_get(&varying->table->script->variants, str_of(key));
    varying->id = known != NOT_FOUND ? known : add_variant(varying, key, letter_at);
    arena_free(&arena);
}

ScuffResult scuff_surfaces_variant(ScuffSurfaces *surfaces, ScuffSurfaceId id, const char *gamematerial,
                                   bool silent_steps, ScuffSurfaceId *variant) {
    if (variant)
        *variant = id;
    if (!variant || !surface_exists(surfaces, id))
        return SCUFF_ERROR_ARGUMENT;
    const Surface *surface = surface_at(surfaces, id);
    bool takes_letter = gamematerial && *gamematerial && !surface->has_letter;
    if (!takes_letter && (!silent_steps || surface->silent_steps))
        return SCUFF_OK;
    Varying varying = {surfaces, id, takes_letter ? gamematerial : NULL,
                       silent_steps || surface->silent_steps};
    ScuffResult result = heap_run(surfaces->heap, vary, &varying);
    *variant = varying.id;
    return result;
}
