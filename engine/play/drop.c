#include "engine/play/drop.h"

#include "engine/host/install.h"
#include "engine/host/map_file.h"
#include "engine/platform/os.h"
#include "engine/world/world.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/map_path.h"
#include "lib/core/report.h"

/* A map may lie this many folders below maps/. */
enum { MAP_DEPTH_LIMIT = 2 };

/* The mods of Quake, Half-Life and Quake 3 lie beside these, and use their textures and sounds. */
static const char *const base_games[] = {"id1", "valve", "baseq3"};

typedef enum Sign { SIGN_CONTENT = 1, SIGN_ARCHIVE = 2, SIGN_MAP = 4 } Sign;

/* This is what lies directly in a folder. Its names are the arena's. */
typedef struct Survey {
    Arena *arena;
    const char *folder;
    unsigned signs;
    const char *base_game, *map;
} Survey;

static bool is_any(Str name, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (str_matches(name, str_of(patterns[i])))
            return true;
    return false;
}

static bool is_map(Str name) {
    return str_ends_with(name, MAP_BUILT) || str_ends_with(name, MAP_SOURCE);
}

static bool is_archive(Str name) {
    return str_ends_with(name, ".pak") || str_ends_with(name, ".pk3") || str_ends_with(name, ".pk3dir");
}

static bool holds_maps(Str folder) {
    return str_is(str_file_name(folder), "maps") || str_is(str_file_name(folder), "mapsrc");
}

/* Quake's games begin at `start`. Otherwise the first by name is taken, which is a build before its source.
 */
static bool comes_first(const char *name, const char *best) {
    if (!best)
        return true;
    bool is_start = str_is(str_without_extension(str_file_name(str_of(name))), "start");
    bool has_start = str_is(str_without_extension(str_file_name(str_of(best))), "start");
    return is_start != has_start ? is_start : str_compare(str_of(name), str_of(best)) < 0;
}

static void note_entry(void *user, const char *text) {
    static const char *const content[] = {"maps",   "mapsrc",   "scripts", "sound",
                                          "models", "textures", "*.wad"};
    Survey *survey = user;
    Str name = str_of(text);
    if (text[0] == '.')
        return;
    survey->signs |= (is_any(name, content, COUNT_OF(content)) ? SIGN_CONTENT : 0) |
                     (is_archive(name) ? SIGN_ARCHIVE : 0) | (is_map(name) ? SIGN_MAP : 0);
    const char **kept = is_any(name, base_games, COUNT_OF(base_games)) ? &survey->base_game
                        : is_map(name)                                 ? &survey->map
                                                                       : NULL;
    const char *path = kept ? arena_format(survey->arena, "%s/%s", survey->folder, text) : NULL;
    if (path && os_status(path).kind == (kept == &survey->map ? OS_FILE : OS_FOLDER) &&
        comes_first(path, *kept))
        *kept = path;
}

static Survey survey_of(Arena *arena, const char *folder) {
    Survey survey = {arena, folder, 0, NULL, NULL};
    os_list_folder(folder, note_entry, &survey);
    return survey;
}

/* Above the root, it returns "". */
static const char *folder_of(Arena *arena, const char *path) {
    size_t length = strlen(path) - str_file_name(str_of(path)).length;
    return arena_string(arena, (Str){path, length > 1 ? length - 1 : length * (path[length] != 0)});
}

static bool is_same_folder(const char *real, const char *other) {
    char *other_real = other ? os_real_path(other) : NULL;
    bool is_same = other_real && strcmp(real, other_real) == 0;
    free(other_real);
    return is_same;
}

static void add_game_folder(Drop *drop, const char *folder) {
    char *bundled = install_content_folder();
    bool is_bundled = is_same_folder(folder, bundled);
    free(bundled);
    if (is_bundled)
        return;
    const char *base = survey_of(&drop->arena, folder_of(&drop->arena, folder)).base_game;
    if (is_any(str_file_name(str_of(folder)), base_games, COUNT_OF(base_games)))
        base = NULL;
    if (base)
        ARRAY_PUSH(drop->options.games, base);
    ARRAY_PUSH(drop->options.games, folder);
    drop->note = arena_format(&drop->arena, "the game folder is %s%s%s", folder, base ? ", over " : "",
                              base ? base : "");
}

/* A map that is in no maps/ takes its own folder only if that has more to give than archives, which in a
 * folder of downloads belong to other maps. */
static void take_map(Drop *drop, const char *map) {
    Arena *arena = &drop->arena;
    ARRAY_PUSH(drop->options.arguments, map);
    const char *own = folder_of(arena, map), *folder = own;
    for (int depth = 0; depth < MAP_DEPTH_LIMIT && !holds_maps(str_of(folder)); depth++)
        folder = folder_of(arena, folder);
    if (holds_maps(str_of(folder)))
        add_game_folder(drop, folder_of(arena, folder));
    else if (survey_of(arena, own).signs & SIGN_CONTENT)
        add_game_folder(drop, own);
}

static void note_map(void *user, const char *name) {
    Survey *survey = user;
    /* Quake and its mods keep the models of pickups as maps/b_*.bsp. */
    if (!str_starts_with(str_of(name), "b_") && comes_first(name, survey->map))
        survey->map = arena_string(survey->arena, str_of(name));
}

/* Returns a map of the folder's own, loose or in an archive, or NULL. */
static const char *first_map(Arena *arena, const char *folder) {
    Files *files = files_create((DiagnosticSink){0});
    Survey survey = {.arena = arena};
    if (files_add_folder(files, folder, false))
        map_path_list(files_content(files), note_map, &survey);
    /* By its bare name, a source would lose to a build of that name in a lower folder. */
    const char *path = survey.map ? map_path_find(arena, files_content(files), survey.map) : NULL;
    char *source = path && str_ends_with(str_of(path), MAP_SOURCE) ? files_loose_path(files, path) : NULL;
    const char *map = source ? arena_string(arena, str_of(source)) : survey.map;
    free(source);
    files_destroy(files);
    return map;
}

static bool take_folder(Drop *drop, const char *folder) {
    Arena *arena = &drop->arena;
    Survey survey = survey_of(arena, folder);
    if (holds_maps(str_of(folder)))
        folder = folder_of(arena, folder);
    else if (survey.base_game)
        folder = survey.base_game;
    else if (!survey.signs)
        return false;
    add_game_folder(drop, folder);
    const char *map = first_map(arena, folder);
    if (map || survey.map)
        ARRAY_PUSH(drop->options.arguments, map ? map : survey.map);
    else if (drop->note)
        drop->note = arena_format(arena, "%s; it has no maps, so this is the showcase", drop->note);
    return true;
}

static const char *take(Drop *drop, const char *path) {
    OsKind kind = os_status(path).kind;
    char *found = kind == OS_FILE || kind == OS_FOLDER ? os_real_path(path) : NULL;
    if (!found)
        return kind == OS_MISSING ? "there is no such file or folder" : "this is no file or folder";
    const char *real = arena_string(&drop->arena, str_of(found));
    free(found);
    if (kind == OS_FOLDER)
        return take_folder(drop, real) ? NULL
                                       : "this is no game folder: it has no maps, scripts, sound, models or "
                                         "textures, and no .pak or .pk3";
    if (is_map(str_of(real))) {
        take_map(drop, real);
        return NULL;
    }
    if (is_archive(str_of(real)))
        return "an archive is played as a part of its game folder; drop the folder that holds it";
    if (str_ends_with(str_of(real), ".zip"))
        return "unpack this, and drop the folder or a map in it";
    return "this is not a map; drop a .bsp, a .map or a game folder";
}

Drop *drop_open(const char *path, DiagnosticSink diagnostics) {
    Drop *drop = NEW(Drop);
    drop->options = (Options){.seconds = -1, .seed = 1};
    const char *fault = take(drop, path);
    if (!fault)
        return drop;
    report_error(diagnostics, "cannot-play", place_in(path), "%s", fault);
    drop_close(drop);
    return NULL;
}

void drop_close(Drop *drop) {
    if (!drop)
        return;
    ARRAY_FREE(drop->options.games);
    ARRAY_FREE(drop->options.arguments);
    arena_free(&drop->arena);
    free(drop);
}

bool drop_is_within(const Drop *drop, const Options *options) {
    size_t found = 0;
    for (size_t i = 0; i < options->games.count && found < drop->options.games.count; i++)
        found += is_same_folder(drop->options.games.items[found], options->games.items[i]);
    return found == drop->options.games.count;
}

/* What is only a warning is left for the load that follows. */
bool drop_map_loads(const Drop *drop, DiagnosticSink diagnostics) {
    if (!drop->options.arguments.count)
        return true;
    DiagnosticLog log = {0};
    Files *files = options_open_files(&drop->options, diagnostic_log_sink(&log));
    World *world = files ? map_file_load(files, drop->options.arguments.items[0], NAMED_BY_USER) : NULL;
    bool loads = world;
    if (world)
        world_free(world);
    else
        diagnostic_log_show(&log, diagnostics);
    files_destroy(files);
    diagnostic_log_free(&log);
    return loads;
}
