/* Lights as Quake 3's q3map2 reads them, from entities and from shaders. */
#include "engine/light/rig.h"
#include "lib/core/report.h"

#define POINT_SCALE 7500.0F
#define LINEAR_SCALE (POINT_SCALE / 8000)
#define NEAREST 16.0F /* units */
#define SURFACE_SCALE 0.75F
#define SPLASH_SCALE 0.25F
#define SPOT_EDGE 16.0F /* At its target, a spotlight fades over this many units each side of its radius. */
#define PIECE_SIZE 96.0F

enum { FLAG_LINEAR = 1, FLAG_NO_ANGLE = 2 };

static void read_light(Rig *rig, LightKeys light) {
    if (text_equal(entity_keys_text(light.entity, "classname"), "lightJunior")) /* It lights no face. */
        return;
    float power = light_number(light, "light", 0), scale = light_number(light, "scale", 0);
    Glow glow = {hue_of(light_colour(light, "color")), (power != 0 ? power : 300) * (scale != 0 ? scale : 1),
                 .angle_share = 1};
    Lamp lamp = {glow, light_vector(light, "origin", v3_splat(0)), FALLOFF_SQUARE, .nearest = NEAREST};
    if (light_number(light, "samples", 0) > 1)
        lamp.spread = light_number_above_0(light, "deviance deviation jitter", 0);
    int flags = (int)light_number(light, "spawnflags", 0);
    Vec3 to_target;
    if (survey_aim(rig->survey, light, &to_target)) {
        if (light_number(light, "sun", 0) != 0) {
            rig_add_sun(rig, glow, v3_neg(to_target), lamp.spread);
            return;
        }
        float radius = light_number_above_0(light, "radius", 64), distance = v3_length(to_target);
        lamp.aim = v3_unit(to_target);
        lamp.inner = distance / hypotf(distance, maxf(radius - SPOT_EDGE, 0));
        lamp.outer = distance / hypotf(distance, radius + SPOT_EDGE);
        flags = 0;
    }
    if (flags & (FLAG_LINEAR | FLAG_NO_ANGLE))
        lamp.glow.angle_share = 0;
    if (flags & FLAG_LINEAR) {
        lamp.falloff = FALLOFF_LINEAR;
        lamp.fade = light_number_above_0(light, "fade", 1);
    }
    lamp.glow.power *= flags & FLAG_LINEAR ? LINEAR_SCALE : POINT_SCALE;
    rig_add_lamp(rig, lamp);
}

/* This is what a shader says of its own light. */
typedef struct ShaderLight {
    Glow glow;
    float sky;
    float splash_share, splash_distance; /* A little of the light shines back on the face, from in front. */
} ShaderLight;

/* Returns whether the line has that key, and at least so many good numbers after it. */
static bool read_line(const Rig *rig, const MaterialLine *line, const char *key, float *numbers,
                      size_t count) {
    if (!str_is(line->words[0], key))
        return false;
    for (size_t i = 0; i < count; i++)
        if (i + 1 >= line->count || !light_read_numbers(line->words[i + 1], &numbers[i], 1)) {
            report_warning(rig->diagnostics, "bad-light", line->place,
                           "%s needs %zu number%s, so the light is worked out without it", key, count,
                           count == 1 ? "" : "s");
            return false;
        }
    return true;
}

static void read_sun(Rig *rig, const MaterialLine *line) {
    float numbers[7] = {0};
    if (light_number(rig_worldspawn(rig), "noshadersun", 0) == 0 &&
        (read_line(rig, line, "q3map_sun", numbers, 6) || read_line(rig, line, "q3map_sunExt", numbers, 7)))
        rig_add_sun(
            rig,
            (Glow){v3_unit(hue_of(v3(numbers[0], numbers[1], numbers[2]))), numbers[3], .angle_share = 1},
            direction_of(numbers[4], numbers[5]), numbers[6]);
}

static ShaderLight read_shader(Rig *rig, const SurveyedTexture *texture, LightColours colours, Arena *arena) {
    ShaderLight light = {{hue_of(texture->colour), .angle_share = 1}, 0, 0.05F, 23};
    for (size_t i = 0; i < texture->material->count; i++) {
        const MaterialLine *line = &texture->material->lines[i];
        float numbers[3];
        read_sun(rig, line);
        if (read_line(rig, line, "q3map_surfaceLight", numbers, 1)) {
            light.glow.power = maxf(numbers[0], 0);
        } else if (read_line(rig, line, "q3map_skyLight", numbers, 1)) {
            light.sky = maxf(numbers[0], 0);
        } else if (read_line(rig, line, "q3map_lightRGB", numbers, 3)) {
            light.glow.colour = hue_of(v3(numbers[0], numbers[1], numbers[2]));
        } else if (read_line(rig, line, "q3map_backSplash", numbers, 2)) {
            light.splash_share = maxf(numbers[0], 0) / 100;
            light.splash_distance = numbers[1];
        } else if (str_is(line->words[0], "q3map_lightImage") && line->count > 1 && colours.of_image) {
            light.glow.colour =
                hue_of(colours.of_image(colours.context, arena_string(arena, line->words[1])));
        }
    }
    return light;
}

static void add_surface_light(Rig *rig, const ShaderLight *light, const FacePiece *piece) {
    Glow glow = light->glow;
    glow.power *= SURFACE_SCALE;
    rig_add_lamp(rig, lamp_of_piece(glow, piece));
    glow.power = light->glow.power * piece->area * SPLASH_SCALE * light->splash_share;
    rig_add_lamp(rig, (Lamp){glow, v3_along(piece->centre, piece->normal, light->splash_distance),
                             FALLOFF_SQUARE, .nearest = NEAREST});
}

static void read_shaders(Rig *rig, LightColours colours) {
    const World *world = rig->survey->world;
    Arena arena = {0};
    ShaderLight *lights = ARENA_NEW(&arena, ShaderLight, world->map.texture_count);
    bool *shines = ARENA_NEW(&arena, bool, world->map.texture_count);
    for (size_t i = 0; i < world->map.texture_count; i++) {
        const SurveyedTexture *texture = &rig->survey->textures[i];
        if (!texture->is_used || !texture->material)
            continue;
        lights[i] = read_shader(rig, texture, colours, &arena);
        Glow sky = lights[i].glow;
        sky.power = lights[i].sky;
        rig_add_sky(rig, sky, 1);
        shines[i] = lights[i].glow.power > 0;
    }
    FacePieces pieces = rig_cut_faces(rig, shines, PIECE_SIZE);
    for (size_t i = 0; i < pieces.count; i++)
        add_surface_light(rig, &lights[world->faces[pieces.items[i].face].texture], &pieces.items[i]);
    ARRAY_FREE(pieces);
    arena_free(&arena);
}

void rig_read_q3map2(Rig *rig, LightColours colours) {
    LightKeys world = rig_worldspawn(rig), light;
    Vec3 colour = light_colour(world, "color");
    colour = brightest_of(colour) > 0 ? colour : v3_splat(1);
    rig->ambient = v3_scale(colour, light_number_above_0(world, "ambient", 0));
    rig->least = v3_scale(colour, light_number_above_0(world, "minlight", 0));
    for (size_t next = 0; rig_next_light(rig, &next, &light);)
        read_light(rig, light);
    read_shaders(rig, colours);
}
