/* The convex parts of brushes' sides that become faces. */
#ifndef SCUFF_WORLD_SOURCE_PIECES_H
#define SCUFF_WORLD_SOURCE_PIECES_H

#include "engine/world/source/source.h"

typedef struct Piece {
    uint32_t brush, plane;
    uint32_t first_point, point_count;
} Piece;

typedef ARRAY(Piece) PieceList; /* The pieces of a model stand together. */
typedef ARRAY(Vec3) PointList;

/* Where a corner of one piece lies on an edge of another, this gives that piece the corner too. Rounding
 * would otherwise open cracks of a pixel along the edge. */
void pieces_mend_junctions(const Source *source, PieceList *pieces, PointList *points);
/* Adds the triangles of a piece whose corners are among the loader's vertices. */
void pieces_add_triangles(MapLoader *loader, uint32_t first_vertex, uint32_t count);

#endif
