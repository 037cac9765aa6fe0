/* WAV, RF64, FLAC and Opus, through libsndfile. Its many other formats are kept from it. */
#include "engine/audio/loop_comments.h"
#include "engine/audio/unwrap.h"
#include "lib/core/memory.h"

#include <sndfile.h>
#include <stdatomic.h>

enum {
    BUFFER_SAMPLES = 4096,
    OPUS_RATE = 48000,
    /* This limits the samples of all channels together, since silence packs to almost nothing. */
    WORK_LIMIT = 8 * SAMPLE_FRAME_LIMIT
};

typedef struct SndDecoder {
    WavLayout layout;
    sf_count_t offset; /* libsndfile is at this byte of the layout. */
    SNDFILE *file;
    SF_INFO info;
    size_t frame;
} SndDecoder;

static sf_count_t file_size(void *user) {
    const WavLayout *layout = &((SndDecoder *)user)->layout;
    return (sf_count_t)(layout->header_size + layout->data.size + layout->padding);
}

static sf_count_t file_tell(void *user) {
    return ((SndDecoder *)user)->offset;
}

static sf_count_t file_seek(sf_count_t offset, int whence, void *user) {
    SndDecoder *decoder = user;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? decoder->offset : file_size(user);
    if (offset < -from || offset > SF_COUNT_MAX - from)
        return -1;
    return decoder->offset = from + offset;
}

static sf_count_t file_read(void *into, sf_count_t count, void *user) {
    SndDecoder *decoder = user;
    const WavLayout *layout = &decoder->layout;
    const SoundBytes parts[] = {{layout->header, layout->header_size}, layout->data, {NULL, layout->padding}};
    size_t done = 0, at = (size_t)decoder->offset;
    for (const SoundBytes *part = parts; count > 0 && part < parts + COUNT_OF(parts); part++) {
        size_t skipped = at < part->size ? at : part->size, left = (size_t)count - done;
        size_t run = part->size - skipped < left ? part->size - skipped : left;
        if (part->bytes)
            memcpy((char *)into + done, part->bytes + skipped, run);
        else
            memset((char *)into + done, 0, run);
        at -= skipped;
        done += run;
    }
    decoder->offset += (sf_count_t)done;
    return (sf_count_t)done;
}

static bool lay_out(SndDecoder *decoder, SoundBytes file, PcmFormat *loop, PcmFault *fault) {
    WavLayout *layout = &decoder->layout;
    if (!sound_unwrap(file, layout, loop, fault))
        return false;
    if (layout->header_size)
        return true;
    file = layout->data;
    return sound_has_text_at(file, 0, "fLaC") || sound_has_text_at(file, 0, "OggS") ||
           sound_has_text_at(file, 0, "RIFX") ||
           pcm_refuse(fault, "it is not WAV, Ogg Vorbis, Opus, FLAC or MP3");
}

static bool open_layout(SndDecoder *decoder, PcmFault *fault) {
    /* libsndfile keeps the outcome of opening in globals. The audio thread never comes here. */
    static atomic_flag is_opening = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_opening))
        continue;
    SF_VIRTUAL_IO io = {.get_filelen = file_size, .seek = file_seek, .read = file_read, .tell = file_tell};
    decoder->file = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder);
    if (!decoder->file && decoder->layout.header_size)
        pcm_refuse(fault, "it is damaged, or compressed in a way that is not read (WAV format %d)",
                   decoder->layout.tag);
    else if (!decoder->file)
        pcm_refuse(fault, "it is cut short or damaged; libsndfile says: %s", sf_strerror(NULL));
    atomic_flag_clear(&is_opening);
    if (decoder->file && (decoder->info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS) {
        /* Opus counts frames at this rate, whatever rate it was made from. */
        sf_command(decoder->file, SFC_SET_ORIGINAL_SAMPLERATE, &(int){OPUS_RATE}, sizeof(int));
        sf_command(decoder->file, SFC_GET_CURRENT_SF_INFO, &decoder->info, sizeof decoder->info);
    }
    return decoder->file;
}

static bool can_seek(const SndDecoder *decoder) {
    return decoder->info.seekable && !decoder->layout.spare_frames && decoder->info.frames != SF_COUNT_MAX;
}

static uint32_t read_16_bits(SndDecoder *decoder, int16_t *const channels[2], uint32_t count) {
    if (decoder->info.channels == 1)
        return (uint32_t)sf_readf_short(decoder->file, channels[0], count);
    short buffer[BUFFER_SAMPLES];
    count = (uint32_t)sf_readf_short(decoder->file, buffer, count);
    for (uint32_t frame = 0; frame < count; frame++) {
        channels[0][frame] = buffer[2 * frame];
        channels[1][frame] = buffer[2 * frame + 1];
    }
    return count;
}

static uint32_t read_floats(SndDecoder *decoder, int16_t *const channels[2], uint32_t count) {
    float buffer[BUFFER_SAMPLES];
    count = (uint32_t)sf_readf_float(decoder->file, buffer, count);
    int sides = decoder->info.channels == 2 ? 2 : 1, mixed = decoder->info.channels / sides;
    const float *sample = buffer;
    for (uint32_t frame = 0; frame < count; frame++) {
        for (int side = 0; side < sides; side++) {
            float sum = 0;
            for (int i = 0; i < mixed; i++)
                sum += *sample++;
            channels[side][frame] = pcm_from_float(sum / (float)mixed);
        }
    }
    return count;
}

static uint32_t at_most(uint32_t count, size_t limit) {
    return count < limit ? count : (uint32_t)limit;
}

static uint32_t read_file(void *state, int16_t *const channels[2], uint32_t count) {
    SndDecoder *decoder = state;
    const WavLayout *layout = &decoder->layout;
    if (decoder->frame * (size_t)decoder->info.channels > WORK_LIMIT)
        return 0;
    count = at_most(at_most(count, BUFFER_SAMPLES / decoder->info.channels),
                    layout->frame_limit - decoder->frame);
    if (layout->spare_frames) {
        size_t block = decoder->frame / layout->block_frames, within = decoder->frame % layout->block_frames;
        if (!within)
            sf_seek(decoder->file, (sf_count_t)(block * (layout->block_frames + layout->spare_frames)),
                    SEEK_SET);
        count = at_most(count, layout->block_frames - within);
    }
    /* Nearly every WAV is 16-bit and is decoded at load, so it pays to skip the conversion through floats. */
    bool is_16_bits = (decoder->info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_16;
    count =
        (is_16_bits && decoder->info.channels <= 2 ? read_16_bits : read_floats)(decoder, channels, count);
    decoder->frame += count;
    return count;
}

static bool describe(SndDecoder *decoder, PcmFormat *format, PcmFault *fault) {
    const SF_INFO *info = &decoder->info;
    const WavLayout *layout = &decoder->layout;
    format->is_length_guessed = info->frames == SF_COUNT_MAX;
    double frames = format->is_length_guessed ? pcm_guess_frames(layout->data)
                                              : fmin((double)info->frames, (double)layout->frame_limit);
    if (!pcm_set_format(format, info->samplerate, info->channels, fmax(frames, 0), fault))
        return false;
    if (frames * info->channels > WORK_LIMIT)
        return pcm_refuse(fault, "its channels together pass the limit of %d samples", WORK_LIMIT);
    format->seekable_frames = can_seek(decoder) ? format->frames : SKIPPABLE_FRAMES;
    int container = info->format & SF_FORMAT_TYPEMASK, encoding = info->format & SF_FORMAT_SUBMASK;
    format->is_plain = container == SF_FORMAT_WAV && encoding <= SF_FORMAT_ALAW;
    if (container == SF_FORMAT_FLAC || container == SF_FORMAT_OGG) {
        LoopComments loop = {0};
        loop_comments_find(&loop, layout->data);
        loop_comments_apply(&loop, format);
    }
    int16_t first[2];
    return layout->header_size || read_file(decoder, (int16_t *[]){first, first + 1}, 1) ||
           pcm_refuse_as_empty(fault);
}

/* libsndfile would find a Vorbis stream behind a damaged page or a tag, and open it with no limits. */
static bool check_ogg(SoundBytes file, PcmFault *fault) {
    static const char magic[] = "\1vorbis";
    const uint8_t *end = file.bytes + file.size;
    if (!sound_has_text_at(file, 0, "OggS"))
        return true;
    for (const uint8_t *at = file.bytes; (at = memchr(at, magic[0], (size_t)(end - at))); at++)
        if (sound_has_text_at(file, (size_t)(at - file.bytes), magic))
            return pcm_refuse(fault, "it has Vorbis behind Opus or a tag; save it again");
    return true;
}

static bool probe(SoundBytes file, PcmFormat *format, PcmFault *fault) {
    SndDecoder decoder = {0};
    if (!lay_out(&decoder, file, format, fault) ||
        (!decoder.layout.header_size && !check_ogg(decoder.layout.data, fault)) ||
        !open_layout(&decoder, fault))
        return false;
    bool is_good = describe(&decoder, format, fault);
    sf_close(decoder.file);
    return is_good;
}

static void close_file(void *state) {
    SndDecoder *decoder = state;
    if (decoder->file)
        sf_close(decoder->file);
    free(decoder);
}

/* A frame that the file states but lacks cannot be reached. There is then nothing to read. */
static void *open_file(SoundBytes file, const PcmFormat *format, uint32_t *frame) {
    (void)format;
    SndDecoder *decoder = NEW(SndDecoder);
    PcmFault fault;
    bool is_open = lay_out(decoder, file, &(PcmFormat){0}, &fault) && open_layout(decoder, &fault);
    decoder->frame = *frame = can_seek(decoder) ? at_most(*frame, decoder->layout.frame_limit) : 0;
    if (is_open && (!*frame || sf_seek(decoder->file, *frame, SEEK_SET) == *frame))
        return decoder;
    close_file(decoder);
    return NULL;
}

const Codec sndfile_codec = {probe, open_file, read_file, close_file};
