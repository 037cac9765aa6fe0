#include "engine/light/survey.h"

#include "lib/core/memory.h"

static bool has_parameter(const Material *material, const char *name) {
    for (size_t i = 0; material && i < material->count; i++) {
        const MaterialLine *line = &material->lines[i];
        if (line->count > 1 && str_is(line->words[0], "surfaceparm") && str_is(line->words[1], name))
            return true;
    }
    return false;
}

static void survey_textures(Survey *survey, const LightBakeDef *def) {
    const World *world = survey->world;
    survey->textures = ARENA_NEW(&survey->arena, SurveyedTexture, world->map.texture_count);
    for (size_t i = 0; i < world->face_count; i++)
        survey->textures[world->faces[i].texture].is_used = true;
    for (uint32_t i = 0; i < world->map.texture_count; i++) {
        const MapTexture *texture = &world->map.textures[i];
        SurveyedTexture *own = &survey->textures[i];
        own->material = material_find(survey->library, texture->name);
        own->colour =
            def->colours.of_texture ? def->colours.of_texture(def->colours.context, i) : v3_splat(0.5F);
        own->is_see_through = texture->name[0] == '{' || has_parameter(own->material, "trans") ||
                              has_parameter(own->material, "alphashadow");
        own->is_unlit = texture->hidden || texture->contents == CONTENTS_SKY ||
                        (texture->contents & MASK_LIQUID && world->map.family != MAP_QUAKE3);
    }
}

static void survey_entity(Survey *survey, uint32_t index) {
    const EntityKeys *entity = &survey->entities.entities[index];
    const char *name = entity_keys_text(entity, "targetname"), *model = entity_keys_text(entity, "model");
    if (*name && name_map_get(&survey->targets, str_of(name)) == NOT_FOUND)
        name_map_set(&survey->targets, str_of(name), index);
    float number;
    if (model[0] == '*' && str_to_float(str_of(model + 1), &number) && number >= 1 &&
        number < (float)survey->world->map.model_count)
        survey->models[(size_t)number] =
            (SurveyedModel){entity, light_vector((LightKeys){.entity = entity}, "origin", v3_splat(0))};
}

void survey_open(Survey *survey, const LightBakeDef *def) {
    static const EntityKeys no_keys = {0};
    const World *world = def->world;
    *survey = (Survey){.world = world, .library = material_library_open(def->content)};
    survey_textures(survey, def);
    survey->models = ARENA_NEW(&survey->arena, SurveyedModel, world->map.model_count);
    survey->face_models = ARENA_NEW(&survey->arena, uint32_t, world->face_count);
    for (uint32_t model = 0; model < world->map.model_count; model++) {
        survey->models[model].entity = &no_keys;
        for (uint32_t i = 0; i < world->models[model].face_count; i++)
            survey->face_models[world->models[model].first_face + i] = model;
    }
    survey->entities = entity_text_parse(&survey->arena, world->map.entity_text, world->map.entity_file,
                                         ENTITY_LIMIT, (DiagnosticSink){0});
    for (uint32_t i = 0; i < survey->entities.count; i++)
        survey_entity(survey, i);
}

void survey_close(Survey *survey) {
    material_library_close(survey->library);
    name_map_free(&survey->targets);
    arena_free(&survey->arena);
}

LightKeys survey_face_keys(const Survey *survey, uint32_t face) {
    const EntityKeys *owner = survey->world->faces[face].owner;
    return (LightKeys){.entity = owner ? owner : survey->models[survey->face_models[face]].entity};
}

bool survey_aim(const Survey *survey, LightKeys light, Vec3 *to_target) {
    uint32_t target = name_map_get(&survey->targets, str_of(entity_keys_text(light.entity, "target")));
    if (target == NOT_FOUND)
        return false;
    light.diagnostics = (DiagnosticSink){0};
    *to_target =
        v3_sub(light_vector((LightKeys){.entity = &survey->entities.entities[target]}, "origin", v3_splat(0)),
               light_vector(light, "origin", v3_splat(0)));
    return v3_length_squared(*to_target) > 1e-6F;
}
