#include "engine/audio/kernels.h"

static void resample(float *out, const int16_t *source, uint32_t place, uint32_t step) {
    for (int i = 0; i < BLOCK_FRAMES; i++, place += step) {
        const int16_t *taps = source + (place >> PLACE_BITS);
        float t = (float)(place & (PLACE_ONE - 1)) * (1.0F / PLACE_ONE);
        /* Twice the polynomial's coefficients, which are then whole numbers. */
        int linear = taps[2] - taps[0];
        int square = 2 * taps[0] - 5 * taps[1] + 4 * taps[2] - taps[3];
        int cube = 3 * (taps[1] - taps[2]) + taps[3] - taps[0];
        out[i] = (((float)cube * t + (float)square) * t + (float)linear) * t + (float)(2 * taps[1]);
    }
}

static void accumulate(float *restrict bus, const float *restrict in, float gain, float slope) {
    for (int i = 0; i < BLOCK_FRAMES; i++)
        bus[i] += in[i] * (gain + (float)i * slope);
}

const Kernels portable_kernels = {resample, accumulate};

#if defined(__x86_64__) || defined(__i386__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { LANES = 8 };

/* Of 16-bit pairs, in each 32-bit lane: the first times a plus the second times b. */
AVX2 static inline __m256i weigh(__m256i pairs, int16_t a, int16_t b) {
    return _mm256_madd_epi16(pairs, _mm256_unpacklo_epi16(_mm256_set1_epi16(a), _mm256_set1_epi16(b)));
}

/* `early` has each lane's first two taps, and `late` its last two. */
AVX2 static inline __m256 interpolate(__m256i early, __m256i late, __m256i places) {
    __m256i fractions = _mm256_and_si256(places, _mm256_set1_epi32(PLACE_ONE - 1));
    __m256 t = _mm256_mul_ps(_mm256_cvtepi32_ps(fractions), _mm256_set1_ps(1.0F / PLACE_ONE));
    __m256 linear = _mm256_cvtepi32_ps(_mm256_add_epi32(weigh(early, -1, 0), weigh(late, 1, 0)));
    __m256 square = _mm256_cvtepi32_ps(_mm256_add_epi32(weigh(early, 2, -5), weigh(late, 4, -1)));
    __m256 cube = _mm256_cvtepi32_ps(_mm256_add_epi32(weigh(early, -1, 3), weigh(late, -3, 1)));
    __m256 sum = _mm256_add_ps(_mm256_mul_ps(cube, t), square);
    sum = _mm256_add_ps(_mm256_mul_ps(sum, t), linear);
    return _mm256_add_ps(_mm256_mul_ps(sum, t), _mm256_cvtepi32_ps(weigh(early, 0, 2)));
}

AVX2 static inline __m256i load_halves(const int16_t *low, const int16_t *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const void *)low)),
                                   _mm_loadu_si128((const void *)high), 1);
}

/* Up to a step of 2, a pair of taps for each of four outputs lies within eight frames: one load and one
 * shuffle fetch them, which is several times quicker than a gather. */
AVX2 static inline __m256 resample_close(const int16_t *source, uint32_t place, uint32_t step,
                                         __m256i places) {
    const int16_t *low = source + (place >> PLACE_BITS), *high = source + ((place + 4 * step) >> PLACE_BITS);
    __m256i frames = _mm256_srli_epi32(places, PLACE_BITS);
    __m256i offsets = _mm256_sub_epi32(frames, _mm256_shuffle_epi32(frames, 0));
    __m256i in_both_halves = _mm256_or_si256(offsets, _mm256_slli_epi32(offsets, 16));
    __m256i bytes = _mm256_add_epi32(_mm256_mullo_epi16(in_both_halves, _mm256_set1_epi16(0x0202)),
                                     _mm256_set1_epi32(0x03020100));
    return interpolate(_mm256_shuffle_epi8(load_halves(low, high), bytes),
                       _mm256_shuffle_epi8(load_halves(low + 2, high + 2), bytes), places);
}

AVX2 static inline __m256 resample_far(const int16_t *source, __m256i places) {
    __m256i frames = _mm256_srli_epi32(places, PLACE_BITS);
    return interpolate(_mm256_i32gather_epi32((const void *)source, frames, sizeof *source),
                       _mm256_i32gather_epi32((const void *)(source + 2), frames, sizeof *source), places);
}

AVX2 static void resample_avx2(float *out, const int16_t *source, uint32_t place, uint32_t step) {
    __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), stride = _mm256_set1_epi32((int)step * LANES);
    __m256i places = _mm256_add_epi32(_mm256_set1_epi32((int)place),
                                      _mm256_mullo_epi32(lanes, _mm256_set1_epi32((int)step)));
    for (int i = 0; i < BLOCK_FRAMES; i += LANES, place += LANES * step) {
        _mm256_storeu_ps(out + i, step <= 2 * PLACE_ONE ? resample_close(source, place, step, places)
                                                        : resample_far(source, places));
        places = _mm256_add_epi32(places, stride);
    }
}

AVX2 static void accumulate_avx2(float *restrict bus, const float *restrict in, float gain, float slope) {
    __m256 indices = _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7);
#pragma GCC unroll 20
    for (int i = 0; i < BLOCK_FRAMES; i += LANES) {
        __m256 gains = _mm256_add_ps(_mm256_set1_ps(gain), _mm256_mul_ps(indices, _mm256_set1_ps(slope)));
        __m256 added = _mm256_mul_ps(_mm256_loadu_ps(in + i), gains);
        _mm256_storeu_ps(bus + i, _mm256_add_ps(_mm256_loadu_ps(bus + i), added));
        indices = _mm256_add_ps(indices, _mm256_set1_ps(LANES));
    }
}

const Kernels *kernels_best(void) {
    static const Kernels avx2_kernels = {resample_avx2, accumulate_avx2};
    return __builtin_cpu_supports("avx2") ? &avx2_kernels : &portable_kernels;
}

#else

const Kernels *kernels_best(void) {
    return &portable_kernels;
}

#endif
