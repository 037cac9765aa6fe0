#include "engine/platform/audio_device.h"

#include "engine/platform/os.h"
#include "engine/platform/thread.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <SDL.h>
#include <stdatomic.h>

enum { BUFFER_FRAMES = 512, FRAME_SIZE = 2 * sizeof(float) };
enum { ALSA_TRY_LIMIT = 5 };

/* These times are in seconds. */
#define FIRST_RETRY 0.25
#define LONGEST_RETRY 2.0
#define LONGEST_CATCH_UP 0.25

/* Starting a driver can take a tenth of a second, so a second thread does it, and meanwhile owns all this. */
typedef struct Search {
    Thread *thread;
    atomic_bool is_done;
    SDL_AudioDeviceID found; /* It is still paused. */
    bool has_had_output;
    int alsa_outputs, alsa_tries;
} Search;

struct AudioDevice {
    AudioDeviceDef def;
    bool has_subsystem;
    SDL_AudioDeviceID id; /* It is 0 while there is none. */
    Search search;
    double retry_time, retry_gap;
    double filled_until; /* With no device, the mix has been run up to this time. */
};

static void SDLCALL feed(void *user, Uint8 *bytes, int size) {
    AudioDevice *device = user;
    device->def.fill(device->def.user, (float *)(void *)bytes, (size_t)size / FRAME_SIZE);
}

/* No change to the format is allowed, so SDL converts to whatever the device has, or comes to have. */
static SDL_AudioDeviceID open_output(AudioDevice *device) {
    SDL_AudioSpec wanted = {.freq = device->def.rate,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = feed,
                            .userdata = device};
    return SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
}

static void start_output(AudioDevice *device, SDL_AudioDeviceID id) {
    device->id = id;
    device->search.has_had_output = true;
    device->search.alsa_tries = 0;
    SDL_PauseAudioDevice(id, 0);
}

AudioDevice *audio_device_open(const AudioDeviceDef *def) {
    AudioDevice *device = NEW(AudioDevice);
    *device = (AudioDevice){.def = *def,
                            .has_subsystem = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0,
                            .retry_time = os_seconds() + FIRST_RETRY,
                            .retry_gap = FIRST_RETRY,
                            .filled_until = os_seconds()};
    SDL_AudioDeviceID id = device->has_subsystem ? open_output(device) : 0;
    if (id)
        start_output(device, id);
    else
        report_warning(def->diagnostics, "no-audio-device", place_in(NULL),
                       "there is no audio device, so the game runs without sound (%s)", SDL_GetError());
    return device;
}

static void drop_output(AudioDevice *device, double now) {
    SDL_CloseAudioDevice(device->id);
    device->id = 0;
    device->filled_until = now;
    /* A device that fails as soon as it is opened is not tried more often for that. */
    if (now > device->retry_time + LONGEST_RETRY)
        device->retry_gap = FIRST_RETRY;
    device->retry_time = now + device->retry_gap;
    report_warning(device->def.diagnostics, "audio-device-lost", place_in(NULL),
                   "the audio device was unplugged or has failed; sound returns when there is one");
}

/* ALSA prints its own complaints at each try, so it gets a few whenever its list of outputs changes. Other
 * drivers' lists are no guide: SDL stops keeping them up once the sound server has gone. */
static bool is_worth_a_try(Search *search) {
    const char *driver = SDL_GetCurrentAudioDriver();
    if (!driver || strcmp(driver, "alsa") != 0)
        return driver != NULL;
    int outputs = SDL_GetNumAudioDevices(0);
    search->alsa_tries = outputs == search->alsa_outputs ? search->alsa_tries : 0;
    search->alsa_outputs = outputs;
    if (!outputs || search->alsa_tries == ALSA_TRY_LIMIT)
        return false;
    search->alsa_tries++;
    return true;
}

/* A driver that has worked is kept. Another could take the card from under a sound server that is restarting,
 * and SDL 2.26 crashes if its PulseAudio driver is started while the server has no output. */
static void search_for_output(void *user) {
    AudioDevice *device = user;
    Search *search = &device->search;
    if (!search->has_had_output)
        SDL_AudioInit(NULL);
    if (is_worth_a_try(search))
        search->found = open_output(device);
    search->is_done = true;
}

static void look_for_output(AudioDevice *device, double now) {
    Search *search = &device->search;
    if (search->is_done) {
        thread_join(search->thread);
        if (search->found)
            start_output(device, search->found);
        search->thread = NULL;
        search->found = 0;
        search->is_done = false;
    } else if (!search->thread && now >= device->retry_time) {
        device->retry_gap = fmin(2 * device->retry_gap, LONGEST_RETRY);
        device->retry_time = now + device->retry_gap;
        search->thread = thread_start(search_for_output, device);
    }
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
    look_for_output(device, now);
}

bool audio_device_is_playing(const AudioDevice *device) {
    return device->id != 0;
}

void audio_device_close(AudioDevice *device) {
    if (!device)
        return;
    thread_join(device->search.thread);
    SDL_AudioQuit(); /* This closes the output too. */
    if (device->has_subsystem)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(device);
}
