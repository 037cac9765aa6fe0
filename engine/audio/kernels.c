#include "engine/audio/kernels.h"

enum { LANES = 8 };

/* Returns x * t, rounded, where t has 15 fractional bits. */
static int times(int x, int t) {
    return (x * t + (1 << 14)) >> 15;
}

/* The weights are whole numbers that add up to exactly RESAMPLE_GAIN, so their rounding adds no noise to a
 * steady level, and little to a slow wave. In 16 bits, a vector holds twice as many of them as of floats. */
static void resample(float *out, const int16_t *source, uint32_t position, uint32_t step) {
    for (int i = 0; i < BLOCK_FRAMES; i++, position += step) {
        const int16_t *taps = source + (position >> POSITION_BITS);
        int t = (uint16_t)position >> 1;
        /* This is (t^2 - t) / 2, which the first and last weights share. */
        int outer = (times(t, t) - t) >> 2;
        int last = times(outer, t), first = outer - last;
        int third = (t >> 1) - 2 * last + first, second = RESAMPLE_GAIN - outer - third;
        out[i] = (float)(taps[0] * first + taps[1] * second + taps[2] * third + taps[3] * last);
    }
}

const Kernels portable_mix_kernels = {resample, &live_portable_kernels};

#if defined(__x86_64__) || defined(__i386__)

#include <immintrin.h>
#include <stdbool.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) static inline

/* For each of eight outputs, this holds two pairs of 16-bit numbers: the first two taps or weights, and the
 * last two. */
typedef struct Pairs {
    __m256i early, late;
} Pairs;

AVX2_INLINE __m256i load_halves(const int16_t *low, const int16_t *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)low)),
                                   _mm_loadu_si128((const void *)high), 1);
}

/* Up to a step of 2, a pair of taps for each of four outputs lies within eight frames: one load and one
 * shuffle fetch them, which is several times quicker than a gather. */
AVX2_INLINE Pairs fetch_close(const int16_t *source, uint32_t position, uint32_t step, __m256i positions) {
    const int16_t *low = source + (position >> POSITION_BITS),
                  *high = source + ((position + 4 * step) >> POSITION_BITS);
    const __m256i third_bytes =
        _mm256_broadcastsi128_si256(_mm_setr_epi32(0x02020202, 0x06060606, 0x0A0A0A0A, 0x0E0E0E0E));
    __m256i frames = _mm256_shuffle_epi8(positions, third_bytes);
    __m256i offsets = _mm256_sub_epi8(frames, _mm256_shuffle_epi32(frames, 0));
    __m256i bytes = _mm256_add_epi8(_mm256_add_epi8(offsets, offsets), _mm256_set1_epi32(0x03020100));
    return (Pairs){_mm256_shuffle_epi8(load_halves(low, high), bytes),
                   _mm256_shuffle_epi8(load_halves(low + 2, high + 2), bytes)};
}

AVX2_INLINE Pairs fetch_far(const int16_t *source, __m256i positions) {
    __m256i frames = _mm256_srli_epi32(positions, POSITION_BITS);
    return (Pairs){_mm256_i32gather_epi32((const void *)source, frames, sizeof *source),
                   _mm256_i32gather_epi32((const void *)(source + 2), frames, sizeof *source)};
}

AVX2_INLINE void cubic_weights(__m256i fractions, Pairs weights[2]) {
    __m256i t = _mm256_srli_epi16(fractions, 1);
    __m256i outer = _mm256_srai_epi16(_mm256_sub_epi16(_mm256_mulhrs_epi16(t, t), t), 2);
    __m256i last = _mm256_mulhrs_epi16(outer, t), first = _mm256_sub_epi16(outer, last);
    __m256i third =
        _mm256_add_epi16(_mm256_sub_epi16(_mm256_srli_epi16(t, 1), _mm256_add_epi16(last, last)), first);
    __m256i second = _mm256_sub_epi16(_mm256_sub_epi16(_mm256_set1_epi16(RESAMPLE_GAIN), outer), third);
    weights[0] = (Pairs){_mm256_unpacklo_epi16(first, second), _mm256_unpacklo_epi16(third, last)};
    weights[1] = (Pairs){_mm256_unpackhi_epi16(first, second), _mm256_unpackhi_epi16(third, last)};
}

AVX2_INLINE void resample_with(bool is_close, float *out, const int16_t *source, uint32_t position,
                               uint32_t step) {
    __m256i positions = _mm256_add_epi32(
        _mm256_set1_epi32((int)position),
        _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((int)step)));
    /* Unpacking works within each half of a vector, so the lanes start in an order that it will put right. */
    __m256i order = _mm256_setr_epi16(0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15);
    __m256i fractions = _mm256_add_epi16(_mm256_set1_epi16((int16_t)position),
                                         _mm256_mullo_epi16(order, _mm256_set1_epi16((int16_t)step)));
    for (const float *end = out + BLOCK_FRAMES; out < end;) {
        Pairs weights[2];
        cubic_weights(fractions, weights);
        fractions = _mm256_add_epi16(fractions, _mm256_set1_epi16((int16_t)(2 * LANES * step)));
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++, out += LANES, position += LANES * step) {
            Pairs taps =
                is_close ? fetch_close(source, position, step, positions) : fetch_far(source, positions);
            __m256i sums = _mm256_add_epi32(_mm256_madd_epi16(taps.early, weights[half].early),
                                            _mm256_madd_epi16(taps.late, weights[half].late));
            _mm256_storeu_ps(out, _mm256_cvtepi32_ps(sums));
            positions = _mm256_add_epi32(positions, _mm256_set1_epi32((int)step * LANES));
        }
    }
}

AVX2 static void resample_avx2(float *out, const int16_t *source, uint32_t position, uint32_t step) {
    if (step <= 2 * POSITION_ONE)
        resample_with(true, out, source, position, step);
    else
        resample_with(false, out, source, position, step);
}

const Kernels *kernels_best(void) {
    static const Kernels avx2_kernels = {resample_avx2, &live_avx2_kernels};
    return __builtin_cpu_supports("avx2") ? &avx2_kernels : &portable_mix_kernels;
}

#else

const Kernels *kernels_best(void) {
    return &portable_mix_kernels;
}

#endif
