/* The audio thread, the decoding thread and the device. These are the tests to run under ThreadSanitizer. */
#include "engine/platform/audio_device.h"
#include "engine/platform/os.h"
#include "engine/platform/thread.h"
#include "tests/audio/live_rig.h"

#include <SDL.h>
#include <sndfile.h>
#include <stdatomic.h>

typedef struct Speaker {
    Audio *audio;
    atomic_bool should_stop;
    atomic_size_t frames, loud_frames;
} Speaker;

static void fill(void *user, float *stereo, size_t frames) {
    Speaker *speaker = user;
    audio_mix(speaker->audio, stereo, frames);
    for (size_t i = 0; i < frames; i++)
        speaker->loud_frames += fabsf(stereo[2 * i]) > 0.01F;
    speaker->frames += frames;
}

static void mix_until_stopped(void *user) {
    float stereo[2 * 333];
    while (!((Speaker *)user)->should_stop) {
        fill(user, stereo, COUNT_OF(stereo) / 2);
        os_sleep(1e-4);
    }
}

static void write_ogg(Rig *rig, double hertz) {
    Bytes ogg = {0};
    ogg_add_stream(&ogg, tone_of(hertz, 0.5), NULL);
    rig_write(rig, "mod/sound/a.ogg", ogg);
}

/* Waits until all has faded out, and destroys the rig. */
static void finish_playing(Rig *rig, Speaker *speaker, Thread *thread) {
    for (int wait = 0; wait < 20000 && audio_voice_count(rig->audio); wait++) {
        os_sleep(1e-3);
        audio_update(rig->audio);
    }
    speaker->should_stop = true;
    thread_join(thread);
    assert_int_equal(audio_voice_count(rig->audio), 0);
    assert_true(speaker->loud_frames > 0);
    rig_destroy(rig);
}

TEST(samples_are_replaced_under_a_running_mixer_and_no_voice_leaks) {
    Rig *rig = rig_create("a { sample a.ogg sample tone.wav }");
    Speaker speaker = {.audio = rig->audio};
    Thread *thread = thread_start(mix_until_stopped, &speaker);
    audio_decode_ahead(rig->audio);
    for (int tick = 0; tick < 400; tick++) {
        if (tick % 20 == 0) {
            write_ogg(rig, 200 + tick);
            rig_write(rig, "mod/sound/tone.wav", wav_of(tone_of(300 + tick, 0.05)));
            rig_reload(rig);
            rig_resolve(rig, "a", NULL);
            audio_update(rig->audio);
        }
        for (int i = 0; i < 40; i++)
            rig_play(rig, "a", params_at((float)((tick * 37 + i * 11) % 1100), 0, 0), i == 0);
        if (tick % 100 == 99)
            audio_start_map(rig->audio, 1);
        audio_update(rig->audio);
        os_sleep(2e-4);
    }
    finish_playing(rig, &speaker, thread);
}

TEST(live_bodies_are_struck_rubbed_stolen_and_retuned_under_a_running_mixer) {
    Rig *rig = live_rig_create("");
    Speaker speaker = {.audio = rig->audio};
    Thread *thread = thread_start(mix_until_stopped, &speaker);
    VoiceId loops[4] = {0};
    for (uint32_t tick = 0; tick < 200; tick++) {
        if (tick % 40 == 0) {
            scratch_write(
                rig->scratch, "mod/sound/recipes/steel.txt",
                arena_format(&rig->scratch->arena, "material steel { live { stiffness %u } }", 50 + tick));
            rig_reload(rig);
        }
        for (uint32_t i = 0; i < 6; i++) {
            VoiceParams blow = blow_on((tick * 6 + i) % 150);
            blow.touch.form.stuff.loss_factor = 0.003F;
            blow.delay = 0.004F * (float)i;
            rig_play(rig, "Steel.Hit", blow, false);
        }
        rig->voices.stop(rig->audio, loops[tick % 4]);
        loops[tick % 4] = rig_play(rig, "Steel.Scrape", scrape_on(tick % 3), true);
        rig->voices.follow(rig->audio, &(Ringing){tick % 150, {9, 9, 0}, 1, {5, 0.5F}});
        if (tick % 100 == 99)
            audio_start_map(rig->audio, 1);
        audio_update(rig->audio);
        for (size_t frames = speaker.frames; tick % 3 == 0 && speaker.frames == frames;)
            os_sleep(1e-4);
    }
    finish_playing(rig, &speaker, thread);
}

TEST(streams_are_filled_and_closed_under_a_running_mixer) {
    Rig *rig = rig_create("long { looping pitch 16 sample long.flac }");
    rig_write(rig, "mod/sound/long.flac", encoded(tone_of(20, 24), SF_FORMAT_FLAC | SF_FORMAT_PCM_16));
    Speaker speaker = {.audio = rig->audio};
    Thread *thread = thread_start(mix_until_stopped, &speaker);
    audio_decode_ahead(rig->audio);
    for (int round = 0; round < 4; round++) {
        rig_play(rig, "long", params_at(0, 0, 0), round % 2);
        /* That is long enough for the ring to be written over. */
        for (size_t until = speaker.frames + AUDIO_RATE / 2; speaker.frames < until; os_sleep(2e-4))
            audio_update(rig->audio);
        audio_start_map(rig->audio, 1);
    }
    speaker.should_stop = true;
    thread_join(thread);
    assert_true(speaker.loud_frames > 0);
    rig_destroy(rig);
}

TEST(neither_decoding_ahead_nor_the_size_of_the_buffers_changes_a_bit) {
    Rig *rigs[2] = {rig_create(""), rig_create("")};
    audio_decode_ahead(rigs[1]->audio);
    float outs[2][2 * 9000];
    for (int i = 0; i < 2; i++) {
        write_ogg(rigs[i], 440);
        rig_resolve(rigs[i], "a.ogg", NULL);
        audio_update(rigs[i]->audio);
        rigs[i]->voices.listen(rigs[i]->audio, &(Listener){.acoustics = {1, 1, 100, false}});
        rig_play(rigs[i], "a.ogg", params_at(50, 50, 0), false);
        audio_update(rigs[i]->audio);
        for (size_t at = 0, size = i ? 9 : 9000; at < 9000; at += size)
            audio_mix(rigs[i]->audio, outs[i] + 2 * at, size);
        rig_destroy(rigs[i]);
    }
    assert_memory_equal(outs[0], outs[1], sizeof outs[0]);
    assert_true(outs[0][2 * 8999] != 0);
}

static AudioDevice *open_device(Rig *rig, Speaker *speaker, const char *driver, const char *file) {
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
    SDL_setenv("SDL_DISKAUDIOFILE", file, 1);
    speaker->audio = rig->audio;
    rig_play(rig, "tone.wav", params_at(0, 0, 0), false);
    audio_update(rig->audio);
    return audio_device_open(
        &(AudioDeviceDef){AUDIO_RATE, fill, speaker, diagnostic_log_sink(&rig->scratch->log)});
}

#define POLL_UNTIL(device, condition)                                                                        \
    for (double give_up = os_seconds() + 30; audio_device_poll(device), !(condition); os_sleep(0.002))       \
    require(os_seconds() < give_up, "never came true: %s", #condition)

TEST(the_mix_reaches_the_device) {
    Rig *rig = rig_create("");
    Speaker speaker = {0};
    const char *path = scratch_path(rig->scratch, "out.raw");
    AudioDevice *device = open_device(rig, &speaker, "disk", path);
    POLL_UNTIL(device, speaker.frames > 4000);
    assert_true(audio_device_is_playing(device));
    audio_device_close(device);
    ContentFile file;
    assert_true(files_read_path(path, diagnostic_printer(stderr), &file));
    ARRAY_RESERVE(rig->tape, rig->tape.count = file.size / sizeof(float));
    memcpy(rig->tape.items, file.bytes, file.size);
    files_release(&file);
    assert_near(rig_peak(rig, 0, (double)rig->tape.count / 2 / AUDIO_RATE), 0.354, 0.01);
    scratch_expect_clean(rig->scratch);
    rig_destroy(rig);
}

TEST(with_no_device_it_says_so_and_sounds_run_their_course) {
    Rig *rig = rig_create("");
    Speaker speaker = {0};
    AudioDevice *device = open_device(rig, &speaker, "no-such-driver", "");
    assert_int_equal(scratch_expect(rig->scratch, "no-audio-device")->severity, SEVERITY_WARNING);
    POLL_UNTIL(device, (audio_update(rig->audio), audio_voice_count(rig->audio) == 0));
    assert_false(audio_device_is_playing(device));
    audio_device_close(device);
    rig_destroy(rig);
}

/* To SDL, a write that fails is a device that was unplugged. */
TEST(an_unplugged_device_is_reported_and_the_next_is_taken_up) {
    skip_if(OS_IS_WINDOWS, "there is no FIFO to stand for the device");
    Rig *rig = rig_create("");
    Speaker speaker = {0};
    os_ignore_closed_pipes();
    const char *listen = "cd \"$GAME\" && mkfifo plug && { head -c 4096 plug >/dev/null 2>&1 & }";
    assert_int_equal(scratch_run(rig->scratch, "%s", listen).status, 0);
    AudioDevice *device = open_device(rig, &speaker, "disk", scratch_path(rig->scratch, "plug"));
    POLL_UNTIL(device, !audio_device_is_playing(device));
    assert_contains(scratch_expect(rig->scratch, "audio-device-lost")->message, "unplugged");
    const char *path = scratch_path(rig->scratch, "out.raw");
    SDL_setenv("SDL_DISKAUDIOFILE", path, 1);
    POLL_UNTIL(device, audio_device_is_playing(device) && os_status(path).size > 0);
    audio_device_close(device);
    rig_destroy(rig);
}

TEST(a_sound_server_that_starts_after_the_game_is_taken_up) {
    Rig *rig = rig_create("");
    Speaker speaker = {0};
    const char *path = scratch_path(rig->scratch, "out.raw");
    AudioDevice *device = open_device(rig, &speaker, "no-such-driver", path);
    assert_false(audio_device_is_playing(device));
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    POLL_UNTIL(device, audio_device_is_playing(device) && os_status(path).size > 0);
    audio_device_close(device);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_replaced_under_a_running_mixer_and_no_voice_leaks),
        cmocka_unit_test(live_bodies_are_struck_rubbed_stolen_and_retuned_under_a_running_mixer),
        cmocka_unit_test(streams_are_filled_and_closed_under_a_running_mixer),
        cmocka_unit_test(neither_decoding_ahead_nor_the_size_of_the_buffers_changes_a_bit),
        cmocka_unit_test(the_mix_reaches_the_device),
        cmocka_unit_test(with_no_device_it_says_so_and_sounds_run_their_course),
        cmocka_unit_test(an_unplugged_device_is_reported_and_the_next_is_taken_up),
        cmocka_unit_test(a_sound_server_that_starts_after_the_game_is_taken_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
