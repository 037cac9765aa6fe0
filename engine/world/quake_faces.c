/* The textures, faces and lightmaps of Quake and GoldSrc maps. */
#include "engine/world/families.h"
#include "engine/world/quake.h"
#include "lib/core/report.h"
#include "lib/formats/wad.h"

enum { TEXELS_PER_SAMPLE = 16, LIT_HEADER_SIZE = 8, NO_STYLE = 255 };

/* Each of a face's two coordinates is dot(axis, point) + offset. */
typedef struct Projection {
    Vec3 axes[2];
    float offsets[2];
} Projection;

/* A face has a light sample at every `step` of these coordinates. */
typedef struct SampleGrid {
    Projection projection;
    float step;
} SampleGrid;

/* These are texinfo flags of Xash's extended maps. */
enum { WORLD_LUXELS = 2, AXIAL_LUXELS = 4, FINE_LIGHTMAP = 8 };

typedef struct LightSamples {
    const uint8_t *rgb;
    size_t size;
    size_t bytes_per_offset; /* This is 3 if the faces' offsets count grey samples. */
    size_t bad_faces;
} LightSamples;

/* `bytes` is the world's copy of the lump. */
static void read_texture(const QuakeMap *map, const uint8_t *bytes, size_t number, uint32_t offset) {
    MapLoader *loader = map->loader;
    WorldImage *image = &loader->images[number];
    *image = STAND_IN_IMAGE;
    loader->textures[number] = (MapTexture){"notexture", .contents = CONTENTS_SOLID};
    if (offset == UINT32_MAX)
        return;
    if (!range_fits(offset, MIPTEX_HEADER_SIZE, map->textures.size)) {
        loader_fail(loader, "bad-map", "texture %zu lies outside the texture lump", number);
        return;
    }
    const uint8_t *header = bytes + offset;
    const char *name = loader_name(loader, header, MIPTEX_NAME_SIZE);
    loader->textures[number] = texture_by_name(*name ? name : "notexture", loader->world->map.family);
    uint32_t width = read_u32(header + 16), height = read_u32(header + 20);
    bool has_pixels = read_u32(header + 24) != 0;
    if (width && height)
        *image = (WorldImage){width, height, has_pixels ? header : NULL,
                              has_pixels ? map->textures.size - offset : 0};
}

static bool read_textures(const QuakeMap *map) {
    MapLoader *loader = map->loader;
    size_t count = map->textures.size >= 4 ? read_u32(map->textures.bytes) : 0;
    if (count && !range_fits(4, 4 * (uint64_t)count, map->textures.size))
        return loader_fail(loader, "bad-map", "the texture lump is too short for its %zu textures", count);
    if (!loader_make_textures(loader, count ? count : 1))
        return false;
    const uint8_t *bytes = arena_copy(&loader->index->arena, map->textures.bytes, map->textures.size, 1);
    for (size_t i = 0; i < loader->world->map.texture_count; i++)
        read_texture(map, bytes, i, count ? read_u32(bytes + 4 + 4 * i) : UINT32_MAX);
    return !loader->failed;
}

/* Reads colour for a Quake map's grey samples, from maps/NAME.lit. */
static bool read_lit_file(const QuakeMap *map, LightSamples *lighting) {
    MapLoader *loader = map->loader;
    const Content *content = loader->content;
    ContentFile file;
    if (!content->read(content->context,
                       arena_format(&loader->scratch, "maps/%s.lit", loader->world->map.name), CONTENT_ALL,
                       &file))
        return false;
    bool is_lit = file.size >= LIT_HEADER_SIZE && memcmp(file.bytes, "QLIT\1\0\0\0", LIT_HEADER_SIZE) == 0;
    bool fits = is_lit && (!map->lighting.size || file.size - LIT_HEADER_SIZE == 3 * map->lighting.size);
    if (fits) {
        lighting->size = file.size - LIT_HEADER_SIZE;
        lighting->rgb = arena_copy(&loader->index->arena, file.bytes + LIT_HEADER_SIZE, lighting->size, 1);
    } else {
        report_warning(
            content->diagnostics, "bad-lit", place_in(file.shown), "%s, so its colours are not used",
            is_lit ? "it is from another compile of the map" : "this is no QLIT file of version 1");
    }
    content->release(&file);
    return fits;
}

static LightSamples read_lighting(const QuakeMap *map) {
    Arena *arena = &map->loader->index->arena;
    LightSamples lighting = {.bytes_per_offset = map->is_goldsrc ? 1 : 3};
    if (!map->is_goldsrc && read_lit_file(map, &lighting))
        return lighting;
    if (map->is_goldsrc || map->rgb_lighting.size) {
        const Lump *lump = map->is_goldsrc ? &map->lighting : &map->rgb_lighting;
        lighting.rgb = arena_copy(arena, lump->bytes, lighting.size = lump->size, 1);
        return lighting;
    }
    uint8_t *rgb = ARENA_NEW(arena, uint8_t, lighting.size = 3 * map->lighting.size);
    for (size_t i = 0; i < map->lighting.size; i++)
        memset(rgb + 3 * i, map->lighting.bytes[i], 3);
    lighting.rgb = rgb;
    return lighting;
}

static Projection take_projection(Record *record) {
    Projection projection;
    for (int i = 0; i < 2; i++) {
        float x = take_shading(record), y = take_shading(record);
        projection.axes[i] = v3(x, y, take_shading(record));
        projection.offsets[i] = take_shading(record);
    }
    return projection;
}

/* The sum is in double precision and then rounded, as in the compilers, since a lightmap's size depends on
 * it. */
static float project(const Projection *projection, int i, Vec3 point) {
    Vec3 axis = projection->axes[i];
    return (float)((double)axis.x * point.x + (double)axis.y * point.y + (double)axis.z * point.z +
                   projection->offsets[i]);
}

static Vec3 edge_start(const QuakeMap *map, uint32_t face_edge) {
    Record record = record_at(map->loader, &map->face_edges, face_edge);
    uint32_t number = take_u32(&record);
    bool reversed = number >> 31;
    number = reversed ? -number : number;
    if (!record_refers(&record, &map->edges, number, 1))
        return v3(0, 0, 0);
    record = record_at(map->loader, &map->edges, number);
    take_bytes(&record, reversed ? map->edges.record_size / 2 : 0);
    number = take_number(&record, map->is_wide);
    if (!record_refers(&record, &map->vertices, number, 1))
        return v3(0, 0, 0);
    record = record_at(map->loader, &map->vertices, number);
    return take_point(&record);
}

/* The grid is in units of the world, whatever the texture's scale. */
static SampleGrid world_grid(const Projection *texels, float step, bool is_axial) {
    SampleGrid grid = {.step = 1};
    for (int i = 0; i < 2; i++) {
        Vec3 axis = v3_unit(texels->axes[i]), size = v3_abs(axis);
        if (is_axial && maxf(size.x, maxf(size.y, size.z)) > 0.9999F)
            axis = v3(roundf(size.x), roundf(size.y), roundf(size.z));
        grid.projection.axes[i] = v3_scale(axis, (i ? -1 : 1) / step);
        grid.projection.offsets[i] = (i ? -step : step) / 2;
    }
    return grid;
}

/* There is a sample every 16 texels, unless an extended map says otherwise. The next field of `texinfo` must
 * be its flags. */
static SampleGrid take_sample_grid(const QuakeMap *map, Record *texinfo, const Projection *texels) {
    if (!map->is_extended)
        return (SampleGrid){*texels, TEXELS_PER_SAMPLE};
    uint32_t flags = take_number(texinfo, false), info = take_number(texinfo, false);
    float usual = flags & FINE_LIGHTMAP ? TEXELS_PER_SAMPLE / 2.0F : TEXELS_PER_SAMPLE, step = usual;
    if (info < map->face_infos.count) /* Its step follows a name of 16 bytes. */
        step = maxf(read_u16(record_at(map->loader, &map->face_infos, info).at + 16), 1);
    return flags & WORLD_LUXELS ? world_grid(texels, step, flags & AXIAL_LUXELS)
                                : (SampleGrid){*texels, flags & FINE_LIGHTMAP ? usual : step};
}

/* Lays out the usual lightmap, which covers the face's extent on the grid. */
static void place_samples_on_grid(const SampleGrid *grid, WorldVertex *vertices, uint32_t count,
                                  float *size) {
    for (int i = 0; i < 2; i++) {
        float low = INFINITY, high = -INFINITY;
        for (uint32_t v = 0; v < count; v++) {
            vertices[v].light[i] = project(&grid->projection, i, vertices[v].position) / grid->step;
            low = minf(low, vertices[v].light[i]);
            high = maxf(high, vertices[v].light[i]);
        }
        low = floorf(low);
        size[i] = ceilf(high) - low + 1;
        for (uint32_t v = 0; v < count; v++)
            vertices[v].light[i] += 0.5F - low;
    }
}

/* Lays out a BSPX lightmap with a size and a projection of its own. Returns its offset. */
static uint32_t place_decoupled_samples(Record record, WorldVertex *vertices, uint32_t count, float *size) {
    size[0] = (float)take_number(&record, false);
    size[1] = (float)take_number(&record, false);
    uint32_t offset = take_u32(&record);
    Projection samples = take_projection(&record);
    for (uint32_t v = 0; v < count; v++)
        for (int i = 0; i < 2; i++)
            vertices[v].light[i] = project(&samples, i, vertices[v].position) + 0.5F;
    return offset;
}

/* `record` is the face's, and its next field must be the styles. */
static void light_face(const QuakeMap *map, LightSamples *lighting, Record *record, const SampleGrid *grid) {
    WorldFace *face = &map->loader->faces[record->number];
    WorldVertex *vertices = map->loader->index->vertices.items + face->first_vertex;
    memcpy(face->styles, take_bytes(record, FACE_STYLES), FACE_STYLES);
    uint32_t offset = take_u32(record);
    float size[2];
    if (record->number < map->light_maps.count)
        offset = place_decoupled_samples(record_at(map->loader, &map->light_maps, record->number), vertices,
                                         face->vertex_count, size);
    else
        place_samples_on_grid(grid, vertices, face->vertex_count, size);
    uint8_t styles = 0;
    while (styles < FACE_STYLES && face->styles[styles] != NO_STYLE)
        styles++;
    if (offset == UINT32_MAX || !styles || !lighting->size || minf(size[0], size[1]) < 1)
        return;
    if (maxf(size[0], size[1]) > LIGHTMAP_SIDE_LIMIT ||
        !range_fits((uint64_t)offset * lighting->bytes_per_offset, (uint64_t)(size[0] * size[1]) * 3 * styles,
                    lighting->size)) {
        lighting->bad_faces++;
        return;
    }
    face->samples = lighting->rgb + offset * lighting->bytes_per_offset;
    face->light_width = (uint16_t)size[0];
    face->light_height = (uint16_t)size[1];
    face->style_count = styles;
}

static void read_face(const QuakeMap *map, LightSamples *lighting, size_t number) {
    MapLoader *loader = map->loader;
    Record record = record_at(loader, &map->faces, number);
    Vec3 normal = take_plane(&record, map->is_wide).normal;
    normal = take_number(&record, map->is_wide) ? v3_neg(normal) : normal;
    uint32_t first = take_u32(&record), count = take_number(&record, map->is_wide);
    uint32_t texinfo = take_number(&record, map->is_wide);
    if (!record_refers(&record, &map->face_edges, first, count) ||
        !record_refers(&record, &map->texinfos, texinfo, 1))
        return;
    Record mapping = record_at(loader, &map->texinfos, texinfo);
    Projection texels = take_projection(&mapping);
    uint32_t texture = take_u32(&mapping);
    texture = map->textures.size ? texture : 0;
    SampleGrid grid = take_sample_grid(map, &mapping, &texels);
    if (!record_refers(&mapping, &(Lump){"texture", .count = loader->world->map.texture_count}, texture, 1))
        return;

    WorldFace *face = loader_begin_face(loader, number, texture);
    const WorldImage *image = &loader->images[texture];
    for (uint32_t i = 0; i < count && count >= 3; i++) {
        Vec3 at = edge_start(map, first + count - 1 - i); /* The file stores the corners clockwise. */
        ARRAY_PUSH(loader->index->vertices, (WorldVertex){at,
                                                          normal,
                                                          {project(&texels, 0, at) / (float)image->width,
                                                           project(&texels, 1, at) / (float)image->height},
                                                          .colour = {255, 255, 255, 255}});
        if (i >= 2)
            loader_add_triangle(loader, face->first_vertex, face->first_vertex + i - 1,
                                face->first_vertex + i);
    }
    loader_end_face(loader, face);
    if (face->vertex_count)
        light_face(map, lighting, &record, &grid);
}

bool quake_read_faces(const QuakeMap *map) {
    MapLoader *loader = map->loader;
    if (!read_textures(map))
        return false;
    LightSamples lighting = read_lighting(map);
    loader->world->is_lit = lighting.size > 0;
    ARRAY_RESERVE(loader->index->vertices, map->face_edges.count);
    for (size_t i = 0; i < map->faces.count && !loader->failed; i++)
        read_face(map, &lighting, i);
    if (lighting.bad_faces && !loader->failed)
        report_warning(loader->content->diagnostics, "bad-lightmap", place_in(loader->file->shown),
                       "%zu faces are left unlit: their lightmaps lie outside the lighting lump, or pass the "
                       "limit of %d samples a side",
                       lighting.bad_faces, LIGHTMAP_SIDE_LIMIT);
    return !loader->failed;
}
