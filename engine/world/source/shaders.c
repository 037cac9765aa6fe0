/* What the textures of a Quake 3 source are, and their sizes, as its compiler reads them from shaders. */
#include "engine/world/source/textures.h"
#include "lib/formats/material.h"

typedef struct Parm {
    const char *word;
    Fill fill;
    uint32_t flags; /* These are Quake 3's surface flags. */
} Parm;

/* Of a shader's fills, the one that comes first here counts. */
static const Parm parms[] = {
    {"origin", FILL_ORIGIN, 0},
    {"lava", FILL_LAVA, 0},
    {"slime", FILL_SLIME, 0},
    {"water", FILL_WATER, 0},
    {"fog", FILL_FOG, 0},
    {"playerclip", FILL_CLIP, 0},
    {"climb", FILL_CLIMB, FLAG_LADDER},
    {"nonsolid", FILL_MIST, FLAG_NOT_SOLID},
    {"areaportal", FILL_MIST, 0},
    {"botclip", FILL_MIST, 0},
    {"clusterportal", FILL_MIST, 0},
    {"donotenter", FILL_MIST, 0},
    {"monsterclip", FILL_MIST, 0},
    {"nodrop", FILL_MIST, 0},
    {"sky", FILL_SKY, FLAG_SKY},
    {"trans", FILL_FENCE, 0},
    {"alphashadow", FILL_FENCE, 0x10000},
    {"lightfilter", FILL_FENCE, 0x8000},
    {"detail", FILL_DETAIL, 0},
    {"nodamage", FILL_STRUCTURE, 0x1},
    {"slick", FILL_STRUCTURE, 0x2},
    {"ladder", FILL_STRUCTURE, FLAG_LADDER},
    {"noimpact", FILL_STRUCTURE, 0x10},
    {"nomarks", FILL_STRUCTURE, 0x20},
    {"flesh", FILL_STRUCTURE, 0x40},
    {"nodraw", FILL_STRUCTURE, FLAG_NO_DRAW},
    {"hint", FILL_STRUCTURE, 0x100},
    {"nolightmap", FILL_STRUCTURE, 0x400},
    {"metalsteps", FILL_STRUCTURE, 0x1000},
    {"nosteps", FILL_STRUCTURE, 0x2000},
    {"nodlight", FILL_STRUCTURE, 0x20000},
    {"dust", FILL_STRUCTURE, 0x40000},
};

/* These stand in for the shaders in textures/common/ where a game folder has none. The first match counts. */
static const char *const usual_tools[][2] = {
    {"origin", "nodraw nonsolid origin"},
    {"water*", "nodraw water"},
    {"slime*", "nodraw slime"},
    {"lava*", "nodraw lava"},
    {"*caulk*", "nodraw"},
    {"trigger", "nodraw"},
    {"weap*clip", "nodraw trans"},
    {"botclip", "nodraw nonsolid"},
    {"monster*clip", "nodraw nonsolid"},
    {"metalclip", "nodraw nonsolid playerclip metalsteps"},
    {"*clip*", "nodraw nonsolid playerclip"},
    {"climb", "nodraw nonsolid climb"},
    {"ladder", "nodraw nonsolid playerclip ladder"},
    {"slick", "nodraw trans slick"},
    {"cushion", "nodraw trans nodamage"},
    {"nodraw*", "nodraw nonsolid"},
    {"hint*", "nodraw nonsolid"},
    {"skip", "nodraw nonsolid"},
    {"?*portal", "nodraw nonsolid"},
    {"donotenter", "nodraw nonsolid"},
    {"nodrop", "nodraw nonsolid"},
    {"lightgrid", "nodraw nonsolid"},
};

/* Returns a bit for the word's row in `parms`, or 0. */
static uint64_t parm_bit(Str word) {
    for (size_t i = 0; i < COUNT_OF(parms); i++)
        if (str_is(word, parms[i].word))
            return (uint64_t)1 << i;
    return 0;
}

static uint64_t parms_of_material(const Material *material) {
    uint64_t bits = 0;
    for (const MaterialLine *line = material->lines; line < material->lines + material->count; line++) {
        if (line->count > 1 && str_is(line->words[0], "surfaceparm"))
            bits |= parm_bit(line->words[1]);
        else if (str_is(line->words[0], "fogparms"))
            bits |= parm_bit(str_of("fog"));
    }
    return bits;
}

static uint64_t parms_of_name(Str name) {
    uint64_t bits = 0;
    if (str_starts_with(name, "textures/skies/"))
        return parm_bit(str_of("sky"));
    for (size_t i = 0; i < COUNT_OF(usual_tools) && !bits && str_starts_with(name, "textures/common/"); i++)
        if (str_matches(str_file_name(name), str_of(usual_tools[i][0])))
            for (Str words = str_of(usual_tools[i][1]), word; str_split(&words, " ", &word);)
                bits |= parm_bit(word);
    return bits;
}

static void describe(SourceTexture *texture, MapTexture *described, uint64_t bits) {
    texture->fill = FILL_STRUCTURE;
    for (size_t i = 0; i < COUNT_OF(parms); i++) {
        if (!(bits >> i & 1))
            continue;
        described->surface_flags |= parms[i].flags;
        texture->fill = texture->fill == FILL_STRUCTURE ? parms[i].fill : texture->fill;
    }
    texture->is_fog = bits & parm_bit(str_of("fog"));
    described->contents = described->surface_flags & FLAG_SKY ? CONTENTS_SKY : fill_contents(texture->fill);
    described->hidden = texture->is_stripped = described->surface_flags & FLAG_NO_DRAW;
}

/* Measures the first image that one of the material's lines with this keyword names. */
static bool measure_by_keyword(const Source *source, const Material *material, const char *keyword,
                               WorldImage *image) {
    for (size_t i = 0; material && i < material->count; i++) {
        const MaterialLine *line = &material->lines[i];
        if (line->count < 2 || !str_is(line->words[0], keyword))
            continue;
        Arena *arena = &source->loader->scratch;
        const char *name = arena_string(arena, line->words[line->count - 1]);
        if (source_measure_image(source, name, image) ||
            source_measure_image(source, arena_format(arena, "textures/%s", name), image))
            return true;
    }
    return false;
}

/* The map was aligned to the image that the editor showed. */
static WorldImage measure(const Source *source, const char *name, const Material *material) {
    static const char *const keywords[] = {"q3map_lightimage", "diffusemap", "map", "clampmap", "animmap"};
    WorldImage image = STAND_IN_IMAGE;
    bool is_found = measure_by_keyword(source, material, "qer_editorimage", &image) ||
                    source_measure_image(source, name, &image);
    for (size_t i = 0; i < COUNT_OF(keywords) && !is_found; i++)
        is_found = measure_by_keyword(source, material, keywords[i], &image);
    return image;
}

static const char *full_name(Arena *arena, const char *name) {
    char *full =
        arena_format(arena, "%s%s", str_starts_with(str_of(name), "textures/") ? "" : "textures/", name);
    for (char *at = full; (at = strchr(at, '\\'));)
        *at = '/';
    return full;
}

void source_load_shaders(Source *source) {
    MapLoader *loader = source->loader;
    if (!loader_make_textures(loader, source->textures.count))
        return;
    /* The game reads the same shaders, and reports their mistakes. */
    Content quiet = *loader->content;
    quiet.diagnostics = (DiagnosticSink){0};
    MaterialLibrary *library = material_library_open(&quiet);
    for (size_t i = 0; i < source->textures.count; i++) {
        SourceTexture *texture = &source->textures.items[i];
        const char *name = loader->textures[i].name = full_name(&loader->index->arena, texture->name);
        const Material *material = material_find(library, name);
        describe(texture, &loader->textures[i],
                 material ? parms_of_material(material) : parms_of_name(str_of(name)));
        if (!texture->is_stripped)
            loader->images[i] = measure(source, name, material);
    }
    material_library_close(library);
}
