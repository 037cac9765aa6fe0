/* Decides what fills a brush, from its textures, its flags and its entity. */
#include "engine/world/source/source.h"

/* These are among the contents and the flags that end a side's line. Quake 3's compiler reads only the last
 * of the contents. */
enum { Q2_WINDOW = 0x2, Q2_LAVA = 0x8, Q2_SLIME = 0x10, Q2_WATER = 0x20, Q2_MIST = 0x40 };
enum {
    Q2_PLAYER_CLIP = 0x10000,
    Q2_MONSTER_CLIP = 0x20000,
    Q2_DETAIL = 0x8000000,
    Q2_TRANSLUCENT_FLAGS = 0x30
};

uint32_t fill_contents(Fill fill) {
    static const uint32_t contents[FILL_NOTHING + 1] = {
        [FILL_STRUCTURE] = CONTENTS_SOLID, [FILL_SKY] = CONTENTS_SKY,         [FILL_DETAIL] = CONTENTS_SOLID,
        [FILL_FENCE] = CONTENTS_SOLID,     [FILL_LAVA] = CONTENTS_LAVA,       [FILL_SLIME] = CONTENTS_SLIME,
        [FILL_WATER] = CONTENTS_WATER,     [FILL_CLIP] = CONTENTS_PLAYER_CLIP};
    return contents[fill] ? contents[fill] : CONTENTS_OTHER;
}

/* Returns how strongly a side decides the fill of a brush whose sides differ. Among equals, the first does.
 */
static int weight_of_side(const Source *source, const SourceTexture *texture) {
    static const int in_quake3[FILL_NOTHING + 1] = {
        [FILL_FENCE] = 1, [FILL_MIST] = 2,  [FILL_CLIMB] = 3, [FILL_CLIP] = 4,  [FILL_FOG] = 5,
        [FILL_WATER] = 6, [FILL_SLIME] = 6, [FILL_LAVA] = 6,  [FILL_ORIGIN] = 7};
    if (source_family(source) == MAP_QUAKE3)
        return in_quake3[texture->fill];
    if (texture->is_stripped && texture->fill == FILL_STRUCTURE)
        return 0;
    bool is_order =
        texture->is_stripped && texture->fill != FILL_CLIP && !str_is(str_of(texture->name), "skip");
    return is_order ? 2 : 1;
}

static Fill fill_of_quake2_flags(const SourceBrush *brush) {
    uint32_t contents = brush->contents;
    return contents & Q2_LAVA                                            ? FILL_LAVA
           : contents & Q2_SLIME                                         ? FILL_SLIME
           : contents & Q2_WATER                                         ? FILL_WATER
           : contents & Q2_PLAYER_CLIP                                   ? FILL_CLIP
           : contents & (Q2_MIST | Q2_MONSTER_CLIP)                      ? FILL_MIST
           : contents & Q2_WINDOW || brush->flags & Q2_TRANSLUCENT_FLAGS ? FILL_FENCE
                                                                         : FILL_STRUCTURE;
}

/* Returns the fill of a brush that is solid by its textures. */
static Fill fill_of_solid(const Source *source, const SourceBrush *brush, bool has_holes) {
    const SourceEntity *entity = &source->entities.items[brush->entity];
    Str class = str_of(entity_keys_text(&entity->keys, "classname"));
    bool is_detail =
        str_starts_with(class, "func_detail") || (source->has_flags && brush->contents & Q2_DETAIL);
    if (str_is(class, "func_detail_fence") || (has_holes && (is_detail || !entity->is_merged)))
        return FILL_FENCE;
    return is_detail ? FILL_DETAIL : FILL_STRUCTURE;
}

void source_find_fill(const Source *source, SourceBrush *brush) {
    int heaviest = -1;
    bool has_holes = false;
    brush->fill = FILL_STRUCTURE;
    for (uint32_t i = brush->first_side; i < brush->first_side + brush->side_count; i++) {
        uint32_t number = source->sides.items[i].texture;
        const SourceTexture *texture = &source->textures.items[number];
        int weight = weight_of_side(source, texture);
        has_holes |= texture->has_holes;
        if (weight > heaviest) {
            heaviest = weight;
            brush->fill = texture->fill;
            brush->fill_texture = number;
        }
    }
    if (brush->fill == FILL_STRUCTURE && source->is_quake2) {
        brush->fill = fill_of_quake2_flags(brush);
        if (fill_is_liquid(brush->fill))
            source->loader->textures[brush->fill_texture].contents = fill_contents(brush->fill);
    }
    /* Quake's compilers make all of a brush entity solid. */
    if (source_family(source) == MAP_QUAKE && !source->entities.items[brush->entity].is_merged &&
        (fill_is_liquid(brush->fill) || brush->fill == FILL_SKY))
        brush->fill = FILL_STRUCTURE;
    /* Quake 3's sky belongs to single sides. */
    if (brush->fill == FILL_STRUCTURE || (brush->fill == FILL_SKY && source_family(source) == MAP_QUAKE3))
        brush->fill = fill_of_solid(source, brush, has_holes);
    if (fill_is_solid(brush->fill) && source->entities.items[brush->entity].is_illusion)
        brush->fill = FILL_MIST;
}
