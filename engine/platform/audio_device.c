#include "engine/platform/audio_device.h"

#include "engine/base/memory.h"
#include "engine/base/os.h"
#include "engine/base/report.h"

#include <SDL.h>

enum { BUFFER_FRAMES = 512, FRAME_SIZE = 2 * sizeof(float) };

/* Seconds. Opening a device can stall a frame, so the tries at one that keeps failing grow further apart. */
#define FIRST_RETRY 0.25
#define LAST_RETRY 8.0
#define LONGEST_CATCH_UP 0.25

struct AudioDevice {
    AudioDeviceDef def;
    bool has_driver;
    SDL_AudioDeviceID id; /* 0 while there is none */
    int outputs;          /* how many the system had at the last look */
    double retry_time, retry_gap;
    double filled_until; /* with no device */
};

static void SDLCALL feed(void *user, Uint8 *bytes, int size) {
    AudioDevice *device = user;
    device->def.fill(device->def.user, (float *)(void *)bytes, (size_t)size / FRAME_SIZE);
}

/* No change to the format is allowed, so SDL converts to whatever the device has, or comes to have. */
static bool connect_output(AudioDevice *device) {
    SDL_AudioSpec wanted = {.freq = device->def.rate,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = feed,
                            .userdata = device};
    device->id = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (device->id)
        SDL_PauseAudioDevice(device->id, 0);
    return device->id != 0;
}

AudioDevice *audio_device_open(const AudioDeviceDef *def) {
    AudioDevice *device = NEW(AudioDevice);
    *device = (AudioDevice){.def = *def,
                            .has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0,
                            .retry_time = INFINITY,
                            .retry_gap = FIRST_RETRY,
                            .filled_until = os_seconds()};
    if (!device->has_driver || !connect_output(device))
        report_warning(def->diagnostics, "no-audio-device", place_in(NULL),
                       "there is no audio device, so the game runs without sound (%s)", SDL_GetError());
    device->outputs = device->has_driver ? SDL_GetNumAudioDevices(0) : 0;
    return device;
}

static void drop_output(AudioDevice *device, double now) {
    SDL_CloseAudioDevice(device->id);
    device->id = 0;
    device->filled_until = now;
    if (now > device->retry_time + LAST_RETRY)
        device->retry_gap = FIRST_RETRY;
    device->retry_time = now + fmin(device->retry_gap, LAST_RETRY);
    report_warning(device->def.diagnostics, "audio-device-lost", place_in(NULL),
                   "the audio device was unplugged or has failed; sound returns when there is one");
}

static void look_for_output(AudioDevice *device, double now) {
    int outputs = SDL_GetNumAudioDevices(0);
    if (outputs > device->outputs) {
        device->retry_time = now;
        device->retry_gap = FIRST_RETRY;
    }
    device->outputs = outputs;
    if (now < device->retry_time)
        return;
    device->retry_gap = fmin(2 * device->retry_gap, 2 * LAST_RETRY);
    if (!connect_output(device))
        device->retry_time = device->retry_gap > LAST_RETRY ? INFINITY : now + device->retry_gap;
}

/* Otherwise all that was started meanwhile would sound at once when a device comes. */
static void play_to_nobody(AudioDevice *device, double now) {
    float unheard[2 * BUFFER_FRAMES];
    device->filled_until = fmax(device->filled_until, now - LONGEST_CATCH_UP);
    while (device->filled_until < now) {
        device->def.fill(device->def.user, unheard, BUFFER_FRAMES);
        device->filled_until += (double)BUFFER_FRAMES / device->def.rate;
    }
}

void audio_device_poll(AudioDevice *device) {
    double now = os_seconds();
    if (device->id && SDL_GetAudioDeviceStatus(device->id) == SDL_AUDIO_STOPPED)
        drop_output(device, now);
    if (device->id)
        return;
    play_to_nobody(device, now);
    if (device->has_driver)
        look_for_output(device, now);
}

bool audio_device_is_playing(const AudioDevice *device) {
    return device->id != 0;
}

void audio_device_close(AudioDevice *device) {
    if (!device)
        return;
    if (device->id)
        SDL_CloseAudioDevice(device->id);
    if (device->has_driver)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(device);
}
