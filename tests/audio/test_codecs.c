#include "engine/audio/pcm.h"
#include "engine/audio/wav_writer.h"
#include "engine/platform/os.h"
#include "lib/core/bytes.h"
#include "lib/core/random.h"
#include "tests/audio/rig.h"

#include <sndfile.h>

TEST(every_wav_encoding_gives_the_same_sound) {
    static const int encodings[][2] = {{1, 8},  {1, 16}, {1, 24},       {1, 32},
                                       {3, 32}, {3, 64}, {0x10001, 24}, {0x10003, 32}};
    for (size_t i = 0; i < 2 * COUNT_OF(encodings); i++) {
        int tag = encodings[i / 2][0], bits = encodings[i / 2][1];
        Tone tone = {440, 0.04, 0.9, 11025, 1 + (int)i % 2};
        Bytes wav = wav_begin();
        wav_add_format(&wav, tone, tag, bits);
        wav_add_data(&wav, tone, tag, bits);
        expect_tone(wav, tone, bits == 8 ? 0.004 : 2e-5);
    }
}

TEST(more_than_two_channels_are_mixed_down) {
    Tone tone = {440, 0.01, 0.6, 48000, 6};
    Pcm *pcm = expect_decoded(wav_of(tone));
    assert_int_equal(pcm->format.channels, 1);
    assert_near(pcm->channels[0][20] / 32768.0, (5 * tone_at(tone, 20, 0) + tone_at(tone, 20, 1)) / 6, 1e-4);
    pcm_free(pcm);
}

TEST(odd_chunks_are_passed_over_however_they_are_padded) {
    Tone tone = tone_of(440, 0.01);
    static const char *const paddings[] = {"", "\0", " ", "x"};
    for (size_t i = 0; i < COUNT_OF(paddings); i++) {
        Bytes wav = wav_begin();
        wav_add_chunk(&wav, "junk", "abc", 3);
        bytes_add(&wav, paddings[i], i > 0);
        wav_add_data(&wav, tone, 1, 16);
        wav_add_format(&wav, tone, 1, 16);
        expect_tone(wav, tone, 2e-5);
    }
}

TEST(a_wav_that_was_cut_off_plays_what_there_is) {
    Bytes wav = wav_of(tone_of(440, 0.02));
    wav.count -= 2 * 441 - 1;
    expect_tone(wav, tone_of(440, 0.01), 2e-5);
}

TEST(a_streamed_wav_plays_whatever_size_it_claims) {
    static const uint32_t sizes[] = {0, 0x7FFFFFFF, UINT32_MAX};
    Tone tone = tone_of(440, 0.01);
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        Bytes wav = wav_begin();
        wav_add_format(&wav, tone, 1, 16);
        wav_add_chunk(&wav, "junk", "abc", i % 2 ? 3 : 0);
        size_t size_at = wav.count + 4;
        wav_add_data(&wav, tone, 1, 16);
        write_u32(wav.items + size_at, sizes[i / 2]);
        expect_tone(wav, tone, 2e-5);
    }
    Bytes empty = wav_of(tone_of(440, 0));
    wav_add_chunk(&empty, "LIST", "INFO", 4);
    expect_tone(empty, tone_of(440, 0), 0);
}

/* The file has four blocks of 64 bytes, with arbitrary samples and corrections. */
static Bytes noisy_adpcm(int channels) {
    Random random = {1};
    uint8_t blocks[4][64];
    for (int block = 0; block < 4; block++)
        for (int i = 0; i < 64; i++)
            blocks[block][i] =
                (uint8_t)(i < channels       ? (uint32_t)(2 * block + i) % 7
                          : i < 3 * channels ? random_below(&random, 2)
                                             : random_below(&random, 256) & (block ? 0xFF : 0x33));
    Bytes wav = wav_begin();
    wav_add_adpcm_format(&wav, channels, 64);
    wav_add_chunk(&wav, "data", blocks, sizeof blocks);
    return wav;
}

TEST(adpcm_blocks_may_hold_fewer_frames_than_they_have_room_for) {
    enum { FULL = 116, USED = 100, USED_AT = 38 };
    Bytes wav = noisy_adpcm(1);
    write_u16(wav.items + USED_AT, USED);
    Pcm *full = expect_decoded(noisy_adpcm(1)), *pcm = expect_decoded(wav);
    assert_int_equal(pcm->format.frames, 4 * USED);
    for (size_t block = 0; block < 4; block++)
        assert_memory_equal(pcm->channels[0] + block * USED, full->channels[0] + block * FULL,
                            USED * sizeof(int16_t));
    pcm_free(full);
    pcm_free(pcm);
}

enum {
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    OPUS = SF_FORMAT_OGG | SF_FORMAT_OPUS
};

TEST(compressed_files_give_the_same_sound) {
    static const struct {
        int format;
        double tolerance;
    } cases[] = {{SF_FORMAT_RF64 | SF_FORMAT_PCM_24, 1e-4},
                 {SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG, 1e-4},
                 {SF_FORMAT_WAV | SF_FORMAT_ULAW, 0.02},
                 {SF_FORMAT_WAV | SF_FORMAT_ALAW, 0.02},
                 {SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, 0.02},
                 {SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, 0.02},
                 {FLAC, 1e-4},
                 {MP3, 0.05},
                 {OPUS, 0.05}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        Tone tone = {440, 0.2, 0.5, 48000, 1 + (int)i % 2};
        Pcm *pcm = expect_decoded(encoded(tone, cases[i / 2].format));
        assert_true(pcm->format.rate == 48000 && pcm->format.channels == tone.channels);
        /* libsndfile fills out the last block of IMA ADPCM that it writes. */
        bool is_padded = (cases[i / 2].format & SF_FORMAT_SUBMASK) == SF_FORMAT_IMA_ADPCM;
        assert_in_range(pcm->format.frames, 9600, is_padded ? 9600 + 4096 : 9600);
        assert_near(worst_error(pcm, 0, tone, 1500), 0, cases[i / 2].tolerance);
        pcm_free(pcm);
    }
}

TEST(opus_is_decoded_at_48_khz_whatever_it_was_made_from) {
    Pcm *pcm = expect_decoded(encoded((Tone){440, 0.2, 0.5, 16000, 1}, OPUS));
    assert_true(pcm->format.rate == 48000 && pcm->format.frames == 9600);
    pcm_free(pcm);
}

TEST(tags_and_a_wav_around_an_mp3_are_passed_over) {
    Tone tone = tone_of(440, 0.2);
    for (int kind = 0; kind < 3; kind++) {
        Bytes inner = encoded(tone, kind ? MP3 : FLAC), file = {0};
        if (kind < 2) {
            bytes_add(&file, "ID3\3\0\0\0\0\0\4\377\373..\0\0", 16);
            bytes_add(&file, inner.items, inner.count);
        } else {
            file = wav_begin();
            wav_add_format(&file, tone, 0x55, 0);
            wav_add_chunk(&file, "data", inner.items, inner.count);
        }
        ARRAY_FREE(inner);
        Pcm *pcm = expect_decoded(file);
        assert_int_equal(pcm->format.frames, 8820);
        assert_near(worst_error(pcm, 0, tone, 1500), 0, 0.05);
        pcm_free(pcm);
    }
}

/* These are silent frames, the first at 320 kbit/s and the rest at 32. */
TEST(an_mp3_that_states_no_length_is_read_to_its_end) {
    Bytes mp3 = {0};
    for (int frame = 0; frame < 100; frame++) {
        bytes_add(&mp3, frame ? "\377\373\024\300" : "\377\373\344\300", 4);
        bytes_add_zeros(&mp3, (frame ? 96 : 960) - 4);
    }
    Pcm *pcm = expect_decoded(mp3);
    assert_int_equal(pcm->format.frames, 100 * 1152);
    pcm_free(pcm);
}

/* The second has half the rate and one channel, and a tag stands between them. */
TEST(mp3_files_that_were_joined_play_in_turn) {
    Bytes file = encoded((Tone){440, 0.5, 0.5, 44100, 2}, MP3);
    Bytes second = encoded((Tone){440, 0.5, 0.25, 22050, 1}, MP3);
    bytes_add(&file, "TAG", 3);
    bytes_add_zeros(&file, 125);
    bytes_add(&file, second.items, second.count);
    ARRAY_FREE(second);
    Pcm *pcm = expect_decoded(file);
    assert_true(pcm->format.rate == 44100 && pcm->format.channels == 2);
    assert_near(pcm->format.frames / 44100.0, 1.05, 0.06);
    assert_near(pcm_peak_from(pcm, 35000), 0.25, 0.03);
    pcm_free(pcm);
}

TEST(loops_survive_in_compressed_files) {
    static const int formats[] = {SF_FORMAT_RF64 | SF_FORMAT_PCM_16, SF_FORMAT_WAV | SF_FORMAT_ULAW,
                                  SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Bytes wav = encoded(tone_of(440, 0.02), formats[i]);
        wav_add_words(&wav, "smpl", (uint32_t[15]){[7] = 1, [11] = 100, 299}, 15);
        expect_loop(wav, 100, 300);
    }
    /* A block of comments goes in after FLAC's first block, which ends at byte 42. */
    static const char comments[] = "\4\0\0\53\0\0\0\0\2\0\0\0\15\0\0\0LOOPSTART=100\16\0\0\0looplength=200";
    Bytes plain = encoded(tone_of(440, 0.02), FLAC), flac = {0};
    bytes_add(&flac, plain.items, 42);
    bytes_add(&flac, comments, sizeof comments - 1);
    bytes_add(&flac, plain.items + 42, plain.count - 42);
    ARRAY_FREE(plain);
    expect_loop(flac, 100, 300);
}

TEST(vorbis_never_reaches_libsndfile) {
    Bytes file = encoded((Tone){440, 0.01, 0.5, 48000, 1}, OPUS);
    file.count = 40;
    ogg_add_stream(&file, tone_of(440, 0.01), NULL);
    expect_refusal(file, "Vorbis behind Opus");
}

TEST(chunks_that_hold_no_sound_cannot_spoil_a_wav) {
    static const char *const ids[] = {"PEAK", "smpl", "cue ", "LIST", "bext", "cart", "acid", "fact", "RIFF"};
    Tone tone = tone_of(440, 0.01);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        Bytes wav = wav_begin();
        wav_add_chunk(&wav, ids[i], "xy", 2);
        wav_add_format(&wav, tone, 1, 16);
        wav_add_data(&wav, tone, 1, 16);
        expect_tone(wav, tone, 2e-5);
    }
}

TEST(adpcm_ends_at_its_stated_length_or_where_it_is_cut) {
    /* A block has 116 frames. */
    static const uint32_t cases[][3] = {
        {0, 400, 400}, {0, 100, 464}, {0, 999, 464}, {10, 0, 444}, {60, 0, 348}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes wav = noisy_adpcm(1);
        wav.count -= cases[i][0];
        if (cases[i][1])
            wav_add_words(&wav, "fact", &cases[i][1], 1);
        Pcm *pcm = expect_decoded(wav);
        assert_int_equal(pcm->format.frames, cases[i][2]);
        pcm_free(pcm);
    }
}

TEST(loops_come_from_smpl_and_cue_chunks_and_comments) {
    static const uint32_t loops[][4] = {{100, 299, 100, 300},
                                        {100, 9999, 100, 441},
                                        {300, 100, 0, 0},
                                        {5000, 6000, 0, 0},
                                        {7, UINT32_MAX, 7, 441}};
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        Bytes wav = wav_of(tone_of(440, 0.01));
        wav_add_words(&wav, "smpl", (uint32_t[15]){[7] = 1, [11] = loops[i][0], loops[i][1]}, 15);
        expect_loop(wav, loops[i][2], loops[i][3]);
    }
    for (int has_length = 0; has_length < 2; has_length++) {
        Bytes wav = wav_of(tone_of(440, 0.01));
        wav_add_words(&wav, "cue ", (uint32_t[7]){1, [6] = 50}, 7);
        if (has_length)
            wav_add_chunk(&wav, "LIST", "adtlltxt\14\0\0\0\1\0\0\0\144\0\0\0mark", 24);
        expect_loop(wav, 50, has_length ? 150 : 441);
    }
    Bytes ogg = {0};
    ogg_add_stream(&ogg, tone_of(440, 0.1), "LOOPSTART=1000");
    expect_loop(ogg, 1000, 4410);
}

TEST(refusals_name_their_cause) {
    static const char *const files[][2] = {{"", "empty"},
                                           {"\377\373 and no more", "MP3"},
                                           {"fLaC and no more", "cut short"},
                                           {"<html>", "not WAV, Ogg"},
                                           {"RF64....WAVE", "format chunk"},
                                           {"RIFF....AVI ", "not WAV"},
                                           {"RIFF....WAVE", "format chunk"},
                                           {"OggS and no more", "cut short"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Bytes bytes = {0};
        bytes_add(&bytes, files[i][0], strlen(files[i][0]));
        expect_refusal(bytes, files[i][1]);
    }
    static const struct {
        int tag, bits, rate, channels;
        const char *cause;
    } formats[] = {
        {0x161, 16, 22050, 1, "compressed"}, {17, 4, 22050, 1, "blocks"}, {2, 4, 22050, 1, "predictors"},
        {2, 4, 22050, 3, "3 channels"},      {1, 16, 0, 1, "rate"},       {1, 16, 9999999, 1, "limit"},
        {1, 16, 8000, 0, "channels"},        {1, 0, 8000, 1, "bits"},     {3, 16, 8000, 1, "bits"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Bytes wav = wav_begin();
        wav_add_format(&wav, (Tone){.rate = formats[i].rate, .channels = formats[i].channels}, formats[i].tag,
                       formats[i].bits);
        wav_add_chunk(&wav, "data", "12345678", 8);
        expect_refusal(wav, formats[i].cause);
    }
}

TEST(the_limits_on_length_and_links_are_named) {
    Bytes wav = wav_begin(), ogg = {0}, link = {0};
    ogg_add_stream(&link, tone_of(440, 0.01), NULL);
    uint8_t *sound = NEW_ARRAY(uint8_t, SAMPLE_FRAME_LIMIT + 1);
    wav_add_format(&wav, tone_of(1, 0), 1, 8);
    wav_add_chunk(&wav, "data", sound, SAMPLE_FRAME_LIMIT + 1);
    free(sound);
    expect_refusal(wav, "limit of 33554432 frames");
    for (int i = 0; i < 300; i++)
        bytes_add(&ogg, link.items, link.count);
    ARRAY_FREE(link);
    expect_refusal(ogg, "limit of 256");
}

TEST(floats_out_of_range_clip_and_nans_are_silent) {
    Bytes wav = wav_begin();
    wav_add_format(&wav, tone_of(1, 0), 3, 32);
    wav_add_chunk(&wav, "data", (float[]){NAN, INFINITY, -7, 0.5F}, 4 * sizeof(float));
    Pcm *pcm = expect_decoded(wav);
    assert_memory_equal(pcm->channels[0], ((int16_t[]){0, INT16_MAX, INT16_MIN, 16384}), 4 * sizeof(int16_t));
    pcm_free(pcm);
}

TEST(a_damaged_header_is_refused_or_gives_a_sound_sample) {
    Random random = {1};
    for (int round = 0; round < 3000; round++) {
        Bytes wav = round % 3 ? wav_of(tone_of(440, 0.001)) : noisy_adpcm(1 + round % 2);
        wav_add_words(&wav, "smpl", (uint32_t[15]){[7] = 1, [11] = 3, 20}, 15);
        for (int i = 0; i < 3; i++)
            wav.items[random_below(&random, (uint32_t)wav.count)] = (uint8_t)random_next(&random);
        PcmFault fault = {0};
        Pcm *pcm =
            pcm_decode(wav.items, wav.count - random_below(&random, 2) * (size_t)(round % 200), &fault);
        assert_true(pcm ? pcm->format.rate && pcm->format.loop_start <= pcm->format.loop_end &&
                              pcm->format.loop_end <= pcm->format.frames
                        : fault.text[0]);
        pcm_free(pcm);
        ARRAY_FREE(wav);
    }
}

TEST(a_recording_reads_back_even_before_it_is_closed) {
    Scratch *scratch = scratch_create();
    const char *path = scratch_path(scratch, "out.wav");
    DiagnosticSink sink = diagnostic_log_sink(&scratch->log);
    WavWriter *writer = wav_writer_open(path, sink);
    assert_true(wav_writer_add(writer, (float[2 * 1500]){0.5F, -1, 1e-6F, -1e-6F, [2998] = 2}, 1500));
    for (int is_closed = 0; is_closed < 2; is_closed++) {
        assert_true(!is_closed || wav_writer_close(writer));
        ContentFile file;
        assert_true(files_read_path(path, sink, &file));
        assert_int_equal(read_u32(file.bytes + 4) == file.size - 8, is_closed);
        assert_int_equal(read_u32(file.bytes + 40) == 4 * 1500, is_closed);
        Pcm *pcm = pcm_decode(file.bytes, file.size, &(PcmFault){0});
        assert_true(pcm->format.frames == 1500 && pcm->format.rate == AUDIO_RATE);
        assert_true(pcm->channels[0][0] == 16384 && pcm->channels[1][0] == INT16_MIN);
        assert_true(pcm->channels[0][1] == 0 && pcm->channels[1][1] == 0 &&
                    pcm->channels[0][1499] == INT16_MAX);
        pcm_free(pcm);
        files_release(&file);
    }
    scratch_expect_clean(scratch);
    scratch_destroy(scratch);
}

TEST(a_recording_that_cannot_be_written_says_why) {
    Scratch *scratch = scratch_create();
    DiagnosticSink sink = diagnostic_log_sink(&scratch->log);
    assert_null(wav_writer_open(scratch_path(scratch, "no/such/folder.wav"), sink));
    assert_contains(scratch_expect(scratch, "cannot-write")->message, "No such file");
    if (os_status("/dev/full").kind == OS_OTHER) {
        WavWriter *writer = wav_writer_open("/dev/full", sink);
        assert_false(wav_writer_add(writer, (float[2]){0}, 1));
        assert_false(wav_writer_close(writer));
        assert_int_equal(scratch->log.entries.count, 2);
        assert_contains(scratch->log.entries.items[1].message, "No space left");
    }
    scratch_destroy(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wav_encoding_gives_the_same_sound),
        cmocka_unit_test(more_than_two_channels_are_mixed_down),
        cmocka_unit_test(odd_chunks_are_passed_over_however_they_are_padded),
        cmocka_unit_test(a_wav_that_was_cut_off_plays_what_there_is),
        cmocka_unit_test(a_streamed_wav_plays_whatever_size_it_claims),
        cmocka_unit_test(adpcm_blocks_may_hold_fewer_frames_than_they_have_room_for),
        cmocka_unit_test(compressed_files_give_the_same_sound),
        cmocka_unit_test(opus_is_decoded_at_48_khz_whatever_it_was_made_from),
        cmocka_unit_test(tags_and_a_wav_around_an_mp3_are_passed_over),
        cmocka_unit_test(an_mp3_that_states_no_length_is_read_to_its_end),
        cmocka_unit_test(mp3_files_that_were_joined_play_in_turn),
        cmocka_unit_test(loops_survive_in_compressed_files),
        cmocka_unit_test(vorbis_never_reaches_libsndfile),
        cmocka_unit_test(chunks_that_hold_no_sound_cannot_spoil_a_wav),
        cmocka_unit_test(adpcm_ends_at_its_stated_length_or_where_it_is_cut),
        cmocka_unit_test(loops_come_from_smpl_and_cue_chunks_and_comments),
        cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(the_limits_on_length_and_links_are_named),
        cmocka_unit_test(floats_out_of_range_clip_and_nans_are_silent),
        cmocka_unit_test(a_damaged_header_is_refused_or_gives_a_sound_sample),
        cmocka_unit_test(a_recording_reads_back_even_before_it_is_closed),
        cmocka_unit_test(a_recording_that_cannot_be_written_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
