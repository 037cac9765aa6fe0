/* Ogg Vorbis, through libvorbisfile. The links of a chained file are joined at the first one's rate. */
#include "engine/audio/pcm.h"

#include "engine/audio/vorbis_headers.h"
#include "lib/core/str.h"

#include <errno.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum {
    LINK_LIMIT = 256,
    /* This limits the samples of all channels and links together, since one byte of silence can stand for
     * 4,096 samples in each of 255 channels. */
    WORK_LIMIT = 8 * SAMPLE_FRAME_LIMIT,
    WORK_PER_CODEBOOK_VALUE = 8,
    READ_FRAMES = 4096
};

/* libvorbisfile reads each link as if it were a whole file that cannot seek. */
typedef struct Stream {
    OggSpan rest;
    OggPage page; /* Its `bytes` and `size` cover the part that is still unread. */
    OggVorbis_File file;
} Stream;

static size_t read_stream(void *into, size_t size, size_t count, void *user) {
    Stream *stream = user;
    OggPage next;
    if (!stream->page.size) {
        if (!ogg_take_page(&stream->rest, &next)) {
            errno = 0; /* Otherwise libvorbisfile takes the end for an error. */
            return 0;
        }
        stream->page = next;
    }
    size_t taken = size * count < stream->page.size ? size * count : stream->page.size;
    memcpy(into, stream->page.bytes, taken);
    stream->page.bytes += taken;
    stream->page.size -= taken;
    return taken; /* libvorbisfile always asks for items of one byte. */
}

/* If this returns HEADERS_FIT, the caller must call ov_clear on the file. */
static HeaderVerdict open_stream(Stream *stream, OggSpan link, size_t *codebook_values) {
    *stream = (Stream){.rest = link};
    HeaderVerdict verdict = vorbis_headers_check(link, codebook_values);
    if (verdict == HEADERS_FIT &&
        ov_open_callbacks(stream, &stream->file, NULL, 0, (ov_callbacks){.read_func = read_stream}) != 0)
        return HEADERS_DAMAGED;
    return verdict;
}

/* Counts frames from the packets, since the positions that pages state cannot be trusted. The count is too
 * high by what the last page trims off, which is less than a packet. */
static double count_frames(OggSpan link, vorbis_info *info) {
    double frames = 0;
    long previous = 0;
    for (OggPage page; ogg_take_page(&link, &page);) {
        for (size_t i = 0; i < page.segment_count; page.body += page.segment_sizes[i++]) {
            if (!page.segment_sizes[i] || (i ? page.segment_sizes[i - 1] == FULL_SEGMENT : page.is_continued))
                continue;
            uint8_t start = *page.body; /* The first byte holds the packet's kind and mode. */
            long block = vorbis_packet_blocksize(info, &(ogg_packet){.packet = &start, .bytes = 1});
            if (block > 0) {
                frames += previous ? (double)(previous + block) / 4 : 0;
                previous = block;
            }
        }
    }
    return frames;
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

/* Reads at most one packet, and returns 0 at the end. It reads on past the hole that a damaged page
 * leaves. */
static long read_frames(OggVorbis_File *file, float ***channels) {
    long count;
    while ((count = ov_read_float(file, channels, READ_FRAMES, NULL)) == OV_HOLE)
        continue;
    return count > 0 ? count : 0;
}

/* Adds a link to the format, and its samples to the work. */
static bool probe_link(OggSpan link, OggVorbis_File *file, PcmFormat *format, double *work, PcmFault *fault) {
    vorbis_info *info = ov_info(file, -1);
    PcmFormat own;
    if (!pcm_set_format(&own, info->rate, info->channels, 0, fault))
        return false;
    if (!format->rate) {
        *format = (PcmFormat){.rate = own.rate};
        read_loop(ov_comment(file, -1), format);
    }
    /* A short sound has only one page. Damage to it must be found now, while a fallback can still be
     * chosen. */
    double frames = read_frames(file, &(float **){NULL}) ? count_frames(link, info) : 0;
    *work += frames * info->channels;
    return pcm_set_format(format, format->rate, format->channels == 2 ? 2 : own.channels,
                          format->frames + ceil(frames * format->rate / own.rate), fault);
}

/* A link whose headers are damaged is passed over. */
static bool probe(const uint8_t *bytes, size_t size, PcmFormat *format, PcmFault *fault) {
    double work = 0;
    int links = 0;
    for (OggSpan file = {.at = bytes, .end = bytes + size}, link; ogg_take_link(&file, &link);) {
        if (++links > LINK_LIMIT)
            return pcm_refuse(fault, "it chains more streams than the limit of %d", LINK_LIMIT);
        Stream stream;
        size_t codebook_values;
        HeaderVerdict verdict = open_stream(&stream, link, &codebook_values);
        if (verdict == HEADERS_TOO_LARGE)
            return pcm_refuse(fault, "its headers pass the limit of %d MiB, or of %d values in codebooks",
                              VORBIS_HEADER_LIMIT >> 20, CODEBOOK_VALUE_LIMIT);
        work += (double)codebook_values * WORK_PER_CODEBOOK_VALUE;
        if (verdict == HEADERS_FIT) {
            bool is_good = probe_link(link, &stream.file, format, &work, fault);
            ov_clear(&stream.file);
            if (!is_good)
                return false;
        }
        if (work > WORK_LIMIT)
            return pcm_refuse(fault, "its channels and links together pass the limit of %d samples",
                              WORK_LIMIT);
    }
    if (!format->rate)
        return pcm_refuse(fault, "it is cut short or damaged, or holds Opus or FLAC rather than Vorbis");
    return format->frames || pcm_refuse(fault, "it is cut short or damaged: it has headers, but no sound");
}

/* This resamples each link to the first one's rate by linear interpolation. Equal rates leave the frames
 * unchanged. */
typedef struct LinkResampler {
    Pcm *pcm;
    uint32_t written;
    double phase; /* The next frame to write lies here: 0 is at `previous`, and 1 is at the incoming frame. */
    float previous[2];
} LinkResampler;

static void resample_frame(LinkResampler *resampler, const float frame[2], double step) {
    Pcm *pcm = resampler->pcm;
    for (; resampler->phase <= 1 && resampler->written < pcm->format.frames; resampler->written++) {
        for (int channel = 0; channel < 2 && pcm->channels[channel]; channel++)
            pcm->channels[channel][resampler->written] =
                pcm_from_float(lerpf(resampler->previous[channel], frame[channel], (float)resampler->phase));
        resampler->phase += step;
    }
    resampler->phase -= 1;
    memcpy(resampler->previous, frame, sizeof resampler->previous);
}

static void resample_frames(LinkResampler *resampler, float *const *channels, long count,
                            const vorbis_info *info) {
    double step = (double)info->rate / resampler->pcm->format.rate;
    for (long i = 0; i < count; i++) {
        float frame[2] = {channels[0][i], channels[info->channels > 1][i]};
        if (info->channels > 2) {
            for (int channel = 1; channel < info->channels; channel++)
                frame[0] += channels[channel][i];
            frame[1] = frame[0] /= (float)info->channels;
        }
        resample_frame(resampler, frame, step);
    }
}

static uint32_t decode(const uint8_t *bytes, size_t size, Pcm *pcm) {
    LinkResampler resampler = {.pcm = pcm, .phase = 1};
    for (OggSpan file = {.at = bytes, .end = bytes + size}, link; ogg_take_link(&file, &link);) {
        Stream stream;
        if (open_stream(&stream, link, &(size_t){0}) == HEADERS_FIT) {
            float **channels;
            for (long count; (count = read_frames(&stream.file, &channels));)
                resample_frames(&resampler, channels, count, ov_info(&stream.file, -1));
            ov_clear(&stream.file);
        }
    }
    return resampler.written;
}

const Codec vorbis_codec = {"OggS", probe, decode};
