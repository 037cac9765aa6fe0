/* `scuff textures`: each texture's surface, and why. */
#include "lib/formats/json.h"
#include "tools/commands/output.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

static void print_json(const Map *map, const SurfaceSet *set, const uint32_t *order) {
    fputs("{\"textures\": [", stdout);
    for (size_t i = 0; i < map->texture_count; i++) {
        const MapTexture *texture = &map->textures[order[i]];
        const Surface *surface = surface_at(set->table, set->texture_surfaces[order[i]]);
        json_next_line(stdout, i);
        fputs("{\"name\": ", stdout);
        json_text(stdout, texture->name);
        json_next_key(stdout, "surface");
        json_text(stdout, surface->name);
        json_next_key(stdout, "rule");
        json_text(stdout, set->bindings[order[i]].rule);
        json_place(stdout, set->bindings[order[i]].place);
        json_next_key(stdout, "area");
        json_number(stdout, texture->area);
        json_next_key(stdout, "floor_area");
        json_number(stdout, texture->floor_area);
        json_next_key(stdout, "gamematerial");
        json_text(stdout, surface->gamematerial);
        printf(", \"nosteps\": %s}", surface->silent_steps ? "true" : "false");
    }
    puts("\n]}");
}

static void list(const Map *map, const SurfaceSet *set, const uint32_t *order) {
    Columns columns = {0};
    Arena *arena = &columns.arena;
    COLUMNS_ROW(&columns, "texture", "surface", "floor", "area", "why", "written at");
    for (size_t i = 0; i < map->texture_count; i++) {
        const MapTexture *texture = &map->textures[order[i]];
        const TextureBinding *binding = &set->bindings[order[i]];
        const Surface *surface = surface_at(set->table, set->texture_surfaces[order[i]]);
        COLUMNS_ROW(&columns, texture->name, surface->name, arena_format(arena, "%.0f", texture->floor_area),
                    arena_format(arena, "%.0f", texture->area),
                    arena_format(arena, "%s%s", binding->rule, surface->silent_steps ? "; nosteps" : ""),
                    place_text(arena, binding->place));
    }
    columns_finish(&columns);
}

int tool_textures(const Options *options) {
    Workspace workspace;
    if (!workspace_open(&workspace, options, options->arguments.items[0]))
        return workspace_close(&workspace, false);
    uint32_t *order = textures_by_floor_area(workspace.map);
    (options->json ? print_json : list)(workspace.map, workspace.surfaces, order);
    free(order);
    return workspace_close(&workspace, true);
}
