/* Converts records between the engine's layout and one module's. A field that the source lacks reads as zero.
 * Where the two layouts agree, nothing is copied. */
#ifndef SCUFF_HOST_ADAPTER_H
#define SCUFF_HOST_ADAPTER_H

#include "engine/api/diagnostics.h"
#include "engine/api/event.h"
#include "engine/api/record.h"
#include "engine/api/snapshot.h"
#include "lib/core/memory.h"

typedef struct ModuleLayout {
    RecordLayout records[RECORD_COUNT]; /* A record that is newer than the module has a size of 0. */
    bool is_native[RECORD_COUNT];       /* The module lays the record out as the engine does. */
    uint32_t event_kind_count, shape_count;
} ModuleLayout;

/* Checks what a module says of itself. If that cannot be so, it reports an error and returns false. */
bool module_layout_read(ModuleLayout *layout, const ApiLayout *stated, const char *file,
                        DiagnosticSink diagnostics);

typedef struct RecordBuffer {
    uint8_t *items;
    size_t capacity; /* This counts records. */
} RecordBuffer;

/* It starts as {0}, but for the layout. What a function returns lasts until the next record of that kind goes
 * the same way. */
typedef struct Adapter {
    const ModuleLayout *layout;
    RecordBuffer sent[RECORD_COUNT], received[RECORD_COUNT];
    ARRAY(Event) known_events;
    ARRAY(Visual) known_visuals;
    Snapshot snapshot; /* This is the last one sent, with its arrays in the module's layout. */
} Adapter;

void adapter_free(Adapter *adapter);

/* Gives the engine's records in the module's layout, to be passed on but not read. NULL stays NULL. */
const void *adapter_send(Adapter *adapter, RecordId id, const void *records, size_t count);
/* Gives the module's records in the engine's layout. NULL stays NULL. */
const void *adapter_receive(Adapter *adapter, RecordId id, const void *records, size_t count);
/* Copies one of the module's records into one of the engine's. */
void adapter_read(const ModuleLayout *layout, RecordId id, void *to, const void *from);

/* These go around a call that fills in a record. The first returns a zeroed one for the module, and the
 * second moves that into `result`. */
void *adapter_begin_fill(Adapter *adapter, RecordId id, void *result);
void adapter_end_fill(Adapter *adapter, RecordId id, void *result);

/* An event of a kind that its reader does not know becomes EVENT_SOUND, or is left out if it has no sound. */
const Event *adapter_send_events(Adapter *adapter, const Event *events, size_t *count);
const Event *adapter_receive_events(Adapter *adapter, const Event *events, size_t *count);

/* These convert the arrays that a snapshot points to. A shape that its reader does not know becomes a box. */
const Snapshot *adapter_send_snapshot(Adapter *adapter, const Snapshot *snapshot);
void adapter_receive_snapshot_arrays(Adapter *adapter, Snapshot *snapshot);

#endif
