/* Drawing, as the client sees it: one scene a frame, then flat things over it. */
#ifndef SCUFF_API_DRAW_H
#define SCUFF_API_DRAW_H

#include "snapshot.h"

/* Each 0 to 1, as on screen; not premultiplied. */
typedef struct Colour {
    float r, g, b, a;
} Colour;

typedef uint32_t ImageId; /* stays valid through reloads */

enum { IMAGE_SOFT_DOT = 0, IMAGE_WHITE = 1 }; /* built in */

typedef enum Blend {
    BLEND_ALPHA,
    BLEND_ADD,
    BLEND_DARKEN /* what is behind is multiplied by one minus the colour */
} Blend;

/* A quad with the corners origin +- right +- up: a particle or a decal. */
typedef struct Sprite {
    Vec3 origin, right, up;
    Colour colour;
    ImageId image;
    Blend blend;
    bool lit;      /* by the map's light at its place */
    bool is_decal; /* it lies on a face, so it must win the depth test against it */
} Sprite;

typedef struct Line {
    Vec3 from, to;
    Colour colour;
} Line;

typedef struct Scene {
    Vec3 eye, angles;
    float fov;   /* degrees, horizontal at 4:3; wider windows see more */
    double time; /* seconds, for animation */
    float blend; /* 0 draws each visual at its previous place, 1 at its present one */
    const Snapshot *snapshot;
    const Sprite *sprites;
    size_t sprite_count;
    const Line *lines; /* drawn over everything */
    size_t line_count;
    const Colour *surface_tints; /* NULL, or for each of the snapshot's surfaces the colour to paint it in */
} Scene;

/* Flat drawing is in pixels from the top left, in the order of the calls. The font has a fixed width. */
typedef struct DrawImport {
    void *context;
    /* An image of the game folders, with or without its extension; IMAGE_SOFT_DOT if it cannot be had. */
    ImageId (*image)(void *context, const char *path);
    void (*scene)(void *context, const Scene *scene);
    void (*rectangle)(void *context, float x, float y, float width, float height, Colour colour);
    void (*text)(void *context, float x, float y, float line_height, Colour colour, const char *utf8);
    float (*character_width)(void *context, float line_height);
} DrawImport;

#endif
