/* Fills in a Touch from shapes and contact reports. */
#ifndef SCUFF_CONTACT_AUDIO_TOUCH_FORMS_H
#define SCUFF_CONTACT_AUDIO_TOUCH_FORMS_H

#include "lib/core/contact_report.h"
#include "lib/surface/surface.h"

/* Numbers a part of a part. Two may have the same number, but hardly ever in one body. */
static inline uint32_t touch_part_within(uint32_t part, uint32_t number) {
    return (part + 1) * 0x9E3779B1U + number;
}

/* Sets the kind and size of the form, and the place. The point and the direction are in the shape's own
 * space, about its middle. A capsule rings as a cylinder, and any shape that is not round as a box. */
void touch_set_shape(Touch *touch, Shape shape, Vec3 size, Vec3 point, Vec3 direction);
/* The same for a floor or a wall, which is taken to be built of panels. It sets the part, the stuff and the
 * damping too. */
void touch_set_slab(Touch *touch, const Surface *surface, SurfaceId id, Vec3 point, Vec3 direction);
/* For a part of a door, a wall or a static model, whose form is set. It becomes a slab, no larger than
 * itself, if it is wider than a panel, or is a large brush that is thicker than what it stands for. The point
 * and the direction are as for touch_set_slab. */
void touch_build_in(Touch *touch, const Surface *surface, SurfaceId id, Vec3 point, Vec3 direction,
                    bool is_brush);
/* Whether a floor of it is heard under a scrape: it is thin and stiff, or soft enough to be stirred. */
bool touch_ground_sounds(const Surface *surface);
/* Sets the kind, all that is of the other side, and the force. */
void touch_set_drive(Touch *touch, const SurfaceTable *table, const ContactReport *report, int side);
/* Makes it the knock of a flat form's rim, so many radians round, on a ground that does not move. */
void touch_set_knock(Touch *touch, const Surface *ground, float speed, float turn);
/* The units/s at which the contact runs round the rim of a round form that spins so, in radians/s about its
 * own axes. As a disc falls flat, this grows far beyond the speed at which the disc itself moves. */
float touch_rim_speed(const Touch *touch, Vec3 spin);

#endif
