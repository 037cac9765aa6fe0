/* Where the picture is taken from: between two ticks, and gliding over stairs. */
#ifndef SCUFF_CLIENT_CAMERA_H
#define SCUFF_CLIENT_CAMERA_H

#include "engine/api/map.h"
#include "engine/api/snapshot.h"

/* The camera is this far above the player's eye until it catches up. It starts as {0}. */
typedef struct CameraLag {
    float height, previous_height;
    bool was_on_ground;
} CameraLag;

typedef struct Camera {
    Vec3 eye, angles;
    Axes axes;
    float fov; /* It means the same as in Scene. */
} Camera;

void camera_lag_tick(CameraLag *lag, const Map *map, const View *view);
/* `turn` is what the mouse has added to the angles since the last tick. */
Camera camera_place(const CameraLag *lag, const View *view, float blend, Vec3 turn, float fov);
/* Finds where a point shows in a window of that size. Returns false if it is out of view. */
bool camera_project(const Camera *camera, float width, float height, Vec3 point, float *x, float *y);

#endif
