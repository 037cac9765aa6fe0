/* `scuff editor` writes a map editor's game configuration, from the templates in tools/editors. */
#include "engine/platform/os.h"
#include "lib/core/model_path.h"
#include "lib/core/report.h"
#include "tools/commands/entity_defs.h"
#include "tools/commands/new_files.h"
#include "tools/commands/output.h"
#include "tools/commands/tools.h"
#include "tools/commands/workspace.h"

static Str replace_all(Arena *arena, Str text, const char *mark, const char *with) {
    const char *done = "", *rest = text.text;
    for (const char *at; (at = strstr(rest, mark)); rest = at + strlen(mark))
        done = arena_format(arena, "%s%.*s%s", done, (int)(at - rest), rest, with);
    return str_of(arena_format(arena, "%s%s", done, rest));
}

/* Copies and frees `path`, and refuses one that would need escaping. TrenchBroom reads it as a string, fills
 * in its variables and splits it into words, and no escape survives all three steps. */
static const char *path_for_profile(NewFiles *set, char *path, const char *typed) {
    const char *copy = arena_string(&set->arena, str_of(path ? path : ""));
    if (!path || strpbrk(path, "\"\\\n\r") || strstr(path, "${")) {
        report_error(set->content->diagnostics, "bad-path", place_in(typed),
                     "a TrenchBroom profile needs a path that exists, with no \", \\, ${ or line end in it");
        set->is_incomplete = true;
    }
    free(path);
    return copy;
}

static void add_profiles(NewFiles *set, const Options *options) {
    static const char *const names[] = {"CompilationProfiles.cfg", "GameEngineProfiles.cfg"};
    const char *program = path_for_profile(set, os_program_path(), "scuff"), *games = "";
    for (size_t i = 0; i < options->games.count; i++) {
        const char *typed = options->games.items[i];
        games = arena_format(&set->arena, "%s--game \\\"%s\\\" ", games,
                             path_for_profile(set, os_real_path(typed), typed));
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Str text = new_files_template(set, arena_format(&set->arena, "editors/trenchbroom/%s", names[i]));
        text = replace_all(&set->arena, text, "@SCUFF@", program);
        new_files_add(set, names[i], replace_all(&set->arena, text, "@GAMES@", games));
    }
}

static void add_fgd(NewFiles *set, const Workspace *workspace, bool allow_native) {
    FILE *file = os_open_temporary();
    if (file && !entity_defs_write(file, DEFS_FGD, workspace, allow_native))
        set->is_incomplete = true;
    long size = file && !ferror(file) ? ftell(file) : -1;
    size_t length = size > 0 ? (size_t)size : 0;
    char *bytes = ARENA_NEW(&set->arena, char, length);
    if (size >= 0 && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, length, file) == length) {
        new_files_add(set, "Scuff.fgd", (Str){bytes, length});
    } else {
        report_error(set->content->diagnostics, "write-failed", place_in(NULL),
                     "cannot put the entity definitions together in a temporary file: %s", os_error());
        set->is_incomplete = true;
    }
    if (file)
        fclose(file);
}

/* TrenchBroom sees only the mod's folder, and the `assets` beside its configuration. */
static void add_bundled_model(void *user, const char *path) {
    NewFiles *set = user;
    if (is_model_path(path))
        new_files_add(set, arena_format(&set->arena, "assets/%s", path), new_files_bundled(set, path));
}

int tool_editor(const Options *options) {
    if (!text_equal(options->arguments.items[0], "trenchbroom"))
        return usage_error(
            "the one editor is `trenchbroom`; for others, use `scuff fgd` or `scuff fgd --format def`");
    Workspace workspace;
    if (!workspace_open(&workspace, options, NULL))
        return workspace_close(&workspace, false);
    NewFiles set = {.content = workspace.content};
    new_files_add(&set, "GameConfig.cfg", new_files_template(&set, "editors/trenchbroom/GameConfig.cfg"));
    new_files_add(&set, "Icon.png", new_files_template(&set, "editors/trenchbroom/Icon.png"));
    add_fgd(&set, &workspace, options->allow_native);
    add_profiles(&set, options);
    workspace.content->list(workspace.content->context, MODEL_LISTING, CONTENT_BUNDLED, add_bundled_model,
                            &set);
    bool done = new_files_finish(&set, options->arguments.items[1]);
    if (done)
        printf(
            "\nTrenchBroom looks for this folder within %s. In its preferences for Scuff, set\n"
            "the game path to your mod's folder. Only the profiles that compile need qbsp, vis and light.\n",
            OS_IS_WINDOWS ? "%APPDATA%\\TrenchBroom\\games" : "~/.TrenchBroom/games");
    return workspace_close(&workspace, done);
}
