#include "engine/render/miptex.h"

#include "lib/core/bytes.h"
#include "lib/core/report.h"

/* The palette follows the fourth mipmap and a count of its colours. Returns false if it is cut off. */
static bool read_own_colours(const Miptex *miptex, uint32_t width, uint32_t height, Pixel *colours) {
    uint64_t at = read_u32(miptex->bytes + 36) + (uint64_t)(width / 8) * (height / 8);
    if (!range_fits(at, 2, miptex->size))
        return false;
    size_t count = read_u16(miptex->bytes + at);
    /* GoldSrc ignores the count, so tools get it wrong. */
    count = count == 0 || count > 256 ? 256 : count;
    if (!range_fits(at + 2, 3 * count, miptex->size))
        return false;
    uint8_t gamma[256];
    for (int i = 0; i < 256; i++)
        gamma[i] = goldsrc_brightened((uint8_t)i);
    const uint8_t *rgb = miptex->bytes + at + 2;
    for (size_t i = 0; i < count; i++, rgb += 3)
        colours[i] = (Pixel){gamma[rgb[0]], gamma[rgb[1]], gamma[rgb[2]], 255};
    return true;
}

static Image refuse(const Miptex *miptex, DiagnosticSink diagnostics, const char *cause) {
    report_warning(diagnostics, "bad-texture", place_in(miptex->file), "the texture '%s' is damaged: %s",
                   miptex->name, cause);
    return (Image){0};
}

Image miptex_decode(const Miptex *miptex, const Palette *quake, DiagnosticSink diagnostics) {
    if (miptex->size < MIPTEX_HEADER_SIZE)
        return refuse(miptex, diagnostics, "its header is cut off");
    uint32_t width = read_u32(miptex->bytes + 16), height = read_u32(miptex->bytes + 20);
    if (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT) {
        report_warning(diagnostics, "image-limit", place_in(miptex->file),
                       "the texture '%s' is %u x %u; the limit is %d pixels a side", miptex->name, width,
                       height, IMAGE_SIDE_LIMIT);
        return (Image){0};
    }
    size_t count = (size_t)width * height, offset = read_u32(miptex->bytes + 24);
    if (count == 0 || offset < MIPTEX_HEADER_SIZE || !range_fits(offset, count, miptex->size))
        return refuse(miptex, diagnostics, "its pixels are missing or cut off");

    const uint8_t *indices = miptex->bytes + offset;
    bool has_holes = miptex->name[0] == '{';
    bool has_fullbrights = !miptex->has_palette && !str_starts_with(str_of(miptex->name), "sky") &&
                           uses_fullbright_indices(indices, count, has_holes);
    Pixel colours[256];
    for (size_t i = 0; i < 256; i++)
        colours[i] = (Pixel){quake->rgb[3 * i], quake->rgb[3 * i + 1], quake->rgb[3 * i + 2],
                             has_fullbrights && i < FIRST_FULLBRIGHT ? LIT_ALPHA : 255};
    if (miptex->has_palette && !read_own_colours(miptex, width, height, colours))
        return refuse(miptex, diagnostics, "its palette is cut off");
    if (has_holes)
        colours[HOLE_INDEX].a = 0;

    Image image = image_new((int)width, (int)height);
    image.has_fullbrights = has_fullbrights;
    for (size_t i = 0; i < count; i++)
        image.pixels[i] = colours[indices[i]];
    if (has_holes)
        image_fill_holes(&image);
    return image;
}
