#include "engine/world/families.h"

#include "lib/core/memory.h"
#include "lib/core/str.h"

/* Quake has no hull for ducking, so there it only lowers the eyes. */
void map_set_family(Map *map, MapFamily family) {
    static const PlayerSize sizes[] = {[MAP_QUAKE] = {16, {56, 56}, {46, 30}, 24},
                                       [MAP_GOLDSRC] = {16, {72, 36}, {64, 30}, 36},
                                       [MAP_QUAKE3] = {15, {56, 40}, {50, 36}, 24}};
    map->family = family;
    map->player = sizes[family];
}

static uint32_t contents_by_name(Str name, bool is_goldsrc) {
    if (str_starts_with(name, "sky"))
        return CONTENTS_SKY;
    if (!str_starts_with(name, "*") && !str_starts_with(name, "!"))
        return is_goldsrc && str_starts_with(name, "water") ? CONTENTS_WATER : CONTENTS_SOLID;
    name = str_after(name, 1);
    return str_starts_with(name, "lava")    ? CONTENTS_LAVA
           : str_starts_with(name, "slime") ? CONTENTS_SLIME
                                            : CONTENTS_WATER;
}

static bool is_tool_texture(Str name) {
    static const char *const names[] = {
        "clip",         "skip",           "trigger",    "aaatrigger", "null",      "hint",      "hintskip",
        "solidhint",    "bevelhint",      "origin",     "bevel",      "caulk",     "nodraw",    "boundingbox",
        "contentempty", "contentwater",   "*waterskip", "*slimeskip", "*lavaskip", "clipbevel", "noclip",
        "splitface",    "clipbevelbrush", "bevelbrush", "cliphull1",  "cliphull2", "cliphull3"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_is(name, names[i]))
            return true;
    return false;
}

MapTexture texture_by_name(const char *name, MapFamily family) {
    Str own = str_file_name(str_of(name));
    return (MapTexture){name, 0, contents_by_name(own, family == MAP_GOLDSRC),
                        .hidden = is_tool_texture(own)};
}
