/* `scuff new` copies a small working mod from tools/templates/new_mod. */
#include "engine/platform/terminal.h"
#include "tools/commands/new_files.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

static void print_command(const char *start, const char *folder) {
    printf("%s --game ", start);
    terminal_print_path(*folder ? folder : ".");
    putchar('\n');
}

int tool_new(const Options *options) {
    static const char *const paths[] = {"scripts/surfaceproperties/mine.txt", "sound/materials_mine.txt",
                                        "sound/mine.sndshd", "maps/first.map", "art/stool.glb"};
    const char *folder = options->arguments.items[0];
    Workspace workspace;
    if (!workspace_open_folders(&workspace, options))
        return workspace_close(&workspace, false);
    NewFiles set = {.content = workspace.content};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        new_files_add(&set, paths[i],
                      new_files_template(&set, arena_format(&set.arena, "templates/new_mod/%s", paths[i])));
    /* Editors and compilers look for the textures beside the map. The copy has a new name, so that it does
     * not hide the bundled WAD. */
    new_files_add(&set, "maps/starter.wad", new_files_bundled(&set, "maps/showcase.wad"));
    new_files_add(&set, "textures/props/cheese.png", new_files_bundled(&set, "textures/props/sponge.png"));
    bool done = new_files_finish(&set, folder);
    if (done) {
        print_command("\nPlay it:  scuff play first", folder);
        print_command("Hear it:  scuff audition cheese", folder);
    }
    return workspace_close(&workspace, done);
}
