#include "client/camera.h"

#include "lib/core/eye_lag.h"

#define HEAD_ROOM 3.0F /* The camera stays this many units below a ceiling. */

void camera_lag_tick(CameraLag *lag, const Map *map, const View *view) {
    lag->previous_height = lag->height;
    bool glides = view->on_ground && lag->was_on_ground;
    lag->height = eye_lag_after(lag->height, glides ? view->eye.z - view->previous_eye.z : 0);
    lag->was_on_ground = view->on_ground;
    if (lag->height > 0) {
        float reach = lag->height + HEAD_ROOM;
        Trace up = map->trace(map, 0, view->eye, v3_add(view->eye, v3(0, 0, reach)), v3_splat(0), MASK_SOLID);
        lag->height = maxf(reach * up.fraction - HEAD_ROOM, 0);
    }
}

Camera camera_place(const CameraLag *lag, const View *view, float blend, Vec3 turn, float fov) {
    Camera camera = {v3_lerp(view->previous_eye, view->eye, blend), v3_add(view->angles, turn), .fov = fov};
    camera.eye.z += lerpf(lag->previous_height, lag->height, blend);
    camera.angles.x = clampf(camera.angles.x, -VIEW_PITCH_LIMIT, VIEW_PITCH_LIMIT);
    camera.axes = angles_axes(camera.angles);
    return camera;
}

bool camera_project(const Camera *camera, float width, float height, Vec3 point, float *x, float *y) {
    Vec3 local = axes_unrotate(&camera->axes, v3_sub(point, camera->eye));
    if (!(local.x > 1))
        return false;
    float half_height_at_one = tanf(camera->fov * RADIANS_PER_DEGREE / 2) * 3 / 4;
    float pixels_per_unit = height / 2 / (half_height_at_one * local.x);
    *x = width / 2 - local.y * pixels_per_unit;
    *y = height / 2 - local.z * pixels_per_unit;
    return *x >= 0 && *x <= width && *y >= 0 && *y <= height;
}
