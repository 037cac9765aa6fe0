/* How a module tells the engine the layout of the structs that it was built with. Those that may grow are
 * called records. docs/modules.md gives the rules. */
#ifndef SCUFF_API_RECORD_H
#define SCUFF_API_RECORD_H

#include <stddef.h>
#include <stdint.h>

/* A record keeps its number for good, so a new one goes last. */
typedef enum RecordId {
    RECORD_GAME_IMPORT,
    RECORD_GAME_EXPORT,
    RECORD_CLIENT_IMPORT,
    RECORD_CLIENT_EXPORT,
    RECORD_CONTENT,
    RECORD_CONSOLE_IMPORT,
    RECORD_NAME_IMPORT,
    RECORD_SOUND_IMPORT,
    RECORD_VOICE_IMPORT,
    RECORD_DRAW_IMPORT,
    RECORD_CLASS_INFO,
    RECORD_KEY_INFO,
    RECORD_MAP,
    RECORD_MAP_TEXTURE,
    RECORD_MAP_MODEL,
    RECORD_MAP_POLYGON,
    RECORD_MAP_SOLID,
    RECORD_USER_COMMAND,
    RECORD_EVENT,
    RECORD_SNAPSHOT,
    RECORD_LOOP_STATE,
    RECORD_SURFACE_INFO,
    RECORD_VISUAL,
    RECORD_CONTACT_INFO,
    RECORD_INSPECTOR_ROW,
    RECORD_LISTENER,
    RECORD_VOICE_PARAMS,
    RECORD_CLIENT_FRAME,
    RECORD_SCENE,
    RECORD_SPRITE,
    RECORD_LINE,
    RECORD_PORT_INFO,
    RECORD_LINK_NODE,
    RECORD_LINK,
    RECORD_MODEL_IMPORT,
    RECORD_RINGING,
    RECORD_TAP,
    RECORD_PAINT_CHOICE,
    RECORD_MOD_EXPORT,
    RECORD_MOD_CLASS,
    RECORD_MOD_INPUT,
    RECORD_MOD_IMPORT,
    RECORD_MOD_BODY,
    RECORD_MOD_PART,
    RECORD_MOD_HIT,
    RECORD_MOD_MESSAGE,
    RECORD_MOD_STATUS,
    RECORD_COUNT
} RecordId;

/* The fields of a run lie side by side in every build. A run grows only at its end. */
typedef struct FieldRun {
    uint32_t offset, size; /* These are in bytes. The size leaves out the padding after the last field. */
} FieldRun;

enum { RECORD_MAX_RUNS = 6 };

/* Most records are one run. One that holds another has a run before it, one for it, and one after it. */
typedef struct RecordLayout {
    uint32_t size; /* This size, in bytes, is also the stride of an array. */
    FieldRun runs[RECORD_MAX_RUNS];
} RecordLayout;

typedef struct ApiLayout {
    uint32_t size; /* This struct has this many bytes, as it too grows at its end. */
    uint32_t record_count;
    const RecordLayout *records; /* The index is a RecordId. */
    /* The module is never given a value of these enums beyond those that it knows. */
    uint32_t event_kind_count, shape_count;
} ApiLayout;

/* Describes the run from the field `first` to the field `last`. */
#define FIELD_RUN(type, first, last)                                                                         \
    { offsetof(type, first), offsetof(type, last) + sizeof(((type *)0)->last) - offsetof(type, first) }
#define RECORD_OF_RUNS(type, ...)                                                                            \
    { .size = sizeof(type), .runs = {__VA_ARGS__}, }
#define RECORD_OF(type, first, last) RECORD_OF_RUNS(type, FIELD_RUN(type, first, last))

#endif
