/* Ogg Vorbis, through libvorbisfile. The links of a chained file are joined at the first one's rate. */
#include "engine/audio/pcm.h"

#include "engine/base/str.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { LINK_LIMIT = 256 }; /* libvorbisfile keeps every link's codebooks, and recurses once for each */
enum { HOLE_LIMIT = 1000, READ_FRAMES = 4096 };

typedef struct Stream {
    const uint8_t *bytes;
    size_t size, at;
    OggVorbis_File file;
} Stream;

static size_t read_stream(void *into, size_t size, size_t count, void *user) {
    Stream *stream = user;
    size_t left = size ? (stream->size - stream->at) / size : 0;
    count = count < left ? count : left;
    memcpy(into, stream->bytes + stream->at, count * size);
    stream->at += count * size;
    return count;
}

static int seek_stream(void *user, ogg_int64_t offset, int whence) {
    Stream *stream = user;
    ogg_int64_t size = (ogg_int64_t)stream->size;
    ogg_int64_t base = whence == SEEK_END ? size : whence == SEEK_CUR ? (ogg_int64_t)stream->at : 0;
    if (offset < -base || offset > size - base)
        return -1;
    stream->at = (size_t)(base + offset);
    return 0;
}

static long tell_stream(void *user) {
    return (long)((Stream *)user)->at;
}

static size_t count_first_pages(const uint8_t *bytes, size_t size) {
    size_t count = 0;
    for (const uint8_t *at = bytes, *end = bytes + size; (at = memchr(at, 'O', (size_t)(end - at))); at++)
        count += end - at >= 6 && memcmp(at, "OggS", 4) == 0 && at[5] & 2;
    return count;
}

static int open_stream(Stream *stream, const uint8_t *bytes, size_t size, bool can_seek) {
    *stream = (Stream){.bytes = bytes, .size = size};
    return ov_open_callbacks(stream, &stream->file, NULL, 0,
                             (ov_callbacks){read_stream, can_seek ? seek_stream : NULL, NULL, tell_stream});
}

static uint32_t frames_in_comment(const vorbis_comment *comments, const char *tag) {
    for (int i = 0; i < comments->comments; i++) {
        Str comment = str_of(comments->user_comments[i]);
        double frames;
        if (str_starts_with(comment, tag) && str_to_double(str_after(comment, strlen(tag)), &frames))
            return frames > 0 && frames <= SAMPLE_FRAME_LIMIT ? (uint32_t)frames : 0;
    }
    return 0;
}

static void read_loop(const vorbis_comment *comments, PcmFormat *format) {
    uint32_t length = frames_in_comment(comments, "LOOPLENGTH="),
             end = frames_in_comment(comments, "LOOPEND=");
    format->loop_start = frames_in_comment(comments, "LOOPSTART=");
    format->loop_end = length ? format->loop_start + length : end ? end : format->loop_start ? UINT32_MAX : 0;
}

static bool read_format(OggVorbis_File *file, PcmFormat *format, PcmFault *fault) {
    long rate = ov_info(file, 0)->rate;
    int channels = 1;
    double frames = 0;
    for (int link = 0; link < ov_streams(file); link++) {
        const vorbis_info *info = ov_info(file, link);
        if (!pcm_set_format(format, info->rate, info->channels, 0, fault))
            return false;
        channels = info->channels == 2 ? 2 : channels;
        frames += ceil(fmax(0, (double)ov_pcm_total(file, link)) * (double)rate / (double)info->rate);
    }
    read_loop(ov_comment(file, 0), format);
    return frames > 0 ? pcm_set_format(format, rate, channels, frames, fault)
                      : pcm_refuse(fault, "it is cut short: it has headers, but no sound");
}

static bool probe(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault) {
    if (count_first_pages(bytes, size) > LINK_LIMIT)
        return pcm_refuse(fault, "it chains more streams than the limit of %d", LINK_LIMIT);
    Stream stream;
    if (open_stream(&stream, bytes, size, true) != 0)
        return pcm_refuse(fault, "it is cut short or damaged, or holds Opus or FLAC rather than Vorbis");
    bool is_good = read_format(&stream.file, format, fault);
    ov_clear(&stream.file);
    return is_good;
}

/* Draws straight lines between the frames that come in, which changes nothing if the rates are equal. */
typedef struct Joiner {
    Pcm *pcm;
    uint32_t written;
    double phase; /* of the next frame to write: 0 is at `previous`, 1 at the frame that comes in */
    float previous[2];
} Joiner;

static void join_frame(Joiner *joiner, const float frame[2], double step) {
    Pcm *pcm = joiner->pcm;
    for (; joiner->phase <= 1 && joiner->written < pcm->format.frames; joiner->written++) {
        for (int channel = 0; channel < 2 && pcm->channels[channel]; channel++)
            pcm->channels[channel][joiner->written] =
                pcm_from_float(lerpf(joiner->previous[channel], frame[channel], (float)joiner->phase));
        joiner->phase += step;
    }
    joiner->phase -= 1;
    memcpy(joiner->previous, frame, sizeof joiner->previous);
}

static void join_frames(Joiner *joiner, float *const *channels, long count, const vorbis_info *info) {
    double step = (double)info->rate / joiner->pcm->format.rate;
    for (long i = 0; i < count; i++) {
        float frame[2] = {channels[0][i], channels[info->channels > 1][i]};
        if (info->channels > 2) {
            for (int channel = 1; channel < info->channels; channel++)
                frame[0] += channels[channel][i];
            frame[1] = frame[0] /= (float)info->channels;
        }
        join_frame(joiner, frame, step);
    }
}

static uint32_t decode(const uint8_t *bytes, size_t size, Pcm *pcm) {
    Stream stream;
    /* When it may seek, libvorbisfile passes over a chain's first link if that has one page of sound. */
    if (open_stream(&stream, bytes, size, false) != 0)
        return 0;
    Joiner joiner = {.pcm = pcm, .phase = 1};
    /* A read gives one packet at most. After a hole, which a damaged page leaves, the stream goes on. */
    for (int holes = 0; holes < HOLE_LIMIT && joiner.written < pcm->format.frames;) {
        float **channels;
        long count = ov_read_float(&stream.file, &channels, READ_FRAMES, NULL);
        if (count > 0)
            join_frames(&joiner, channels, count, ov_info(&stream.file, -1));
        else if (count == OV_HOLE)
            holes++;
        else
            break;
    }
    ov_clear(&stream.file);
    return joiner.written;
}

const Codec vorbis_codec = {"OggS", probe, decode};
