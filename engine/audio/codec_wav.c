/* RIFF WAVE: integer, floating-point and ADPCM samples, with `smpl` loops and Quake's `cue ` loops. */
#include "engine/audio/pcm.h"

#include "engine/audio/adpcm.h"
#include "lib/core/bytes.h"

enum { TAG_PCM = 1, TAG_ADPCM = 2, TAG_FLOAT = 3, TAG_EXTENSIBLE = 0xFFFE };
enum { CHUNK_HEADER_SIZE = 8 };

typedef struct Chunk {
    const uint8_t *bytes;
    size_t size;
} Chunk;

typedef struct WavFile {
    Chunk format, data, length, sampler, cues, cue_length;
    int tag, channels;
    size_t frames;
    size_t width; /* One channel's sample has this many bytes, except in ADPCM. */
    Adpcm adpcm;
} WavFile;

static bool is_id(const uint8_t *bytes, const char *id) {
    return memcmp(bytes, id, 4) == 0;
}

/* Returns whether a chunk starts here. It must fit, unless it is the data chunk, which may be cut short. */
static bool starts_chunk(const uint8_t *bytes, size_t size) {
    if (size < CHUNK_HEADER_SIZE)
        return false;
    for (int i = 0; i < 4; i++)
        if (bytes[i] < (i ? ' ' : 'A') || bytes[i] > 'z')
            return false;
    return read_u32(bytes + 4) <= size - CHUNK_HEADER_SIZE || is_id(bytes, "data");
}

/* Takes the first chunk off `rest`. A recorder that was cut off, or wrote to a pipe, leaves the data chunk's
 * size too large or at 0. That chunk then runs to the end of the file. */
static bool next_chunk(Chunk *rest, const uint8_t **id, Chunk *chunk) {
    if (rest->size < CHUNK_HEADER_SIZE)
        return false;
    const uint8_t *body = rest->bytes + CHUNK_HEADER_SIZE;
    size_t size = read_u32(rest->bytes + 4), left = rest->size - CHUNK_HEADER_SIZE;
    *id = rest->bytes;
    if (size > left || (!size && is_id(*id, "data") && !starts_chunk(body, left)))
        size = left;
    *chunk = (Chunk){body, size};
    /* An odd chunk is followed by a padding byte, which some editors leave out and some do not zero. */
    size += size % 2 && size < left && !starts_chunk(body + size, left - size);
    *rest = (Chunk){body + size, left - size};
    return true;
}

/* In an `adtl` list, Quake's sounds give their loop's length as that of a region marked "mark". */
static void find_cue_length(WavFile *wave, Chunk list) {
    const uint8_t *id;
    for (Chunk rest = {list.bytes + 4, list.size - 4}, chunk; next_chunk(&rest, &id, &chunk);)
        if (is_id(id, "ltxt") && chunk.size >= 12 && is_id(chunk.bytes + 8, "mark") &&
            !wave->cue_length.bytes)
            wave->cue_length = chunk;
}

/* The size in the RIFF header is wrong too often to be of use. */
static WavFile find_chunks(const uint8_t *bytes, size_t size) {
    WavFile wave = {0};
    const uint8_t *id;
    for (Chunk rest = {bytes + 12, size - 12}, chunk; next_chunk(&rest, &id, &chunk);) {
        Chunk *known = is_id(id, "fmt ")   ? &wave.format
                       : is_id(id, "data") ? &wave.data
                       : is_id(id, "fact") ? &wave.length
                       : is_id(id, "smpl") ? &wave.sampler
                       : is_id(id, "cue ") ? &wave.cues
                                           : NULL;
        if (known && !known->bytes)
            *known = chunk;
        if (is_id(id, "LIST") && chunk.size >= 4 && is_id(chunk.bytes, "adtl"))
            find_cue_length(&wave, chunk);
    }
    return wave;
}

static bool read_plain_format(WavFile *wave, PcmFault *fault) {
    int bits = read_u16(wave->format.bytes + 14);
    if (wave->tag == TAG_FLOAT ? bits != 32 && bits != 64 : bits < 1 || bits > 32)
        return pcm_refuse(fault, "its samples have %d bits", bits);
    if (bits == 24 && read_u16(wave->format.bytes + 12) == 4 * wave->channels)
        return pcm_refuse(fault, "its 24-bit samples are padded to 32 in an unstated way; save it again");
    wave->width = (size_t)(bits + 7) / 8;
    wave->frames = wave->data.size / (wave->width * (size_t)wave->channels);
    return true;
}

static bool read_adpcm_format(WavFile *wave, PcmFault *fault) {
    if (!adpcm_read_format(wave->format.bytes, wave->format.size, &wave->adpcm, fault))
        return false;
    wave->frames = adpcm_frames(&wave->adpcm, wave->data.size);
    /* The stated length excludes the last block's padding. A length that ends outside that block is wrong. */
    size_t stated = wave->length.size >= 4 ? read_u32(wave->length.bytes) : 0;
    if (stated && stated < wave->frames && wave->frames - stated < wave->adpcm.block_frames)
        wave->frames = stated;
    return true;
}

static bool read_wave(const uint8_t *bytes, size_t size, WavFile *wave, PcmFault *fault) {
    if (size < 12 || !is_id(bytes + 8, "WAVE"))
        return pcm_refuse(fault, "it is a RIFF file, but not WAV");
    *wave = find_chunks(bytes, size);
    if (wave->format.size < 16 || !wave->data.bytes)
        return pcm_refuse(fault, "it is cut short or damaged: it has no %s chunk",
                          wave->format.size < 16 ? "whole format" : "data");
    const uint8_t *format = wave->format.bytes;
    wave->tag = read_u16(format);
    wave->channels = read_u16(format + 2);
    if (!wave->channels)
        return pcm_refuse(fault, "it has no channels");
    if (wave->tag == TAG_ADPCM)
        return read_adpcm_format(wave, fault);
    if (wave->tag == TAG_EXTENSIBLE && wave->format.size >= 26)
        wave->tag = read_u16(format + 24); /* The sub-format's GUID starts with the tag. */
    if (wave->tag != TAG_PCM && wave->tag != TAG_FLOAT)
        return pcm_refuse(fault, "it is compressed (WAV format %d); save it as PCM or as Ogg Vorbis",
                          wave->tag);
    return read_plain_format(wave, fault);
}

static uint32_t capped_sum(uint32_t a, uint32_t b) {
    return a > UINT32_MAX - b ? UINT32_MAX : a + b;
}

static void read_loop(const WavFile *wave, PcmFormat *format) {
    if (wave->sampler.size >= 60 && read_u32(wave->sampler.bytes + 28) > 0) {
        format->loop_start = read_u32(wave->sampler.bytes + 44);
        /* The chunk names the loop's last frame. */
        format->loop_end = capped_sum(read_u32(wave->sampler.bytes + 48), 1);
    } else if (wave->cues.size >= 28 && read_u32(wave->cues.bytes) > 0) {
        uint32_t length = wave->cue_length.bytes ? read_u32(wave->cue_length.bytes + 4) : 0;
        format->loop_start = read_u32(wave->cues.bytes + 24);
        format->loop_end = length ? capped_sum(format->loop_start, length) : UINT32_MAX;
    }
}

static bool probe(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault) {
    WavFile wave = {0};
    if (!read_wave(bytes, size, &wave, fault) || !wave.format.bytes)
        return false;
    read_loop(&wave, format);
    return pcm_set_format(format, read_u32(wave.format.bytes + 4), wave.channels, (double)wave.frames, fault);
}

static float read_sample(const WavFile *wave, const uint8_t *bytes) {
    if (wave->tag == TAG_FLOAT && wave->width == 8) {
        uint64_t bits = read_u32(bytes) | (uint64_t)read_u32(bytes + 4) << 32;
        double value;
        memcpy(&value, &bits, sizeof value);
        return isnan(value) ? 0 : (float)fmax(-1, fmin(value, 1));
    }
    if (wave->tag == TAG_FLOAT)
        return read_f32(bytes);
    if (wave->width == 1)
        return (float)(bytes[0] - 128) / 128;
    const uint8_t *top = bytes + wave->width - 2;
    return ((float)read_i16(top) + (wave->width > 2 ? (float)top[-1] / 256 : 0)) / 32768;
}

/* Nearly every WAV is 16-bit and is decoded at load, so it pays to skip the conversion through floats. */
static void copy_16_bits(const WavFile *wave, Pcm *pcm) {
    for (int channel = 0; channel < wave->channels; channel++)
        for (size_t frame = 0, frames = pcm->format.frames; frame < frames; frame++)
            pcm->channels[channel][frame] =
                read_i16(wave->data.bytes + 2 * (frame * wave->channels + channel));
}

static void convert(const WavFile *wave, Pcm *pcm) {
    /* This many of the file's channels go into each of ours. */
    int mixed = wave->channels / pcm->format.channels;
    const uint8_t *at = wave->data.bytes;
    for (uint32_t frame = 0; frame < pcm->format.frames; frame++) {
        for (int channel = 0; channel < pcm->format.channels; channel++) {
            float sum = 0;
            for (int i = 0; i < mixed; i++, at += wave->width)
                sum += read_sample(wave, at);
            pcm->channels[channel][frame] = pcm_from_float(sum / (float)mixed);
        }
    }
}

static uint32_t decode(const uint8_t *bytes, size_t size, Pcm *pcm) {
    WavFile wave = {0};
    if (!read_wave(bytes, size, &wave, &(PcmFault){0}))
        return 0;
    if (wave.tag == TAG_ADPCM)
        adpcm_decode(&wave.adpcm, wave.data.bytes, pcm);
    else if (wave.width == 2 && wave.channels <= 2)
        copy_16_bits(&wave, pcm);
    else
        convert(&wave, pcm);
    return pcm->format.frames;
}

const Codec wav_codec = {"RIFF", probe, decode};
