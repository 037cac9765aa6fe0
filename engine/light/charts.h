/* A chart lays a grid of samples over a face. */
#ifndef SCUFF_LIGHT_CHARTS_H
#define SCUFF_LIGHT_CHARTS_H

#include "engine/light/survey.h"

typedef struct Chart {
    int width, height; /* These are 0 for a face that takes no light. */
    /* A flat face's point (s, t), where 0.5 is the first sample, is corner + s * across + t * down. This is
     * in the world's space, where flat faces share one grid, so that neighbours meet without a seam. */
    bool is_flat;
    Vec3 corner, across, down;
    Vec3 normal;
} Chart;

static inline size_t chart_size(const Chart *chart) {
    return (size_t)chart->width * (size_t)chart->height;
}

/* Fills in a chart for each face, and the light coordinates in a copy of the world's vertices. */
void charts_lay_out(const Survey *survey, Chart *charts, WorldVertex *vertices);
/* Blends the normals of the faces whose entity has `_phong`, where they meet at a shallow angle. */
void charts_smooth_normals(const Survey *survey, const Chart *charts, WorldVertex *vertices);

#endif
