#include "lib/synth/master.h"

#include "lib/synth/measure.h"

#include <math.h>

#define CEILING 0.7f    /* This is -3 dBFS, which leaves room for a lossy codec's overshoot. */
#define KNEE 0.4f       /* Samples under this pass unchanged. */
#define TAIL_SHARE 3e-5 /* This share of the energy is left when a sound has decayed by 45 dB. */

enum { SEAM_REACH = 12 }; /* A seam is judged by this many samples on each side. */

static int audible_length(Signal signal) {
    double total = 0, tail = 0;
    for (int i = 0; i < signal.count; i++)
        total += (double)signal.samples[i] * signal.samples[i];
    int count = signal.count;
    for (; count > 1 && tail < TAIL_SHARE * total; count--)
        tail += (double)signal.samples[count - 1] * signal.samples[count - 1];
    int with_fade = count + signal_samples_in(signal, 15);
    return with_fade < signal.count ? with_fade : signal.count;
}

/* The fade is long, so that a ring cut short by the recipe's length seems to die away. */
static void fade_out(Signal signal) {
    int count = signal.count / 4;
    for (int i = 0; i < count; i++)
        signal.samples[signal.count - 1 - i] *= sinf((float)SYNTH_PI / 2 * (float)i / (float)count);
}

static void soft_clip(Signal signal) {
    for (int i = 0; i < signal.count; i++) {
        float excess = fabsf(signal.samples[i]) - KNEE;
        if (excess > 0) {
            float rounded = KNEE + (CEILING - KNEE) * tanhf(excess / (CEILING - KNEE));
            signal.samples[i] = copysignf(rounded, signal.samples[i]);
        }
    }
}

static void reverse(float *samples, int count) {
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        float kept = samples[i];
        samples[i] = samples[j];
        samples[j] = kept;
    }
}

/* A codec encodes a file's two ends separately, and errs at each in proportion to the signal there. So a loop
 * is rotated until its seam is at its quietest moment. */
static void rotate_to_quietest_seam(Signal loop) {
    int calmest = 0;
    float least = INFINITY;
    for (int middle = SEAM_REACH; middle < loop.count - SEAM_REACH; middle++) {
        float unrest = 0;
        for (int i = middle - SEAM_REACH; i < middle + SEAM_REACH; i++)
            unrest += fabsf(loop.samples[i]) + 4 * fabsf(loop.samples[i + 1] - loop.samples[i]);
        if (unrest < least) {
            least = unrest;
            calmest = middle;
        }
    }
    reverse(loop.samples, calmest);
    reverse(loop.samples + calmest, loop.count - calmest);
    reverse(loop.samples, loop.count);
}

Signal master(Signal signal, float loudness) {
    /* Soft clipping costs some loudness and adds some DC, so the three steps repeat until they converge. */
    for (int round = 0; round < 8; round++) {
        signal_high_pass(signal, round == 0 ? 45 : 15);
        float now = measure_loudness(signal);
        if (now < MEASURE_SILENCE)
            break;
        signal_scale(signal, gain_from_decibels(loudness - now));
        soft_clip(signal);
        if (round > 0 && fabsf(loudness - now) < 0.2f)
            break;
    }
    if (signal.loop) {
        rotate_to_quietest_seam(signal);
    } else {
        signal.count = audible_length(signal);
        fade_out(signal);
    }
    return signal;
}
