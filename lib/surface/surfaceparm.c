#include "lib/surface/surfaceparm.h"

#include "lib/core/memory.h"
#include "lib/core/report.h"

enum { FLAG_NO_STEPS = 0x2000, NUCLIDE_SHIFT = 28 };

typedef struct Parm {
    const char *word, *surface, *letter;
    uint32_t nuclide; /* This is its value in Nuclide's top four flag bits, or 0. */
    uint32_t flag;    /* This is its surface flag in Quake 3, or 0. */
} Parm;

/* If a face has several, the earliest in this table wins, since how it plays matters more than how it
 * sounds. Words that name other surfaces come just before the last. */
static const Parm parms[] = {
    {"ladder", "ladder", NULL, 0, 0x8},
    {"climb", "ladder", NULL, 0, 0},
    {"slick", "ice", NULL, 0, 0x2},
    {"alien", "alien", "H", 1, 0},
    {"flesh", "flesh", "F", 2, 0x40},
    {"foliage", "foliage", "O", 3, 0},
    {"computer", "computer", "P", 4, 0},
    {"dirt", "dirt", "D", 5, 0},
    {"vent", "vent", "V", 6, 0},
    {"grate", "grate", "G", 7, 0},
    {"metal", "metal", "M", 8, 0},
    {"glass", "glass", "Y", 9, 0},
    {"sand", "sand", "N", 10, 0},
    {"slosh", "slosh", "S", 11, 0},
    {"snow", "snow", "K", 12, 0},
    {"tile", "tile", "T", 13, 0},
    {"wood", "wood", "W", 14, 0},
    {"concrete", "concrete", "C", 15, 0},
    {"metalsteps", "metal", "M", 0, 0x1000},
    {"dust", "dirt", "D", 0, 0x40000},
};

/* The steps of World of Padman and Enemy Territory that have no surface of their own name. */
static const Parm step_words[] = {{.word = "splash", .surface = "slosh", .letter = "S"},
                                  {.word = "lattice", .surface = "grate", .letter = "G"},
                                  {.word = "soft", .surface = "carpet"},
                                  {.word = "roof", .surface = "tile", .letter = "T"}};

/* These are Quake 3's, q3map2's and Nuclide's words that do not say what a face is made of. */
static const char *const other_words[] = {
    "alphashadow", "antiportal",  "areaportal", "botclip",    "clusterportal", "detail",      "donotenter",
    "fl_r1",       "fl_r2",       "fl_r3",      "fl_r4",      "fl_r5",         "fl_r6",       "fl_r7",
    "fog",         "grenadeclip", "hint",       "lava",       "leakssteam",    "leakswater",  "lightfilter",
    "lightgrid",   "monsterclip", "nobotclip",  "nodamage",   "nodlight",      "nodraw",      "nodraw2",
    "nodrop",      "noimpact",    "nolightmap", "nomarks",    "nonsolid",      "noob",        "noshadows",
    "nosteps",     "origin",      "penetrate",  "playerclip", "pointlight",    "projectile",  "skip",
    "sky",         "slime",       "structural", "trans",      "trigger",       "vehicleclip", "water"};

static bool is_surfaceparm(const MaterialLine *line) {
    return line->count > 1 && str_is(line->words[0], "surfaceparm");
}

/* Returns the last line that has this surfaceparm. */
static const MaterialLine *find_line(const Material *material, const char *word) {
    for (size_t i = material ? material->count : 0; i-- > 0;)
        if (is_surfaceparm(&material->lines[i]) && str_is(material->lines[i].words[1], word))
            return &material->lines[i];
    return NULL;
}

static const Parm *find_parm(const Parm *list, size_t count, Str word) {
    for (size_t i = 0; i < count; i++)
        if (str_is(word, list[i].word))
            return &list[i];
    return NULL;
}

static bool is_listed(Str word) {
    for (size_t i = 0; i < COUNT_OF(other_words); i++)
        if (str_is(word, other_words[i]))
            return true;
    return find_parm(parms, COUNT_OF(parms), word);
}

static SurfaceId surface_of_parm(const SurfaceTable *table, const Parm *parm) {
    if (strcmp(parm->surface, "ladder") == 0)
        return table->ladder != DEFAULT_SURFACE ? table->ladder : NO_SURFACE;
    SurfaceId id = scuff_surfaces_find(table, parm->surface);
    return id == NO_SURFACE ? scuff_surfaces_find_letter(table, parm->letter) : id;
}

static void give(FaceTraits *traits, SurfaceId surface, const char *letter, Str word, Place place) {
    if (!traits->letter)
        traits->letter = letter;
    if (traits->surface == NO_SURFACE) {
        traits->surface = surface;
        traits->parm = word;
        traits->place = place;
    }
}

static const char *letter_of(const SurfaceTable *table, SurfaceId id) {
    return id != NO_SURFACE && surface_at(table, id)->has_letter ? surface_at(table, id)->gamematerial : NULL;
}

static void report_unknown(const SurfaceTable *table, const MaterialLine *line, Str name, Repeats *unknown) {
    Str word = line->words[1];
    if (repeats_again(unknown, word))
        return;
    if (name.length < word.length) {
        repeats_warn(unknown, word, "unknown-surfaceparm", line->place,
                     "surfaceparm '%.*s' does nothing: unknown surface '%.*s'%s", STR_ARGS(word),
                     STR_ARGS(name), surface_hint(table, name).text);
        return;
    }
    Suggestion suggestion = suggestion_for(word);
    for (size_t i = 0; i < COUNT_OF(parms); i++)
        suggestion_offer(&suggestion, str_of(parms[i].word));
    for (size_t i = 0; i < COUNT_OF(other_words); i++)
        suggestion_offer(&suggestion, str_of(other_words[i]));
    repeats_warn(unknown, word, "unknown-surfaceparm", line->place, "unknown surfaceparm '%.*s'%s",
                 STR_ARGS(word), suggestion_hint(&suggestion));
}

/* Reads a word that no list has: WORDsteps, or the name of a surface. */
static void apply_name(FaceTraits *traits, const SurfaceTable *table, const MaterialLine *line,
                       Repeats *unknown) {
    Str word = line->words[1], name = word;
    const Parm *parm = NULL;
    if (word.length > strlen("steps") && str_ends_with(word, "steps")) {
        name.length -= strlen("steps");
        parm = find_parm(step_words, COUNT_OF(step_words), name);
        parm = parm ? parm : find_parm(parms, COUNT_OF(parms), name);
    }
    SurfaceId id = surface_find_str(table, name);
    if (id == NO_SURFACE && parm)
        id = surface_of_parm(table, parm);
    /* A mod with its own surfaces still has a letter for the words that the bundled ones know. */
    const char *letter = parm && parm->letter ? parm->letter : letter_of(table, id);
    if (!letter && id == NO_SURFACE && table->bundled)
        letter = letter_of(table->bundled, surface_find_str(table->bundled, name));
    if (id == NO_SURFACE)
        id = scuff_surfaces_find_letter(table, letter);
    if (id == NO_SURFACE && !letter)
        report_unknown(table, line, name, unknown);
    give(traits, id, letter, word, line->place);
}

FaceTraits face_traits(const SurfaceTable *table, const Material *material, uint32_t surface_flags,
                       Repeats *unknown_words) {
    FaceTraits traits = {.surface = NO_SURFACE,
                         .no_steps = surface_flags & FLAG_NO_STEPS || find_line(material, "nosteps")};
    const Parm *end = parms + COUNT_OF(parms);
    /* The material comes first, since it can be edited without compiling the map again. */
    for (const Parm *parm = parms; material && parm < end; parm++) {
        for (size_t i = parm + 1 == end ? material->count : 0; i-- > 0;)
            if (is_surfaceparm(&material->lines[i]) && !is_listed(material->lines[i].words[1]))
                apply_name(&traits, table, &material->lines[i], unknown_words);
        const MaterialLine *line = find_line(material, parm->word);
        if (line)
            give(&traits, surface_of_parm(table, parm), parm->letter, str_of(parm->word), line->place);
    }
    for (const Parm *parm = parms; parm < end; parm++)
        if (surface_flags & parm->flag || (parm->nuclide && surface_flags >> NUCLIDE_SHIFT == parm->nuclide))
            give(&traits, surface_of_parm(table, parm), parm->letter, str_of(parm->word), (Place){0});
    return traits;
}
