#include "engine/audio/pcm.h"

#include "lib/core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool pcm_refuse(PcmFault *fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    return false;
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

static const Codec *codec_for(const uint8_t *bytes, size_t size, PcmFault *fault) {
    static const Codec *const codecs[] = {&wav_codec, &vorbis_codec};
    for (size_t i = 0; size >= 4 && i < COUNT_OF(codecs); i++)
        if (memcmp(bytes, codecs[i]->magic, 4) == 0)
            return codecs[i];
    bool is_mp3 = size >= 3 && (memcmp(bytes, "ID3", 3) == 0 || (bytes[0] == 0xFF && bytes[1] >= 0xE0));
    bool is_odd_wav = size >= 12 && memcmp(bytes + 8, "WAVE", 4) == 0;
    pcm_refuse(fault, "%s",
               !size        ? "it is empty"
               : is_odd_wav ? "it is an RF64 or big-endian WAV; save it as a plain one"
               : is_mp3     ? "it is MP3; convert it to WAV or Ogg Vorbis"
                            : "it is neither WAV nor Ogg Vorbis");
    return NULL;
}

bool pcm_probe(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault) {
    const Codec *codec = codec_for(bytes, size, fault);
    *format = (PcmFormat){0};
    return codec && codec->probe(bytes, size, format, fault);
}

/* A loop that has only a start runs to the end. A loop that lies outside the sample is dropped. */
static void fit_loop(PcmFormat *format) {
    if (format->loop_end > format->frames)
        format->loop_end = format->frames;
    if (format->loop_start >= format->loop_end)
        format->loop_start = format->loop_end = 0;
}

static void measure_peaks(Pcm *pcm) {
    uint32_t spans = pcm->format.frames / PCM_PEAK_SPAN + 1, end = pcm->format.frames;
    pcm->peaks = NEW_ARRAY(float, spans);
    int peak = 0;
    for (uint32_t span = spans; span-- > 0; end = span * PCM_PEAK_SPAN) {
        for (int channel = 0; channel < pcm->format.channels; channel++) {
            for (uint32_t frame = span * PCM_PEAK_SPAN; frame < end; frame++) {
                int level = abs(pcm->channels[channel][frame]);
                peak = level > peak ? level : peak;
            }
        }
        pcm->peaks[span] = (float)peak / 32768;
    }
}

Pcm *pcm_decode(const uint8_t *bytes, size_t size, PcmFault *fault) {
    PcmFormat format;
    if (!pcm_probe(bytes, size, &format, fault))
        return NULL;
    Pcm *pcm = NEW(Pcm);
    pcm->format = format;
    for (int channel = 0; channel < format.channels; channel++)
        pcm->channels[channel] = NEW_ARRAY(int16_t, format.frames);
    pcm->format.frames = codec_for(bytes, size, fault)->decode(bytes, size, pcm);
    if (format.frames && !pcm->format.frames) {
        pcm_refuse(fault, "its sound is damaged throughout");
        pcm_free(pcm);
        return NULL;
    }
    fit_loop(&pcm->format);
    measure_peaks(pcm);
    return pcm;
}

void pcm_free(Pcm *pcm) {
    if (!pcm)
        return;
    free(pcm->channels[0]);
    free(pcm->channels[1]);
    free(pcm->peaks);
    free(pcm);
}

float pcm_peak_from(const Pcm *pcm, uint32_t frame) {
    return frame < pcm->format.frames ? pcm->peaks[frame / PCM_PEAK_SPAN] : 0;
}
