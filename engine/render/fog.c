#include "engine/render/fog.h"

#define DENSITY_UNITS 64.0F /* the distance that a worldspawn's density is given for */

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
static Vec3 liquid_colour(const Frame *frame, const Paints *paints, uint32_t contents) {
    Vec3 colour = liquid_stand_in_colour(contents), eye = frame->scene->eye;
    if (paints) {
        const Map *map = &paints->world->map;
        uint32_t texture = map->liquid(map, 0, eye, MASK_LIQUID).texture;
        if (texture < map->texture_count && paints->paints[texture].is_warped)
            colour = paints->paints[texture].mean_colour;
    }
    if (contents & CONTENTS_LAVA)
        return colour;
    WorldLight light = lighting_of(frame->lighting, UINT32_MAX, eye);
    return v3_scale(colour, clampf(light.ambient.y + light.directed.y, 0.4F, 0.8F));
}

void fog_apply(Frame *frame, const Paints *paints, Vec4 air) {
    uint32_t liquid = frame->scene->snapshot->view.liquid;
    Uniforms *uniforms = &frame->draw.uniforms;
    if (!liquid) {
        uniforms->fog = air;
        frame->sky_clearness = air.w > 0 ? 0.5F : 1;
        return;
    }
    float reach = liquid & CONTENTS_LAVA ? 96.0F : liquid & CONTENTS_SLIME ? 320.0F : 800.0F;
    uniforms->fog = (Vec4){liquid_colour(frame, paints, liquid), 1 / reach};
    uniforms->clearness = liquid & CONTENTS_LAVA ? 0.4F : 0.65F;
    frame->sky_clearness = uniforms->clearness / 2;
}
