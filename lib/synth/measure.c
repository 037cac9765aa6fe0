#include "lib/synth/measure.h"

#include <math.h>

enum { WINDOW_BLOCKS = 20, BLOCK_MILLISECONDS = 5 };

float measure_peak(Signal signal) {
    float peak = 0;
    for (int i = 0; i < signal.count; i++)
        peak = fmaxf(peak, fabsf(signal.samples[i]));
    return peak;
}

float measure_loudness(Signal signal) {
    Filter bass = {0}, treble = {0};
    filter_tune(&bass, 100, signal.rate);
    filter_tune(&treble, 1500, signal.rate);
    int block_size = signal_samples_in(signal, BLOCK_MILLISECONDS);
    double blocks[WINDOW_BLOCKS] = {0};
    double total = 0, window = 0, loudest = 0;
    for (int i = 0; i < signal.count; i++) {
        double *block = &blocks[i / block_size % WINDOW_BLOCKS];
        if (i % block_size == 0) {
            window -= *block;
            *block = 0;
        }
        float heard = filter_step(&bass, signal.samples[i]).high;
        float bright = filter_step(&treble, heard).high;
        double energy = (double)heard * heard + 1.5 * bright * bright;
        *block += energy;
        window += energy;
        total += energy;
        loudest = fmax(loudest, window);
    }
    double power = signal.loop ? total / signal.count : loudest / (WINDOW_BLOCKS * block_size);
    return (float)(10 * log10(power + 1e-30));
}
