/* The target for TGA, PNG and JPEG files. */
#include "engine/render/image_file.h"
#include "tests/fuzz/targets.h"

/* Larger images only repeat the same work, and would leave time for few runs. */
enum { MOST_PIXELS_FOLLOWED = 256 * 256 };

void fuzz_image(const Trial *trial) {
    ContentFile file;
    uint32_t width, height;
    PROMISE(trial->content->read(trial->content->context, trial->path, CONTENT_ALL, &file));
    PROMISE(!image_measure(&file, &width, &height) || (width > 0 && height > 0));
    trial->content->release(&file);
    Image image = image_load(trial->content, trial->path);
    PROMISE(image.pixels ? image.width > 0 && image.height > 0 : !image.width && !image.height);
    PROMISE(image.width <= IMAGE_SIDE_LIMIT && image.height <= IMAGE_SIDE_LIMIT);
    if (image.pixels && image.width * image.height <= MOST_PIXELS_FOLLOWED) {
        image_fill_holes(&image);
        Image half = image_halved(&image);
        PROMISE(v3_is_finite(image_mean_colour(&half)));
        image_free(&half);
    }
    image_free(&image);
}
