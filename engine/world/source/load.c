#include "engine/world/source/source.h"
#include "lib/core/report.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    WARNING_LIMIT = 100,
    /* A few lines of a source may make much geometry, so for the loader's limits a byte counts as this many.
     */
    SOURCE_WEIGHT = 8
};

void source_warn(Source *source, const char *code, Place place, const char *format, ...) {
    if (source->loader->failed || ++source->warning_count > WARNING_LIMIT)
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report_warning(source->loader->content->diagnostics, code, place, "%s%s", message,
                   source->warning_count == WARNING_LIMIT ? "; further faults of this map are not listed"
                                                          : "");
}

static void source_free(Source *source) {
    ARRAY_FREE(source->entities);
    ARRAY_FREE(source->brushes);
    ARRAY_FREE(source->sides);
    ARRAY_FREE(source->patches);
    ARRAY_FREE(source->textures);
    name_map_free(&source->texture_numbers);
    cell_stack_free(&source->cells);
    ARRAY_FREE(source->solids);
    ARRAY_FREE(source->planes);
    ARRAY_FREE(source->plane_sides);
    ARRAY_FREE(source->nodes);
}

void source_load(MapLoader *loader) {
    static void (*const steps[])(Source *) = {
        source_read,          source_find_family,   source_load_textures,
        source_sort_entities, source_shape_brushes, source_write_entities,
        source_build_tree,    source_make_faces,    source_list_leaf_faces,
        source_build_models};
    Source source = {.loader = loader};
    loader->byte_weight = SOURCE_WEIGHT;
    loader->world->is_source = true;
    for (size_t i = 0; i < COUNT_OF(steps) && !loader->failed; i++)
        steps[i](&source);
    source_free(&source);
}
