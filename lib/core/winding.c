#include "lib/core/winding.h"

#include <string.h>

#define HALF_SIDE 4194304.0 /* units */

static void cross(const double *a, const double *b, double *out) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void winding_from_plane(Winding *winding, Plane plane) {
    static const int corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    double normal[3] = {plane.normal.x, plane.normal.y, plane.normal.z}, right[3], up[3];
    bool is_wall = fabs(normal[2]) < 0.7;
    cross((double[3]){0, !is_wall, is_wall}, normal, right);
    cross(normal, right, up);
    double squared = dot(normal, normal);
    winding->count = squared > 0 ? 4 : 0;
    for (int corner = 0; corner < winding->count; corner++)
        for (int i = 0; i < 3; i++)
            winding->points[corner][i] =
                normal[i] * plane.distance / squared +
                HALF_SIDE * (corners[corner][0] * right[i] + corners[corner][1] * up[i]);
}

void winding_clip(Winding *winding, Plane plane, double tolerance) {
    double normal[3] = {plane.normal.x, plane.normal.y, plane.normal.z}, heights[WINDING_CAPACITY];
    int count = winding->count, in_front = 0, behind = 0;
    for (int i = 0; i < count; i++) {
        double height = dot(normal, winding->points[i]) - plane.distance;
        heights[i] = fabs(height) <= tolerance ? 0 : height;
        in_front += heights[i] > 0;
        behind += heights[i] < 0;
    }
    if (!in_front)
        return;
    double kept[2 * WINDING_CAPACITY][3];
    int kept_count = 0;
    for (int i = 0; behind && i < count; i++) {
        int next = (i + 1) % count;
        const double *from = winding->points[i], *to = winding->points[next];
        if (heights[i] <= 0)
            memcpy(kept[kept_count++], from, sizeof kept[0]);
        if (heights[i] * heights[next] < 0) {
            double share = heights[i] / (heights[i] - heights[next]);
            for (int axis = 0; axis < 3; axis++)
                kept[kept_count][axis] = from[axis] + (to[axis] - from[axis]) * share;
            kept_count++;
        }
    }
    if (kept_count > WINDING_CAPACITY)
        return;
    winding->count = kept_count < 3 ? 0 : kept_count;
    memcpy(winding->points, kept, (size_t)winding->count * sizeof kept[0]);
}

double winding_area(const Winding *winding) {
    double area = 0;
    for (int i = 2; i < winding->count; i++) {
        double a[3], b[3], normal[3];
        for (int axis = 0; axis < 3; axis++) {
            a[axis] = winding->points[i - 1][axis] - winding->points[0][axis];
            b[axis] = winding->points[i][axis] - winding->points[0][axis];
        }
        cross(a, b, normal);
        area += sqrt(dot(normal, normal)) / 2;
    }
    return area;
}
