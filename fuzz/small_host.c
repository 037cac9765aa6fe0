#include "fuzz/small_host.h"

#include "engine/api/client.h"
#include "engine/api/game.h"
#include "engine/host/command_queue.h"
#include "engine/host/name_table.h"

enum { MOST_RELOADS = 2 };

typedef struct Host {
    const GameExport *game_table;
    const ClientExport *client_table;
    Game *game;
    Client *client;
    Audio *audio;
    Snapshot snapshot;
    int reloads;
} Host;

void mix_and_check(Audio *audio) {
    float frames[2 * FRAMES_PER_TICK];
    audio_update(audio);
    audio_mix(audio, frames, FRAMES_PER_TICK);
    for (size_t i = 0; i < COUNT_OF(frames); i += 15)
        PROMISE(fabsf(frames[i]) <= 1);
}

void decode_miptex(const Content *content, const Miptex *miptex) {
    Palette palette = palette_load(content);
    Image image = miptex_decode(miptex, &palette, content->diagnostics);
    if (!image.pixels)
        return;
    image_fill_holes(&image);
    Image half = image_halved(&image);
    PROMISE(is_finite_vector(image_mean_colour(&half)));
    image_free(&half);
    image_free(&image);
}

static void check_snapshot(const Snapshot *snapshot) {
    const View *view = &snapshot->view;
    PROMISE(is_finite_vector(view->eye) && is_finite_vector(view->angles) &&
            is_finite_vector(view->velocity));
    for (size_t i = 0; i < snapshot->visual_count; i++) {
        const Visual *visual = &snapshot->visuals[i];
        PROMISE(is_finite_vector(visual->origin) && isfinite(visual->rotation.w));
        PROMISE(visual->surface == NO_SURFACE || visual->surface < snapshot->surface_count);
    }
}

static void deliver_events(Host *host, uint32_t wants) {
    size_t count;
    const Event *taken = host->game_table->take_events(host->game, &count);
    Event *events = NEW_ARRAY(Event, count);
    for (size_t i = 0; i < count; i++) {
        Event *event = &events[i];
        *event = taken[i];
        PROMISE(is_finite_vector(event->origin) && isfinite(event->voice.gain) && isfinite(event->speed));
        PROMISE(is_finite_vector(event->velocity) && is_finite_vector(event->angles) &&
                isfinite(event->mass));
        if (event->sound != NO_SOUND && event->phase != PHASE_STOP)
            event->pick = audio_pick(host->audio, event->sound);
    }
    host->game_table->describe(host->game, wants, &host->snapshot);
    check_snapshot(&host->snapshot);
    host->client_table->receive(host->client, &host->snapshot, events, count);
    free(events);
}

static bool after_command(void *host) {
    deliver_events(host, 0);
    return true;
}

static void run_reload(void *user, const CommandCall *call) {
    Host *host = user;
    bool keep = call->count == 1;
    if (++host->reloads > MOST_RELOADS)
        return;
    audio_stage_scripts(host->audio);
    host->game_table->stage_scripts(host->game);
    host->client_table->stage_scripts(host->client);
    audio_settle_scripts(host->audio, keep);
    host->game_table->settle_scripts(host->game, keep);
    host->client_table->settle_scripts(host->client, keep);
}

static void run_nothing(void *user, const CommandCall *call) {
    (void)user, (void)call;
}

static void stay_on_map(void *host, const char *name) {
    (void)host;
    PROMISE(name);
}

static const char *sound_name(void *audio, SoundId sound) {
    return audio_sound_name(audio, sound);
}

static void run_map(Host *host, const Map *map, CommandQueue *queue, int most_ticks) {
    audio_stage_scripts(host->audio);
    audio_settle_scripts(host->audio, true);
    host->client_table->start_map(host->client, map, 1);
    host->game_table->start_map(host->game, map, 1);
    deliver_events(host, 0);
    for (int tick = 0; tick < most_ticks && (command_queue_run(queue) || tick < 2); tick++) {
        UserCommand command = host->client_table->command(host->client);
        host->game_table->tick(host->game, &command);
        command_queue_tick(queue);
        deliver_events(host, tick % 4 ? 0 : WANT_VISUALS | WANT_CONTACTS | WANT_INSPECTION);
        audio_update(host->audio);
    }
    mix_and_check(host->audio);
    host->game_table->end_map(host->game);
    deliver_events(host, 0);
}

void small_host_play(const Content *content, const Map *map, Str script, int most_ticks) {
    static const CommandDef commands[] = {{"reload", "[REFUSED]", "", 0, 1, run_reload},
                                          {"exec", "FILE", "", 1, 1, run_nothing}};
    Host host = {.game_table = scuff_game_module(GAME_API_VERSION),
                 .client_table = scuff_client_module(CLIENT_API_VERSION)};
    Console *console = console_create(content->diagnostics, (ConsoleOutput){0});
    const ConsoleImport *import = console_import(console);
    CommandQueue *queue = command_queue_create(&(CommandQueueDef){console, content, &host, after_command});
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        import->add_command(import->context, &commands[i], &host);
    host.audio = audio_create(content, import);

    NameTable table = {0};
    NameImport names = name_table_import(&table);
    GameImport game_import = {.version = GAME_API_VERSION,
                              .content = *content,
                              .console = *import,
                              .names = names,
                              .sounds = audio_sound_import(host.audio),
                              .change_map = stay_on_map};
    ClientImport client_import = {
        CLIENT_API_VERSION, *content, *import, names, audio_voice_import(host.audio), NULL, sound_name};
    host.game = host.game_table->create(&game_import);
    host.client = host.client_table->create(&client_import);
    command_queue_add(queue, script.text, script.length, "script", 1);
    run_map(&host, map, queue, most_ticks);

    host.client_table->destroy(host.client);
    host.game_table->destroy(host.game);
    audio_destroy(host.audio);
    command_queue_destroy(queue);
    console_destroy(console);
    name_table_free(&table);
}
