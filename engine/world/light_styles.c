#include "engine/world/light_styles.h"

enum { FIRST_STYLE = 32, LAST_STYLE = 254 };

int light_styles_give(LightStyles *styles, MapFamily family, const EntityKeys *entity) {
    Str name = str_of(entity_keys_text(entity, "targetname"));
    if (family == MAP_QUAKE3 || !name.length ||
        !str_starts_with(str_of(entity_keys_text(entity, "classname")), "light"))
        return 0;
    styles->names.exact = true;
    uint32_t style = name_map_get(&styles->names, name);
    if (style != NOT_FOUND)
        return (int)style;
    if (FIRST_STYLE + styles->names.count > LAST_STYLE)
        return 0;
    style = FIRST_STYLE + (uint32_t)styles->names.count;
    name_map_set(&styles->names, name, style);
    return (int)style;
}

void light_styles_free(LightStyles *styles) {
    name_map_free(&styles->names);
}
