#include "engine/render/liquid.h"

#include "lib/core/memory.h"

enum { PROBES_PER_LIQUID = 16 };

static bool is_teleporter(const MapTexture *texture) {
    return str_starts_with(str_after(str_of(texture->name), 1), "tele");
}

static bool is_seen_through(const World *world, const WorldFace *face, bool *visible) {
    Vec3 middle = {0};
    for (uint32_t i = 0; i < face->vertex_count; i++)
        middle =
            v3_along(middle, world->vertices[face->first_vertex + i].position, 1 / (float)face->vertex_count);
    Vec3 normal = world->vertices[face->first_vertex].normal;
    uint32_t front = world_find_leaf(world, v3_add(middle, normal));
    uint32_t back = world_find_leaf(world, v3_sub(middle, normal));
    world_visible_leaves(world, front, visible);
    return visible[back];
}

uint32_t liquids_seen_through(const World *world) {
    static const uint32_t kinds[] = {CONTENTS_WATER, CONTENTS_SLIME, CONTENTS_LAVA};
    const WorldModel *model = &world->models[0];
    bool *visible = NEW_ARRAY(bool, world->leaf_count);
    uint32_t seen = 0;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        int probes = 0, clear = 0;
        for (uint32_t i = 0; i < model->face_count && probes < PROBES_PER_LIQUID; i++) {
            const WorldFace *face = &world->faces[model->first_face + i];
            const MapTexture *texture = &world->map.textures[face->texture];
            if (texture->contents == kinds[kind] && face->vertex_count > 0 && !is_teleporter(texture)) {
                probes++;
                clear += is_seen_through(world, face, visible);
            }
        }
        if (2 * clear >= probes) /* A probe of a sliver can land in a wall. */
            seen |= kinds[kind];
    }
    free(visible);
    return seen;
}

float liquid_alpha(const World *world, const MapTexture *texture, uint32_t seen_through) {
    static const struct {
        const char *key; /* The key counts without its _ too. */
        float alpha;
    } kinds[] = {{"_wateralpha", 0.6F}, {"_slimealpha", 0.8F}, {"_lavaalpha", 1}, {"_telealpha", 1}};
    if (!(texture->contents & seen_through))
        return 1;
    size_t kind = texture->contents == CONTENTS_LAVA ? 2 : texture->contents == CONTENTS_SLIME;
    if (is_teleporter(texture))
        kind = 3;
    for (int skipped = 0; skipped < 2; skipped++) {
        float alpha = 0;
        const char *text = entity_keys_text(&world->worldspawn, kinds[kind].key + skipped);
        if (str_to_float(str_of(text), &alpha) && alpha > 0)
            return minf(alpha, 1);
    }
    return kinds[kind].alpha;
}
