/* A colour as on screen. */
#ifndef SCUFF_CORE_COLOUR_H
#define SCUFF_CORE_COLOUR_H

/* Each part runs from 0 to 1, and is not premultiplied. */
typedef struct Colour {
    float r, g, b, a;
} Colour;

#endif
