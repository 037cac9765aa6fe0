#include "lib/formats/image_path.h"

#include "lib/core/bytes.h"
#include "lib/core/memory.h"
#include "lib/core/str.h"

#include <stdio.h>

enum { TGA_HEADER_SIZE = 18, PNG_HEADER_SIZE = 24, JPEG_FRAME_SIZE = 9 };

bool image_find(const Content *content, const char *name, ImagePath *found) {
    static const char *const extensions[] = {".tga", ".png", ".jpg", ".jpeg"};
    Str whole = str_of(name), stem = whole;
    if (whole.length + sizeof ".jpeg" > sizeof found->text)
        return false;
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (str_ends_with(whole, extensions[i]))
            stem = str_without_extension(whole);
    memcpy(found->text, name, whole.length + 1);
    if (stem.length < whole.length && content->exists(content->context, name, CONTENT_ALL))
        return true;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        snprintf(found->text + stem.length, sizeof found->text - stem.length, "%s", extensions[i]);
        if (content->exists(content->context, found->text, CONTENT_ALL))
            return true;
    }
    return false;
}

static uint32_t read_big_endian(const uint8_t *bytes, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

/* Returns the segment that starts a JPEG's frame, or NULL. Three markers in its range mean other things. */
static const uint8_t *find_jpeg_frame(const ContentFile *file) {
    for (size_t at = 2; range_fits(at, JPEG_FRAME_SIZE, file->size);) {
        const uint8_t *segment = file->bytes + at, marker = segment[1];
        if (segment[0] != 0xFF || marker == 0xFF)
            at++;
        else if (marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC)
            return segment;
        else
            at += 2 + read_big_endian(segment + 2, 2);
    }
    return NULL;
}

bool image_measure(const ContentFile *file, uint32_t *width, uint32_t *height) {
    const uint8_t *bytes = file->bytes;
    if (file->size < TGA_HEADER_SIZE)
        return false;
    if (file->size >= PNG_HEADER_SIZE && memcmp(bytes, "\x89PNG", 4) == 0) {
        *width = read_big_endian(bytes + 16, 4);
        *height = read_big_endian(bytes + 20, 4);
    } else if (memcmp(bytes, "\xFF\xD8", 2) == 0) {
        const uint8_t *frame = find_jpeg_frame(file);
        *width = frame ? read_big_endian(frame + 7, 2) : 0;
        *height = frame ? read_big_endian(frame + 5, 2) : 0;
    } else {
        *width = read_u16(bytes + 12);
        *height = read_u16(bytes + 14);
    }
    return *width && *height;
}
