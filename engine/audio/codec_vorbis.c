/* Ogg Vorbis, through libvorbisfile. The links of a chained file are joined at the first one's rate. */
#include "engine/audio/decoder.h"

#include "engine/audio/loop_comments.h"
#include "engine/audio/vorbis_headers.h"
#include "lib/core/bytes.h"
#include "lib/core/memory.h"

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
typedef struct LinkReader {
    OggSpan rest;
    OggPage page; /* Its `bytes` and `size` cover the part that is still unread. */
    OggVorbis_File file;
} LinkReader;

static size_t read_pages(void *into, size_t size, size_t count, void *user) {
    LinkReader *reader = user;
    OggPage next;
    if (!reader->page.size) {
        if (!ogg_take_page(&reader->rest, &next)) {
            errno = 0; /* Otherwise libvorbisfile takes the end for an error. */
            return 0;
        }
        reader->page = next;
    }
    size_t taken = size * count < reader->page.size ? size * count : reader->page.size;
    memcpy(into, reader->page.bytes, taken);
    reader->page.bytes += taken;
    reader->page.size -= taken;
    return taken; /* libvorbisfile always asks for items of one byte. */
}

/* If this returns HEADERS_FIT, the caller must call ov_clear on the file. */
static HeaderVerdict open_link(LinkReader *reader, OggSpan link, size_t *codebook_values) {
    *reader = (LinkReader){.rest = link};
    HeaderVerdict verdict = vorbis_headers_check(link, codebook_values);
    if (verdict == HEADERS_FIT &&
        ov_open_callbacks(reader, &reader->file, NULL, 0, (ov_callbacks){.read_func = read_pages}) != 0)
        return HEADERS_DAMAGED;
    return verdict;
}

/* This counts frames from the packets, since the positions that pages state cannot be trusted. */
typedef struct FrameCount {
    double frames;
    long last_block;
} FrameCount;

/* Returns the frame at which sound would begin if decoding began with this page, or -1 if it cannot begin
 * there. The first packet that a decoder is given yields no frames. */
static double count_page(FrameCount *count, OggPage page, vorbis_info *info) {
    double first = -1;
    for (size_t i = 0; i < page.segment_count; page.body += page.segment_sizes[i++]) {
        if (!page.segment_sizes[i] || (i ? page.segment_sizes[i - 1] == FULL_SEGMENT : page.is_continued))
            continue;
        uint8_t start = *page.body; /* The first byte holds the packet's kind and mode. */
        long block = vorbis_packet_blocksize(info, &(ogg_packet){.packet = &start, .bytes = 1});
        if (block > 0) {
            count->frames += count->last_block ? (double)(count->last_block + block) / 4 : 0;
            count->last_block = block;
            first = first < 0 ? count->frames : first;
        }
    }
    return first;
}

/* The last page's position counts only if it trims off less than a packet. */
static double count_frames(OggSpan link, vorbis_info *info) {
    FrameCount count = {0};
    double stated = 0;
    for (OggPage page; ogg_take_page(&link, &page); stated = read_u32(page.bytes + 6))
        count_page(&count, page, info);
    return stated <= count.frames && count.frames - stated < (double)vorbis_info_blocksize(info, 1) / 2 &&
                   stated > 0
               ? stated
               : count.frames;
}

/* Moves a link that has just been opened on to a page at or before the frame, and returns the frame that it
 * is then at. That is never the last page, whose end libvorbis trims only if it has seen an earlier one. */
static uint32_t jump_towards(LinkReader *reader, uint32_t frame) {
    FrameCount count = {0};
    OggSpan rest = reader->rest, next = rest;
    double reached = 0, next_frame = 0;
    for (OggPage page; count.frames <= frame && ogg_take_page(&rest, &page);) {
        double first = count_page(&count, page, ov_info(&reader->file, -1));
        if (first < 0 || first > frame)
            continue;
        reader->rest = next;
        reached = next_frame;
        next.at = page.bytes;
        next_frame = first;
    }
    return (uint32_t)reached;
}

static void read_loop(const vorbis_comment *comments, PcmFormat *format) {
    LoopComments loop = {0};
    for (int i = 0; i < comments->comments; i++)
        loop_comments_add(&loop, str_of(comments->user_comments[i]));
    loop.has_start = loop.start > 0; /* An Ogg loops whole without being told to. */
    loop_comments_apply(&loop, format);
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
    bool is_first = !format->rate;
    if (is_first) {
        *format = (PcmFormat){.rate = own.rate};
        read_loop(ov_comment(file, -1), format);
    }
    /* A short sound has only one page. Damage to it must be found now, while a fallback can still be
     * chosen. */
    double frames = read_frames(file, &(float **){NULL}) ? count_frames(link, info) : 0;
    *work += frames * info->channels;
    if (is_first)
        format->seekable_frames = (uint32_t)fmin(frames, SAMPLE_FRAME_LIMIT);
    return pcm_set_format(format, format->rate, format->channels == 2 ? 2 : own.channels,
                          format->frames + ceil(frames * format->rate / own.rate), fault);
}

/* A link whose headers are damaged is passed over. */
static bool probe(SoundBytes bytes, PcmFormat *format, PcmFault *fault) {
    double work = 0;
    int links = 0;
    for (OggSpan file = {.at = bytes.bytes, .end = bytes.bytes + bytes.size}, link;
         ogg_take_link(&file, &link);) {
        if (++links > LINK_LIMIT)
            return pcm_refuse(fault, "it chains more streams than the limit of %d", LINK_LIMIT);
        LinkReader reader;
        size_t codebook_values;
        HeaderVerdict verdict = open_link(&reader, link, &codebook_values);
        if (verdict == HEADERS_TOO_LARGE)
            return pcm_refuse(fault, "its headers pass the limit of %d MiB, or of %d values in codebooks",
                              VORBIS_HEADER_LIMIT >> 20, CODEBOOK_VALUE_LIMIT);
        work += (double)codebook_values * WORK_PER_CODEBOOK_VALUE;
        if (verdict == HEADERS_FIT) {
            bool is_good = probe_link(link, &reader.file, format, &work, fault);
            ov_clear(&reader.file);
            if (!is_good)
                return false;
        }
        if (work > WORK_LIMIT)
            return pcm_refuse(fault, "its channels and links together pass the limit of %d samples",
                              WORK_LIMIT);
    }
    if (!format->rate)
        return pcm_refuse(fault, "it is cut short or damaged, or holds neither Vorbis nor Opus");
    return format->frames || pcm_refuse_as_empty(fault);
}

typedef struct VorbisDecoder {
    OggSpan later_links;
    LinkReader link;
    bool is_open;
    PcmFormat format;
    float **packet; /* libvorbisfile owns these channels. */
    long packet_frames, taken;
    /* Each link is resampled to the first one's rate by linear interpolation, which leaves equal rates
     * unchanged. The next frame to write lies at `phase`: 0 is at `previous`, and 1 is at `current`. */
    double phase, step;
    float previous[2], current[2];
} VorbisDecoder;

static bool open_next_link(VorbisDecoder *decoder) {
    if (decoder->is_open)
        ov_clear(&decoder->link.file);
    decoder->is_open = false;
    for (OggSpan link; !decoder->is_open && ogg_take_link(&decoder->later_links, &link);)
        decoder->is_open = open_link(&decoder->link, link, &(size_t){0}) == HEADERS_FIT;
    if (decoder->is_open)
        decoder->step = (double)ov_info(&decoder->link.file, -1)->rate / decoder->format.rate;
    return decoder->is_open;
}

static void *open_file(SoundBytes bytes, const PcmFormat *format, uint32_t *frame) {
    VorbisDecoder *decoder = NEW(VorbisDecoder);
    decoder->later_links = (OggSpan){.at = bytes.bytes, .end = bytes.bytes + bytes.size};
    decoder->format = *format;
    decoder->phase = 2;
    *frame = open_next_link(decoder) && *frame ? jump_towards(&decoder->link, *frame) : 0;
    return decoder;
}

static bool take_frame(VorbisDecoder *decoder) {
    while (decoder->taken == decoder->packet_frames) {
        if (!decoder->is_open)
            return false;
        decoder->taken = 0;
        decoder->packet_frames = read_frames(&decoder->link.file, &decoder->packet);
        if (!decoder->packet_frames)
            open_next_link(decoder);
    }
    int channels = decoder->link.file.vi->channels;
    long i = decoder->taken++;
    float left = decoder->packet[0][i], right = decoder->packet[channels > 1][i];
    if (channels > 2) {
        for (int channel = 1; channel < channels; channel++)
            left += decoder->packet[channel][i];
        right = left /= (float)channels;
    }
    memcpy(decoder->previous, decoder->current, sizeof decoder->previous);
    decoder->current[0] = left;
    decoder->current[1] = right;
    return true;
}

static uint32_t read_file(void *state, int16_t *const channels[2], uint32_t count) {
    VorbisDecoder *decoder = state;
    for (uint32_t frame = 0; frame < count; frame++, decoder->phase += decoder->step) {
        for (; decoder->phase > 1; decoder->phase -= 1)
            if (!take_frame(decoder))
                return frame;
        for (int side = 0; side < decoder->format.channels; side++)
            channels[side][frame] =
                pcm_from_float(lerpf(decoder->previous[side], decoder->current[side], (float)decoder->phase));
    }
    return count;
}

static void close_file(void *state) {
    VorbisDecoder *decoder = state;
    if (decoder->is_open)
        ov_clear(&decoder->link.file);
    free(decoder);
}

const Codec vorbis_codec = {probe, open_file, read_file, close_file};
