/* The camera turns with the mouse at once, while props are drawn between two ticks. So the prop that the
 * player holds would trail behind every turn, and shiver, unless it is turned with the camera. */
#ifndef SCUFF_CLIENT_HELD_VIEW_H
#define SCUFF_CLIENT_HELD_VIEW_H

#include "client/camera.h"
#include "lib/core/memory.h"

/* It starts as {0}. */
typedef struct HeldView {
    Vec3 angles, previous_angles; /* of the view, in the last two ticks */
    float firmness, previous_firmness;
    Snapshot snapshot;
    ARRAY(Visual) visuals;
} HeldView;

void held_view_tick(HeldView *held, const View *view);
/* Returns the snapshot to draw, which lasts until the next call. */
const Snapshot *held_view_steady(HeldView *held, const Snapshot *snapshot, const Camera *camera, float blend);

#endif
