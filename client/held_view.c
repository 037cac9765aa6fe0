#include "client/held_view.h"

void held_view_tick(HeldView *held, const View *view) {
    held->previous_angles = held->angles;
    held->previous_firmness = held->firmness;
    held->angles = view->angles;
    held->firmness = view->hold_firmness;
}

/* Takes a pose that was held in front of a view with those angles to the same place in front of the camera.
 */
static void bring_round(Vec3 *origin, Quat *rotation, Vec3 eye, Vec3 angles, const Camera *camera,
                        float distance, float firmness) {
    Vec3 turn = v3_sub(camera->angles, angles);
    turn = v3(turn.x * firmness, remainderf(turn.y, 360) * firmness, 0);
    Vec3 from = v3_along(eye, angles_axes(angles).x, distance);
    Vec3 to = v3_along(eye, angles_axes(v3_add(angles, turn)).x, distance);
    Quat yaw = quat_from_angles(v3(0, turn.y, 0));
    *origin = v3_add(to, quat_rotate(yaw, v3_sub(*origin, from)));
    *rotation = quat_mul(yaw, *rotation);
}

const Snapshot *held_view_steady(HeldView *held, const Snapshot *snapshot, const Camera *camera,
                                 float blend) {
    const View *view = &snapshot->view;
    float firmness = lerpf(held->previous_firmness, held->firmness, blend);
    if (!view->carrying || firmness == 0)
        return snapshot;
    held->visuals.count = 0;
    for (size_t i = 0; i < snapshot->visual_count; i++) {
        Visual visual = snapshot->visuals[i];
        if (visual.is_held) {
            bring_round(&visual.origin, &visual.rotation, view->eye, held->angles, camera,
                        view->hold_distance, firmness);
            bring_round(&visual.previous_origin, &visual.previous_rotation, view->previous_eye,
                        held->previous_angles, camera, view->hold_distance, firmness);
        }
        ARRAY_PUSH(held->visuals, visual);
    }
    held->snapshot = *snapshot;
    held->snapshot.visuals = held->visuals.items;
    return &held->snapshot;
}
