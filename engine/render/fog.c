#include "engine/render/fog.h"

#define DENSITY_UNITS 64.0F /* A worldspawn's density is given for this distance. */

Vec4 fog_of_world(const World *world) {
    Str rest = str_of(entity_keys_text(&world->worldspawn, "fog")), word;
    if (rest.length == 0)
        rest = str_of(entity_keys_text(&world->worldspawn, "_fog"));
    float numbers[4] = {0, 0.3F, 0.3F, 0.3F};
    for (size_t i = 0; i < COUNT_OF(numbers) && str_split(&rest, " \t", &word); i++)
        if (!str_to_float(word, &numbers[i]))
            return (Vec4){0};
    Vec3 colour = v3_min(v3_max(v3(numbers[1], numbers[2], numbers[3]), v3_splat(0)), v3_splat(1));
    return (Vec4){colour, clampf(numbers[0], 0, DENSITY_UNITS) / DENSITY_UNITS};
}

/* From within, a liquid has the colour of its own texture, as dark as the place is. */
static Vec3 liquid_colour(const Frame *frame, const RenderMaterials *materials, uint32_t contents) {
    Vec3 colour = liquid_stand_in_colour(contents), eye = frame->scene->eye;
    if (materials) {
        const Map *map = &materials->world->map;
        uint32_t texture = map->liquid(map, 0, eye, MASK_LIQUID).texture;
        if (texture < map->texture_count && materials->by_texture[texture].is_warped)
            colour = materials->by_texture[texture].mean_colour;
    }
    if (contents & CONTENTS_LAVA)
        return colour;
    WorldLight light = lighting_of(frame->lighting, UINT32_MAX, eye);
    return v3_scale(colour, clampf(light.ambient.y + light.directed.y, 0.4F, 0.8F));
}

/* Takes the nearest, and lists them from far to near, as each lies over those behind it. */
static void list_volumes(Frame *frame, const RenderMaterials *materials) {
    FogVolume nearest[FOG_VOLUMES_AT_ONCE + 1];
    size_t count = 0;
    for (size_t i = 0; i < materials->world->fog_count; i++) {
        const Shader *shader = &materials->fogs[i];
        Bounds bounds = materials->world->fogs[i].bounds;
        if (shader->fog_depth == 0 || !box_is_visible(frame->visibility, bounds))
            continue;
        bounds = bounds_moved(bounds, v3_neg(frame->scene->eye));
        float distance = distance_to_bounds(v3_splat(0), bounds);
        size_t at = count;
        for (; at > 0 && nearest[at - 1].min.w > distance; at--)
            nearest[at] = nearest[at - 1];
        nearest[at] =
            (FogVolume){{bounds.min, distance}, {bounds.max, 0}, {shader->fog_colour, 1 / shader->fog_depth}};
        count += count < FOG_VOLUMES_AT_ONCE;
    }
    for (size_t i = 0; i < count; i++)
        frame->draw.uniforms.volumes[i] = nearest[count - 1 - i];
}

void fog_apply(Frame *frame, const RenderMaterials *materials, Vec4 air) {
    if (materials)
        list_volumes(frame, materials);
    uint32_t liquid = frame->scene->snapshot->view.liquid;
    Uniforms *uniforms = &frame->draw.uniforms;
    if (!liquid) {
        uniforms->fog = air;
        frame->sky_transmittance = air.w > 0 ? 0.5F : 1;
        return;
    }
    float reach = liquid & CONTENTS_LAVA ? 96.0F : liquid & CONTENTS_SLIME ? 320.0F : 800.0F;
    uniforms->fog = (Vec4){liquid_colour(frame, materials, liquid), 1 / reach};
    uniforms->transmittance = liquid & CONTENTS_LAVA ? 0.4F : 0.65F;
    frame->sky_transmittance = uniforms->transmittance / 2;
}
