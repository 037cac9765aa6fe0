/* What the textures of Quake and GoldSrc sources are, and their sizes. The renderer finds their pixels. */
#include "engine/world/source/textures.h"

#include "lib/formats/wad.h"

enum { TEXTURE_LUMP_ENTRY = 20 }; /* A compiled map gives its texture lump's offset and size at this byte. */

static const char frame_marks[] = "0123456789abcdefghij";

uint32_t source_texture(Source *source, Str name) {
    name = name.length ? name : str_of(EMPTY_TEXTURE);
    uint32_t number = name_map_get(&source->texture_numbers, name);
    if (number != NOT_FOUND)
        return number;
    char *own = arena_string(&source->loader->index->arena, name);
    number = (uint32_t)source->textures.count;
    name_map_set(&source->texture_numbers, str_of(own), number);
    ARRAY_PUSH(source->textures, (SourceTexture){.name = own});
    return number;
}

bool source_measure_image(const Source *source, const char *name, WorldImage *image) {
    const Content *content = source->loader->content;
    ImagePath found;
    ContentFile file;
    if (!image_find(content, name, &found) ||
        !content->read(content->context, found.text, CONTENT_ALL, &file))
        return false;
    WorldImage measured = {0};
    bool is_measured = image_measure(&file, &measured.width, &measured.height);
    content->release(&file);
    *image = is_measured ? measured : *image;
    return is_measured;
}

typedef struct Measures {
    Source *source;
    ARRAY(WorldImage) images; /* There is one for each texture. Its width is 0 until it is found. */
    NameMap animations;       /* These are the names after the +0 of textures such as +0button. */
    size_t missing;
} Measures;

static uint32_t add_frame(Measures *measures, Str name) {
    ARRAY_PUSH(measures->images, (WorldImage){0});
    measures->missing++;
    return source_texture(measures->source, name);
}

static bool is_frame(Str name) {
    return name.length > 2 && name.text[0] == '+' && strchr(frame_marks, ascii_lower(name.text[1]));
}

/* The first miptex of a name counts. A frame of an animation brings all the others. Returns the image that it
 * has given a size, or NULL. */
static WorldImage *measure_miptex(Measures *measures, Str name, const uint8_t *bytes, size_t size) {
    uint32_t number = name_map_get(&measures->source->texture_numbers, name);
    if (size < MIPTEX_HEADER_SIZE || !read_u32(bytes + 16) || !read_u32(bytes + 20))
        return NULL;
    if (number == NOT_FOUND && is_frame(name) &&
        name_map_get(&measures->animations, str_after(name, 2)) != NOT_FOUND)
        number = add_frame(measures, name);
    if (number == NOT_FOUND || measures->images.items[number].width)
        return NULL;
    measures->images.items[number] = (WorldImage){read_u32(bytes + 16), read_u32(bytes + 20), NULL, 0};
    measures->missing--;
    return &measures->images.items[number];
}

static void offer_miptex(void *measures, const Miptex *miptex) {
    measure_miptex(measures, str_of(miptex->name), miptex->bytes, miptex->size);
}

/* A damaged WAD is reported by the renderer, which reads it again for the pixels. */
static void measure_in_wads(Measures *measures) {
    MapLoader *loader = measures->source->loader;
    const Content *content = loader->content;
    Str list = wad_list(&measures->source->entities.items[0].keys);
    for (Str path; measures->missing && wad_next_path(&list, &path) && loader_spend(loader, WAD_WORK);) {
        ImagePath found;
        ContentFile file;
        if (wad_find(content, path, &found) &&
            content->read(content->context, found.text, CONTENT_ALL, &file)) {
            wad_read(&file, (DiagnosticSink){0}, offer_miptex, measures);
            content->release(&file);
        }
    }
}

/* It looks where the renderer does. Not every file system allows a *, so a # stands for it. */
static bool measure_loose(const Source *source, const char *name, WorldImage *image) {
    Arena *arena = &source->loader->scratch;
    const char *file = name[0] == '*' ? arena_format(arena, "#%s", name + 1) : name;
    return source_measure_image(
               source, arena_format(arena, "textures/%s/%s", source->loader->world->map.name, file), image) ||
           source_measure_image(source, arena_format(arena, "textures/%s", file), image);
}

static void add_loose_frames(Measures *measures, const char *name) {
    char *frame = arena_string(&measures->source->loader->scratch, str_of(name));
    for (const char *mark = frame_marks; *mark; mark++) {
        WorldImage image = {0};
        frame[1] = *mark;
        if (name_map_get(&measures->source->texture_numbers, str_of(frame)) == NOT_FOUND &&
            measure_loose(measures->source, frame, &image)) {
            source_texture(measures->source, str_of(frame));
            ARRAY_PUSH(measures->images, image);
        }
    }
}

static void measure_loose_images(Measures *measures) {
    const Source *source = measures->source;
    for (size_t i = 0, count = source->textures.count; i < count && i < TEXTURE_LIMIT; i++) {
        const char *name = source->textures.items[i].name;
        if (measures->images.items[i].width || !measure_loose(source, name, &measures->images.items[i]))
            continue;
        measures->missing--;
        if (is_frame(str_of(name)))
            add_loose_frames(measures, name);
    }
}

static void borrow_from_lump(Measures *measures, const uint8_t *stored, size_t size) {
    MapLoader *loader = measures->source->loader;
    const uint8_t *lump = arena_copy(&loader->index->arena, stored, size, 1);
    for (size_t i = 0; i < TEXTURE_LIMIT && range_fits(4 + 4 * i, 4, size) && i < read_u32(lump); i++) {
        uint32_t offset = read_u32(lump + 4 + 4 * i);
        if (!range_fits(offset, MIPTEX_HEADER_SIZE, size))
            continue;
        const uint8_t *miptex = lump + offset;
        WorldImage *image = measure_miptex(measures, str_of(loader_name(loader, miptex, MIPTEX_NAME_SIZE)),
                                           miptex, size - offset);
        if (image && read_u32(miptex + 24))
            *image = (WorldImage){image->width, image->height, miptex, size - offset};
    }
}

/* Sources are often handed out without their WADs, but beside a build that holds the textures. */
static void borrow_from_build(Measures *measures) {
    MapLoader *loader = measures->source->loader;
    const Content *content = loader->content;
    ContentFile file;
    if (!content->read(content->context,
                       arena_format(&loader->scratch, "maps/%s.bsp", loader->world->map.name), CONTENT_ALL,
                       &file))
        return;
    if (file.size >= TEXTURE_LUMP_ENTRY + 8) {
        uint32_t version = read_u32(file.bytes), offset = read_u32(file.bytes + TEXTURE_LUMP_ENTRY),
                 size = read_u32(file.bytes + TEXTURE_LUMP_ENTRY + 4);
        bool is_quake = version == 29 || memcmp(file.bytes, "BSP2", 4) == 0;
        if ((source_family(measures->source) == MAP_QUAKE ? is_quake : version == 30) &&
            range_fits(offset, size, file.size))
            borrow_from_lump(measures, file.bytes + offset, size);
    }
    content->release(&file);
}

/* A tool texture is never drawn, so it is not looked for. */
static void measure_all(Measures *measures) {
    Source *source = measures->source;
    for (size_t i = 0; i < source->textures.count; i++) {
        const char *name = source->textures.items[i].name;
        bool is_tool = texture_by_name(name, source_family(source)).hidden || text_equal(name, EMPTY_TEXTURE);
        ARRAY_PUSH(measures->images, is_tool ? STAND_IN_IMAGE : (WorldImage){0});
        measures->missing += !is_tool;
        if (is_frame(str_of(name)))
            name_map_set(&measures->animations, str_of(name + 2), 0);
    }
    measure_in_wads(measures);
    measure_loose_images(measures);
    if (measures->missing)
        borrow_from_build(measures);
}

static Fill fill_of_tool(const Source *source, Str name) {
    static const struct {
        const char *pattern;
        Fill fill;
    } tools[] = {{"cliphull2", FILL_NOTHING}, {"clip*", FILL_CLIP},        {"origin", FILL_ORIGIN},
                 {"hint*", FILL_NOTHING},     {"splitface", FILL_NOTHING}, {"boundingbox", FILL_NOTHING},
                 {"noclip", FILL_MIST},       {"contentempty", FILL_MIST}, {"contentwater", FILL_WATER}};
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (str_matches(name, str_of(tools[i].pattern)))
            return tools[i].fill;
    return source->is_for_zhlt && str_is(name, "skip") ? FILL_MIST : FILL_STRUCTURE;
}

static void describe(const Source *source, SourceTexture *texture, MapTexture *described) {
    *described = texture_by_name(texture->name, source_family(source));
    Str name = str_file_name(str_of(texture->name));
    described->hidden |= str_is(name, EMPTY_TEXTURE);
    uint32_t contents = described->contents;
    texture->fill = contents == CONTENTS_SKY     ? FILL_SKY
                    : contents == CONTENTS_LAVA  ? FILL_LAVA
                    : contents == CONTENTS_SLIME ? FILL_SLIME
                    : contents == CONTENTS_WATER ? FILL_WATER
                    : described->hidden          ? fill_of_tool(source, name)
                                                 : FILL_STRUCTURE;
    if (source->is_for_zhlt && str_starts_with(name, "@"))
        texture->fill = FILL_MIST;
    texture->has_holes = str_starts_with(name, "{");
    texture->is_stripped = described->hidden && !str_ends_with(name, "trigger");
}

static void load_named_textures(Source *source) {
    MapLoader *loader = source->loader;
    Measures measures = {.source = source};
    measure_all(&measures);
    loader_make_textures(loader, source->textures.count);
    for (size_t i = 0; i < source->textures.count && !loader->failed; i++) {
        describe(source, &source->textures.items[i], &loader->textures[i]);
        loader->images[i] = measures.images.items[i].width ? measures.images.items[i] : STAND_IN_IMAGE;
    }
    ARRAY_FREE(measures.images);
    name_map_free(&measures.animations);
}

void source_load_textures(Source *source) {
    if (source_family(source) == MAP_QUAKE3)
        source_load_shaders(source);
    else
        load_named_textures(source);
}
