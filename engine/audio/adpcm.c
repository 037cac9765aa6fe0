#include "engine/audio/adpcm.h"

#include "lib/core/bytes.h"

/* A block starts with a predictor's number, a step and two whole samples, each for every channel in turn. */
enum { HEADER_SIZE = 7, HEADER_FRAMES = 2, LEAST_STEP = 16, PREDICTORS_OFFSET = 22, PREDICTOR_SIZE = 4 };

static size_t frames_in_block(const Adpcm *adpcm, size_t size) {
    size_t header = HEADER_SIZE * adpcm->channels;
    return size < header ? 0 : HEADER_FRAMES + 2 * (size - header) / adpcm->channels;
}

bool adpcm_read_format(const uint8_t *chunk, size_t size, Adpcm *adpcm, PcmFault *fault) {
    *adpcm = (Adpcm){.channels = read_u16(chunk + 2), .block_size = read_u16(chunk + 12)};
    if (adpcm->channels != 1 && adpcm->channels != 2)
        return pcm_refuse(fault, "it is ADPCM with %zu channels, not 1 or 2", adpcm->channels);
    if (size >= PREDICTORS_OFFSET) {
        adpcm->block_frames = read_u16(chunk + 18);
        adpcm->predictor_count = read_u16(chunk + 20);
        adpcm->predictors = chunk + PREDICTORS_OFFSET;
    }
    if (!adpcm->predictor_count ||
        !range_fits(PREDICTORS_OFFSET, adpcm->predictor_count * PREDICTOR_SIZE, size))
        return pcm_refuse(fault, "its table of ADPCM predictors is cut short");
    if (adpcm->block_frames < HEADER_FRAMES ||
        adpcm->block_frames > frames_in_block(adpcm, adpcm->block_size))
        return pcm_refuse(fault, "its ADPCM blocks of %zu bytes cannot hold %zu frames", adpcm->block_size,
                          adpcm->block_frames);
    return true;
}

size_t adpcm_frames(const Adpcm *adpcm, size_t size) {
    size_t last = frames_in_block(adpcm, size % adpcm->block_size);
    return size / adpcm->block_size * adpcm->block_frames +
           (last < adpcm->block_frames ? last : adpcm->block_frames);
}

static int64_t clamp_int(int64_t number, int64_t low, int64_t high) {
    return number < low ? low : number > high ? high : number;
}

/* A block whose predictor number is out of range is damaged, and decodes to silence. */
static void decode_block(const Adpcm *adpcm, const uint8_t *block, size_t channel, int16_t *out,
                         size_t frames) {
    /* The step is multiplied by these, in 256ths, after a correction of 0 to 8 steps either way. */
    static const int growth[] = {230, 230, 230, 230, 307, 409, 512, 614, 768};
    if (block[channel] >= adpcm->predictor_count)
        return;
    size_t channels = adpcm->channels;
    const uint8_t *weights = adpcm->predictors + PREDICTOR_SIZE * (size_t)block[channel];
    const uint8_t *fields = block + channels + 2 * channel, *codes = block + HEADER_SIZE * channels;
    int64_t step = read_u16(fields), last_weight = read_i16(weights), older_weight = read_i16(weights + 2);
    for (size_t i = 0; i < HEADER_FRAMES && i < frames; i++)
        /* The later sample is stored first. */
        out[i] = read_i16(fields + 2 * channels * (HEADER_FRAMES - i));
    for (size_t i = HEADER_FRAMES, at = channel; i < frames; i++, at += channels) {
        int code = at % 2 ? codes[at / 2] & 15 : codes[at / 2] >> 4, steps = code < 8 ? code : code - 16;
        int64_t predicted = (out[i - 1] * last_weight + out[i - 2] * older_weight) / 256;
        out[i] = (int16_t)clamp_int(predicted + steps * step, INT16_MIN, INT16_MAX);
        step = clamp_int(step * growth[steps < 0 ? -steps : steps] / 256, LEAST_STEP, UINT16_MAX);
    }
}

void adpcm_decode(const Adpcm *adpcm, const uint8_t *blocks, Pcm *pcm) {
    for (size_t first = 0; first < pcm->format.frames; first += adpcm->block_frames) {
        const uint8_t *block = blocks + first / adpcm->block_frames * adpcm->block_size;
        size_t left = pcm->format.frames - first;
        for (size_t channel = 0; channel < adpcm->channels; channel++)
            decode_block(adpcm, block, channel, pcm->channels[channel] + first,
                         left < adpcm->block_frames ? left : adpcm->block_frames);
    }
}
