#include "engine/host/game_module.h"

#include "engine/host/api1.h"
#include "engine/host/handshake.h"

static bool check_exports(const GameExport *table, const char *file, DiagnosticSink diagnostics) {
    const RequiredExport required[] = {
        REQUIRED_EXPORT(table, create),         REQUIRED_EXPORT(table, destroy),
        REQUIRED_EXPORT(table, start_map),      REQUIRED_EXPORT(table, end_map),
        REQUIRED_EXPORT(table, place_player),   REQUIRED_EXPORT(table, stage_scripts),
        REQUIRED_EXPORT(table, settle_scripts), REQUIRED_EXPORT(table, tick),
        REQUIRED_EXPORT(table, take_events),    REQUIRED_EXPORT(table, describe)};
    return handshake_check_exports(required, COUNT_OF(required), file, diagnostics);
}

bool game_module_open(GameModule *module, GameEntry *entry, const char *file, DiagnosticSink diagnostics) {
    *module = (GameModule){.adapter.layout = &module->layout};
    const GameExport *table = NULL;
    for (uint32_t version = GAME_API_VERSION; !table && version >= API1_VERSION; version--)
        table = entry(version);
    if (!handshake_check_version(table ? &table->version : NULL, GAME_API_VERSION, file, diagnostics) ||
        !module_layout_read(&module->layout, table->version == API1_VERSION ? &api1_layout : table->layout,
                            file, diagnostics))
        return false;
    adapter_read(&module->layout, RECORD_GAME_EXPORT, &module->exports, table);
    module->exports.version = table->version;
    return check_exports(&module->exports, file, diagnostics);
}

bool game_module_add_classes(GameModule *module, const ClassHost *host, const ClassModules *added,
                             DiagnosticSink diagnostics) {
    module->host = host;
    module->class_set = host->open(added->classes.items, added->classes.count, diagnostics);
    return module->class_set;
}

void game_module_close(GameModule *module) {
    if (module->class_set)
        module->host->close(module->class_set);
    adapter_free(&module->adapter);
    ARRAY_FREE(module->classes);
    arena_free(&module->class_arena);
}

void game_module_create(GameModule *module, const GameImport *import) {
    Adapter *adapter = &module->adapter;
    GameImport *own = &module->import;
    *own = *import;
    own->content = adapter_send(adapter, RECORD_CONTENT, import->content, 1);
    own->console = adapter_send(adapter, RECORD_CONSOLE_IMPORT, import->console, 1);
    own->names = adapter_send(adapter, RECORD_NAME_IMPORT, import->names, 1);
    own->sounds = adapter_send(adapter, RECORD_SOUND_IMPORT, import->sounds, 1);
    own->models = adapter_send(adapter, RECORD_MODEL_IMPORT, import->models, 1);
    if (module->exports.version == API1_VERSION)
        module->api1_import = api1_game_import(&(Api1Imports){.content = own->content,
                                                              .console = own->console,
                                                              .names = own->names,
                                                              .sounds = own->sounds,
                                                              .host = own->host,
                                                              .change_map = own->change_map});
    const GameImport *sent =
        module->api1_import ? module->api1_import : adapter_send(adapter, RECORD_GAME_IMPORT, own, 1);
    module->game =
        module->class_set ? module->host->create(module->class_set, sent) : module->exports.create(sent);
}

void game_module_destroy(GameModule *module) {
    module->exports.destroy(module->game);
    map_adapter_free(module->map);
    free(module->api1_import);
    module->game = NULL;
    module->map = NULL;
    module->api1_import = NULL;
}

void game_module_start_map(GameModule *module, const Map *map, uint64_t seed) {
    MapAdapter *old = module->map; /* The game may read the old map as it drops it. */
    module->exports.start_map(module->game, map_adapt(map, &module->layout, &module->map), seed);
    map_adapter_free(old);
}

void game_module_tick(GameModule *module, const UserCommand *command) {
    module->exports.tick(module->game, adapter_send(&module->adapter, RECORD_USER_COMMAND, command, 1));
}

const Event *game_module_take_events(GameModule *module, size_t *count) {
    const Event *events = module->exports.take_events(module->game, count);
    return adapter_receive_events(&module->adapter, events, count);
}

void game_module_describe(GameModule *module, uint32_t wants, Snapshot *snapshot) {
    Adapter *adapter = &module->adapter;
    module->exports.describe(module->game, wants, adapter_begin_fill(adapter, RECORD_SNAPSHOT, snapshot));
    adapter_end_fill(adapter, RECORD_SNAPSHOT, snapshot);
    adapter_receive_snapshot_arrays(adapter, snapshot);
}

static const KeyInfo *read_keys(GameModule *module, const void *list) {
    ARRAY(KeyInfo) keys = {0};
    size_t stride = module->layout.records[RECORD_KEY_INFO].size;
    for (const uint8_t *at = list; !keys.count || ARRAY_LAST(keys).name; at += stride) {
        KeyInfo key;
        adapter_read(&module->layout, RECORD_KEY_INFO, &key, at);
        key.type = (uint32_t)key.type < KEY_TYPE_COUNT ? key.type : KEY_TEXT;
        ARRAY_PUSH(keys, key);
    }
    const KeyInfo *kept = arena_copy(&module->class_arena, keys.items, keys.count, sizeof(KeyInfo));
    ARRAY_FREE(keys);
    return kept;
}

const ClassInfo *game_module_class(GameModule *module, size_t index) {
    if (module->class_set)
        return module->host->entity_class(module->class_set, index);
    while (module->classes.count <= index) {
        const ClassInfo *stated =
            module->exports.entity_class ? module->exports.entity_class(module->classes.count) : NULL;
        if (!stated)
            return NULL;
        ClassInfo *info = ARENA_NEW(&module->class_arena, ClassInfo, 1);
        adapter_read(&module->layout, RECORD_CLASS_INFO, info, stated);
        for (size_t list = 0; list < CLASS_KEY_LISTS; list++)
            info->keys[list] = info->keys[list] ? read_keys(module, info->keys[list]) : NULL;
        ARRAY_PUSH(module->classes, info);
    }
    return module->classes.items[index];
}

static bool read_port(GameModule *module, bool (*describe)(size_t, size_t, PortInfo *), size_t class_index,
                      size_t index, PortInfo *port) {
    if (!describe || !module->layout.records[RECORD_PORT_INFO].size)
        return false;
    bool exists = describe(class_index, index, adapter_begin_fill(&module->adapter, RECORD_PORT_INFO, port));
    adapter_end_fill(&module->adapter, RECORD_PORT_INFO, port);
    return exists && port->name;
}

bool game_module_input(GameModule *module, size_t class_index, size_t index, PortInfo *port) {
    if (module->class_set)
        return module->host->class_input(module->class_set, class_index, index, port);
    return read_port(module, module->exports.class_input, class_index, index, port);
}

bool game_module_output(GameModule *module, size_t class_index, size_t index, PortInfo *port) {
    if (module->class_set)
        return module->host->class_output(module->class_set, class_index, index, port);
    return read_port(module, module->exports.class_output, class_index, index, port);
}
