#include "tools/synth/vorbis_encode.h"

#include <string.h>
#include <vorbis/vorbisenc.h>

#define QUALITY 0.4f
/* The codec's error differs at a loop's two ends, and would be heard there as a tick. */
#define LOOP_QUALITY 0.75f

static void add_bytes(EncodedBytes *bytes, const unsigned char *from, long size) {
    ARRAY_RESERVE(*bytes, bytes->count + (size_t)size);
    memcpy(bytes->items + bytes->count, from, (size_t)size);
    bytes->count += (size_t)size;
}

static void flush_pages(ogg_stream_state *stream, EncodedBytes *bytes) {
    for (ogg_page page; ogg_stream_flush(stream, &page);) {
        add_bytes(bytes, page.header, page.header_len);
        add_bytes(bytes, page.body, page.body_len);
    }
}

static void add_headers(vorbis_dsp_state *encoder, ogg_stream_state *stream) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    ogg_packet headers[3];
    vorbis_analysis_headerout(encoder, &comment, &headers[0], &headers[1], &headers[2]);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        ogg_stream_packetin(stream, &headers[i]);
    vorbis_comment_clear(&comment);
}

static void add_audio(vorbis_dsp_state *encoder, Signal signal, ogg_stream_state *stream) {
    memcpy(vorbis_analysis_buffer(encoder, signal.count)[0], signal.samples,
           (size_t)signal.count * sizeof(float));
    vorbis_analysis_wrote(encoder, signal.count);
    vorbis_analysis_wrote(encoder, 0);
    vorbis_block block;
    vorbis_block_init(encoder, &block);
    while (vorbis_analysis_blockout(encoder, &block) == 1) {
        vorbis_analysis(&block, NULL);
        vorbis_bitrate_addblock(&block);
        for (ogg_packet packet; vorbis_bitrate_flushpacket(encoder, &packet);)
            ogg_stream_packetin(stream, &packet);
    }
    vorbis_block_clear(&block);
}

bool vorbis_encode(Signal signal, EncodedBytes *bytes) {
    vorbis_info info;
    vorbis_info_init(&info);
    bool has_mode =
        vorbis_encode_init_vbr(&info, 1, (long)signal.rate, signal.loop ? LOOP_QUALITY : QUALITY) == 0;
    if (has_mode) {
        vorbis_dsp_state encoder;
        ogg_stream_state stream;
        vorbis_analysis_init(&encoder, &info);
        ogg_stream_init(&stream, 1);
        add_headers(&encoder, &stream);
        flush_pages(&stream, bytes); /* The audio must start on a page of its own. */
        add_audio(&encoder, signal, &stream);
        flush_pages(&stream, bytes);
        ogg_stream_clear(&stream);
        vorbis_dsp_clear(&encoder);
    }
    vorbis_info_clear(&info);
    return has_mode;
}
