/* These noises and layouts repeat exactly once across the tile, so what is built of them has no seam. */
#ifndef SCUFF_TEXGEN_PATTERN_H
#define SCUFF_TEXGEN_PATTERN_H

#include <stdbool.h>

/* Returns a fixed pseudo-random number from 0 to 1. */
float chance(int id, int seed);

/* Returns gradient noise of about -1 to 1, with that many bumps across and down. */
float noise(float u, float v, int columns, int rows, int seed);
/* Returns four octaves of noise, for stains, lumps and clouds. */
float mottle(float u, float v, int columns, int rows, int seed);
/* Returns noise as fine as the pixels. */
float grit(float u, float v);

/* This is one of a field of irregular cells, such as cobbles. Lengths are in cells. */
typedef struct Cell {
    int id;
    float centre; /* This is the distance from its middle. */
    float edge;   /* This is about twice the distance from its border. */
} Cell;
Cell cell_at(float u, float v, int across, int seed);

/* This is one of a grid of rectangles, such as bricks. */
typedef struct Block {
    int id, column, row;
    float x, y; /* These run from -0.5 to 0.5 across it. */
    float edge; /* This is the distance from its border, in tiles. */
} Block;
/* Each row is shifted by `stagger` of a block; `stagger` times `rows` must be whole. */
Block block_at(float u, float v, int columns, int rows, float stagger);

/* This is the uppermost of a layer of ellipses strewn at all angles, such as leaves. */
typedef struct Fleck {
    bool hit;
    int id;
    float along, across; /* These run from -1 to 1 over it. */
    float dome;          /* This is 1 in the middle, and 0 at the rim. */
} Fleck;
/* The layer has `across` ellipses each way. Each is about two cells long, and `slimness` times as wide. */
Fleck fleck_at(float u, float v, int across, float slimness, int seed);

#endif
