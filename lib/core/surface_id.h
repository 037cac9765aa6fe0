/* The handle of a surface, for code that passes surfaces on without reading the table. */
#ifndef SCUFF_CORE_SURFACE_ID_H
#define SCUFF_CORE_SURFACE_ID_H

#include <stdint.h>

/* An index into one surface table; a reload may change it. */
typedef uint32_t SurfaceId;

enum { DEFAULT_SURFACE = 0 };
#define NO_SURFACE UINT32_MAX

#endif
