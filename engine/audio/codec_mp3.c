/* MP3, alone or within a WAV, through libmpg123. It is fed the file piece by piece, so it never guesses a
 * length from the first bit rate, and it is never asked to seek, which would not give the same samples. */
#include "engine/audio/unwrap.h"
#include "lib/core/memory.h"

#include <mpg123.h>

enum { FEED_BYTES = 16384, BUFFER_SAMPLES = 4096 };

typedef struct Mp3Decoder {
    mpg123_handle *handle;
    SoundBytes unfed;
    long rate;
    int channels;
} Mp3Decoder;

/* Returns nothing if the file is not MP3. */
static SoundBytes find_frames(SoundBytes file, PcmFormat *loop) {
    WavLayout layout;
    if (!sound_unwrap(file, &layout, loop, &(PcmFault){0}) || layout.header_size)
        return (SoundBytes){0};
    file = layout.data;
    return file.size >= 2 && file.bytes[0] == 0xFF && file.bytes[1] >= 0xE0 ? file : (SoundBytes){0};
}

bool mp3_is_in(SoundBytes file) {
    return find_frames(file, &(PcmFormat){0}).size;
}

static bool feed(Mp3Decoder *decoder) {
    SoundBytes rest = decoder->unfed;
    if (!rest.size)
        return false;
    size_t size = rest.size < FEED_BYTES ? rest.size : FEED_BYTES;
    decoder->unfed = (SoundBytes){rest.bytes + size, rest.size - size};
    return mpg123_feed(decoder->handle, rest.bytes, size) == MPG123_OK;
}

/* Reads up to the first frame. Later ones are converted to its rate and channels. */
static bool begin(Mp3Decoder *decoder, SoundBytes frames) {
    mpg123_handle *handle = mpg123_new(NULL, NULL);
    *decoder = (Mp3Decoder){.handle = handle, .unfed = frames};
    int status, encoding;
    long flags = MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2;
    if (mpg123_param(handle, MPG123_ADD_FLAGS, flags, 0) || mpg123_open_feed(handle))
        return false;
    do
        status = mpg123_getformat(handle, &decoder->rate, &decoder->channels, &encoding);
    while (status == MPG123_NEED_MORE && feed(decoder));
    return status == MPG123_OK && encoding == MPG123_ENC_FLOAT_32 && !mpg123_format_none(handle) &&
           !mpg123_format(handle, decoder->rate, decoder->channels, encoding);
}

static uint32_t read_file(void *state, int16_t *const channels[2], uint32_t count) {
    Mp3Decoder *decoder = state;
    float buffer[BUFFER_SAMPLES];
    int sides = decoder->channels == MPG123_STEREO ? 2 : 1;
    size_t frame_size = sizeof *buffer * sides, size = 0;
    size_t wanted = count * frame_size < sizeof buffer ? count * frame_size : sizeof buffer;
    int status;
    do
        status = mpg123_read(decoder->handle, buffer, wanted, &size);
    while (!size && (status == MPG123_NEW_FORMAT || (status == MPG123_NEED_MORE && feed(decoder))));
    count = (uint32_t)(size / frame_size);
    const float *sample = buffer;
    for (uint32_t frame = 0; frame < count; frame++)
        for (int side = 0; side < sides; side++)
            channels[side][frame] = pcm_from_float(*sample++);
    return count;
}

static bool describe(Mp3Decoder *decoder, SoundBytes frames, PcmFormat *format, PcmFault *fault) {
    double length = (double)mpg123_length(decoder->handle);
    format->is_length_guessed = length <= 0;
    format->seekable_frames = SKIPPABLE_FRAMES;
    int16_t first[2];
    return pcm_set_format(format, decoder->rate, decoder->channels,
                          format->is_length_guessed ? pcm_guess_frames(frames) : length, fault) &&
           (read_file(decoder, (int16_t *[]){first, first + 1}, 1) || pcm_refuse_as_empty(fault));
}

static bool probe(SoundBytes file, PcmFormat *format, PcmFault *fault) {
    Mp3Decoder decoder;
    SoundBytes frames = find_frames(file, format);
    bool is_good = begin(&decoder, frames)
                       ? describe(&decoder, frames, format, fault)
                       : pcm_refuse(fault, "it starts as MP3 does, but is cut short or damaged");
    mpg123_delete(decoder.handle);
    return is_good;
}

static void close_file(void *state) {
    mpg123_delete(((Mp3Decoder *)state)->handle);
    free(state);
}

static void *open_file(SoundBytes file, const PcmFormat *format, uint32_t *frame) {
    (void)format;
    Mp3Decoder *decoder = NEW(Mp3Decoder);
    *frame = 0;
    if (begin(decoder, find_frames(file, &(PcmFormat){0})))
        return decoder;
    close_file(decoder);
    return NULL;
}

const Codec mp3_codec = {probe, open_file, read_file, close_file};
