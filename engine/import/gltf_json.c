#include "engine/import/gltf_json.h"

#include <jansson.h>

enum { GLTF_FLOAT = 5126 };

typedef struct Document {
    Reading *reading;
    json_t *root;
    uint32_t skin;
    bool has_packed_uvs;
} Document;

/* Jansson's getters take NULL and values of the wrong type, which Assimp then reports. */
static json_t *item_of(const Document *document, const char *list, const json_t *index) {
    return json_is_integer(index)
               ? json_array_get(json_object_get(document->root, list), (size_t)json_integer_value(index))
               : NULL;
}

static json_t *variants_of(const json_t *object, const char *key) {
    return json_object_get(json_object_get(json_object_get(object, "extensions"), "KHR_materials_variants"),
                           key);
}

static bool check_version(const Document *document) {
    Reading *reading = document->reading;
    const json_t *version = json_object_get(json_object_get(document->root, "asset"), "version");
    if (!version)
        return reading_refuse(reading, reading->file.place, "this JSON is not glTF: it has no asset.version");
    const char *text = json_string_value(version);
    double number = text ? text[0] - '0' : json_number_value(version);
    if (number < 1 || number >= 3)
        return reading_refuse(reading, reading->file.place,
                              "this version of glTF is not read; export it as 2.0");
    json_object_set_new(document->root, "asset", json_pack("{ss}", "version", number < 2 ? "1.0" : "2.0"));
    return true;
}

static void check_extensions(const Document *document) {
    Reading *reading = document->reading;
    const json_t *required = json_object_get(document->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *text = json_string_value(json_array_get(required, i));
        Str name = str_of(text ? text : "");
        if (str_ends_with(name, "_meshopt_compression") || str_is(name, "EXT_mesh_gpu_instancing"))
            reading_refuse(reading, reading->file.place,
                           "the model needs %.*s, which is not read; export it again without that",
                           STR_ARGS(name));
        else if (str_matches(name, str_of("???_texture_*")) && !str_is(name, "KHR_texture_transform"))
            reading_warn(reading, "missing-texture", reading->file.place,
                         "the model's images need %.*s, which is not read; export them as PNG or JPEG",
                         STR_ARGS(name));
    }
}

/* Positions must be floats. Without the others, normals are made and a skin keeps its bind pose. */
static void drop_packed_attributes(Document *document, json_t *attributes) {
    const char *name;
    json_t *index;
    void *next;
    json_object_foreach_safe(attributes, next, name, index) {
        const json_t *type = json_object_get(item_of(document, "accessors", index), "componentType");
        Str kind = str_of(name);
        if (!type || json_integer_value(type) == GLTF_FLOAT || str_starts_with(kind, "COLOR") ||
            str_starts_with(kind, "JOINTS"))
            continue;
        if (str_is(kind, "POSITION"))
            reading_refuse(
                document->reading, document->reading->file.place,
                "the model's positions are packed as integers (KHR_mesh_quantization), which is not "
                "read; export it again without that");
        document->has_packed_uvs |= str_starts_with(kind, "TEXCOORD");
        json_object_del(attributes, name);
    }
}

/* Skin 0 is the file's default, and skin N its Nth variant. */
static void choose_variant(const Document *document, json_t *primitive) {
    const json_t *mappings = variants_of(primitive, "mappings");
    for (size_t i = 0; i < json_array_size(mappings); i++) {
        const json_t *mapping = json_array_get(mappings, i), *variants = json_object_get(mapping, "variants");
        for (size_t k = 0; k < json_array_size(variants); k++)
            if (document->skin && json_integer_value(json_array_get(variants, k)) == document->skin - 1)
                json_object_set(primitive, "material", json_object_get(mapping, "material"));
    }
}

static void prepare_meshes(Document *document) {
    const json_t *meshes = json_object_get(document->root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t k = 0; k < json_array_size(primitives); k++) {
            json_t *primitive = json_array_get(primitives, k);
            drop_packed_attributes(document, json_object_get(primitive, "attributes"));
            choose_variant(document, primitive);
        }
    }
    if (document->has_packed_uvs)
        reading_warn(
            document->reading, "missing-texture", document->reading->file.place,
            "the model's texture coordinates are packed as integers, which are not read; export them as "
            "floats");
}

/* Assimp knows a joint only by its name, which the file need not give or keep apart. */
static void name_joints(const Document *document) {
    const json_t *skins = json_object_get(document->root, "skins");
    for (size_t i = 0; i < json_array_size(skins); i++) {
        const json_t *joints = json_object_get(json_array_get(skins, i), "joints");
        for (size_t k = 0; k < json_array_size(joints); k++) {
            const json_t *index = json_array_get(joints, k);
            json_object_set_new(item_of(document, "nodes", index), "name",
                                json_sprintf("<joint %d>", (int)json_integer_value(index)));
        }
    }
}

/* Assimp reads a mesh's weights but not a node's, and crashes on a skin that has no bind matrices. */
static void prepare_nodes(const Document *document) {
    const json_t *nodes = json_object_get(document->root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i), *weights = json_object_get(node, "weights");
        if (weights)
            json_object_set(item_of(document, "meshes", json_object_get(node, "mesh")), "weights", weights);
        if (!json_object_get(item_of(document, "skins", json_object_get(node, "skin")),
                             "inverseBindMatrices"))
            json_object_del(node, "skin");
    }
}

static Str prepare(Document *document) {
    Reading *reading = document->reading;
    if (!check_version(document))
        return (Str){0};
    check_extensions(document);
    document->skin =
        reading_choose_skin(reading, 1 + (uint32_t)json_array_size(variants_of(document->root, "variants")));
    prepare_meshes(document);
    name_joints(document);
    prepare_nodes(document);
    json_object_del(document->root, "animations");
    char *text = reading->has_failed ? NULL : json_dumps(document->root, JSON_COMPACT);
    Str kept = text ? str_of(arena_string(&reading->scratch, str_of(text))) : (Str){0};
    free(text);
    return kept;
}

Str gltf_json_prepare(Reading *reading, const ModelFile *json, bool has_lines) {
    Text text;
    if (!reading_text(reading, json, &text))
        return (Str){0};
    json_error_t error;
    Document document = {.reading = reading, .root = json_loadb(text.characters, text.length, 0, &error)};
    if (!document.root) {
        Place place = json->place;
        if (has_lines && error.line > 0)
            place = (Place){place.file, error.line, error.column > 0 ? error.column : 0};
        reading_refuse(reading, place, "the model's JSON is damaged: %s", error.text);
        return (Str){0};
    }
    Str prepared = prepare(&document);
    json_decref(document.root);
    return prepared;
}
