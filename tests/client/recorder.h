/* A stand-in for the renderer that notes what it is asked to draw. */
#ifndef SCUFF_TESTS_RECORDER_H
#define SCUFF_TESTS_RECORDER_H

#include "engine/api/draw.h"
#include "lib/core/arena.h"
#include "lib/core/memory.h"

typedef struct DrawnText {
    const char *text;
    float x, y; /* the middle of its first character */
} DrawnText;

typedef struct Recorder {
    DrawImport import;
    Scene scene; /* its arrays are the client's, and last until that draws again */
    ARRAY(DrawnText) texts;
    const char *last_image;
    Arena arena;
} Recorder;

/* A scene clears the texts. `recorder` must stay where it is. */
void recorder_init(Recorder *recorder);
void recorder_free(Recorder *recorder);
/* The first text since the scene that contains `part`, or NULL. */
const DrawnText *recorder_find(const Recorder *recorder, const char *part);
/* The same, but it fails the test, listing the texts, if there is none. */
const DrawnText *recorder_expect(const Recorder *recorder, const char *part);

#endif
