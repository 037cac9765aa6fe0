/* The size of every table and the stride of every array in these headers. A module puts `&api_layout` in its
 * export table, and the engine then speaks to it in that layout. A field that is added to a record must be
 * named here as the last of its run. */
#ifndef SCUFF_API_LAYOUT_H
#define SCUFF_API_LAYOUT_H

#include "classes.h"
#include "client.h"
#include "game.h"
#include "record.h"

#define LAST_VOICE_FIELD touch
#define VOICE_RUN(type) FIELD_RUN(type, voice.origin, voice.LAST_VOICE_FIELD)

static const RecordLayout api_records[RECORD_COUNT] = {
    [RECORD_GAME_IMPORT] = RECORD_OF(GameImport, version, save_rules),
    [RECORD_GAME_EXPORT] = RECORD_OF(GameExport, create, wants_reload),
    [RECORD_CLIENT_IMPORT] = RECORD_OF(ClientImport, version, models),
    [RECORD_CLIENT_EXPORT] = RECORD_OF(ClientExport, create, menu_text),
    [RECORD_CONTENT] = RECORD_OF(Content, context, stamp),
    [RECORD_CONSOLE_IMPORT] = RECORD_OF(ConsoleImport, context, is_set),
    [RECORD_NAME_IMPORT] = RECORD_OF(NameImport, context, text),
    [RECORD_SOUND_IMPORT] = RECORD_OF(SoundImport, context, volume),
    [RECORD_VOICE_IMPORT] = RECORD_OF(VoiceImport, context, is_live),
    [RECORD_DRAW_IMPORT] = RECORD_OF(DrawImport, context, character_width),
    [RECORD_CLASS_INFO] = RECORD_OF(ClassInfo, name, keys),
    [RECORD_KEY_INFO] = RECORD_OF(KeyInfo, name, choices),
    [RECORD_MAP] = RECORD_OF(Map, name, find_polygons),
    [RECORD_MAP_TEXTURE] = RECORD_OF(MapTexture, name, floor_area),
    [RECORD_MAP_MODEL] = RECORD_OF(MapModel, bounds, solid_count),
    [RECORD_MAP_POLYGON] = RECORD_OF(MapPolygon, plane, texture),
    [RECORD_MAP_SOLID] = RECORD_OF(MapSolid, bounds, contents),
    [RECORD_USER_COMMAND] = RECORD_OF(UserCommand, forward, buttons),
    [RECORD_EVENT] = RECORD_OF_RUNS(Event, FIELD_RUN(Event, time, pick), VOICE_RUN(Event),
                                    FIELD_RUN(Event, foot, target_origin)),
    [RECORD_SNAPSHOT] = RECORD_OF_RUNS(Snapshot, FIELD_RUN(Snapshot, time, time),
                                       FIELD_RUN(Snapshot, view.eye, view.hold_firmness),
                                       FIELD_RUN(Snapshot, loops, paint_faults)),
    [RECORD_LOOP_STATE] = RECORD_OF_RUNS(LoopState, FIELD_RUN(LoopState, loop, loop), VOICE_RUN(LoopState)),
    [RECORD_SURFACE_INFO] = RECORD_OF(SurfaceInfo, name, letter),
    [RECORD_VISUAL] = RECORD_OF(Visual, id, is_held),
    [RECORD_CONTACT_INFO] = RECORD_OF(ContactInfo, origin, slip),
    [RECORD_INSPECTOR_ROW] = RECORD_OF(InspectorRow, label, text),
    [RECORD_LISTENER] = RECORD_OF(Listener, origin, acoustics),
    [RECORD_VOICE_PARAMS] = RECORD_OF(VoiceParams, origin, LAST_VOICE_FIELD),
    [RECORD_CLIENT_FRAME] = RECORD_OF(ClientFrame, width, key_for),
    [RECORD_SCENE] = RECORD_OF(Scene, eye, shows_pieces),
    [RECORD_SPRITE] = RECORD_OF(Sprite, origin, corners),
    [RECORD_LINE] = RECORD_OF(Line, from, is_outlined),
    [RECORD_PORT_INFO] = RECORD_OF(PortInfo, name, help),
    [RECORD_LINK_NODE] = RECORD_OF(LinkNode, origin, status),
    [RECORD_LINK] = RECORD_OF(Link, from, label),
    [RECORD_MODEL_IMPORT] = RECORD_OF(ModelImport, context, body_count),
    [RECORD_RINGING] = RECORD_OF(Ringing, body, support),
    [RECORD_TAP] = RECORD_OF_RUNS(Tap, FIELD_RUN(Tap, sound, sound), VOICE_RUN(Tap)),
    [RECORD_PAINT_CHOICE] = RECORD_OF(PaintChoice, surface, reason),
    [RECORD_MOD_EXPORT] = RECORD_OF(ModExport, classes, classes),
    [RECORD_MOD_CLASS] = RECORD_OF(ModClass, name, remove),
    [RECORD_MOD_INPUT] = RECORD_OF(ModInput, name, takes_number),
    [RECORD_MOD_IMPORT] = RECORD_OF(ModImport, text, gravity),
    [RECORD_MOD_BODY] = RECORD_OF(ModBody, position, is_player),
    [RECORD_MOD_PART] = RECORD_OF(ModPart, surface, position),
    [RECORD_MOD_HIT] = RECORD_OF(ModHit, entity, speed),
    [RECORD_MOD_MESSAGE] = RECORD_OF(ModMessage, parameter, asks_off),
    [RECORD_MOD_STATUS] = RECORD_OF(ModStatus, text, is_active),
};

static const ApiLayout api_layout = {.size = sizeof(ApiLayout),
                                     .record_count = RECORD_COUNT,
                                     .records = api_records,
                                     .event_kind_count = EVENT_KIND_COUNT,
                                     .shape_count = SHAPE_COUNT};

#endif
