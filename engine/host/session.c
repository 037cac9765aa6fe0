#include "engine/host/session.h"

#include "engine/host/command_queue.h"
#include "engine/host/models.h"
#include "engine/host/module_host.h"
#include "engine/host/modules.h"
#include "engine/host/reporter.h"
#include "engine/host/rule_saving.h"
#include "engine/platform/os.h"
#include "engine/world/world.h"
#include "lib/core/report.h"

struct Session {
    SessionDef def;
    Reporter reporter;
    Files *files;
    RuleFiles rule_files;
    Console *console;
    CommandQueue *queue;
    Modules modules;
    ModelStore *models;
    ModuleHost *host;

    World *world;
    MapWatch map_watch;
    char *next_map; /* The game has asked for this map. */
    bool is_starting_map, wants_quit;
};

static void pass_on_event(void *context, const Event *event) {
    const Session *session = context;
    if (session->def.hooks.event)
        session->def.hooks.event(session->def.hooks.context, session, event);
}

/* The game's wish ends with the staging, whether or not the scripts are then kept. */
static void reload_if_wanted(Session *session) {
    const GameModule *game = &session->modules.game;
    if (session->world && game->exports.wants_reload && game->exports.wants_reload(game->game))
        session_reload(session);
}

static void deliver(Session *session) {
    module_host_deliver_events(session->host);
    reporter_flush(&session->reporter);
}

static bool after_command(void *context) {
    Session *session = context;
    reload_if_wanted(session);
    deliver(session);
    return !session->wants_quit && !os_interrupted();
}

static void show_progress(const Session *session, const char *doing, float share) {
    if (session->def.hooks.progress)
        session->def.hooks.progress(session->def.hooks.context, doing, share);
}

static void show_import(void *context, const char *path) {
    const Session *session = context;
    char doing[128];
    snprintf(doing, sizeof doing, "Importing %.*s", STR_ARGS(str_file_name(str_of(path))));
    if (session->is_starting_map)
        show_progress(session, doing, 0.95F);
}

static void start_world(Session *session, World *world) {
    module_host_end_map(session->host);
    World *old = session->world;
    session->world = world;
    if (session->def.hooks.map_started)
        session->def.hooks.map_started(session->def.hooks.context, world);
    show_progress(session, "Reading scripts", 0.9F);
    session->is_starting_map = true;
    module_host_start_map(session->host, world_map(world), session->def.options->seed);
    session->is_starting_map = false;
    if (old)
        world_free(old);
}

static bool load_file(Session *session, MapFile map) {
    reporter_begin_trial(&session->reporter);
    show_progress(session, "Reading the map", 0);
    World *world = map_watch_load(&session->map_watch, session->files, map);
    if (world)
        start_world(session, world);
    reporter_end_map_trial(&session->reporter, world);
    return world;
}

static bool load_map(Session *session, const char *name, MapNaming naming) {
    Arena arena = {0};
    MapFile map;
    /* As a trial, a missing map is reported each time that it is asked for. */
    reporter_begin_trial(&session->reporter);
    bool is_found = map_file_find(&arena, session->files, name, naming, &map);
    reporter_end_map_trial(&session->reporter, false);
    bool is_loaded = is_found && load_file(session, map);
    const char *note = is_loaded ? map_file_note(&arena, session->files, map) : NULL;
    if (note)
        diagnostic_print_note(note);
    if (note && session->def.hooks.note)
        session->def.hooks.note(session->def.hooks.context, note);
    arena_free(&arena);
    return is_loaded;
}

bool session_load_map(Session *session, const char *name) {
    return load_map(session, name, NAMED_BY_USER);
}

MapChange session_map_change(Session *session) {
    return map_watch_change(&session->map_watch, session->files);
}

uint64_t session_map_stamp(Session *session) {
    return map_watch_stamp(&session->map_watch, session->files);
}

bool session_reload_map(Session *session) {
    if (!session->world)
        return false;
    View view = session_snapshot(session)->view;
    Arena arena = {0};
    /* A broken file is tried once, not again until it changes. */
    bool is_loaded = load_file(session, map_watch_take_change(&session->map_watch, &arena, session->files));
    arena_free(&arena);
    if (is_loaded)
        session->modules.game.exports.place_player(session->modules.game.game, view.feet, view.angles);
    return is_loaded;
}

bool session_reload(Session *session) {
    if (!session->world)
        return false;
    reporter_begin_trial(&session->reporter);
    module_host_stage_scripts(session->host);
    bool keep = reporter_end_script_trial(&session->reporter);
    module_host_settle_scripts(session->host, keep);
    if (!keep)
        report_warning(session->def.diagnostics, "reload-refused", place_in(NULL),
                       "nothing was reloaded, because of that error; the scripts in use stay");
    deliver(session);
    if (session->def.hooks.reloaded)
        session->def.hooks.reloaded(session->def.hooks.context, keep);
    return keep;
}

static void run_map(void *user, const CommandCall *call) {
    session_load_map(user, call->words[1]);
}

static void run_reload(void *user, const CommandCall *call) {
    (void)call;
    session_reload(user);
}

static void run_quit(void *user, const CommandCall *call) {
    (void)call;
    ((Session *)user)->wants_quit = true;
}

/* A window puts its own command in the place of this one. */
static void run_screenshot(void *user, const CommandCall *call) {
    report_warning(reporter_sink(&((Session *)user)->reporter), "no-window", call->place,
                   "there is no window to take a screenshot of; run the script with `scuff play`");
}

static void change_map(void *host, const char *name) {
    Session *session = host;
    free(session->next_map);
    session->next_map = memory_copy_string(name);
}

static void start_services(Session *session) {
    static const CommandDef commands[] = {
        {"map", "NAME", "Starts a map; if it cannot be loaded, the running one stays", 1, 1, run_map},
        {"reload", "", "Reads all scripts and sounds again; a new error changes nothing", 0, 0, run_reload},
        {"paint_undo", "", "Takes back the last `paint`", 0, 0, rule_saving_undo},
        {"screenshot", "FILE", "Saves the view as a PNG", 0, 1, run_screenshot},
        {"quit", "", "Ends the game", 0, 0, run_quit}};
    const Content *content = files_content(session->files);
    const SessionHooks *hooks = &session->def.hooks;
    session->rule_files.files = session->files;
    session->console = console_create(content->diagnostics, (ConsoleOutput){hooks->context, hooks->print});
    const ConsoleImport *console = console_import(session->console);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], session);
    session->queue =
        command_queue_create(&(CommandQueueDef){session->console, content, session, after_command});
    session->models =
        models_open((ModelStoreDef){.content = content, .context = session, .importing = show_import});
    session->host = module_host_create(&(ModuleHostDef){.game = &session->modules.game,
                                                        .client = &session->modules.client,
                                                        .content = content,
                                                        .console = console,
                                                        .draw = session->def.draw,
                                                        .models = session->models,
                                                        .context = session,
                                                        .event = pass_on_event,
                                                        .change_map = change_map,
                                                        .check_rules = rule_saving_check,
                                                        .save_rules = rule_saving_save});
}

Session *session_open(const SessionDef *def) {
    Session *session = NEW(Session);
    session->def = *def;
    session->reporter = (Reporter){.shown = def->diagnostics, .all = def->all_diagnostics};
    session->files = options_open_files(def->options, reporter_sink(&session->reporter));
    if (!session->files || !modules_load(&session->modules, session->files, def->options->allow_native)) {
        session_close(session);
        return NULL;
    }
    start_services(session);
    reporter_flush(&session->reporter);
    return session;
}

void session_close(Session *session) {
    if (!session)
        return;
    reporter_flush(&session->reporter);
    module_host_destroy(session->host);
    model_store_destroy(session->models);
    if (session->world)
        world_free(session->world);
    command_queue_destroy(session->queue);
    console_destroy(session->console);
    modules_unload(&session->modules);
    rule_files_free(&session->rule_files);
    files_destroy(session->files);
    reporter_free(&session->reporter);
    map_watch_free(&session->map_watch);
    free(session->next_map);
    free(session);
}

void session_command(Session *session, const char *text) {
    command_queue_run_now(session->queue, text);
    reporter_flush(&session->reporter);
}

void session_queue(Session *session, const void *bytes, size_t size, const char *file, int line) {
    command_queue_add(session->queue, bytes, size, file, line);
}

bool session_queue_file(Session *session, const char *path) {
    bool queued = command_queue_add_file(session->queue, path);
    reporter_flush(&session->reporter);
    return queued;
}

bool session_run_queue(Session *session) {
    return !session->wants_quit && command_queue_run(session->queue);
}

bool session_wants_quit(const Session *session) {
    return session->wants_quit;
}

void session_tick(Session *session) {
    reload_if_wanted(session);
    module_host_tick(session->host);
    command_queue_tick(session->queue);
    if (session->next_map) {
        char *name = session->next_map;
        session->next_map = NULL;
        load_map(session, name, NAMED_BY_MAP);
        free(name);
    }
    reporter_flush(&session->reporter);
}

double session_time(const Session *session) {
    return (double)session->host->ticks / TICKS_PER_SECOND;
}

const Snapshot *session_snapshot(Session *session) {
    return module_host_snapshot(session->host);
}

Files *session_files(const Session *session) {
    return session->files;
}

RuleFiles *session_rule_files(Session *session) {
    return &session->rule_files;
}

Console *session_console(const Session *session) {
    return session->console;
}

ModelStore *session_models(const Session *session) {
    return session->models;
}

Audio *session_audio(const Session *session) {
    return session->host->audio;
}

const NameImport *session_names(const Session *session) {
    return &session->host->names;
}

const World *session_world(const Session *session) {
    return session->world;
}

const Map *session_map(const Session *session) {
    return session->world ? world_map(session->world) : NULL;
}

GameModule *session_game(const Session *session) {
    return session->host->def.game;
}

ClientModule *session_client(const Session *session) {
    return session->host->def.client;
}
