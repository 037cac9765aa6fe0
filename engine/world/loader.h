/* What the loaders of all formats share: checked reading of lumps, and the refusal of a bad map. */
#ifndef SCUFF_WORLD_LOADER_H
#define SCUFF_WORLD_LOADER_H

#include "engine/world/index.h"
#include "lib/core/bytes.h"
#include "lib/core/printf_like.h"

enum {
    COORDINATE_LIMIT = 1 << 20, /* units from the origin */
    TREE_DEPTH_LIMIT = 1024,
    TEXTURE_LIMIT = 65536,
    MODEL_LIMIT = 65536,
    /* Loading may take this many steps (about one test against a plane each), and this many bytes of
     * geometry, for each byte of the file. Small files count as SMALLEST_ALLOWANCE bytes. */
    WORK_PER_BYTE_LIMIT = 256,
    GEOMETRY_PER_BYTE_LIMIT = 64,
    SMALLEST_ALLOWANCE = 256 << 10,
    GEOMETRY_LIMIT = 512 << 20 /* This many bytes is the limit, whatever the file's size. */
};

typedef struct Lump {
    const char *name; /* This names one record in messages, such as "face". */
    const uint8_t *bytes;
    size_t size, record_size, count;
} Lump;

typedef struct MapLoader {
    const Content *content;
    const ContentFile *file;
    World *world;
    WorldIndex *index;
    Arena scratch; /* It lasts until the map is loaded. */
    bool failed;
    size_t work;
    size_t byte_weight;     /* For the limits, each byte of the file counts as this many. */
    size_t extra_bytes;     /* The limits take the file to be longer by this much. */
    size_t temporary_bytes; /* This counts geometry that is not in the index, or not yet. */

    /* These are writable pointers to the world's arrays. */
    MapTexture *textures;
    WorldImage *images;
    MapModel *models;
    WorldModel *model_faces;
    WorldFace *faces;

    Lump planes;
} MapLoader;

/* Reports the first reason to refuse the map. Returns false. */
PRINTF_LIKE(3, 4) bool loader_fail(MapLoader *loader, const char *code, const char *format, ...);
/* Counts work against the limits above. Returns false once the map is refused, for this or any other
 * reason. */
bool loader_spend(MapLoader *loader, size_t steps);

/* Returns the lump whose offset and size stand at `entry` in the file, or an empty one if the map is
 * refused. */
Lump loader_lump(MapLoader *loader, size_t entry, const char *name, size_t record_size);
/* Reads the entities, from maps/NAME.ent if there is one, and the worldspawn's keys. */
void loader_read_entities(MapLoader *loader, Lump lump);
/* These make room for the world's arrays, or refuse the count. */
bool loader_make_textures(MapLoader *loader, size_t count);
bool loader_make_models_and_faces(MapLoader *loader, size_t model_count, size_t face_count);
/* Reads a name of up to `size` bytes, as UTF-8. */
const char *loader_name(MapLoader *loader, const uint8_t *bytes, size_t size);
/* Starts a face at the end of the vertices and indices; ending it takes in all that were added since. */
WorldFace *loader_begin_face(MapLoader *loader, size_t face, uint32_t texture);
void loader_add_triangle(MapLoader *loader, uint32_t a, uint32_t b, uint32_t c);
void loader_end_face(MapLoader *loader, WorldFace *face);
/* Gives a leaf those of the listed faces that are the world model's. Each entry is 2 or 4 bytes. */
void loader_list_leaf_faces(MapLoader *loader, WorldLeaf *leaf, const Lump *list, uint32_t first,
                            uint32_t count);
/* Refuses a tree with a cycle, or one deeper than the limit. */
bool loader_check_tree(MapLoader *loader, const TreeNode *nodes, size_t count, const char *name);

/* A Record reads the fields of one record in order. A bad field refuses the map, and reads as zero. */
typedef struct Record {
    MapLoader *loader;
    const Lump *lump;
    size_t number;
    const uint8_t *at;
} Record;

static inline Record record_at(MapLoader *loader, const Lump *lump, size_t number) {
    return (Record){loader, lump, number, lump->bytes + number * lump->record_size};
}
static inline const uint8_t *take_bytes(Record *record, size_t size) {
    record->at += size;
    return record->at - size;
}
static inline uint32_t take_u32(Record *record) {
    return read_u32(take_bytes(record, 4));
}
static inline uint32_t take_number(Record *record, bool is_wide) {
    return is_wide ? take_u32(record) : read_u16(take_bytes(record, 2));
}
/* Reads a number that only affects shading. Compilers leave some of these undefined, and those read as 0. */
float take_shading(Record *record);
Vec3 take_point(Record *record);
/* Reads a plane's number, and returns that plane. */
Plane take_plane(Record *record, bool is_wide);
/* Reads a normal and a distance. */
Plane take_plane_itself(Record *record);
/* Returns whether the map is still good, and `count` records from `first` are all in `lump`. */
bool record_refers(const Record *record, const Lump *lump, uint32_t first, uint32_t count);

/* Reads the first face and the count of the model whose record this is. */
void loader_take_model_faces(Record *record, const Lump *faces);

void quake_load(MapLoader *loader);
void quake3_load(MapLoader *loader);
void source_load(MapLoader *loader);

#endif
