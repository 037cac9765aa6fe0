#include "tests/synth/specimen.h"

#include "lib/core/memory.h"
#include "lib/synth/live_rehearsal.h"

int specimen_setup(void **state) {
    Specimen *specimen = *state = NEW(Specimen);
    specimen->bank = live_bank_create(live_kernels_best());
    return 0;
}

int specimen_teardown(void **state) {
    Specimen *specimen = *state;
    live_bank_destroy(specimen->bank);
    arena_free(&specimen->arena);
    free(specimen);
    return 0;
}

Form form_of(FormKind kind, Vec3 size, Stuff stuff, float thickness) {
    stuff.thickness = thickness;
    return (Form){kind, size, stuff};
}

void specimen_start(Specimen *specimen, Form form) {
    LiveMaterial material = live_material_default();
    live_body_design(&specimen->body, &form, &material, 1, 7);
    live_voice_start(&specimen->voice, &specimen->body.tuning, 7);
    bool is_round = form.kind == FORM_CYLINDER || form.kind == FORM_SPHERE;
    specimen->touch =
        (Touch){.kind = TOUCH_BLOW,
                .form = form,
                .mass = form.kind == FORM_SLAB ? 0 : specimen->body.form.mass,
                .place = is_round ? v3(1, 0, form.kind == FORM_SPHERE ? 0 : 0.9F) : v3(0.92F, 0, 1),
                .direction = is_round ? v3(-1, 0, 0) : v3(0, 0, -1),
                .other_mass = 0.03F,
                .other_stiffness = 200,
                .radius = 0.75F,
                .speed = 300};
}

void specimen_strike(Specimen *specimen, float loudness, uint64_t seed, int delay) {
    LiveBlow blow;
    live_blow_design(&blow, &specimen->body, &specimen->touch, loudness, seed);
    live_rehearse(&blow, &specimen->body, specimen->touch.support, specimen->bank);
    live_voice_strike(&specimen->voice, &blow, delay);
}

Signal specimen_listen(Specimen *specimen, float seconds, const LiveFeed *feed) {
    int count = (int)lroundf(seconds * LIVE_RATE / LIVE_FRAMES) * LIVE_FRAMES;
    Signal signal = {ARENA_NEW(&specimen->arena, float, count), count, LIVE_RATE, false};
    for (int at = 0; at < count; at += LIVE_FRAMES)
        live_voice_render(&specimen->voice, specimen->bank, feed, feed != NULL, signal.samples + at);
    return signal;
}

Signal specimen_take(Specimen *specimen, float loudness, uint64_t seed, float seconds) {
    live_voice_start(&specimen->voice, &specimen->body.tuning, seed);
    live_voice_support(&specimen->voice, specimen->touch.support);
    specimen_strike(specimen, loudness, seed, 0);
    return specimen_listen(specimen, seconds, NULL);
}

double amplitude_at(Signal signal, double hertz, double from, double seconds) {
    int first = (int)(from * signal.rate), count = (int)(seconds * signal.rate);
    Phasor sum = {0}, turn = phasor_pole(hertz, 0), carrier = {1, 0};
    for (int i = 0; i < count; i++, carrier = phasor_times(carrier, turn)) {
        double value = signal.samples[first + i] * (1 - cos(2 * SYNTH_PI * i / count));
        sum.real += value * carrier.real;
        sum.imaginary += value * carrier.imaginary;
    }
    return 2 * hypot(sum.real, sum.imaginary) / count;
}
