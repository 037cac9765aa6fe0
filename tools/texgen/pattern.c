#include "tools/texgen/pattern.h"

#include "tools/texgen/paint.h"

#include <math.h>

enum { OCTAVES = 4, GRIT_BUMPS = 150 };

float chance(int id, int seed) {
    uint32_t bits = (uint32_t)id * 0x9E3779B1U + (uint32_t)seed * 0x85EBCA77U + 1;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return (float)((bits ^ bits >> 16) >> 8) / (float)(1 << 24);
}

static int wrap(int index, int count) {
    return (index % count + count) % count;
}

static int lattice_id(int column, int row, int columns, int rows) {
    return wrap(row, rows) * columns + wrap(column, columns);
}

float noise(float u, float v, int columns, int rows, int seed) {
    float x = u * (float)columns, y = v * (float)rows, sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)floorf(x) + corner % 2, row = (int)floorf(y) + corner / 2;
        int id = lattice_id(column, row, columns, rows);
        float dx = x - (float)column, dy = y - (float)row;
        float slope = (chance(id, seed) - 0.5F) * dx + (chance(id, ~seed) - 0.5F) * dy;
        /* A value of its own keeps the lattice points from all being zero, which would show as a grid. */
        float level = 0.3F * (chance(id, seed + 977) - 0.5F);
        sum += (slope + level) * ramp(1, 0, fabsf(dx)) * ramp(1, 0, fabsf(dy));
    }
    return 3 * sum;
}

float mottle(float u, float v, int columns, int rows, int seed) {
    float sum = 0, weight = 0.8F;
    for (int octave = 0; octave < OCTAVES; octave++) {
        sum += weight * noise(u, v, columns << octave, rows << octave, seed + 31 * octave);
        weight *= 0.55F;
    }
    return sum;
}

float grit(float u, float v) {
    return noise(u, v, GRIT_BUMPS, GRIT_BUMPS, 5);
}

/* A site is a point in one of the nine squares around a place. It holds the way to that place, in squares. */
typedef struct Site {
    int id;
    float dx, dy;
} Site;

static Site site_near(float u, float v, int across, int neighbour, int seed) {
    float x = u * (float)across, y = v * (float)across;
    int column = (int)floorf(x) + neighbour % 3 - 1, row = (int)floorf(y) + neighbour / 3 - 1;
    int id = lattice_id(column, row, across, across);
    return (Site){id + seed * across * across, x - (float)column - 0.1F - 0.8F * chance(id, seed),
                  y - (float)row - 0.1F - 0.8F * chance(id, ~seed)};
}

Cell cell_at(float u, float v, int across, int seed) {
    Cell cell = {.centre = INFINITY};
    float second = INFINITY;
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        Site site = site_near(u, v, across, neighbour, seed);
        float distance = hypotf(site.dx, site.dy);
        second = fminf(second, fmaxf(distance, cell.centre));
        if (distance < cell.centre)
            cell = (Cell){.id = site.id, .centre = distance};
    }
    cell.edge = second - cell.centre;
    return cell;
}

Block block_at(float u, float v, int columns, int rows, float stagger) {
    float y = v * (float)rows, x = u * (float)columns + stagger * (float)wrap((int)floorf(y), rows);
    int column = wrap((int)floorf(x), columns), row = wrap((int)floorf(y), rows);
    return (Block){.id = row * columns + column,
                   .column = column,
                   .row = row,
                   .x = fraction(x) - 0.5F,
                   .y = fraction(y) - 0.5F,
                   .edge = fminf(from_whole(x) / (float)columns, from_whole(y) / (float)rows)};
}

Fleck fleck_at(float u, float v, int across, float slimness, int seed) {
    Fleck top = {0};
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        Site site = site_near(u, v, across, neighbour, seed);
        float angle = TURN * chance(site.id, 1), radius = 0.6F + 0.4F * chance(site.id, 2);
        float along = (site.dx * cosf(angle) + site.dy * sinf(angle)) / radius;
        float aside = (site.dy * cosf(angle) - site.dx * sinf(angle)) / (radius * slimness);
        float inside = 1 - along * along - aside * aside;
        if (inside > 0 && (!top.hit || chance(site.id, 3) > chance(top.id, 3)))
            top = (Fleck){true, site.id, along, aside, sqrtf(inside)};
    }
    return top;
}
