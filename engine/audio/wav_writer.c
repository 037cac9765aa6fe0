#include "engine/audio/wav_writer.h"

#include "engine/audio/audio.h"
#include "engine/audio/pcm.h"
#include "engine/platform/os.h"
#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/core/report.h"

#include <stdio.h>

enum { HEADER_SIZE = 44, FRAME_SIZE = 4, BATCH_FRAMES = 1024 };

/* The format counts bytes in 32 bits. The header also claims this size until it is completed, which readers
 * take to mean "to the end", so a recording that goes to a pipe or is killed still plays. */
#define DATA_SIZE_LIMIT ((UINT32_MAX - HEADER_SIZE) / FRAME_SIZE * FRAME_SIZE)

struct WavWriter {
    FILE *stream;
    char *path;
    DiagnosticSink diagnostics;
    uint32_t data_size;
    bool failed;
};

static void fail(WavWriter *writer, const char *cause) {
    if (!writer->failed)
        report_error(writer->diagnostics, "cannot-write", place_in(writer->path),
                     "cannot write the recording: %s", cause);
    writer->failed = true;
}

static size_t put(WavWriter *writer, const uint8_t *bytes, size_t size) {
    size_t written = fwrite(bytes, 1, size, writer->stream);
    if (written != size)
        fail(writer, os_error());
    return written;
}

static void put_header(WavWriter *writer, uint32_t data_size) {
    uint8_t header[HEADER_SIZE + 1] = "RIFF....WAVEfmt ....................data....";
    write_u32(header + 4, data_size + HEADER_SIZE - 8);
    write_u32(header + 16, 16); /* the format chunk's size */
    write_u16(header + 20, 1);  /* PCM */
    write_u16(header + 22, 2);  /* channels */
    write_u32(header + 24, AUDIO_RATE);
    write_u32(header + 28, AUDIO_RATE * FRAME_SIZE);
    write_u16(header + 32, FRAME_SIZE);
    write_u16(header + 34, 16); /* bits */
    write_u32(header + 40, data_size);
    put(writer, header, HEADER_SIZE);
}

WavWriter *wav_writer_open(const char *path, DiagnosticSink diagnostics) {
    WavWriter *writer = NEW(WavWriter);
    *writer = (WavWriter){.path = memory_copy_string(path), .diagnostics = diagnostics};
    writer->stream = os_open_to_write(path);
    if (!writer->stream) {
        fail(writer, os_error());
        wav_writer_close(writer);
        return NULL;
    }
    /* Without a buffer, the header counts only what reached a full disk. */
    setvbuf(writer->stream, NULL, _IONBF, 0);
    put_header(writer, DATA_SIZE_LIMIT);
    return writer;
}

bool wav_writer_add(WavWriter *writer, const float *stereo, size_t frames) {
    if (frames > (DATA_SIZE_LIMIT - writer->data_size) / FRAME_SIZE)
        fail(writer, "it has reached the limit of a WAV file, 4 GiB");
    while (frames && !writer->failed) {
        uint8_t bytes[BATCH_FRAMES * FRAME_SIZE];
        size_t count = frames < BATCH_FRAMES ? frames : BATCH_FRAMES;
        for (size_t i = 0; i < 2 * count; i++)
            write_u16(bytes + 2 * i, (uint16_t)pcm_from_float(*stereo++));
        writer->data_size += (uint32_t)(put(writer, bytes, count * FRAME_SIZE) / FRAME_SIZE * FRAME_SIZE);
        frames -= count;
    }
    return !writer->failed;
}

bool wav_writer_close(WavWriter *writer) {
    if (!writer)
        return true;
    if (writer->stream && fseek(writer->stream, 0, SEEK_SET) == 0)
        put_header(writer, writer->data_size);
    if (writer->stream && fclose(writer->stream) != 0)
        fail(writer, os_error());
    bool is_whole = !writer->failed;
    free(writer->path);
    free(writer);
    return is_whole;
}
