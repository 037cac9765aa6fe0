/* Lights as GoldSrc's hlrad reads them, at the defaults of its maintained versions. */
#include "engine/light/rig.h"
#include "lib/core/lexer.h"
#include "lib/core/report.h"

#define PIECE_SIZE 64.0F
/* The open sky adds an eighth of the sun's light to a floor, which takes 0.559 of what rig_add_sky gives. */
#define SKY_SHARE (0.125F / 0.559F)

enum { ANGLE_UP = -1, ANGLE_DOWN = -2 };

/* A light is written as a grey, as a colour, or as a colour and a brightness. */
static Glow glow_of(const float *numbers, int count) {
    Vec3 light = count >= 3 ? v3(numbers[0], numbers[1], numbers[2]) : v3_splat(count ? numbers[0] : 0);
    return (Glow){hue_of(light), maxf(brightest_of(light), 0) * (count == 4 ? numbers[3] / 255 : 1),
                  .angle_share = 1};
}

static Glow read_glow(LightKeys light, const char *names) {
    float numbers[4];
    Glow glow = glow_of(numbers, light_numbers(light, names, numbers, 4));
    glow.style = rig_style(light);
    return glow;
}

static Vec3 aim_by_angles(LightKeys light) {
    Vec3 angles = light_vector(light, "angles", v3_splat(0));
    float yaw = light_number(light, "angle", 0), pitch = light_number(light, "pitch", 0);
    if (yaw == ANGLE_UP || yaw == ANGLE_DOWN)
        return v3(0, 0, yaw == ANGLE_UP ? 1 : -1);
    return direction_of(yaw != 0 ? yaw : angles.y, pitch != 0 ? pitch : angles.x);
}

static void read_light(Rig *rig, LightKeys light) {
    const char *class = entity_keys_text(light.entity, "classname");
    if (text_equal(class, "light_surface") || text_equal(class, "light_shadow") ||
        text_equal(class, "light_bounce"))
        return;
    Lamp lamp = {read_glow(light, "light"), light_vector(light, "origin", v3_splat(0)), FALLOFF_SQUARE,
                 .nearest = 1};
    bool is_sun = text_equal(class, "light_environment");
    Vec3 to_target;
    if (survey_aim(rig->survey, light, &to_target))
        lamp.aim = v3_unit(to_target);
    else if (is_sun || text_equal(class, "light_spot"))
        lamp.aim = aim_by_angles(light);
    lamp.is_flat = v3_length_squared(lamp.aim) > 0;
    if (is_sun || (lamp.is_flat && light_number(light, "sky", 0) != 0)) {
        rig_add_sun(rig, lamp.glow, v3_neg(lamp.aim), light_number(light, "spread", 0));
        Glow sky = light_key(light, "diffuse_light") ? read_glow(light, "diffuse_light") : lamp.glow;
        sky.power *= SKY_SHARE;
        rig_add_sky(rig, sky, 1);
        return;
    }
    float inner = light_number_above_0(light, "cone", 10);
    lamp.inner = cosf(minf(inner, 90) * RADIANS_PER_DEGREE);
    lamp.outer = cosf(minf(maxf(light_number(light, "cone2", 0), inner), 90) * RADIANS_PER_DEGREE);
    lamp.glow.power *= lamp.glow.power * lamp.glow.power / 10 / light_number_above_0(light, "fade", 1);
    rig_add_lamp(rig, lamp);
}

/* These are the textures that shine. */
typedef struct Texlights {
    const Rig *rig;
    NameMap textures;
    Glow *glows;
    bool *shines;
} Texlights;

static void set_texlight(Texlights *lights, Str name, Str value, Place place) {
    uint32_t texture = name_map_get(&lights->textures, name);
    if (texture == NOT_FOUND)
        return;
    float numbers[4];
    int count = light_read_numbers(value, numbers, 4);
    if (count == 0 || count == 2) {
        report_warning(lights->rig->diagnostics, "bad-light", place,
                       "the light of %.*s needs 1, 3 or 4 numbers, such as 255 255 200 1000", STR_ARGS(name));
        return;
    }
    lights->glows[texture] = glow_of(numbers, count);
    lights->shines[texture] = lights->glows[texture].power > 0;
}

/* Each line is a texture's name and its light. */
static void read_rad_file(Texlights *lights, const Content *content, Arena *arena, const char *path) {
    Text text;
    if (!text_load(arena, content, path, CONTENT_ALL, &text))
        return;
    Lexer lexer = lexer_begin(text, LEX_BRACES_ARE_LETTERS, content->diagnostics);
    while (lexer_peek(&lexer)->kind != TOKEN_END) {
        Token name = lexer_take(&lexer), words[4];
        size_t count = lexer_take_line(&lexer, words, COUNT_OF(words));
        const char *value = "";
        for (size_t i = 0; i < count && i < COUNT_OF(words); i++)
            value = arena_format(arena, "%s %.*s", value, STR_ARGS(words[i].text));
        set_texlight(lights, name.text, str_of(value), lexer_place(&lexer, &name));
    }
}

/* Later places override earlier ones. */
static void find_texlights(Texlights *lights, const Content *content, Arena *arena) {
    static const char *const folders[] = {"", "mapsrc/", "maps/"};
    const Survey *survey = lights->rig->survey;
    const char *const names[] = {"lights", survey->world->map.name};
    for (size_t name = 0; name < COUNT_OF(names); name++)
        for (size_t folder = 0; folder < COUNT_OF(folders); folder++)
            read_rad_file(lights, content, arena,
                          arena_format(arena, "%s%s.rad", folders[folder], names[name]));
    for (size_t i = 0; i < survey->entities.count; i++) {
        const EntityKeys *entity = &survey->entities.entities[i];
        if (!text_equal(entity_keys_text(entity, "classname"), "info_texlights"))
            continue;
        for (const EntityKey *key = entity->keys; key < entity->keys + entity->count; key++)
            if (!text_equal(key->name, "origin"))
                set_texlight(lights, str_of(key->name), str_of(key->value), key->place);
    }
}

static void read_texlights(Rig *rig, const Content *content) {
    const World *world = rig->survey->world;
    Arena arena = {0};
    Texlights lights = {rig, .glows = ARENA_NEW(&arena, Glow, world->map.texture_count),
                        .shines = ARENA_NEW(&arena, bool, world->map.texture_count)};
    for (uint32_t i = 0; i < world->map.texture_count; i++)
        name_map_set(&lights.textures, str_of(world->map.textures[i].name), i);
    find_texlights(&lights, content, &arena);
    FacePieces pieces = rig_cut_faces(rig, lights.shines, PIECE_SIZE);
    for (size_t i = 0; i < pieces.count; i++)
        rig_add_lamp(
            rig, lamp_of_piece(lights.glows[world->faces[pieces.items[i].face].texture], &pieces.items[i]));
    rig->own_light = NEW_ARRAY(Vec3, world->map.texture_count);
    for (size_t i = 0; i < world->map.texture_count; i++)
        rig->own_light[i] = v3_scale(lights.glows[i].colour, maxf(lights.glows[i].power, 0));
    ARRAY_FREE(pieces);
    name_map_free(&lights.textures);
    arena_free(&arena);
}

void rig_read_hlrad(Rig *rig, const Content *content) {
    rig->range = 2;
    rig->gamma = 0.55F;
    rig->bounce = 0.7F;
    rig->bounce_colour = 1;
    LightKeys light;
    for (size_t next = 0; rig_next_light(rig, &next, &light);)
        read_light(rig, light);
    read_texlights(rig, content);
}
