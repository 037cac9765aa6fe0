/* Lights as ericw-tools reads them, which takes in those of Quake's own compiler. */
#include "engine/light/rig.h"

#define UNIT_DISTANCE 128.0F /* The inverse formulas give a light's own value at this many units. */
#define SURFACE_LIGHT_SPACING 128.0F
/* The compiler gives back pi / 2 times what falls on a surface, but holds down what comes from nearby. */
#define BOUNCE_GAIN 1.2F
#define SOFT_LIGHT_SAMPLES 16.0F

enum { DELAY_LINEAR, DELAY_INVERSE, DELAY_SQUARE, DELAY_NONE, DELAY_LEAST, DELAY_SOFT_SQUARE };

/* These are the worldspawn's defaults for each light. */
typedef struct Defaults {
    float angle_share, distance_scale;
    bool is_dirty, adds_least;
} Defaults;

static Effect effect_of(LightKeys keys, const char *dirt_key, const Defaults *defaults) {
    float dirt = light_number(keys, dirt_key, 0);
    return dirt > 0 || (dirt == 0 && defaults->is_dirty) ? EFFECT_ADD_DIRTY : EFFECT_ADD;
}

static Vec3 mangle_of(LightKeys keys, const char *names) {
    Vec3 mangle = light_vector(keys, names, v3(0, -90, 0));
    return direction_of(mangle.x, mangle.y);
}

static void read_world_suns(Rig *rig, const Defaults *defaults) {
    LightKeys world = rig_worldspawn(rig);
    float radius = light_number(world, "sunlight_penumbra", 0);
    Glow glow = {light_colour(world, "sunlight_color sun_color"),
                 light_number(world, "sunlight sun_light", 0), defaults->angle_share,
                 effect_of(world, "sunlight_dirt", defaults), 0};
    rig_add_sun(rig, glow, v3_neg(mangle_of(world, "sunlight_mangle sun_mangle sun_angle")), radius);
    glow.colour = light_colour(world, "sun2_color");
    glow.power = light_number(world, "sun2", 0);
    rig_add_sun(rig, glow, v3_neg(mangle_of(world, "sun2_mangle")), radius);

    glow.effect = effect_of(world, "sunlight2_dirt", defaults);
    glow.colour = light_colour(world, "sunlight2_color sunlight_color2");
    glow.power = light_number_above_0(world, "sunlight2", 0);
    rig_add_sky(rig, glow, 1);
    glow.colour = light_colour(world, "sunlight3_color sunlight_color3");
    glow.power = light_number_above_0(world, "sunlight3", 0);
    rig_add_sky(rig, glow, -1);
}

static int delay_of(LightKeys light) {
    static const char *const names[] = {"linear", "inverse", "inverse2", "infinite", "localmin", "inverse2a"};
    for (int i = 0; i < (int)COUNT_OF(names); i++)
        if (text_equal(entity_keys_text(light.entity, "delay"), names[i]))
            return i;
    float delay = light_number(light, "delay", 0);
    return delay >= 0 && delay <= DELAY_SOFT_SQUARE ? (int)delay : DELAY_LINEAR;
}

static void read_falloff(LightKeys light, const Defaults *defaults, Lamp *lamp) {
    float fade = defaults->distance_scale * light_number_above_0(light, "wait", 1),
          unit = UNIT_DISTANCE / fade;
    int delay = delay_of(light);
    if (delay == DELAY_LINEAR) {
        /* The compiler copies a soft light, and dims the copies for every formula but this. */
        float copies =
            lamp->spread > 0 ? maxf(light_number_above_0(light, "samples", SOFT_LIGHT_SAMPLES), 1) : 1;
        float reach = light_number_above_0(light, "falloff", 0);
        lamp->fade = copies * (reach > 0 ? fabsf(lamp->glow.power) / reach : fade);
        lamp->glow.power *= copies;
    } else if (delay == DELAY_INVERSE) {
        lamp->falloff = FALLOFF_INVERSE;
        lamp->glow.power *= unit;
    } else if (delay == DELAY_SQUARE || delay == DELAY_SOFT_SQUARE) {
        lamp->falloff = FALLOFF_SQUARE;
        lamp->glow.power *= unit * unit;
        lamp->offset = delay == DELAY_SOFT_SQUARE ? unit : 0;
    } else {
        lamp->falloff = FALLOFF_NONE;
    }
    if (delay == DELAY_LEAST) {
        lamp->glow.angle_share = 0;
        lamp->glow.effect = defaults->adds_least ? lamp->glow.effect : EFFECT_RAISE;
    }
}

static Lamp read_lamp(const Rig *rig, LightKeys light, const Defaults *defaults, Glow glow) {
    Lamp lamp = {glow, light_vector(light, "origin", v3_splat(0)),
                 .spread = light_number_above_0(light, "deviance", 0)};
    read_falloff(light, defaults, &lamp);
    Vec3 to_target;
    if (survey_aim(rig->survey, light, &to_target))
        lamp.aim = v3_unit(to_target);
    else if (light_key(light, "mangle"))
        lamp.aim = mangle_of(light, "mangle");
    float width = 2 * light_number_above_0(light, "cone", light_number_above_0(light, "angle", 40) / 2);
    lamp.outer = cosf(width / 2 * RADIANS_PER_DEGREE);
    lamp.inner = cosf(minf(light_number_above_0(light, "softangle", width), width) / 2 * RADIANS_PER_DEGREE);
    return lamp;
}

/* A light with `_surface` is a pattern for lamps all over the faces of that texture. */
static void copy_over_faces(Rig *rig, LightKeys light, Lamp lamp) {
    const Map *map = &rig->survey->world->map;
    const char *name = entity_keys_text(light.entity, "_surface");
    bool *is_chosen = NEW_ARRAY(bool, map->texture_count);
    for (size_t i = 0; i < map->texture_count; i++)
        is_chosen[i] = text_equal(map->textures[i].name, name);
    FacePieces pieces = rig_cut_faces(rig, is_chosen, SURFACE_LIGHT_SPACING);
    float offset = light_number(light, "surface_offset", 0);
    bool is_spotlight = light_number(light, "surface_spotlight", 0) != 0;
    for (size_t i = 0; i < pieces.count; i++) {
        lamp.origin = v3_along(pieces.items[i].centre, pieces.items[i].normal, offset != 0 ? offset : 2);
        lamp.aim = is_spotlight ? pieces.items[i].normal : lamp.aim;
        rig_add_lamp(rig, lamp);
    }
    ARRAY_FREE(pieces);
    free(is_chosen);
}

static void read_light(Rig *rig, LightKeys light, const Defaults *defaults) {
    float angle_share = light_number(light, "anglescale anglesense", -1);
    Glow glow = {light_colour(light, "color"), light_number(light, "light", 300),
                 angle_share >= 0 && angle_share <= 1 ? angle_share : defaults->angle_share,
                 effect_of(light, "dirt", defaults), rig_style(light)};
    if (light_number(light, "nostaticlight", 0) != 0)
        return;
    Lamp lamp = read_lamp(rig, light, defaults, glow);
    if (light_number(light, "sun", 0) != 0)
        rig_add_sun(rig, glow, v3_length_squared(lamp.aim) > 0 ? v3_neg(lamp.aim) : lamp.origin, lamp.spread);
    else if (light_number(light, "sunlight2", 0) != 0)
        rig_add_sky(rig, glow, 1);
    else if (light_number(light, "sunlight3", 0) != 0)
        rig_add_sky(rig, glow, -1);
    else if (!*entity_keys_text(light.entity, "_surface"))
        rig_add_lamp(rig, lamp);
    else if (rig_has_room(rig, rig->patterns++, PATTERN_LIMIT))
        copy_over_faces(rig, light, lamp);
}

static void read_dirt(Rig *rig, const Defaults *defaults) {
    LightKeys world = rig_worldspawn(rig);
    rig->dirt = (Dirt){0, clampf(light_number(world, "dirtscale", 1), 0, 100),
                       clampf(light_number(world, "dirtgain", 1), 0, 100),
                       clampf(light_number(world, "dirtangle", 88), 1, 90),
                       light_number(world, "minlight_dirt", defaults->is_dirty) > 0};
    bool is_needed = rig->dirt.dims_least;
    for (size_t i = 0; i < rig->lamps.count; i++)
        is_needed |= rig->lamps.items[i].glow.effect == EFFECT_ADD_DIRTY;
    for (size_t i = 0; i < rig->suns.count; i++)
        is_needed |= rig->suns.items[i].glow.effect == EFFECT_ADD_DIRTY;
    rig->dirt.depth = is_needed ? maxf(light_number(world, "dirtdepth", 128), 1) : 0;
}

void rig_read_ericw(Rig *rig) {
    LightKeys world = rig_worldspawn(rig), light;
    Defaults defaults = {clampf(light_number(world, "anglescale anglesense", 0.5F), 0, 1),
                         clampf(light_number(world, "dist", 1), 0.01F, 100),
                         light_number(world, "dirt dirty", 0) > 0, light_number(world, "addmin", 0) != 0};
    rig->least_colour = light_colour(world, "minlight_color mincolor");
    *(defaults.adds_least ? &rig->ambient : &rig->least) = v3_scale(
        light_colour(world, "minlight_color mincolor"), light_number_above_0(world, "minlight light", 0));
    rig->most = 2 * light_number_above_0(world, "maxlight", 0);
    rig->range = clampf(light_number(world, "range", 0.5F), 0, 100);
    rig->gamma = 1 / clampf(light_number(world, "gamma", 1), 0.01F, 100);
    if (light_number(world, "bounce", 0) > 0)
        rig->bounce = clampf(light_number(world, "bouncescale", 1), 0, 100) * BOUNCE_GAIN;
    rig->bounce_colour = clampf(light_number(world, "bouncecolorscale", 0), 0, 1);
    read_world_suns(rig, &defaults);
    for (size_t next = 0; rig_next_light(rig, &next, &light);)
        read_light(rig, light, &defaults);
    read_dirt(rig, &defaults);
}
