#include "engine/light/rig.h"

#include "lib/core/report.h"

enum {
    SKY_RINGS = 4,
    SKY_SPOKES = 16,
    WIDE_SUN_PARTS = 16,
    PIECE_BUDGET = 2048,
    CUT_LIMIT = 4 * LAMP_LIMIT,
    LAST_STYLE = 254
};

#define HLRAD_FULL_MINLIGHT 64.0F /* This is what `_minlight 1` gives, before the range doubles it. */

LightKeys rig_worldspawn(const Rig *rig) {
    return (LightKeys){&rig->survey->world->worldspawn, rig->diagnostics};
}

bool rig_next_light(const Rig *rig, size_t *next, LightKeys *light) {
    while (*next < rig->survey->entities.count) {
        *light = (LightKeys){&rig->survey->entities.entities[(*next)++], rig->diagnostics};
        if (str_starts_with(str_of(entity_keys_text(light->entity, "classname")), "light"))
            return true;
    }
    return false;
}

uint8_t rig_style(LightKeys light) {
    float style = fabsf(light_number(light, "style", 0));
    return style <= LAST_STYLE ? (uint8_t)style : 0;
}

bool rig_has_room(Rig *rig, size_t count, size_t limit) {
    if (count >= limit && !rig->is_full)
        report_warning(rig->diagnostics, "light-limit", place_in(rig->survey->world->map.file),
                       "some lights are left out: the limits are %d lamps, %d lights with _surface, and %d "
                       "directions of sun and sky",
                       LAMP_LIMIT, PATTERN_LIMIT, SUN_LIMIT);
    rig->is_full |= count >= limit;
    return count < limit;
}

/* Returns false if it gives no light. */
static bool settle_sign(Glow *glow) {
    if (glow->power < 0)
        glow->effect = EFFECT_SUBTRACT;
    glow->power = fabsf(glow->power);
    return glow->power * brightest_of(glow->colour) > 0;
}

void rig_add_lamp(Rig *rig, Lamp lamp) {
    if (settle_sign(&lamp.glow) && rig_has_room(rig, rig->lamps.count, LAMP_LIMIT))
        ARRAY_PUSH(rig->lamps, lamp);
}

static void add_direction(Rig *rig, Glow glow, Vec3 towards, int parts) {
    glow.power /= (float)parts;
    if (settle_sign(&glow) && rig_has_room(rig, rig->suns.count, SUN_LIMIT))
        ARRAY_PUSH(rig->suns, (Sun){glow, towards, parts > 1});
}

void rig_add_sun(Rig *rig, Glow glow, Vec3 towards, float radius) {
    towards = v3_unit_or(towards, v3(0, 0, 1));
    if (radius <= 0) {
        add_direction(rig, glow, towards, 1);
        return;
    }
    Vec3 across = v3_perpendicular(towards), along = v3_cross(towards, across);
    for (int i = 0; i < WIDE_SUN_PARTS; i++) {
        float away = minf(radius, 180) * RADIANS_PER_DEGREE * sqrtf(((float)i + 0.5F) / WIDE_SUN_PARTS);
        Vec3 aside =
            v3_along(v3_scale(across, cosf((float)i * GOLDEN_ANGLE)), along, sinf((float)i * GOLDEN_ANGLE));
        add_direction(rig, glow, v3_along(v3_scale(towards, cosf(away)), aside, sinf(away)), WIDE_SUN_PARTS);
    }
}

/* These are the directions that ericw-tools and q3map2 use: rings of even steps in height, and the zenith. */
void rig_add_sky(Rig *rig, Glow glow, float up) {
    const int parts = SKY_RINGS * SKY_SPOKES + 1;
    for (int ring = 0; ring < SKY_RINGS; ring++)
        for (int spoke = 0; spoke < SKY_SPOKES; spoke++) {
            /* Each ring starts a spoke further round, so that every fourth direction is itself a fair sky. */
            float yaw = ((float)(spoke + ring) + (float)ring / SKY_RINGS) * (360.0F / SKY_SPOKES);
            add_direction(rig, glow, direction_of(yaw, up * ((float)ring + 0.5F) * 90 / (SKY_RINGS + 1)),
                          parts);
        }
    add_direction(rig, glow, v3(0, 0, up), parts);
}

/* ---- Shining faces ---- */

typedef struct Cutter {
    FacePieces pieces;
    float size;
    size_t first; /* The pieces of this face start here. */
    size_t cuts;
    uint32_t face;
} Cutter;

/* Small triangles join the last piece while that stays small. */
static void add_piece(Cutter *cutter, Vec3 centre, Vec3 twice_area) {
    FacePiece piece = {centre, v3_unit(twice_area), v3_length(twice_area) / 2, cutter->face};
    FacePiece *last = cutter->pieces.count > cutter->first ? &ARRAY_LAST(cutter->pieces) : NULL;
    if (last && last->area + piece.area <= 1.01F * cutter->size * cutter->size &&
        v3_dot(last->normal, piece.normal) > 0.9F && v3_distance(last->centre, centre) < cutter->size) {
        last->area += piece.area;
        last->centre = v3_lerp(last->centre, centre, piece.area / last->area);
    } else if (piece.area > 0.01F) {
        ARRAY_PUSH(cutter->pieces, piece);
    }
}

/* Halves the longest side until none is much longer than a piece's diagonal. */
static void cut_triangle(Cutter *cutter, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 twice_area = v3_cross(v3_sub(b, a), v3_sub(c, a));
    float ab = v3_distance(a, b), bc = v3_distance(b, c), ca = v3_distance(c, a);
    if (v3_length(twice_area) < 0.1F)
        return;
    if (maxf(ab, maxf(bc, ca)) <= 1.5F * cutter->size || cutter->cuts == CUT_LIMIT) {
        add_piece(cutter, v3_scale(v3_add(a, v3_add(b, c)), 1.0F / 3), twice_area);
    } else if (ab < bc || ab < ca) {
        cut_triangle(cutter, b, c, a);
    } else {
        cutter->cuts++;
        cut_triangle(cutter, a, v3_lerp(a, b, 0.5F), c);
        cut_triangle(cutter, v3_lerp(a, b, 0.5F), b, c);
    }
}

static void cut_face(Cutter *cutter, const Survey *survey) {
    const World *world = survey->world;
    const WorldFace *face = &world->faces[cutter->face];
    cutter->first = cutter->pieces.count;
    for (uint32_t i = 0; i + 2 < face->index_count; i += 3) {
        Vec3 corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = v3_add(world->vertices[world->indices[face->first_index + i + k]].position,
                                survey_face_origin(survey, cutter->face));
        cut_triangle(cutter, corners[0], corners[1], corners[2]);
    }
}

FacePieces rig_cut_faces(const Rig *rig, const bool *is_chosen, float size) {
    const World *world = rig->survey->world;
    for (Cutter cutter = {.size = size};; cutter.size *= 2) {
        size_t faces = cutter.pieces.count = cutter.cuts = 0;
        for (cutter.face = 0; cutter.face < world->face_count; cutter.face++)
            if (is_chosen[world->faces[cutter.face].texture]) {
                cut_face(&cutter, rig->survey);
                faces++;
            }
        if ((cutter.pieces.count <= PIECE_BUDGET + faces && cutter.cuts < CUT_LIMIT) ||
            cutter.size > 1024 * size)
            return cutter.pieces;
    }
}

/* It is taken for a disc, which on its axis gives r^2 / (d^2 + r^2) of its brightness. */
Lamp lamp_of_piece(Glow glow, const FacePiece *piece) {
    glow.power *= piece->area / PI;
    return (Lamp){glow,
                  v3_add(piece->centre, piece->normal),
                  FALLOFF_SQUARE,
                  .softening = piece->area / PI,
                  .aim = piece->normal,
                  .is_flat = true};
}

/* ---- The whole rig ---- */

/* ericw-tools compiles GoldSrc maps too, so the keys say which compiler a map was written for. */
static Compiler compiler_of(const Rig *rig) {
    MapFamily family = rig->survey->world->map.family;
    if (family != MAP_GOLDSRC)
        return family == MAP_QUAKE ? COMPILER_ERICW : COMPILER_Q3MAP2;
    if (light_key(rig_worldspawn(rig), "sunlight sun_light sun2 sunlight2 sunlight3"))
        return COMPILER_ERICW;
    int for_hlrad = 0, lights = 0;
    LightKeys light;
    for (size_t next = 0; rig_next_light(rig, &next, &light); lights++)
        for_hlrad += entity_keys_find(light.entity, "_light") != NULL;
    if (!lights && light_number((LightKeys){.entity = rig_worldspawn(rig).entity}, "minlight light", 0) > 2)
        return COMPILER_ERICW;
    return 2 * for_hlrad >= lights ? COMPILER_HLRAD : COMPILER_ERICW;
}

void rig_read(Rig *rig, const Survey *survey, const LightBakeDef *def) {
    *rig = (Rig){.survey = survey, .diagnostics = def->content->diagnostics, .range = 1, .gamma = 1};
    rig->compiler = compiler_of(rig);
    if (rig->compiler == COMPILER_ERICW)
        rig_read_ericw(rig);
    else if (rig->compiler == COMPILER_HLRAD)
        rig_read_hlrad(rig, def->content);
    else
        rig_read_q3map2(rig, def->colours);
}

void rig_free(Rig *rig) {
    ARRAY_FREE(rig->lamps);
    ARRAY_FREE(rig->suns);
    free(rig->own_light);
}

bool rig_is_dark(const Rig *rig) {
    return !rig->lamps.count && !rig->suns.count && brightest_of(v3_max(rig->ambient, rig->least)) <= 0;
}

FaceRules rig_face_rules(const Rig *rig, uint32_t face) {
    LightKeys keys = survey_face_keys(rig->survey, face);
    FaceRules rules = {rig->ambient, rig->least, true, true};
    if (rig->own_light)
        rules.ambient = v3_add(rules.ambient, rig->own_light[rig->survey->world->faces[face].texture]);
    float least = light_number(keys, "minlight", 0);
    if (rig->compiler == COMPILER_HLRAD) {
        rules.least = v3_splat(clampf(least, 0, 4) * HLRAD_FULL_MINLIGHT);
    } else if (rig->compiler == COMPILER_ERICW &&
               !text_equal(entity_keys_text(keys.entity, "classname"), "worldspawn")) {
        if (least > brightest_of(rig->least))
            rules.least = v3_scale(light_key(keys, "minlight_color mincolor")
                                       ? light_colour(keys, "minlight_color mincolor")
                                       : rig->least_colour,
                                   least);
        rules.takes_dirt = light_number(keys, "dirt", 0) >= 0;
        rules.takes_light = light_number(keys, "lightignore", 0) == 0;
    }
    return rules;
}
