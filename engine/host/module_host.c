#include "engine/host/module_host.h"

#include "engine/audio/audio.h"

static const char *sound_name(void *audio, SoundId sound) {
    return audio_sound_name(audio, sound);
}

ModuleHost *module_host_create(const ModuleHostDef *def) {
    ModuleHost *host = NEW(ModuleHost);
    host->def = *def;
    host->audio = audio_create(def->content, def->console);
    NameImport names = name_table_import(&host->names);
    host->game_import = (GameImport){.version = GAME_API_VERSION,
                                     .content = *def->content,
                                     .console = *def->console,
                                     .names = names,
                                     .sounds = audio_sound_import(host->audio),
                                     .host = def->context,
                                     .change_map = def->change_map};
    host->client_import = (ClientImport){.version = CLIENT_API_VERSION,
                                         .content = *def->content,
                                         .console = *def->console,
                                         .names = names,
                                         .voices = audio_voice_import(host->audio),
                                         .draw = def->draw,
                                         .sound_name = sound_name};
    host->game = def->game->create(&host->game_import);
    host->client = def->client->create(&host->client_import);
    return host;
}

void module_host_destroy(ModuleHost *host) {
    if (!host)
        return;
    host->def.client->destroy(host->client);
    host->def.game->destroy(host->game);
    audio_destroy(host->audio);
    name_table_free(&host->names);
    ARRAY_FREE(host->events);
    free(host);
}

const Snapshot *module_host_snapshot(ModuleHost *host) {
    host->def.game->describe(host->game, host->def.client->wants(host->client), &host->snapshot);
    return &host->snapshot;
}

/* Draws each event's sample, then tells the owner and the client. */
static void deliver_events(ModuleHost *host, bool even_if_none) {
    size_t count;
    const Event *taken = host->def.game->take_events(host->game, &count);
    if (!count && !even_if_none)
        return;
    host->events.count = 0;
    for (size_t i = 0; i < count; i++) {
        Event event = taken[i];
        event.time += (double)host->map_start_tick / TICKS_PER_SECOND;
        if (event.sound != NO_SOUND && event.phase != PHASE_STOP)
            event.pick = audio_pick(host->audio, event.sound);
        ARRAY_PUSH(host->events, event);
        host->def.event(host->def.context, &event);
    }
    host->def.client->receive(host->client, module_host_snapshot(host), host->events.items, count);
}

void module_host_deliver_events(ModuleHost *host) {
    if (host->map)
        deliver_events(host, false);
}

void module_host_end_map(ModuleHost *host) {
    if (!host->map)
        return;
    host->def.game->end_map(host->game);
    deliver_events(host, false);
}

void module_host_start_map(ModuleHost *host, const Map *map, uint64_t seed) {
    host->map = map;
    host->map_start_tick = host->ticks;
    audio_start_map(host->audio, seed);
    audio_stage_scripts(host->audio);
    audio_settle_scripts(host->audio, true);
    host->def.client->start_map(host->client, map, seed);
    host->def.game->start_map(host->game, map, seed);
    deliver_events(host, true);
}

void module_host_stage_scripts(ModuleHost *host) {
    audio_stage_scripts(host->audio);
    host->def.game->stage_scripts(host->game);
    host->def.client->stage_scripts(host->client);
}

void module_host_settle_scripts(ModuleHost *host, bool keep) {
    audio_settle_scripts(host->audio, keep);
    host->def.game->settle_scripts(host->game, keep);
    host->def.client->settle_scripts(host->client, keep);
}

void module_host_tick(ModuleHost *host) {
    UserCommand command = host->def.client->command(host->client);
    host->def.game->tick(host->game, &command);
    host->ticks++;
    deliver_events(host, true);
    audio_update(host->audio);
}
