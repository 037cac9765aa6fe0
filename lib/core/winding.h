/* Convex polygons cut out by planes, in double precision: how a solid's sides are found from its planes. */
#ifndef SCUFF_CORE_WINDING_H
#define SCUFF_CORE_WINDING_H

#include "lib/core/vec.h"

enum { WINDING_CAPACITY = 136 };

/* The points run anticlockwise as seen from the front. A winding is empty when its count is 0. */
typedef struct Winding {
    int count;
    double points[WINDING_CAPACITY][3];
} Winding;

/* Makes a square on the plane that is larger than any map. */
void winding_from_plane(Winding *winding, Plane plane);
/* Keeps what is behind the plane. Points within `tolerance` units count as on it; a winding that lies wholly
 * on it is kept. A cut that would pass the capacity is left out. */
void winding_clip(Winding *winding, Plane plane, double tolerance);
double winding_area(const Winding *winding);

static inline Vec3 winding_point(const Winding *winding, int index) {
    const double *point = winding->points[index];
    return v3((float)point[0], (float)point[1], (float)point[2]);
}

#endif
