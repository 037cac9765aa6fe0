#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): for popen and kill

#include "bench/sources.h"

#include "bench/town.h"
#include "engine/host/install.h"
#include "engine/host/session.h"
#include "engine/platform/os.h"
#include "engine/world/world.h"
#include "lib/core/diagnostic_log.h"

#include <signal.h>
#include <time.h>

enum { SIZES = 2, TICKS_IN_SCRIPT = 60 * TICKS_PER_SECOND };

static const struct {
    const char *name, *map;
    int rooms;
} sizes[SIZES] = {{"500 KB", "small.map", 40}, {"5 MB", "large.map", 400}};

static void give_up(const char *what) {
    perror(what);
    exit(1);
}

static const char *path_of(Arena *arena, const char *folder, int size) {
    return arena_format(arena, "%s/maps/%s", folder, sizes[size].map);
}

/* Returns how many brushes it has. */
static int save_town(const char *folder, int size) {
    Arena arena = {0};
    bool has_folder = os_make_folders(arena_format(&arena, "%s/maps", folder));
    FILE *file = has_folder ? fopen(path_of(&arena, folder, size), "w") : NULL;
    int brushes = file ? town_write(file, sizes[size].rooms) : 0;
    if (!file || ferror(file) || fclose(file) != 0)
        give_up(folder);
    arena_free(&arena);
    return brushes;
}

static double milliseconds_since(clock_t start) {
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static double time_loader(Session *session, int size) {
    clock_t start = clock();
    World *world = map_file_load(session_files(session), sizes[size].map, NAMED_BY_MAP);
    double milliseconds = milliseconds_since(start);
    world_free(world);
    return milliseconds;
}

static double time_reload(Session *session) {
    clock_t start = clock();
    if (!session_reload_map(session))
        exit(1);
    session_tick(session);
    return milliseconds_since(start);
}

static double median_ratio(double times[SIZES][MOST_ROUNDS], int rounds) {
    double ratios[MOST_ROUNDS];
    for (int round = 0; round < rounds; round++)
        ratios[round] = times[1][round] / times[0][round];
    return median(ratios, rounds);
}

void sources_bench_load(Results *results, const char *row, int rounds, const char *folder) {
    Options options = {.seed = 1};
    ARRAY_PUSH(options.games, folder);
    Session *sessions[SIZES];
    int brushes[SIZES];
    for (int i = 0; i < SIZES; i++) {
        brushes[i] = save_town(folder, i);
        sessions[i] =
            session_open(&(SessionDef){.options = &options, .diagnostics = diagnostic_printer(stderr)});
        if (!sessions[i] || !session_load_map(sessions[i], sizes[i].map))
            exit(1);
    }
    double loads[SIZES][MOST_ROUNDS], reloads[SIZES][MOST_ROUNDS];
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < SIZES; i++) {
            loads[i][round] = time_loader(sessions[i], i);
            reloads[i][round] = time_reload(sessions[i]);
        }
    }
    double load_ratio = median_ratio(loads, rounds), reload_ratio = median_ratio(reloads, rounds);
    for (int i = 0; i < SIZES; i++) {
        results_add(results, row, sizes[i].name, "KB",
                    (double)os_status(session_map(sessions[i])->file).size / 1e3);
        results_add(results, row, sizes[i].name, "brushes", brushes[i]);
        results_add(results, row, sizes[i].name, "ms to load", median(loads[i], rounds));
        results_add(results, row, sizes[i].name, "ms to reload and tick", median(reloads[i], rounds));
        session_close(sessions[i]);
    }
    results_add(results, row, "ratio", "times as long to load", load_ratio);
    results_add(results, row, "ratio", "to reload and tick", reload_ratio);
    ARRAY_FREE(options.games);
}

/* Returns false if the game ends first. */
static bool await_line(FILE *game, const char *start) {
    for (char line[1024]; fgets(line, sizeof line, game);)
        if (str_starts_with(str_of(line), start))
            return true;
    return false;
}

/* The game prints a line at each tick. It runs none between loading a map and drawing the first frame. */
static FILE *open_game(Arena *arena, const char *folder, int size) {
    FILE *script = fopen(arena_format(arena, "%s/ticks.cfg", folder), "w");
    for (int i = 0; script && i < TICKS_IN_SCRIPT; i++)
        fputs("sleep 0.016; echo tick\n", script);
    if (!script || fputs("quit\n", script) < 0 || fclose(script) != 0)
        give_up(folder);
    char *program = install_module_path("scuff");
    if (!program || setenv("SCUFF", program, 1) != 0 || setenv("GAME", folder, 1) != 0)
        give_up("scuff");
    free(program);
    const char *command = arena_format(
        arena,
        "XDG_CONFIG_HOME=\"$GAME\" SDL_AUDIODRIVER=dummy xvfb-run -a -s '-noreset -screen 0 1280x720x24' "
        "sh -c 'echo $$; exec \"$SCUFF\" play %s --game \"$GAME\" --exec \"$GAME/ticks.cfg\"' 2>/dev/null",
        sizes[size].map);
    return popen(command, "r"); // NOLINT(cert-env33-c): the command is this file's own
}

static bool time_saves(const char *folder, int size, int rounds, double *times) {
    Arena arena = {0};
    save_town(folder, size);
    FILE *game = open_game(&arena, folder, size);
    char line[32];
    long process = game && fgets(line, sizeof line, game) ? strtol(line, NULL, 10) : 0;
    bool is_running = process > 0;
    for (int round = 0; is_running && round < rounds; round++) {
        /* Each wait is a tick longer, so that the saves fall at different times between two polls. */
        for (int i = 0; i < TICKS_PER_SECOND / 2 + round; i++)
            await_line(game, "tick");
        save_town(folder, size);
        double start = os_seconds();
        is_running = await_line(game, "Reloaded the map") && await_line(game, "tick");
        times[round] = 1000 * (os_seconds() - start);
    }
    if (is_running)
        kill((pid_t)process, SIGTERM);
    if (game)
        pclose(game);
    arena_free(&arena);
    return is_running;
}

void sources_bench_save(Results *results, const char *row, int rounds, const char *folder) {
    for (int i = 0; i < SIZES; i++) {
        double times[MOST_ROUNDS];
        if (!time_saves(folder, i, rounds, times)) {
            results_add(results, row, sizes[i].name, "the game did not run; it needs xvfb-run", NAN);
            return;
        }
        results_add(results, row, sizes[i].name, "ms from the save to the first frame",
                    median(times, rounds));
        results_add(results, row, sizes[i].name, "at the worst", times[rounds - 1]);
    }
}
