/* These are the parts of stb that the renderer uses. stb.c compiles them, so no library of it is needed. */
#ifndef SCUFF_RENDER_STB_H
#define SCUFF_RENDER_STB_H

/* stb's decoders trust their input, so only the simplest is compiled. */
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO

#include <stb/stb_image.h>
#include <stb/stb_perlin.h>

#endif
