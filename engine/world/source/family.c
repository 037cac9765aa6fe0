/* A .map does not have to say which game it is for. Each sign here counts only if those before it are silent.
 */
#include "engine/world/source/source.h"
#include "lib/formats/wad.h"

#define FAMILY_KEY "_family"

enum { NO_FAMILY = -1 };

typedef struct FamilyPattern {
    const char *pattern;
    int family;
} FamilyPattern;

static int match(Str name, const FamilyPattern *patterns, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (str_matches(name, str_of(patterns[i].pattern)))
            return patterns[i].family;
    return NO_FAMILY;
}

static int family_of_key(Source *source) {
    static const FamilyPattern words[] = {
        {"quake", MAP_QUAKE}, {"goldsrc", MAP_GOLDSRC}, {"quake3", MAP_QUAKE3}};
    const EntityKey *key = entity_keys_find(&source->entities.items[0].keys, FAMILY_KEY);
    Str word = str_trim(str_of(key ? key->value : ""));
    int family = match(word, words, COUNT_OF(words));
    if (key && word.length && family == NO_FAMILY)
        source_warn(source, "bad-value", key->place,
                    FAMILY_KEY " must be quake, goldsrc or quake3, not '%.*s'", STR_ARGS(word));
    return family;
}

/* TrenchBroom starts a file with a line such as "// Game: Quake". */
static Str header_game(const Source *source) {
    Str rest = {source->text.characters, source->text.length};
    for (Str line; str_split(&rest, "\n", &line) && !str_starts_with(str_trim(line), "{");)
        if (str_starts_with(str_trim(line), "// Game:"))
            return str_trim(str_after(str_trim(line), strlen("// Game:")));
    return str_of("");
}

static int family_of_header(Source *source) {
    static const FamilyPattern games[] = {
        {"Quake", MAP_QUAKE},        {"Quake 2*", MAP_QUAKE},          {"Hexen 2", MAP_QUAKE},
        {"Half-Life*", MAP_GOLDSRC}, {"Counter-Strike*", MAP_GOLDSRC}, {"Scuff", MAP_GOLDSRC},
        {"Quake 3*", MAP_QUAKE3},    {"OpenArena", MAP_QUAKE3}};
    return match(header_game(source), games, COUNT_OF(games));
}

/* Quake 2's own textures are in folders named for its units. */
static bool is_for_quake2(const Source *source) {
    Str game = header_game(source);
    for (size_t i = 0; i < source->textures.count && !game.length && !source->has_quake3_forms; i++)
        if (str_matches(str_of(source->textures.items[i].name), str_of("e?u?/*")))
            return true;
    return str_starts_with(game, "Quake 2");
}

static int family_of_form(Source *source) {
    return source->has_quake3_forms ? MAP_QUAKE3 : source->is_quake2 ? MAP_QUAKE : NO_FAMILY;
}

static Str wads(const Source *source) {
    return wad_list(&source->entities.items[0].keys);
}

static int family_of_wads(Source *source) {
    const Content *content = source->loader->content;
    for (Str list = wads(source), path;
         wad_next_path(&list, &path) && loader_spend(source->loader, WAD_WORK);) {
        ImagePath found;
        ContentFile file;
        if (!wad_find(content, path, &found) ||
            !content->read(content->context, found.text, CONTENT_ALL, &file))
            continue;
        bool is_wad = file.size >= 4 && memcmp(file.bytes, "WAD", 3) == 0,
             is_third = is_wad && file.bytes[3] == '3';
        content->release(&file);
        if (is_wad)
            return is_third ? MAP_GOLDSRC : MAP_QUAKE;
    }
    return NO_FAMILY;
}

static bool names_wad(const Source *source, const char *pattern) {
    for (Str list = wads(source), path; wad_next_path(&list, &path);)
        if (str_matches(str_file_name(path), str_of(pattern)))
            return true;
    return false;
}

static int family_of_names(Source *source) {
    static const FamilyPattern names[] = {
        {"common/*", MAP_QUAKE3}, {"aaatrigger", MAP_GOLDSRC}, {"!*", MAP_GOLDSRC},  {"~*", MAP_GOLDSRC},
        {"+?~*", MAP_GOLDSRC},    {"null", MAP_GOLDSRC},       {"sky", MAP_GOLDSRC}, {"trigger", MAP_QUAKE}};
    if (source->is_for_zhlt || names_wad(source, "halflife.wad"))
        return MAP_GOLDSRC;
    bool has_folders = false, has_quake_names = false;
    for (size_t i = 0; i < source->textures.count; i++) {
        const char *name = source->textures.items[i].name;
        int family = match(str_of(name), names, COUNT_OF(names));
        if (family != NO_FAMILY)
            return family;
        has_folders |= strchr(name, '/') != NULL;
        has_quake_names |= name[0] == '*' || str_matches(str_of(name), str_of("sky?"));
    }
    return has_quake_names ? MAP_QUAKE : has_folders && source->has_flags ? MAP_QUAKE3 : NO_FAMILY;
}

void source_find_family(Source *source) {
    static int (*const signs[])(Source *) = {family_of_key, family_of_header, family_of_form, family_of_wads,
                                             family_of_names};
    source->is_for_zhlt = names_wad(source, "*hlt.wad");
    source->is_quake2 = is_for_quake2(source);
    int family = NO_FAMILY;
    for (size_t i = 0; i < COUNT_OF(signs) && family == NO_FAMILY; i++)
        family = signs[i](source);
    if (family == NO_FAMILY)
        family = source->has_valve_axes ? MAP_GOLDSRC : MAP_QUAKE;
    map_set_family(&source->loader->world->map, (MapFamily)family);
}
