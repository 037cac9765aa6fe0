/* `make bench`: each row's subjects take turns, round after round, and the medians are compared.
 * Usage, from the repository's root: bench JSON_FILE ROUNDS MAP_FILE [ROW]... */
#include "bench/live.h"
#include "bench/mixer.h"
#include "bench/modes.h"
#include "bench/physics.h"
#include "bench/process.h"
#include "bench/results.h"
#include "bench/sources.h"
#include "engine/api/snapshot.h"
#include "engine/host/install.h"
#include "engine/host/map_file.h"
#include "engine/host/models.h"
#include "engine/host/options.h"
#include "engine/platform/os.h"
#include "engine/world/world.h"
#include "game/binding/surface_set.h"
#include "lib/core/diagnostic_log.h"
#include "lib/core/report.h"

#include <time.h>

enum { MIXER_TICKS = 600, MOST_SUBJECTS = 4 };

/* What a row gives besides the time and the state at the end. */
typedef enum Extra { NO_EXTRA, EXTRA_DRIFT, EXTRA_STRETCH, EXTRA_WORST_TICK } Extra;

typedef struct Bench {
    int rounds;
    Files *files;
    const Map *room, *map;
    char *scratch; /* This is a temporary folder. */
    Results results;
    Arena arena;
} Bench;

/* The ratios are of the first subject's time to each other's. */
static void compare(Bench *bench, const char *row, const Map *map, const Subject *subjects, int count,
                    Extra extra) {
    double times[MOST_SUBJECTS][MOST_ROUNDS] = {{0}}, ratios[MOST_SUBJECTS][MOST_ROUNDS] = {{0}};
    double worst[MOST_SUBJECTS][MOST_ROUNDS] = {{0}};
    PhysicsRun runs[MOST_SUBJECTS] = {0};
    for (int round = 0; round < bench->rounds; round++) {
        physics_run(subjects, count, map, runs);
        for (int i = 0; i < count; i++) {
            times[i][round] = runs[i].milliseconds;
            worst[i][round] = runs[i].worst_milliseconds / runs[i].milliseconds;
            ratios[i][round] = runs[0].milliseconds / runs[i].milliseconds;
        }
    }
    for (int i = 0; i < count; i++) {
        const char *name = subjects[i].name;
        if (!subjects[i].simulator->open) {
            results_add(&bench->results, row, name, "not installed", NAN);
            continue;
        }
        results_add(&bench->results, row, name, "ms a tick", median(times[i], bench->rounds));
        results_add(&bench->results, row, name, "jitter", runs[i].jitter);
        results_add(&bench->results, row, name, "mean depth", runs[i].mean_depth);
        results_add(&bench->results, row, name, "deepest", runs[i].deepest);
        results_add(&bench->results, row, name, "lost", runs[i].lost);
        if (extra == EXTRA_DRIFT)
            results_add(&bench->results, row, name, "drift", runs[i].drift);
        if (extra == EXTRA_STRETCH)
            results_add(&bench->results, row, name, "stretch", runs[i].stretch);
        if (extra == EXTRA_WORST_TICK) {
            results_add(&bench->results, row, name, "x mean in the worst tick",
                        median(worst[i], bench->rounds));
            results_add(&bench->results, row, name, "is that tick", runs[i].worst_tick);
        }
    }
    for (int i = 1; i < count; i++)
        if (subjects[i].simulator->open)
            results_add(&bench->results, row, "ratio", arena_format(&bench->arena, "x %s", subjects[i].name),
                        median(ratios[i], bench->rounds));
}

static void compare_with_peers(Bench *bench, const char *row, const Map *map, BenchScene scene, Extra extra) {
    const Subject subjects[] = {{scuff_simulator.name, &scuff_simulator, scene},
                                {jolt_simulator.name, &jolt_simulator, scene},
                                {box3d_simulator.name, &box3d_simulator, scene},
                                {bullet_simulator.name, &bullet_simulator, scene}};
    compare(bench, row, map, subjects, MOST_SUBJECTS, extra);
}

static void compare_with_scatter(Bench *bench, const char *row, const char *name, BenchScene scene) {
    const Subject subjects[] = {
        {name, &scuff_simulator, scene},
        {"1,000 awake", &scuff_simulator, scene_scatter(&bench->arena, bench->room, 1000)}};
    compare(bench, row, bench->room, subjects, 2, NO_EXTRA);
}

static void run_scatter(Bench *bench, const char *row) {
    compare_with_peers(bench, row, bench->room, scene_scatter(&bench->arena, bench->room, 1000), NO_EXTRA);
}

static void run_pile(Bench *bench, const char *row) {
    compare_with_peers(bench, row, bench->room,
                       scene_pile(&bench->arena, bench->room, 3 * TICKS_PER_SECOND, false), NO_EXTRA);
}

static void run_threads(Bench *bench, const char *row) {
    BenchScene pile = scene_pile(&bench->arena, bench->room, 3 * TICKS_PER_SECOND, false);
    Subject subjects[] = {{"two threads", &scuff_simulator, pile}, {"one thread", &scuff_simulator, pile}};
    subjects[0].scene.threads = 2;
    subjects[1].scene.threads = 1;
    compare(bench, row, bench->room, subjects, 2, NO_EXTRA);
}

static void run_avx2(Bench *bench, const char *row) {
    BenchScene pile = scene_pile(&bench->arena, bench->room, 3 * TICKS_PER_SECOND, false);
    Subject subjects[] = {{"AVX2", &scuff_simulator, pile}, {"portable", &scuff_simulator, pile}};
    subjects[1].scene.is_portable = true;
    compare(bench, row, bench->room, subjects, 2, NO_EXTRA);
}

static void run_settle(Bench *bench, const char *row) {
    compare_with_peers(bench, row, bench->room,
                       scene_pile(&bench->arena, bench->room, 20 * TICKS_PER_SECOND, true), NO_EXTRA);
}

static void run_map(Bench *bench, const char *row) {
    BenchScene scene = scene_on_map(&bench->arena, bench->map, 500);
    int brushes = 0;
    for (size_t i = 0; i < scene.prop_count; i++)
        brushes += scene.props[i].shape == BENCH_BRUSH;
    results_add(&bench->results, row, bench->map->name, "props", (double)scene.prop_count);
    results_add(&bench->results, row, bench->map->name, "of them brushes", brushes);
    results_add(&bench->results, row, bench->map->name, "triangles", (double)scene.triangle_count);
    compare_with_peers(bench, row, bench->map, scene, NO_EXTRA);
}

static void run_pyramid(Bench *bench, const char *row) {
    compare_with_peers(bench, row, bench->room, scene_pyramid(&bench->arena, bench->room, 20), EXTRA_DRIFT);
}

static void run_chains(Bench *bench, const char *row) {
    compare_with_peers(bench, row, bench->room, scene_chains(&bench->arena, bench->room, 20), EXTRA_STRETCH);
}

static void run_collapse(Bench *bench, const char *row) {
    compare_with_peers(bench, row, bench->room, scene_collapse(&bench->arena, bench->room), EXTRA_WORST_TICK);
}

static void run_heap(Bench *bench, const char *row) {
    const Subject subjects[] = {{"5,000", &scuff_simulator, scene_heap(&bench->arena, bench->room, 25, 20)},
                                {"500", &scuff_simulator, scene_heap(&bench->arena, bench->room, 10, 5)}};
    compare(bench, row, bench->room, subjects, 2, NO_EXTRA);
}

static void run_chairs(Bench *bench, const char *row) {
    ModelStore *store = models_open((ModelStoreDef){.content = files_content(bench->files)});
    const ModelImport *models = model_store_import(store);
    const Mesh *chair =
        models->mesh(models->context, models->load(models->context, &(ModelRequest){.path = BENCH_CHAIR}));
    if (!chair)
        exit(1);
    BenchScene scene = scene_chairs(&bench->arena, bench->room, chair);
    model_store_destroy(store);
    results_add(&bench->results, row, BENCH_CHAIR, "pieces", (double)scene.props->piece_count);
    compare_with_peers(bench, row, bench->room, scene, NO_EXTRA);
}

static void run_scale(Bench *bench, const char *row) {
    compare_with_scatter(bench, row, "4,000 awake", scene_scatter(&bench->arena, bench->room, 4000));
}

static void run_sleepers(Bench *bench, const char *row) {
    compare_with_scatter(bench, row, "10,000 asleep", scene_sleepers(&bench->arena, bench->room, 10000));
}

/* Triggers do not push, so the props of the two scenes move alike. The difference is little more than one
 * round's noise, so there are five times as many rounds. */
static void run_triggers(Bench *bench, const char *row) {
    BenchScene scatter = scene_scatter(&bench->arena, bench->room, 1000);
    scatter.has_player = true;
    Subject subjects[] = {{"200 triggers", &scuff_simulator, scatter},
                          {"no triggers", &scuff_simulator, scatter}};
    size_t touches = 0;
    subjects[0].scene.trigger_count = 200;
    subjects[0].scene.touches = &touches;
    int rounds = bench->rounds;
    bench->rounds = rounds * 5 < MOST_ROUNDS ? rounds * 5 : MOST_ROUNDS;
    compare(bench, row, bench->room, subjects, 2, NO_EXTRA);
    results_add(&bench->results, row, "outputs", "entries and exits a tick",
                (double)touches / bench->rounds / scatter.ticks);
    bench->rounds = rounds;
}

static void run_mixer(Bench *bench, const char *row) {
    double own[MOST_ROUNDS] = {0}, peer[MOST_ROUNDS] = {0};
    MixerRun own_run = {0}, peer_run = {0};
    bool has_own = true, has_peer = true;
    for (int round = 0; round < bench->rounds; round++) {
        has_own &= mixer_bench_scuff(files_content(bench->files), MIXER_TICKS, &own_run);
        has_peer &= mixer_bench_openal(files_content(bench->files), MIXER_TICKS, &peer_run);
        own[round] = 1000 * own_run.seconds / MIXER_TICKS;
        peer[round] = 1000 * peer_run.seconds / MIXER_TICKS;
    }
    results_add(&bench->results, row, "Scuff", has_own ? "ms a tick" : "no loops to play",
                has_own ? median(own, bench->rounds) : NAN);
    results_add(&bench->results, row, "Scuff", "RMS", own_run.rms);
    results_add(&bench->results, row, "OpenAL Soft", has_peer ? "ms a tick" : "not installed",
                has_peer ? median(peer, bench->rounds) : NAN);
    if (!has_own || !has_peer)
        return;
    results_add(&bench->results, row, "OpenAL Soft", "RMS", peer_run.rms);
    results_add(&bench->results, row, "ratio", "times as fast",
                median(peer, bench->rounds) / median(own, bench->rounds));
}

static void run_modes(Bench *bench, const char *row) {
    modes_bench(&bench->results, row, bench->rounds);
}

static void run_live(Bench *bench, const char *row) {
    live_bench(&bench->results, row, bench->rounds, files_content(bench->files));
}

static void run_source(Bench *bench, const char *row) {
    sources_bench_load(&bench->results, row, bench->rounds, bench->scratch);
}

static void run_save(Bench *bench, const char *row) {
    sources_bench_save(&bench->results, row, bench->rounds, bench->scratch);
}

static FILE *create_file(Bench *bench, const char *folder, const char *name) {
    FILE *file =
        os_make_folders(folder) ? fopen(arena_format(&bench->arena, "%s/%s", folder, name), "w") : NULL;
    if (!file) {
        perror(folder);
        exit(1);
    }
    return file;
}

static void close_file(const Bench *bench, FILE *file) {
    if (ferror(file) || fclose(file) != 0) {
        perror(bench->scratch);
        exit(1);
    }
}

/* Writes a script of that many bytes, with entries like Source's own. */
static Files *write_surface_script(Bench *bench, long bytes) {
    const char *game = arena_format(&bench->arena, "%s/%ld", bench->scratch, bytes);
    FILE *file = create_file(bench, arena_format(&bench->arena, "%s/scripts", game), "surfaceproperties.txt");
    for (int i = 0; ftell(file) < bytes && !ferror(file); i++)
        fprintf(
            file,
            "// Surface %d, which is heavier than its "
            "base\n\"surface_%d\"\n{\n\t\"base\"\t\t\"%s%.0d\"\n\t\"density\"\t\"%d\"\n"
            "\t\"friction\"\t\"0.%d\"\n\t\"elasticity\"\t\"0.%d\"\n\n\t\"stepleft\"\t\"Surface%d.StepLeft\"\n"
            "\t\"stepright\"\t\"Surface%d.StepRight\"\n\t\"impacthard\"\t\"Surface%d."
            "ImpactHard\"\n\t\"gamematerial\"\t\"W\"\n}\n\n",
            i, i, i / 2 ? "surface_" : "default", i / 2, 500 + i, 10 + i % 80, 10 + i % 70, i, i, i);
    close_file(bench, file);
    Files *files = files_create(diagnostic_printer(stderr));
    files_add_folder(files, game, false);
    return files;
}

static void run_parse(Bench *bench, const char *row) {
    static const char *const names[] = {"1 MB", "10 MB"};
    static const double megabytes[] = {1, 10};
    Files *files[] = {write_surface_script(bench, 1000000), write_surface_script(bench, 10000000)};
    double speeds[2][MOST_ROUNDS];
    for (int round = 0; round < bench->rounds; round++) {
        for (int i = 0; i < 2; i++) {
            clock_t start = clock();
            SurfaceSet *set = surface_set_load(files_content(files[i]), NULL, NULL, true);
            speeds[i][round] = megabytes[i] * CLOCKS_PER_SEC / (double)(clock() - start);
            surface_set_free(set);
        }
    }
    for (int i = 0; i < 2; i++) {
        results_add(&bench->results, row, names[i], "MB/s", median(speeds[i], bench->rounds));
        files_destroy(files[i]);
    }
    results_add(&bench->results, row, "ratio", "times as long",
                10 * median(speeds[0], bench->rounds) / median(speeds[1], bench->rounds));
}

static ProcessCost measure_sim(Bench *bench, const char *script, const char *seconds) {
    char *program = install_module_path("scuff");
    const char *const words[] = {program,     "sim",   bench->map->file,         "--game", BENCH_CONTENT,
                                 "--seconds", seconds, script ? "--exec" : NULL, script,   NULL};
    double times[MOST_ROUNDS], sizes[MOST_ROUNDS];
    for (int round = 0; round < bench->rounds; round++) {
        ProcessCost cost;
        if (!program || !process_measure(words, &cost)) {
            fputs("scuff sim failed\n", stderr);
            exit(1);
        }
        times[round] = cost.seconds;
        sizes[round] = cost.megabytes;
    }
    free(program);
    return (ProcessCost){median(times, bench->rounds), median(sizes, bench->rounds)};
}

static void run_start(Bench *bench, const char *row) {
    results_add(&bench->results, row, bench->map->name, "MB of map",
                (double)os_status(bench->map->file).size / 1e6);
    results_add(&bench->results, row, bench->map->name, "ms to start, tick once and end",
                1000 * measure_sim(bench, NULL, "0.017").seconds);
}

static void write_line(void *file, const char *line) {
    fputs(line, file);
}

static void run_memory(Bench *bench, const char *row) {
    BenchScene scene = scene_on_map(&bench->arena, bench->map, 1000);
    scene.may_sleep = true;
    FILE *script = create_file(bench, bench->scratch, "props.cfg");
    scene_write_commands(&scene, write_line, script);
    close_file(bench, script);
    results_add(&bench->results, row, bench->map->name, "props", (double)scene.prop_count);
    results_add(
        &bench->results, row, bench->map->name, "MB at the most",
        measure_sim(bench, arena_format(&bench->arena, "%s/props.cfg", bench->scratch), "5").megabytes);
}

/* The script's lines are "NAME RATE frames a second", and a peer's go on with "; Scuff is RATIO times as
 * fast". */
static void run_frames(Bench *bench, const char *row) {
    const char *game = getenv("QUAKE_GAME");
    if (!game || !*game) {
        results_add(&bench->results, row, "Scuff", "give QUAKE_GAME=FOLDER and QUAKE_MAP=NAME", NAN);
        return;
    }
    const char *path = arena_format(&bench->arena, "%s/frames.txt", bench->scratch);
    const char *command = arena_format(
        &bench->arena, "sh bench/frame-rate.sh \"$QUAKE_GAME\" \"$QUAKE_MAP\" %d 60 >\"$0\"", bench->rounds);
    ContentFile file;
    if (!process_measure((const char *const[]){"/bin/sh", "-c", command, path, NULL}, &(ProcessCost){0}) ||
        !files_read_path(path, diagnostic_printer(stderr), &file)) {
        results_add(&bench->results, row, "Scuff", "bench/frame-rate.sh failed; run it to see why", NAN);
        return;
    }
    for (Str rest = str_of((const char *)file.bytes), line, word;
         str_split(&rest, "\n", &line) && str_split(&line, " ", &word);) {
        const char *name = arena_string(&bench->arena, word);
        int numbers = 0;
        for (double value; str_split(&line, " ", &word);)
            if (str_to_double(word, &value))
                results_add(&bench->results, row, name,
                            numbers++ ? "times as fast in Scuff" : "frames a second", value);
        if (!numbers)
            results_add(&bench->results, row, name, "not installed", NAN);
    }
    files_release(&file);
}

/* A child's peak memory starts at its parent's, so that row runs while this program is still small. */
static const struct {
    const char *name;
    void (*run)(Bench *bench, const char *row);
} rows[] = {
    {"memory", run_memory},   {"start", run_start},   {"scatter", run_scatter},   {"pile", run_pile},
    {"threads", run_threads}, {"avx2", run_avx2},     {"settle", run_settle},     {"map", run_map},
    {"pyramid", run_pyramid}, {"chains", run_chains}, {"collapse", run_collapse}, {"heap", run_heap},
    {"chairs", run_chairs},   {"scale", run_scale},   {"sleepers", run_sleepers}, {"triggers", run_triggers},
    {"mixer", run_mixer},     {"modes", run_modes},   {"live", run_live},         {"parse", run_parse},
    {"source", run_source},   {"save", run_save},     {"frames", run_frames}};

static bool are_rows(char **names) {
    for (; *names; names++) {
        Suggestion nearest = suggestion_for(str_of(*names));
        for (size_t i = 0; i < COUNT_OF(rows); i++)
            suggestion_offer(&nearest, str_of(rows[i].name));
        if (nearest.distance > 0) {
            fprintf(stderr, "bench: there is no row '%s'%s\n", *names, suggestion_hint(&nearest));
            return false;
        }
    }
    return true;
}

static bool run_rows(Bench *bench, const char *json_path, char **wanted) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        bool is_wanted = !*wanted;
        for (char **name = wanted; *name; name++)
            is_wanted |= text_equal(*name, rows[i].name);
        if (is_wanted)
            rows[i].run(bench, rows[i].name);
    }
    FILE *json = fopen(json_path, "w");
    if (json)
        results_write_json(&bench->results, json);
    if (!json || fclose(json) != 0) {
        perror(json_path);
        return false;
    }
    printf("\n\nThe same, as JSON: %s\n", json_path);
    return true;
}

int main(int argc, char **argv) {
    double rounds = 0;
    if (argc < 4 || !str_to_double(str_of(argv[2]), &rounds) || rounds < 1 || rounds > MOST_ROUNDS) {
        fprintf(stderr, "usage: bench JSON_FILE ROUNDS MAP_FILE [ROW]...; ROUNDS is 1 to %d\n", MOST_ROUNDS);
        return STATUS_USAGE;
    }
    if (!are_rows(argv + 4))
        return STATUS_USAGE;
    Bench bench = {.rounds = (int)rounds,
                   .files = options_open_files(&(Options){.seed = 1}, diagnostic_printer(stderr)),
                   .scratch = os_make_temporary_folder()};
    World *room = bench.files ? map_file_load(bench.files, BENCH_ROOM, NAMED_BY_USER) : NULL;
    World *world = room ? map_file_load(bench.files, argv[3], NAMED_BY_USER) : NULL;
    bool done = world && bench.scratch;
    if (done) {
        bench.room = world_map(room);
        bench.map = world_map(world);
        done = run_rows(&bench, argv[1], argv + 4);
    }
    if (bench.scratch)
        os_remove_tree(bench.scratch);
    world_free(world);
    world_free(room);
    files_destroy(bench.files);
    ARRAY_FREE(bench.results);
    arena_free(&bench.arena);
    free(bench.scratch);
    return done ? STATUS_DONE : STATUS_FAILED;
}
