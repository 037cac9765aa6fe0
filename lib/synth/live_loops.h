/* The kernels, on eight lanes with AVX2 and on four with any other processor. Each operation rounds as IEEE
 * 754 says, and every sum is taken in one order, so both widths give the same bits. */
#ifndef SCUFF_SYNTH_LIVE_LOOPS_H
#define SCUFF_SYNTH_LIVE_LOOPS_H

#include "lib/synth/live_kernels.h"

#include <string.h>

#ifdef __AVX2__
enum { WIDTH = 8 };
#else
enum { WIDTH = 4 };
#endif

#define LOOP_INLINE __attribute__((always_inline)) static inline

typedef float Lanes __attribute__((vector_size(4 * WIDTH)));

typedef int32_t LaneBits __attribute__((vector_size(4 * WIDTH)));

LOOP_INLINE Lanes lanes_at(const float *from) {
    Lanes value;
    memcpy(&value, from, sizeof value);
    return value;
}

LOOP_INLINE void lanes_put(float *to, Lanes value) {
    memcpy(to, &value, sizeof value);
}

LOOP_INLINE Lanes lanes_abs(Lanes value) {
    return (Lanes)((LaneBits)value & INT32_MAX);
}

LOOP_INLINE void add_group(float *to, const Lanes group[LIVE_GROUP]) {
    lanes_put(to, lanes_at(to) + ((group[0] + group[1]) + (group[2] + group[3])));
}

LOOP_INLINE void ring_group(float *out, const LivePoles *poles, const LivePhasors *phasors,
                            const uint8_t *list, int lane) {
    Lanes early[LIVE_GROUP], late[LIVE_GROUP];
    float first[LIVE_GROUP], second[LIVE_GROUP];
#pragma GCC unroll 4
    for (int i = 0; i < LIVE_GROUP; i++) {
        const LiveStride *stride = &poles->strides[list[i]];
        const float *cosines = stride->real + lane, *sines = stride->imaginary + lane;
        float real = phasors->real[list[i]], imaginary = phasors->imaginary[list[i]];
        early[i] = real * lanes_at(sines) + imaginary * lanes_at(cosines);
        late[i] = real * lanes_at(sines + LIVE_LANES) + imaginary * lanes_at(cosines + LIVE_LANES);
        first[i] = stride->first;
        second[i] = stride->second;
    }
    add_group(out + lane, early);
    add_group(out + lane + LIVE_LANES, late);
    for (int frame = lane + 2 * LIVE_LANES; frame < LIVE_FRAMES; frame += 2 * LIVE_LANES) {
#pragma GCC unroll 4
        for (int i = 0; i < LIVE_GROUP; i++) {
            early[i] = first[i] * late[i] - second[i] * early[i];
            late[i] = first[i] * early[i] - second[i] * late[i];
        }
        add_group(out + frame, early);
        add_group(out + frame + LIVE_LANES, late);
    }
}

static void ring(float *out, const LivePoles *poles, const LivePhasors *phasors, const uint8_t *list,
                 int count) {
    for (int at = 0; at < count; at += LIVE_GROUP)
        for (int lane = 0; lane < LIVE_LANES; lane += WIDTH)
            ring_group(out, poles, phasors, list + at, lane);
}

/* Under a force a vector holds one frame of several modes. They run as two-pole filters, which take half the
 * products of a phasor: y[n + 1] = first * y[n] - second * y[n - 1] + input * force[n]. */
LOOP_INLINE void drive_group(float *sums, const LivePhasors *poles, LivePhasors *phasors, const float *gains,
                             const float *force, int mode) {
    Lanes now[LIVE_GROUP], past[LIVE_GROUP], first[LIVE_GROUP], second[LIVE_GROUP], input[LIVE_GROUP];
#pragma GCC unroll 4
    for (int i = 0; i < LIVE_GROUP; i++) {
        int at = mode + i * LIVE_LANES;
        Lanes cosine = lanes_at(poles->real + at), sine = lanes_at(poles->imaginary + at);
        first[i] = cosine + cosine;
        second[i] = cosine * cosine + sine * sine;
        input[i] = sine * lanes_at(gains + at);
        now[i] = lanes_at(phasors->imaginary + at);
        past[i] = now[i] * cosine - lanes_at(phasors->real + at) * sine;
    }
#pragma GCC unroll 2
    for (int frame = 0; frame < LIVE_FRAMES; frame++, sums += LIVE_LANES) {
        add_group(sums, now);
#pragma GCC unroll 4
        for (int i = 0; i < LIVE_GROUP; i++) {
            Lanes rest = input[i] * force[frame] - past[i];
            past[i] = second[i] * now[i];
            now[i] = first[i] * now[i] + rest;
        }
    }
#pragma GCC unroll 4
    for (int i = 0; i < LIVE_GROUP; i++) {
        int at = mode + i * LIVE_LANES;
        Lanes real = (now[i] * lanes_at(poles->real + at) - past[i]) / lanes_at(poles->imaginary + at);
        lanes_put(phasors->real + at, real);
        lanes_put(phasors->imaginary + at, now[i]);
    }
}

static void drive(float *restrict out, const LivePoles *poles, LivePhasors *phasors, const float *gains,
                  const float *force, int count) {
    _Alignas(32) float sums[LIVE_FRAMES][LIVE_LANES] = {0};
    for (int mode = 0; mode < count; mode += LIVE_GROUP * LIVE_LANES)
        for (int lane = 0; lane < LIVE_LANES; lane += WIDTH)
            drive_group((float *)sums + lane, &poles->frame, phasors, gains, force, mode + lane);
    for (int frame = 0; frame < LIVE_FRAMES; frame++) {
        const float *sum = sums[frame];
        out[frame] += ((sum[0] + sum[1]) + (sum[2] + sum[3])) + ((sum[4] + sum[5]) + (sum[6] + sum[7]));
    }
}

/* Squares are taken only above the floor, where they cannot be denormal. */
static LiveCensus advance(LivePhasors *phasors, const LivePhasors *turns, float fall, float floor) {
    LiveCensus census = {0};
    for (int lane = 0; lane < LIVE_LANES; lane += WIDTH) {
        Lanes squares = {0};
        LaneBits counts = {0};
        for (int at = lane; at < LIVE_MODES; at += LIVE_LANES) {
            Lanes real = fall * lanes_at(phasors->real + at),
                  imaginary = fall * lanes_at(phasors->imaginary + at);
            if (turns) {
                Lanes cosine = lanes_at(turns->real + at), sine = lanes_at(turns->imaginary + at),
                      before = real;
                real = before * cosine - imaginary * sine;
                imaginary = before * sine + imaginary * cosine;
            }
            LaneBits is_heard = lanes_abs(real) + lanes_abs(imaginary) > floor;
            real = (Lanes)((LaneBits)real & is_heard);
            imaginary = (Lanes)((LaneBits)imaginary & is_heard);
            lanes_put(phasors->real + at, real);
            lanes_put(phasors->imaginary + at, imaginary);
            squares += real * real + imaginary * imaginary;
            counts -= is_heard;
        }
        for (int i = 0; i < WIDTH; i++) {
            census.count += counts[i];
            census.squares += squares[i];
        }
    }
    return census;
}

LOOP_INLINE void noise_group(float *out, int frames, const LiveTap *taps, int lane) {
    Lanes gains[LIVE_GROUP], heard[LIVE_GROUP];
    float ratios[LIVE_GROUP], steps[LIVE_GROUP];
    const float *sources[LIVE_GROUP];
#pragma GCC unroll 4
    for (int i = 0; i < LIVE_GROUP; i++) {
        gains[i] = taps[i].amplitude * lanes_at(taps[i].envelope->start + lane);
        ratios[i] = taps[i].envelope->ratio;
        steps[i] = taps[i].amplitude * taps[i].envelope->step;
        sources[i] = taps[i].noise;
    }
    for (int frame = lane; frame < frames; frame += LIVE_LANES) {
#pragma GCC unroll 4
        for (int i = 0; i < LIVE_GROUP; i++) {
            heard[i] = gains[i] * lanes_at(sources[i] + frame);
            gains[i] = ratios[i] * gains[i] + steps[i];
        }
        add_group(out + frame, heard);
    }
}

static void noise(float *out, int frames, const LiveTap *taps, int count) {
    for (int at = 0; at < count; at += LIVE_GROUP)
        for (int lane = 0; lane < LIVE_LANES; lane += WIDTH)
            noise_group(out, frames, taps + at, lane);
}

static float shape(float *block, const LiveEnvelope *envelope) {
    for (int lane = 0; lane < LIVE_LANES; lane += WIDTH) {
        Lanes gains = lanes_at(envelope->start + lane);
        float ratio = envelope->ratio, step = envelope->step;
        for (int frame = lane; frame < LIVE_FRAMES; frame += LIVE_LANES, gains = ratio * gains + step)
            lanes_put(block + frame, gains * lanes_at(block + frame));
    }
    float peaks[LIVE_LANES] = {0}, peak = 0;
    for (int frame = 0; frame < LIVE_FRAMES; frame += LIVE_LANES)
        for (int lane = 0; lane < LIVE_LANES; lane++)
            peaks[lane] = maxf(peaks[lane], fabsf(block[frame + lane]));
    for (int lane = 0; lane < LIVE_LANES; lane++)
        peak = maxf(peak, peaks[lane]);
    return peak;
}

static void accumulate(float *restrict bus, const float *restrict in, float gain, float slope) {
    static const float first_frames[LIVE_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (int lane = 0; lane < LIVE_LANES; lane += WIDTH) {
        Lanes gains = gain + lanes_at(first_frames + lane) * slope;
#pragma GCC unroll 20
        for (int frame = 0; frame < LIVE_FRAMES; frame += LIVE_LANES) {
            lanes_put(bus + frame + lane, lanes_at(bus + frame + lane) + lanes_at(in + frame + lane) * gains);
            gains += LIVE_LANES * slope;
        }
    }
}

#endif
