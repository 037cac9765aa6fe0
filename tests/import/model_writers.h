/* Writes small models in each format that is read, from meshes in the game's units and axes. */
#ifndef SCUFF_TESTS_MODEL_WRITERS_H
#define SCUFF_TESTS_MODEL_WRITERS_H

#include "lib/core/mesh.h"
#include "lib/core/printf_like.h"
#include "tests/support/byte_array.h"
#include "tests/support/scratch.h"

#include <jansson.h>

/* With no shape it is the wedge, which no turn or mirror leaves the same. It reaches from (1, 2, 3) to
 * (9, 6, 5). */
typedef struct TestMesh {
    const char *name, *material; /* NULL is none. */
    Vec3 offset;
    const TriangleList *shape;
} TestMesh;

const TriangleList *test_shape(const TestMesh *mesh);
Vec3 test_position(const TestMesh *mesh, size_t vertex);
/* Normals point away from the mean of the vertices. */
Vec3 test_normal(const TestMesh *mesh, size_t vertex);
/* The image is TEST_SKIN_WIDTH x TEST_SKIN_HEIGHT, and a vertex is at the pixel of its shape's x and y. */
Vec3 test_uv(const TestMesh *mesh, size_t vertex);
enum { TEST_SKIN_WIDTH = 16, TEST_SKIN_HEIGHT = 8 };

/* Returns the text, which has no `mtllib`, in the scratch folder's arena. */
const char *obj_text(Scratch *scratch, const TestMesh *meshes, size_t count);

/* Each mesh has a node, a mesh and a material of its own number. */
typedef struct GltfFile {
    json_t *root;
    Bytes buffer;
} GltfFile;

GltfFile gltf_file(const TestMesh *meshes, size_t count);
/* Adds the members of a JSON object, written with ' for ", to the one at a path such as "nodes/0". */
PRINTF_LIKE(3, 4) void gltf_set(GltfFile *file, const char *path, const char *format, ...);
/* These return the number of what they add. */
int gltf_add_view(GltfFile *file, const void *bytes, size_t size);
int gltf_add_accessor(GltfFile *file, const char *type, int component, size_t count, const void *bytes,
                      size_t size);
/* Writes a GLB, or glTF beside a .bin, as the path says. It frees the file. */
void gltf_save(Scratch *scratch, const char *path, GltfFile *file);

/* In these two, a mesh's material may be several, with spaces between: one for each skin. */
void md3_save(Scratch *scratch, const char *path, const TestMesh *meshes, size_t count);

typedef struct FteMesh {
    uint32_t geomset, choice;
    float nearest;
} FteMesh;

/* With `fte`, of which there is one for each mesh, it has FTE's extensions. */
void iqm_save(Scratch *scratch, const char *path, const TestMesh *meshes, size_t count, const FteMesh *fte);

typedef struct QuakeOptions {
    const char *skins; /* Each skin is filled with one of these palette indices. Its last pixel is 255. */
    bool has_groups;   /* Each skin, and the frame, is the first of a group of two. */
    bool is_holey;
    bool is_on_seam; /* Every vertex is on the seam, and the last triangle is of the back. */
} QuakeOptions;

void quake_mdl_save(Scratch *scratch, const char *path, const TestMesh *mesh, QuakeOptions options);

/* It has two bones. The first sequence turns the root a quarter to the left and lifts it by 10, and the
 * vertices are stored so that they then stand where the meshes say. */
typedef struct GoldsrcOptions {
    uint32_t choices;       /* The meshes are taken this many at a time, as the submodels of one body part. */
    uint32_t texture_flags; /* There are two textures, "first.bmp" and "second.bmp", and a skin of each. */
    bool has_other_files;   /* Its textures are in NAMET.mdl, and its sequence in NAME01.mdl. */
} GoldsrcOptions;

/* The meshes must be wedges, which it writes as a strip and a fan. */
void goldsrc_mdl_save(Scratch *scratch, const char *path, const TestMesh *meshes, size_t count,
                      GoldsrcOptions options);

#endif
