#include "tools/commands/workspace.h"

#include "engine/host/map_file.h"

bool workspace_open_folders(Workspace *workspace, const Options *options) {
    *workspace = (Workspace){0};
    workspace->files = options_open_files(options, diagnostic_log_sink(&workspace->log));
    workspace->content = workspace->files ? files_content(workspace->files) : NULL;
    return workspace->files;
}

static World *load_map(Files *files, const char *name) {
    Arena arena = {0};
    MapFile map;
    World *world = map_file_find(&arena, files, name, NAMED_BY_USER, &map)
                       ? map_file_read(files_content(files), map)
                       : NULL;
    const char *note = world ? map_file_note(&arena, files, map) : NULL;
    if (note)
        diagnostic_print_note(note);
    arena_free(&arena);
    return world;
}

bool workspace_open(Workspace *workspace, const Options *options, const char *map) {
    if (!workspace_open_folders(workspace, options))
        return false;
    if (map) {
        workspace->world = load_map(workspace->files, map);
        if (!workspace->world)
            return false;
        workspace->map = world_map(workspace->world);
    }
    workspace->surfaces = surface_set_load(workspace->content, workspace->map, NULL, true);
    return true;
}

int workspace_close(Workspace *workspace, bool done) {
    fflush(stdout); /* On a terminal, the diagnostics are then the last thing seen. */
    diagnostic_log_show(&workspace->log, diagnostic_printer(stderr));
    surface_set_free(workspace->surfaces);
    if (workspace->world)
        world_free(workspace->world);
    files_destroy(workspace->files);
    diagnostic_log_free(&workspace->log);
    return done ? STATUS_DONE : STATUS_FAILED;
}
