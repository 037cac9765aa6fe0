/* Makes an OsStatus.stamp from what a system says of a file. */
#ifndef SCUFF_PLATFORM_STAMP_H
#define SCUFF_PLATFORM_STAMP_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t stamp_from(const uint64_t *parts, size_t count) {
    uint64_t stamp = 1;
    for (size_t i = 0; i < count; i++)
        stamp = (stamp ^ parts[i]) * 0x9E3779B97F4A7C15U + (stamp >> 31);
    return stamp;
}

#endif
