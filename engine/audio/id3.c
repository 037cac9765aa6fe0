#include "engine/audio/id3.h"

#include <string.h>

enum { HEADER_SIZE = 10 };

SoundBytes id3_skip(SoundBytes file) {
    while (file.size) {
        size_t size = 0;
        if (file.size >= HEADER_SIZE && memcmp(file.bytes, "ID3", 3) == 0) {
            for (int i = 6; i < HEADER_SIZE; i++)
                size = size << 7 | (file.bytes[i] & 0x7F);
            bool has_footer = file.bytes[5] & 0x10;
            size += (size_t)HEADER_SIZE << has_footer;
        } else if (file.bytes[0]) {
            break;
        }
        size = !size ? 1 : size < file.size ? size : file.size;
        file = (SoundBytes){file.bytes + size, file.size - size};
    }
    return file;
}
