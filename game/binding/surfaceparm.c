#include "game/binding/surfaceparm.h"

#include "lib/core/memory.h"

enum { FLAG_NO_STEPS = 0x2000, NUCLIDE_SHIFT = 28 };

typedef struct Parm {
    const char *word, *surface, *letter;
    uint32_t nuclide; /* This is its value in Nuclide's top four flag bits, or 0. */
    uint32_t flag;    /* This is its surface flag in Quake 3, or 0. */
} Parm;

/* If a face has several, the earliest in this table wins, since how it plays matters more than how it
 * sounds. */
static const Parm parms[] = {
    {"ladder", "ladder", NULL, 0, 0x8},   {"slick", "ice", NULL, 0, 0x2},
    {"alien", "alien", "H", 1, 0},        {"flesh", "flesh", "F", 2, 0x40},
    {"foliage", "foliage", "O", 3, 0},    {"computer", "computer", "P", 4, 0},
    {"dirt", "dirt", "D", 5, 0},          {"vent", "vent", "V", 6, 0},
    {"grate", "grate", "G", 7, 0},        {"metal", "metal", "M", 8, 0},
    {"glass", "glass", "Y", 9, 0},        {"sand", "sand", "N", 10, 0},
    {"slosh", "slosh", "S", 11, 0},       {"snow", "snow", "K", 12, 0},
    {"tile", "tile", "T", 13, 0},         {"wood", "wood", "W", 14, 0},
    {"concrete", "concrete", "C", 15, 0}, {"metalsteps", "metal", "M", 0, 0x1000},
    {"dust", "dirt", "D", 0, 0x40000},
};

/* Returns the last line that starts with `keyword`, followed by `word` unless that is NULL. */
static const MaterialLine *find_line(const Material *material, const char *keyword, const char *word) {
    for (size_t i = material ? material->count : 0; i-- > 0;) {
        const MaterialLine *line = &material->lines[i];
        if (line->count > 1 && str_is(line->words[0], keyword) && (!word || str_is(line->words[1], word)))
            return line;
    }
    return NULL;
}

static SurfaceId surface_of_parm(const SurfaceTable *table, const Parm *parm) {
    if (strcmp(parm->surface, "ladder") == 0)
        return table->ladder != DEFAULT_SURFACE ? table->ladder : NO_SURFACE;
    SurfaceId id = surface_find(table, parm->surface);
    return id == NO_SURFACE && parm->letter ? surface_for_letter(table, str_of(parm->letter)) : id;
}

static void apply(FaceTraits *traits, const SurfaceTable *table, const Parm *parm, Place place) {
    if (!traits->letter)
        traits->letter = parm->letter;
    if (traits->surface == NO_SURFACE) {
        traits->surface = surface_of_parm(table, parm);
        traits->parm = parm->word;
        traits->place = place;
    }
}

FaceTraits face_traits(const SurfaceTable *table, const Material *material, uint32_t surface_flags) {
    FaceTraits traits = {.surfaceprop = find_line(material, "surfaceprop", NULL),
                         .surface = NO_SURFACE,
                         .no_steps =
                             surface_flags & FLAG_NO_STEPS || find_line(material, "surfaceparm", "nosteps")};
    /* The material comes first, since it can be edited without compiling the map again. */
    for (const Parm *parm = parms; material && parm < parms + COUNT_OF(parms); parm++) {
        const MaterialLine *line = find_line(material, "surfaceparm", parm->word);
        if (line)
            apply(&traits, table, parm, line->place);
    }
    for (const Parm *parm = parms; parm < parms + COUNT_OF(parms); parm++)
        if (surface_flags & parm->flag || (parm->nuclide && surface_flags >> NUCLIDE_SHIFT == parm->nuclide))
            apply(&traits, table, parm, (Place){0});
    return traits;
}
