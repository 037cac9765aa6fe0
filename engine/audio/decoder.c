#include "engine/audio/decoder.h"

#include <string.h>

enum { SKIP_FRAMES = 2048, GUESSED_FRAMES_PER_BYTE = 3 /* about 128 kbit/s */ };

double pcm_guess_frames(SoundBytes file) {
    return fmin((double)file.size * GUESSED_FRAMES_PER_BYTE, SAMPLE_FRAME_LIMIT);
}

bool pcm_set_format(PcmFormat *format, int64_t rate, int channels, double frames, PcmFault *fault) {
    if (rate < 1 || rate > SAMPLE_RATE_LIMIT)
        return pcm_refuse(fault, "its rate of %lld Hz is not between 1 and the limit of %d", (long long)rate,
                          SAMPLE_RATE_LIMIT);
    if (!(frames <= SAMPLE_FRAME_LIMIT))
        return pcm_refuse(fault, "it is longer than the limit of %d frames", SAMPLE_FRAME_LIMIT);
    format->rate = (uint32_t)rate;
    format->channels = channels == 2 ? 2 : 1;
    format->frames = (uint32_t)frames;
    return true;
}

bool pcm_refuse_as_empty(PcmFault *fault) {
    return pcm_refuse(fault, "it is cut short or damaged: it has headers, but no sound");
}

bool sound_has_text_at(SoundBytes file, size_t at, const char *text) {
    return file.size >= at + strlen(text) && memcmp(file.bytes + at, text, strlen(text)) == 0;
}

/* An Opus file's first page holds one packet, which starts at byte 28. */
static const Codec *codec_for(SoundBytes file) {
    if (sound_has_text_at(file, 0, "OggS") && !sound_has_text_at(file, 28, "OpusHead"))
        return &vorbis_codec;
    return mp3_is_in(file) ? &mp3_codec : &sndfile_codec;
}

bool pcm_probe(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault) {
    SoundBytes file = {bytes, size};
    *format = (PcmFormat){0};
    if (!size)
        return pcm_refuse(fault, "it is empty");
    if (!codec_for(file)->probe(file, format, fault))
        return false;
    format->is_ogg = sound_has_text_at(file, 0, "OggS");
    /* A loop that lies outside the sample is dropped. */
    if (format->loop_start >= format->loop_end ||
        (format->loop_start >= format->frames && !format->is_length_guessed))
        format->loop_start = format->loop_end = 0;
    return true;
}

Decoder decoder_open(SoundBytes file, const PcmFormat *format, uint32_t first_frame) {
    Decoder decoder = {.codec = codec_for(file), .frame = first_frame};
    decoder.state = decoder.codec->open(file, format, &decoder.frame);
    int16_t skipped[2][SKIP_FRAMES];
    for (uint32_t left; (left = first_frame - decoder.frame);)
        if (!decoder_read(&decoder, (int16_t *[]){skipped[0], skipped[1]}, 0,
                          left < SKIP_FRAMES ? left : SKIP_FRAMES))
            break;
    return decoder;
}

uint32_t decoder_read(Decoder *decoder, int16_t *const channels[2], size_t offset, uint32_t count) {
    int16_t *const from[2] = {channels[0] + offset, channels[1] ? channels[1] + offset : NULL};
    count = decoder->state && count ? decoder->codec->read(decoder->state, from, count) : 0;
    decoder->frame += count;
    return count;
}

void decoder_close(Decoder *decoder) {
    if (decoder->state)
        decoder->codec->close(decoder->state);
    *decoder = (Decoder){0};
}
