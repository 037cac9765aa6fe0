/* The test meshes, and the formats that are in metres. */
#include "tests/import/model_writers.h"
#include "tests/support/test.h"

#include "lib/core/bytes.h"

#include <stdio.h>

enum { GLTF_UINT = 5125, GLTF_FLOAT = 5126 };

static const Vec3 wedge_vertices[] = {{1, 2, 3}, {9, 2, 3}, {1, 6, 3}, {1, 2, 5}};
static const MeshTriangle wedge_triangles[] = {
    {{0, 2, 1}, 0}, {{0, 1, 3}, 0}, {{0, 3, 2}, 0}, {{1, 2, 3}, 0}};
static const TriangleList wedge = {wedge_vertices, wedge_triangles, 4, 4};

const TriangleList *test_shape(const TestMesh *mesh) {
    return mesh->shape ? mesh->shape : &wedge;
}

Vec3 test_position(const TestMesh *mesh, size_t vertex) {
    return v3_add(test_shape(mesh)->vertices[vertex], mesh->offset);
}

Vec3 test_normal(const TestMesh *mesh, size_t vertex) {
    const TriangleList *shape = test_shape(mesh);
    Vec3 away = {0};
    for (size_t i = 0; i < shape->vertex_count; i++)
        away = v3_add(away, v3_sub(shape->vertices[vertex], shape->vertices[i]));
    /* Scaled so, it is in front of every face of the wedge that it touches. */
    return v3_unit(v3_mul(away, v3(1.0F / 64, 1.0F / 16, 1.0F / 4)));
}

Vec3 test_uv(const TestMesh *mesh, size_t vertex) {
    return v3_mul(test_shape(mesh)->vertices[vertex], v3(1.0F / TEST_SKIN_WIDTH, 1.0F / TEST_SKIN_HEIGHT, 0));
}

static Vec3 y_up(Vec3 v) {
    return v3(v.y, v.z, v.x);
}

static Vec3 metric_position(const TestMesh *mesh, size_t vertex) {
    return v3_scale(y_up(test_position(mesh, vertex)), 0.0254F);
}

PRINTF_LIKE(2, 3) static void add_text(Bytes *text, const char *format, ...) {
    char line[256];
    va_list values;
    va_start(values, format);
    bytes_add(text, line, (size_t)vsnprintf(line, sizeof line, format, values));
    va_end(values);
}

const char *obj_text(Scratch *scratch, const TestMesh *meshes, size_t count) {
    Bytes text = {0};
    uint32_t first = 1;
    for (const TestMesh *mesh = meshes; mesh < meshes + count; mesh++) {
        const TriangleList *shape = test_shape(mesh);
        if (mesh->name)
            add_text(&text, "o %s\n", mesh->name);
        for (size_t i = 0; i < shape->vertex_count; i++) {
            Vec3 p = metric_position(mesh, i), uv = test_uv(mesh, i), n = y_up(test_normal(mesh, i));
            add_text(&text, "v %f %f %f\nvt %f %f\nvn %f %f %f\n", p.x, p.y, p.z, uv.x, 1 - uv.y, n.x, n.y,
                     n.z);
        }
        if (mesh->material)
            add_text(&text, "usemtl %s\n", mesh->material);
        for (size_t i = 0; i < 3 * (size_t)shape->triangle_count; i++) {
            uint32_t index = first + shape->triangles[i / 3].corners[i % 3];
            add_text(&text, "%s %u/%u/%u%s", i % 3 == 0 ? "f" : "", index, index, index,
                     i % 3 == 2 ? "\n" : "");
        }
        first += shape->vertex_count;
    }
    const char *kept = arena_string(&scratch->arena, (Str){(const char *)text.items, text.count});
    ARRAY_FREE(text);
    return kept;
}

static int append(GltfFile *file, const char *list, json_t *item) {
    json_t *array = json_object_get(file->root, list);
    assert_int_equal(json_array_append_new(array, item), 0);
    return (int)json_array_size(array) - 1;
}

int gltf_add_view(GltfFile *file, const void *bytes, size_t size) {
    json_t *view =
        json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)file->buffer.count, "byteLength", (int)size);
    bytes_add(&file->buffer, bytes, size);
    bytes_add_zeros(&file->buffer, (4 - size % 4) % 4);
    return append(file, "bufferViews", view);
}

int gltf_add_accessor(GltfFile *file, const char *type, int component, size_t count, const void *bytes,
                      size_t size) {
    return append(file, "accessors",
                  json_pack("{sisisiss}", "bufferView", gltf_add_view(file, bytes, size), "componentType",
                            component, "count", (int)count, "type", type));
}

static json_t *make_primitive(GltfFile *file, const TestMesh *mesh, int material) {
    const TriangleList *shape = test_shape(mesh);
    Bytes lists[4] = {{0}};
    for (size_t i = 0; i < shape->vertex_count; i++) {
        const Vec3 values[] = {metric_position(mesh, i), y_up(test_normal(mesh, i)), test_uv(mesh, i)};
        for (size_t k = 0; k < 3; k++)
            bytes_add(&lists[k], &values[k], k == 2 ? 8 : 12);
    }
    for (size_t i = 0; i < shape->triangle_count; i++)
        bytes_add(&lists[3], shape->triangles[i].corners, 12);
    int numbers[4];
    for (size_t k = 0; k < 4; k++) {
        numbers[k] = gltf_add_accessor(
            file, (const char *[]){"VEC3", "VEC3", "VEC2", "SCALAR"}[k], k == 3 ? GLTF_UINT : GLTF_FLOAT,
            k == 3 ? 3 * shape->triangle_count : shape->vertex_count, lists[k].items, lists[k].count);
        ARRAY_FREE(lists[k]);
    }
    return json_pack("{s{sisisi}sisi}", "attributes", "POSITION", numbers[0], "NORMAL", numbers[1],
                     "TEXCOORD_0", numbers[2], "indices", numbers[3], "material", material);
}

GltfFile gltf_file(const TestMesh *meshes, size_t count) {
    GltfFile file = {.root = json_pack("{s{ss}s[]s[]s[]s[]s[]s[]}", "asset", "version", "2.0", "scenes",
                                       "nodes", "meshes", "materials", "accessors", "bufferViews")};
    json_t *roots = json_array();
    for (const TestMesh *mesh = meshes; mesh < meshes + count; mesh++) {
        int number = append(&file, "materials", json_pack("{ss*}", "name", mesh->material));
        append(&file, "meshes", json_pack("{s[o]}", "primitives", make_primitive(&file, mesh, number)));
        append(&file, "nodes", json_pack("{siss*}", "mesh", number, "name", mesh->name));
        json_array_append_new(roots, json_integer(number));
    }
    append(&file, "scenes", json_pack("{so}", "nodes", roots));
    return file;
}

void gltf_set(GltfFile *file, const char *path, const char *format, ...) {
    char text[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *target = file->root;
    for (Str rest = str_of(path), part; str_split(&rest, "/", &part);)
        target = json_is_array(target) ? json_array_get(target, strtoul(part.text, NULL, 10))
                                       : json_object_getn(target, part.text, part.length);
    require(json_object_update_new(target, json_loads(text, 0, NULL)) == 0, "cannot set %s to %s", path,
            text);
}

static void save_glb(Scratch *scratch, const char *path, const char *json, const Bytes *buffer) {
    uint32_t length = (uint32_t)strlen(json), padded = (length + 3) / 4 * 4;
    uint8_t header[20] = "glTF\2\0\0\0........JSON", chunk[8] = "....BIN";
    write_u32(header + 8, (uint32_t)(sizeof header + padded + sizeof chunk + buffer->count));
    write_u32(header + 12, padded);
    write_u32(chunk, (uint32_t)buffer->count);
    Bytes bytes = {0};
    bytes_add(&bytes, header, sizeof header);
    bytes_add(&bytes, json, length);
    bytes_add(&bytes, "   ", padded - length);
    bytes_add(&bytes, chunk, sizeof chunk);
    bytes_add(&bytes, buffer->items, buffer->count);
    scratch_write_bytes(scratch, path, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

void gltf_save(Scratch *scratch, const char *path, GltfFile *file) {
    bool is_binary = str_ends_with(str_of(path), ".glb");
    const char *bin =
        arena_format(&scratch->arena, "%.*s.bin", STR_ARGS(str_without_extension(str_of(path))));
    json_object_update_missing_new(file->root,
                                   json_pack("{s[{siss*}]}", "buffers", "byteLength", (int)file->buffer.count,
                                             "uri", is_binary ? NULL : str_file_name(str_of(bin)).text));
    char *json = json_dumps(file->root, is_binary ? JSON_COMPACT : JSON_INDENT(1));
    if (is_binary) {
        save_glb(scratch, path, json, &file->buffer);
    } else {
        scratch_write(scratch, path, json);
        scratch_write_bytes(scratch, bin, file->buffer.items, file->buffer.count);
    }
    free(json);
    json_decref(file->root);
    ARRAY_FREE(file->buffer);
}
