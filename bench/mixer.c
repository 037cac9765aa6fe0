#include "bench/mixer.h"

#include "engine/api/snapshot.h"
#include "engine/audio/audio.h"
#include "engine/audio/pcm.h"
#include "engine/console/console.h"
#include "lib/sound_defs/sound_defs.h"
#include "lib/sound_defs/sound_file.h"

#include <time.h>

enum { VOICES = 256 };

#define GAIN 0.2F
#define RANGE 1000.0F

/* Both mixers get the same files: the first of each looping soundDef, repeated to fill the voices. */
static bool choose_files(const SoundDefs *defs, const char *files[VOICES]) {
    size_t count = 0;
    for (size_t i = 0; i < sound_defs_count(defs) && count < VOICES; i++)
        if (sound_defs_at(defs, i)->flags & SOUND_LOOPING && sound_defs_at(defs, i)->sample_count)
            files[count++] = sound_defs_at(defs, i)->samples[0].name;
    for (size_t i = count; count && i < VOICES; i++)
        files[i] = files[i - count];
    return count > 0;
}

static VoiceParams params_of(int voice, int tick) {
    float angle = (float)voice + 0.01F * (float)tick, radius = 100 + 2 * (float)voice;
    return (VoiceParams){.origin = v3(radius * cosf(angle), radius * sinf(angle), 0),
                         .gain = GAIN,
                         .pitch = 0.75F + 0.5F * (float)voice / VOICES + 0.001F * (float)(tick % 100),
                         .range = RANGE};
}

typedef struct Contender {
    void *context;
    void (*tick)(void *context, const VoiceParams params[VOICES], float *stereo);
} Contender;

static MixerRun measure(Contender contender, int ticks) {
    clock_t spent = 0;
    double energy = 0;
    for (int tick = 0; tick < ticks; tick++) {
        VoiceParams params[VOICES];
        for (int voice = 0; voice < VOICES; voice++)
            params[voice] = params_of(voice, tick);
        float stereo[2 * FRAMES_PER_TICK];
        clock_t start = clock();
        contender.tick(contender.context, params, stereo);
        spent += clock() - start;
        for (int i = 0; i < 2 * FRAMES_PER_TICK; i++)
            energy += stereo[i] * stereo[i];
    }
    return (MixerRun){(double)spent / CLOCKS_PER_SEC, sqrt(energy / (2.0 * FRAMES_PER_TICK * ticks))};
}

typedef struct Scuff {
    Audio *audio;
    VoiceId voices[VOICES];
} Scuff;

static void tick_scuff(void *context, const VoiceParams params[VOICES], float *stereo) {
    Scuff *scuff = context;
    VoiceImport voices = audio_voice_import(scuff->audio);
    for (int voice = 0; voice < VOICES; voice++)
        voices.update(voices.context, scuff->voices[voice], &params[voice]);
    audio_update(scuff->audio);
    audio_mix(scuff->audio, stereo, FRAMES_PER_TICK);
}

static bool run_scuff(const Content *content, const char *const files[VOICES], int ticks, MixerRun *run) {
    Console *console = console_create(content->diagnostics, (ConsoleOutput){0});
    Scuff scuff = {.audio = audio_create(content, console_import(console))};
    audio_stage_scripts(scuff.audio);
    audio_settle_scripts(scuff.audio, true);
    for (int voice = 0; voice < VOICES; voice++) {
        SoundId sound =
            audio_sound_import(scuff.audio).resolve(scuff.audio, &(SoundRequest){.name = files[voice]});
        VoiceParams params = params_of(voice, 0);
        scuff.voices[voice] = audio_voice_import(scuff.audio)
                                  .start(scuff.audio, sound, audio_pick(scuff.audio, sound), &params, true);
    }
    *run = measure((Contender){&scuff, tick_scuff}, ticks);
    bool all_played = audio_voice_count(scuff.audio) == VOICES;
    audio_destroy(scuff.audio);
    console_destroy(console);
    return all_played;
}

typedef bool Runner(const Content *content, const char *const files[VOICES], int ticks, MixerRun *run);

static bool run_on_library(Runner *runner, const Content *content, int ticks, MixerRun *run) {
    SoundDefs *defs = sound_defs_read(content);
    const char *files[VOICES];
    bool ran = choose_files(defs, files) && runner(content, files, ticks, run);
    scuff_sounds_destroy(defs);
    return ran;
}

bool mixer_bench_scuff(const Content *content, int ticks, MixerRun *run) {
    return run_on_library(run_scuff, content, ticks, run);
}

#if __has_include(<AL/alext.h>)

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

typedef struct OpenAl {
    ALCdevice *device;
    ALuint sources[VOICES], buffers[VOICES];
} OpenAl;

/* Its listener faces -Z, with +X to the right. Deferring makes it take a tick's changes at once. */
static void tick_openal(void *context, const VoiceParams params[VOICES], float *stereo) {
    OpenAl *al = context;
    alDeferUpdatesSOFT();
    for (int voice = 0; voice < VOICES; voice++) {
        alSource3f(al->sources[voice], AL_POSITION, -params[voice].origin.y, 0, -params[voice].origin.x);
        alSourcef(al->sources[voice], AL_PITCH, params[voice].pitch);
    }
    alProcessUpdatesSOFT();
    alcRenderSamplesSOFT(al->device, stereo, FRAMES_PER_TICK);
}

static bool fill_buffer(const Content *content, const char *name, ALuint buffer) {
    char path[SOUND_PATH_SIZE];
    ContentFile file;
    if (!sound_file_find(content, name, CONTENT_ALL, path) ||
        !content->read(content->context, path, CONTENT_ALL, &file))
        return false;
    Pcm *pcm = pcm_decode(file.bytes, file.size, &(PcmFault){0});
    content->release(&file);
    if (!pcm)
        return false;
    alBufferData(buffer, AL_FORMAT_MONO16, pcm->channels[0], (ALsizei)(pcm->format.frames * sizeof(int16_t)),
                 (ALsizei)pcm->format.rate);
    pcm_free(pcm);
    return true;
}

static int find_cubic_resampler(void) {
    for (int i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); i++)
        if (str_starts_with(str_of(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i)), "Cubic"))
            return i;
    return -1;
}

static bool start_sources(OpenAl *al, const Content *content, const char *const files[VOICES]) {
    alDistanceModel(AL_LINEAR_DISTANCE_CLAMPED);
    for (int voice = 0; voice < VOICES; voice++) {
        int first = 0; /* Voices that share a file share its buffer, as they do in Scuff. */
        while (strcmp(files[first], files[voice]) != 0)
            first++;
        if (first == voice && !fill_buffer(content, files[voice], al->buffers[voice]))
            return false;
        ALuint source = al->sources[voice];
        alSourcei(source, AL_BUFFER, (ALint)al->buffers[first]);
        alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, find_cubic_resampler());
        alSourcei(source, AL_LOOPING, AL_TRUE);
        alSourcef(source, AL_GAIN, GAIN);
        alSourcef(source, AL_MAX_DISTANCE, RANGE);
    }
    alSourcePlayv(VOICES, al->sources);
    return alGetError() == AL_NO_ERROR;
}

static bool run_openal(const Content *content, const char *const files[VOICES], int ticks, MixerRun *run) {
    static const ALCint settings[][2] = {{ALC_FREQUENCY, AUDIO_RATE},
                                         {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                         {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                         {ALC_HRTF_SOFT, ALC_FALSE},
                                         {ALC_MONO_SOURCES, VOICES},
                                         {ALC_MAX_AUXILIARY_SENDS, 0},
                                         {0, 0}};
    OpenAl al = {.device = alcLoopbackOpenDeviceSOFT(NULL)};
    ALCcontext *context = al.device ? alcCreateContext(al.device, (const ALCint *)settings) : NULL;
    bool ran = false;
    if (context) {
        alcMakeContextCurrent(context);
        alGenSources(VOICES, al.sources);
        alGenBuffers(VOICES, al.buffers);
        ran = start_sources(&al, content, files);
        if (ran)
            *run = measure((Contender){&al, tick_openal}, ticks);
        alDeleteSources(VOICES, al.sources);
        alDeleteBuffers(VOICES, al.buffers);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(context);
    }
    if (al.device)
        alcCloseDevice(al.device);
    return ran;
}

bool mixer_bench_openal(const Content *content, int ticks, MixerRun *run) {
    return run_on_library(run_openal, content, ticks, run);
}

#else

bool mixer_bench_openal(const Content *content, int ticks, MixerRun *run) {
    (void)content, (void)ticks, (void)run;
    return false;
}

#endif
