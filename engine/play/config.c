#include "engine/play/config.h"

#include "engine/files/files.h"
#include "engine/platform/os.h"
#include "engine/play/config_text.h"
#include "lib/core/report.h"

static const char new_file_comment[] =
    "// Scuff runs this file when it starts. It takes any console command; `help` lists them.\n"
    "// Settings and keys that you change in the game are written here. Other lines are left alone.\n";

static void run_version(void *user, const CommandCall *call) {
    const Config *config = user;
    double version;
    if (!str_to_double(str_of(call->words[1]), &version) || version > CONFIG_VERSION)
        report_warning(
            config->diagnostics, "newer-config", call->place,
            "this config is of version %s, and this Scuff knows version %d; lines that it does not "
            "understand are kept",
            call->words[1], CONFIG_VERSION);
}

void config_init(Config *config, char *folder, Console *console, Binds *binds, DiagnosticSink diagnostics) {
    *config = (Config){.diagnostics = diagnostics, .binds = binds, .unsaved = ""};
    config->folder = folder;
    config->path = folder ? arena_format(&config->arena, "%s/config.cfg", folder) : NULL;
    ConsoleEntry entry;
    for (size_t i = 0; console_entry(console, i, &entry); i++)
        if (entry.cvar && entry.cvar->def.saved)
            ARRAY_PUSH(config->cvars, (SavedCvar){entry.cvar, entry.cvar->value});
    const ConsoleImport *import = console_import(console);
    import->add_command(
        import->context,
        &(CommandDef){"config_version", "NUMBER", "Says which format a config is in", 1, 1, run_version},
        config);
}

void config_free(Config *config) {
    free(config->folder);
    ARRAY_FREE(config->cvars);
    arena_free(&config->arena);
    arena_free(&config->unsaved_arena);
}

static void keep(Config *config, const char *command) {
    config->unsaved = config_text_set(&config->unsaved_arena, config->unsaved, command);
}

bool config_notice_changes(Config *config, bool by_player) {
    const char *before = config->unsaved;
    Arena *arena = &config->unsaved_arena;
    for (size_t i = 0; i < config->cvars.count; i++) {
        const Cvar *cvar = config->cvars.items[i].cvar;
        char value[64];
        if (by_player && cvar->value != config->cvars.items[i].seen)
            keep(config, arena_format(arena, "%s %s", cvar->def.name, cvar_text(cvar, value, sizeof value)));
        config->cvars.items[i].seen = cvar->value;
    }
    for (size_t i = 0; i < config->binds->keys.count; i++) {
        Bind *bind = &config->binds->keys.items[i];
        if (by_player && bind->changed)
            keep(config, bind_as_command(bind, arena));
        bind->changed = false;
    }
    return config->unsaved != before;
}

/* Returns NULL if the file exists but cannot be read, since writing would then lose it. */
static const char *read_text(const Config *config, Arena *arena) {
    if (os_status(config->path).kind == OS_MISSING)
        return new_file_comment;
    ContentFile file;
    if (!files_read_path(config->path, config->diagnostics, &file))
        return NULL;
    Text text = text_decode(arena, file.bytes, file.size, config->path);
    files_release(&file);
    return text.characters;
}

static bool write_changes(const Config *config, Arena *arena, const char *text) {
    const char *version = arena_format(arena, "config_version %d", CONFIG_VERSION);
    if (!config_text_mentions(text, version))
        text = arena_format(arena, "%s\n%s", version, text);
    for (Str rest = str_of(config->unsaved), line; str_split(&rest, "\n", &line);)
        text = config_text_set(arena, text, arena_string(arena, line));
    if (os_make_folders(config->folder) && os_replace_file(config->path, text, strlen(text)))
        return true;
    report_warning(config->diagnostics, "cannot-write", place_in(config->path),
                   "cannot save your settings: %s", os_error());
    return false;
}

void config_save(Config *config) {
    if (!*config->unsaved || !config->path)
        return;
    Arena arena = {0};
    const char *text = read_text(config, &arena);
    if (text && write_changes(config, &arena, text)) {
        config->unsaved = "";
        arena_free(&config->unsaved_arena);
    }
    arena_free(&arena);
}
