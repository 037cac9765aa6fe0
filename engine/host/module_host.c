#include "engine/host/module_host.h"

#include "engine/audio/audio.h"

static const char *sound_name(void *audio, SoundId sound) {
    return audio_sound_name(audio, sound);
}

static void run_tasks(void *threads, void (*task)(void *user, int index), void *user, int count) {
    worker_run(threads, task, user, count);
}

ModuleHost *module_host_create(const ModuleHostDef *def) {
    ModuleHost *host = NEW(ModuleHost);
    host->def = *def;
    host->audio = audio_create(def->content, def->console);
    host->names = name_table_import(&host->name_table);
    host->sounds = audio_sound_import(host->audio);
    host->voices = audio_voice_import(host->audio);
    host->worker = worker_create();
    game_module_create(def->game, &(GameImport){.version = GAME_API_VERSION,
                                                .content = def->content,
                                                .console = def->console,
                                                .names = &host->names,
                                                .sounds = &host->sounds,
                                                .host = def->context,
                                                .change_map = def->change_map,
                                                .run_tasks = run_tasks,
                                                .threads = host->worker,
                                                .check_rules = def->check_rules,
                                                .save_rules = def->save_rules,
                                                .models = model_store_import(def->models)});
    client_module_create(def->client, &(ClientImport){.version = CLIENT_API_VERSION,
                                                      .content = def->content,
                                                      .console = def->console,
                                                      .names = &host->names,
                                                      .voices = &host->voices,
                                                      .draw = def->draw,
                                                      .sound_name = sound_name,
                                                      .models = model_store_import(def->models)});
    return host;
}

void module_host_destroy(ModuleHost *host) {
    if (!host)
        return;
    client_module_destroy(host->def.client);
    game_module_destroy(host->def.game);
    worker_destroy(host->worker);
    audio_destroy(host->audio);
    name_table_free(&host->name_table);
    ARRAY_FREE(host->events);
    free(host);
}

const Snapshot *module_host_snapshot(ModuleHost *host) {
    game_module_describe(host->def.game, host->def.client->exports.wants(host->def.client->client),
                         &host->snapshot);
    return &host->snapshot;
}

/* Draws each event's sample, then tells the client, and last the owner, who may ask how it was played. */
static void deliver_events(ModuleHost *host, bool even_if_none) {
    size_t count;
    const Event *taken = game_module_take_events(host->def.game, &count);
    if (!count && !even_if_none)
        return;
    host->events.count = 0;
    for (size_t i = 0; i < count; i++) {
        Event event = taken[i];
        event.time += (double)host->map_start_tick / TICKS_PER_SECOND;
        if (event.sound != NO_SOUND && event.phase != PHASE_STOP)
            event.pick = audio_pick(host->audio, event.sound);
        ARRAY_PUSH(host->events, event);
    }
    client_module_receive(host->def.client, module_host_snapshot(host), host->events.items, count);
    for (size_t i = 0; i < count; i++)
        host->def.event(host->def.context, &host->events.items[i]);
}

void module_host_deliver_events(ModuleHost *host) {
    if (host->map)
        deliver_events(host, false);
}

void module_host_end_map(ModuleHost *host) {
    if (!host->map)
        return;
    host->def.game->exports.end_map(host->def.game->game);
    deliver_events(host, false);
}

void module_host_start_map(ModuleHost *host, const Map *map, uint64_t seed) {
    host->map = map;
    host->map_start_tick = host->ticks;
    model_store_begin_map(host->def.models);
    audio_start_map(host->audio, seed);
    audio_stage_scripts(host->audio);
    audio_settle_scripts(host->audio, true);
    client_module_start_map(host->def.client, map, seed);
    game_module_start_map(host->def.game, map, seed);
    model_store_drop_unused(host->def.models);
    deliver_events(host, true);
}

void module_host_stage_scripts(ModuleHost *host) {
    model_store_begin_reload(host->def.models);
    audio_stage_scripts(host->audio);
    host->def.game->exports.stage_scripts(host->def.game->game);
    host->def.client->exports.stage_scripts(host->def.client->client);
}

void module_host_settle_scripts(ModuleHost *host, bool keep) {
    audio_settle_scripts(host->audio, keep);
    host->def.game->exports.settle_scripts(host->def.game->game, keep);
    host->def.client->exports.settle_scripts(host->def.client->client, keep);
}

void module_host_tick(ModuleHost *host) {
    UserCommand command = client_module_command(host->def.client);
    game_module_tick(host->def.game, &command);
    host->ticks++;
    deliver_events(host, true);
    audio_update(host->audio);
}
