#include "engine/host/client_module.h"

#include "engine/host/api1.h"
#include "engine/host/handshake.h"

static bool check_exports(const ClientExport *table, const char *file, DiagnosticSink diagnostics) {
    const RequiredExport required[] = {REQUIRED_EXPORT(table, create),
                                       REQUIRED_EXPORT(table, destroy),
                                       REQUIRED_EXPORT(table, start_map),
                                       REQUIRED_EXPORT(table, stage_scripts),
                                       REQUIRED_EXPORT(table, settle_scripts),
                                       REQUIRED_EXPORT(table, steer),
                                       REQUIRED_EXPORT(table, command),
                                       REQUIRED_EXPORT(table, wants),
                                       REQUIRED_EXPORT(table, receive),
                                       REQUIRED_EXPORT(table, draw),
                                       {"menu_input", table->menu_input || !table->has_menu}};
    return handshake_check_exports(required, COUNT_OF(required), file, diagnostics);
}

bool client_module_open(ClientModule *module, ClientEntry *entry, const char *file,
                        DiagnosticSink diagnostics) {
    *module = (ClientModule){.adapter.layout = &module->layout};
    const ClientExport *table = NULL;
    for (uint32_t version = CLIENT_API_VERSION; !table && version >= API1_VERSION; version--)
        table = entry(version);
    if (!handshake_check_version(table ? &table->version : NULL, CLIENT_API_VERSION, file, diagnostics) ||
        !module_layout_read(&module->layout, table->version == API1_VERSION ? &api1_layout : table->layout,
                            file, diagnostics))
        return false;
    module->table = table;
    adapter_read(&module->layout, RECORD_CLIENT_EXPORT, &module->exports, table);
    module->exports.version = table->version;
    return check_exports(&module->exports, file, diagnostics);
}

void client_module_close(ClientModule *module) {
    adapter_free(&module->adapter);
}

void client_module_create(ClientModule *module, const ClientImport *import) {
    Adapter *adapter = &module->adapter;
    ClientImport *own = &module->import;
    *own = *import;
    client_relay_insert(&module->relay, &module->layout, own);
    own->content = adapter_send(adapter, RECORD_CONTENT, own->content, 1);
    own->console = adapter_send(adapter, RECORD_CONSOLE_IMPORT, own->console, 1);
    own->names = adapter_send(adapter, RECORD_NAME_IMPORT, own->names, 1);
    own->voices = adapter_send(adapter, RECORD_VOICE_IMPORT, own->voices, 1);
    own->models = adapter_send(adapter, RECORD_MODEL_IMPORT, own->models, 1);
    own->draw = adapter_send(adapter, RECORD_DRAW_IMPORT, own->draw, 1);
    if (module->exports.version == API1_VERSION)
        module->api1_import = api1_client_import(&(Api1Imports){.content = own->content,
                                                                .console = own->console,
                                                                .names = own->names,
                                                                .voices = own->voices,
                                                                .draw = own->draw,
                                                                .sound_name = own->sound_name});
    module->client = module->exports.create(
        module->api1_import ? module->api1_import : adapter_send(adapter, RECORD_CLIENT_IMPORT, own, 1));
}

void client_module_destroy(ClientModule *module) {
    module->exports.destroy(module->client);
    client_relay_free(&module->relay);
    map_adapter_free(module->map);
    free(module->api1_import);
    module->client = NULL;
    module->map = NULL;
    module->api1_import = NULL;
}

void client_module_start_map(ClientModule *module, const Map *map, uint64_t seed) {
    MapAdapter *old = module->map; /* The client may read the old map as it drops it. */
    module->exports.start_map(module->client, map_adapt(map, &module->layout, &module->map), seed);
    map_adapter_free(old);
}

UserCommand client_module_command(ClientModule *module) {
    UserCommand command;
    void *blank = adapter_begin_fill(&module->adapter, RECORD_USER_COMMAND, &command);
    if (module->exports.version == API1_VERSION)
        api1_client_command(module->table, module->client, blank);
    else
        module->exports.command(module->client, blank);
    adapter_end_fill(&module->adapter, RECORD_USER_COMMAND, &command);
    return command;
}

static const Snapshot *send_snapshot(ClientModule *module, const Snapshot *snapshot) {
    module->relay.whole_snapshot = snapshot;
    module->relay.sent_snapshot = adapter_send_snapshot(&module->adapter, snapshot);
    return module->relay.sent_snapshot;
}

void client_module_receive(ClientModule *module, const Snapshot *snapshot, const Event *events,
                           size_t count) {
    events = adapter_send_events(&module->adapter, events, &count);
    module->exports.receive(module->client, send_snapshot(module, snapshot), events, count);
}

void client_module_draw(ClientModule *module, const Snapshot *snapshot, const ClientFrame *frame) {
    module->exports.draw(module->client, send_snapshot(module, snapshot),
                         adapter_send(&module->adapter, RECORD_CLIENT_FRAME, frame, 1));
}

bool client_module_has_menu(const ClientModule *module) {
    return module->exports.has_menu && module->exports.has_menu(module->client);
}

bool client_module_takes_text(const ClientModule *module) {
    const ClientExport *exports = &module->exports;
    return client_module_has_menu(module) && exports->takes_text && exports->menu_text &&
           exports->takes_text(module->client);
}
