/* libscuff's touch in Scuff's own vectors, and the same touch as the modules know it. Include this before any
 * header of libscuff that has a vector. */
#ifndef SCUFF_CORE_PUBLIC_TOUCH_H
#define SCUFF_CORE_PUBLIC_TOUCH_H

#include "lib/core/touch.h"

#define SCUFF_VEC3 Vec3
#include "libscuff/touch.h"

#include <string.h>

/* From `kind` to `load` both have the same frozen fields, with the same numbers for kinds. */
#define SHARED_TOUCH_SIZE offsetof(Touch, prefers_samples)
_Static_assert(offsetof(ScuffTouch, load) + sizeof(float) - offsetof(ScuffTouch, kind) == SHARED_TOUCH_SIZE &&
                   (int)SCUFF_TOUCH_SHOT == TOUCH_SHOT && (int)SCUFF_FORM_PIPE == FORM_PIPE,
               "the two touches are laid out alike");

static inline ScuffTouch touch_to_public(const Touch *touch) {
    SCUFF_INIT(ScuffTouch, given);
    memcpy((char *)&given + offsetof(ScuffTouch, kind), touch, SHARED_TOUCH_SIZE);
    return given;
}

static inline Touch touch_from_public(const ScuffTouch *given) {
    Touch touch = {0};
    memcpy(&touch, (const char *)given + offsetof(ScuffTouch, kind), SHARED_TOUCH_SIZE);
    return touch;
}

/* These give 0 for finite numbers, and otherwise NaN. So one comparison of their sum checks them all. */
static inline float flaw_of(float number) {
    return 0 * number;
}

static inline float flaw_of_vector(Vec3 v) {
    return flaw_of(v.x) + flaw_of(v.y) + flaw_of(v.z);
}

#endif
