/* This is the system's sound output. Without one, the game says so and runs on. */
#ifndef SCUFF_PLATFORM_AUDIO_DEVICE_H
#define SCUFF_PLATFORM_AUDIO_DEVICE_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct AudioDeviceDef {
    /* This is in frames a second. The device may run at another rate, and in another format. */
    int rate;
    /* Writes frames of left then right. It is called on the device's thread or, while there is no device,
     * from audio_device_poll, so that sounds still run their course. It is never called on two threads at
     * once. */
    void (*fill)(void *user, float *stereo, size_t frames);
    void *user;
    DiagnosticSink diagnostics;
} AudioDeviceDef;

typedef struct AudioDevice AudioDevice;

/* Opens the default output and starts it. It never returns NULL: having no output is only a warning. Only one
 * may be open at a time. */
AudioDevice *audio_device_open(const AudioDeviceDef *def);
/* Call this once a frame. It warns if the device has been unplugged, and takes up a new one within 2 s. */
void audio_device_poll(AudioDevice *device);
bool audio_device_is_playing(const AudioDevice *device);
/* `fill` is not running when this returns. Takes NULL. */
void audio_device_close(AudioDevice *device);

#endif
