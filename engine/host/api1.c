#include "engine/host/api1.h"

#include "engine/api1/client.h"
#include "engine/api1/game.h"
#include "lib/core/memory.h"

_Static_assert((int)GAME_API_VERSION == API1_VERSION && (int)CLIENT_API_VERSION == API1_VERSION,
               "the present headers hide those of version 1");

/* The runs match those of engine/api/layout.h. The import tables have none, as they are built below. */
static const RecordLayout records[] = {
    [RECORD_GAME_IMPORT] = {.size = sizeof(GameImport)},
    [RECORD_GAME_EXPORT] = RECORD_OF(GameExport, create, entity_class),
    [RECORD_CLIENT_IMPORT] = {.size = sizeof(ClientImport)},
    [RECORD_CLIENT_EXPORT] = RECORD_OF(ClientExport, create, menu_input),
    [RECORD_CONTENT] = RECORD_OF(Content, context, stamp),
    [RECORD_CONSOLE_IMPORT] = RECORD_OF(ConsoleImport, context, print),
    [RECORD_NAME_IMPORT] = RECORD_OF(NameImport, context, text),
    [RECORD_SOUND_IMPORT] = RECORD_OF(SoundImport, context, resolve),
    [RECORD_VOICE_IMPORT] = RECORD_OF(VoiceImport, context, stop),
    [RECORD_DRAW_IMPORT] = RECORD_OF(DrawImport, context, character_width),
    [RECORD_CLASS_INFO] = RECORD_OF(ClassInfo, name, keys),
    [RECORD_KEY_INFO] = RECORD_OF(KeyInfo, name, choices),
    [RECORD_MAP] = RECORD_OF(Map, name, find_polygons),
    [RECORD_MAP_TEXTURE] = RECORD_OF(MapTexture, name, floor_area),
    [RECORD_MAP_MODEL] = RECORD_OF(MapModel, bounds, solid_count),
    [RECORD_MAP_POLYGON] = RECORD_OF(MapPolygon, plane, texture),
    [RECORD_MAP_SOLID] = RECORD_OF(MapSolid, bounds, contents),
    [RECORD_USER_COMMAND] = RECORD_OF(UserCommand, forward, buttons),
    [RECORD_EVENT] =
        RECORD_OF_RUNS(Event, FIELD_RUN(Event, time, pick), FIELD_RUN(Event, voice.origin, voice.delay),
                       FIELD_RUN(Event, foot, asleep)),
    [RECORD_SNAPSHOT] = RECORD_OF_RUNS(Snapshot, FIELD_RUN(Snapshot, time, time),
                                       FIELD_RUN(Snapshot, view.eye, view.acoustics),
                                       FIELD_RUN(Snapshot, loops, inspection_count)),
    [RECORD_LOOP_STATE] = RECORD_OF_RUNS(LoopState, FIELD_RUN(LoopState, loop, loop),
                                         FIELD_RUN(LoopState, voice.origin, voice.delay)),
    [RECORD_SURFACE_INFO] = RECORD_OF(SurfaceInfo, name, letter),
    [RECORD_VISUAL] = RECORD_OF(Visual, id, is_prop),
    [RECORD_CONTACT_INFO] = RECORD_OF(ContactInfo, origin, slip),
    [RECORD_INSPECTOR_ROW] = RECORD_OF(InspectorRow, label, text),
    [RECORD_LISTENER] = RECORD_OF(Listener, origin, acoustics),
    [RECORD_VOICE_PARAMS] = RECORD_OF(VoiceParams, origin, delay),
    [RECORD_CLIENT_FRAME] = RECORD_OF(ClientFrame, width, key_for),
    [RECORD_SCENE] = RECORD_OF(Scene, eye, surface_tints),
    [RECORD_SPRITE] = RECORD_OF(Sprite, origin, is_decal),
    [RECORD_LINE] = RECORD_OF(Line, from, colour),
};

const ApiLayout api1_layout = {.size = sizeof(ApiLayout),
                               .record_count = COUNT_OF(records),
                               .records = records,
                               .event_kind_count = EVENT_KIND_COUNT,
                               .shape_count = SHAPE_BRUSH + 1};

void *api1_game_import(const Api1Imports *imports) {
    GameImport *import = NEW(GameImport);
    *import = (GameImport){.version = GAME_API_VERSION,
                           .content = *(const Content *)imports->content,
                           .console = *(const ConsoleImport *)imports->console,
                           .names = *(const NameImport *)imports->names,
                           .sounds = *(const SoundImport *)imports->sounds,
                           .host = imports->host,
                           .change_map = imports->change_map};
    return import;
}

void *api1_client_import(const Api1Imports *imports) {
    ClientImport *import = NEW(ClientImport);
    *import = (ClientImport){.version = CLIENT_API_VERSION,
                             .content = *(const Content *)imports->content,
                             .console = *(const ConsoleImport *)imports->console,
                             .names = *(const NameImport *)imports->names,
                             .voices = *(const VoiceImport *)imports->voices,
                             .draw = imports->draw,
                             .sound_name = imports->sound_name};
    return import;
}

void api1_client_command(const void *exports, void *client, void *command) {
    *(UserCommand *)command = ((const ClientExport *)exports)->command(client);
}
