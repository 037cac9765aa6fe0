/* A renderer in a small window on a display of its own, with a map to look at. */
#ifndef SCUFF_TESTS_RENDER_STUDIO_H
#define SCUFF_TESTS_RENDER_STUDIO_H

#include "engine/render/render.h"
#include "tests/render/pictures.h"
#include "tests/support/test.h"

enum { STUDIO_SIDE = 64, STUDIO_CENTRE = STUDIO_SIDE / 2 }; /* pixels; the view is 90 degrees each way */

typedef struct Studio {
    Scratch *scratch;
    NameImport names; /* name 1 is the skin "skin" */
    Renderer *renderer;
    const DrawImport *draw;
    Bytes map; /* to tamper with before studio_load */
    World *world;
    float styles[LIGHT_STYLE_COUNT];
    Visual visual; /* drawn if it has an id */
    Snapshot snapshot;
    Scene scene;
    Image shot;
} Studio;

/* Runs the tests under xvfb-run, each with a Studio as its state. For main to return. */
int studio_run(const char *program, struct CMUnitTest *tests, size_t count);

/* Takes a calibration room, with every lightmap sample at `light` and `keys` in its worldspawn. */
void studio_use_lab(Studio *studio, const char *name, uint8_t light, const char *keys);
/* Renames one of the lab's textures, and paints its left and right halves with palette indices. Returns its
 * header. */
uint8_t *studio_retexture(Studio *studio, const char *name, const char *new_name, uint8_t left,
                          uint8_t right);
/* Loads the map, and the files that have been written so far. */
void studio_load(Studio *studio);

/* Straight down from 100 units above the point, with +X to the top and +Y to the left. */
void studio_look_down(Studio *studio, float x, float y);
/* Draws the scene, and returns the middle pixel of its screenshot. */
Pixel studio_shoot(Studio *studio);
/* The same for a frame that the test has begun and drawn. */
Pixel studio_finish(Studio *studio);
Pixel studio_pixel(const Studio *studio, int x, int y);
/* How many of the last shot's pixels are of about that colour. */
int studio_count(const Studio *studio, Pixel colour, int tolerance);

#endif
