/* Finds image files in the game folders, and reads their sizes without decoding them. */
#ifndef SCUFF_FORMATS_IMAGE_PATH_H
#define SCUFF_FORMATS_IMAGE_PATH_H

#include "lib/core/content.h"

enum { IMAGE_PATH_CAPACITY = 512 };

typedef struct ImagePath {
    char text[IMAGE_PATH_CAPACITY];
} ImagePath;

/* Finds the file as it is named, else with each known extension in place of its own. */
bool image_find(const Content *content, const char *name, ImagePath *found);
/* Reads the width and height from the header of a TGA, JPEG or PNG file. Returns false if it has none. */
bool image_measure(const ContentFile *file, uint32_t *width, uint32_t *height);

#endif
