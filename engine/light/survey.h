/* What the light needs to know of a world's entities and textures. It is read once, and then never changes.
 */
#ifndef SCUFF_LIGHT_SURVEY_H
#define SCUFF_LIGHT_SURVEY_H

#include "engine/light/bake.h"
#include "engine/light/keys.h"
#include "lib/core/name_map.h"
#include "lib/formats/material.h"

typedef struct SurveyedTexture {
    const Material *material; /* This may be NULL. */
    Vec3 colour;              /* This is the mean of its image. */
    bool is_used;             /* Some face has it. */
    bool is_see_through;
    bool is_unlit; /* It takes no light, as a sky does. */
} SurveyedTexture;

typedef struct SurveyedModel {
    const EntityKeys *entity; /* This is never NULL. */
    Vec3 origin;              /* It is lit where it starts. */
} SurveyedModel;

typedef struct Survey {
    const World *world;
    Arena arena;
    MaterialLibrary *library;
    EntityList entities;
    NameMap targets; /* This gives the first entity of each name. */
    SurveyedTexture *textures;
    SurveyedModel *models;
    uint32_t *face_models;
} Survey;

void survey_open(Survey *survey, const LightBakeDef *def);
void survey_close(Survey *survey);

/* Returns the keys of the entity that a face's brush was written in. They report nothing. */
LightKeys survey_face_keys(const Survey *survey, uint32_t face);
/* Finds the way from a light to the entity that its `target` names. */
bool survey_aim(const Survey *survey, LightKeys light, Vec3 *to_target);

static inline Vec3 survey_face_origin(const Survey *survey, uint32_t face) {
    return survey->models[survey->face_models[face]].origin;
}

#endif
