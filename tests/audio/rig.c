#include "tests/audio/rig.h"

Rig *rig_create(const char *script) {
    Rig *rig = NEW(Rig);
    Scratch *scratch = rig->scratch = scratch_create();
    scratch_write(scratch, "bundled/scripts/sounds/none.txt", "");
    scratch_write(scratch, "mod/sound/test.sndshd", script);
    rig_write(rig, "mod/sound/tone.wav", wav_of(tone_of(1000, 0.5)));
    scratch->files = files_create(diagnostic_log_sink(&scratch->log));
    assert_true(files_add_folder(scratch->files, scratch_path(scratch, "bundled"), true));
    assert_true(files_add_folder(scratch->files, scratch_path(scratch, "mod"), false));
    rig->console = console_create(diagnostic_log_sink(&scratch->log), (ConsoleOutput){0});
    rig->audio = audio_create(files_content(scratch->files), console_import(rig->console));
    rig->voices = audio_voice_import(rig->audio);
    audio_start_map(rig->audio, 1);
    rig_reload(rig);
    return rig;
}

void rig_destroy(Rig *rig) {
    audio_destroy(rig->audio);
    console_destroy(rig->console);
    scratch_destroy(rig->scratch);
    ARRAY_FREE(rig->tape);
    free(rig);
}

void rig_write(Rig *rig, const char *path, Bytes bytes) {
    scratch_write_bytes(rig->scratch, path, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

void rig_reload(Rig *rig) {
    audio_stage_scripts(rig->audio);
    audio_settle_scripts(rig->audio, true);
}

void rig_set(Rig *rig, const char *cvar, const char *value) {
    const ConsoleImport *console = console_import(rig->console);
    console->run(console->context, &(CommandCall){.count = 2, .words = (const char *[]){cvar, value}});
}

SoundId rig_resolve(Rig *rig, const char *name, const char *fallback) {
    SoundImport sounds = audio_sound_import(rig->audio);
    return sounds.resolve(sounds.context, &(SoundRequest){name, fallback, {"asker.txt", 7, 3}});
}

VoiceParams params_at(float x, float y, float z) {
    return (VoiceParams){.origin = v3(x, y, z), .gain = 1, .pitch = 1};
}

VoiceId rig_play(Rig *rig, const char *name, VoiceParams params, bool loop) {
    SoundId sound = rig_resolve(rig, name, NULL);
    return rig->voices.start(rig->audio, sound, audio_pick(rig->audio, sound), &params, loop);
}

void rig_run(Rig *rig, double seconds) {
    for (long tick = lround(seconds * TICKS_PER_SECOND); tick > 0; tick--) {
        audio_update(rig->audio);
        ARRAY_RESERVE(rig->tape, rig->tape.count + 2 * FRAMES_PER_TICK);
        audio_mix(rig->audio, rig->tape.items + rig->tape.count, FRAMES_PER_TICK);
        rig->tape.count += 2 * FRAMES_PER_TICK;
    }
}

static const float *excerpt(const Rig *rig, double from, double to, size_t *frames) {
    size_t first = (size_t)lround(from * AUDIO_RATE), end = (size_t)lround(to * AUDIO_RATE);
    require(first < end && 2 * end <= rig->tape.count, "the tape ends before %g s", to);
    *frames = end - first;
    return rig->tape.items + 2 * first;
}

double rig_level(const Rig *rig, double hertz, double from, double to, int side) {
    size_t frames;
    const float *stereo = excerpt(rig, from, to, &frames);
    double real = 0, imaginary = 0, turn = 2 * acos(-1);
    for (size_t i = 0; i < frames; i++) {
        double windowed = stereo[2 * i + side] * (1 - cos(turn * (double)i / (double)frames));
        real += windowed * cos(turn * hertz * (double)i / AUDIO_RATE);
        imaginary += windowed * sin(turn * hertz * (double)i / AUDIO_RATE);
    }
    return 2 * hypot(real, imaginary) / (double)frames;
}

double rig_peak(const Rig *rig, double from, double to) {
    size_t frames;
    const float *stereo = excerpt(rig, from, to, &frames);
    float peak = 0;
    for (size_t i = 0; i < 2 * frames; i++) {
        require(isfinite(stereo[i]), "the output is not finite");
        peak = maxf(peak, fabsf(stereo[i]));
    }
    return peak;
}

double rig_rms(const Rig *rig, double from, double to, int side) {
    size_t frames;
    const float *stereo = excerpt(rig, from, to, &frames);
    double sum = 0;
    for (size_t i = 0; i < frames; i++)
        sum += (double)stereo[2 * i + side] * stereo[2 * i + side];
    return sqrt(sum / (double)frames);
}

double rig_roughness(const Rig *rig, double from, double to) {
    size_t frames;
    const float *stereo = excerpt(rig, from, to, &frames);
    float largest = 0;
    for (size_t i = 2; i < frames; i++)
        largest = maxf(largest, fabsf(stereo[2 * i] - 2 * stereo[2 * i - 2] + stereo[2 * i - 4]));
    return largest;
}
