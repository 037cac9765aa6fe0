/* Little-endian numbers at any alignment. The caller has checked that the bytes are there. */
#ifndef SCUFF_CORE_BYTES_H
#define SCUFF_CORE_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint16_t read_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}
static inline uint32_t read_u32(const uint8_t *bytes) {
    return read_u16(bytes) | (uint32_t)read_u16(bytes + 2) << 16;
}
static inline int16_t read_i16(const uint8_t *bytes) {
    return (int16_t)read_u16(bytes);
}
static inline int32_t read_i32(const uint8_t *bytes) {
    return (int32_t)read_u32(bytes);
}
static inline float read_f32(const uint8_t *bytes) {
    uint32_t bits = read_u32(bytes);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}
static inline void write_u16(uint8_t *bytes, uint16_t number) {
    bytes[0] = (uint8_t)number;
    bytes[1] = (uint8_t)(number >> 8);
}
static inline void write_u32(uint8_t *bytes, uint32_t number) {
    write_u16(bytes, (uint16_t)number);
    write_u16(bytes + 2, (uint16_t)(number >> 16));
}

/* Returns whether `length` things from `offset` lie within `size`. The test cannot overflow. */
static inline bool range_fits(uint64_t offset, uint64_t length, uint64_t size) {
    return offset <= size && length <= size - offset;
}

#endif
