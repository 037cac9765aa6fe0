#include "engine/audio/unwrap.h"

enum { ID3_HEADER_SIZE = 10 };

/* Taggers leave zeros after a tag. */
static SoundBytes without_id3_tags(SoundBytes file) {
    while (file.size) {
        size_t size = 0;
        if (file.size >= ID3_HEADER_SIZE && sound_has_text_at(file, 0, "ID3")) {
            for (int i = 6; i < ID3_HEADER_SIZE; i++)
                size = size << 7 | (file.bytes[i] & 0x7F);
            bool has_footer = file.bytes[5] & 0x10;
            size += (size_t)ID3_HEADER_SIZE << has_footer;
        } else if (file.bytes[0]) {
            break;
        }
        size = !size ? 1 : size < file.size ? size : file.size;
        file = (SoundBytes){file.bytes + size, file.size - size};
    }
    return file;
}

bool sound_unwrap(SoundBytes file, WavLayout *layout, PcmFormat *loop, PcmFault *fault) {
    *layout = (WavLayout){.data = file, .frame_limit = SIZE_MAX};
    if (wav_has_magic(file) && !wav_read_chunks(file, layout, loop, fault))
        return false;
    if (!layout->header_size)
        layout->data = without_id3_tags(layout->data);
    return true;
}
