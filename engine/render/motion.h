/* What changes in a stage as time passes. Time is in seconds. No OpenGL here. */
#ifndef SCUFF_RENDER_MOTION_H
#define SCUFF_RENDER_MOTION_H

#include "engine/render/look.h"

/* Texture coordinates (s, t) become (dot(u, (s, t, 1)), dot(v, (s, t, 1))). */
typedef struct UvTransform {
    Vec3 u, v;
} UvTransform;

/* How far through its present period something is: 0 to 1. Exact however long the game has run. */
float period_share(double periods);
/* Which of `count` frames shows. */
int frame_at(double time, float frames_per_second, int count);
float wave_at(const Wave *wave, double time);
/* Its phase, 0 to 2 pi. */
float wave_angle_at(const Wave *wave, double time);
UvTransform stage_transform_at(const Stage *stage, double time);

#endif
