/* Noises and layouts that repeat exactly once across the tile, so that what is built of them has no seam. */
#ifndef SCUFF_TEXGEN_PATTERN_H
#define SCUFF_TEXGEN_PATTERN_H

#include <stdbool.h>

/* A fixed pseudo-random number from 0 to 1. */
float chance(int id, int seed);

/* Gradient noise of about -1 to 1, with that many bumps across and down. */
float noise(float u, float v, int columns, int rows, int seed);
/* Four octaves of noise: stains, lumps and clouds. */
float mottle(float u, float v, int columns, int rows, int seed);
/* Noise as fine as the pixels. */
float grit(float u, float v);

/* One of a field of irregular cells, such as cobbles. Lengths are in cells. */
typedef struct Cell {
    int id;
    float centre; /* distance from its middle */
    float edge;   /* about twice the distance from its border */
} Cell;
Cell cell_at(float u, float v, int across, int seed);

/* One of a grid of rectangles, such as bricks. */
typedef struct Block {
    int id, column, row;
    float x, y; /* from -0.5 to 0.5 across it */
    float edge; /* distance from its border, in tiles */
} Block;
/* Each row is shifted by `stagger` of a block; `stagger` times `rows` must be whole. */
Block block_at(float u, float v, int columns, int rows, float stagger);

/* The uppermost of a layer of ellipses strewn at all angles, such as leaves. */
typedef struct Fleck {
    bool hit;
    int id;
    float along, across; /* from -1 to 1 over it */
    float dome;          /* 1 in the middle, 0 at the rim */
} Fleck;
/* `across` squared ellipses, each about two cells long and `slimness` as wide. */
Fleck fleck_at(float u, float v, int across, float slimness, int seed);

#endif
