/* These functions work out what changes in a stage as time passes. Time is in seconds. Nothing here uses
 * OpenGL. */
#ifndef SCUFF_RENDER_ANIMATION_H
#define SCUFF_RENDER_ANIMATION_H

#include "engine/render/shader.h"

/* Texture coordinates (s, t) become (dot(u, (s, t, 1)), dot(v, (s, t, 1))). */
typedef struct UvTransform {
    Vec3 u, v;
} UvTransform;

/* Returns how far through its period something is, from 0 to 1. It is exact however long the game has run. */
float period_share(double periods);
/* Returns which of `count` frames shows. */
int frame_at(double time, float frames_per_second, int count);
float wave_at(const Wave *wave, double time);
/* Returns the wave's phase, from 0 to 2 pi. */
float wave_angle_at(const Wave *wave, double time);
UvTransform stage_transform_at(const Stage *stage, double time);

#endif
