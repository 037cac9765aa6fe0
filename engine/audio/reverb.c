#include "engine/audio/reverb.h"

#include "engine/audio/audio.h"
#include "engine/audio/kernels.h"
#include "lib/core/memory.h"

#include <string.h>

enum { LINES = 16, DIFFUSERS = 3, LONGEST_PREDELAY = AUDIO_RATE * 60 / 1000, PREDELAY_FADE_BLOCKS = 32 };

#define SPEED_OF_SOUND 13500.0F /* units/s */
/* Each block, the acoustics move this share of the way to their targets. That is a time constant of 0.28
 * s. */
#define GLIDE 0.012F
#define DIFFUSION 0.6F
#define SILENCE 1e-6F

/* The lengths are in frames. They are primes, so that no echoes line up. Each is longer than a block, so a
 * block can be read whole before any of it is written. */
static const int line_lengths[LINES] = {541,  631,  727,  829,  947,  1061, 1181, 1307,
                                        1439, 1579, 1733, 1889, 2053, 2237, 2423, 2621};
static const int diffuser_lengths[DIFFUSERS] = {167, 239, 383};

/* Over a block, each gain is interpolated linearly from its value in the last block. */
typedef struct Gains {
    float decay, level; /* These are the smoothed values. */
    float input, lines[LINES];
} Gains;

typedef struct Delay {
    float *ring;
    int size, at; /* `at` is written next. */
} Delay;

struct Reverb {
    Delay predelay, diffusers[DIFFUSERS], lines[LINES];
    Gains gains;
    /* The first two are in frames, and the last counts the blocks of the cross-fade that are left. */
    int predelay_from, predelay_to, predelay_fade;
    int quiet_frames;
    bool is_ringing;
};

static Delay delay_new(int size) {
    return (Delay){NEW_ARRAY(float, (size_t)size), size, 0};
}

static void delay_read(const Delay *delay, int frames_ago, int count, float *out) {
    int from = delay->at - frames_ago + (delay->at < frames_ago ? delay->size : 0);
    int first = count < delay->size - from ? count : delay->size - from;
    memcpy(out, delay->ring + from, (size_t)first * sizeof *out);
    memcpy(out + first, delay->ring, (size_t)(count - first) * sizeof *out);
}

static void delay_write(Delay *delay, const float *block) {
    int first = BLOCK_FRAMES < delay->size - delay->at ? BLOCK_FRAMES : delay->size - delay->at;
    memcpy(delay->ring + delay->at, block, (size_t)first * sizeof *block);
    memcpy(delay->ring, block + first, (size_t)(BLOCK_FRAMES - first) * sizeof *block);
    delay->at = (delay->at + BLOCK_FRAMES) % delay->size;
}

Reverb *reverb_create(void) {
    Reverb *reverb = NEW(Reverb);
    reverb->predelay = delay_new(LONGEST_PREDELAY + BLOCK_FRAMES);
    for (int i = 0; i < DIFFUSERS; i++)
        reverb->diffusers[i] = delay_new(diffuser_lengths[i]);
    for (int i = 0; i < LINES; i++)
        reverb->lines[i] = delay_new(line_lengths[i] + 1);
    return reverb;
}

void reverb_destroy(Reverb *reverb) {
    free(reverb->predelay.ring);
    for (int i = 0; i < DIFFUSERS; i++)
        free(reverb->diffusers[i].ring);
    for (int i = 0; i < LINES; i++)
        free(reverb->lines[i].ring);
    free(reverb);
}

static float glided(float value, float target) {
    return fabsf(target - value) < 1e-3F ? target : lerpf(value, target, GLIDE);
}

/* Each line loses 60 dB in the decay time. The input makes up for that, so only `level` sets the energy. */
static void tune(Gains *gains, float decay) {
    if (decay == gains->decay)
        return;
    float kept = 0;
    for (int i = 0; i < LINES; i++) {
        gains->lines[i] = powf(1e-3F, (float)line_lengths[i] / (decay * AUDIO_RATE));
        kept += gains->lines[i] * gains->lines[i] / LINES;
    }
    gains->input = sqrtf((1 - kept) / maxf(kept, 0.25F) / LINES);
    gains->decay = decay;
}

/* Moves the settings towards the acoustics. While the reverb is silent, they jump straight there. */
static void follow(Reverb *reverb, const Acoustics *acoustics) {
    float decay = clampf(acoustics->decay, 0.05F, 10), level = clampf(acoustics->level, 0, 1);
    int predelay = (int)clampf(acoustics->free_path / SPEED_OF_SOUND * AUDIO_RATE, 0, LONGEST_PREDELAY);
    Gains *gains = &reverb->gains;
    tune(gains, reverb->is_ringing ? glided(gains->decay, decay) : decay);
    gains->level = reverb->is_ringing ? glided(gains->level, level) : level;
    if (!reverb->is_ringing) {
        reverb->predelay_to = predelay;
        reverb->predelay_fade = 0;
    } else if (!reverb->predelay_fade && abs(predelay - reverb->predelay_to) > BLOCK_FRAMES) {
        reverb->predelay_from = reverb->predelay_to;
        reverb->predelay_to = predelay;
        reverb->predelay_fade = PREDELAY_FADE_BLOCKS;
    }
}

/* Moving the tap would bend the pitch, so it fades from the old one to the new. */
static void predelay(Reverb *reverb, const float *in, float out[restrict BLOCK_FRAMES]) {
    delay_write(&reverb->predelay, in);
    delay_read(&reverb->predelay, reverb->predelay_to + BLOCK_FRAMES, BLOCK_FRAMES, out);
    if (!reverb->predelay_fade)
        return;
    float old[BLOCK_FRAMES];
    delay_read(&reverb->predelay, reverb->predelay_from + BLOCK_FRAMES, BLOCK_FRAMES, old);
    int frames_left = reverb->predelay_fade-- * BLOCK_FRAMES;
    for (int i = 0; i < BLOCK_FRAMES; i++)
        out[i] = lerpf(out[i], old[i], (float)(frames_left - i) / (PREDELAY_FADE_BLOCKS * BLOCK_FRAMES));
}

/* Far below hearing, numbers become denormal, and arithmetic on them is a hundred times slower. */
static float flushed(float value) {
    return (value + 1e-12F) - 1e-12F;
}

/* This all-pass filter smears a click, and leaves the spectrum alone. */
static void diffuse(Delay *delay, float block[restrict BLOCK_FRAMES]) {
    float delayed[BLOCK_FRAMES], fed[BLOCK_FRAMES];
    delay_read(delay, delay->size, BLOCK_FRAMES, delayed);
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        fed[i] = flushed(block[i] + DIFFUSION * delayed[i]);
        block[i] = delayed[i] - DIFFUSION * fed[i];
    }
    delay_write(delay, fed);
}

/* The three taps damp the highs at every pass, as air and walls do. The 1/4 cancels the gain of `scatter`. */
static void read_line(const Delay *line, float from, float to, float out[restrict BLOCK_FRAMES]) {
    float taps[BLOCK_FRAMES + 2];
    delay_read(line, line->size, BLOCK_FRAMES + 2, taps);
    float gain = from / 4, slope = (to - from) / (4 * BLOCK_FRAMES);
    for (int i = 0; i < BLOCK_FRAMES; i++)
        out[i] = (0.7F * taps[i + 1] + 0.15F * (taps[i] + taps[i + 2])) * (gain + (float)i * slope);
}

static void butterfly(float *restrict a, float *restrict b) {
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        float sum = a[i] + b[i];
        b[i] = a[i] - b[i];
        a[i] = sum;
    }
}

/* Applies a Hadamard matrix, so that every line feeds every other. Its gain is exactly 4. */
static void scatter(float blocks[LINES][BLOCK_FRAMES]) {
    for (int gap = 1; gap < LINES; gap *= 2)
        for (int line = 0; line < LINES; line++)
            if (!(line & gap))
                butterfly(blocks[line], blocks[line + gap]);
}

static bool is_silent(const float *block) {
    int loud = 0;
    for (int i = 0; i < BLOCK_FRAMES; i++)
        loud += fabsf(block[i]) > SILENCE;
    return !loud;
}

void reverb_process(Reverb *reverb, const Acoustics *acoustics, const float *in, float *left, float *right) {
    Gains before = reverb->gains;
    follow(reverb, acoustics);
    const Gains *from = reverb->is_ringing ? &before : &reverb->gains, *to = &reverb->gains;
    bool has_input = to->level > 0 && !is_silent(in);
    if (!has_input && !reverb->is_ringing)
        return;
    /* The level is applied on the way in, so that what is ringing rings out when the listener leaves. */
    float feed[BLOCK_FRAMES], scaled[BLOCK_FRAMES] = {0}, blocks[LINES][BLOCK_FRAMES];
    float gain = from->level * from->input;
    live_portable_kernels.accumulate(scaled, in, gain, (to->level * to->input - gain) / BLOCK_FRAMES);
    predelay(reverb, scaled, feed);
    for (int i = 0; i < DIFFUSERS; i++)
        diffuse(&reverb->diffusers[i], feed);
    for (int line = 0; line < LINES; line++)
        read_line(&reverb->lines[line], from->lines[line], to->lines[line], blocks[line]);
    scatter(blocks);
    /* The outputs are two rows of the matrix, so each has every line in it and the two are uncorrelated. */
    live_portable_kernels.accumulate(left, blocks[5], 2, 0);
    live_portable_kernels.accumulate(right, blocks[10], 2, 0);
    bool is_quiet = !has_input && is_silent(blocks[5]) && is_silent(blocks[10]);
    for (int line = 0; line < LINES; line++) {
        float sign = line % 3 ? 1 : -1;
        for (int i = 0; i < BLOCK_FRAMES; i++)
            blocks[line][i] = flushed(blocks[line][i] + feed[i] * sign);
        delay_write(&reverb->lines[line], blocks[line]);
    }
    reverb->quiet_frames = is_quiet ? reverb->quiet_frames + BLOCK_FRAMES : 0;
    reverb->is_ringing = reverb->quiet_frames < 2 * (LONGEST_PREDELAY + line_lengths[LINES - 1]);
}
