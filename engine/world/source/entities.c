/* Decides which entities stay and where their models turn, and writes them as a compiler would. */
#include "engine/world/light_styles.h"
#include "engine/world/source/source.h"

enum { GROUP_DEPTH_LIMIT = 256 };

bool key_is_on(const EntityKeys *keys, const char *name) {
    double number;
    return str_to_double(str_of(entity_keys_text(keys, name)), &number) && number != 0;
}

static bool is_part_of_world(const EntityKeys *keys) {
    Str name = str_of(entity_keys_text(keys, "classname"));
    return str_is(name, "worldspawn") || str_is(name, "func_group") || str_is(name, "func_detail") ||
           str_is(name, "func_detail_wall") || str_is(name, "func_detail_fence") ||
           str_is(name, "func_detail_illusionary") || str_is(name, "func_illusionary_visblocker");
}

/* Maps the values of a key to the first entities that have them. */
static NameMap index_by(const Source *source, const char *key) {
    NameMap numbers = {0};
    for (size_t i = source->entities.count; i-- > 0;) {
        const char *value = entity_keys_text(&source->entities.items[i].keys, key);
        if (*value)
            name_map_set(&numbers, str_of(value), (uint32_t)i);
    }
    return numbers;
}

/* Returns TrenchBroom's group or layer that holds the entity. The worldspawn stands for the default layer. */
static uint32_t parent_of(const EntityKeys *keys, const NameMap *ids) {
    if (text_equal(entity_keys_text(keys, "_tb_type"), "_tb_layer"))
        return NOT_FOUND;
    uint32_t parent = name_map_get(ids, str_of(entity_keys_text(keys, "_tb_group")));
    parent = parent == NOT_FOUND ? name_map_get(ids, str_of(entity_keys_text(keys, "_tb_layer"))) : parent;
    return parent == NOT_FOUND ? 0 : parent;
}

static void omit_layers(Source *source) {
    SourceEntity *entities = source->entities.items;
    NameMap ids = index_by(source, "_tb_id");
    uint32_t *parents = ARENA_NEW(&source->loader->scratch, uint32_t, source->entities.count);
    for (size_t i = 0; i < source->entities.count; i++) {
        parents[i] = i ? parent_of(&entities[i].keys, &ids) : NOT_FOUND;
        entities[i].is_omitted = key_is_on(&entities[i].keys, "_tb_layer_omit_from_export");
    }
    for (size_t i = 0; i < source->entities.count; i++)
        for (uint32_t at = parents[i], depth = 0; at != NOT_FOUND && depth < GROUP_DEPTH_LIMIT;
             at = parents[at], depth++)
            entities[i].is_omitted |= entities[at].is_omitted;
    name_map_free(&ids);
}

static bool find_origin(const EntityKeys *keys, Vec3 *origin) {
    Vec3 found;
    if (!str_to_vec3(str_of(entity_keys_text(keys, "origin")), &found) ||
        !bounds_contain(bounds_around(v3(0, 0, 0), v3_splat(COORDINATE_LIMIT)), (Bounds){found, found}))
        return false;
    *origin = found;
    return true;
}

/* Quake's compilers turn a rotate_ entity about its target. Those of Quake 3 and GoldSrc turn any entity
 * about its `origin` key. An origin brush comes before both. */
static void find_pivot(const Source *source, SourceEntity *entity, const NameMap *names) {
    const EntityKeys *keys = &entity->keys;
    if (str_starts_with(str_of(entity_keys_text(keys, "classname")), "rotate_")) {
        uint32_t target = name_map_get(names, str_of(entity_keys_text(keys, "target")));
        entity->has_pivot =
            target != NOT_FOUND && find_origin(&source->entities.items[target].keys, &entity->pivot);
    } else if (source_family(source) == MAP_QUAKE3 || source->is_for_zhlt) {
        entity->has_pivot = find_origin(keys, &entity->pivot);
    }
}

void source_sort_entities(Source *source) {
    omit_layers(source);
    NameMap names = index_by(source, "targetname");
    for (size_t i = 0; i < source->entities.count; i++) {
        SourceEntity *entity = &source->entities.items[i];
        entity->is_merged = is_part_of_world(&entity->keys);
        if (!entity->is_merged)
            find_pivot(source, entity, &names);
        else if (i)
            entity->is_illusion =
                key_is_on(&entity->keys, "zhlt_noclip") ||
                str_matches(str_of(entity_keys_text(&entity->keys, "classname")), str_of("*illusionary*"));
    }
    name_map_free(&names);
}

/* ---- The entity text. Each key keeps its line and column, so that messages point into the .map. ---- */

typedef struct Writer {
    ARRAY(char) text;
    int line, column;
    LightStyles styles;
    NameMap names;
} Writer;

static void write_text(Writer *writer, const char *text) {
    for (; *text; text++) {
        ARRAY_PUSH(writer->text, *text);
        writer->line += *text == '\n';
        writer->column = *text == '\n' ? 1 : writer->column + ((*text & 0xC0) != 0x80);
    }
}

static void move_to(Writer *writer, int line, int column) {
    while (writer->line < line)
        write_text(writer, "\n");
    while (writer->column < column)
        write_text(writer, " ");
}

/* A backslash before the closing quote would escape it, were more to follow on the line. */
static void write_string(Writer *writer, const char *text) {
    write_text(writer, "\"");
    write_text(writer, text);
    write_text(writer, str_ends_with(str_of(text), "\\") ? " \"" : "\"");
}

static void write_key(Writer *writer, const EntityKey *key) {
    move_to(writer, key->place.line, 0);
    write_string(writer, key->name);
    move_to(writer, 0, key->place.column);
    write_string(writer, key->value);
}

/* GoldSrc's compilers let an entity use the model of another. */
static uint32_t model_of(const Source *source, const Writer *writer, const SourceEntity *entity) {
    uint32_t lender = name_map_get(&writer->names, str_of(entity_keys_text(&entity->keys, "zhlt_usemodel")));
    const SourceEntity *owner =
        lender == NOT_FOUND || entity->is_merged ? entity : &source->entities.items[lender];
    return owner->is_merged ? NO_MODEL_NUMBER : owner->model;
}

/* Quake 3's compiler bakes a misc_model into the brush entity that it targets, so that it moves with that. */
static bool rides_on_target(const Source *source, const Writer *writer, const EntityKeys *keys) {
    uint32_t target = name_map_get(&writer->names, str_of(entity_keys_text(keys, "target")));
    return source_family(source) == MAP_QUAKE3 && target != NOT_FOUND &&
           source->entities.items[target].has_geometry && !source->entities.items[target].is_merged &&
           text_equal(entity_keys_text(keys, "classname"), "misc_model");
}

static void write_entity(Source *source, Writer *writer, const SourceEntity *entity) {
    Arena *arena = &source->loader->scratch;
    uint32_t model = model_of(source, writer, entity);
    bool has_model = model != NO_MODEL_NUMBER, has_pivot = has_model && entity->has_pivot;
    bool rides = rides_on_target(source, writer, &entity->keys);
    int style = light_styles_give(&writer->styles, source_family(source), &entity->keys);
    move_to(writer, entity->keys.place.line, entity->keys.place.column);
    write_text(writer, "{");
    if (has_model)
        write_text(writer, arena_format(arena, "\"model\" \"*%u\"", model));
    if (has_pivot)
        write_text(writer, arena_format(arena, "\"origin\" \"%.9g %.9g %.9g\"", entity->pivot.x,
                                        entity->pivot.y, entity->pivot.z));
    if (style)
        write_text(writer, arena_format(arena, "\"style\" \"%d\"", style));
    for (const EntityKey *key = entity->keys.keys; key < entity->keys.keys + entity->keys.count; key++) {
        Str name = str_of(key->name);
        if (rides && str_is(name, "target"))
            write_key(writer, &(EntityKey){"parentname", key->value, key->place});
        else if (!str_starts_with(name, "_tb_") && !(has_model && str_is(name, "model")) &&
                 !(has_pivot && str_is(name, "origin")) && !(style && str_is(name, "style")))
            write_key(writer, key);
    }
    write_text(writer, "}");
}

static const EntityKeys *keep_keys(MapLoader *loader, const EntityKeys *keys) {
    EntityKeys kept = entity_keys_copy(&loader->index->arena, keys);
    kept.place.file = loader->world->map.file;
    for (size_t i = 0; i < kept.count; i++)
        ((EntityKey *)kept.keys)[i].place.file = kept.place.file;
    return arena_copy(&loader->index->arena, &kept, 1, sizeof kept);
}

void source_write_entities(Source *source) {
    MapLoader *loader = source->loader;
    Writer writer = {.line = 1, .column = 1, .names = index_by(source, "targetname")};
    for (size_t i = 0; i < source->entities.count; i++) {
        SourceEntity *entity = &source->entities.items[i];
        if (i == 0 || !(entity->is_merged || entity->is_omitted))
            write_entity(source, &writer, entity);
        if (entity->has_geometry)
            entity->kept_keys = keep_keys(loader, &entity->keys);
    }
    write_text(&writer, "\n");
    loader_read_entities(loader,
                         (Lump){.bytes = (const uint8_t *)writer.text.items, .size = writer.text.count});
    name_map_free(&writer.names);
    light_styles_free(&writer.styles);
    ARRAY_FREE(writer.text);
}
