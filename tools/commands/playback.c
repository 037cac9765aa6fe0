#include "tools/commands/playback.h"

#include "engine/audio/audio.h"
#include "engine/audio/wav_writer.h"
#include "engine/platform/audio_device.h"
#include "engine/platform/os.h"
#include "lib/core/memory.h"

#include <stdatomic.h>

enum { RING_SAMPLES = 1 << 15 }; /* This is a third of a second, in stereo. */
#define POLL_SECONDS 0.02

struct Playback {
    WavWriter *wav;
    AudioDevice *device;
    float ring[RING_SAMPLES];
    atomic_size_t written, played; /* These count samples, and only one thread writes each. */
};

static void fill(void *user, float *stereo, size_t frames) {
    Playback *playback = user;
    size_t played = playback->played, written = playback->written;
    for (size_t i = 0; i < 2 * frames; i++)
        stereo[i] = played < written ? playback->ring[played++ % RING_SAMPLES] : 0;
    playback->played = played;
}

Playback *playback_open(const char *wav, DiagnosticSink diagnostics) {
    Playback *playback = NEW(Playback);
    if (wav)
        playback->wav = wav_writer_open(wav, diagnostics);
    else
        playback->device = audio_device_open(&(AudioDeviceDef){AUDIO_RATE, fill, playback, diagnostics});
    if (playback->wav || playback->device)
        return playback;
    free(playback);
    return NULL;
}

/* Waits until no more than `most` samples are queued. Returns false if nothing is playing them. */
static bool wait_for_device(Playback *playback, size_t most) {
    while (audio_device_is_playing(playback->device) && !os_interrupted()) {
        if (playback->written - playback->played <= most)
            return true;
        os_sleep(POLL_SECONDS);
        audio_device_poll(playback->device);
    }
    return false;
}

bool playback_add(Playback *playback, const float *stereo, size_t frames) {
    if (playback->wav)
        return wav_writer_add(playback->wav, stereo, frames);
    for (size_t i = 0; i < frames && wait_for_device(playback, RING_SAMPLES - 2); i++) {
        size_t written = playback->written;
        playback->ring[written % RING_SAMPLES] = stereo[2 * i];
        playback->ring[(written + 1) % RING_SAMPLES] = stereo[2 * i + 1];
        playback->written = written + 2;
    }
    return true;
}

bool playback_close(Playback *playback) {
    if (playback->device)
        wait_for_device(playback, 0);
    audio_device_close(playback->device);
    bool is_whole = !playback->wav || wav_writer_close(playback->wav);
    free(playback);
    return is_whole;
}
