#include "engine/host/session.h"

#include "engine/audio/audio.h"
#include "engine/base/report.h"
#include "engine/host/command_queue.h"
#include "engine/host/map_file.h"
#include "engine/host/modules.h"
#include "engine/host/name_table.h"
#include "engine/host/reporter.h"
#include "engine/world/world.h"

struct Session {
    SessionDef def;
    Reporter reporter;
    Files *files;
    Console *console;
    CommandQueue *queue;
    NameTable names;
    Audio *audio;

    Modules modules;
    GameImport game_import;
    ClientImport client_import;
    Game *game;
    Client *client;

    World *world;
    char *map_name; /* as it was asked for */
    MapNaming map_naming;
    uint64_t map_stamp;
    char *next_map; /* asked for by the game */

    Snapshot snapshot;
    ARRAY(Event) events;
    uint64_t ticks, map_start_tick;
    bool wants_quit;
};

static double seconds_of(uint64_t ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}

/* Draws each event's sample, then tells the hook and the client. */
static void deliver_events(Session *session, bool even_if_none) {
    if (!session->world)
        return;
    size_t count;
    const Event *taken = session->modules.game->take_events(session->game, &count);
    if (!count && !even_if_none)
        return;
    session->events.count = 0;
    for (size_t i = 0; i < count; i++) {
        Event event = taken[i];
        event.time += seconds_of(session->map_start_tick);
        if (event.sound != NO_SOUND && event.phase != PHASE_STOP)
            event.pick = audio_pick(session->audio, event.sound);
        ARRAY_PUSH(session->events, event);
        if (session->def.hooks.event)
            session->def.hooks.event(session->def.hooks.context, session, &event);
    }
    session->modules.client->receive(session->client, session_snapshot(session), session->events.items,
                                     count);
}

static bool after_command(void *context) {
    Session *session = context;
    deliver_events(session, false);
    reporter_flush(&session->reporter);
    return !session->wants_quit;
}

static void show_progress(const Session *session, const char *doing, float share) {
    if (session->def.hooks.progress)
        session->def.hooks.progress(session->def.hooks.context, doing, share);
}

static void start_world(Session *session, World *world) {
    const Map *map = world_map(world);
    uint64_t seed = session->def.options->seed;
    if (session->world) {
        session->modules.game->end_map(session->game);
        deliver_events(session, false);
    }
    World *old = session->world;
    session->world = world;
    session->map_start_tick = session->ticks;
    if (session->def.hooks.map_started)
        session->def.hooks.map_started(session->def.hooks.context, world);
    show_progress(session, "Reading scripts", 0.9F);
    audio_start_map(session->audio, seed);
    audio_stage_scripts(session->audio);
    audio_settle_scripts(session->audio, true);
    session->modules.client->start_map(session->client, map, seed);
    session->modules.game->start_map(session->game, map, seed);
    deliver_events(session, true);
    if (old)
        world_free(old);
}

static bool load_map(Session *session, const char *name, MapNaming naming) {
    reporter_begin_trial(&session->reporter);
    show_progress(session, "Reading the map", 0);
    uint64_t stamp = map_file_stamp(session->files, name, naming);
    World *world = map_file_load(session->files, name, naming);
    if (world) {
        char *kept_name = memory_copy_string(name);
        free(session->map_name);
        session->map_name = kept_name;
        session->map_naming = naming;
        session->map_stamp = stamp;
        start_world(session, world);
    }
    reporter_end_map_trial(&session->reporter, world);
    return world;
}

bool session_load_map(Session *session, const char *name) {
    return load_map(session, name, NAMED_BY_USER);
}

bool session_map_changed(Session *session) {
    return session->world &&
           map_file_stamp(session->files, session->map_name, session->map_naming) != session->map_stamp;
}

bool session_reload_map(Session *session) {
    if (!session->world)
        return false;
    View view = session_snapshot(session)->view;
    /* A broken file is tried once, not again until it changes. */
    session->map_stamp = map_file_stamp(session->files, session->map_name, session->map_naming);
    if (!load_map(session, session->map_name, session->map_naming))
        return false;
    session->modules.game->place_player(session->game, view.feet, view.angles);
    return true;
}

bool session_reload(Session *session) {
    if (!session->world)
        return false;
    reporter_begin_trial(&session->reporter);
    audio_stage_scripts(session->audio);
    session->modules.game->stage_scripts(session->game);
    session->modules.client->stage_scripts(session->client);
    bool keep = reporter_end_script_trial(&session->reporter);
    audio_settle_scripts(session->audio, keep);
    session->modules.game->settle_scripts(session->game, keep);
    session->modules.client->settle_scripts(session->client, keep);
    if (!keep)
        report_warning(session->def.diagnostics, "reload-refused", place_in(NULL),
                       "nothing was reloaded, because of that error; the scripts in use stay");
    after_command(session);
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

/* A window puts its own in the place of this one. */
static void run_screenshot(void *user, const CommandCall *call) {
    report_warning(reporter_sink(&((Session *)user)->reporter), "no-window", call->place,
                   "there is no window to take a screenshot of; run the script with `scuff play`");
}

static void change_map(void *host, const char *name) {
    Session *session = host;
    free(session->next_map);
    session->next_map = memory_copy_string(name);
}

static const char *sound_name(void *audio, SoundId sound) {
    return audio_sound_name(audio, sound);
}

static void start_services(Session *session) {
    static const CommandDef commands[] = {
        {"map", "NAME", "Starts a map; if it cannot be loaded, the running one stays", 1, 1, run_map},
        {"reload", "", "Reads all scripts and sounds again; a new error changes nothing", 0, 0, run_reload},
        {"screenshot", "FILE", "Saves the view as a PNG", 0, 1, run_screenshot},
        {"quit", "", "Ends the game", 0, 0, run_quit}};
    const Content *content = files_content(session->files);
    const SessionHooks *hooks = &session->def.hooks;
    session->console = console_create(content->diagnostics, (ConsoleOutput){hooks->context, hooks->print});
    const ConsoleImport *console = console_import(session->console);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        console->add_command(console->context, &commands[i], session);
    session->queue =
        command_queue_create(&(CommandQueueDef){session->console, content, session, after_command});
    session->audio = audio_create(content, console);

    NameImport names = name_table_import(&session->names);
    session->game_import = (GameImport){
        GAME_API_VERSION, *content, *console, names, audio_sound_import(session->audio), session, change_map};
    session->client_import = (ClientImport){.version = CLIENT_API_VERSION,
                                            .content = *content,
                                            .console = *console,
                                            .names = names,
                                            .voices = audio_voice_import(session->audio),
                                            .draw = session->def.draw,
                                            .sound_name = sound_name};
    session->game = session->modules.game->create(&session->game_import);
    session->client = session->modules.client->create(&session->client_import);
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
    if (session->client)
        session->modules.client->destroy(session->client);
    if (session->game)
        session->modules.game->destroy(session->game);
    if (session->audio)
        audio_destroy(session->audio);
    if (session->world)
        world_free(session->world);
    command_queue_destroy(session->queue);
    console_destroy(session->console);
    modules_unload(&session->modules);
    files_destroy(session->files);
    name_table_free(&session->names);
    reporter_free(&session->reporter);
    ARRAY_FREE(session->events);
    free(session->map_name);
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
    UserCommand command = session->modules.client->command(session->client);
    session->modules.game->tick(session->game, &command);
    session->ticks++;
    command_queue_tick(session->queue);
    deliver_events(session, true);
    audio_update(session->audio);
    if (session->next_map) {
        char *name = session->next_map;
        session->next_map = NULL;
        load_map(session, name, NAMED_BY_MAP);
        free(name);
    }
    reporter_flush(&session->reporter);
}

double session_time(const Session *session) {
    return seconds_of(session->ticks);
}

const Snapshot *session_snapshot(Session *session) {
    uint32_t wants = session->modules.client->wants(session->client);
    session->modules.game->describe(session->game, wants, &session->snapshot);
    return &session->snapshot;
}

Files *session_files(const Session *session) {
    return session->files;
}

Console *session_console(const Session *session) {
    return session->console;
}

Audio *session_audio(const Session *session) {
    return session->audio;
}

const NameImport *session_names(const Session *session) {
    return &session->game_import.names;
}

const Map *session_map(const Session *session) {
    return session->world ? world_map(session->world) : NULL;
}

const GameExport *session_game(const Session *session, Game **game) {
    if (game)
        *game = session->game;
    return session->modules.game;
}

const ClientExport *session_client(const Session *session, Client **client) {
    if (client)
        *client = session->client;
    return session->modules.client;
}
