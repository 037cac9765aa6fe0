/* The measurements by which synthesised sounds are judged. */
#ifndef SCUFF_TESTS_ACOUSTICS_H
#define SCUFF_TESTS_ACOUSTICS_H

#include "lib/synth/signal.h"

enum { TIMBRE_BANDS = 16 }; /* half octaves from 62 Hz */

typedef struct Timbre {
    double centroid; /* Hz, of the power spectrum */
    double decay;    /* seconds until 99% of the energy has passed */
    double tonality; /* dB by which the spectrum's peaks stand out: near 0 for noise, more for a ring */
    double bands[TIMBRE_BANDS]; /* dB against the whole, and no lower than -40 */
} Timbre;

Timbre timbre_of(Signal signal);

/* In dB: the RMS difference of the bands, with the difference in purity, and with a doubling of the
 * decay time counted as 6. */
double timbre_distance(const Timbre *a, const Timbre *b);

/* How sharply the signal bends where its end meets its start, against the RMS of its bends elsewhere. */
double seam_bend(Signal signal);

/* RMS of `count` samples from `first` on, wrapping round the end. */
double rms_of(Signal signal, int first, int count);

#endif
