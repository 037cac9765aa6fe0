#include "engine/host/adapter.h"

#include "engine/api/layout.h"
#include "lib/core/report.h"

#include <string.h>

enum {
    RECORD_SIZE_LIMIT = 4096, /* This is in bytes, and over ten times what the largest record needs. */
    FIRST_RECORD_COUNT = RECORD_LINE + 1 /* Every module has at least these. */
};
#define FIRST_LAYOUT_SIZE (offsetof(ApiLayout, shape_count) + sizeof(uint32_t))

/* These are in the order of RecordId. */
static const char *const record_names[] = {
    "GameImport",  "GameExport",  "ClientImport", "ClientExport", "Content",  "ConsoleImport", "NameImport",
    "SoundImport", "VoiceImport", "DrawImport",   "ClassInfo",    "KeyInfo",  "Map",           "MapTexture",
    "MapModel",    "MapPolygon",  "MapSolid",     "UserCommand",  "Event",    "Snapshot",      "LoopState",
    "SurfaceInfo", "Visual",      "ContactInfo",  "InspectorRow", "Listener", "VoiceParams",   "ClientFrame",
    "Scene",       "Sprite",      "Line",         "PortInfo",     "LinkNode", "Link",          "ModelImport",
    "Ringing",     "Tap",         "PaintChoice",  "ModExport",    "ModClass", "ModInput",      "ModImport",
    "ModBody",     "ModPart",     "ModHit",       "ModMessage",   "ModStatus"};
_Static_assert(COUNT_OF(record_names) == RECORD_COUNT, "a new record needs its name here");

static bool check_record(const RecordLayout *record, const char *name, const char *file,
                         DiagnosticSink diagnostics) {
    if (!record->size || record->size > RECORD_SIZE_LIMIT) {
        report_error(diagnostics, "bad-module", place_in(file),
                     "the layout gives %s a size of %u bytes; it must be 1 to %d", name, record->size,
                     RECORD_SIZE_LIMIT);
        return false;
    }
    for (const FieldRun *run = record->runs; run < record->runs + RECORD_MAX_RUNS; run++) {
        if (run->offset > record->size || run->size > record->size - run->offset) {
            report_error(diagnostics, "bad-module", place_in(file),
                         "the layout puts fields of %s beyond its %u bytes", name, record->size);
            return false;
        }
    }
    return true;
}

bool module_layout_read(ModuleLayout *layout, const ApiLayout *stated, const char *file,
                        DiagnosticSink diagnostics) {
    if (!stated || stated->size < FIRST_LAYOUT_SIZE || stated->record_count < FIRST_RECORD_COUNT ||
        !stated->records) {
        report_error(diagnostics, "bad-module", place_in(file),
                     "the export table has no whole layout; set `.layout = &api_layout`, from "
                     "engine/api/layout.h");
        return false;
    }
    *layout =
        (ModuleLayout){.event_kind_count = stated->event_kind_count, .shape_count = stated->shape_count};
    for (uint32_t id = 0; id < RECORD_COUNT && id < stated->record_count; id++) {
        const RecordLayout *record = &stated->records[id];
        if (!check_record(record, record_names[id], file, diagnostics))
            return false;
        layout->records[id] = *record;
        layout->is_native[id] = !memcmp(record, &api_records[id], sizeof *record);
    }
    return true;
}

void adapter_free(Adapter *adapter) {
    for (size_t id = 0; id < RECORD_COUNT; id++) {
        free(adapter->sent[id].items);
        free(adapter->received[id].items);
    }
    ARRAY_FREE(adapter->known_events);
    ARRAY_FREE(adapter->known_visuals);
    *adapter = (Adapter){.layout = adapter->layout};
}

/* Padding is not copied, since a later build may have a field there. */
static void copy_record(uint8_t *to, const RecordLayout *to_layout, const uint8_t *from,
                        const RecordLayout *from_layout) {
    memset(to, 0, to_layout->size);
    for (size_t i = 0; i < RECORD_MAX_RUNS; i++) {
        FieldRun target = to_layout->runs[i], source = from_layout->runs[i];
        uint32_t shared = target.size < source.size ? target.size : source.size;
        if (shared)
            memcpy(to + target.offset, from + source.offset, shared);
    }
}

static const void *convert(RecordBuffer *buffer, const RecordLayout *to, const void *records,
                           const RecordLayout *from, size_t count) {
    if (!records || !to->size || !from->size)
        return NULL;
    buffer->items = memory_reserve(buffer->items, &buffer->capacity, count, to->size);
    for (size_t i = 0; i < count; i++)
        copy_record(buffer->items + i * to->size, to, (const uint8_t *)records + i * from->size, from);
    return buffer->items;
}

const void *adapter_send(Adapter *adapter, RecordId id, const void *records, size_t count) {
    if (adapter->layout->is_native[id])
        return records;
    return convert(&adapter->sent[id], &adapter->layout->records[id], records, &api_records[id], count);
}

const void *adapter_receive(Adapter *adapter, RecordId id, const void *records, size_t count) {
    if (adapter->layout->is_native[id])
        return records;
    return convert(&adapter->received[id], &api_records[id], records, &adapter->layout->records[id], count);
}

void adapter_read(const ModuleLayout *layout, RecordId id, void *to, const void *from) {
    copy_record(to, &api_records[id], from, &layout->records[id]);
}

void *adapter_begin_fill(Adapter *adapter, RecordId id, void *result) {
    memset(result, 0, api_records[id].size);
    if (adapter->layout->is_native[id])
        return result;
    adapter_send(adapter, id, result, 1);
    return adapter->sent[id].items;
}

void adapter_end_fill(Adapter *adapter, RecordId id, void *result) {
    if (!adapter->layout->is_native[id])
        adapter_read(adapter->layout, id, result, adapter->sent[id].items);
}

static const Event *keep_known_events(Adapter *adapter, const Event *events, size_t *count,
                                      uint32_t kind_count) {
    adapter->known_events.count = 0;
    for (size_t i = 0; i < *count; i++) {
        Event event = events[i];
        bool is_known = (uint32_t)event.kind < kind_count;
        event.kind = is_known ? event.kind : EVENT_SOUND;
        if (is_known || event.sound != NO_SOUND)
            ARRAY_PUSH(adapter->known_events, event);
    }
    *count = adapter->known_events.count;
    return adapter->known_events.items;
}

const Event *adapter_send_events(Adapter *adapter, const Event *events, size_t *count) {
    if (adapter->layout->event_kind_count < EVENT_KIND_COUNT)
        events = keep_known_events(adapter, events, count, adapter->layout->event_kind_count);
    return adapter_send(adapter, RECORD_EVENT, events, *count);
}

const Event *adapter_receive_events(Adapter *adapter, const Event *events, size_t *count) {
    events = adapter_receive(adapter, RECORD_EVENT, events, *count);
    if (adapter->layout->event_kind_count > EVENT_KIND_COUNT)
        events = keep_known_events(adapter, events, count, EVENT_KIND_COUNT);
    return events;
}

static void box_unknown_shapes(Adapter *adapter, Snapshot *snapshot, uint32_t shape_count) {
    adapter->known_visuals.count = 0;
    for (size_t i = 0; i < snapshot->visual_count; i++) {
        Visual visual = snapshot->visuals[i];
        visual.shape = (uint32_t)visual.shape < shape_count ? visual.shape : SHAPE_BOX;
        ARRAY_PUSH(adapter->known_visuals, visual);
    }
    snapshot->visuals = adapter->known_visuals.items;
}

typedef const void *Conversion(Adapter *adapter, RecordId id, const void *records, size_t count);

/* An array of records that is added to Snapshot needs a line here. */
static void convert_arrays(Adapter *adapter, Snapshot *s, Conversion *conversion) {
    s->loops = conversion(adapter, RECORD_LOOP_STATE, s->loops, s->loop_count);
    s->surfaces = conversion(adapter, RECORD_SURFACE_INFO, s->surfaces, s->surface_count);
    s->visuals = conversion(adapter, RECORD_VISUAL, s->visuals, s->visual_count);
    s->contacts = conversion(adapter, RECORD_CONTACT_INFO, s->contacts, s->contact_count);
    s->inspection = conversion(adapter, RECORD_INSPECTOR_ROW, s->inspection, s->inspection_count);
    s->nodes = conversion(adapter, RECORD_LINK_NODE, s->nodes, s->node_count);
    s->links = conversion(adapter, RECORD_LINK, s->links, s->link_count);
    s->ringing = conversion(adapter, RECORD_RINGING, s->ringing, s->ringing_count);
    s->taps = conversion(adapter, RECORD_TAP, s->taps, s->tap_count);
    s->paint_choices = conversion(adapter, RECORD_PAINT_CHOICE, s->paint_choices, s->paint_choice_count);
}

const Snapshot *adapter_send_snapshot(Adapter *adapter, const Snapshot *snapshot) {
    adapter->snapshot = *snapshot;
    if (adapter->layout->shape_count < SHAPE_COUNT)
        box_unknown_shapes(adapter, &adapter->snapshot, adapter->layout->shape_count);
    convert_arrays(adapter, &adapter->snapshot, adapter_send);
    return adapter_send(adapter, RECORD_SNAPSHOT, &adapter->snapshot, 1);
}

void adapter_receive_snapshot_arrays(Adapter *adapter, Snapshot *snapshot) {
    convert_arrays(adapter, snapshot, adapter_receive);
    if (adapter->layout->shape_count > SHAPE_COUNT)
        box_unknown_shapes(adapter, snapshot, SHAPE_COUNT);
}
