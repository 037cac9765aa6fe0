/* Another engine's use of the installed library. test_installed_posix.c builds it as C and as C++, and with
 * headers whose structs are shorter and longer than the library's. So it uses only their first fields. */
#include <libscuff/rules.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "not so: %s\n", #condition), exit(1)))

/* Rubbish follows each struct. The library must neither take it for fields, nor write over it. */
#define FENCED(type, name)                                                                                   \
    struct Fenced##type {                                                                                    \
        type value;                                                                                          \
        unsigned char fence[256];                                                                            \
    };                                                                                                       \
    struct Fenced##type name;                                                                                \
    memset(&(name), 0xFF, sizeof(name));                                                                     \
    (name).value.size = sizeof(type)
#define FENCED_AND_ZEROED(type, name)                                                                        \
    FENCED(type, name);                                                                                      \
    memset(&(name).value.size + 1, 0, sizeof(type) - sizeof(uint32_t))

#ifdef HAS_LATER_FIELDS
#define LATER_FIELDS_OF(name) ((name).value.later[0] | (name).value.later[1])
#else
#define LATER_FIELDS_OF(name) 0
#endif
#define CHECK_FILLED(name)                                                                                   \
    CHECK((name).value.size == sizeof(name).value && (name).fence[0] == 0xFF && !LATER_FIELDS_OF(name))

static char pool[1 << 20];
static size_t pool_used;

static void *allocate(void *context, size_t bytes) {
    (void)context;
    if (bytes > sizeof pool - pool_used)
        return NULL;
    pool_used += bytes;
    return pool + pool_used - bytes;
}

static ScuffResult read_file(void *folder, const char *path, ScuffReply *reply) {
    static char name[4096], bytes[1 << 18];
    snprintf(name, sizeof name, "%s/%s", (const char *)folder, path);
    FILE *stream = fopen(name, "rb");
    if (!stream)
        return SCUFF_OK;
    FENCED_AND_ZEROED(ScuffFile, file);
    file.value.bytes = bytes;
    file.value.length = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    return scuff_reply_file(reply, &file.value);
}

static void print_floor(const ScuffSurfaces *table, const ScuffRules *rules, size_t texture) {
    FENCED(ScuffBinding, binding);
    FENCED(ScuffSurface, surface);
    FENCED(ScuffPair, pair);
    CHECK(scuff_rules_binding(rules, texture, &binding.value) == SCUFF_OK);
    ScuffSurfaceId id = binding.value.surface;
    CHECK(scuff_surfaces_get(table, id, &surface.value) == SCUFF_OK);
    CHECK(scuff_surfaces_pair(table, id, scuff_surfaces_find(table, "rubber"), 0, &pair.value) == SCUFF_OK);
    CHECK_FILLED(binding);
    CHECK_FILLED(surface);
    CHECK_FILLED(pair);
    printf("%s %.3f\n", surface.value.name, pair.value.friction);
}

int main(int count, char **arguments) {
    CHECK(count == 2 && scuff_library_version() == SCUFF_LIBRARY_VERSION);
    FENCED_AND_ZEROED(ScuffAllocator, allocator);
    allocator.value.allocate = allocate;
    FENCED_AND_ZEROED(ScuffFiles, files);
    files.value.context = arguments[1];
    files.value.read = read_file;
    FENCED_AND_ZEROED(ScuffEnvironment, environment);
    environment.value.allocator = &allocator.value;
    environment.value.files = &files.value;
    ScuffSurfaces *table;
    CHECK(scuff_surfaces_load(&environment.value, &table) == SCUFF_OK);

    ScuffTexture textures[2];
    memset(textures, 0, sizeof textures);
    textures[0].name = "WOOD_FLOOR1";
    textures[1].name = "+0metal3";
    SCUFF_INIT(ScuffRulesDef, def);
    def.textures = textures;
    def.texture_count = 2;
    def.texture_stride = sizeof *textures;
    ScuffRules *rules;
    CHECK(scuff_rules_load(&environment.value, table, &def, &rules) == SCUFF_OK);
    print_floor(table, rules, 0);
    print_floor(table, rules, 1);
    scuff_rules_destroy(rules);
    scuff_surfaces_destroy(table);
    return 0;
}
