/* The system's sound output. Without one, the game says so and runs on. */
#ifndef SCUFF_PLATFORM_AUDIO_DEVICE_H
#define SCUFF_PLATFORM_AUDIO_DEVICE_H

#include "lib/core/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct AudioDeviceDef {
    int rate; /* frames a second; the device may run at another, and in another format */
    /* Writes frames of left then right. It is called on the device's thread or, while there is no device,
     * from audio_device_poll, so that sounds still run their course. Never on two threads at once. */
    void (*fill)(void *user, float *stereo, size_t frames);
    void *user;
    DiagnosticSink diagnostics;
} AudioDeviceDef;

typedef struct AudioDevice AudioDevice;

/* Opens the default output and starts it. Never NULL: if there is none, that is a warning. One at a time. */
AudioDevice *audio_device_open(const AudioDeviceDef *def);
/* Once a frame. Warns if the device has been unplugged, and takes one up within 2 s of there being one. */
void audio_device_poll(AudioDevice *device);
bool audio_device_is_playing(const AudioDevice *device);
/* `fill` is not running when this returns. Takes NULL. */
void audio_device_close(AudioDevice *device);

#endif
